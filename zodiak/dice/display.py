"""A distribution as rows that a reader can take in. No mass is left out."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from zodiak.core.errors import TooLarge
from zodiak.core.language import _
from zodiak.core.markup import NO_MATHS, Html, tag
from zodiak.core.numbers import Estimate, Number, chance, decimal, fraction, percent, provenance, spell
from zodiak.core.table import Table
from zodiak.dice.dist import Dist, law_of
from zodiak.dice.laws import Finite

_TAIL = Fraction(1, 2000)
_SHORT_FRACTION = 24


class Bin(NamedTuple):
    """The results from `low` to `high`. A `tail` gathers all that lies beyond the other bins."""

    low: Any
    high: Any
    chance: Number
    at_least: Number
    at_most: Number
    tail: bool = False

    @property
    def label(self) -> str:
        if self.low == self.high:
            return spell(self.low)
        if not self.tail:
            return _("{low} to {high}").format(low=spell(self.low), high=spell(self.high))
        if self.at_most < self.at_least:
            return _("{value} or less").format(value=spell(self.high))
        return _("{value} or more").format(value=spell(self.low))


def bins(dist: Dist, most: int) -> list[Bin]:
    """One bin a result if `most` allows. Otherwise rare ends are gathered, then neighbours."""
    law = law_of(dist)
    if isinstance(law, Finite):
        outcomes = law.outcomes
        first, last = 0, len(outcomes) - 1
        if len(outcomes) > most or (dist.method != "exact" and law.is_numeric and len(outcomes) > 20):
            first, last = (outcomes.index(dist.quantile(share)) for share in (_TAIL, 1 - _TAIL))
        spans = _spans(0, first, last, len(outcomes) - 1, most)
        ranges = [(outcomes[i], outcomes[j], tail) for i, j, tail in spans]
        chances = [Fraction(law.running[j + 1] - law.running[i], law.total) for i, j, _tail in spans]
    else:
        first, last = dist.quantile(_TAIL), dist.quantile(1 - _TAIL)
        first = int(law.lowest) if last - law.lowest < most else first
        last = int(law.highest) if law.highest - first < most else last
        ranges = _spans(law.lowest, first, last, law.highest, most)
        chances = [law.at_most(high) + law.at_least(low) - 1 for low, high, _tail in ranges]
    under = list(accumulate(chances, initial=Fraction(0)))
    number = Fraction if dist.method == "exact" else float
    return [
        Bin(low, high, number(share), number(under[-1] - under[i]), number(under[i + 1]), tail)
        for i, ((low, high, tail), share) in enumerate(zip(ranges, chances, strict=True))
        if share
    ]


def _spans(lowest: Any, first: int, last: int, highest: Any, most: int) -> list[tuple[Any, Any, bool]]:
    width = 1 if highest - lowest < most else math.ceil((last - first + 1) / (most - 2))
    spans = [(low, min(low + width - 1, highest), False) for low in range(first, last + 1, width)]
    end = spans[-1][1]
    return (
        [(lowest, first - 1, True)] * (first > lowest) + spans + [(end + 1, highest, True)] * (end < highest)
    )


def is_ranked(dist: Dist) -> bool:
    """Whether "at least" means something for these results."""
    law = law_of(dist)
    if not isinstance(law, Finite) or law.order:
        return True
    return law.is_numeric and not isinstance(law.lowest, bool)


def _with_fraction(value: Number) -> str:
    if isinstance(value, Estimate):
        return f"{decimal(value, 4)} ({provenance(value.method, value.error)})"
    if isinstance(value, float) or value.denominator == 1:
        return decimal(value)
    exact = fraction(value)
    sign = "=" if (value * 10**4).denominator == 1 else "≈"
    return (
        f"{exact} {sign} {decimal(value, 4)}" if len(exact) <= _SHORT_FRACTION else f"≈ {decimal(value, 4)}"
    )


def summary(dist: Dist) -> str:
    """The mean and spread where there are any, and how the chances were obtained."""
    how = _("Chances: {provenance}.").format(provenance=dist.provenance)
    law = law_of(dist)
    if isinstance(law, Finite) and (not law.is_numeric or isinstance(law.lowest, bool)):
        return how
    try:
        mean = _with_fraction(dist.mean)
    except TooLarge:
        return how
    spread = _("Mean {mean}; standard deviation {deviation}.")
    return spread.format(mean=mean, deviation=decimal(dist.deviation)) + " " + how


def table(dist: Dist, style: str, most: int) -> Table:
    columns = 3 if is_ranked(dist) else 1
    headers = [_("Result"), _("Exactly"), _("At least"), _("At most")][: 1 + columns]
    rows = [
        [row.label, *(chance(value, style) for value in row[2 : 2 + columns])] for row in bins(dist, most)
    ]
    return Table(headers, rows, title=dist.label, note=summary(dist))


def _columns(dist: Dist, rows: list[Bin]) -> list[tuple[str, list[str]]]:
    columns = [
        (_("Result"), [row.label for row in rows]),
        (_("Exactly"), [percent(row.chance, 2) for row in rows]),
    ]
    if dist.method == "exact":
        fractions = [fraction(row.chance) for row in rows]
        if max(map(len, fractions)) <= _SHORT_FRACTION:
            columns.append((_("Fraction"), fractions))
    if is_ranked(dist):
        columns.append((_("At least"), [percent(row.at_least, 2) for row in rows]))
        columns.append((_("At most"), [percent(row.at_most, 2) for row in rows]))
    return columns


def _heading(dist: Dist) -> str:
    if dist.label and dist.reading:
        return _("{name}: {text}").format(name=dist.label, text=dist.reading)
    return dist.label


def text(dist: Dist) -> str:
    rows = bins(dist, 60)
    tallest = max(row.chance for row in rows)
    bars = [("█" * round(24 * row.chance / tallest)).ljust(24) for row in rows]
    headers, cells = zip(*_columns(dist, rows), ("", bars), strict=True)
    return repr(Table(headers, zip(*cells, strict=True), title=_heading(dist), note=summary(dist)))


def html(dist: Dist) -> Html:
    rows = bins(dist, 40)
    tallest = max(row.chance for row in rows)
    headers, cells = zip(*_columns(dist, rows), strict=True)

    def line(row: Bin, texts: tuple[str, ...]) -> Html:
        width, color = float(160 * row.chance / tallest), "#9a9aa6" if row.tail else "#3f7fc4"
        bar = tag(
            "div", style=f"width:{width:.1f}px;min-width:1px;height:.9em;border-radius:2px;background:{color}"
        )
        return tag("tr", (tag("td", text, style="padding:.15em .6em") for text in texts), tag("td", bar))

    return tag(
        "div",
        tag("p", tag("strong", _heading(dist))) if dist.label else None,
        tag(
            "table",
            tag("thead", tag("tr", (tag("th", header) for header in (*headers, "")))),
            tag(
                "tbody", (line(row, texts) for row, texts in zip(rows, zip(*cells, strict=True), strict=True))
            ),
            class_="zk-table",
            style="margin-left:0;font-variant-numeric:tabular-nums",
        ),
        tag("p", tag("em", summary(dist))),
        class_=NO_MATHS,
    )

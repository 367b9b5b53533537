"""`@exact`: a plain Python function, run along every path of its rolls."""

from __future__ import annotations

import functools
import heapq
import math
import sys
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import count
from types import FrameType
from typing import Any, Concatenate, ParamSpec

from zodiak.core.errors import TooLarge, ZodiakError
from zodiak.core.language import _
from zodiak.core.numbers import percent
from zodiak.dice import algebra
from zodiak.dice.dist import Dist, law_of, wrap
from zodiak.dice.laws import Accuracy, Finite, Law, blend
from zodiak.dice.paths import Abandon, Entangled, Memo, Path, Pending

Arguments = ParamSpec("Arguments")
# Lines of the user's code on one path, and effort on all paths, in rolls and forks.
LINES = 1_000_000
EFFORT = 1_000_000
_NEGLIGIBLE = 1e-16
_TOLERABLE = 1e-6
# Once what is left is negligible, so much more effort is spent in case the paths do end.
_GRACE = 25_000
_PACKAGE = __name__.partition(".")[0] + "."


class _Watchdog:
    """Stops a function that loops without end, by counting the lines that it runs."""

    def __init__(self) -> None:
        self.lines = 0

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        name = frame.f_globals.get("__name__") or ""
        return (
            None
            if name.startswith(_PACKAGE) or name.partition(".")[0] in sys.stdlib_module_names
            else self.on_line
        )

    def on_line(self, _frame: FrameType, _event: str, _argument: object) -> Any:
        self.lines += 1
        if self.lines > LINES:
            raise Abandon
        return self.on_line


def _explore(rule: Callable[[Callable[[Any], Any]], Any], memo: Memo) -> Law:
    """Likeliest path first, so that what stays unexplored is as small as can be."""
    ticket, watchdog = count(), _Watchdog()
    frontier: list[tuple[float, int, Fraction, tuple[int, ...]]] = [(-1.0, 0, Fraction(1), ())]
    results: defaultdict[Any, Fraction] = defaultdict(Fraction)
    open_mass, effort, limit, lost = Fraction(1), 0, EFFORT, Fraction(0)
    while frontier and effort < limit:
        _priority, _ticket, chance, choices = heapq.heappop(frontier)
        path, watchdog.lines, tracer = Path(choices, chance, memo), 0, sys.gettrace()
        sys.settrace(watchdog.on_call)
        try:
            result = _settled(rule(path.roll))
        except (Abandon, RecursionError):
            if watchdog.lines > LINES:
                raise ZodiakError(
                    _("This rule seems never to end: it ran a million lines without a result.")
                ) from None
            lost += path.chance
        else:
            results[result] += path.chance
        finally:
            sys.settrace(tracer)
        lost += path.lost
        open_mass -= path.chance + path.lost
        for share, fork in path.forks:
            heapq.heappush(frontier, (-float(share), next(ticket), share, fork))
        effort += 2 + path.effort + watchdog.lines // 20
        if limit == EFFORT and open_mass < _NEGLIGIBLE:
            limit = min(EFFORT - 1, effort + _GRACE)
        if lost > _TOLERABLE:
            raise ZodiakError(_("This rule seems never to end, or rolls too many times on one path."))
        if len(frontier) > EFFORT // 4:
            break
    if open_mass > _TOLERABLE:
        problem = _(
            "This rule has too many paths: {share} of them are still unexplored. Roll dice together, "
            'as in roll("10d6"), or describe a rule that repeats with chain().'
        )
        raise TooLarge(problem.format(share=percent(open_mass)))
    return _gathered(results, open_mass + lost)


class _Rolled:
    """A result that is itself a roll, told apart by identity."""

    def __init__(self, law: Law) -> None:
        self.law = law


def _settled(result: Any) -> Any:
    if type(result) is Pending:
        return _Rolled(result.law())
    if isinstance(result, Dist):
        return _Rolled(law_of(result))
    return law_of(_plain(result)).lowest


def _plain(value: Any) -> Any:
    if type(value) is Pending:
        return int(value)
    if isinstance(value, tuple | list):
        items = [_plain(item) for item in value]
        return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
    return value


def _gathered(results: dict[Any, Fraction], unexplored: Fraction) -> Law:
    explored = 1 - unexplored
    parts = [(chance / explored, r.law) for r, chance in results.items() if isinstance(r, _Rolled)]
    if plain := {r: chance for r, chance in results.items() if not isinstance(r, _Rolled)}:
        share = sum(plain.values(), Fraction(0))
        parts.append(
            (share / explored, Finite.of_chances({r: chance / share for r, chance in plain.items()}))
        )
    law = parts[0][1] if len(parts) == 1 else algebra.mixture(parts)
    if not unexplored:
        return law
    law = law.cut()
    weights = {outcome: weight * explored.numerator for outcome, weight in law.weights.items()}
    accuracy = blend([law.accuracy, Accuracy("numeric", math.nextafter(float(unexplored), 1))])
    return Finite(weights, law.total * explored.denominator, accuracy, law.order)


def exact(rule: Callable[Concatenate[Any, Arguments], Any]) -> Callable[Arguments, Dist]:
    """Turn `rule(roll, …)` into a function that gives the Dist of its result.

    `roll` takes notation, a Dist, or a pool, whose faces it gives in rising order. The rule is run
    many times, so it must not print, draw random numbers or change anything outside itself. Where
    paths are endless, `error` is the chance of those left unexplored.
    """

    @functools.wraps(rule)
    def weighed(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Dist:
        def run(roll: Callable[[Any], Any]) -> Any:
            return rule(roll, *arguments, **keywords)

        try:
            law = _explore(run, Memo(lazy_sums=True))
        except Entangled:
            law = _explore(run, Memo(lazy_sums=False))
        settings = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in keywords.items())]
        return wrap(law, f"{getattr(rule, '__name__', '')}({', '.join(settings)})"[:80])

    return weighed

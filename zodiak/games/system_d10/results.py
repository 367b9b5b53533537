"""What every calculator's result has in common: it shows as a table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from zodiak.core.language import _
from zodiak.core.numbers import Number, fraction, percent, provenance
from zodiak.core.table import Table


class Result(ABC):
    @abstractmethod
    def table(self) -> Table: ...

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

    def _repr_markdown_(self) -> str:
        return self.table().to("markdown")

    def __repr__(self) -> str:
        return repr(self.table())


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def exact_note(*more: str) -> str:
    return " ".join([_("Chances: {provenance}.").format(provenance=provenance("exact")), *filter(None, more)])


def chance_table(title: str, lines: Iterable[tuple[str, Number]], note: str = "") -> Table:
    rows = [(label, percent(chance), fraction(chance)) for label, chance in lines]
    return Table([_("Result"), _("Chance"), _("Fraction")], rows, title=title, note=exact_note(note))

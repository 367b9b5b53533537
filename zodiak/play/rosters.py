"""Champions in CSV files, one a row."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from zodiak.core.errors import ZodiakError
from zodiak.core.fields import Field, Values, read_all
from zodiak.core.files import PathLike, read_bytes, write_atomically
from zodiak.core.language import _, listed, say
from zodiak.core.numbers import spell
from zodiak.core.spreadsheet import count_known_headers, read_rows, write_rows
from zodiak.core.table import Table
from zodiak.play.rulesets import Sheet, rulesets


def sheets() -> dict[str, Sheet]:
    """Every kind of champion, by id."""
    return {sheet.id: sheet for ruleset in rulesets().values() for sheet in ruleset.sheets}


def sheet_named(kind: str) -> Sheet:
    if kind not in (known := sheets()):
        problem = _("Unknown kind of champion “{name}”. The kinds are {names}.")
        raise ZodiakError(problem.format(name=kind, names=listed(list(known))))
    return known[kind]


def _columns(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    return {field.key: (field.label, *field.aliases) for field in sheet.fields}


def recognise(content: bytes) -> Sheet:
    """The kind of champion whose columns the file has most of."""
    counts = {sheet.id: count_known_headers(content, _columns(sheet)) for sheet in sheets().values()}
    top = max(counts.values(), default=0)
    if top < 2:
        raise ZodiakError(_("No row of this file is the header of a roster, such as “name, dice”."))
    return min(
        (sheet_named(kind) for kind in counts if counts[kind] == top), key=lambda sheet: len(sheet.fields)
    )


def read_values(content: bytes, sheet: Sheet) -> list[Values]:
    """Each champion's checked values. An empty cell takes the default, unless its field is required."""
    required = [field.key for field in sheet.fields if field.required or field.key == "name"]
    champions = []
    for row in read_rows(content, _columns(sheet), required):
        for key in required:
            if not row.cells[key]:
                raise row.refusal(key, _("the cell is empty."))
        if len(row.cells) > 2 and not any(cell for key, cell in row.cells.items() if key != "name"):
            raise row.refusal(None, _("it holds only a name. Fill it in, or delete it if it is a note."))
        try:
            values = read_all(sheet.fields, {key: cell for key, cell in row.cells.items() if cell})
            champions.append(sheet.values(sheet.build(values)))
        except ZodiakError as error:
            raise row.refusal(error.field, error) from error
    if not champions:
        raise ZodiakError(_("This roster has a header but no champion."))
    return champions


def _cell(field: Field, value: Any) -> str:
    return say(field.choices[value]) if field.choices and value in field.choices else spell(value)


def roster_table(sheet: Sheet, champions: Iterable[Values]) -> Table:
    rows = [[_cell(f, values.get(f.key, f.default)) for f in sheet.fields] for values in champions]
    return Table([field.label for field in sheet.fields], rows, title=sheet.title)


def roster_csv(sheet: Sheet, champions: Iterable[Values]) -> str:
    table = roster_table(sheet, champions)
    # The byte order mark is what makes Excel read UTF-8.
    return "\ufeff" + write_rows([table.headers, *table.rows])


def load_roster(path: PathLike, kind: str | None = None) -> list[Any]:
    """The champions of a CSV file. Their kind, such as "zodiac", is found from the headers if left out."""
    content = read_bytes(path)
    sheet = sheet_named(kind) if kind else recognise(content)
    return [sheet.read(values) for values in read_values(content, sheet)]


def save_roster(path: PathLike, champions: Iterable[Any], kind: str) -> None:
    sheet = sheet_named(kind)
    try:
        rows = [sheet.values(champion) for champion in champions]
    except (AttributeError, TypeError) as error:
        raise ZodiakError(_("These champions are not of the kind “{name}”.").format(name=kind)) from error
    write_atomically(path, roster_csv(sheet, rows))

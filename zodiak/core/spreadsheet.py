"""CSV as spreadsheets really save it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

from zodiak.core.errors import ZodiakError
from zodiak.core.files import decode
from zodiak.core.language import _, fold, language, listed, say, spellings

_FORMULA = re.compile(r"'*[\s]*[=+\-@]|'*[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?(e[+-]?\d+)?\s?%?")
_HEADER_WITHIN = 30
_REMARKS = (
    "note",
    "notes",
    "remarks",
    "comment",
    "comments",
    "remarque",
    "remarques",
    "commentaire",
    "commentaires",
)


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    headers: Mapping[str, str]

    def refusal(self, key: str | None, cause: object) -> ZodiakError:
        """An error that names this row, the column of `key` and the cause."""
        if key is None or key not in self.headers:
            return ZodiakError(_("Row {row}: {cause}").format(row=self.number, cause=cause), field=key)
        problem = _("Row {row}, column “{column}”: {cause}")
        return ZodiakError(problem.format(row=self.number, column=self.headers[key], cause=cause), field=key)


def read_rows(
    content: bytes,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
    *,
    other_columns: bool = False,
) -> list[Row]:
    """The rows under the header, whatever the encoding, separator, title and blank lines.

    `columns` maps each key to the labels that its header may carry, matched in both languages and
    any case. An unknown header is refused unless `other_columns`: it may be a misspelt known one.
    """
    keys = _keys(columns)
    records, top = _records(decode(content), keys)
    header = records[top] if records else []
    places: dict[str, int] = {}
    for place, title in enumerate(header):
        key = keys.get(_header(title))
        if key in places:
            problem = _("Row {row}: the column “{column}” appears twice.")
            raise ZodiakError(problem.format(row=top + 1, column=title))
        if key:
            places[key] = place
    if missing := [say(columns[key][0]) if columns[key] else key for key in required if key not in places]:
        raise ZodiakError(_("No header row has the columns {columns}.").format(columns=listed(missing)))
    if not other_columns and (unknown := [t for t in header if t and _header(t) not in {*keys, *_REMARKS}]):
        known = listed([say(labels[0]) if labels else key for key, labels in columns.items()])
        problem = _("Row {row}: unknown column “{column}”. The columns are {columns}.")
        raise ZodiakError(problem.format(row=top + 1, column=unknown[0], columns=known))
    headers = {key: header[place] for key, place in places.items()}
    rows = []
    for number, record in enumerate(records[top + 1 :], top + 2):
        if not any(record) or record == header:
            continue
        row = Row(number, {k: record[p] if p < len(record) else "" for k, p in places.items()}, headers)
        if any(record[len(header) :]):
            raise row.refusal(None, _("it has more cells than the header. Is a separator left unquoted?"))
        rows.append(row)
    return rows


def read_cells(content: bytes) -> list[list[str]]:
    """The cells of a file that has no header."""
    return _records(decode(content), {})[0]


def count_known_headers(content: bytes, columns: Mapping[str, Sequence[str]]) -> int:
    keys = _keys(columns)
    records, top = _records(decode(content), keys)
    return len({keys[name] for name in map(_header, records[top]) if name in keys}) if records else 0


def _keys(columns: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {
        _header(name): key
        for key, labels in columns.items()
        for label in (key, *labels)
        for name in spellings(label)
    }


def _header(title: str) -> str:
    return re.sub(r"[\W_]+", "", fold(title))


def _records(text: str, keys: Mapping[str, str]) -> tuple[list[list[str]], int]:
    """The cells and the header's index, under the separator that finds the most known headers."""
    best: tuple[tuple[int, int], list[list[str]], int] = ((-1, 0), [], 0)
    failure = None
    for separator in ";,\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            records = [[_cleaned(cell) for cell in record] for record in reader]
        except csv.Error as error:
            failure = _("Row {row}: {cause}").format(row=reader.line_num, cause=error)
            continue
        for index, record in enumerate(records[:_HEADER_WITHIN]):
            known = len({keys[name] for name in map(_header, record) if name in keys})
            if (known, len(record)) > best[0]:
                best = ((known, len(record)), records, index)
    if failure and not best[1]:
        raise ZodiakError(failure)
    return best[1], best[2]


def _cleaned(cell: str) -> str:
    text = normalize("NFC", re.sub("[\u200b\ufeff\x1a]", "", cell).replace("\xa0", " ")).strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_rows(rows: Iterable[Sequence[str]]) -> str:
    """CSV in which a cell such as `=1+1` stays text. French spreadsheets get semicolons."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";" if language() == "fr" else ",", lineterminator="\r\n")
    for row in rows:
        writer.writerow("'" + c if _FORMULA.match(c) and not _NUMBER.fullmatch(c) else c for c in row)
    return output.getvalue()

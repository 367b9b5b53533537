"""`zodiak worksheet`: a class's sheets, their key and the teacher's page, written to a folder."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from zodiak import lessons
from zodiak.core.errors import ZodiakError
from zodiak.core.files import PathLike, make_folder, write_atomically
from zodiak.core.language import _
from zodiak.core.table import Table
from zodiak.lessons.class_sets import class_set
from zodiak.publish import documents, pages, sheets
from zodiak.publish.browser import beyond_html
from zodiak.publish.prints import PRINTS

FORMATS = ("pdf", "docx", "html")


def catalogue() -> Table:
    rows = [[number, known.id, known.title, known.level] for number, known in enumerate(lessons.LESSONS, 1)]
    rows += [["", name, printed.title, ""] for name, printed in PRINTS.items()]
    return Table(["", _("Name"), _("Title"), _("Level")], rows)


def write_worksheets(
    name: str, folder: PathLike, pupils: int | Sequence[str], seed: int, formats: Sequence[str]
) -> list[Path]:
    """Nothing is written until all is ready. An existing document is kept: it may have been edited."""
    if not formats or not set(formats) <= set(FORMATS):
        raise ZodiakError(_("The formats are pdf, docx and html."))
    files: dict[str, str | bytes] = {}
    if name in PRINTS:
        html = {name: PRINTS[name].page()}
        if set(formats) == {"docx"}:
            raise ZodiakError(_("The cards and the board come as pdf or html."))
    else:
        made = class_set(lesson := lessons.lesson(name), pupils, seed)
        stems = [sheets.file_name(lesson, kind) for kind in ("sheets", "key", "teacher")]
        html = dict(
            zip(
                stems,
                (sheets.sheets_page(made), sheets.key_page(made), sheets.teacher_page(lesson)),
                strict=True,
            )
        )
        if "docx" in formats:
            files[_unused(folder, stems[0])] = documents.sheets_document(made)
            files[_unused(folder, stems[1])] = documents.key_document(made)
    if "html" in formats:
        files |= {f"{stem}.html": page for stem, page in html.items()}
    if "pdf" in formats:
        files |= beyond_html(
            lambda browser: {f"{stem}.pdf": pages.pdf(browser, page) for stem, page in html.items()}
        )
    target = make_folder(folder)
    return [write_atomically(target / file, content) for file, content in sorted(files.items())]


def _unused(folder: PathLike, stem: str) -> str:
    name, number = f"{stem}.docx", 1
    while (Path(folder) / name).exists():
        number += 1
        name = f"{stem}-{number}.docx"
    return name

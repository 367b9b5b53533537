import csv
import errno
import io
import os

import pytest

from zodiak import ZodiakError, set_language
from zodiak.core.files import decode, read_bytes, write_atomically
from zodiak.core.table import Table

TABLE = Table(["Name", "Chance"], [["=1+1", "-2"], ["a|b [i] $x_1$ <u>", "50%"]], note="Exact.")


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(tmp_path, monkeypatch, failure):
    path = write_atomically(tmp_path / "fight.json", "earlier")

    def fail(_descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((ZodiakError, KeyboardInterrupt), match=r"No space left|^$"):
        write_atomically(path, "later")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("fight.json", "earlier")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_text_in_any_usual_encoding(encoding):
    assert decode("Nom;Dés\r\nCœur".encode(encoding)) == "Nom;Dés\r\nCœur"


def test_unreadable_files_name_their_cause(tmp_path):
    with pytest.raises(ZodiakError, match="No such file"):
        read_bytes(tmp_path / "absent.csv")
    with pytest.raises(ZodiakError, match="Save it as CSV"):
        decode(b"PK\x03\x04workbook")


def test_a_csv_cell_never_becomes_a_formula():
    assert list(csv.reader(io.StringIO(TABLE.to("csv"))))[1] == ["'=1+1", "-2"]
    set_language("fr")
    assert TABLE.to("csv").startswith("Name;Chance")


@pytest.mark.parametrize(
    ("form", "expected"),
    [("markdown", r"a\|b \[i\] <span>"), ("latex", r"\$x\_1\$"), ("bbcode", "[\u200bi]")],
)
def test_copied_tables_keep_text_as_text_and_say_how_they_were_obtained(form, expected):
    assert expected in TABLE.to(form)
    assert "Exact." in TABLE.to(form)

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zodiak import ZodiakError, games
from zodiak.play.rosters import read_values, recognise

SAMPLES = [path.read_bytes() for path in sorted(Path(games.__file__).parent.glob("*/*.csv"))]


def read(content):
    return read_values(content, recognise(content))


@pytest.mark.parametrize(
    "content",
    [
        "Mes champions;;\r\n;;\r\n NOM ;Dés;\r\nPégase ; 3D6;\r\n;;\r\nLion;d10 + d8;\r\n".encode("cp1252"),
        "dice\tname\tNotes\r\n3d6\tPégase\tbronze\r\nd10+d8\tLion".encode("utf-16"),
        'sep=;\n"Name";"Dice"\n\n"Pe\u0301gase";"3d6"\nLion\xa0;d10+d8'.encode("utf-8-sig"),
    ],
)
def test_a_spreadsheet_gives_the_result_of_the_clean_file(content):
    assert read(content) == read("name,dice\nPégase,3d6\nLion,d10+d8".encode())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,dice\nA,3d6\nB,3x", "Row 3, column “dice”"),
        ("name,dice\n,3d6", "Row 2, column “name”: the cell is empty"),
        ("name,dice,dcie\nA,3d6,", "Row 1: unknown column “dcie”"),
        ("name,dice\nA,B,3d6", "Row 2: it has more cells"),
        ("name,dice\n", "no champion"),
        (
            Path(games.__file__).with_name("system_d10").joinpath("d10.csv").read_text("utf-8") + "A note",
            "only a name",
        ),
        ("", "No row of this file is the header"),
    ],
)
def test_a_mistake_is_named_by_row_column_and_cause(text, message):
    with pytest.raises(ZodiakError, match=message):
        read(text.encode())


@settings(max_examples=150)
@given(
    st.sampled_from(SAMPLES),
    st.integers(0, 600),
    st.integers(0, 9),
    st.binary(max_size=4) | st.text(max_size=5).map(str.encode),
)
def test_a_damaged_roster_is_read_or_refused(sample, place, lost, added):
    place %= len(sample)
    with suppress(ZodiakError):
        assert read(sample[:place] + added + sample[place + lost :])

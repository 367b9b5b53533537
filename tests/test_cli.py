import json
import subprocess
import sys
from pathlib import Path

import pytest

from zodiak import games
from zodiak.cli import main
from zodiak.publish.notebooks import all_notebooks, copy_notebooks


def test_odds_as_a_table_and_as_json(capsys):
    assert main(["odds", "4d6kh3"]) == 0
    assert "15869/1296" in capsys.readouterr().out
    main(["odds", "d2", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["method"], len(found["results"])) == ("exact", 2)


@pytest.mark.parametrize("arguments", [["--lang", "fr", "odds", "d6"], ["odds", "d6", "--lang", "fr"]])
def test_the_language_option_stands_anywhere(arguments, capsys):
    main(arguments)
    assert "16,67" in capsys.readouterr().out


def test_the_default_language_is_the_systems():
    run = subprocess.run(
        [sys.executable, "-m", "zodiak", "odds", "d0"],
        env={"LANG": "fr_FR.UTF-8"},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stdout) == (2, "")
    assert "au moins une face" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "3d"], "missing"),
        (["roster", "absent.csv"], "Cannot read absent.csv"),
        (["export", __file__], "not a Jupyter notebook"),
        (["worksheet", "9"], "Unknown lesson"),
        (["worksheet", "1", "--pupils", "0"], "at least 1"),
    ],
)
def test_a_refusal_is_one_message_and_a_status(arguments, cause, capsys):
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err


def test_a_roster_is_checked_and_printed(capsys):
    main(["roster", str(Path(games.__file__).parent / "zodiac/zodiac.csv")])
    assert "4d4+d8" in capsys.readouterr().out


def test_a_new_article_never_replaces_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "article", "essai", "--lang", "fr"]) == 0
    assert main(["new", "article", "essai", "--lang", "en"]) == 2
    assert "valeur sûre" in Path("essai.ipynb").read_text(encoding="utf-8")


def test_copied_notebooks_come_back_if_deleted_and_stay_if_edited(tmp_path):
    assert copy_notebooks(tmp_path) == []
    (tmp_path / "start-here.ipynb").write_text("mine")
    (tmp_path / "fr/start-here.ipynb").unlink()
    assert copy_notebooks(tmp_path) == ["start-here.ipynb"]
    assert (tmp_path / "start-here.ipynb").read_text() == "mine"
    assert all((tmp_path / name).exists() for name in all_notebooks())


def test_importing_leaves_the_heavy_libraries_for_later():
    heavy = "{'sympy', 'scipy', 'plotly', 'numba', 'numpy'}"
    code = f"import sys, zodiak; zodiak.odds('10d6!').mean; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

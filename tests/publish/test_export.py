import shutil
import subprocess

import nbformat
import pytest

from tests.play.toys import Pig
from zodiak import Fight, ZodiakError, export, plot
from zodiak.cli import main
from zodiak.publish.articles import export_notebook
from zodiak.publish.notebooks import all_notebooks, as_text


def written(folder, *cells):
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))), folder / "post.ipynb"
    )
    return folder / "post.ipynb"


def pdf_text(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    return subprocess.check_output(["pdftotext", path, "-"], text=True)


def test_a_failing_cell_is_named_and_the_earlier_output_stays(tmp_path):
    (page,) = export_notebook(written(tmp_path, "secret = 6 * 7\nsecret"), formats=["html"])
    earlier = page.read_text(encoding="utf-8")
    assert "<code>42</code>" in earlier
    assert "secret" not in earlier
    with pytest.raises(ZodiakError, match=r"Cell 2 \(1 / 0\) failed: ZeroDivisionError"):
        export_notebook(written(tmp_path, "1", "1 / 0"), formats=["html"])
    assert page.read_text(encoding="utf-8") == earlier


def test_widgets_appear_as_pictures_and_code_when_asked(tmp_path):
    cells = "from zodiak_widgets import Arena, Explorer\nArena()", "Explorer('d6')"
    (page,) = export_notebook(written(tmp_path, *cells), formats=["html"], code=True)
    html = page.read_text(encoding="utf-8")
    assert all(part in html for part in ("import Arena", "Pegasus", "16.67%", "Who wins"))
    assert 'data-action="' not in html


def test_a_missing_browser_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("ZODIAK_BROWSER", str(tmp_path / "absent"))
    with pytest.raises(ZodiakError, match="Install Chromium"):
        export(plot("d6"), tmp_path / "die.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.browser
def test_the_french_template_comes_out_in_three_formats(tmp_path):
    source = tmp_path / "mon essai.ipynb"
    source.write_text(as_text(all_notebooks()["fr/articles/template.ipynb"]), encoding="utf-8")
    assert main(["export", str(source)]) == 0
    markdown, images = (
        source.with_suffix(".md").read_text(encoding="utf-8"),
        list(tmp_path.glob("*_files/*.png")),
    )
    assert "70,0\u202f% avec 30 de karma" in markdown
    assert len(images) == 2
    assert all(f"mon%20essai_files/{image.name}" in markdown for image in images)
    assert "Étape 0 sur" in pdf_text(source.with_suffix(".pdf"))


@pytest.mark.browser
def test_a_chart_or_a_replay_exports_alone(tmp_path):
    assert "Highest 16.7% at 7" in export("2d6", tmp_path / "dice.svg").path.read_text(encoding="utf-8")
    image = export(plot("2d6"), tmp_path / "dice.png")
    assert image.path.read_bytes().startswith(b"\x89PNG")
    assert 'alt="2d6. ' in image.snippet
    replay = export(Fight(Pig(5), 1).finish(), tmp_path / "pig.html")
    assert replay.snippet.startswith('<iframe src="pig.html"')
    assert "<script" not in replay.path.read_text(encoding="utf-8")

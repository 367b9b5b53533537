"""One chart or one replay, saved alone."""

from __future__ import annotations

import base64
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, unquote

from zodiak.charts import Chart
from zodiak.charts.plotting import chart_of
from zodiak.charts.replay import Replay
from zodiak.core.errors import ZodiakError
from zodiak.core.files import PathLike, write_atomically
from zodiak.core.language import _, say
from zodiak.core.markup import tag
from zodiak.play import Fight
from zodiak.publish import pages
from zodiak.publish.browser import with_browser

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_WIDTH = 760
_TO_IMAGE = "([figure, options]) => Plotly.toImage(figure, options)"


class Exported(NamedTuple):
    """The file, and the HTML to paste in a blog once the file is uploaded beside the post."""

    path: Path
    snippet: str

    def __repr__(self) -> str:
        return _("Saved {path}. To embed it:").format(path=self.path) + "\n" + self.snippet


def _image(browser: Browser, chart: Chart, extension: str) -> bytes:
    spec = chart.spec()
    options = {
        "format": extension,
        "width": _WIDTH,
        "height": spec["layout"]["height"],
        "scale": 1 + (extension == "png"),
    }
    with pages.opened(browser, pages.page("", chart.html())) as tab:
        content = str(tab.evaluate(_TO_IMAGE, [spec, options])).partition(",")[2]
    if extension == "png":
        return base64.b64decode(content)
    opening, _bracket, rest = unquote(content).partition(">")
    return f'{opening} role="img">{tag("title", chart.alt)}{rest}'.encode()


def _strip(browser: Browser, html: str) -> bytes:
    with pages.opened(browser, html, scale=2) as tab:
        return tab.locator("main").screenshot()


def export(thing: Any, path: PathLike) -> Exported:
    """Save a chart, or anything that `plot` takes, as .html, .svg or .png; a fight as .html or .png."""
    extension, address = Path(path).suffix.lower()[1:], quote(Path(path).name)
    if hasattr(thing, "to_plotly_json"):
        thing = Chart.of(json.loads(thing.to_json()))
    shown = (
        Replay(thing) if isinstance(thing, Fight) else thing if isinstance(thing, Replay) else chart_of(thing)
    )
    if extension not in ("html", "png") and (extension != "svg" or isinstance(shown, Replay)):
        raise ZodiakError(_("Save a chart as .html, .svg or .png, and a fight as .html or .png."))
    title = say(shown.title)
    html = pages.page(title, tag("main", tag("div", shown.html(), class_="zk"), class_="alone"))
    if extension == "html":
        height = shown.height + 110
        frame = tag(
            "iframe", src=address, title=title, width="100%", height=height, style="border:0", loading="lazy"
        )
        return Exported(write_atomically(path, html), str(frame))
    content = with_browser(
        lambda b: _strip(b, html) if isinstance(shown, Replay) else _image(b, shown, extension)
    )
    alt = shown.alt if isinstance(shown, Chart) else title
    return Exported(
        write_atomically(path, content), str(tag("img", src=address, alt=alt, style="max-width:100%"))
    )

"""A headless Chromium, for pictures and PDF."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from zodiak.core.errors import ZodiakError
from zodiak.core.language import _

if TYPE_CHECKING:
    from playwright.sync_api import Browser

T = TypeVar("T")
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser named by ZODIAK_BROWSER; or else one on the PATH, Playwright's own, Chrome or Edge."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError as error:
        raise ZodiakError(_("This needs Playwright. Install it with: pip install playwright")) from error
    path = os.environ.get("ZODIAK_BROWSER") or next(filter(None, map(shutil.which, _NAMES)), None)
    with sync_playwright() as playwright:
        for channel in (None,) if path else (None, "chrome", "msedge"):
            try:
                browser = playwright.chromium.launch(executable_path=path, channel=channel, args=_QUIET)
            except Error:
                continue
            try:
                yield browser
            finally:
                browser.close()
            return
    raise ZodiakError(
        _(
            "No browser was found to draw with. Install Chromium or Chrome, or run "
            "“playwright install chromium”, or set ZODIAK_BROWSER to the browser's path."
        )
    )


def with_browser(job: Callable[[Browser], T]) -> T:
    """Run `job` on a thread of its own, since Playwright refuses to share a notebook's event loop."""

    def run() -> T:
        with chromium() as browser:
            return job(browser)

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


def beyond_html(job: Callable[[Browser], T]) -> T:
    """`with_browser`, for a command that could also write HTML alone, and says so if this fails."""
    try:
        return with_browser(job)
    except ZodiakError as error:
        raise ZodiakError(f"{error} " + _("HTML alone needs no browser: add --to html.")) from error

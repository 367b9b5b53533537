"""Photograph the outputs of a notebook, or of some cells, in real JupyterLab.

python -m scripts.screenshot shot --notebook notebooks/start-here.ipynb --click 'Roll the dice'
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from tests.browser.lab import command, jupyter_lab, settle
from zodiak.publish.browser import chromium


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", help="pictures are PREFIX-1.png, PREFIX-2.png and so on")
    parser.add_argument("--notebook", type=Path)
    parser.add_argument("--cell", action="append", default=[])
    parser.add_argument("--click", action="append", default=[], help="a button's text, or css=SELECTOR")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--page", action="store_true", help="the whole window rather than each output")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--height", type=int, default=1500)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter_lab(folder, ZODIAK_LANG=options.lang) as lab,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1200, "height": options.height})
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: print("page error:", error))
        name = (
            Path(shutil.copy(options.notebook, folder)).name
            if options.notebook
            else lab.notebook(*options.cell)
        )
        lab.run(page, name)
        if options.dark:
            command(page, "apputils:change-theme", theme="JupyterLab Dark")
        page.wait_for_timeout(2500)
        for target in [None, *options.click]:
            if target:
                found = (
                    page.locator(target)
                    if target.startswith("css=")
                    else page.locator(".zk").get_by_role("button", name=target)
                )
                found.first.click(timeout=15_000)
                page.wait_for_timeout(700)
            if page.locator(".zk-panel").count():
                settle(page)
        page.wait_for_timeout(700)
        shown = [page] if options.page else page.locator(".jp-OutputArea-output:visible").all()
        for number, output in enumerate(shown, 1):
            output.screenshot(path=f"{options.prefix}-{number}.png")
            print(f"{options.prefix}-{number}.png")
        for message in page.locator(".zk-banner:visible, [data-mime-type*=stderr]").all_inner_texts():
            print("error:", message)


if __name__ == "__main__":
    main()

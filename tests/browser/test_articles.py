import pytest
from playwright.sync_api import expect

from zodiak.publish.articles import export_notebook
from zodiak.publish.browser import chromium
from zodiak.publish.notebooks import home

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("source", sorted((home() / "articles").glob("*.ipynb")), ids=lambda path: path.stem)
def test_an_exported_article_works_offline(source, tmp_path):
    (file,) = export_notebook(source, tmp_path, formats=["html"])
    assert file.stat().st_size < 8_000_000
    with chromium() as browser:
        page = browser.new_page(offline=True, viewport={"width": 900, "height": 900})
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.set_default_timeout(90_000)
        expect.set_options(timeout=90_000)
        page.goto(file.as_uri())
        page.evaluate("window.zodiakDrawn.then(() => null)")

        assert page.locator(".zk-plot").count() == page.locator(".zk-plot .main-svg:first-child").count() > 0
        mark = page.locator(".zk-plot :is(.point, .hm image)").first
        mark.scroll_into_view_if_needed()
        mark.hover(force=True)
        expect(page.locator(".hovertext").first).to_be_visible()

        replay = page.locator(".zk-replay").first
        first = replay.locator(".zk-frame:visible").inner_text()
        replay.locator(".zk-frame:visible").get_by_text("Next", exact=True).click()
        assert "Step 0 of" in first
        assert "Step 0 of" not in replay.locator(".zk-frame:visible").inner_text()

        assert page.locator("math").first.bounding_box()["height"] > 0
        assert "$" not in page.locator("main").inner_text()

        page.set_viewport_size({"width": 375, "height": 700})
        page.wait_for_function("document.documentElement.scrollWidth <= 375")
        assert (requests, errors) == ([file.as_uri()], [])

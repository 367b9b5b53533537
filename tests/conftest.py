import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from zodiak import ZodiakError, set_language
from zodiak.publish.browser import with_browser

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
os.environ["ZODIAK_LANG"] = "en"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["ZODIAK_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language(None)


@cache
def why_no_browser():
    try:
        with_browser(lambda _browser: None)
    except ZodiakError as error:
        return str(error)
    return None


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and (cause := why_no_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Browser tests cannot run. {cause}")

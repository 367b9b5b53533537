import os

import pytest
from hypothesis import HealthCheck, settings

from zodiak import set_language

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

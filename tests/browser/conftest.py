import os
from contextlib import ExitStack

import pytest

from zodiak import ZodiakError
from zodiak.publish.browser import chromium


@pytest.fixture(scope="module")
def browser():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(chromium())
        except ZodiakError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))

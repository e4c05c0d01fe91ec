import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.commands"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("PLAYGROUND_REFERENCE_DATA")
    if not folder:
        pytest.skip("PLAYGROUND_REFERENCE_DATA is not set")
    return Path(folder)

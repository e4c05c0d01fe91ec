import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

pytest_plugins = ["tests.commands"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each child process would compile it all
if sys.platform == "win32":  # where that platform looks for no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    threadpool_limits(1)  # each core has its own test process
    gc.freeze()  # the oracles' libraries are large, and need not be searched for garbage


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("PLAYGROUND_REFERENCE_DATA")
    if not folder:
        pytest.skip("PLAYGROUND_REFERENCE_DATA is not set")
    return Path(folder)

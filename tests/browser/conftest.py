import shutil
from pathlib import Path

import pytest

from browser.lab import driving, find_chromium, running_server


@pytest.fixture(scope="session")
def jupyter_server(tmp_path_factory):
    if find_chromium() is None:
        pytest.skip("these tests drive a browser, and there is no chromium or chrome on PATH")
    with running_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="module")
def lab(jupyter_server):
    """One server does for all the files, and each starts with an empty folder."""
    with driving(*jupyter_server) as lab:
        for path in lab.root.iterdir():
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
        yield lab

import pytest

from browser.lab import find_chromium, running_lab


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if find_chromium() is None:
        pytest.skip("these tests drive a browser, and there is no chromium or chrome on PATH")
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab

"""The site is built once for a run, in a sub-path of a plain host."""

import shutil

import pytest

from browser.lab import find_chromium
from live_site.hosting import NO_PYODIDE, SITE, chromium, find_pyodide, given_site, hosting


@pytest.fixture(scope="session")
def pyodide():
    return find_pyodide() or pytest.skip(NO_PYODIDE)


@pytest.fixture(scope="session")
def node():
    return shutil.which("node") or pytest.skip("this test needs Node.js, and there is none on PATH")


@pytest.fixture(scope="session")
def www(pyodide, tmp_path_factory):
    """The host's folder. The site in it carries Pyodide."""
    from docs.website.distribution import Distribution
    from docs.website.live import build_live

    folder = tmp_path_factory.mktemp("www")
    if site := given_site():
        (folder / SITE).parent.mkdir()
        (folder / SITE).symlink_to(site)
    else:
        build_live(folder / SITE / "live", Distribution(pyodide))
    return folder


@pytest.fixture
def host(www):
    with hosting(www) as host:
        yield host


@pytest.fixture(scope="module")
def browser(pyodide):
    if find_chromium() is None:
        pytest.skip("these tests drive a browser, and there is no chromium or chrome on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def context(browser):
    """A learner's browser, with nothing stored or cached."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        yield context

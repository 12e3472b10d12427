import pytest

from docs.website.book import build_book
from live_site.hosting import given_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The book, built once unless the tests were given a site. A warning fails the build."""
    pytest.importorskip("myst_nb", reason='the book needs pip install ".[book]"')
    if not (folder := given_site()):
        build_book(folder := tmp_path_factory.mktemp("book"))
    return folder

"""Builds the book in docs/_build/html: python docs/build.py

A warning, or a link to a page, anchor or picture that the book lacks, fails the build.
"""

import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

DOCS = Path(__file__).resolve().parent
BUILD = DOCS / "_build"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.anchors, self.links = set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name == "id":
                self.anchors.add(value)
            elif name in ("href", "src") and value:
                self.links.append(value)


def broken_links(site):
    """Sphinx checks the links that it makes. This also covers raw HTML and the theme's."""
    paths = [path for path in site.rglob("*.html") if "_static" not in path.relative_to(site).parts]
    pages = {path.resolve(): Page(path) for path in paths}
    for path, page in pages.items():
        for link in page.links:
            url = urlsplit(link)
            if url.scheme or url.netloc:
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            anchor = unquote(url.fragment)
            lost_anchor = anchor and target in pages and anchor not in pages[target].anchors
            if lost_anchor or not target.exists():
                yield f"{path.name}: broken link {link}"


def main():
    # From scratch, because Sphinx repeats no warning about a page that has not changed.
    shutil.rmtree(BUILD, ignore_errors=True)
    site = BUILD / "html"
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--conf-dir", DOCS]
    if subprocess.run([*sphinx, "--doctree-dir", BUILD / "doctrees", DOCS.parent, site]).returncode:
        sys.exit("The book has the warnings or errors above.")
    shutil.copy(site / "README.html", site / "index.html")
    if broken := list(broken_links(site)):
        sys.exit("\n".join(broken))
    print(f"The book is at {site / 'index.html'}")


if __name__ == "__main__":
    main()

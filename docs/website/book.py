"""Builds the book with Sphinx."""

import subprocess
import sys
import tempfile
from pathlib import Path

from . import PROJECT, BuildError


def build_book(site: Path) -> None:
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--jobs", "auto"]
    # From scratch, because Sphinx repeats no warning about a page that has not changed.
    with tempfile.TemporaryDirectory() as doctrees:
        folders = ["--conf-dir", PROJECT / "docs", "--doctree-dir", doctrees, PROJECT, site]
        if subprocess.run([*sphinx, *map(str, folders)]).returncode:
            raise BuildError("The book has the warnings or errors above.")

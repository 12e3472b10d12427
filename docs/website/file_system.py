"""Python's files as the site sends them: one bundle to start with, and the rest one by one.

extension/file-system.js reads both.
"""

import gzip
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

STANDARD_LIBRARY = "/lib/python"  # extension/boot.js puts this on Python's path.
SITE_PACKAGES = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages"

Files = Mapping[str, bytes]  # By their paths in Pyodide.


def write_bundle(target: Path, first: Files, later: Mapping[str, str], level: int = 9) -> None:
    """Gzip of one line of JSON, and then the contents of `first`, in that line's order."""
    paths = sorted(first)
    index = {"first": [[path, len(first[path])] for path in paths], "later": dict(later)}
    parts = [json.dumps(index, sort_keys=True).encode(), b"\n", *(first[path] for path in paths)]
    target.write_bytes(gzip.compress(b"".join(parts), level, mtime=0))


def write_singly(folder: Path, files: Files) -> dict[str, str]:
    """Returns each file's name in `folder`. It depends on the content, so no cache is stale."""
    folder.mkdir()
    names = {path: hashlib.sha256(content).hexdigest()[:12] for path, content in files.items()}
    for path, name in names.items():
        (folder / name).write_bytes(files[path])
    return names

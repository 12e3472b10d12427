"""Collects bytecode. Pyodide has none, and would spend half of its start on compiling."""

import io
import py_compile
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import matplotlib

# PEP 552's unchecked form, because every start gives the source files a new time.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_early_imports() -> None:
    """Python writes no bytecode for the modules that it starts with."""
    for module in list(sys.modules.values()):
        path = Path(getattr(getattr(module, "__spec__", None), "origin", None) or "")
        if path.suffix == ".py" and path.is_file() and not Path(cache_from_source(path)).exists():
            py_compile.compile(str(path), doraise=True)


def archive() -> bytes:
    """A zip of what has been compiled, and of matplotlib's list of fonts, to unpack at /."""
    compiled = Path("/lib").rglob("*.pyc")
    files = {path: _HEADER + path.read_bytes()[len(_HEADER) :] for path in compiled}
    files |= {path: path.read_bytes() for path in Path(matplotlib.get_cachedir()).glob("*.json")}
    content = io.BytesIO()
    with ZipFile(content, "w") as zipped:
        for path in sorted(files):
            zipped.writestr(ZipInfo(str(path).lstrip("/")), files[path])
    return content.getvalue()

"""The Python code that Pyodide lacks: ours, the widgets' and the kernel's."""

import tempfile
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from geomcourse.copies.notebook import Cell, Notebook, is_code, metadata, parse, serialise

from . import HERE, PROJECT
from .file_system import SITE_PACKAGES, Files

# Taken from this environment, so that each matches its half in the browser.
INSTALLED = ["anywidget", "comm", "ipywidgets", "psygnal"]
KERNEL_WHEELS = ["ipykernel-*.whl", "piplite-*.whl", "pyodide_kernel-*.whl"]


def our_packages(kernel_extension: Path) -> Files:
    files = _our_wheel()
    for path in HERE.glob("in_pyodide/*.py"):
        files[f"{SITE_PACKAGES}/in_pyodide/{path.name}"] = path.read_bytes()
    for name in INSTALLED:
        files |= _installed(name)
    for pattern in KERNEL_WHEELS:
        [wheel] = kernel_extension.glob(f"static/pypi/{pattern}")
        files |= members(wheel)
    return files


def members(archive: Path, folder: str = SITE_PACKAGES) -> dict[str, bytes]:
    """The files of a wheel or a zip, as they would be after unpacking it in Pyodide's `folder`."""
    with ZipFile(archive) as files:
        names = (name for name in files.namelist() if not name.endswith("/"))
        installed = (name for name in names if not name.partition("/")[0].endswith(".data"))
        return {f"{folder}/{name}": files.read(name) for name in installed}


def text_only(chapter: Notebook) -> Notebook:
    """Of its outputs, only the verdicts' statuses are kept, which the map of the course reads."""

    def stripped(cell: Cell) -> Cell:
        verdicts = [out for out in cell["outputs"] if metadata(out, "geomcourse")]
        return cell | {"outputs": [verdict | {"data": {}} for verdict in verdicts]}

    return chapter | {"cells": [stripped(c) if is_code(c) else c for c in chapter["cells"]]}


def _our_wheel() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        [wheel] = WheelBuilder(str(PROJECT)).build(directory=folder, versions=["standard"])
        files = members(Path(wheel))
    for path, content in files.items():
        if path.endswith(".ipynb"):  # Its pictures would be a second download of every chapter.
            files[path] = serialise(text_only(parse(content)))
    return files


def _installed(name: str) -> dict[str, bytes]:
    """Its Python files, metadata and licence. psygnal's compiled modules are optional."""
    files = {}
    for file in distribution(name).files or []:
        is_about = file.name == "METADATA" or file.name.startswith("LICENSE")
        if ".." not in file.parts and (file.suffix == ".py" or is_about):
            files[f"{SITE_PACKAGES}/{file.as_posix()}"] = file.read_binary()
    return files

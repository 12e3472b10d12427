"""Puts Python on the site, in the smallest form that the build has the means to make."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_KERNEL_NPM_NAME

from . import HERE
from .distribution import PACKAGES, Distribution
from .file_system import Files, write_bundle, write_singly
from .packages import members, our_packages
from .tools import named_by_content, run

BUNDLE = "bundle.bin"  # Not .gz, which some hosts would unpack on the way.


def add_python(live: Path, distribution: Distribution | None) -> dict[str, Any]:
    """Returns the settings for extension/worker.js, whose addresses are relative to `live`."""
    kernel = live / "extensions" / PYODIDE_KERNEL_NPM_NAME
    [worker] = (file.relative_to(live) for file in kernel.glob("static/comlink.worker.*.js"))
    first, later = our_packages(kernel), dict[str, str]()
    settings: dict[str, Any] = {"packages": PACKAGES, "kernelWorker": worker.as_posix()}
    if distribution is None:
        settings["pyodide"] = f"{PYODIDE_CDN_URL}/"
    else:
        runtime = live / "pyodide"
        if node := shutil.which("node"):
            distribution.copy_runtime_to(runtime)
            first, rest = _divided({**distribution.files(), **first}, node, runtime)
            later = write_singly(live / "later", rest)
            settings |= {"packages": [], "later": "later/"}
        else:
            distribution.copy_to(runtime)
            print("Node.js is not on PATH, so the site is larger, and starts more slowly.")
        settings |= {"pyodide": f"{named_by_content(runtime).name}/", "offline": True}
    (folder := live / "python").mkdir()
    write_bundle(folder / BUNDLE, first, later)
    return settings | {"bundle": f"{named_by_content(folder).name}/{BUNDLE}"}


def _divided(files: Files, node: str, runtime: Path) -> tuple[Files, Files]:
    """The files that a first lesson opens, with bytecode in place of source, and all the others."""
    compiled, _ = _rehearse(files, node, runtime)
    files = {**files, **compiled}
    _, opened = _rehearse(files, node, runtime)
    first = {path: files[path] for path in files.keys() & opened}
    return first, {path: files[path] for path in files.keys() - first.keys()}


def _rehearse(files: Files, node: str, runtime: Path) -> tuple[Files, set[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        bundle = Path(scratch, BUNDLE)
        write_bundle(bundle, files, {}, level=0)
        command: list[str | Path] = [node, HERE / "rehearse.mjs", runtime.resolve(), bundle]
        run("Running the welcome in Pyodide", command, scratch)
        opened = json.loads(bundle.with_name("opened.json").read_bytes())
        return members(bundle.with_name("compiled.zip"), ""), set(opened)

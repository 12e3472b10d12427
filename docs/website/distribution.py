"""A Pyodide distribution on disk, of which the site carries what the course needs."""

import json
import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from . import BuildError
from .file_system import STANDARD_LIBRARY, Files
from .packages import members

# Loaded from the distribution, with all that they depend on.
PACKAGES = ["ipython", "matplotlib", "micropip", "numpy", "pillow", "typing-extensions"]
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
STDLIB = "python_stdlib.zip"
LOCK = "pyodide-lock.json"
_ONLY_FOR_DEVELOPERS = re.compile(r"/tests/|\.(a|h|pxd|pyi)$")


class Distribution:
    def __init__(self, folder: Path):
        self.folder = folder.resolve()
        self._require([LOCK, STDLIB, *RUNTIME])
        try:
            lock = json.loads((folder / LOCK).read_bytes())
            python, packages = lock["info"]["python"], _with_dependencies(lock["packages"])
        except (ValueError, KeyError) as error:
            raise self._refusal(f"its {LOCK} is damaged or incomplete: {error}") from None
        if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
            raise self._refusal(f"it has Python {python}, not {PYODIDE_PYTHON_VERSION}")
        self._lock = lock | {"packages": packages}
        self._wheels = [package["file_name"] for package in packages.values()]
        self._require(self._wheels)

    def copy_to(self, target: Path) -> None:
        self._copy([*RUNTIME, STDLIB, *self._wheels], self._lock, target)

    def copy_runtime_to(self, target: Path) -> None:
        """For a site that sends the `files` by itself."""
        self._copy(RUNTIME, self._lock | {"packages": {}}, target)
        ZipFile(target / STDLIB, "w").close()

    def files(self) -> Files:
        """The standard library and the packages, unpacked."""
        files = members(self.folder / STDLIB, STANDARD_LIBRARY)
        for wheel in self._wheels:
            files |= members(self.folder / wheel)
        return {path: data for path, data in files.items() if not _ONLY_FOR_DEVELOPERS.search(path)}

    def _copy(self, names: list[str], lock: dict[str, Any], target: Path) -> None:
        target.mkdir(parents=True)
        for name in names:
            shutil.copyfile(self.folder / name, target / name)
        (target / LOCK).write_text(json.dumps(lock, sort_keys=True), encoding="utf-8")

    def _require(self, names: list[str]) -> None:
        if missing := [name for name in names if not (self.folder / name).is_file()]:
            raise self._refusal(f"it has no {missing[0]}")

    def _refusal(self, cause: str) -> BuildError:
        return BuildError(
            f"{self.folder} cannot be used as Pyodide, because {cause}.\n"
            f"Give the folder pyodide from the full release, pyodide-{PYODIDE_VERSION}.tar.bz2."
        )


def _with_dependencies(packages: dict[str, Any]) -> dict[str, Any]:
    needed, wanted = {}, list(PACKAGES)
    while wanted:
        name = wanted.pop().lower().replace("_", "-")
        if name not in needed:
            needed[name] = packages[name]
            wanted += packages[name]["depends"]
    return needed

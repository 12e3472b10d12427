"""Builds the live course: JupyterLite, with the chapters, our extension and Python's packages."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
)

from geomcourse.chapter import Chapter, chapters
from geomcourse.copies.editions import handed_out
from geomcourse.copies.notebook import serialise

from . import HERE, PROJECT, BuildError
from .distribution import Distribution
from .packages import text_only
from .preview import preview
from .python import add_python
from .tools import named_by_content, run

# Named one by one, so that whatever else is installed stays off the site.
EXTENSIONS = ["@jupyter-widgets/jupyterlab-manager", "anywidget", PYODIDE_KERNEL_NPM_NAME]


def build_live(live: Path, distribution: Distribution | None) -> None:
    """With no `distribution`, browsers load Pyodide from its makers' release."""
    course = chapters(PROJECT / "notebooks")
    _build_jupyterlite(live, course)
    (live / "previews").mkdir()
    for chapter in course:
        page = live / "previews" / f"{chapter.name}.html"
        page.write_text(preview(chapter.notebook), encoding="utf-8")
        page.with_suffix(".ipynb").write_bytes(serialise(text_only(handed_out(chapter))))
    _add_extension(live)
    set_python(live, distribution)
    page = live / "notebooks" / "index.html"
    opening = (HERE / "opening.html").read_text(encoding="utf-8")
    html = page.read_text(encoding="utf-8").replace("<title>", f"{opening}<title>", 1)
    page.write_text(html, encoding="utf-8")


def _build_jupyterlite(live: Path, course: list[Chapter]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "files")
        files.mkdir()
        for chapter in course:
            (files / chapter.path.name).write_bytes(serialise(handed_out(chapter)))
        shutil.copy(HERE / "jupyter-lite.json", scratch)
        build = {
            "apps": ["notebooks", "tree", "edit"],
            "federated_extensions": [str(_installed_extension(name)) for name in EXTENSIONS],
            "ignore_sys_prefix": True,
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "output_dir": str(live.resolve()),
        }
        Path(scratch, "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
        run("JupyterLite's build", [sys.executable, "-m", "jupyterlite_core", "build"], scratch)


def _installed_extension(name: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise BuildError(f'The extension {name} is not installed: pip install -e ".[book]"')


def _add_extension(live: Path) -> None:
    """The course's JupyterLab extension, with the site's own plugin in its subfolder."""
    folder = live / "extensions" / "geomcourse" / "code"
    shutil.copytree(PROJECT / "notebooks" / "geomcourse" / "labextension", folder)
    shutil.copytree(HERE / "extension", folder / "site")
    entry = f"{named_by_content(folder).name}/entry.js"
    with _settings(live) as config:
        ours = {"name": "geomcourse", "load": entry, "extension": "./site/plugin.js"}
        config["federated_extensions"].append(ours)
        config["disabledExtensions"].append(PYODIDE_KERNEL_PLUGIN_ID)  # We have kernel.js.


def set_python(live: Path, distribution: Distribution | None) -> None:
    with _settings(live) as config:
        config["geomcoursePython"] = add_python(live, distribution)


@contextmanager
def _settings(live: Path) -> Iterator[dict[str, Any]]:
    path = live / "jupyter-lite.json"
    lite = json.loads(path.read_bytes())
    yield lite["jupyter-config-data"]
    path.write_text(json.dumps(lite, indent=1), encoding="utf-8")

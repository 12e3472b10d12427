"""The sdist and the wheel carry the course, and the ways of installing agree."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from geomcourse.chapter import GAME, chapters

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, built from the sdist and unpacked outside the checkout."""
    dist = tmp_path_factory.mktemp("dist")
    # With no --wheel or --sdist, build makes the sdist and then the wheel from it.
    subprocess.run([sys.executable, "-m", "build", "-n", "-o", dist, ROOT], check=True)
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        wheel.extractall(dist / "site packages")
    return dist / "site packages"


def package_files(folder):
    paths = (p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.mark.packaging
@pytest.mark.parametrize("package", ["geomlib", "notebooks/geomcourse"])
def test_the_wheel_has_every_file_of_the_package(site, package):
    assert package_files(ROOT / package).items() <= package_files(site / Path(package).name).items()


@pytest.mark.packaging
def test_the_wheel_gives_jupyter_the_extension_and_no_settings(site):
    extension = package_files(ROOT / "notebooks/geomcourse/labextension")
    folder = Path("data/share/jupyter/labextensions/geomcourse")
    installed = package_files(next(site.glob("*.data")))
    assert installed == {folder / name: content for name, content in extension.items()}


@pytest.mark.packaging
def test_the_wheel_s_command_copies_the_wheel_s_chapters(site, tmp_path):
    code = "from geomcourse import chapter, cli; import geomcourse.cli.start; "
    code += f"assert chapter.NOTEBOOKS.is_relative_to({str(site)!r}); cli.start.main()"
    environment = {**os.environ, "PYTHONPATH": str(site)}
    subprocess.run(
        [sys.executable, "-c", code, "--no-launch"], cwd=tmp_path, env=environment, check=True
    )
    copies = chapters(tmp_path / "geomlib-course")
    assert [(c.name, c.cells) for c in copies] == [(c.name, c.cells) for c in chapters()]
    assert (tmp_path / "geomlib-course" / GAME.name).read_bytes() == GAME.read_bytes()


@pytest.mark.packaging
@pytest.mark.parametrize("name", ["01_ccw", "16_many_shapes"])  # The second reads the map's data.
def test_a_chapter_alone_in_an_empty_folder_runs_from_the_wheel(site, tmp_path, monkeypatch, name):
    monkeypatch.setenv("PYTHONPATH", str(site))
    notebook = nbformat.read(shutil.copy(ROOT / "notebooks" / f"{name}.ipynb", tmp_path), 4)
    where = "import geomcourse, geomlib; print(geomcourse.__file__); print(geomlib.__file__)"
    notebook.cells.append(nbformat.v4.new_code_cell(where))
    # With no folders to search, "python3" is this interpreter.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=manager, resources={"metadata": {"path": str(tmp_path)}})
    client.execute(cleanup_kc=True)
    printed = "".join(output.text for output in notebook.cells[-1].outputs).splitlines()
    assert [Path(line).parents[1] for line in printed] == [site, site]
    assert os.listdir(tmp_path) == [f"{name}.ipynb"]


def test_conda_asks_for_the_same_versions_as_pip():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    pip = {f"python{project['requires-python']}", *project["dependencies"]}
    pip |= {*extras["course"], *extras["test"]}

    listed = (ROOT / "environment.yml").read_text(encoding="utf-8")
    listed = listed.replace("matplotlib-base", "matplotlib").replace("python-build", "build")
    conda = set(re.findall(r"^  - (\S+>=\S+)$", listed, re.MULTILINE))
    assert conda <= pip
    left_to_pip = {requirement.split(">=")[0] for requirement in pip - conda}
    assert left_to_pip == {"geomlib[course]", "playwright"}


def test_importing_geomlib_loads_none_of_the_course():
    code = "import sys, geomlib; sys.exit('geomcourse' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

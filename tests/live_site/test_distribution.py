"""A folder that is not the right Pyodide is refused, with the cause, before anything is built."""

import json

import pytest

pytest.importorskip("jupyterlite_pyodide_kernel", reason="the site needs the book extra")

from docs.website import BuildError  # noqa: E402
from docs.website.distribution import LOCK, PACKAGES, RUNTIME, STDLIB, Distribution  # noqa: E402


@pytest.fixture
def folder(tmp_path):
    names = [*PACKAGES, "a-dependency", "unneeded"]
    packages = {name: {"file_name": f"{name}.whl", "depends": ["A_dependency"]} for name in names}
    (tmp_path / LOCK).write_text(json.dumps({"info": {"python": "3.14.2"}, "packages": packages}))
    for name in [*RUNTIME, STDLIB, *(f"{name}.whl" for name in names)]:
        (tmp_path / name).touch()
    return tmp_path


def test_only_the_packages_that_the_course_needs_are_carried_and_listed(folder):
    Distribution(folder).copy_to(folder / "copy")
    listed = json.loads((folder / "copy" / LOCK).read_bytes())["packages"]
    assert {*listed} == {p.stem for p in folder.glob("copy/*.whl")} == {*PACKAGES, "a-dependency"}


@pytest.mark.parametrize("name", [LOCK, "pyodide.asm.wasm", "a-dependency.whl"])
def test_a_missing_file_is_named(folder, name):
    (folder / name).unlink()
    with pytest.raises(BuildError, match=f"it has no {name}"):
        Distribution(folder)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("3.14.2", "3.13.2", "Python 3.13.2"),
        ('"numpy":', '"other":', "numpy"),
        ("{", "", "damaged"),
    ],
)
def test_a_wrong_lock_file_is_explained(folder, old, new, cause):
    (folder / LOCK).write_text((folder / LOCK).read_text().replace(old, new))
    with pytest.raises(BuildError, match=cause):
        Distribution(folder)

"""The two guards on saved outputs: the refresh command and nbval."""

import base64
import io
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

HERE = Path(__file__).parent
FIGURE = """
from geomlib import Point
from geomlib.figures import draw, explore, readout

def scene(ax, x=2):
    draw(Point(x, 1))
    readout(f"x squared is {x * x}")

figure = explore(scene, x=(0, 4), view=(0, 4, 0, 2), alt="A point.")
"""


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")


def refresh(*arguments):
    return python(HERE / "refresh.py", *arguments)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("refresh") / "saved.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("6 * 7"), new_code_cell(FIGURE)]), path)
    result = refresh(path)
    assert result.returncode == 0, result.stdout + result.stderr
    return path


def edited(saved, name, old, new):
    text = saved.read_text(encoding="utf-8")
    assert old in text
    path = saved.with_name(name)
    path.write_bytes(text.replace(old, new).encode())
    return path


def with_picture_resaved(saved, name, change_a_pixel):
    old = nbformat.read(saved, as_version=4).cells[1].outputs[0].data["image/png"].strip()
    image = Image.open(io.BytesIO(base64.b64decode(old))).convert("RGBA")
    if change_a_pixel:
        image.putpixel((0, 0), (1, 2, 3, 255))
    image.save(png := io.BytesIO(), "png", compress_level=1)
    return edited(saved, name, old, base64.b64encode(png.getvalue()).decode())


def test_a_second_run_gives_the_same_bytes_with_the_picture_and_no_widget(saved):
    notebook = nbformat.read(saved, as_version=4)
    assert [set(out.data) for out in notebook.cells[1].outputs] == [{"image/png", "text/plain"}]
    for cell in notebook.cells:
        cell.outputs = []
    nbformat.write(notebook, again := saved.with_name("again.ipynb"))
    assert refresh(again).returncode == 0
    assert again.read_bytes() == saved.read_bytes()


def test_check_fails_on_stale_text_or_one_pixel_but_not_on_compression(saved):
    paths = [
        edited(saved, "text.ipynb", '"42"', '"41"'),
        with_picture_resaved(saved, "pixel.ipynb", change_a_pixel=True),
        with_picture_resaved(saved, "packed.ipynb", change_a_pixel=False),
    ]
    before = [path.read_bytes() for path in paths]
    result = refresh("--check", *paths)
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "text.ipynb: STALE (cells 1)",
        "pixel.ipynb: STALE (cells 2)",
        "packed.ipynb: up to date",
    ]
    assert [path.read_bytes() for path in paths] == before


def test_a_failing_cell_leaves_the_file_as_it_was(saved):
    path = edited(saved, "broken.ipynb", "6 * 7", "6 / 0")
    before = path.read_bytes()
    result = refresh(path)
    assert result.returncode == 1 and "ZeroDivisionError" in result.stdout
    assert path.read_bytes() == before


def test_nbval_as_configured_fails_a_changed_value_and_a_changed_figure(saved):
    changed = edited(saved, "changed.ipynb", "6 * 7", "6 * 8")
    changed = edited(changed, "changed.ipynb", "x * x", "x * x + 1")
    config = HERE.parents[1] / "pyproject.toml"
    # -rN drops the summary, where pytest repeats each message in full if CI is set.
    result = python("-m", "pytest", "-rN", "-c", config, "-p", "no:cacheprovider", saved, changed)
    assert "2 failed, 2 passed" in result.stdout, result.stdout
    assert result.stdout.count("Cell outputs differ\n") == 2

"""In the site's kernel each chapter shows its saved text, and each worked solution passes."""

import itertools
import json

import pytest

from geomcourse.chapter import chapters
from live_site.hosting import SITE
from live_site.in_node import run_script

pytestmark = pytest.mark.pyodide
each_chapter = pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.name)


@pytest.fixture(scope="module")
def results(node, www, tmp_path_factory):
    live, report = www / SITE / "live", tmp_path_factory.mktemp("run") / "run.json"
    [pyodide], [bundle] = live.glob("pyodide-*"), live.glob("python-*/bundle.bin")
    run_script(node, pyodide, "run_chapters.py", report, bundle=bundle)
    return json.loads(report.read_bytes())


def saved_text(output):
    return output.get("name", "text"), "".join(output.get("text") or output["data"]["text/plain"])


def joined(outputs):
    """A stream may be cut into pieces anywhere."""
    runs = itertools.groupby(outputs, key=lambda output: output[0])
    return [(kind, "".join(text for _, text in run)) for kind, run in runs]


@each_chapter
def test_every_cell_shows_the_text_that_was_saved(chapter, results):
    shown = {int(i): joined(outputs) for i, outputs in results[chapter.name]["shown"].items()}
    saved = {
        index: joined(map(saved_text, cell["outputs"]))
        for index, cell in enumerate(chapter.notebook["cells"])
        if cell["cell_type"] == "code" and "nbval-ignore-output" not in chapter.cells[index].tags
    }
    assert {index: shown[index] for index in saved} == saved


@each_chapter
def test_every_worked_solution_passes(chapter, results):
    assert results[chapter.name]["solutions"] == {e.name: "solved" for e in chapter.exercises}

"""geomlib-export, on the work of made-up learners."""

import copy
import json
import runpy
import sys

import pytest

from geomcourse.chapter import NOTEBOOKS, Chapter
from geomcourse.cli import answers, export
from geomcourse.export.layout import parts

FILE = "01_ccw.ipynb"
CHAPTER = Chapter.read(NOTEBOOKS / FILE)
[SOLUTION] = [one.solution_code for one in CHAPTER.exercises if one.name == "my_ccw"]


@pytest.fixture
def exported(tmp_path, capsys, monkeypatch):
    """Export a folder whose chapter 1 has these cells added. Gives the summary and the file."""
    monkeypatch.setattr("sys.path", [*sys.path])

    def run(*cells):
        notebook = copy.deepcopy(CHAPTER.notebook)
        notebook["cells"] += [{"cell_type": "code", "metadata": {}, "source": c} for c in cells]
        (tmp_path / FILE).write_text(json.dumps(notebook))
        export.main([str(tmp_path), "--output", str(tmp_path / "mine.py")])
        return capsys.readouterr().out, (tmp_path / "mine.py").read_text("utf-8")

    return run


def line_for_ccw(summary):
    [line] = [" ".join(line.split()) for line in summary.splitlines() if line.startswith("01")]
    return line.removeprefix("01 ccw ")


def test_an_answer_comes_with_its_helpers_and_comments_under_the_lessons_name(exported, tmp_path):
    answer = '''# My own table.
def my_ccw(a, b, p):
    """Where p is: λ."""
    if turn := orientation(a, b, p):  # not in line
        return turn
    return clip(b - a, p - a)
    # The end.
'''
    helper = (
        "# In line.\ndef clip(u, v):\n    return 2 if dot(u, v) < 0 else FAR * (sat(v) > sat(u))"
    )
    scratch = "from math import *\nprint('scratch')\nFAR, near = -2, 0\nsat = lambda u: hypot(*u)"
    summary, text = exported(answer, helper, scratch)
    assert line_for_ccw(summary) == "yours" and f"1 of the {len(parts())} algorithms" in summary
    for kept in [
        "# My own table.",
        "# In line.",
        "# The end.",
        "# not in line",
        "λ",
        "def clip_01(",
        "# Yours.",
    ]:
        assert kept in text
    assert "my_ccw" not in text and "scratch" not in text
    module = runpy.run_path(str(tmp_path / "mine.py"))
    points = [module["Point"](*p) for p in [(0, 0), (1, 1), (2, 2)]]
    assert module["ccw"](*points) == -2 and module["ccw"].__doc__ == "Where p is: λ."
    assert module["clip"].__doc__ and module["sat"].__doc__


@pytest.mark.parametrize(
    ("first_line", "reason"),
    [
        ("a, b, p = (translate(q, (1, 0)) for q in (a, b, p))", "it calls geomlib's translate"),
        ("cross = geomlib.cross", "it uses geomlib"),
        ("import numpy", "it imports numpy"),
        ("a.batch_shape", "in the file, my_ccw(Point(1, 1)"),
    ],
)
def test_an_answer_that_cannot_stand_alone_is_named_and_the_courses_is_used(
    exported, first_line, reason
):
    answer = SOLUTION.replace("\n", f"\n    {first_line}\n", 1)
    summary, text = exported("from geomlib import translate", answer)
    said = f"the course's: my_ccw passes, but cannot stand alone: {reason}"
    assert line_for_ccw(summary).startswith(said)
    assert text == exported()[1]


def test_a_wrong_or_endless_answer_and_a_damaged_chapter_block_nothing(exported, tmp_path):
    (tmp_path / "02_line_intersection.ipynb").write_text("<<<<<<<")
    summary, text = exported("def my_ccw(a, b, p):\n    while True: pass", "def my_ccw(")
    assert line_for_ccw(summary) == "the course's: my_ccw does not pass yet"
    assert "02_line_intersection.ipynb is left out" in summary and "def ccw(" in text


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_an_answer_may_have_any_line_ends(line_end, exported):
    assert exported(SOLUTION.replace("\n", line_end)) == exported(SOLUTION)


def test_an_interrupted_export_gives_no_traceback_and_no_file(exported, tmp_path):
    with pytest.raises(SystemExit, match="Stopped"):
        exported("def my_ccw(a, b, p):\n    raise KeyboardInterrupt")
    assert not (tmp_path / "mine.py").exists()


def test_an_earlier_export_is_replaced_but_an_edited_one_is_not(exported, tmp_path):
    file = tmp_path / "mine.py"
    file.write_bytes(exported()[1].replace("\n", "\r\n").encode())
    assert "# Yours." in (text := exported(SOLUTION)[1])
    for edited in [text + "x = 1\n", text.replace("Yours", "Mine"), "print('my program')"]:
        file.write_text(edited, encoding="utf-8")
        with pytest.raises(SystemExit, match="left as it is"):
            exported()
        assert file.read_text("utf-8") == edited


def test_a_folder_without_chapters_or_an_unwritable_file_is_named(tmp_path):
    with pytest.raises(SystemExit, match="not a folder with chapters"):
        export.main([str(tmp_path)])
    with pytest.raises(SystemExit, match="Cannot write to"):
        export.main([str(NOTEBOOKS), "--output", str(tmp_path / "no folder" / "mine.py")])


@pytest.mark.slow
def test_every_worked_solution_stands_alone(tmp_path, capsys):
    answers.main([str(tmp_path)])
    export.main([str(tmp_path), "--output", str(tmp_path / "mine.py")])
    summary = capsys.readouterr().out
    assert f"{len(parts())} of the {len(parts())} algorithms are yours" in summary, summary

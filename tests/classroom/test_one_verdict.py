"""An answer gets one verdict: when checked, after a restart, in the marks and after an upgrade."""

import csv
import itertools
import json
import random

import pytest

from classroom.kernel import Kernel
from geomcourse.chapter import NOTEBOOKS, Chapter
from geomcourse.cli import progress
from geomcourse.copies.editions import handed_out
from geomcourse.copies.merge import merge
from geomcourse.copies.notebook import code_cells, new_cell, source, tags, with_source

FILE = "01_ccw.ipynb"
CHAPTER = Chapter.read(NOTEBOOKS / FILE)
RANK = ["unattempted", "wrong", "solved"]
ids = (f"learner-{number}" for number in itertools.count())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def started(folder):
    yield (kernel := Kernel(folder))
    kernel.close()


@pytest.fixture
def kernel(started):
    started.forget()
    return started


def cell_of(code):
    return {**new_cell("code", code), "id": next(ids)}


def worked(chapter, answers=None, above=(), below=(), edit=("", "")):
    """`answers` replace starters. `above` and `below` are pairs: an exercise, and a cell's code."""
    cells = []
    starters = {exercise.index: exercise.name for exercise in chapter.exercises}
    for index, cell in enumerate(chapter.notebook["cells"]):
        name = starters.get(index)
        cell = with_source(cell, (answers or {}).get(name) or source(cell).replace(*edit))
        cells += [cell_of(code) for place, code in above if place == name]
        cells += [cell, *(cell_of(code) for place, code in below if place == name)]
    return {**chapter.notebook, "cells": cells}


def quick_cells(notebook):
    """Figures take most of a chapter's time, and have no say in a verdict."""
    cells = code_cells(notebook)
    return [c for c in cells if "setup" in tags(c) or not {"hide-input", "deeper"} & {*tags(c)}]


def run_all(kernel, cells, order=None, extension=True):
    kernel.forget()
    return [shown for cell in order or cells for shown in kernel.run(cells, cell, extension)]


def best(shown):
    return {one.exercise: one.status for one in sorted(shown, key=lambda s: RANK.index(s.status))}


def marks(folder, notebooks):
    """By the notebook's number, the status of each exercise that `geomlib-progress` gives."""
    for number, notebook in enumerate(notebooks):
        (folder / f"n{number}").mkdir()
        (folder / f"n{number}" / FILE).write_text(json.dumps(notebook))
    progress.main([str(folder), "--csv", str(folder / "marks.csv")])
    found = [{} for _ in notebooks]
    for row in csv.DictReader((folder / "marks.csv").read_text("utf-8-sig").splitlines()):
        found[int(row["submission"].rpartition("n")[2])][row["exercise"]] = row["status"]
    return found


# Each: its arguments, a helper's name, that helper, a right answer with it, and a wrong one.
# The helpers have names that the lesson uses too, or that a scratch cell will.
RECIPES = {
    "point_along": ("a, b, t", "route", "lambda a, b: b - a", "a + t * route(a, b)", "t * b"),
    "is_ahead": (
        "a, b, p",
        "side",
        "lambda a, b, p: math.copysign(1, -dot(b - a, a - p)) * abs(dot(b - a, p - a))",
        "side(a, b, p) > 0",
        "side(a, b, p) >= 0",
    ),
    "triangle_area": (
        "a, b, c",
        "grid",
        "lambda x: math.fabs(x) / 2",
        "grid(cross(b - a, c - a))",
        "cross(b - a, c - a) / 2",
    ),
    "same_bank": (
        "a, b, p, q",
        "u",
        "lambda a, b, p: ccw(a, b, p) if abs(ccw(a, b, p)) == 1 else 0",
        "u(a, b, p) * u(a, b, q) > 0",
        "u(a, b, p) == u(a, b, q)",
    ),
}
SCRATCH = [
    "dot = cross = ccw = None",
    "def dot(u, v):\n    return 0",
    "for side in range(3):\n    u = side",
    "print(scroe)",
    "print('unclosed",
    "%time 1 + 1",
    "from numpy import *",
    "route = grid = 7",
    "abs = 3",
]


def learner(seed):
    """What one learner does to a chapter, and the status that each exercise should get."""
    draw = random.Random(seed)
    answers, added, expected = {}, [], {}
    for name, (arguments, helper, body, right, wrong) in RECIPES.items():
        expected[name] = status = draw.choice(["solved", "solved", "wrong", "unattempted"])
        tries = {"solved": [right, wrong][: draw.randint(1, 2)], "wrong": [wrong]}.get(status, [])
        draw.shuffle(tries)
        parameters, _, value = body.removeprefix("lambda ").partition(": ")
        helper = f"def {helper}({parameters}):\n    return {value}\n"
        if not (is_inline := draw.random() < 0.4):
            added.append((draw.choice([*RECIPES]), helper))
        cells = [
            f"{helper * is_inline}def {name}({arguments}):\n    return {one}\ncheck({name})"
            for one in tries
        ]
        if cells:
            answers[name] = cells.pop()
        added += [(name, cell) for cell in cells]
    added += [(draw.choice([*RECIPES]), code) for code in ["import math", *draw.sample(SCRATCH, 3)]]
    draw.shuffle(added)
    cut = draw.randrange(len(added))
    edit = draw.choice([("", ""), ("u.x * v.x + u.y * v.y", "u.x * v.x")])
    return {"answers": answers, "above": added[:cut], "below": added[cut:], "edit": edit}, expected


def test_made_up_learners_get_one_verdict_by_every_route(kernel, release, tmp_path):
    notebooks, wanted = [], []
    for seed in range(10):
        doings, expected = learner(seed)
        cells = quick_cells(notebook := worked(CHAPTER, **doings))
        shuffled = [cells[0], *random.Random(seed).sample(cells[1:], len(cells) - 1)]
        live = run_all(kernel, cells, shuffled)
        assert expected.items() <= best(live).items(), seed
        assert expected.items() <= best(run_all(kernel, cells)).items(), seed
        # Without the extension, Run All agrees unless the first ✓ said what to move.
        moved = {one.exercise for one in live if "Move that above" in one.text}
        bare = best(run_all(kernel, cells, extension=False))
        assert {name for name in expected if bare[name] != expected[name]} <= moved, seed

        old = worked(Chapter.read(release("0.2.0") / FILE), **doings)
        notebooks += [notebook, merge(old, handed_out(CHAPTER)).notebook]
        wanted += [expected] * 2
    for number, (found, expected) in enumerate(zip(marks(tmp_path, notebooks), wanted)):
        assert expected.items() <= found.items(), divmod(number, 2)


RIGHT = "def is_ahead(a, b, p):\n    return dot(b - a, p - a) > 0\n"


def check_is_ahead(kernel, code, extension=True, **doings):
    """After a restart, run the set-up and this answer alone."""
    cells = quick_cells(worked(CHAPTER, {"is_ahead": code}, **doings))
    [answer] = [cell for cell in cells if source(cell) == code]
    [shown] = run_all(kernel, cells, [cells[0], answer], extension)
    return shown


@pytest.mark.parametrize("extension", [True, False])
def test_a_function_from_further_down_the_lesson_may_be_used(kernel, extension):
    code = "def is_ahead(a, b, p):\n    u = b - a\n"
    code += "    return ccw(a, a + Point(u.y, -u.x), p) == 1\ncheck(is_ahead)"
    shown = check_is_ahead(kernel, code, extension)
    assert shown.status == "solved" and "\n" not in shown.text


def test_the_first_tick_says_what_to_move_and_no_scratch_statement_runs(kernel, folder):
    code = RIGHT.replace("> 0", "> math.sqrt(ZERO)") + "check(is_ahead)"
    scratch = "import math\nopen('log.txt', 'a').write('again')\nZERO = 0\nwhile True: ZERO = 0"
    below = check_is_ahead(kernel, code, below=[("is_ahead", scratch)])
    assert below.status == "solved" and "You define ZERO, math further down" in below.text
    above = check_is_ahead(kernel, code, above=[("is_ahead", scratch)])
    assert above.status == "solved" and "\n" not in above.text
    assert not (folder / "log.txt").exists()


def test_a_scratch_cell_gets_the_definitions_that_it_needs(kernel):
    cells = [cell_of(code) for code in ["K = 2\nprint('no')", "def f(): return K", "f()"]]
    kernel.run(cells, cells[2])
    assert kernel.execute("_")[0]["data"]["text/plain"] == "2"


@pytest.mark.parametrize("extension", [True, False])
def test_an_edit_replaces_what_the_cell_held(kernel, extension):
    helper = cell_of("def ahead(u, v):\n    return dot(u, v)")
    answer = cell_of(RIGHT.replace("dot", "ahead") + "check(is_ahead)")
    cells = [quick_cells(CHAPTER.notebook)[0], helper, answer]
    assert best(run_all(kernel, cells, extension=extension)) == {"is_ahead": "solved"}
    helper["source"] = "nothing = 0"
    kernel.run(cells, helper, extension)
    assert "NameError" in kernel.run(cells, answer, extension)[0].text

    answer["source"] = "def is_ahaed(a, b, p):\n    return dot(b - a, p - a) < 0\ncheck(is_ahead)"
    [shown] = kernel.run(cells, answer, extension)
    assert shown.status == "unattempted" and "defines is_ahaed, not is_ahead" in shown.text


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (RIGHT + "    check(is_ahead)", "solved", "Move it to the left edge"),
        (RIGHT.replace("> 0", "> int(input())") + "check(is_ahead)", "wrong", "cannot use input()"),
        (f"%%time\n{RIGHT}!echo\ncheck(is_ahead)", "solved", "cases pass"),
        ("is_ahead = lambda a, b, p: dot(b - a, p - a) > 0\ncheck(is_ahead)", "solved", "pass"),
        (f"{RIGHT}def is_ahead(a, b, p):\n    return 1 / 0\ncheck(is_ahead)", "wrong", "line 4"),
        (
            "from geomcourse.exercises.ch01_ccw import is_ahead\ncheck(is_ahead)",
            "wrong",
            "the checker's reference",
        ),
    ],
)
def test_an_odd_cell_gets_a_verdict_that_explains_it(kernel, code, status, words):
    shown = check_is_ahead(kernel, code)
    assert shown.status == status and words in shown.text


def test_a_figure_follows_the_answer_without_being_run_again(kernel):
    setup = quick_cells(CHAPTER.notebook)[0]
    answer = cell_of("def is_ahead(a, b, p):\n    ...\ncheck(is_ahead)")
    points = "a=Point(0, 0), b=Point(1, 0), p=Point(1, 1)"
    cells = [setup, answer, cell_of(f"f = check.explore(is_ahead, {points}, view=(-2, 2, -2, 2))")]
    run_all(kernel, cells)

    def caption_after(code):
        answer["source"] = f"{code}\ncheck(is_ahead)"
        kernel.run(cells, answer)
        return kernel.execute("print(f.frame.caption)")[0]["text"].strip()

    assert caption_after("def is_ahead(a, b, p):\n    ...").startswith("Write is_ahead")
    assert "on any cross" in caption_after(RIGHT.replace(">", ">="))
    assert caption_after(RIGHT) == "Yours is right here."


def test_a_check_notices_that_a_module_of_the_learners_has_been_reloaded(kernel, folder):
    code = "import importlib, mine\nimportlib.reload(mine)\n"
    code += RIGHT.replace("> 0", "> mine.LEAST") + "check(is_ahead)"
    for least, status in [("100", "wrong"), ("0", "solved")]:
        (folder / "mine.py").write_text(f"LEAST = {least}")
        assert check_is_ahead(kernel, code).status == status

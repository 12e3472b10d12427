"""The closing notebook names only what exists, and its figures agree with its problems."""

import re

import geomlib
from geomcourse.chapter import GAME, chapters, run_cell
from geomcourse.export.module import build
from geomcourse.scenes import ch24_your_library as scenes
from geomlib import Point

_, *LESSONS, CLOSING = chapters()


def rows(cells):
    lines = [line for cell in cells for line in cell.source.splitlines()]
    return [
        line.strip("| ").split(" | ") for line in lines if line.startswith("| ") and "`" in line
    ]


def test_the_table_has_each_lesson_with_functions_that_exist():
    table = rows(cell for cell in CLOSING.cells if "one-sheet" in cell.tags)
    module = build([]).text
    for (*_, link, mine, library), lesson in zip(table, LESSONS, strict=True):
        assert link == f"[{int(lesson.name[:2])}]({lesson.path.name})"
        definition = f"def {mine.strip('`')}("
        assert definition in module and any(definition in cell.source for cell in lesson.cells)
        assert library == "none" or library.strip("`") in geomlib.__all__


def test_the_game_calls_the_functions_that_are_listed_for_it():
    game = GAME.read_text(encoding="utf-8")
    table = rows(cell for cell in CLOSING.cells if "| In the game |" in cell.source)
    names = re.findall(r"`(\w+)`", str(table))
    assert names and set(names) <= set(re.findall(r"\bgeo\.(\w+)", game))


def test_the_first_half_of_the_review_needs_only_part_one():
    for text in CLOSING.exercises[:3]:
        numbers = re.findall(r"chapter (\d+)", text.solution)
        assert numbers and max(map(int, numbers)) <= 11


def test_the_worked_solutions_give_what_the_pictures_show(run):
    namespace = dict(run(CLOSING.name).namespace)
    for text in CLOSING.exercises:
        run_cell(text.solution_code, namespace)
    assert namespace["fences_to_climb"](Point(4, 5), Point(13, 5), scenes.FENCES) == 2
    assert namespace["can_fence_off"](scenes.SHEEP, scenes.GOATS)
    assert namespace["can_sneak_past"](*scenes.walls(8), scenes.SENSORS)
    served = namespace["area_served"](scenes.FIELD, Point(2, 2), Point(6, 4))
    assert f"serves: {float(served):.4g}" in run(CLOSING.name).figures[1].frame.readout

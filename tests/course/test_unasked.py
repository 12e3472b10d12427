"""What Make live runs of a cell that a learner has written or changed."""

import pytest

from geomcourse.chapter import NOTEBOOKS, Chapter, chapters
from geomcourse.copies.notebook import code_cells, source, tags
from geomcourse.unasked import Part, part_to_run

CELLS = code_cells(Chapter.read(NOTEBOOKS / "01_ccw.ipynb").notebook)
HEADLINE = next(cell["id"] for cell in CELLS if "headline" in tags(cell))
ANSWER = "def my_ccw(a, b, p):\n    return LEFT"


def test_a_lessons_cells_run_whole_even_without_their_ids():
    for chapter in chapters():
        for code in map(source, code_cells(chapter.notebook)):
            assert part_to_run(chapter.name, "", code) == Part(code)


def test_all_of_a_chapter_that_is_not_the_courses_runs():
    assert part_to_run("../01_ccw", "added", "print(1)") == Part("print(1)")


@pytest.mark.parametrize(
    "scratch",
    [
        "while True:\n    pass",
        "written = open('notes', 'a').write('again')",
        "def cross(u, v):\n    return 0",
        "def sanity_check():\n    pass\nsanity_check()",
        "for _ in range(10**9):\n    check(my_ccw)",
        "# check(my_ccw)\nprint('check(my_ccw), explore(scene)')",
        "!touch notes",
        "%%bash\ncheck(my_ccw) || touch notes now",
        "files = !touch notes\ncheck(my_ccw)",
        "print(",
    ],
)
def test_a_scratch_cell_does_not_run(scratch):
    assert part_to_run("01_ccw", "added", scratch) == Part("")


@pytest.mark.parametrize("cell_id", [HEADLINE, "added"])
def test_an_answer_keeps_what_it_needs_on_its_own_lines(cell_id):
    cell = f"n = spin()\nLEFT = 1; print(n)\n{ANSWER}\nwhile n:\n    pass\ncheck(my_ccw)\n!touch it"
    kept = f"#\nLEFT = 1\n{ANSWER}\n#\n#\ncheck(my_ccw)"
    assert part_to_run("01_ccw", cell_id, cell) == Part(kept, [1, 2, 5, 8])


def test_a_learners_own_figure_comes_back():
    cell = "start = Point(1, 2)\nprint(start)\nfigure = explore(scene, p=start)"
    assert part_to_run("01_ccw", "added", cell) == Part(cell.replace("print(start)", "#"), [2])


def test_a_half_written_answer_shows_its_syntax_error():
    assert part_to_run("01_ccw", HEADLINE, "def my_ccw(a,") == Part("def my_ccw(a,")


def test_a_lessons_cell_keeps_its_own_statements_and_drops_an_added_loop():
    for cell in CELLS:
        part = part_to_run("01_ccw", cell["id"], f"{source(cell)}\nwhile True:\n    pass")
        assert len(part.left_out) == 1 and "while True" not in part.code

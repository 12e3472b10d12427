"""Work on a past release reaches the new chapter. test_upgrade.py checks that it still passes."""

import pytest

from geomcourse.chapter import NOTEBOOKS, Chapter
from geomcourse.copies.editions import handed_out, solved_cells
from geomcourse.copies.merge import merge
from geomcourse.copies.notebook import new_cell, source, with_source
from geomcourse.copies.records import FULL, released

PAST_CHAPTERS = [
    (version, record["chapter"])
    for version, entry in released().items()
    for record in entry["records"]
    if record["edition"] == FULL
]


@pytest.mark.parametrize(("version", "name"), PAST_CHAPTERS)
def test_each_old_worked_solution_reaches_its_exercise(version, name, release):
    old = Chapter.read(release(version) / f"{name}.ipynb")
    fresh = handed_out(Chapter.read(NOTEBOOKS / f"{name}.ipynb"))
    solved = solved_cells(old)
    merged = merge({**old.notebook, "cells": solved}, fresh)
    assert (merged.answers, merged.added, merged.edited) == (len(old.exercises), 0, 0)
    assert merged.lost_imports == ()


@pytest.mark.parametrize(("version", "name"), PAST_CHAPTERS)
def test_a_note_in_and_after_every_old_cell_reaches_the_new_chapter(version, name, release):
    old = Chapter.read(release(version) / f"{name}.ipynb").notebook
    cells, notes = [], []
    for number, cell in enumerate(old["cells"]):
        notes += [f"# In {number}.", f"# After {number}."]
        cells += [with_source(cell, f"{source(cell)}\n{notes[-2]}"), new_cell("code", notes[-1])]
    merged = merge({**old, "cells": cells}, handed_out(Chapter.read(NOTEBOOKS / f"{name}.ipynb")))
    text = "\n".join(map(source, merged.notebook["cells"]))
    assert [note for note in notes if text.count(note) != 1] == []

"""Only what was asked for runs, and the bar says what that is. All on a learner's chapter 1."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from browser.lab import Tab, code, learners_copy, markdown, tagged

pytestmark = pytest.mark.browser

ANSWER = """def my_ccw(a, b, p):
    u, v = b - a, p - a
    return sign(cross(u, v)) or (2 if dot(u, v) < 0 else -2 if dot(v, v) > dot(u, u) else 0)


note("in the exercise")
check(my_ccw)
"""
HELPERS = """from pathlib import Path

def sign(x):
    return int(math.copysign(1, x)) if x else 0

def note(text):
    with Path("notes.txt").open("a") as file:
        file.write(text + "é\\n")

note("among the helpers")
"""
LOOP = "import time\nwhile True:\n    time.sleep(0.01)"


def worked_chapter():
    """The headline is solved, with a helper and an abandoned loop above it and an import below."""
    notebook = learners_copy("01_ccw")
    [headline], [folded] = tagged(notebook, "headline"), tagged(notebook, "course-version")
    notebook.cells[headline].source = ANSWER
    added = [markdown("## My experiments"), code(LOOP), code(HELPERS)]
    # The rest of the chapter would only make each run longer.
    notebook.cells[headline:] = [
        *added,
        *notebook.cells[headline : folded + 3],
        code("import math"),
    ]
    kept = {1, *tagged(notebook, "exercise")}
    notebook.cells[:headline] = [
        cell
        for index, cell in enumerate(notebook.cells[:headline])
        if index in kept or (cell.cell_type == "code" and "explore(" not in cell.source)
    ]
    return notebook


NOTEBOOK = worked_chapter()
[HEADLINE], [FOLDED] = tagged(NOTEBOOK, "headline"), tagged(NOTEBOOK, "course-version")
ENDLESS = HEADLINE - 2


@pytest.fixture(scope="module")
def opened(lab):
    nbformat.write(NOTEBOOK, lab.root / "my copy.ipynb")
    with lab.open("my copy.ipynb") as tab:
        yield tab


def verdict(tab):
    return tab.show_cell(HEADLINE).locator(".geomcourse-verdict")


def notes(lab):
    path = lab.root / "notes.txt"
    return path.read_text().count("\n") if path.exists() else 0


def test_the_courses_version_stays_folded_until_the_headline_is_tried(opened):
    tab, editor = opened, opened.cell(FOLDED).locator(".cm-content")
    tab.set_source(HEADLINE, "def my_ccw(a, b, p):\n    ...\ncheck(my_ccw)\nprint('Ran.')")
    tab.run_cell(HEADLINE)
    expect(tab.show_cell(HEADLINE)).to_contain_text(re.compile(r"not attempted yet\.\s*Ran\."))
    expect(editor).to_be_hidden()
    tab.show_cell(FOLDED).locator(".jp-InputPlaceholder .jp-Placeholder-content").click()
    expect(editor).to_be_visible()
    tab.command("notebook:hide-cell-code")
    expect(editor).to_be_hidden()

    tab.set_source(HEADLINE, "def my_ccw(a, b, p):\n    return 1\ncheck(my_ccw)")
    tab.run_cell(HEADLINE)
    expect(verdict(tab)).to_contain_text("✗")
    tab.show_cell(FOLDED)
    expect(editor).to_contain_text("def ccw(")


def test_after_a_restart_an_exercise_and_make_live_run_no_scratch_code(lab, opened):
    tab, before = opened, notes(lab)
    tab.set_source(HEADLINE, ANSWER)
    tab.restart()
    tab.run_cell(HEADLINE)
    expect(verdict(tab)).to_contain_text("✓ my_ccw")
    assert notes(lab) == before + 1  # That of the cell which was asked for.

    tab.restart()
    tab.command("notebook:clear-all-cell-outputs")
    tab.make_live()
    expect(verdict(tab)).to_contain_text("✓ my_ccw")
    expect(tab.cell(HEADLINE)).to_contain_text("Your own code at line 6 was not run again")
    for index in tagged(NOTEBOOK, "exercise"):
        expect(tab.show_cell(index).locator(".geomcourse-verdict")).to_have_count(1)
    assert notes(lab) == before + 1


def test_run_all_finds_an_import_that_is_further_down(lab, opened):
    tab, before = opened, notes(lab)
    tab.set_source(HEADLINE, f"{ANSWER}print('The sign is', sign(-3))")
    tab.set_source(ENDLESS, "pass")
    tab.restart()
    tab.run_all()
    tab.set_source(ENDLESS, LOOP)
    expect(verdict(tab)).to_contain_text("✓ my_ccw")
    expect(tab.cell(HEADLINE)).to_contain_text("The sign is -1")
    assert notes(lab) == before + 2


def test_the_bar_names_the_cell_that_holds_others_up_also_after_a_reload(opened):
    tab = opened
    tab.set_source(HEADLINE, ANSWER)
    tab.run_cell(ENDLESS)
    expect(tab.bar).to_contain_text("Running a cell, under “My experiments”.")
    tab.run_cell(HEADLINE)
    tab.show_cell(0)
    tab.bar.get_by_role("button", name="Show the cell").click()
    expect(tab.cell(ENDLESS)).to_be_in_viewport()

    tab.command("docmanager:save")
    tab.page.once("dialog", lambda unsaved_changes: unsaved_changes.accept())
    tab.page.reload()
    tab.page.wait_for_function(f"{Tab.NOTEBOOK}?.sessionContext?.session?.kernel")
    tab.run_cell(HEADLINE)
    expect(tab.bar).to_contain_text("Python is still running a cell from before")
    tab.bar.get_by_role("button", name="Stop that cell").click()
    expect(verdict(tab)).to_contain_text("✓ my_ccw")

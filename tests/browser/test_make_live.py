"""A figure never looks live when it is not, and one step makes a chapter live again."""

import re

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from browser.lab import Tab, code, markdown
from course.refresh import refresh

pytestmark = pytest.mark.browser

SET_UP = """
import time
from pathlib import Path
from geomcourse import Checker
from geomlib import Point
from geomlib.figures import draw, explore, picture, readout

Path("it ran").touch()
check = Checker()

@check.exercise(lambda: [(Point(1, 2),)])
def height(p):
    return p.y

def scene(ax, p, k=1):
    draw(p)
    readout(f"x = {p.x:g}, k = {k}")

picture(scene, p=Point(0, 0), figsize=(3, 2))
"""
FIGURE = "explore(scene, p=Point(0, 0), k=(0, 3), view=(-4, 4, -3, 3), snap=1, alt='A point.')"
PROSE = "A paragraph to read.\n\n" * 25
CELLS = [
    code(SET_UP, tags=["setup", "hide-input"]),
    code(FIGURE, tags=["hide-input"]),
    code("def half_written(p):\n    ...", tags=["exercise"]),
    code("def second(p):\n    return p.y"),
    markdown(PROSE),
    code(FIGURE, tags=["hide-input"]),
    code("def height(p):\n    return -second(p)\n\n\ncheck(height)", tags=["exercise"]),
    markdown(PROSE),
    code(FIGURE, tags=["hide-input"]),
]
FIRST, HALF_WRITTEN, MIDDLE, EXERCISE, LAST = 1, 2, 5, 6, 8
SESSION = f"{Tab.NOTEBOOK}.sessionContext"


@pytest.fixture(scope="module")
def saved(lab):
    """A chapter as it is handed out, with its pictures, in which an answer has been started."""
    path = lab.root / "saved.ipynb"
    lab.write(path.name, *CELLS, teaching={"minutes": 5})
    refresh(path, check=False)
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[HALF_WRITTEN].source = "def half_written(p):\n    return (p.x +"
    return notebook


@pytest.fixture
def reopened(lab, saved):
    (lab.root / "it ran").unlink(missing_ok=True)
    nbformat.write(saved, lab.root / "reopened.ipynb")
    with lab.open("reopened.ipynb") as tab:
        yield tab


def note(tab, index):
    return tab.cell(index).locator(".geomcourse-still-note")


def assert_moves(tab, index):
    figure = tab.figure(index)
    figure.get_by_role("button", name="Reset").click()
    figure.locator(".geomlib-handle").press("ArrowRight")
    expect(figure.locator(".geomlib-readout")).to_contain_text("x = 1")
    expect(note(tab, index)).to_be_hidden()


def assert_stopped(tab, index):
    expect(note(tab, index)).to_contain_text("This figure has stopped")
    expect(tab.cell(index).locator(".geomlib-handle")).to_be_hidden()
    expect(tab.cell(index).locator(".noUi-handle")).to_be_hidden()


def test_stills_say_so_until_one_click_makes_them_live_in_place(lab, reopened):
    tab = reopened
    for index in [FIRST, LAST, MIDDLE]:
        tab.show_cell(index)
        expect(note(tab, index)).to_contain_text("Still picture")
    expect(note(tab, 0)).to_have_count(0)  # This picture was never meant to move.
    assert not (lab.root / "it ran").exists()

    note(tab, MIDDLE).hover()
    top = tab.cell(MIDDLE).bounding_box()["y"]
    note(tab, MIDDLE).get_by_role("button", name="Make live").click()
    expect(tab.cell(LAST).locator(".geomlib-paper")).to_be_attached()
    expect(tab.bar).to_contain_text("Live.")
    tab.page.wait_for_timeout(2000)
    assert tab.cell(MIDDLE).bounding_box()["y"] == pytest.approx(top, abs=3)
    expect(tab.show_cell(HALF_WRITTEN)).to_contain_text("SyntaxError")
    assert_moves(tab, LAST)

    tab.reload()  # The kernel still has the widgets, but the file does not.
    expect(tab.show_cell(LAST).locator(".geomcourse-still-note")).to_be_visible()


def test_an_exercise_runs_in_a_reopened_chapter_and_its_verdict_is_in_view(reopened):
    tab = reopened
    exercise = tab.show_cell(EXERCISE)
    for count in ["[6]:", "[7]:"]:
        exercise.locator(".cm-content").click()
        exercise.evaluate("cell => cell.scrollIntoView({block: 'end'})")
        tab.page.keyboard.press("Shift+Enter")
        expect(exercise.locator(".jp-InputPrompt")).to_have_text(count)
        tab.page.wait_for_timeout(2000)
        expect(exercise.get_by_text("✗")).to_be_in_viewport(ratio=1)
        expect(exercise).to_contain_text("returned -2")
    expect(note(tab, LAST)).to_contain_text("Still picture")


def test_a_figure_stops_with_its_kernel_waits_while_it_is_busy_and_comes_back(lab, reopened):
    tab = reopened
    tab.make_live()
    kernel = tab.page.evaluate(f"{SESSION}.session.kernel.id")
    for end in [
        lambda: tab.page.request.post(f"{lab.url}api/kernels/{kernel}/restart?token={lab.token}"),
        lambda: tab.page.evaluate(f"void {SESSION}.restartKernel()"),  # Not waited for.
        lambda: tab.page.evaluate(f"{SESSION}.shutdown()"),
    ]:
        assert_moves(tab, MIDDLE)
        end()
        assert_stopped(tab, MIDDLE)
        tab.make_live()
    assert_moves(tab, MIDDLE)

    status = tab.cell(MIDDLE).get_by_text("Waiting for Python")
    expect(status).to_be_hidden()
    tab.page.evaluate(f"void {SESSION}.session.kernel.requestExecute({{code: 'time.sleep(99)'}})")
    expect(status).to_be_visible()
    tab.command("notebook:interrupt-kernel")
    expect(status).to_be_hidden()


def test_a_tab_whose_figures_another_tab_has_taken_offers_make_live_again(reopened):
    tab = reopened
    tab.make_live()
    other = Tab(tab.page.context.new_page())
    other.page.goto(re.sub(r"workspaces/\w+", "workspaces/other", tab.page.url))
    other.wait_until_idle()
    other.make_live()
    expect(tab.show_cell(LAST).locator(".geomcourse-still-note")).to_be_visible()
    tab.make_live()
    assert_moves(tab, LAST)
    expect(other.bar.get_by_role("button", name="Make live")).to_be_visible()


def test_make_live_gets_through_although_its_first_messages_are_lost(reopened):
    """Just after a restart from another tab, the server may not yet be hearing the new kernel."""
    tab = reopened
    tab.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = () => {};
            const restore = () => (WebSocket.prototype.send = send);
            addEventListener("click", () => setTimeout(restore, 1500), { capture: true });
        }"""
    )
    tab.make_live()
    assert_moves(tab, LAST)


def test_a_failed_set_up_is_named_and_costs_no_picture(reopened):
    tab = reopened
    tab.set_source(0, "import no_such_library")
    tab.command("geomcourse:make-live")
    expect(tab.bar).to_contain_text("The set-up cell failed")
    expect(tab.show_cell(LAST).locator("img")).to_be_visible()
    tab.page.get_by_role("button", name="Show the cell").click()
    expect(tab.cell(0).get_by_text("No module named")).to_be_in_viewport()

    tab.set_source(0, SET_UP)
    tab.run_all()  # It stops at the half-written answer, so Make live is still offered.
    tab.make_live()
    assert_moves(tab, LAST)


def test_a_notebook_of_ones_own_is_honest_about_stills_and_otherwise_left_alone(lab):
    shown_twice = f"figure = {FIGURE}\nprint('A printed line.')\ndisplay(figure.widget)"
    lab.write("own.ipynb", SET_UP, shown_twice, "print('The last cell ran.')")
    with lab.open("own.ipynb") as tab:
        tab.cell(1).locator(".cm-content").click()
        tab.page.keyboard.press("Shift+Enter")
        expect(tab.cell(1)).to_contain_text("NameError")
        expect(tab.page.locator("[class*=geomcourse]")).to_have_count(0)

        tab.run_all()
        outputs = tab.show_cell(1).locator(".jp-OutputArea")
        expect(outputs.locator(".geomlib-paper")).to_have_count(2)
        expect(outputs.get_by_text("A printed line.")).to_be_visible()
        expect(outputs.locator("img:visible")).to_have_count(0)
        tab.command("docmanager:save")

    notebook = nbformat.read(lab.root / "own.ipynb", as_version=4)
    still, widget, *_ = notebook.cells[1].outputs
    del still.metadata["geomlib"], widget.data["text/plain"]  # As version 0.1 saved a figure.
    nbformat.write(notebook, lab.root / "own.ipynb")
    NotebookNotary(data_dir=str(lab.root.parent / "JUPYTER_DATA_DIR")).sign(notebook)
    with lab.open("own.ipynb") as tab:
        outputs = tab.show_cell(1).locator(".jp-OutputArea")
        expect(outputs.get_by_text("model not found")).to_have_count(2)
        assert "model not found" not in outputs.inner_text()
        expect(outputs.locator("img:visible")).to_have_count(2)
        expect(note(tab, 1)).to_contain_text("Still picture")
        tab.set_source(2, "print('Changed.')")
        note(tab, 1).get_by_role("button", name="Make live").click()
        expect(outputs.locator(".geomlib-paper")).to_have_count(2)
        tab.wait_until_idle()
        expect(tab.cell(2).locator(".jp-OutputArea")).to_contain_text("The last cell ran.")

"""The checker in JupyterLab, with the mistakes that a learner makes."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SETUP = """
from geomcourse import Checker, combinations, grid
from geomcourse.checker import guarded_call
from geomlib import Point

guarded_call.STEPS_FOR_A_CASE = 10_000  # So that an endless loop is found sooner.
check = Checker()

# Any right answer in a notebook solves its exercise, so these three ask the same under three names.
for name in ["is_above", "is_higher", "is_over"]:
    def reference(p, q):
        return p.y > q.y
    reference.__name__ = name
    check.exercise(lambda: combinations(grid(0, 2), grid(0, 2)))(reference)
"""
RIGHT = "def is_above(p, q):\n    return p.y > q.y\n"
EXPLORE = "check.explore({}, p=Point(0, 1), q=Point(1, 0), view=(-3, 3, -3, 3), snap=1)"
CELLS = {
    "setup": SETUP,
    "blank": "def is_higher(p, q):\n    ...\ncheck(is_higher)",
    "figure": EXPLORE.format("is_higher"),
    "last": f"{RIGHT}check(is_above)",
    "followed": f"{RIGHT}check(is_above)\nprint('after')",
    "kept": "verdict = check(is_above)\nverdict",
    "recalled": "verdict",
    "misspelt": "def is_abvoe(p, q):\n    return False\ncheck(is_above)",
    "bug": "def is_above(p, q):\n    return p.y >= q.y\ncheck(is_above)",
    "endless": """
def is_above(p, q):
    while True:
        try:
            print("again")
        except:
            pass
check(is_above)
""",
    "dragged": f"""
def is_over(p, q):
    while p.x > 0:
        print("again")
    return p.y > q.y
{EXPLORE.format("is_over")}
""",
    "alive": "print('still here')",
}


@pytest.fixture(scope="module")
def tab(lab):
    lab.write("checks.ipynb", *CELLS.values(), teaching={"minutes": 1})
    with lab.open("checks.ipynb") as tab:
        tab.run_all()
        yield tab


def output(tab, name):
    return tab.show_cell(list(CELLS).index(name)).locator(".jp-OutputArea")


def run(tab, name):
    tab.run_cell(list(CELLS).index(name))


@pytest.mark.parametrize("name", ["last", "followed", "kept", "recalled"])
def test_a_verdict_shows_once_wherever_check_is(tab, name):
    expect(output(tab, name).locator(".geomcourse-verdict")).to_have_text(
        [re.compile(r"^✓ is_above: all \d+ cases pass.$")]
    )


def test_a_figure_of_an_answer_follows_that_answer(tab):
    expect(output(tab, "blank")).to_contain_text("not attempted yet")
    expect(output(tab, "figure")).to_contain_text("Write is_higher")
    answer = f"{RIGHT}check(is_above)".replace("is_above", "is_higher")
    tab.set_source(list(CELLS).index("blank"), answer)
    run(tab, "blank")
    expect(output(tab, "figure")).to_contain_text("Yours is right here.")


def test_a_misspelt_def_is_pointed_out(tab):
    expect(output(tab, "misspelt")).to_contain_text("this cell defines is_abvoe, not is_above")


def test_a_bug_shows_its_failing_case(tab):
    expect(output(tab, "bug")).to_contain_text("yours returned True")
    expect(output(tab, "bug").locator("img")).to_be_visible()


def test_an_endless_loop_gets_a_verdict_and_the_chapter_goes_on(tab):
    expect(output(tab, "endless")).to_contain_text("yours was still running after")
    assert len(output(tab, "endless").inner_text()) < 1500
    expect(output(tab, "alive")).to_have_text("still here")


def test_dragging_into_an_endless_loop_names_the_case_and_print_still_works(tab):
    figure = tab.figure(list(CELLS).index("dragged"))
    expect(figure).to_contain_text("Yours is right here.")
    figure.locator(".geomlib-handle").first.press("ArrowRight")
    expect(figure).to_contain_text(re.compile(r"still running after .*, with p = Point\(1, 1\)"))
    tab.set_source(list(CELLS).index("alive"), "print('here again')")
    run(tab, "alive")
    expect(output(tab, "alive")).to_have_text("here again")

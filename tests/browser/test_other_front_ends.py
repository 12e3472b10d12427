"""A figure is live wherever it can be, and is otherwise one still with one line of explanation."""

import re

import pytest
from playwright.sync_api import expect

from geomlib.figures.notebook import NOT_LIVE

pytestmark = pytest.mark.browser

CELL = """
from geomlib.figures import *

def scene(ax, k=0):
    readout(f"k = {k}")

display(picture(scene, figsize=(2, 1)))
explore(scene, k=(0, 3), figsize=(2, 1))
"""
# As in VS Code, Colab and Notebook 6, no output has the class that board.css looks for.
OTHER_STRUCTURE = """new MutationObserver(() => {
    for (const output of document.querySelectorAll(".jp-OutputArea-child"))
        output.classList.remove("jp-OutputArea-child");
}).observe(document.body, {childList: true, subtree: true})"""


@pytest.fixture(scope="module")
def tab(lab):
    lab.write("elsewhere.ipynb", CELL)
    with lab.open("elsewhere.ipynb") as tab:
        yield tab


def test_on_a_page_of_another_structure_a_figure_hides_its_own_still(tab):
    tab.page.evaluate(OTHER_STRUCTURE)
    tab.run_all()
    expect(tab.cell(0).locator(".geomlib-readout")).to_have_text("k = 0")
    expect(tab.cell(0).locator("img").last).to_be_hidden()
    expect(tab.cell(0).locator("img").first).to_be_visible()
    expect(tab.cell(0).get_by_text(NOT_LIVE)).to_be_hidden()


def test_without_anywidget_there_is_a_still_and_a_line_but_no_control(tab):
    tab.page.route(re.compile("/extensions/anywidget/"), lambda request: request.abort())
    tab.reload()
    tab.run_all()
    expect(tab.cell(0).get_by_text(NOT_LIVE)).to_be_visible()
    expect(tab.cell(0).locator("img:visible")).to_have_count(2)
    expect(tab.cell(0).locator(".noUi-handle")).to_be_hidden()

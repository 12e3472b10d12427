"""The map of the course, Continue and the export, in a learner's folder."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from browser.lab import Tab, learners_copy, tagged
from geomcourse.chapter import chapters
from geomcourse.cli.start import BOOKMARK, WELCOME, first_page

pytestmark = pytest.mark.browser

FOLDER = "Ann's course"
CHAPTERS = {int(chapter.name[:2]): chapter for chapter in chapters()}
UPGRADED, FROM_0_2, DAMAGED, UNTOUCHED = 1, 2, 23, 5


def verdict_of_0_2(text, status):
    metadata = {"geomcourse": {"status": status}}
    return nbformat.v4.new_output("display_data", {"text/plain": text}, metadata=metadata)


@pytest.fixture(scope="module")
def folder(lab):
    copies = {number: learners_copy(chapter.name) for number, chapter in CHAPTERS.items()}
    [headline] = tagged(copies[UPGRADED], "headline")
    [exercise] = [one for one in CHAPTERS[UPGRADED].exercises if one.index == headline]
    answer = f"{exercise.solution_code.rstrip()}  # Mine: é 𝑥\n\ncheck({exercise.name})"
    copies[UPGRADED].cells[headline].update(source=answer, outputs=[])
    first, second, *_ = CHAPTERS[FROM_0_2].exercises
    cells = copies[FROM_0_2].cells
    cells[first.index].outputs = [verdict_of_0_2(f"✓ {first.name}: all 9 cases pass.", "solved")]
    cells[second.index].outputs = [verdict_of_0_2(f"✗ {second.name}: not yet.", "wrong")]

    folder = lab.root / FOLDER
    folder.mkdir()
    for number, notebook in copies.items():
        nbformat.write(notebook, folder / CHAPTERS[number].path.name)
    nbformat.write(copies[UNTOUCHED], folder / f"{CHAPTERS[UNTOUCHED].name}-Copy1.ipynb")
    (folder / CHAPTERS[DAMAGED].path.name).write_text('{"cells": [')
    return folder


@pytest.fixture(scope="module")
def tab(lab, folder):
    with lab.open(f"{FOLDER}/{WELCOME}") as tab:
        yield tab


def show_map(tab):
    tab.page.keyboard.press("Escape")
    tab.bar.get_by_role("button", name="Progress").click()
    course_map = tab.page.get_by_role("dialog", name="Your progress")
    expect(course_map).to_contain_text("You have written")
    return course_map


def row(course_map, number):
    return course_map.get_by_role("row", name=re.compile(rf"^{number}\. "))


def test_the_map_shows_saved_verdicts_and_runs_no_code(tab):
    kernel = f"{Tab.NOTEBOOK}.sessionContext.session.kernel"
    note = "(_, {msg}) => sent.push(msg.header.msg_type)"
    tab.page.evaluate(f"window.sent = []; {kernel}.anyMessage.connect({note})")
    course_map = show_map(tab)
    expect(course_map.get_by_role("rowheader")).to_have_count(len(CHAPTERS))
    expect(row(course_map, UPGRADED)).to_contain_text("my_ccw not checked yet")
    expect(row(course_map, UPGRADED)).to_contain_text("Make live to check 1")
    first, second, *rest = CHAPTERS[FROM_0_2].exercises
    expect(row(course_map, FROM_0_2)).to_contain_text(f"1 of {2 + len(rest)}")
    for label in [f"{first.name}: solved", f"{second.name}: not right yet"]:
        expect(row(course_map, FROM_0_2).get_by_label(label)).to_be_visible()
    expect(row(course_map, UNTOUCHED)).to_contain_text("0 of")
    expect(row(course_map, DAMAGED)).to_contain_text("cannot be read")
    assert "execute_request" not in tab.page.evaluate("sent")


def test_each_route_is_shorter_and_has_all_that_its_chapters_build_on(tab):
    course_map = show_map(tab)
    for route in ["Making a game", "For contests", "In a hurry"]:
        course_map.get_by_label(route).check()
        titles = course_map.get_by_role("rowheader").all_inner_texts()
        numbers = [int(title.split(".")[0]) for title in titles]
        assert 2 < len(numbers) < 0.7 * len(CHAPTERS)
        for place, number in enumerate(numbers):
            needs = {int(name[:2]) for name in CHAPTERS[number].teaching["prerequisites"]}
            assert needs <= set(numbers[:place])
    course_map.get_by_label("The whole course").check()


def test_an_answer_counts_as_soon_as_it_is_checked_and_is_exported(tab, folder):
    mine = folder / "my_geometry.py"
    mine.write_text("# Edited.")
    row(show_map(tab), UPGRADED).get_by_role("rowheader").get_by_role("button").click()
    tab.page.wait_for_function(f"{Tab.NOTEBOOK}.context.path.includes('01_ccw')")
    tab.wait_until_idle()
    [headline] = tagged(learners_copy("01_ccw"), "headline")
    tab.run_cell(headline)
    expect(tab.show_cell(headline)).to_contain_text("✓ my_ccw")

    course_map = show_map(tab)
    expect(row(course_map, UPGRADED)).to_contain_text("my_ccw yours")
    with tab.page.expect_download() as download:
        course_map.get_by_role("button", name="Export my_geometry.py").click()
    assert download.value.suggested_filename == mine.name
    assert "# Mine: é 𝑥" in download.value.path().read_text(encoding="utf-8")
    expect(course_map).to_contain_text("algorithms is yours")
    expect(course_map).to_contain_text(f"{CHAPTERS[DAMAGED].path.name} cannot be read")
    assert mine.read_text() == "# Edited."
    saved = json.loads((folder / "01_ccw.ipynb").read_bytes())
    assert "✓ my_ccw" in str(saved["cells"][headline]["outputs"])
    tab.page.keyboard.press("Escape")


def test_continue_and_the_next_day_return_to_the_cell(lab, tab, folder):
    name, index = CHAPTERS[UNTOUCHED].path.name, CHAPTERS[UNTOUCHED].exercises[1].index
    tab.page.keyboard.press("Escape")
    tab.command("docmanager:open", path=f"{FOLDER}/{name}")
    with tab.page.expect_response(
        lambda reply: BOOKMARK in reply.url and first_page(folder) == name
    ):
        tab.show_cell(index).locator(".cm-content").click()

    # A new browser, as on the next day.
    with lab.open(f"{FOLDER}/{WELCOME}") as later:
        later.cell(0).click()
        later.page.wait_for_timeout(1500)  # Reading the welcome does not move the bookmark.
        later.bar.get_by_role("button", name=f"Continue in chapter {UNTOUCHED}").click()
        later.page.wait_for_function(f"{Tab.NOTEBOOK}.context.path.endsWith('{name}')")
        expect(later.cell(index)).to_be_in_viewport()
        later.command("docmanager:open", path=f"{FOLDER}/{WELCOME}")
        later.page.wait_for_function(f"{Tab.NOTEBOOK}.context.path.endsWith('{WELCOME}')")
        show_map(later).get_by_role("button", name="Continue").click()
        later.page.wait_for_function(f"{Tab.NOTEBOOK}.context.path.endsWith('{name}')")
        expect(later.cell(index)).to_be_in_viewport()


def test_the_place_is_kept_for_as_long_as_cells_above_it_are_growing(lab, folder):
    chapter = CHAPTERS[UNTOUCHED]
    index = chapter.exercises[1].index
    with lab.open(f"{FOLDER}/{chapter.path.name}") as tab:
        tab.command("geomcourse:go-to", cellId=chapter.notebook["cells"][index]["id"], offset=0)
        tab.page.add_style_tag(content="* { overflow-anchor: none }")  # Only ours may keep it.
        for height in range(2000, 10000, 1000):  # As a slow machine draws them, over four seconds.
            tab.cell(0).evaluate(f"cell => cell.style.minHeight = '{height}px'")
            tab.page.wait_for_timeout(500)
        expect(tab.cell(index)).to_be_in_viewport()

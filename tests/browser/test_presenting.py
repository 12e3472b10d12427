"""A lecture with a clicker, on a small chapter in an awkwardly named folder."""

import pytest
from playwright.sync_api import expect

from browser.lab import Tab, code, markdown

pytestmark = pytest.mark.browser


def fold(summary, body):
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>\n\n"


FOLDER = "Ann's course (1)"
TEACHING = {"objectives": ["Tell <b>left</b> from right"], "misconceptions": ["Left is west"]}
QUESTION = "Which?\n\n" + fold("One", "No.") + fold("Two", "**Right.** So.") + fold("Three", "No.")
FIGURE = """
from geomlib import Point
from geomlib.figures import caption, explore, readout

def scene(ax, p, k):
    caption("A long sentence. " * (7 if k % 2 else 1))
    readout(f"k = {k}")

explore(scene, p=Point(0, 0), k=(0, 20), view=(-4, 4, -3, 3))
"""
CELLS = [
    markdown("# A lecture", "slide"),
    markdown("On the same slide.", "-"),
    markdown(QUESTION, "slide", ["prediction"]),
    markdown("A figure.", "slide"),
    code(FIGURE, tags=["hide-input"]),
    markdown("Some code.", "slide"),
    code("print('Short.')"),
    markdown("For the speaker.", "notes"),
    markdown("A fragment.", "fragment"),
    markdown("".join(f"Line {number}.\n\n" for number in range(40)), "subslide"),
    markdown("Left out.", "skip"),
    markdown(fold("Worked solution", "The answer."), "slide", ["solution"]),
    markdown("[Next chapter](next.ipynb) and [notes](notes.ipynb).", "slide"),
]
FOLDED = code("1", tags=["course-version"])
FOLDED.metadata.jupyter.source_hidden = True
TITLE, PREDICTION, SLIDER, CODE, TALL, LINKS = 0, 2, 4, 6, 9, 12
NOTEBOOK = f"({Tab.NOTEBOOK}).content"


@pytest.fixture(scope="module")
def tab(lab):
    (lab.root / FOLDER).mkdir()
    lab.write(f"{FOLDER}/lecture.ipynb", *CELLS, teaching=TEACHING)
    lab.write(
        f"{FOLDER}/next.ipynb", markdown("# The next one", "slide"), FOLDED, teaching=TEACHING
    )
    lab.write(f"{FOLDER}/notes.ipynb", markdown("# My notes", "slide"))
    with lab.open(f"{FOLDER}/lecture.ipynb") as tab:
        tab.make_live()
        yield tab


def present(tab, index):
    if tab.page.locator(".geomcourse-footer").count():
        tab.page.keyboard.press("Escape")
    tab.command("docmanager:open", path=f"{FOLDER}/lecture.ipynb")
    tab.page.evaluate(f"{NOTEBOOK}.activeCellIndex = {index}")
    tab.cell(index).evaluate("cell => cell.scrollIntoView()")
    tab.bar.get_by_role("button", name="Present").click()
    expect(tab.cell(index)).to_be_in_viewport()
    return tab.page


def words_on_screen(page):
    return page.evaluate("""() => {
        const foot = document.querySelector('.geomcourse-footer').getBoundingClientRect().top;
        const texts = ':is(.geomcourse-slides, .geomcourse-card) :is(h1, h2, p, li, summary)';
        return [...document.querySelectorAll(texts)].filter(text => {
            const {top, bottom} = text.getBoundingClientRect();
            return text.checkVisibility() && top >= -1 && bottom <= foot + 1;
        }).map(text => text.innerText);
    }""")


def test_page_down_shows_everything_once_and_page_up_takes_it_back(tab):
    page = present(tab, TITLE)
    screens = [words_on_screen(page)]
    while screens[-1] != ["End of the chapter"] and len(screens) < 30:
        page.keyboard.press("PageDown")
        screens.append(words_on_screen(page))
    assert screens[:7] == [
        ["A lecture", "On the same slide."],
        ["After this chapter, you can", "Tell <b>left</b> from right"],
        ["Which?", "One", "Two", "Three"],
        ["Which?", "One", "Two", "Right. So.", "Three"],
        ["A figure."],
        ["Some code."],
        ["Some code.", "A fragment."],
    ]
    assert {line for screen in screens[7:-3] for line in screen} == {
        f"Line {number}." for number in range(40)
    }
    assert screens[-3:-1] == [["Worked solution", "The answer."], ["Next chapter and notes."]]

    backwards = []
    for _ in screens[1:]:
        page.keyboard.press("PageUp")
        backwards.insert(0, words_on_screen(page))
    assert backwards[:8] == screens[:8] and backwards[-3:] == screens[-4:-1]


def test_a_clicker_works_after_a_slider_and_from_inside_code(tab):
    page = present(tab, SLIDER)
    readout = tab.cell(SLIDER).locator(".geomlib-readout")
    paper = tab.figure(SLIDER).locator(".geomlib-paper")
    before = paper.bounding_box()
    tab.cell(SLIDER).locator(".noUi-handle").press("ArrowRight")
    expect(readout).to_have_text("k = 11")
    page.wait_for_timeout(200)
    assert paper.bounding_box() == before  # The caption has wrapped.
    page.keyboard.press("PageDown")
    tab.cell(CODE).locator(".cm-content").click()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    assert words_on_screen(page)[0] == "Line 0."
    tab.cell(TALL).locator("p").first.dblclick()
    page.keyboard.press("Escape")
    expect(readout).to_have_text("k = 11")
    assert page.evaluate(f"{NOTEBOOK}.widgets.every(cell => cell.rendered !== false)")


def test_escape_leaves_at_the_slide_that_was_showing(tab):
    page = present(tab, SLIDER)
    for key in ["Space", "ArrowRight", "ArrowDown", "Escape"]:
        page.keyboard.press(key)
    expect(page.locator(".geomcourse-footer")).to_have_count(0)
    expect(tab.cell(TALL).locator("p").first).to_be_in_viewport()
    expect(tab.cell(TALL)).to_be_focused()
    page.get_by_role("menuitem", name="Help").click(trial=True)


def test_a_clickers_other_buttons_change_no_cell(tab):
    page = present(tab, PREDICTION)
    page.keyboard.press("b")
    assert page.evaluate("getComputedStyle(document.body, '::after').backgroundColor") == (
        "rgb(0, 0, 0)"
    )
    for key in ["b", ".", "PageDown", "a", "x", "d", "d", "y", "Enter", "F5"]:
        page.keyboard.press(key)
    assert words_on_screen(page) == ["Which?", "One", "Two", "Three"]
    assert page.evaluate(f"{NOTEBOOK}.widgets.length") == len(CELLS)


def test_shift_enter_shows_the_output_and_page_down_reaches_its_end(tab):
    page = present(tab, CODE)
    tab.cell(CODE).locator(".cm-content").fill("print(*range(60), sep='\\n'); display('Done')")
    page.keyboard.press("Shift+Enter")
    output = tab.cell(CODE).locator(".jp-OutputArea-output")
    expect(output).to_have_count(2)
    expect(output.first).to_be_in_viewport()
    expect(page.get_by_text("more ↓")).to_be_visible()
    for _ in range(2):
        page.keyboard.press("PageDown")
    expect(output.last).to_be_in_viewport(ratio=0.9)


def test_escape_closes_the_list_of_completions_and_not_the_lecture(tab):
    page = present(tab, CODE)
    tab.cell(CODE).locator(".cm-content").click()
    page.keyboard.type("; pr")
    page.keyboard.press("Tab")
    expect(page.locator(".jp-Completer-item").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".jp-Completer-item").first).to_be_hidden()
    expect(page.locator(".geomcourse-footer")).to_be_visible()
    tab.set_source(CODE, CELLS[CODE].source)


def test_a_press_opens_the_courses_version_and_the_notebook_keeps_it_folded(tab):
    tab.page.keyboard.press("Escape")
    tab.command("docmanager:open", path=f"{FOLDER}/next.ipynb")
    tab.bar.get_by_role("button", name="Present").click()
    fold, editor = (tab.cell(1).locator(name) for name in [".jp-InputPlaceholder", ".cm-content"])
    expect(fold).to_be_visible()
    for key, shown in [("PageDown", editor), ("PageUp", fold), ("PageDown", editor)]:
        tab.page.keyboard.press(key)
        expect(shown).to_be_in_viewport()
    tab.page.keyboard.press("Escape")
    expect(fold).to_be_visible()


def test_rings_knobs_and_words_grow_with_the_screen(tab):
    def sizes():
        parts = [tab.cell(SLIDER).locator(name) for name in [".geomlib-handle", ".noUi-handle"]]
        parts.append(tab.page.get_by_text("A figure.", exact=True).last)
        return [part.bounding_box()["height"] for part in parts]

    tab.page.keyboard.press("Escape")
    tab.page.wait_for_function("!document.fullscreenElement")
    tab.page.evaluate("document.documentElement.requestFullscreen = null")  # It fixes the size.
    page = present(tab, SLIDER)
    small = sizes()
    page.set_viewport_size({"width": 2560, "height": 1440})
    try:
        page.wait_for_function("document.querySelector('.geomcourse-footer').offsetHeight > 70")
        assert sizes() == pytest.approx([2 * size for size in small], rel=0.1)
    finally:
        page.set_viewport_size({"width": 1280, "height": 720})


def test_a_link_goes_on_presenting_a_chapter_and_no_other_notebook(tab):
    page = present(tab, LINKS)
    page.get_by_role("link", name="Next chapter").click()
    footer = page.locator(".geomcourse-footer")
    expect(footer).to_contain_text("The next one")
    footer.get_by_role("button", name="Make live").click()
    expect(page.locator(".geomcourse-slides .jp-OutputArea-output")).to_have_text("1")

    present(tab, LINKS).get_by_role("link", name="notes").click()
    expect(footer).to_have_count(0)
    tab.cell(0).get_by_role("heading").click()
    tab.command("geomcourse:present")
    page.keyboard.press("b")
    expect(tab.cell(1)).to_be_visible()
    expect(tab.panel.locator("[class*=geomcourse]")).to_have_count(0)


def test_objectives_and_choices_show_in_the_notebook(tab):
    page = present(tab, PREDICTION)
    page.keyboard.press("Escape")
    tab.bar.get_by_role("button", name="Objectives").click()
    for line in [*TEACHING["objectives"], *TEACHING["misconceptions"]]:
        expect(page.locator(":popover-open").get_by_text(line)).to_be_visible()
    page.keyboard.press("Escape")

    def mark(name):
        summary = tab.cell(PREDICTION).locator("summary", has_text=name)
        return summary.evaluate("summary => getComputedStyle(summary, '::before').content")

    assert mark("One") == mark("Two") == "counter(choice, upper-alpha)"
    for part in ["summary >> nth=-1", "p >> nth=0"]:
        tab.cell(PREDICTION).locator(part).dblclick()
    for name, expected in [("One", '"✗"'), ("Two", '"✓"')]:
        tab.cell(PREDICTION).locator("summary", has_text=name).click()
        page.wait_for_timeout(100)
        assert mark(name) == expected


def test_an_arrow_key_does_not_open_a_questions_source_but_enter_does(tab):
    page = present(tab, PREDICTION)
    page.keyboard.press("Escape")
    source = tab.cell(PREDICTION).locator(".cm-content")
    expect(tab.cell(PREDICTION)).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(tab.cell(PREDICTION - 1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(tab.cell(PREDICTION - 1).locator(".cm-content")).to_be_focused()
    for key in ["End", "ArrowDown"]:
        page.keyboard.press(key)
    expect(tab.cell(PREDICTION)).to_be_focused()
    expect(source).to_be_hidden()
    page.keyboard.press("Enter")
    expect(source).to_be_visible()
    tab.command("notebook:render-all-markdown")


def test_closing_the_page_while_presenting_leaves_jupyterlab_as_it_was(tab):
    page = present(tab, TITLE)
    page.wait_for_timeout(1500)  # JupyterLab saves its layout a little after each change.
    tab.reload()
    page.get_by_role("menuitem", name="Help").click(trial=True)
    expect(page.locator("#jp-MainMenu")).to_be_visible()
    expect(page.locator(".geomcourse-slides")).to_have_count(0)

"""No cell can keep a learner from their chapter or their work."""

import zipfile

import pytest
from playwright.sync_api import expect

from live_site.hosting import LiveTab, answer_to, read_chapter

pytestmark = pytest.mark.pyodide
CHAPTER = read_chapter(0)
EXERCISE = CHAPTER.exercises[0]
CELL = EXERCISE.index
FLOODS = [
    "xs = list(range(10000))\nfor x in xs: print(xs)",
    "while True: print()",
    "for x in xs: display(xs)",
    "'x' * 10**7",
    "import ipywidgets\nslider = ipywidgets.FloatText()\nwhile True: slider.value += 1",
]
ENDLESS_FIGURE = """from geomlib.figures import explore
def scene(ax, forever):
    while forever: pass
explore(scene, forever=False)"""


def stop(tab, press):
    press()
    expect(tab.strip).to_contain_text("Loading Python")
    tab.wait_until_live()


def test_floods_and_loops_are_stopped_and_a_saved_one_locks_nobody_out(host, context):
    tab = LiveTab.open(context, host.address(CHAPTER)).wait_until_live()
    output = tab.output(CELL)
    for flood in FLOODS:
        tab.run(CELL, flood)
        expect(output).to_contain_text("showed too much")
        tab.run(CELL, "input()")
        expect(output).to_contain_text("input() does not work")
    tab.run(CELL, "raise ValueError('y' * 10**7)")
    expect(output).to_contain_text("yyy…")

    tab.run(CELL, ENDLESS_FIGURE)
    output.get_by_role("checkbox").click()
    expect(tab.bar).to_contain_text("A figure is taking a long time")
    with zipfile.ZipFile(tab.download("All my work")) as copy:
        assert b"while forever" in copy.read(CHAPTER.path.name)
    stop(tab, tab.panel.locator("[data-command='notebook:interrupt-kernel']").click)

    tab.run(CELL, f"import itertools\n{ENDLESS_FIGURE[:-1]} or sum(itertools.repeat(0)))")
    stop(tab, tab.bar.get_by_role("button", name="Stop this cell").click)
    expect(output).to_contain_text("did not finish")
    tab.reload().wait_until_live()
    expect(output).to_contain_text("did not finish")
    tab.run(CELL, answer_to(EXERCISE))
    expect(output).to_contain_text("✓")


def test_a_cell_that_hangs_the_page_is_left_out_and_one_that_is_only_slow_is_not(host, context):
    tab = LiveTab.open(context, host.address(CHAPTER)).wait_until_live()
    hang = (
        "from IPython.display import Javascript\n"
        f"{ENDLESS_FIGURE[:-1]}, alt=display(Javascript('console.log(`hung`); for (;;);')) or '')"
    )
    tab.type_in(CELL, hang)
    tab.wait_until_stored(hang)
    with tab.page.expect_console_message(lambda message: message.text == "hung"):
        # A key's press would wait for ever for the page to take it.
        tab.page.evaluate("void setTimeout(() => jupyterapp.commands.execute('notebook:run-cell'))")
    tab.page.close()
    tab = LiveTab.open(context, host.address(CHAPTER)).wait_until_live()
    expect(tab.output(CELL)).to_contain_text("did not finish")

    # The page's clock is put forward by an hour while a figure's cell waits for the test's word.
    waits = f"from pyodide.http import open_url\n{ENDLESS_FIGURE[:-1]}, alt=open_url('/go').read())"
    tab.run(CELL, waits)
    tab.wait_until_stored(waits)
    tab.figure(CELL)
    held = []
    context.route("**/go", lambda route: held.append(route))
    context.clock.install()
    with context.expect_event("request", lambda request: request.url.endswith("/go")):
        tab.reload()
    context.clock.fast_forward("01:00:00")
    expect(tab.bar.get_by_role("button", name="Stop this cell")).to_be_visible()
    held[0].fulfill(body="Went on")
    # Under the false clock, JupyterLab does not draw cells that are out of view.
    outputs = tab.wait_until_live().notebook()["cells"][CELL]["outputs"]
    assert "Figure: Went on" in str(outputs) and "Stopped" not in str(outputs)

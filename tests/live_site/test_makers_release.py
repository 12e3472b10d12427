"""The default build, which loads Pyodide from its makers. The browser is answered locally."""

import json

import pytest
from playwright.sync_api import expect

from geomcourse.copies.notebook import source
from live_site.hosting import SITE, LiveTab, copy_as_default_build, read_chapter

pytestmark = pytest.mark.pyodide
CHAPTER = read_chapter(0)
RELEASE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
UNTIL_CACHED = """async () => {
    for (let tries = 0; tries < 600; tries++) {
        for (const name of await caches.keys())
            if ((await (await caches.open(name)).keys()).length) return;
        await new Promise(done => setTimeout(done, 100));
    }
}"""


@pytest.fixture(scope="module")
def live(www):
    return copy_as_default_build(www / SITE / "live", www / "default" / "live")


def test_it_names_the_release_and_carries_none_of_it(live):
    config = json.loads((live / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    assert config["geomcoursePython"]["pyodide"] == RELEASE
    assert not [*live.rglob("*.wasm"), *live.rglob("numpy*")]


def test_it_asks_nobody_else_and_keeps_its_bytecode_for_the_next_visit(
    live, pyodide, host, context
):
    def answer(route):
        file = pyodide / route.request.url.removeprefix(RELEASE)
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    requests = []
    context.on("request", lambda request: requests.append(request.url))
    context.route(f"{RELEASE}*", answer)
    tab = LiveTab.open(context, host.address(CHAPTER, site="default")).wait_until_live()
    known = (RELEASE, "http://127.0.0.1", "blob:", "data:")
    assert [url for url in requests if not url.startswith(known)] == []

    tab.page.evaluate(UNTIL_CACHED)
    tab.reload().wait_until_live()
    index = CHAPTER.exercises[0].index
    # Bytecode that Python has only just written has 0 in this place, and the kept kind has 1.
    tab.type_in(index, "import numpy\nprint('kind', open(numpy.__spec__.cached, 'rb').read()[4])")
    tab.page.keyboard.press("Shift+Enter")
    expect(tab.cell(index).locator(".jp-OutputArea")).to_contain_text("kind 1")


def test_without_the_release_the_page_says_so_and_can_be_read_and_written(live, host, context):
    context.route(f"{RELEASE}*", lambda route: route.abort())
    tab = LiveTab.open(context, host.address(CHAPTER, site="default"))
    expect(tab.strip).to_contain_text("Python could not be loaded")
    expect(tab.cell(0)).to_contain_text(CHAPTER.title)
    expect(tab.page.locator(".jp-OutputArea img").first).to_be_visible()
    index = CHAPTER.exercises[0].index
    tab.type_in(index, "my_answer = 1")
    tab.wait_until_stored("my_answer = 1")
    downloaded = json.loads(tab.download("This chapter").read_bytes())
    assert source(downloaded["cells"][index]) == "my_answer = 1"

"""Opening a link is all that a learner does, by mouse or by touch, on any host."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from browser.lab import center_of
from live_site.hosting import CLASSROOM, SITE, LiveTab, figure_cells, read_chapter

pytestmark = pytest.mark.pyodide
CHAPTER, SHORT_CHAPTER = read_chapter(11), read_chapter(0)
RING = ".geomlib-handle:not(.geomlib-whole)"


def size_when_sent(path):
    """Hosts compress only the files whose type they know, by their suffix."""
    content = path.read_bytes()
    return len(gzip.compress(content, 6) if path.suffix not in ("", ".bin") else content)


def scene_of(figure):
    return figure.locator(".geomlib-scene svg").inner_html()


def wait_for_another(figure, scene):
    script = "([layer, scene]) => layer.shadowRoot.querySelector('svg').innerHTML !== scene"
    layer = figure.locator(".geomlib-scene").element_handle()
    figure.page.wait_for_function(script, arg=[layer, scene])


def test_the_text_shows_before_jupyter_and_comes_alive_where_it_is_being_read(host, context):
    requests, held = [], []
    context.on("request", lambda request: requests.append(request.url))
    context.route("**/notebooks/bundle.js*", lambda route: held.append(route))
    tab = LiveTab.open(context, host.address(CHAPTER))
    preview = tab.page.locator(".geomcourse-preview")
    expect(preview.get_by_role("heading", level=1)).to_have_text(CHAPTER.title)
    expect(preview.get_by_role("progressbar")).to_be_visible()
    index = figure_cells(CHAPTER)[2]
    assert preview.locator("section").nth(index).locator("img").evaluate("img => img.naturalWidth")
    preview.locator("section").nth(index).evaluate("cell => cell.scrollIntoView()")
    context.unroute("**/notebooks/bundle.js*")

    tab.wait_until_live()
    expect(tab.cell(index).locator(".geomlib-scene svg")).to_be_in_viewport()
    assert abs(top := tab.top_of(index)) < 40, top
    expect(tab.page.locator(".geomcourse-preview, .jp-Dialog")).to_have_count(0)
    expect(tab.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(tab.strip).to_contain_text("Your work is saved in this browser only")

    figure = tab.figure(figure_cells(CHAPTER)[0])
    scene = scene_of(figure)
    tab.drag(figure.locator(RING).first, 40, -30)
    wait_for_another(figure, scene)
    inside = (f"http://127.0.0.1:{host.server_port}/{SITE}/", "blob:", "data:")
    assert [url for url in requests if not url.startswith(inside)] == []
    assert any(url.endswith(".wasm") for url in requests), "the worker's requests went unseen"
    assert sum(map(size_when_sent, {*host.sent})) < 20e6


def swipe(page, element, right, down):
    touch = page.context.new_cdp_session(page)
    x, y = center_of(element)
    for kind, part in [("touchStart", 0), *(("touchMove", n / 6) for n in range(1, 7))]:
        points = [{"x": x + right * part, "y": y + down * part}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_tablet_follows_a_link_to_a_figure_on_a_classrooms_server(host, browser):
    host.media_types[".wasm"] = "application/octet-stream"
    index = figure_cells(CHAPTER)[0]
    tablet = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**tablet) as context:
        tab = LiveTab.open(context, host.address(CHAPTER, index, name=CLASSROOM)).wait_until_live()
        assert not tab.page.evaluate("isSecureContext")
        figure = tab.cell(index).locator(".geomlib-figure")
        expect(figure).to_be_in_viewport(ratio=1)
        assert abs(top := tab.top_of(index)) < 40, top
        assert figure.bounding_box()["width"] > 0.92 * 768
        expect(tab.bar).to_contain_text("▶")

        for control in (figure.locator(RING).first, figure.locator(".noUi-handle").first):
            assert min(control.bounding_box()[side] for side in ("width", "height")) >= 30
            scene = scene_of(figure)
            swipe(tab.page, control, 60, -20)
            wait_for_another(figure, scene)
        assert abs(tab.top_of(index)) < 40, "dragging scrolled the page"


def test_links_lead_on_in_the_same_tab_on_a_host_that_isolates_its_pages(host, context):
    """JupyterLite would talk to its worker in another way there."""
    host.extra_headers["Cross-Origin-Opener-Policy"] = "same-origin"
    host.extra_headers["Cross-Origin-Embedder-Policy"] = "require-corp"
    tab = LiveTab.open(context, host.address(SHORT_CHAPTER)).wait_until_live()
    assert tab.page.evaluate("typeof SharedArrayBuffer") == "function"
    site = f"http://127.0.0.1:{host.server_port}/{SITE}"
    expect(tab.strip.get_by_role("link")).to_have_attribute("href", f"{site}/index.html#chapters")

    following = read_chapter(1)
    links = f"[next]({following.path.name}) and [words](../docs/glossary.md#terms)"
    tab.set_source(0, links)
    manual = tab.show_cell(0).get_by_role("link", name="words")
    manual.hover()
    expect(manual).to_have_attribute("href", f"{site}/docs/glossary.html#terms")
    tab.wait_until_stored(links)
    tab.cell(0).get_by_role("link", name="next").click()
    expect(tab.page).to_have_url(host.address(following))
    expect(tab.page.locator(".jp-Cell").first).to_contain_text(following.title)


@pytest.mark.parametrize("missing", ["pyodide.asm.wasm", "bundle.bin"])
def test_a_file_that_does_not_arrive_is_named_and_can_be_tried_again(missing, host, context):
    host.refused = missing
    tab = LiveTab.open(context, host.address(SHORT_CHAPTER))
    expect(tab.strip).to_contain_text(re.compile(f"Python could not be loaded.*{missing}"))
    expect(tab.bar).not_to_contain_text("Starting Python")
    expect(tab.page.locator(".jp-Dialog")).to_have_count(0)
    host.refused = None
    tab.page.get_by_role(
        "button", name="Try again" if "wasm" in missing else "Make live"
    ).first.click()
    tab.wait_until_live()
    expect(tab.strip).not_to_contain_text("could not")


def test_a_link_to_a_chapter_that_is_not_there_says_so(host, context):
    tab = LiveTab.open(context, host.address(CHAPTER).replace(CHAPTER.name, "<b>gone"))
    message = tab.page.locator(".geomcourse-preview")
    expect(message).to_contain_text("There is no <b>gone.ipynb here")
    message.get_by_role("link", name="the list of files").click()
    expect(tab.page.get_by_text(CHAPTER.path.name)).to_be_visible()

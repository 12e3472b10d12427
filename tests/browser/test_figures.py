"""Live figures in real JupyterLab, used as a learner uses them."""

import base64
import io
import re

import nbformat
import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from browser.lab import center_of

pytestmark = pytest.mark.browser

MARKUP = "<b>a</b> & $b$"
CELLS = [
    f"""
import time
import numpy as np
from geomlib import *
from geomlib.figures import *

VIEW = (-4, 4, -3, 3)
frames = []

def show(ax, p, k, t):
    draw(p, label="p")
    caption({MARKUP!r})
    readout(f"p = {{num(p)}}, k = {{k}}, t = {{num(t)}}")
    if k == 4:
        raise ValueError({MARKUP!r})

def shapes(ax, shape, step):
    draw(shape)
    readout(f"{{num(shape.vertices)}} step {{step}}")

def slow(ax, p):
    time.sleep(0.3)
    frames.append(p)
    readout(f"{{num(p)}} in frame {{len(frames)}}")

def wordy(ax, p):
    draw(p)
    caption("A long sentence. " * (40 if p.x % 2 else 1))
    readout(f"x = {{num(p.x)}}")

def everything(axes):
    left, right = axes
    shade(lambda p: p.x > p.y, {{True: ("below", ORANGE, "//"), False: ("above", SKY)}})
    draw(Polygon([(0, 3), (2, -2), (-3, 1), (3, 1), (-2, -2)]), color=PURPLE, label="star")
    draw(Circle((2, -1), 1.5), color=GREEN, hatched=True)
    draw(Line((0, 0), (1, -2)), dashed=True)
    arrow((-3, -2), (-3, 2), color=RED)
    right.imshow([[0, 1], [2, 3]], extent=(-4, -1, 0, 3))
    right.imshow([[0, 1], [2, 3]], extent=(1, 4, 0, 3), interpolation="bilinear")
    right.fill([-3, 0, -1], [-3, -3, 0], alpha=0.5)
    right.scatter([1, 3], [-1, -2], s=300, c=[RED, BLUE])
    right.text(0, -2, r"$\\lambda^2$", size=20, rotation=30)
    right.set_title("Title")
""",
    f"""
explore(show, p=Point(1, 1), k=(0, 4), t=(0, 1, 0.25), view=VIEW, alt="A point.",
        names={{"t": {MARKUP!r}}}, presets={{"Third": {{"p": (0, 2), "t": 1 / 3}}}})
""",
    """
explore(shapes, shape=Polygon([(0, 0), (3, 0), (0, 3)]), step=Steps(3, interval=50), view=VIEW)
""",
    "explore(slow, p=Point(-4, 0), view=VIEW)",
    "explore(everything, panels=2, view=VIEW)",
    "explore(wordy, p=Point(0, 2), view=VIEW, snap=1)",
    "time.sleep(0)" + "\n" * 40 + "# Room to scroll.",
]
POINT, POLYGON, SLOW, EVERYTHING, WORDY = 1, 2, 3, 4, 5


@pytest.fixture(scope="module")
def tab(lab):
    lab.write("figures.ipynb", *CELLS)
    with lab.open("figures.ipynb", has_touch=True) as tab:
        tab.run_all()
        yield tab


def fresh(tab, index):
    figure = tab.figure(index)
    figure.get_by_role("button", name="Reset").click()
    return figure


@pytest.fixture
def figure(tab):
    figure = fresh(tab, POINT)
    reads(figure, "p = (1, 1), k = 2, t = 0.5")
    return figure


def reads(figure, text):
    expect(figure.locator(".geomlib-readout")).to_contain_text(text)


def drawing(figure):
    return figure.locator(".geomlib-scene svg").inner_html()


def unit(figure):
    """Pixels to one unit of VIEW, from the panel's white rectangle."""
    # In one step, because a new frame may replace the rectangle between two.
    width = "layer => layer.shadowRoot.querySelector('path').getBoundingClientRect().width"
    return figure.locator(".geomlib-backdrop").evaluate(width) / 8


def test_the_live_figure_hides_the_saved_picture_and_shows_once(tab, figure):
    cell = tab.show_cell(POINT)
    expect(cell.locator(".jp-RenderedImage img")).to_have_count(1)
    expect(cell.locator(".jp-RenderedImage img")).to_be_hidden()
    expect(cell.get_by_role("img", name="A point.")).to_have_count(1)


def test_a_slider_changes_the_readout(figure):
    figure.locator(".noUi-handle").first.press("ArrowLeft")
    reads(figure, "k = 1")


def test_the_mouse_drags_a_point_onto_the_grid(tab, figure):
    before = drawing(figure)
    tab.drag(figure.locator(".geomlib-handle"), -2.05 * unit(figure), 1.45 * unit(figure))
    reads(figure, "p = (−1, −0.5)")
    assert drawing(figure) != before
    ring, dot = figure.locator(".geomlib-handle"), figure.locator(".geomlib-scene use")
    assert center_of(ring) == pytest.approx(center_of(dot), abs=1)


def test_the_keyboard_reaches_and_moves_a_point(tab, figure):
    figure.locator(".noUi-handle").first.press("Shift+Tab")
    for key in ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "Shift+ArrowLeft"]:
        tab.page.keyboard.press(key)
    reads(figure, "p = (0, 1.5)")
    expect(figure.get_by_label("p at (0, 1.5)")).to_be_focused()


def test_after_a_drag_the_notebook_still_has_its_keys(tab, figure):
    page, cell = tab.page, tab.cell(POINT)
    for part in [".geomlib-handle", ".noUi-handle"]:
        count = cell.locator(".jp-InputPrompt").inner_text()
        tab.drag(tab.figure(POINT).locator(part).first, -40, 0)
        page.keyboard.press("Shift+Enter")
        expect(cell.locator(".jp-InputPrompt")).not_to_have_text(count)
        tab.wait_until_idle()
    tab.drag(tab.figure(POINT).locator(".geomlib-handle"), -40, 0)
    with page.expect_request(lambda request: request.method == "PUT" and ".ipynb" in request.url):
        page.keyboard.press("ControlOrMeta+s")
    page.keyboard.press("Escape")
    expect(cell).to_be_focused()


def test_letters_typed_at_a_figure_change_no_cell(tab, figure):
    for part in [".geomlib-handle", ".noUi-handle", "button"]:
        figure.locator(part).first.focus()
        tab.page.keyboard.type("abmxdd")
    expect(tab.panel.locator(".jp-CodeCell")).to_have_count(len(CELLS))


def test_a_caption_that_wraps_does_not_move_the_figure_or_shake_the_page(tab):
    figure = tab.figure(WORDY)
    paper, below = figure.locator(".geomlib-paper"), tab.cell(WORDY + 1)
    figure.locator(".geomlib-handle").focus()
    # With the top of its cell out of view, the browser anchors the page to some other part.
    paper.evaluate("paper => paper.closest('.jp-WindowedPanel-outer').scrollTop += 200")
    tab.page.wait_for_timeout(300)
    top, tops_below = paper.bounding_box()["y"], set()
    for x in [1, 2, 3, 4]:
        tab.page.keyboard.press("ArrowRight")
        reads(figure, f"x = {x}")
        tab.page.wait_for_timeout(200)
        assert paper.bounding_box()["y"] == top
        tops_below.add(below.bounding_box()["y"])
    assert len(tops_below) == 1


def test_a_finger_drags_a_point_without_scrolling(tab, figure):
    x, y = center_of(figure.locator(".geomlib-handle"))
    top, step = figure.bounding_box()["y"], unit(figure) / 2
    screen = tab.page.context.new_cdp_session(tab.page)
    for index, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
        finger = [] if kind == "touchEnd" else [{"x": x, "y": y + index * step}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})
    reads(figure, "p = (1, −1)")
    assert figure.bounding_box()["y"] == top


def test_a_preset_moves_handles_and_sliders(figure):
    figure.get_by_role("button", name="Third").click()
    expect(figure.get_by_label("p at (0, 2)")).to_be_visible()
    figure.locator(".noUi-handle").first.press("ArrowLeft")
    reads(figure, "p = (0, 2), k = 1, t = 0.3333")


def test_an_error_shows_in_place_as_text_and_goes(figure):
    slider, error = figure.locator(".noUi-handle").first, figure.get_by_role("alert")
    slider.press("End")
    expect(error).to_contain_text(f"ValueError: {MARKUP}")
    expect(error).to_contain_text("in show, line")
    slider.press("ArrowLeft")
    expect(error).to_be_hidden()
    reads(figure, "k = 3")


def test_markup_in_captions_and_names_stays_text(figure):
    expect(figure.locator(".geomlib-caption")).to_have_text(MARKUP)
    expect(figure.locator(".geomlib-controls .widget-label").last).to_have_text(MARKUP)


def test_a_polygon_moves_by_a_vertex_or_by_its_body(tab):
    figure = fresh(tab, POLYGON)
    step = unit(figure)
    tab.drag(figure.get_by_label("shape 1 at"), -step, step)
    reads(figure, "((−1, −1), (3, 0), (0, 3))")
    x, y = center_of(figure.get_by_label("shape 2 at"))
    tab.page.mouse.move(x - step, y - step / 3)
    tab.page.mouse.down()
    tab.page.mouse.move(x - 3 * step, y + 2 * step / 3, steps=4)
    tab.page.mouse.up()
    reads(figure, "((−3, −2), (1, −1), (−2, 2))")


def test_steps_go_forward_and_play_to_the_end(tab):
    figure = fresh(tab, POLYGON)
    figure.get_by_role("button", name="Next").click()
    reads(figure, "step 1")
    figure.locator(".widget-play button").first.click()
    reads(figure, "step 3")


def test_a_slow_scene_skips_positions_and_ends_at_the_last(tab):
    figure = tab.figure(SLOW)
    # All in one turn of the page's event loop, so that no frame can arrive between them.
    figure.locator(".geomlib-handle").evaluate("""ring => {
        for (let i = 0; i < 32; i++)
            ring.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}))
    }""")
    # The first frame, the two requests in flight, and the last position.
    reads(figure, "(4, 0) in frame 4")


def test_the_live_picture_matches_the_saved_one(tab):
    live = tab.figure(EVERYTHING).locator(".geomlib-paper")
    live.evaluate("paper => paper.scrollIntoView({block: 'start'})")
    source = tab.show_cell(EVERYTHING).locator(".jp-RenderedImage img").get_attribute("src")
    shot = Image.open(io.BytesIO(live.screenshot())).convert("RGB")
    saved = Image.open(io.BytesIO(base64.b64decode(source.split(",")[1]))).convert("RGB")
    blurred = [
        np.array(image.resize(shot.size).filter(ImageFilter.GaussianBlur(4)), dtype=int)
        for image in (shot, saved)
    ]
    assert np.abs(blurred[0] - blurred[1])[4:-4, 4:-4].max() < 45


def test_words_stand_out_in_the_dark_theme(tab):
    def contrast(name):
        image = Image.open(io.BytesIO(tab.figure(POINT).locator(name).screenshot())).convert("L")
        return np.median(image), image.getextrema()

    tab.command("apputils:change-theme", theme="JupyterLab Dark")
    tab.page.locator("body[data-jp-theme-light='false']").wait_for(state="attached")
    tab.wait_until_idle()
    try:
        for name in [".geomlib-caption", ".geomlib-readout"]:
            background, (_, lightest) = contrast(name)
            assert background < 60 and lightest > 200
        background, (darkest, _) = contrast(".geomlib-paper")
        assert background == 255 and darkest < 60
    finally:
        tab.command("apputils:change-theme", theme="JupyterLab Light")


def test_chapter_1_runs_moves_and_keeps_its_pictures_when_saved_and_reopened(lab):
    lab.copy_course()
    name = "01_ccw.ipynb"
    cells = nbformat.read(lab.root / name, as_version=4).cells
    live = [i for i, c in enumerate(cells) if re.search(r"^explore\(", c.source, re.MULTILINE)]
    moved = set()
    with lab.open(name) as tab:
        tab.make_live()
        for index in live:
            figure = tab.figure(index)
            for kind in [".geomlib-handle", ".noUi-handle"]:
                if figure.locator(kind).count():
                    readout = figure.locator(".geomlib-readout")
                    words, before = readout.inner_text(), drawing(figure)
                    tab.drag(figure.locator(kind).last, -45, -45)
                    expect(readout).not_to_have_text(words)
                    assert drawing(figure) != before
                    moved.add(kind)
            expect(figure.get_by_role("alert")).to_be_hidden()
        tab.command("docmanager:save")
    assert len(moved) == 2
    saved = nbformat.read(lab.root / name, as_version=4).cells
    assert not [o for cell in saved for o in cell.get("outputs", []) if o.output_type == "error"]
    assert all(len(saved[index].outputs) == 2 for index in live)
    with lab.open(name) as tab:
        for index in live:
            expect(tab.show_cell(index).locator(".jp-RenderedImage img")).to_be_visible()

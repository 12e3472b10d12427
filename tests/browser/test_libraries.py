"""Live figures agree with JupyterLab, ipykernel, ipywidgets and MathJax as they really are.

Under JupyterLab 4.5 or 4.6 with ipykernel 7.1, widget messages run on another thread than cells.
The test of that is skipped on versions that use one thread for both.
"""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from geomlib.figures.fonts import font_families

pytestmark = pytest.mark.browser

NAMES = [r"\(x\)", r"\[y\] $z$", r"\begin{matrix}1\end{matrix}", r"a\\b \$"]
CELLS = [
    """
import pathlib, threading, time
import ipywidgets, matplotlib
from geomlib import *
from geomlib.figures import *

matplotlib.rcParams.update({"figure.autolayout": True, "text.usetex": True, "font.size": 31})
SMALL = {"view": (-4, 4, -2, 2), "figsize": (3, 1.6)}
slider, runs = ipywidgets.IntSlider(), []

def count(ax, k):
    runs.append(k)
    readout(f"k = {k}, drawn {runs.count(k)} times")

def contours(ax, k, p):
    ax.invert_yaxis()
    ax.clabel(ax.contour([-4, 4], [-2, 2], [[0, 1], [1, 2]]))
    draw(p)
    readout(f"k = {k}, p = {num(p)}")

def stuck(ax, wait):
    pathlib.Path("thread").write_text(threading.current_thread().name)
    while wait and not pathlib.Path("go").exists():
        time.sleep(0.05)
    readout(f"wait = {wait}")
""",
    "explore(lambda ax, step: readout(f'step {step}.'), step=Steps(5000, interval=20), **SMALL)",
    f"""
explore(lambda ax, **_: None, a=(0, 1), b=True, c=[1], d=Steps(1),
        names=dict(zip("abcd", {NAMES!r})), **SMALL)
""",
    "explore(count, k=slider, **SMALL)",
    "explore(contours, k=(0, 4), p=Point(0, 0), snap=1)",
    "explore(lambda ax, text: (label((0, 0), text, fontsize=40, gap=0), readout(text)),"
    " text=['交点', '直線'], axes=False, **SMALL)",
    "Circle((0, 0), 1)",
    "explore(stuck, wait=False, **SMALL)",
    "explore(stuck, wait=Steps(1, interval=50), **SMALL)",
    # The page may draw a board before its first frame arrives.
    "from geomlib.figures.board import Board\nlate = Board()\nlate",
    "print('size', matplotlib.rcParams['font.size']); display(picture(count, k=-1, **SMALL))",
]
PLAY, NAMED, COUNTED, CONTOURS, JAPANESE, SHAPE, STUCK, PLAYED, LATE, AFTERWARDS = range(1, 11)


@pytest.fixture(scope="module")
def tab(lab):
    lab.write("libraries.ipynb", *CELLS)
    with lab.open("libraries.ipynb") as tab:
        tab.run_all()
        yield tab


def reads(figure, text):
    expect(figure.locator(".geomlib-readout")).to_contain_text(text)


def test_reset_stops_play_and_play_starts_again(tab):
    figure = tab.figure(PLAY)
    for _ in range(3):
        figure.locator(".widget-play button").first.click()
        expect(figure.locator(".geomlib-readout")).not_to_have_text("step 0.")
        figure.get_by_role("button", name="Reset").click()
        expect(figure.locator(".widget-play .fa-play")).to_be_visible()
        tab.page.wait_for_timeout(300)  # Fifteen steps, were it still playing.
        reads(figure, "step 0.")
        expect(figure.locator(".widget-readout")).to_have_text("0")


def test_play_says_when_it_is_waiting_for_python(lab, tab):
    figure = tab.figure(PLAYED)
    figure.locator(".widget-play button").first.click()
    try:
        expect(figure.get_by_text("Waiting for Python")).to_be_visible()
    finally:
        (lab.root / "go").touch()
    reads(figure, "wait = 1")
    expect(figure.get_by_text("Waiting for Python")).to_be_hidden()
    (lab.root / "go").unlink()


def test_a_board_that_is_drawn_before_its_first_frame_shows_it_later(tab):
    cell = tab.show_cell(LATE)
    expect(cell.locator(".geomlib-paper")).to_be_attached()
    late = "late.frame = dict(size=[9, 9], svg='', caption='Late.', handles=[])"
    kernel = f"{tab.NOTEBOOK}.sessionContext.session.kernel"
    tab.page.evaluate(f"code => void {kernel}.requestExecute({{code}})", late)
    expect(cell.locator(".geomlib-caption")).to_have_text("Late.")


def test_a_control_s_name_is_never_typeset(tab):
    figure = tab.figure(NAMED)
    for name in NAMES:
        expect(figure.get_by_text(name, exact=True)).to_be_visible()
    expect(figure.locator("mjx-container")).to_have_count(0)


def test_a_cell_that_is_run_again_leaves_one_figure(tab):
    tab.figure(COUNTED)
    for _ in range(3):
        tab.page.evaluate(f"({tab.NOTEBOOK}).content.activeCellIndex = {COUNTED}")
        tab.command("notebook:run-cell")
    figure = tab.figure(COUNTED)
    reads(figure, "k = 0, drawn 4 times")
    figure.locator(".noUi-handle").press("ArrowRight")
    expect(figure.locator(".geomlib-readout")).to_have_text("k = 1, drawn 1 times")


def test_contour_labels_and_an_inverted_axis_last_from_frame_to_frame(tab):
    figure = tab.figure(CONTOURS)
    for k in (3, 4):
        figure.locator(".noUi-handle").press("ArrowRight")
        reads(figure, f"k = {k}")
        expect(figure.get_by_role("alert")).to_be_hidden()
    tab.drag(figure.locator(".geomlib-handle"), 0, 150)
    expect(figure.locator(".geomlib-readout")).to_contain_text(re.compile(r"p = \(0, [23]\)"))


@pytest.mark.skipif(len(font_families("交点")) < 2, reason="this needs a font with Japanese")
def test_japanese_characters_are_not_all_one_box(tab):
    figure, shots = tab.figure(JAPANESE), []
    for text in ["直線", "交点"]:
        figure.locator("select").select_option(text)
        reads(figure, text)
        shot = Image.open(io.BytesIO(figure.locator(".geomlib-paper").screenshot()))
        shots.append(np.array(shot.convert("L")) < 128)
    assert (shots[0] != shots[1]).sum() > 500


def test_a_shape_draws_itself_under_the_user_s_settings(tab):
    expect(tab.show_cell(SHAPE).locator(".jp-RenderedImage img")).to_be_visible()


def test_cells_still_draw_while_a_scene_is_stuck_on_another_thread(lab, tab):
    figure = tab.figure(STUCK)
    (lab.root / "thread").unlink()
    figure.get_by_role("checkbox").check()
    try:
        while not (lab.root / "thread").exists() or not (name := (lab.root / "thread").read_text()):
            tab.page.wait_for_timeout(50)
        if name == "MainThread":
            pytest.skip("these versions run widget messages on the kernel's main thread")
        tab.run_cell(AFTERWARDS)
        cell = tab.show_cell(AFTERWARDS)
        expect(cell.locator(".jp-OutputArea")).to_contain_text("size 31")
        expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
    finally:
        (lab.root / "go").touch()
    reads(tab.figure(STUCK), "wait = True")

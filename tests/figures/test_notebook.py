"""What `explore` emits in IPython, and what becomes of it when its cell runs again."""

import base64
import gc
import weakref

import pytest
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets.widgets.widget import _instances as open_widgets
from traitlets.config import Config

SETUP = """
import ipywidgets
from geomlib import Point
from geomlib.figures import *

slider, runs = ipywidgets.IntSlider(), []

def scene(ax, k, p, step):
    runs.append(k)
    draw(p, label="p")
    caption(f"k = {k}")
"""
FIGURE = "figure = explore(scene, k=slider, p=Point(0, 0), step=Steps(3), figsize=(2, 1))"


@pytest.fixture
def shell(tmp_path):
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path), user_ns={})
    shell.outputs = []
    shell.display_pub.publish = lambda data, *_, **__: shell.outputs.append(data)
    shell.run_cell(SETUP).raise_error()
    yield shell
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def test_the_scene_runs_once_for_both_the_picture_and_the_widget(shell):
    shell.run_cell(f"{FIGURE}\nfigure").raise_error()
    still, live = shell.outputs
    figure = shell.user_ns["figure"]
    assert shell.user_ns["runs"] == [0]
    assert list(live) == ["application/vnd.jupyter.widget-view+json"]
    assert base64.b64decode(still["image/png"]) == figure.picture().png
    first = figure.frame
    figure.reset()
    assert figure.frame == first


def test_a_reader_whose_front_end_has_no_widgets_is_told_why_the_picture_is_still(shell):
    shell.parent_header = {"content": {"allow_stdin": True}}
    shell.run_cell(FIGURE).raise_error()
    assert shell.outputs[-1]["text/plain"].startswith("This picture cannot move here.")


@pytest.mark.parametrize("cell_id", ["a", None])
def test_running_a_cell_again_closes_its_figure_and_no_other(shell, cell_id):
    shell.run_cell(f"other = {FIGURE}", cell_id=cell_id and "b").raise_error()
    shell.run_cell(FIGURE, cell_id=cell_id).raise_error()
    first, count = weakref.ref(shell.user_ns["figure"]), len(open_widgets)
    for _ in range(2):
        shell.run_cell(FIGURE, cell_id=cell_id).raise_error()
    gc.collect()
    assert (first(), len(open_widgets)) == (None, count)
    shell.user_ns["slider"].value = 7
    assert shell.user_ns["runs"].count(7) == 2


def test_a_cell_gets_the_user_s_settings_while_a_scene_is_stuck(shell, stuck_scene):
    shell.run_cell(FIGURE).raise_error()
    assert shell.run_cell("import matplotlib; matplotlib.rcParams['font.size']").result == 31


def test_a_closed_figure_still_gives_pictures(shell):
    shell.run_cell(FIGURE, cell_id="a").raise_error()
    shell.outputs.clear()
    shell.run_cell("figure.set(k=3); figure.close(); figure", cell_id="a").raise_error()
    assert [output["text/plain"] for output in shell.outputs] == ["Figure\nk = 3"]

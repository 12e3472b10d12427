"""A live figure's life in a notebook: its two outputs, and its end when its cell runs again."""

import sys
from collections.abc import Callable
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from .pictures import Picture
from .style import end_styling

NOT_LIVE = "This picture cannot move here. Run its cell where anywidget works, as in JupyterLab."
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_closers_by_cell: dict[str, list[Callable[[], None]]] = {}


def current_run() -> object:
    """A value that differs between any two runs of cells, and is None outside IPython."""
    if not InteractiveShell.initialized():
        return None
    shell = InteractiveShell.instance()
    return id(shell.displayhook.exec_result), shell.execution_count


def publish(still: Picture, widget_id: str = "", widget_metadata: Any = None) -> None:
    """Emit the picture, which a notebook saves, then the widget, which hides it while live."""
    shell = InteractiveShell.instance()
    data, metadata = still._repr_mimebundle_()
    shell.display_pub.publish(data, metadata | {"geomlib": {"still": True}})
    if widget_id:
        view = {_WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": widget_id}}
        # A front end with no widgets shows the text in their place.
        words = {"text/plain": NOT_LIVE} if _has_a_reader(shell) else {}
        shell.display_pub.publish(view | words, widget_metadata)


def _has_a_reader(shell: InteractiveShell) -> bool:
    """A program that runs a notebook to save or compare its outputs offers no `input()`."""
    request = getattr(shell, "parent_header", None) or {}
    return bool(request.get("content", {}).get("allow_stdin"))


def send_queued_messages() -> None:
    """Let the kernel send its status and a slider's echo now, before a frame is drawn.

    It sends them on a thread that has to wait for the GIL. Sent late, they would occupy the browser
    just as the frame arrives. ipykernel's `flush` returns once that thread has caught up.
    """
    if sys.stdout is not None:
        sys.stdout.flush()


def close_with_cell(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is running is run again."""
    shell: Any = InteractiveShell.instance()
    shell.events.register("pre_run_cell", _before_cell)  # IPython ignores a second registration.
    if (run := shell.displayhook.exec_result) is not None:
        _closers_by_cell.setdefault(_cell_of(run.info), []).append(close)


def _before_cell(info: Any) -> None:
    end_styling()
    for close in _closers_by_cell.pop(_cell_of(info), []):
        close()


def _cell_of(info: Any) -> str:
    """Not every front end sends a cell's id. Its source is the next best thing."""
    return str(getattr(info, "cell_id", None) or info.raw_cell)

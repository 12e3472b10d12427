"""The widgets of a live figure: the board that shows its frames, and the box around it."""

import io
import pathlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import anywidget
import ipywidgets
import traitlets
from PIL import Image

from .errors import summary_with_line
from .frame import Frame
from .handles import Draggable
from .notebook import NOT_LIVE, publish
from .pictures import Picture
from .sheet import Sheet

_HERE = pathlib.Path(__file__).parent
_WIDEST_BESIDE_CONTROLS = 640  # In pixels. A wider picture has its controls below it.


class Board(anywidget.AnyWidget):
    """The picture, handles, caption and readout in the browser; board.js is its other half."""

    _esm = (_HERE / "board.js").read_text(encoding="utf-8")
    _css = (_HERE / "board.css").read_text(encoding="utf-8")
    backdrop = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    still_size = traitlets.List(traitlets.Int()).tag(sync=True)

    def show(
        self, frame: Frame, sheet: Sheet, shapes: Sequence[Draggable], alt: str, reply: Any
    ) -> None:
        """Send a frame. `reply` is the token of the drag that it answers, if any."""
        message = {
            "svg": frame.svg,
            "caption": frame.caption,
            "readout": frame.readout,
            "error": summary_with_line(frame.error) if frame.error else "",
            "alt": alt,
            "reply": reply,
            "size": sheet.size_in_pixels(),
            "handles": list(_describe_handles(shapes)),
        }
        if shapes:  # The browser needs these to turn a pointer's place into coordinates.
            ax, grid = sheet.panels[0].ax, shapes[0].grid
            message["view"] = ax.viewLim.get_points().tolist()
            # get_position would lay the axes out again, and so spoil their cached transforms.
            message["panel"] = (ax.bbox.get_points() / sheet.figure.bbox.size).tolist()
            message["grid"] = {"step": grid.step}
        with self.hold_sync():
            self.backdrop, self.frame = frame.backdrop, message


def _describe_handles(shapes: Sequence[Draggable]) -> Iterator[dict[str, Any]]:
    for number, shape in enumerate(shapes):
        for index, handle in enumerate(shape.handles()):
            body, reach = shape.body() if handle.moves_all else None, shape.reach(handle)
            yield {
                "id": [number, index],
                "title": handle.title,
                "at": handle.position.tolist(),
                "low": reach.low.tolist(),
                "high": reach.high.tolist(),
                "whole": handle.moves_all,
                "body": None if body is None else body.tolist(),
            }


class FigureBox(ipywidgets.Box):  # type: ignore[misc]
    """The board beside the rows of controls, which end with a button for each action."""

    def __init__(
        self,
        board: Board,
        rows: list[Any],
        actions: Sequence[tuple[str, Callable[[], None]]],
        still: Callable[[], Picture],
    ):
        buttons = [_button(name, action) for name, action in actions]
        button_row = ipywidgets.HBox(buttons).add_class("geomlib-buttons")
        side = ipywidgets.VBox([*rows, button_row]).add_class("geomlib-controls")
        # board.css shows the grid and hides the note, and it is loaded only where the board is.
        grid = ipywidgets.Box([board, side], layout={"display": "none"}).add_class("geomlib-grid")
        note = ipywidgets.HTML(NOT_LIVE, _dom_classes=["geomlib-not-live"])
        if board.frame["size"][0] > _WIDEST_BESIDE_CONTROLS:
            grid.add_class("geomlib-wide")
        super().__init__([grid, note], _dom_classes=["geomlib-figure"])
        self._board, self._still = board, still

    def show(self, still: Picture) -> None:
        """Display the figure, after the picture that is saved in its place."""
        if self.comm is None:  # A closed widget has nothing to show.
            publish(still)
            return
        self._board.still_size = list(Image.open(io.BytesIO(still.png)).size)
        # In Colab, anywidget's metadata names the widget manager that can load it.
        _, metadata = self._board._repr_mimebundle_() or ({}, {})
        publish(still, self.model_id, metadata)

    def _ipython_display_(self) -> None:
        self.show(self._still())


def _button(name: str, action: Callable[[], None]) -> Any:
    button = ipywidgets.Button(description=name)
    button.on_click(lambda _: action())
    return button


def close_widgets(widget: Any, spared: Sequence[Any]) -> None:
    """Close a widget and all its parts, which `Widget.close` would leave open."""
    if widget is None or widget in spared:
        return
    widget.close()
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *parts]:
        close_widgets(part, spared)

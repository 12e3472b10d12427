"""`explore`: a scene that is drawn again whenever one of its controls moves."""

import inspect
import math
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from geomlib import Shape

from . import notebook
from .board import Board, FigureBox, close_widgets
from .controls import NO_DEFAULT, Control, control_for
from .coordinates import include
from .drawing import draw
from .errors import errors_prefixed, summary
from .frame import Frame
from .handles import Draggable, Grid, Movable
from .palette import BLUE
from .pictures import Picture, picture_of
from .scene import Scene, Subject
from .sheet import Layout, Sheet
from .style import styled

_Result = TypeVar("_Result")
_recordings: list[list["LiveFigure"]] = []
_MOST_COINCIDENCES = 24  # For each shape, a sweep tries this many ways to put a handle on another.
_RING: dict[str, Any] = {"markersize": 15, "markerfacecolor": "none", "markeredgewidth": 1}


def explore(
    scene: Scene,
    /,
    *,
    alt: str = "",
    view: Any = None,
    axes: Any = True,
    panels: int = 1,
    figsize: tuple[float, float] | None = None,
    presets: Mapping[str, Mapping[str, Any]] | None = None,
    names: Mapping[str, str] | None = None,
    snap: float | None = None,
    **controls: Any,
) -> "LiveFigure":
    """Show `scene(ax, **values)`, and draw it again whenever a control moves.

    A control is `(low, high[, step])` or a range for a slider, a list or dictionary for a choice,
    a bool for a checkbox, `Steps` for step and play buttons, any ipywidgets widget, or a shape to
    drag. docs/figures.md describes the options.
    """
    layout = Layout(view, axes, panels, figsize)
    figure = LiveFigure(scene, _controls(scene, controls, names or {}), layout, alt, presets, snap)
    for figures in _recordings:
        figures.append(figure)
    figure._show_first_frame()
    return figure


@contextmanager
def recording() -> Iterator[list["LiveFigure"]]:
    """Collect the figures that `explore` makes in the block, for tests."""
    _recordings.append(figures := list[LiveFigure]())
    try:
        yield figures
    finally:
        _recordings.pop()


def _controls(
    scene: Scene, specs: Mapping[str, Any], names: Mapping[str, str]
) -> dict[str, Control | Draggable]:
    signature = inspect.signature(scene)
    try:
        signature.bind("ax", **specs)
    except TypeError as error:
        raise TypeError(f"the scene must take ax and then {list(specs)}: {error}") from None
    defaults = {
        p.name: p.default for p in signature.parameters.values() if p.default is not p.empty
    }
    controls: dict[str, Control | Draggable] = {}
    for name, spec in specs.items():
        title = names.get(name, name.replace("_", " "))
        with errors_prefixed(name):
            if isinstance(spec, Shape | Movable):
                controls[name] = Draggable(title, spec)
            else:
                controls[name] = control_for(title, spec, defaults.get(name, NO_DEFAULT))
    return controls


class LiveFigure:
    """What `explore` returns. `frame` is the latest frame, and `widget` is all that shows."""

    def __init__(
        self,
        scene: Scene,
        controls: dict[str, Control | Draggable],
        layout: Layout,
        alt: str,
        presets: Mapping[str, Mapping[str, Any]] | None,
        snap: float | None,
    ):
        self.scene, self.controls, self.alt = scene, controls, alt
        self.presets = dict(presets or {})
        self.layout, self._snap, self._first_values = layout, snap, self.values
        self._shapes = [c for c in controls.values() if isinstance(c, Draggable)]
        self._inputs = [c for c in controls.values() if isinstance(c, Control)]
        self._lock = threading.RLock()  # A cell and the browser's messages may be on two threads.
        self._is_assigning = False
        self._last_shown_in: object = None
        for preset, values in self.presets.items():
            with errors_prefixed(f"preset {preset!r}"):
                self._assign(values)
        self._assign(self._first_values)
        with styled():
            self._sheet = Sheet(layout)
        self._board = Board()
        self._redraw()
        self._board.on_msg(self._on_drag)
        for control in self._inputs:
            control.widget.observe(self._on_change, "value")
        actions = [(name, partial(self.apply, name)) for name in self.presets]
        rows = [control.row for control in self._inputs]
        self.widget = FigureBox(self._board, rows, [*actions, ("Reset", self.reset)], self.picture)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, /, **values: Any) -> None:
        """Move some controls, and draw one frame."""
        self._assign(values)
        self._redraw()

    def apply(self, preset: str) -> None:
        if preset not in self.presets:
            raise KeyError(f"{preset!r} is not among the presets, {list(self.presets)}")
        self.set(**{**self._first_values, **self.presets[preset]})

    def reset(self) -> None:
        self.set(**self._first_values)

    def sweep(self, *, render: bool = True) -> Iterator[str]:
        """Draw each preset and each control's samples, and say each time what is being shown.

        With `render=False` the scene runs, but the frames have no SVG, which is much quicker.
        """
        for description, values in self._sweep_positions():
            self._assign(self._first_values | values)
            self._redraw(render=render)
            yield description
        self.reset()

    def picture(self) -> Picture:
        """The current values, drawn as a new figure, with a ring on each handle."""
        with styled():
            sheet = Sheet(self.layout)
            sheet.panels[0].view = self._sheet.panels[0].view
            return self._run_scene(sheet, partial(self._picture_of, sheet))

    def close(self) -> None:
        """Take the figure off the page. Widgets that were given as controls stay open."""
        if self.widget.comm is None:
            return
        for control in self._inputs:
            control.widget.unobserve(self._on_change, "value")
        close_widgets(self.widget, spared=[c.widget for c in self._inputs if c.is_users_widget])

    def _sweep_positions(self) -> list[tuple[str, dict[str, Any]]]:
        self._assign(self._first_values)
        positions: list[tuple[str, dict[str, Any]]] = [("the first frame", {})]
        positions += [(f"preset {name!r}", dict(values)) for name, values in self.presets.items()]
        places = [handle.position for shape in self._shapes for handle in shape.handles()]
        for name, control in self.controls.items():
            samples = control.samples()
            if isinstance(control, Draggable):
                samples += _evenly_picked(control.moved_to(places), _MOST_COINCIDENCES)
            positions += [(f"{name}={value!r}", {name: value}) for value in samples]
        return positions

    def _assign(self, values: Mapping[str, Any]) -> None:
        """Move controls without drawing."""
        if unknown := [name for name in values if name not in self.controls]:
            raise ValueError(f"{unknown} are not among the controls, {list(self.controls)}")
        with self._lock:
            self._is_assigning = True
            try:
                for name, value in values.items():
                    with errors_prefixed(name):
                        self.controls[name].set(value)
            finally:
                self._is_assigning = False

    def _run_scene(self, sheet: Sheet, render: Callable[[Exception | None], _Result]) -> _Result:
        """Run the scene and render it. If it fails, keep as much of its drawing as can be shown."""
        error = None
        try:
            sheet.run(self.scene, self.values)
        except Exception as raised:
            error = raised
        for shape in self._shapes:
            include(sheet.output.ax, shape.points)
        try:
            sheet.arrange()
            return render(error)
        except Exception as raised:
            sheet.clear()
            sheet.arrange()
            return render(error or raised)

    def _redraw(self, *, reply: Any = None, refusal: str = "", render: bool = True) -> None:
        sheet = self._sheet
        layers = sheet.svg_layers if render else lambda: ("", "")
        with self._lock:
            with styled():
                backdrop, svg, error = self._run_scene(sheet, lambda error: (*layers(), error))
            self.frame = Frame(
                backdrop,
                svg,
                refusal or sheet.output.caption,
                "\n".join(sheet.output.readout),
                error,
                sheet.output.subjects,
                self._place_handles(),
                sheet.views(),
            )
            if render:
                self._board.show(self.frame, sheet, self._shapes, self.alt, reply)

    def _place_handles(self) -> list[Subject]:
        if not self._shapes:
            return []
        panel = self._sheet.panels[0]
        panel.keep_view()  # A view that moved would take a handle from under the pointer.
        grid = Grid.across(panel.ax.viewLim.get_points(), self._snap)
        for shape in self._shapes:
            shape.grid = grid
        return [
            Subject(panel.ax, f"the handle {handle.title!r}", handle.position)
            for shape in self._shapes
            for handle in shape.handles()
        ]

    def _picture_of(self, sheet: Sheet, error: Exception | None) -> Picture:
        rings = [h.position for shape in self._shapes for h in shape.handles() if not h.moves_all]
        draw(rings, ax=sheet.output.ax, color=BLUE, alpha=0.55, **_RING)
        caption = summary(error) if error else sheet.output.caption
        return picture_of(sheet.figure, self.alt, caption, sheet.output.readout)

    def _on_drag(self, _board: Board, request: dict[str, Any], _buffers: Any) -> None:
        notebook.send_queued_messages()
        number, index = request["id"]
        shape, refusal = self._shapes[number], ""
        with self._lock:
            try:
                shape.move(index, request["to"])
            except (ValueError, IndexError):  # A preset may have taken the handle away.
                refusal = f"That move would leave no {type(shape.value).__name__}."
            self._redraw(reply=request["token"], refusal=refusal)

    def _on_change(self, _change: Any) -> None:
        with self._lock:
            if not self._is_assigning:
                notebook.send_queued_messages()
                self._redraw()

    def _show_first_frame(self) -> None:
        """The sheet still holds the first frame, so the saved picture needs no second drawing."""
        if (run := notebook.current_run()) is None:
            return
        self._last_shown_in = run
        notebook.close_with_cell(self.close)
        with self._lock, styled():
            still = self._picture_of(self._sheet, self.frame.error)
        self.widget.show(still)

    def _ipython_display_(self) -> None:
        # explore has shown the figure already when it comes here as the same cell's last value.
        if (run := notebook.current_run()) not in (None, self._last_shown_in):
            self._last_shown_in = run
            self.widget.show(self.picture())


def _evenly_picked(items: list[Any], most: int) -> list[Any]:
    return items[:: math.ceil(len(items) / most) or 1]

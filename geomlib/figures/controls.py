"""Sliders, choices and checkboxes: ipywidgets, made from short descriptions as `interact` does."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import ipywidgets

NO_DEFAULT = object()
# Colab has ipywidgets 7, whose name for it is the second.
_PLAYING = "playing" if hasattr(ipywidgets.Play, "playing") else "_playing"


@dataclass(frozen=True)
class Steps:
    """A slider from 0 to `last`, with buttons to step, and to play at `interval` ms a step."""

    last: int
    interval: int = 700


class Control:
    """A widget with a value. `row` is what the page shows of it."""

    def __init__(self, widget: Any, is_users_widget: bool = False):
        self.widget = self.row = widget
        self.is_users_widget = is_users_widget

    @property
    def value(self) -> Any:
        return self.widget.value

    def set(self, value: Any) -> None:
        self.widget.value = value

    def samples(self) -> list[Any]:
        """Values worth trying in a test."""
        widget = self.widget
        if isinstance(widget.value, bool):
            return [False, True]
        if hasattr(widget, "options"):
            options = widget.options
            if isinstance(options, Mapping):
                return list(options.values())
            return [option[1] if isinstance(option, tuple) else option for option in options]
        if isinstance(widget, ipywidgets.FloatLogSlider):
            return [widget.base**widget.min, widget.value, widget.base**widget.max]
        if isinstance(widget.value, Real) and hasattr(widget, "min"):
            return [widget.min, widget.value, widget.max]
        return [widget.value]


class Slider(Control):
    def __init__(self, title: str, low: Any, high: Any, step: Any = None):
        if not low <= high or (step is not None and not step > 0):
            raise ValueError(f"a slider needs low ≤ high and step > 0, not {(low, high, step)}")
        if all(isinstance(number, Integral) for number in (low, high, step or 1)):
            widget = ipywidgets.IntSlider(min=low, max=high, step=step or 1)
        else:
            step = step or 2.0 ** math.floor(math.log2((high - low) / 50 or 1))
            widget = ipywidgets.FloatSlider(
                min=float(low), max=float(high), step=float(step), readout_format=".5"
            )
        widget.description = title
        super().__init__(widget)
        # As decimals, so that the third stop of a slider in tenths is 0.3.
        self._low, self._step = Fraction(str(widget.min)), Fraction(str(widget.step))
        self._count = math.floor((Fraction(str(widget.max)) - self._low) / self._step)
        self.set(self._stop(self._count // 2))
        widget.observe(self._on_slide, "value")

    def _stop(self, index: int) -> Any:
        return type(self.widget.min)(self._low + index * self._step)

    @property
    def value(self) -> Any:
        return self._value

    def set(self, value: Any) -> None:
        kind, low, high = type(self.widget.min), self.widget.min, self.widget.max
        if not low <= kind(value) <= high or (kind is int and value != int(value)):
            raise ValueError(f"{value!r} is not on its slider of {kind.__name__}s, {low} to {high}")
        self._value = self.widget.value = kind(value)

    def _on_slide(self, change: Any) -> None:
        if change.new == self._value:
            return
        # The browser pulls a value set between stops to the nearest one; that is not a move.
        between_stops = self._value != self._nearest_stop(self._value)
        stop = self._nearest_stop(change.new)
        if not (
            between_stops
            and change.old == self._value
            and abs(stop - self._value) <= 0.501 * self.widget.step
        ):
            self._value = stop

    def _nearest_stop(self, value: float) -> Any:
        return self._stop(min(round((value - self.widget.min) / self.widget.step), self._count))

    def samples(self) -> list[Any]:
        count = self._count
        stops = range(count + 1) if count <= 24 else [count * i // 8 for i in range(9)]
        return [self._stop(index) for index in stops]


class Stepper(Slider):
    def __init__(self, title: str, steps: Steps):
        self._play = ipywidgets.Play(max=steps.last, interval=steps.interval, show_repeat=False)
        self._was_stopped = False
        super().__init__(title, 0, steps.last)
        self.set(0)
        self._play.observe(self._on_play, ["value", _PLAYING])
        self.widget.observe(lambda change: setattr(self._play, "value", change.new), "value")
        buttons = [self._button("Back", -1), self._button("Next", +1), self._play]
        self.row = ipywidgets.VBox([self.widget, ipywidgets.HBox(buttons)])
        self.row.children[1].add_class("geomlib-buttons")

    def set(self, value: Any) -> None:
        self._stop_playing()
        super().set(value)

    def _stop_playing(self) -> None:
        if getattr(self._play, _PLAYING):
            self._was_stopped = True
            setattr(self._play, _PLAYING, False)

    def _on_play(self, _change: Any) -> None:
        if getattr(self._play, _PLAYING):
            self._was_stopped = False
        # The browser may have sent a step before it heard of the stop. Step 0 is its Stop button.
        if self._was_stopped and self._play.value > 0:
            self._play.value = self.widget.value
        else:
            self.widget.value = self._play.value

    def _button(self, text: str, change: int) -> Any:
        def step(_button: Any) -> None:
            self._stop_playing()
            self.widget.value += change

        button = ipywidgets.Button(description=text)
        button.on_click(step)
        return button


class Choice(Control):
    """The widget holds the names only, so the items may be anything."""

    def __init__(self, title: str, items: Mapping[str, Any]):
        if not items:
            raise ValueError("a choice needs at least one item")
        self._items = dict(items)
        super().__init__(ipywidgets.Dropdown(options=list(items), description=title))

    @property
    def value(self) -> Any:
        return self._items[self.widget.value]

    def set(self, value: Any) -> None:
        """Choose an item, or the item of that name."""
        names = [name for name, item in self._items.items() if item is value]
        names = names or [n for n, item in self._items.items() if _same(value, item, n)]
        if not names:
            raise ValueError(f"{value!r} is not among its choices, {list(self._items)}")
        self.widget.value = names[0]

    def samples(self) -> list[Any]:
        return list(self._items.values())


def _same(value: Any, *candidates: Any) -> bool:
    return any((value == candidate) is True for candidate in candidates)


def control_for(title: str, spec: Any, default: Any = NO_DEFAULT) -> Control:
    """The control that `spec` describes, starting at `default` if there is one."""
    control: Control
    title = re.sub(r"[\\$]", r"\\\g<0>", title)  # ipywidgets hands descriptions to MathJax.
    if isinstance(spec, ipywidgets.ValueWidget):
        if getattr(spec, "description", None) == "":
            spec.description = title
        return Control(spec, is_users_widget=True)
    if isinstance(spec, bool):
        return Control(ipywidgets.Checkbox(spec, description=title, indent=False))
    if isinstance(spec, Steps):
        control = Stepper(title, spec)
    elif isinstance(spec, range) and spec:
        control = Slider(title, min(spec), max(spec), abs(spec.step))
    elif isinstance(spec, tuple) and len(spec) in (2, 3) and all(isinstance(n, Real) for n in spec):
        control = Slider(title, *spec)
    elif isinstance(spec, Mapping):
        control = Choice(title, {str(name): item for name, item in spec.items()})
    elif isinstance(spec, list):
        items = {getattr(item, "__name__", str(item)): item for item in spec}
        if len(items) < len(spec):
            raise ValueError(f"two of {spec} read the same; name them in a dictionary")
        control = Choice(title, items)
    else:
        raise TypeError(
            f"{spec!r} is no control; give (low, high), a list, a bool, Steps, a widget or a shape"
        )
    if default is not NO_DEFAULT:
        control.set(default)
    return control

"""The colours and the matplotlib style of every figure."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import RcParams, rcParams
from matplotlib.colors import to_rgb
from matplotlib.rcsetup import cycler
from matplotlib.typing import ColorType

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
YELLOW = "#f0e442"
GREY = "#8a8f98"
INK = "#1f2430"

CYCLE = cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY])

PIXELS_PER_INCH = 100
SHARPNESS = 1.5  # Pixels stored in an image for each pixel shown.
FILL_OPACITY = 0.22

_STYLING = threading.RLock()
_SETTINGS: dict[Any, Any] = {
    "axes.edgecolor": "#c4c8cf",
    "axes.facecolor": "white",
    "axes.labelcolor": INK,
    "axes.labelsize": 12,
    "axes.titlesize": 13,
    "axes.titley": 1.0,
    "figure.facecolor": "white",
    "font.family": "DejaVu Sans",
    "font.size": 12,
    "grid.color": "#e6e8ec",
    "image.interpolation": "none",
    "legend.fontsize": 11,
    "lines.linewidth": 2,
    "text.color": INK,
    "xtick.color": "#596070",
    "xtick.labelsize": 10,
    "xtick.major.size": 0,
    "ytick.color": "#596070",
    "ytick.labelsize": 10,
    "ytick.major.size": 0,
}
_STYLE = dict(RcParams(_SETTINGS))  # Validated once, not at every frame.


@contextmanager
def styled() -> Iterator[None]:
    """Use the style in this block. Unlike `rc_context`, it does not copy every other setting."""
    # The settings are global, and a kernel may draw a frame on one thread while a cell runs.
    with _STYLING:
        before = {name: rcParams[name] for name in _STYLE}
        _put(_STYLE)
        try:
            yield
        finally:
            _put(before)


def _put(settings: dict[Any, Any]) -> None:
    for name, value in settings.items():
        rcParams._set(name, value)  # Documented as stable, for all its underscore.


def legible(color: ColorType) -> tuple[float, float, float]:
    """The colour, darkened if need be so that text in it reads on white."""
    red, green, blue = to_rgb(color)
    brightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    factor = 0.44 / max(brightness, 0.44)
    return red * factor, green * factor, blue * factor

"""Points as the float arrays that matplotlib draws."""

from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]


def xy(points: Any) -> Floats:
    """A point, a batch or a sequence of points, as an array of shape (..., 2)."""
    array = np.asarray(points, dtype=float)
    if array.shape[-1:] != (2,):
        raise ValueError(f"expected a point such as (1, 2), or several, but got {points!r}")
    return array


def include(ax: Axes, points: Floats) -> None:
    """Make room for the points, unless the view is fixed."""
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        ax.update_datalim(points.reshape(-1, 2))
        ax.autoscale_view()

"""Points as the float arrays that matplotlib draws, and the artists that hold them."""

from typing import Any, TypeAlias

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform, TransformedPath
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
_ANY_PATH = TransformedPath(Path.unit_rectangle(), IdentityTransform())


def xy(points: Any) -> Floats:
    """A point, a batch or a sequence of points, as an array of shape (..., 2)."""
    array = np.asarray(points, dtype=float)
    if array.shape[-1:] != (2,):
        raise ValueError(f"expected a point such as (1, 2), or several, but got {points!r}")
    return array


def attach(ax: Axes, artist: Artist) -> None:
    """Add an artist, clipped to the axes' own box. `add_artist` alone makes a new one for each."""
    artist.set_clip_box(ax.bbox)
    artist.set_clip_path(_ANY_PATH)
    ax.add_artist(artist)
    artist.set_clip_path(None)


def include(ax: Axes, points: Floats) -> None:
    """Make room for the points, unless the view is fixed."""
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        ax.update_datalim(points.reshape(-1, 2))
        ax.autoscale_view()

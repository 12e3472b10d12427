"""Labels that find their own place: near their point, in view, and clear of everything else."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from matplotlib.typing import ColorType

from .coordinates import Floats, attach, xy
from .glyphs import lettering, plain_font, points_to_pixels, write
from .palette import INK
from .stage import axes_for

# Lengths here are in points. A label tries twelve directions at each of these gaps.
_GAPS = np.repeat([0.0, 8, 16, 28, 42], 12)[:, None]
_TURNS = np.tile(np.radians([60, 120, 30, 150, 90, 0, 180, 300, 240, 330, 210, 270]), 5)
_DIRECTIONS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_TO_BOX_EDGE = _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True)
_RELUCTANCE = _GAPS[:, 0] / 3 + np.tile(np.arange(12), 5) / 50
_SAMPLE_SPACING = 4


class Label(Text):
    """Plain text near an anchor. The first label of an axes places them all when it is drawn."""

    def __init__(
        self, anchor: Floats, text: str, color: ColorType, size: float, gap: float, toward: Floats
    ):
        font = plain_font(size)
        super().__init__(
            anchor[0], anchor[1], text, color=color, fontproperties=font, parse_math=False
        )
        self.set_zorder(10)
        self.anchor, self.gap, self.toward = anchor, gap, toward
        self.lettering = lettering(text, font)
        self.box: Floats | None = None  # left, bottom, right, top in pixels; None if out of view

    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes)
        labels = (text for text in self.axes.texts if isinstance(text, Label))
        if self is next(labels):
            _place([self, *labels], self.axes, renderer)
        if self.box is not None and self.get_visible():
            baseline = self.box[1] - self.lettering.bottom * points_to_pixels(renderer)
            write(renderer, self.lettering, self.box[0], baseline, self.get_color())

    def get_window_extent(
        self, renderer: RendererBase | None = None, dpi: float | None = None
    ) -> Bbox:
        return Bbox.null() if self.box is None else Bbox.from_extents(*self.box)


def label(
    point: Any,
    text: str,
    *,
    color: ColorType = INK,
    fontsize: float = 13,
    gap: float = 7,
    toward: Any = (0, 0),
    ax: Axes | None = None,
) -> None:
    """Write plain text `gap` points or more from a point; with no gap, on it if there is room.

    `toward` is the direction that it prefers, such as (0, -1) for below.
    """
    direction = xy(toward) / (np.hypot(*xy(toward)) or 1)
    attach(axes_for(ax), Label(xy(point), str(text), color, fontsize, gap, direction))


def _place(labels: list[Label], ax: Axes, renderer: RendererBase) -> None:
    """Give each label in turn the nearby spot that hides least."""
    scale = points_to_pixels(renderer)
    low, high = ax.bbox.get_points() / scale
    ink = _ink(ax, scale, low, high)
    taken = np.array(
        [
            text.get_window_extent(renderer).get_points() / scale
            for text in ax.texts
            if not isinstance(text, Label)
        ]
    ).reshape(-1, 2, 2)
    anchors = ax.transData.transform([each.anchor for each in labels]) / scale
    for each, anchor in zip(labels, anchors):
        each.box = None
        if not ((low - 1 <= anchor) & (anchor <= high + 1)).all():
            continue
        half = np.array([each.lettering.width, each.lettering.top - each.lettering.bottom]) / 2
        centers = anchor + _DIRECTIONS * (_GAPS + each.gap) + _TO_BOX_EDGE * half
        if each.gap == 0:
            centers[0] = anchor
        centers = np.minimum(np.maximum(centers, low + half + 2), high - half - 2)
        offsets, reach = np.abs(ink - anchor[:, None]), 2 * half + _GAPS.max() + each.gap
        near = ink[:, (offsets[0] < reach[0]) & (offsets[1] < reach[1])]
        cost = _RELUCTANCE - 3 * _DIRECTIONS @ each.toward
        # The further spots matter only if the nearest ring has no clear one.
        cost[:12] += _crowding(centers[:12], half + 2, near, taken)
        if cost.argmin() >= 12:
            cost[12:] += _crowding(centers[12:], half + 2, near, taken)
        best = centers[cost.argmin()]
        box = np.array([best - half, best + half])
        taken = np.concatenate([taken, [box]])
        each.box = box.ravel() * scale


def _crowding(centers: Floats, half: Floats, ink: Floats, taken: Floats) -> Floats:
    """For a box at each centre, a cost for the ink that it hides and the texts that it meets."""
    x, y = centers[:, :1], centers[:, 1:]
    hides = (np.abs(ink[0] - x) < half[0]) & (np.abs(ink[1] - y) < half[1])
    (left, bottom), (right, top) = taken.transpose(1, 2, 0)
    meets = (
        (left < x + half[0]) & (x - half[0] < right) & (bottom < y + half[1]) & (y - half[1] < top)
    )
    return np.asarray(3 * np.sqrt(hides.sum(axis=1)) + 100 * meets.sum(axis=1))


def _ink(ax: Axes, scale: float, low: Floats, high: Floats) -> Floats:
    """Sample points on the markers, lines and outlines that a label should not hide, as x and y."""
    samples, strokes = [np.empty((0, 2))], [np.empty((0, 2))]
    lift = np.full((1, 2), np.nan)
    for line in ax.lines:
        points = line.get_transform().transform(line.get_xydata()) / scale
        if line.get_linestyle() != "None":
            strokes += [points, lift]
        if line.get_marker() != "None":
            around = points[:200, None] + _DIRECTIONS[:12] * line.get_markersize() / 2
            samples.append(around.reshape(-1, 2))
    for patch in ax.patches:
        if patch.get_linewidth():
            path = patch.get_path()
            points = patch.get_transform().transform(path.vertices) / scale
            starts = np.flatnonzero(np.equal(np.asarray(path.codes), Path.MOVETO))
            strokes += [np.insert(points, starts, np.nan, axis=0), lift]
    pen = np.concatenate(strokes)
    start, step = pen[:-1], np.diff(pen, axis=0)
    lengths = np.minimum(np.hypot(*step.T), 4 * np.hypot(*(high - low)))
    counts = np.ceil(np.nan_to_num(lengths) / _SAMPLE_SPACING).astype(int)
    stroke = np.repeat(np.arange(len(counts)), counts)
    along = (np.arange(len(stroke)) - (counts.cumsum() - counts)[stroke]) / counts[stroke]
    ink = np.concatenate([*samples, start[stroke] + step[stroke] * along[:, None]])
    return ink[:: 1 + len(ink) // 5000].T.copy()

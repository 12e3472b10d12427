"""A grid over a polygon that answers at once for points in cells that no edge touches."""

from collections.abc import Callable

import numpy as np

from geomlib._engine.boxtree import box_array, expand_runs
from geomlib.exact import XY, Box, Ends
from geomlib.exact.rational import is_plain
from geomlib.exact.rows import take

ASK = 2  # in place of a location: an edge may touch this cell
MARGIN = 2.0**-20  # in cells; rounding moves a point by less than 2⁻⁴⁰ of one


class Grid:
    def __init__(self, box: Box, edges: Ends, by_ray: Callable[[XY], np.ndarray]) -> None:
        """`by_ray` locates a batch of points exactly."""
        self.by_ray = by_ray
        self.side = int(np.clip(48 * len(edges[0][0]) ** 0.35, 128, 1024))
        left, bottom, right, top = box_array(box)[:, 0]
        # The polygon spans cells 1.5 to side - 1.5, which leaves a clear ring for far points.
        self.origin = left, bottom
        self.scale = (self.side - 3) / (right - left), (self.side - 3) / (top - bottom)
        self.cells: np.ndarray | None = None
        if is_plain(edges[0][0]) and all(2.0**-900 < scale < 2.0**900 for scale in self.scale):
            self.cells = self._label(self._touched(edges))

    def _position(self, p: XY) -> XY:
        (left, bottom), (x_scale, y_scale) = self.origin, self.scale
        return (p[0] - left) * x_scale + 1.5, (p[1] - bottom) * y_scale + 1.5

    def _cell(self, p: XY) -> np.ndarray:
        u, v = (n.clip(0, self.side - 1).astype(np.int32) for n in self._position(p))
        cell: np.ndarray = v * self.side + u
        return cell

    def _touched(self, edges: Ends) -> np.ndarray:
        """Cut the edges into pieces under a cell long, so that each lies in 2 × 2 cells."""
        starts, ends = (np.array(self._position(p)) for p in edges)
        counts = (1.01 * abs(ends - starts).max(axis=0)).astype(np.intp) + 1
        steps = (ends - starts) / counts
        touched = np.zeros(self.side**2, bool)
        blocks = int(counts.sum(dtype=np.int64)) // 100_000 + 1
        for block in np.array_split(np.arange(len(counts)), blocks):
            which, piece = expand_runs(0 * block, counts[block])
            edge = block.take(which)
            step = steps.take(edge, axis=1)
            middle, half = starts.take(edge, axis=1) + (piece + 0.5) * step, abs(step) / 2 + MARGIN
            low, high = (middle - half).astype(np.intp), (middle + half).astype(np.intp)
            for row in low[1] * self.side, high[1] * self.side:
                touched[row + low[0]] = touched[row + high[0]] = True
        return touched

    def _label(self, touched: np.ndarray) -> np.ndarray:
        """Clear cells side by side are all inside or all outside, so ask once for each run.

        A run that wraps to the next row passes through the clear ring, and is outside.
        """
        starts = np.concatenate([[0], np.flatnonzero(touched[1:] != touched[:-1]) + 1])
        clear = starts[::2]
        v, u = np.divmod(clear, self.side)
        (left, bottom), (x_scale, y_scale) = self.origin, self.scale
        centres = (u - 1) / x_scale + left, (v - 1) / y_scale + bottom
        # Far from the origin, a cell may be too small to have a float at its centre.
        usable = (self._cell(centres) == clear).nonzero()[0]
        labels = np.full(len(starts), ASK, np.int8)
        labels[2 * usable] = self.by_ray(take(centres, usable))
        return labels.repeat(np.diff(starts, append=len(touched)))

    def locate(self, p: XY) -> np.ndarray:
        if self.cells is None or object in (p[0].dtype, p[1].dtype):
            return self.by_ray(p)
        answers: np.ndarray = self.cells.take(self._cell(p))
        rows = (answers == ASK).nonzero()[0]
        answers[rows] = self.by_ray(take(p, rows))
        return answers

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
    def __init__(self, box: Box, edges: Ends) -> None:
        self.side = int(np.clip(48 * len(edges[0][0]) ** 0.35, 128, 1024))
        left, bottom, right, top = box_array(box)[:, 0]
        # The polygon spans cells 1.5 to side - 1.5, which leaves a clear ring for far points.
        self.origin = left, bottom
        self.scale = (self.side - 3) / (right - left), (self.side - 3) / (top - bottom)
        in_floats = is_plain(edges[0][0]) and all(2.0**-900 < s < 2.0**900 for s in self.scale)
        self.cells = self._locations(edges) if in_floats else None

    def _position(self, p: XY) -> XY:
        (left, bottom), (x_scale, y_scale) = self.origin, self.scale
        return (p[0] - left) * x_scale + 1.5, (p[1] - bottom) * y_scale + 1.5

    def _locations(self, edges: Ends) -> np.ndarray:
        """Cut the edges into pieces under a cell long, so that each lies in 2 × 2 cells.

        Along the middle of a row of cells, each piece that crosses it swaps inside and outside.
        """
        starts, ends = (np.array(self._position(p)) for p in edges)
        counts = (1.01 * abs(ends - starts).max(axis=0)).astype(np.intp) + 1
        touched, swaps = np.zeros((2, self.side**2), np.int8)
        blocks = int(counts.sum(dtype=np.int64)) // 100_000 + 1
        for block in np.array_split(np.arange(len(counts)), blocks):
            which, piece = expand_runs(0 * block, counts[block])
            start, end, count = (n.take(block.take(which), axis=-1) for n in (starts, ends, counts))
            p, q = (start * (1 - t) + end * t for t in (piece / count, (piece + 1) / count))
            low, high = np.array([np.minimum(p, q) - MARGIN, np.maximum(p, q) + MARGIN], np.intp)
            for row in low[1] * self.side, high[1] * self.side:
                touched[row + low[0]] = touched[row + high[0]] = 1
            one, other = np.array([p[1] - 0.5, q[1] - 0.5], np.intp)  # the middle below each end
            np.add.at(swaps, np.maximum(one, other) * self.side + low[0], np.int8(one != other))
        return np.where(touched, ASK, (swaps.cumsum(dtype=np.int8) & 1) * 2 - 1)

    def locate(self, p: XY, by_ray: Callable[[XY], np.ndarray]) -> np.ndarray:
        if self.cells is None or object in (p[0].dtype, p[1].dtype):
            return by_ray(p)
        u, v = (n.clip(0, self.side - 1).astype(np.int32) for n in self._position(p))
        answers: np.ndarray = self.cells.take(v * self.side + u)
        rows = (answers == ASK).nonzero()[0]
        answers[rows] = by_ray(take(p, rows))
        return answers

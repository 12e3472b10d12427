"""A packed tree of bounding boxes, searched for many queries at a time.

Boxes are float arrays whose first axis holds left, bottom, right and top. Rounding coordinates
to floats keeps their order, so a search may offer too many candidates but never too few.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np

from geomlib.algorithms.rectangles import boxes_meet
from geomlib.exact import Box, Ends
from geomlib.exact.rational import approximate
from geomlib.exact.rows import map_numbers, take
from geomlib.exact.values import estimate_error

FAN = 8
STEP = 4096  # nodes opened at once; it bounds the memory, and keeps the work in the cache

Pairs: TypeAlias = tuple[np.ndarray, np.ndarray]
# Given queries (m) and the sides of some boxes (4, k, m), which boxes each query needs (k, m).
Selector: TypeAlias = Callable[[np.ndarray, Any], np.ndarray]
# Given a level, queries (m) and a node for each (m), which of those pairs to keep.
Sieve: TypeAlias = Callable[[int, np.ndarray, np.ndarray], np.ndarray]
CROWDED = 4  # the areas of one level's boxes, added up, over that of the box around them all


def box_array(box: Box) -> np.ndarray:
    """A box, or a batch of them, as an array of shape (4, m)."""
    sides = [approximate(side) for corner in box for side in corner]
    array = np.empty((4, np.broadcast(*sides).size))
    array[0], array[1], array[2], array[3] = sides
    return array


def meeting(box: Box) -> Selector:
    """Select the boxes that meet this one, or each query's row of a batch of them."""
    rounded = map_numbers(approximate, box)
    return lambda queries, sides: boxes_meet(take(rounded, queries), _as_box(sides))


def _as_box(sides: Any) -> Box:
    left, bottom, right, top = sides
    return (left, bottom), (right, top)


def true_cells(mask: np.ndarray) -> Pairs:
    """`mask.nonzero()` for two dimensions, where NumPy's own is several times slower."""
    cells = mask.ravel().nonzero()[0]
    rows = cells // mask.shape[1]  # this is quick, but `divmod` and `%` are not
    return rows, cells - rows * mask.shape[1]


def expand_runs(starts: np.ndarray, counts: np.ndarray) -> Pairs:
    """So many numbers from each start, one run after another: the run of each, and the number."""
    runs = np.arange(len(counts)).repeat(counts)
    return runs, np.arange(len(runs)) + (starts - counts.cumsum() + counts).take(runs)


def packed(i: np.ndarray, j: np.ndarray) -> Any:
    """One number for each pair of indices, which sorts as the pair does."""
    return i.astype(np.int64) << 32 | j  # an index may have only 32 bits


def unpacked(keys: np.ndarray) -> Pairs:
    return (keys >> 32).astype(np.intp), (keys & (2**32 - 1)).astype(np.intp)


def least_in_groups(groups: np.ndarray, *keys: np.ndarray) -> np.ndarray:
    """For each group, the first position at which its keys are least."""
    positions = np.arange(len(groups))
    for key in *keys, positions:
        least = np.full(groups.max(initial=0) + 1, np.inf)
        group, values = groups.take(positions), key.take(positions).astype(float)
        np.minimum.at(least, group, values)
        positions = positions[values == least.take(group)]
    return positions


def in_blocks(a: np.ndarray, b: np.ndarray, step: int = STEP) -> Iterator[Pairs]:
    return ((a[i : i + step], b[i : i + step]) for i in range(0, len(a), step))


class BoxTree:
    """Each node bounds FAN consecutive nodes of the level below, so neighbours should be close."""

    def __init__(self, boxes: np.ndarray) -> None:
        self.boxes = [boxes]  # per level, leaves first: (4, nodes)
        self.children: list[np.ndarray] = []  # the same, grouped by parent: (4, FAN, parents)
        while not self.children or boxes.shape[1] > 1:
            padding = np.full((4, -boxes.shape[1] % FAN), np.nan)  # NaN meets nothing
            grouped = np.hstack([boxes, padding]).reshape(4, -1, FAN).transpose(0, 2, 1).copy()
            boxes = np.vstack([np.fmin.reduce(grouped[:2], 1), np.fmax.reduce(grouped[2:], 1)])
            self.children.append(grouped)
            self.boxes.append(boxes)

    def _open(self, level: int, queries: np.ndarray, nodes: np.ndarray, select: Selector) -> Pairs:
        wanted = select(queries, self.children[level - 1].take(nodes, axis=2))
        pair, child = true_cells(wanted.T)  # siblings stay together, and so near in memory
        return queries.take(pair), nodes.take(pair) * FAN + child

    def search(self, count: int, select: Selector, sift: Sieve | None = None) -> Iterator[Pairs]:
        """(query, leaf) pairs, in blocks, for the queries 0 to count - 1.

        `sift` is a finer and slower test, used only where the search is spreading.
        """

        def descend(level: int, queries: np.ndarray, nodes: np.ndarray) -> Iterator[Pairs]:
            for block in in_blocks(queries, nodes):
                below = self._open(level, *block, select)
                if sift and level > 1 and len(below[0]) > 1.5 * len(block[0]) + 256:
                    kept = sift(level - 1, *below)
                    below = below[0][kept], below[1][kept]
                if len(below[0]):
                    yield from descend(level - 1, *below) if level > 1 else [below]

        return descend(len(self.children), np.arange(count), np.zeros(count, np.intp))

    def join(self, other: "BoxTree") -> Iterator[Pairs]:
        """Pairs of leaves whose boxes meet, in blocks. Joined to itself: the pairs i < j."""

        def descend(mine: int, theirs: int, i: np.ndarray, j: np.ndarray) -> Iterator[Pairs]:
            if other is self and mine == theirs:
                wanted = i <= j if mine else i < j
                i, j = i[wanted], j[wanted]
            if mine == theirs == 0:
                yield i, j
                return
            for i_block, j_block in in_blocks(i, j):
                if mine > theirs:
                    select = meeting(_as_box(other.boxes[theirs]))
                    js, below = self._open(mine, j_block, i_block, select)
                    yield from descend(mine - 1, theirs, below, js)
                else:
                    select = meeting(_as_box(self.boxes[mine]))
                    pairs = other._open(theirs, i_block, j_block, select)
                    yield from descend(mine, theirs - 1, *pairs)

        root = np.zeros(1, np.intp)
        return descend(len(self.children), len(other.children), root, root)


def _typical_size(boxes: np.ndarray) -> np.ndarray:
    """The mean width and height of a sample, less the largest hundredth."""
    sample = boxes[:, :: boxes.shape[1] // 1000 + 1]
    sizes = np.sort(sample[2:] - sample[:2], axis=1)
    typical: np.ndarray = sizes[:, : sizes.shape[1] - sizes.shape[1] // 100].mean(axis=1)
    return typical


@np.errstate(all="ignore")
def sort_boxes(boxes: np.ndarray, partners: np.ndarray) -> np.ndarray:
    """Reorder the boxes in place, so that neighbours are close, and give the order.

    They are sorted and split in four, and so on down. Each run is sorted on the axis along which
    its boxes are spread most thinly for their size, which helps when all boxes share an x range.
    The partners are boxes like those that it will be searched for.
    """
    count, partner_size = boxes.shape[1], _typical_size(partners)
    centres = (boxes[:2] / 2 + boxes[2:] / 2).ravel()
    order = np.arange(count)
    for level in range(count.bit_length() // 2, 0, -1):
        span = 2 * 4**level
        whole = count - count % span
        for runs in order[:whole].reshape(-1, span), order[None, whole:]:
            if runs.size:
                sample = boxes.take(runs[:, :: runs.shape[1] // 17 + 1].T, axis=1)
                middles = sample[:2] + sample[2:]
                spread = middles.max(axis=1) - middles.min(axis=1)
                size = (sample[2:] - sample[:2]).mean(axis=1) + partner_size[:, None]
                thinness = spread / (size + spread.max(axis=0) * 2.0**-40)
                keys = centres.take(runs + count * (thinness[1] > thinness[0])[:, None])
                starts = np.arange(len(runs))[:, None] * runs.shape[1]
                runs[:] = runs.take(keys.argsort(axis=1) + starts)
    for side in boxes:
        side[:] = side.take(order)
    return order


class EdgeTree(BoxTree):
    """It has slanted bounds too, for long diagonal edges that lie apart in boxes that overlap.

    Each node also lies in a strip parallel to its longest edge. A segment misses the node if it
    stays to one side of that strip, or if the node's box stays to one side of it.
    """

    @np.errstate(all="ignore")
    def __init__(self, edges: Ends, boxes: np.ndarray) -> None:
        super().__init__(boxes)
        self.edges, self.order = edges, np.arange(boxes.shape[1])  # the edge at each leaf
        self.levels: dict[int, np.ndarray] = {}
        *areas, whole = [(b[2] - b[0]) @ (b[3] - b[1]) for b in self.boxes[1:]]
        if max(areas, default=0) > CROWDED * whole:  # as in a spiral, or among scattered holes
            self.order = sort_boxes(boxes, boxes)
            super().__init__(boxes)

    def _strips(self, level: int) -> np.ndarray:
        """Per node: a normal, and the least and greatest product of it with a vertex."""
        if level not in self.levels:
            table = np.array([*self.edges[0], *self.edges[1]]).take(self.order, axis=1)
            padded = np.pad(table, ((0, 0), (0, -table.shape[1] % FAN**level)), "edge")
            ax, ay, bx, by = padded.reshape(4, -1, FAN**level)
            longest = (abs(bx - ax) + abs(by - ay)).argmax(axis=1)[:, None]
            nx, ny = (np.take_along_axis(side, longest, 1) for side in (by - ay, ax - bx))
            shadows = np.hstack([nx * ax + ny * ay, nx * bx + ny * by])
            self.levels[level] = np.array([nx[:, 0], ny[:, 0], shadows.min(1), shadows.max(1)])
        return self.levels[level]

    @np.errstate(all="ignore")
    def may_meet(self, lines: Any, bounded: bool, level: int, queries: Any, nodes: Any) -> Any:
        """Which of the nodes might meet their query's segment, or else line: a `Sieve`."""
        ax, ay, bx, by = ends = lines.take(queries, axis=1)
        slack = estimate_error(np.maximum(abs(ends).max(axis=0), abs(self.boxes[-1]).max()))

        left, bottom, right, top = self.boxes[level].take(nodes, axis=1)
        dx, dy = bx - ax, by - ay
        offset = abs(dx * (bottom + top - 2 * ay) - dy * (left + right - 2 * ax))
        reach = abs(dx) * (top - bottom + slack) + abs(dy) * (right - left + slack)
        misses: np.ndarray = offset > reach + 2.0**-1000
        if bounded:
            nx, ny, low, high = self._strips(level).take(nodes, axis=1)
            start, end = nx * ax + ny * ay, nx * bx + ny * by
            apart = np.maximum(low - np.maximum(start, end), np.minimum(start, end) - high)
            misses |= apart > (abs(nx) + abs(ny)) * slack + 2.0**-1000
        return ~misses

"""A polygon's edges, arranged so that a question visits only those near its box.

The algorithms say what to ask of an edge; an outline decides which edges to ask, and how: a
plain loop for one small question, a `BoxTree` for large ones, whole columns for a batch.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from geomlib.bulk.boxtree import BoxTree, Nearest, Selector, box_array, meeting, true_cells
from geomlib.bulk.rows import take
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.exact.rational import LARGEST_FLOAT, approximate
from geomlib.exact.reading import read_pairs
from geomlib.layout import Ring, bounding_box, edges_of, points_of
from geomlib.rectangles import boxes_meet

FEW_EDGES = 96  # up to here, a Python loop is quicker than starting NumPy

Found = Iterator[tuple[np.ndarray, Ends]]  # blocks of: the query's row, and an edge near it


def computable(array: np.ndarray) -> np.ndarray:
    """Ints as floats, which hold them exactly and cannot wrap around."""
    return array.astype(float) if array.dtype.kind == "i" else array


def columns_of(points: Ring) -> XY:
    xs, ys = computable(read_pairs(points, "points")).T
    return np.ascontiguousarray(xs), np.ascontiguousarray(ys)


class Outline:
    """Each method calls `question(edge, *arguments)` on the edges that matter to the box."""

    box: Box

    def anchors(self, target: Box) -> Sequence[XY]:
        """A vertex of each ring; where there is a cheap choice, one likely to be in the target."""
        raise NotImplementedError

    def _rows(self, box: Box) -> int | None:
        """How many queries there are, or None for one that is not part of a batch."""
        raise NotImplementedError

    def _meeting(self, box: Box) -> Found:
        raise NotImplementedError

    def _nearest(self, boxes: np.ndarray, limit: np.ndarray) -> Found:
        raise NotImplementedError

    def any(self, box: Box, question: Callable[..., Truth], *arguments: Any) -> Truth:
        """Whether the answer is yes for some edge whose box meets this box."""
        count = self._rows(box)
        result = np.zeros(1 if count is None else count, bool)
        for rows, edges in self._meeting(box):
            result[rows[question(edges, *take(arguments, rows))]] = True
            if result.all():
                break
        return result.item() if count is None else result

    def sum(self, box: Box, question: Callable[..., Num], *arguments: Any) -> Num:
        """The sum of whole-number answers over the edges whose boxes meet this box."""
        count = self._rows(box)
        result = np.zeros(1 if count is None else count, np.int64)
        for rows, edges in self._meeting(box):
            np.add.at(result, rows, question(edges, *take(arguments, rows)))
        return result.item() if count is None else result

    def least(self, box: Box, limit: Num, question: Callable[..., Num], *arguments: Any) -> Num:
        """The least answer, where answers grow with an edge's distance from a shape in this box.

        Edges further away than the limit may be passed over. With none left it is infinity.
        """
        count = self._rows(box)
        result = np.full(1 if count is None else count, inf)
        boxes = np.broadcast_to(box_array(box), (4, len(result)))
        with np.errstate(all="ignore"):
            for rows, edges in self._nearest(boxes, np.broadcast_to(limit, len(result))):
                np.minimum.at(result, rows, question(edges, *take(arguments, rows)))
        return result.item() if count is None else result


class SingleOutline(Outline):
    """The rings of one polygon."""

    def __init__(self, rings: Sequence[Ring]) -> None:
        self._rings = rings
        self.size = sum(map(len, rings))
        self.memo: dict[str, Any] = {}  # what the algorithms have found out about it
        if self.size <= FEW_EDGES:
            xs, ys = zip(*[point for ring in rings for point in points_of(ring)], strict=True)
            self.box = (min(xs), min(ys)), (max(xs), max(ys))
        else:
            xs, ys = self.edge_columns[0]
            self.box = _item_pair(xs, ys, np.argmin), _item_pair(xs, ys, np.argmax)

    @cached_property
    def rings(self) -> list[tuple[XY, ...]]:
        return [points_of(ring) for ring in self._rings]

    @cached_property
    def edges(self) -> list[Ends]:
        return [edge for ring in self.rings for edge in edges_of(ring)]

    @cached_property
    def edge_columns(self) -> Any:
        rings = [np.array(columns_of(ring)) for ring in self._rings]
        starts, ends = np.hstack(rings), np.hstack([np.roll(ring, -1, axis=1) for ring in rings])
        return tuple(starts), tuple(ends)

    @cached_property
    def tree(self) -> BoxTree:
        return BoxTree(box_array(bounding_box(*self.edge_columns)))

    def anchors(self, target: Box) -> Sequence[XY]:
        return [points_of(ring[:1])[0] for ring in self._rings]

    def _rows(self, box: Box) -> int | None:
        return len(box[0][1]) if type(box[0][1]) is np.ndarray else None

    def _is_small(self, box: Box) -> bool:
        return self.size <= FEW_EDGES and type(box[0][1]) is not np.ndarray

    def _search(self, count: int, select: Selector) -> Found:
        for rows, leaves in self.tree.search(count, select):
            yield rows, take(self.edge_columns, leaves)

    def _meeting(self, box: Box) -> Found:
        boxes = box_array(box)
        return self._search(boxes.shape[1], meeting(boxes))

    def _nearest(self, boxes: np.ndarray, limit: np.ndarray) -> Found:
        return self._search(len(limit), Nearest(boxes, limit, abs(self.tree.boxes[-1]).max()))

    def _few_meeting(self, box: Box) -> list[Ends]:
        (left, bottom), (right, top) = box
        return [
            (a, b)
            for ring in self._rings
            for a, b in edges_of(points_of(ring))
            if (a[1] <= top or b[1] <= top)
            and (a[1] >= bottom or b[1] >= bottom)
            and (a[0] <= right or b[0] <= right)
            and (a[0] >= left or b[0] >= left)
        ]

    def any(self, box: Box, question: Callable[..., Truth], *arguments: Any) -> Truth:
        if self._is_small(box):
            return any(question(edge, *arguments) for edge in self._few_meeting(box))
        return super().any(box, question, *arguments)

    def sum(self, box: Box, question: Callable[..., Num], *arguments: Any) -> Num:
        if self._is_small(box):
            return sum([question(edge, *arguments) for edge in self._few_meeting(box)])
        return super().sum(box, question, *arguments)

    def least(self, box: Box, limit: Num, question: Callable[..., Num], *arguments: Any) -> Num:
        if self.size <= 12 and self._is_small(box):  # beyond that, pruning pays for its start-up
            return min([question(edge, *arguments) for edge in self.edges])
        return super().least(box, limit, question, *arguments)

    def edges_in(self, box: Box) -> list[Ends]:
        """The edges whose boxes meet this one, in ring order."""
        if self.size <= FEW_EDGES:
            return self._few_meeting(box)
        return self.edges_where(lambda edge: boxes_meet(bounding_box(*edge), box))

    def edges_where(self, question: Callable[[Ends], Truth]) -> list[Ends]:
        if self.size <= FEW_EDGES:
            return list(filter(question, self.edges))
        return [self.edges[i] for i in np.flatnonzero(question(self.edge_columns)).tolist()]

    def contacts(
        self, segments: Sequence[Ends], meet: Callable[[Ends, Ends], Truth]
    ) -> Iterator[tuple[int, int]]:
        """Each (i, j) for which segment i meets edge j."""
        if len(segments) * self.size <= 4 * FEW_EDGES:
            for i, segment in enumerate(segments):
                yield from ((i, j) for j, edge in enumerate(self.edges) if meet(segment, edge))
            return
        columns = columns_of([a for a, _ in segments]), columns_of([b for _, b in segments])
        for i, j in self.tree.search(len(segments), meeting(box_array(bounding_box(*columns)))):
            met = meet(take(columns, i), take(self.edge_columns, j))
            yield from zip(i[met].tolist(), j[met].tolist(), strict=True)

    def ask_each(self, question: Callable[[XY, Outline], Any], points: Sequence[XY]) -> list[Any]:
        """`question(point, self)` for every point."""
        if len(points) * self.size <= 4 * FEW_EDGES:
            return [question(point, self) for point in points]
        answers: list[Any] = question(columns_of(points), self).tolist()
        return answers


class BatchOutline(Outline):
    """Some rows of a batch of small polygons. Query i goes to polygon i."""

    def __init__(self, columns: XY, rows: np.ndarray, box: Box) -> None:
        self._columns, self._chosen, self.box = columns, rows, box

    def take(self, rows: np.ndarray) -> BatchOutline:
        return BatchOutline(self._columns, self._chosen.take(rows), take(self.box, rows))

    @cached_property
    def _vertices(self) -> XY:
        """Closed rings, of shape (k + 1, rows)."""
        xs, ys = (computable(column.take(self._chosen, axis=1)) for column in self._columns)
        return xs, ys

    @np.errstate(all="ignore")
    def anchors(self, target: Box) -> Sequence[XY]:
        (xs, ys), (left, bottom, right, top) = self._vertices, box_array(target)
        dx, dy = approximate(xs) - (left + right) / 2, approximate(ys) - (bottom + top) / 2
        count = len(self._chosen)
        nearest = (dx * dx + dy * dy).argmin(axis=0) * count + np.arange(count)
        return [(xs.take(nearest), ys.take(nearest))]

    def _rows(self, box: Box) -> int:
        return len(self._chosen)

    def _edges(self, chosen: np.ndarray) -> Found:
        corner, rows = true_cells(chosen)
        if len(rows):
            start = corner * len(self._chosen) + rows
            yield (
                rows,
                (take(self._vertices, start), take(self._vertices, start + len(self._chosen))),
            )

    def _meeting(self, box: Box) -> Found:
        (xs, ys), ((left, bottom), (right, top)) = self._vertices, box
        sides = xs >= left, xs <= right, ys >= bottom, ys <= top
        a, b, c, d = (side[:-1] | side[1:] for side in sides)
        return self._edges(a & b & c & d)

    def _nearest(self, boxes: np.ndarray, limit: np.ndarray) -> Found:
        xs, ys = map(approximate, self._vertices)
        low, high = bounding_box((xs[:-1], ys[:-1]), (xs[1:], ys[1:]))
        select = Nearest(boxes, limit, abs(box_array(self.box)).max(axis=0))
        return self._edges(select(np.arange(len(limit)), np.array([*low, *high])))


def whole_plane(like: XY) -> Box:
    """The box of a line, with as many rows as the point has."""
    edge = np.full(len(like[0]), LARGEST_FLOAT) if type(like[0]) is np.ndarray else LARGEST_FLOAT
    return (-edge, -edge), (edge, edge)


def _item_pair(xs: Any, ys: Any, position: Callable[[Any], Any]) -> XY:
    return xs.item(position(xs)), ys.item(position(ys))

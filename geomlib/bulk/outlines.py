"""A polygon's edges, arranged so that a question visits only those near its box.

The algorithms say what to ask of an edge; an outline decides which edges to ask, and how: a
plain loop for one small question, a `BoxTree` for large ones, whole columns for a batch.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, pairwise
from math import inf
from typing import Any

import numpy as np

from geomlib.bulk.boxtree import BoxTree, Nearest, Selector, box_array, meeting, true_cells
from geomlib.bulk.rows import take
from geomlib.exact import XY, Box, Ends, Num, Truth
from geomlib.exact.rational import approximate, is_plain, number_array
from geomlib.exact.signs import FEW_ROWS
from geomlib.layout import Ring, bounding_box, edges_of, map_numbers, points_of, unbatch

FEW_EDGES = 96  # up to here, a Python loop is quicker than starting NumPy
SCANNED_EDGES = 50_000  # up to here, one query is quicker through all edges than down the tree

Meet = Callable[[Ends, Ends], Truth]
Found = Iterator[tuple[np.ndarray, Ends]]  # blocks of: the query's row, and an edge near it


def computable(array: np.ndarray) -> np.ndarray:
    """Ints as floats, which hold them exactly and cannot wrap around."""
    return array.astype(float) if array.dtype.kind == "i" else array


def columns_of(points: Ring) -> Any:
    """The x and y of the points, as the two rows of an array."""
    if type(points) is not np.ndarray:
        points = number_array(list(chain.from_iterable(points))).reshape(-1, 2)
    return np.ascontiguousarray(computable(points).T)


class Outline:
    """Each method calls `question(edge, *arguments)` on the edges that matter to the box.

    It may ask a few others too, where coordinates had to be rounded for the search.
    """

    box: Box
    size: int  # edges to a polygon
    edges: list[Ends]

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
                answers = question(edges, *take(arguments, rows))
                np.minimum.at(result, rows, answers.astype(float, copy=False))
        return result.item() if count is None else result


class SingleOutline(Outline):
    """The rings of one polygon."""

    def __init__(self, rings: Sequence[Ring]) -> None:
        self._rings = rings
        self.size = sum(map(len, rings))
        self.memo: dict[str, Any] = {}  # what the algorithms have found out about it
        if self.size <= FEW_EDGES:
            self.rings, self.edges = [], []
            for ring in map(points_of, rings):
                self.rings.append(ring)
                self.edges += edges_of(ring)
            xs, ys = zip(*sum(self.rings, ()), strict=True)
            self.box = (min(xs), min(ys)), (max(xs), max(ys))
        else:
            xs, ys = self.edge_columns[0]
            low = xs.item(xs.argmin()), ys.item(ys.argmin())
            self.box = low, (xs.item(xs.argmax()), ys.item(ys.argmax()))

    @cached_property
    def rings(self) -> list[tuple[XY, ...]]:
        return [points_of(ring) for ring in self._rings]

    @cached_property
    def edges(self) -> list[Ends]:  # type: ignore[override]
        return [edge for ring in self.rings for edge in edges_of(ring)]

    @cached_property
    def edge_columns(self) -> Any:
        rings = [columns_of(ring) for ring in self._rings]
        ends = np.hstack([part for ring in rings for part in (ring[:, 1:], ring[:, :1])])
        return tuple(np.hstack(rings) if len(rings) > 1 else rings[0]), tuple(ends)

    @cached_property
    def is_plain(self) -> bool:
        """Whether floats hold all its coordinates."""
        if self.size <= FEW_EDGES:
            return all(is_plain(x) and is_plain(y) for (x, y), _ in self.edges)
        return is_plain(self.edge_columns[0][0])

    @cached_property
    def tree(self) -> BoxTree:
        return BoxTree(box_array(bounding_box(*self.edge_columns)))

    def anchors(self, target: Box) -> Sequence[XY]:
        return [points_of(ring[:1])[0] for ring in self._rings]

    def _rows(self, box: Box) -> int | None:
        return len(box[0][1]) if type(box[0][1]) is np.ndarray else None

    def _search(self, count: int, select: Selector) -> Found:
        for rows, leaves in self.tree.search(count, select):
            yield rows, take(self.edge_columns, leaves)

    def _meeting(self, box: Box) -> Found:
        boxes = box_array(box)
        return self._search(boxes.shape[1], meeting(boxes))

    def _nearest(self, boxes: np.ndarray, limit: np.ndarray) -> Found:
        return self._search(len(limit), Nearest(boxes, limit, abs(self.tree.boxes[-1]).max()))

    def _few_meeting(self, box: Box) -> list[Ends] | None:
        """For a single query, the edges whose boxes meet it, if a loop is the way to ask them."""
        (left, bottom), (right, top) = box
        if type(bottom) is np.ndarray:
            return None
        if self.size <= FEW_EDGES:
            return [
                (a, b)
                for a, b in self.edges
                if (a[1] <= top or b[1] <= top)
                and (a[1] >= bottom or b[1] >= bottom)
                and (a[0] <= right or b[0] <= right)
                and (a[0] >= left or b[0] >= left)
            ]
        if self.size <= SCANNED_EDGES and self.is_plain:
            found = _reaches(self.edge_columns, map_numbers(approximate, box)).nonzero()[0]
            if len(found) <= FEW_ROWS:
                return list(unbatch(take(self.edge_columns, found)))
        return None

    def any(self, box: Box, question: Callable[..., Truth], *arguments: Any) -> Truth:
        if (edges := self._few_meeting(box)) is None:
            return super().any(box, question, *arguments)
        return any(question(edge, *arguments) for edge in edges)

    def sum(self, box: Box, question: Callable[..., Num], *arguments: Any) -> Num:
        if (edges := self._few_meeting(box)) is None:
            return super().sum(box, question, *arguments)
        return sum([question(edge, *arguments) for edge in edges])

    def edges_where(self, question: Callable[[Ends], Truth]) -> list[Ends]:
        """In ring order."""
        if self.size <= FEW_EDGES:
            return list(filter(question, self.edges))
        with np.errstate(all="ignore"):
            chosen = np.flatnonzero(question(self.edge_columns))
        return list(unbatch(take(self.edge_columns, chosen)))

    def contacts(self, segments: Sequence[Ends], meet: Meet) -> Iterator[tuple[int, Ends]]:
        """Each edge that meets one of the segments, after that segment's position."""
        if self.size <= FEW_EDGES and len(segments) <= FEW_EDGES:
            for i, segment in enumerate(segments):
                near = self._few_meeting(bounding_box(*segment)) or ()
                yield from [(i, edge) for edge in near if meet(segment, edge)]
            return
        starts, ends = (tuple(columns_of(points)) for points in zip(*segments, strict=True))
        for rows, edges in self._meeting(bounding_box(starts, ends)):
            met = meet(take((starts, ends), rows), edges).nonzero()[0]
            yield from zip(rows[met].tolist(), unbatch(take(edges, met)), strict=True)

    def self_contacts(self, meet: Meet) -> Iterator[tuple[int, int]]:
        """Each (i, j), i < j, for which edges i and j meet and are not neighbours in a ring."""
        following: list[int] = []
        for ring in self._rings:
            following += [*range(len(following) + 1, len(following) + len(ring)), len(following)]
        if self.size <= FEW_ROWS:
            for i, j in combinations(range(self.size), 2):
                if following[i] != j and following[j] != i and meet(self.edges[i], self.edges[j]):
                    yield i, j
            return
        after = np.array(following)
        for first, second in self.tree.join(self.tree):
            apart = (after[first] != second) & (after[second] != first)
            first, second = first[apart], second[apart]
            met = meet(take(self.edge_columns, first), take(self.edge_columns, second))
            yield from zip(first[met].tolist(), second[met].tolist(), strict=True)

    def ask_each(self, question: Callable[[XY, Outline], Any], points: Sequence[XY]) -> list[Any]:
        """`question(point, self)` for every point."""
        if len(points) <= (FEW_ROWS if self.size <= FEW_EDGES else 2):
            return [question(point, self) for point in points]
        with np.errstate(all="ignore"):
            answers: list[Any] = question(tuple(columns_of(points)), self).tolist()
        return answers


class BatchOutline(Outline):
    """Some rows of a batch of small polygons. Query i goes to polygon i."""

    def __init__(self, columns: XY, rows: np.ndarray, box: Box) -> None:
        self._columns, self._chosen, self.box = columns, rows, box
        self.size = len(columns[0]) - 1

    @cached_property
    def edges(self) -> list[Ends]:  # type: ignore[override]
        return list(pairwise(zip(*self._vertices, strict=True)))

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
        xs, ys = self._vertices
        return self._edges(_reaches(((xs[:-1], ys[:-1]), (xs[1:], ys[1:])), box))

    def _nearest(self, boxes: np.ndarray, limit: np.ndarray) -> Found:
        xs, ys = map(approximate, self._vertices)
        low, high = bounding_box((xs[:-1], ys[:-1]), (xs[1:], ys[1:]))
        select = Nearest(boxes, limit, abs(box_array(self.box)).max(axis=0))
        return self._edges(select(np.arange(len(limit)), np.array([*low, *high])))


def whole_plane(like: XY) -> Box:
    """The box of a line, with as many rows as the point has."""
    edge = np.full(len(like[0]), inf) if type(like[0]) is np.ndarray else inf
    return (-edge, -edge), (edge, edge)


def _reaches(edges: Ends, box: Box) -> np.ndarray:
    """Which edges have boxes that meet this one, without building those boxes."""
    (a, b), ((left, bottom), (right, top)) = edges, box
    level: np.ndarray = ((a[1] >= bottom) | (b[1] >= bottom)) & ((a[1] <= top) | (b[1] <= top))
    level &= ((a[0] >= left) | (b[0] >= left)) & ((a[0] <= right) | (b[0] <= right))
    return level

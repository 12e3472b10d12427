"""All intersecting pairs: boxes that overlap first, then the exact test on those alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from geomlib._engine.batches import chunk_size, corner_count, operand
from geomlib._engine.boxtree import (
    BoxTree,
    Pairs,
    box_array,
    packed,
    sort_boxes,
    true_cells,
    unpacked,
)
from geomlib._engine.outlines import MANY_CORNERS
from geomlib._engine.storage import points_of, polygon_columns
from geomlib.algorithms.rectangles import boxes_meet, grown_box
from geomlib.exact import Num
from geomlib.exact.rational import number_array
from geomlib.shapes import Polygon, Shape

SMALL_TABLE = 2**17  # pairs of boxes: up to here, comparing them all beats building trees
BLOCK = 2**18  # candidates gathered before they are tested

Rows: TypeAlias = tuple[Sequence[Shape], np.ndarray | None]  # shapes, and perhaps the row of each


class ShapeGroups:
    """Shapes of any kinds, as groups that the exact test can take at once.

    A group is a batch, or one polygon that is too large or has holes.
    """

    def __init__(self, shapes: Sequence[Shape], margin: Num = 0) -> None:
        groups = list(_groups(shapes))
        self.groups = [group for group, _ in groups]
        self.members = [members for _, members in groups]
        self.size = sum(map(len, self.members))
        self.boxes = np.empty((4, self.size))
        self.group_of, self.row_of = np.empty((2, self.size), np.intp)
        for number, (group, members) in enumerate(groups):
            self.boxes[:, members] = box_array(
                grown_box(group._box, margin) if margin else group._box
            )
            self.group_of[members], self.row_of[members] = number, np.arange(len(members))


def _groups(shapes: Sequence[Shape]) -> Iterator[tuple[Shape, np.ndarray]]:
    """Each group, with its members' places among all the shapes."""
    singles: dict[Any, tuple[list[Any], list[int]]] = defaultdict(lambda: ([], []))
    place = 0
    for shape in shapes:
        key: Any = shape._kind
        if shape._batch_shape:
            if corner_count(shape) <= MANY_CORNERS:
                yield shape, np.arange(place, place + len(shape))
            else:
                yield from ((member, np.array([place + i])) for i, member in enumerate(shape))
            place += len(shape)
            continue
        if key is Polygon:
            key = len(shape._parts[0]) if len(shape._parts) == 1 else 0
            if key > 8:  # fewer groups, at the price of some repeated vertices
                key = 2 ** (key - 1).bit_length() if key <= MANY_CORNERS else 0
        if key:
            parts, places = singles[key]
            parts.append(shape._parts)
            places.append(place)
        else:
            yield shape, np.array([place])
        place += 1
    for key, (parts, places) in singles.items():
        yield _batch(key, parts), np.array(places)


def _batch(key: Any, parts: list[Any]) -> Shape:
    """One batch from single shapes of a kind, or from polygons of at most `key` corners."""
    if type(key) is not int:
        batch: Shape = key._of(_stack(parts), (len(parts),))
        return batch
    rings = [points_of(ring) for (ring,) in parts]
    padded = [ring + ring[-1:] * (key - len(ring)) for ring in rings]  # which changes nothing
    numbers = number_array(list(chain.from_iterable(chain.from_iterable(padded))))
    return Polygon._of(polygon_columns(numbers.reshape(-1, key, 2)), (len(parts),))


def _stack(parts: list[Any]) -> Any:
    """Nested tuples of numbers, one for each shape, as nested tuples of arrays."""
    if type(parts[0]) is not tuple:
        return number_array(parts)
    return tuple([_stack([part[i] for part in parts]) for i in range(len(parts[0]))])


def _candidates(a: ShapeGroups, b: ShapeGroups) -> Iterator[Pairs]:
    if a.size * b.size <= SMALL_TABLE:
        down, across = ((tuple(s[:2]), tuple(s[2:])) for s in (a.boxes[..., None], b.boxes))
        i, j = true_cells(boxes_meet(down, across))
        if len(wanted := np.flatnonzero((i < j) | (b is not a))):
            yield i.take(wanted), j.take(wanted)
        return
    a_order, a_tree = sort_boxes(a.boxes, b.boxes), BoxTree(a.boxes)
    b_order = a_order if b is a else sort_boxes(b.boxes, a.boxes)
    waiting, count = [], 0
    for i, j in a_tree.join(a_tree if b is a else BoxTree(b.boxes)):
        waiting.append((a_order.take(i), b_order.take(j)))
        count += len(i)
        if count >= BLOCK:
            yield tuple(np.hstack(waiting))
            waiting, count = [], 0
    if count:
        yield tuple(np.hstack(waiting))


def confirmed(
    a: ShapeGroups, b: ShapeGroups, candidates: Pairs, meet: Callable[..., Any]
) -> Iterator[Pairs]:
    """Test the candidates, one pair of groups at a time."""
    i, j = candidates
    keys = a.group_of.take(i).astype(np.int64) * len(b.groups) + b.group_of.take(j)
    order = keys.argsort(kind="stable")
    for run in np.split(order, np.flatnonzero(np.diff(keys.take(order))) + 1):
        all_i, all_j = candidates[0].take(run), candidates[1].take(run)
        first, second = a.groups[a.group_of[all_i[0]]], b.groups[b.group_of[all_j[0]]]
        step = chunk_size(first, second)
        for start in range(0, len(all_i), step):
            i, j = all_i[start : start + step], all_j[start : start + step]
            operands = operand(first, a.row_of.take(i)), operand(second, b.row_of.take(j))
            met = np.broadcast_to(meet(*operands), len(i))
            yield i[met], j[met]


@np.errstate(all="ignore")
def find_pairs(first: Rows, second: Rows, meet: Callable[..., Any], tolerance: Num) -> np.ndarray:
    """The pairs of rows, in ascending order. If the second is the first, only those with i < j."""
    (a_shapes, a_rows), (b_shapes, b_rows) = first, second
    margin = tolerance and Fraction(tolerance) / 2
    a = ShapeGroups(a_shapes, margin)
    b = a if second is first else ShapeGroups(b_shapes, margin)
    keys = [np.empty(0, np.int64)]
    for candidates in _candidates(a, b) if a.size and b.size else ():
        for i, j in confirmed(a, b, candidates, lambda s, t: meet(s, t, tolerance)):
            if b is a:
                i, j = np.minimum(i, j), np.maximum(i, j)
            i, j = (n if rows is None else rows.take(n) for n, rows in ((i, a_rows), (j, b_rows)))
            keys.append(packed(i, j))
    flat = np.concatenate(keys)
    keys.clear()
    flat.sort()
    pairs = np.stack(unpacked(flat), axis=1, dtype=np.int64)
    if a_rows is None and b_rows is None:
        return pairs
    # Two rows may meet in several parts, and the parts of one row may meet each other.
    is_new = np.diff(flat, prepend=-1) > 0
    return pairs[is_new & (pairs[:, 0] < pairs[:, 1]) if b is a else is_new]

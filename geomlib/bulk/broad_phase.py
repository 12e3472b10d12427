"""All intersecting pairs: boxes that overlap first, then the exact test on those alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from geomlib.bulk.batches import MANY_CORNERS, chunk_size, corner_count, operand_rows
from geomlib.bulk.boxtree import BoxTree, Pairs, box_array
from geomlib.exact.rational import LARGEST_FLOAT, approximate
from geomlib.exact.reading import read_numbers
from geomlib.layout import bounding_box, points_of, polygon_columns
from geomlib.shapes import Circle, Line, Point, Polygon, Rect, Segment, Shape

BLOCK = 2**18  # candidates gathered before they are tested


class Crowd:
    """Shapes of any kinds, as groups that the exact test can take at once.

    A group is a batch, or one polygon that is too large or has holes.
    """

    def __init__(self, shapes: Shape | Sequence[Shape]) -> None:
        if isinstance(shapes, Shape) and corner_count(shapes) <= MANY_CORNERS:
            groups = [(shapes, np.arange(len(shapes)))]
        else:
            groups = list(_groups(list(shapes)))
        self.groups = [group for group, _ in groups]
        self.size = sum(len(members) for _, members in groups)
        self.boxes = np.empty((4, self.size))
        self.group_of, self.row_of = np.empty((2, self.size), np.int64)
        for number, (group, members) in enumerate(groups):
            self.boxes[:, members] = _boxes(group, len(members))
            self.group_of[members], self.row_of[members] = number, np.arange(len(members))


def _groups(shapes: Sequence[Shape]) -> Iterator[tuple[Shape, np.ndarray]]:
    members: dict[Any, list[int]] = defaultdict(list)
    for i, shape in enumerate(shapes):
        if shape._kind is not Polygon:
            members[shape._kind].append(i)
        elif len(shape._parts) == 1 and len(shape._parts[0]) <= 32:
            members[1 << (len(shape._parts[0]) - 1).bit_length()].append(i)
        else:
            yield shape, np.array([i])
    for key, chosen in members.items():
        yield _batch(key, [shapes[i]._parts for i in chosen]), np.array(chosen)


def _batch(key: Any, parts: list[Any]) -> Shape:
    """One batch from single shapes of a kind, or from polygons of at most `key` corners."""
    if key is Point:
        points = parts
    elif key is Circle:
        points = [point for center, radius in parts for point in (center, (radius, 0))]
    elif key in (Segment, Line, Rect):
        points = [point for ends in parts for point in ends]
    else:  # repeating a vertex changes nothing
        rings = [points_of(ring) for (ring,) in parts]
        points = [point for ring in rings for point in ring + ring[-1:] * (key - len(ring))]
    numbers = read_numbers([n for point in points for n in point], "shapes").reshape(len(parts), -1)
    if type(key) is int:
        return Polygon._of(polygon_columns(numbers.reshape(-1, key, 2)), (len(parts),))
    x, y, *rest = numbers.T.copy()
    columns = (x, y) if key is Point else ((x, y), rest[0] if key is Circle else tuple(rest))
    batch: Shape = key._of(columns, (len(parts),))
    return batch


def _boxes(group: Shape, count: int) -> np.ndarray:
    parts, kind = operand_rows(group, slice(0, count)), group._kind
    if kind is Line:
        return np.array([[-1], [-1], [1], [1]]) * LARGEST_FLOAT
    if kind is Circle:
        (x, y), radius = map(approximate, parts[0]), approximate(parts[1])
        # Rounded outward, with room for the roundings on the way here.
        reach = radius + (np.maximum(abs(x), abs(y)) + radius) * 2.0**-50 + 2.0**-1070
        return box_array(((x - reach, y - reach), (x + reach, y + reach)))
    if kind is Polygon:
        return box_array(parts.box)
    return box_array((parts, parts) if kind is Point else bounding_box(*parts))


def _typical_size(boxes: np.ndarray) -> np.ndarray:
    """The mean width and height of a sample, less the largest hundredth."""
    sample = boxes[:, :: boxes.shape[1] // 1000 + 1]
    sizes = np.sort(sample[2:] - sample[:2], axis=1)
    typical: np.ndarray = sizes[:, : sizes.shape[1] - sizes.shape[1] // 100].mean(axis=1)
    return typical


def _spatial_order(boxes: np.ndarray, partner_size: np.ndarray) -> np.ndarray:
    """An order in which neighbours are close: split in four by x or by y, and so on down.

    Each part is split on the axis along which its boxes are spread most thinly for their size.
    That keeps the tree useful when, say, all boxes share an x range.
    """
    count = boxes.shape[1]
    centres = (boxes[:2] / 2 + boxes[2:] / 2).ravel()
    order = np.arange(count)
    span = 2 * 4 ** (count.bit_length() // 2)
    while span > 2:
        whole = count - count % span
        for parts in order[:whole].reshape(-1, span), order[None, whole:]:
            if parts.size:
                sample = boxes.take(parts[:, :: parts.shape[1] // 17 + 1].T, axis=1)
                middles = sample[:2] + sample[2:]
                spread = middles.max(axis=1) - middles.min(axis=1)
                size = (sample[2:] - sample[:2]).mean(axis=1) + partner_size[:, None]
                thinness = spread / (size + spread.max(axis=0) * 2.0**-40)
                keys = centres.take(parts + count * (thinness[1] > thinness[0])[:, None])
                starts = np.arange(len(parts))[:, None] * parts.shape[1]
                parts[:] = parts.take(keys.argsort(axis=1) + starts)
        span //= 4
    return order


def _candidates(a: Crowd, b: Crowd) -> Iterator[Pairs]:
    a_order = b_order = _spatial_order(a.boxes, _typical_size(b.boxes))
    a_tree = b_tree = BoxTree(a.boxes.take(a_order, axis=1))
    if b is not a:
        b_order = _spatial_order(b.boxes, _typical_size(a.boxes))
        b_tree = BoxTree(b.boxes.take(b_order, axis=1))
    waiting, count = [], 0
    for i, j in a_tree.join(b_tree):
        waiting.append((a_order.take(i), b_order.take(j)))
        count += len(i)
        if count >= BLOCK:
            yield tuple(np.hstack(waiting))
            waiting, count = [], 0
    if count:
        yield tuple(np.hstack(waiting))


def _confirmed(a: Crowd, b: Crowd, candidates: Pairs, meet: Callable[..., Any]) -> Iterator[Pairs]:
    """Test the candidates, one pair of groups at a time."""
    i, j = candidates
    runs = [candidates]
    if len(a.groups) * len(b.groups) > 1:
        keys = a.group_of.take(i) * len(b.groups) + b.group_of.take(j)
        order = keys.argsort()
        ends = np.flatnonzero(np.diff(keys.take(order))) + 1
        runs = list(zip(np.split(i.take(order), ends), np.split(j.take(order), ends), strict=True))
    for all_i, all_j in runs:
        first, second = a.groups[a.group_of[all_i[0]]], b.groups[b.group_of[all_j[0]]]
        step = chunk_size(first, second)
        for start in range(0, len(all_i), step):
            i, j = all_i[start : start + step], all_j[start : start + step]
            operands = operand_rows(first, a.row_of.take(i)), operand_rows(second, b.row_of.take(j))
            met = np.broadcast_to(meet(*operands, first._kind, second._kind), len(i))
            yield i[met], j[met]


@np.errstate(all="ignore")
def find_pairs(a: Crowd, b: Crowd, meet: Callable[..., Any]) -> np.ndarray:
    """The pairs in ascending order. If b is a, each pair once, with i < j."""
    keys = [np.empty(0, np.int64)]
    for candidates in _candidates(a, b) if a.size and b.size else ():
        for i, j in _confirmed(a, b, candidates, meet):
            keys.append(np.minimum(i, j) * b.size + np.maximum(i, j) if b is a else i * b.size + j)
    flat = np.concatenate(keys)
    keys.clear()
    flat.sort()
    pairs = np.empty((len(flat), 2), np.int64)
    np.divmod(flat, b.size, out=(pairs[:, 0], pairs[:, 1]))
    return pairs

"""Answers that learners might give to chapter 16, by exercise."""

import itertools
import math
import operator

import numpy as np

from geomlib import Rect, intersects


def squared_distances(xs, ys, target):
    return (xs - target.center.x) ** 2 + (ys - target.center.y) ** 2


def swept(key, too_late, pair=lambda i, j: (min(i, j), max(i, j)), meet=intersects):
    def box_pairs(boxes):
        order = sorted(range(len(boxes)), key=lambda i: key(boxes[i]))
        for place, i in enumerate(order):
            for j in order[place + 1 :]:
                if too_late(boxes[i], boxes[j]):
                    break
                if meet(boxes[i], boxes[j]):
                    yield pair(i, j)

    return box_pairs


def left(box):
    return box.low.x


def starts_after(a, b):
    return b.low.x > a.high.x


def gridded(span, collect=set):
    def cell_mates(boxes, size):
        cells = [
            set(itertools.product(span(b.low.x, b.high.x, size), span(b.low.y, b.high.y, size)))
            for b in boxes
        ]
        pairs = itertools.combinations(range(len(boxes)), 2)
        return collect((i, j) for i, j in pairs for _ in cells[i] & cells[j])

    return cell_mates


def floored(low, high, size):
    return range(math.floor(low / size), math.floor(high / size) + 1)


def overlapping(boxes, axis):
    spans = [(tuple(box.low)[axis], tuple(box.high)[axis]) for box in boxes]
    return sum(a[0] <= b[1] and b[0] <= a[1] for a, b in itertools.combinations(spans, 2))


def sweeping(
    key=lambda left, right, i: left[i], is_late=operator.gt, reach=4000, by_position=False
):
    def my_sweep(left, right):
        order, pairs = sorted(range(len(left)), key=lambda i: key(left, right, i)), []
        for a, i in enumerate(order):
            for b in range(a + 1, min(a + 1 + reach, len(order))):
                if is_late(left[order[b]], right[i]):
                    break
                pairs.append((a, b) if by_position else (i, order[b]))
        return pairs

    return my_sweep


def every_pair(left, right):
    pairs = itertools.combinations(range(len(left)), 2)
    return [(i, j) for i, j in pairs if left[i] <= right[j] and left[j] <= right[i]]


def with_an_active_list(left, right):
    active, pairs = [], set()
    for start, j in sorted(zip(left, itertools.count())):
        active = [i for i in active if right[i] >= start]
        pairs |= {(j, i) for i in active}
        active.append(j)
    return pairs


WRONG = {
    "my_sweep": [
        sweeping(key=lambda left, right, i: i),
        sweeping(key=lambda left, right, i: right[i]),
        sweeping(is_late=operator.ge),
        every_pair,
        sweeping(reach=1),
        sweeping(by_position=True),
        lambda left, right: 2 * sweeping()(left, right),
    ],
    "circle_box": [
        lambda c: Rect(c.center, c.center + (c.radius, c.radius)),
        lambda c: Rect((-c.radius, -c.radius), (c.radius, c.radius)),
        lambda c: Rect.from_size(*c.center, 2 * c.radius, 2 * c.radius),
    ],
    "fewest_pairs": [
        lambda boxes: overlapping(boxes, 0),
        lambda boxes: max(overlapping(boxes, 0), overlapping(boxes, 1)),
        lambda boxes: sum(intersects(a, b) for a, b in itertools.combinations(boxes, 2)),
    ],
    "on_target": [
        lambda xs, ys, target: squared_distances(xs, ys, target) < target.radius**2,
        lambda xs, ys, target: squared_distances(xs, ys, target) <= target.radius,
        lambda xs, ys, target: xs**2 + ys**2 <= target.radius**2,
        lambda xs, ys, target: bool(squared_distances(xs, ys, target) <= target.radius**2),
    ],
    "box_pairs": [
        swept(left, lambda a, b: b.low.x >= a.high.x),
        swept(left, starts_after, meet=lambda a, b: True),
        swept(left, starts_after, pair=lambda i, j: (i, j)),
        swept(lambda box: box.high.x, starts_after),
    ],
    "cell_mates": [
        gridded(lambda low, high, size: range(int(low / size), int(high / size) + 1)),
        gridded(lambda low, high, size: range(low // size, high // size)),
        gridded(lambda low, high, size: [low // size, high // size]),
        gridded(floored, collect=list),
    ],
}

RIGHT = {
    "my_sweep": [with_an_active_list, lambda left, right: np.array(sweeping()(left, right))],
    "circle_box": [
        lambda c: Rect(c.center + (c.radius, -c.radius), c.center + (-c.radius, c.radius))
    ],
    "fewest_pairs": [lambda boxes: min(overlapping(boxes, 0), overlapping(boxes, 1))],
    "on_target": [lambda *shots: list(np.sqrt(squared_distances(*shots)) <= shots[2].radius)],
    "box_pairs": [swept(lambda box: box.low.y, lambda a, b: b.low.y > a.high.y)],
    "cell_mates": [gridded(floored)],
}

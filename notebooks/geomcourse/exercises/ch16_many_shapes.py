"""The exercises of chapter 16."""

import itertools
import operator
from typing import Any

import numpy as np

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.scenes.ch16_many_shapes import BOXES
from geomlib import Circle, Point, Rect, intersecting_pairs, intersects
from geomlib.figures import BLUE, GREEN, GREY, ORANGE, PURPLE, caption, draw, interval

check = Checker()

Pairs = set[tuple[int, int]]


def draw_shots(ax: Any, xs: np.ndarray, ys: np.ndarray, target: Circle) -> None:
    draw(target, color=BLUE)
    draw(*Point(xs, ys), label=[str(i) for i in range(len(xs))])


def draw_boxes(ax: Any, boxes: list[Rect], size: int | None = None) -> None:
    if size is not None:
        sides = [side for box in boxes for side in (*box.low, *box.high)]
        for k in range(min(sides) // size, max(sides) // size + 2):
            for rule in ax.axvline, ax.axhline:
                rule(k * size, color=GREY, linestyle=":", linewidth=1.3)
    for i, (box, color) in enumerate(zip(boxes, itertools.cycle([BLUE, ORANGE, GREEN, PURPLE]))):
        draw(box, color=color, label=str(i))


@check.exercise(lambda: [(Circle(center, r),) for center in grid(0, 3) for r in (1, 2, 3)])
def circle_box(circle: Circle) -> Rect:
    (x, y), r = circle.center, circle.radius
    return Rect.from_size(x - r, y - r, 2 * r, 2 * r)


MOST_DRAWN = 8


def draw_intervals(ax: Any, left: list[float], right: list[float]) -> None:
    ax.set_aspect("auto")
    ax.set_yticks([])
    for i in range(min(len(left), MOST_DRAWN)):
        interval(left[i], right[i], y=-i, color=BLUE, label=str(i))
    if len(left) > MOST_DRAWN:
        caption(f"The first {MOST_DRAWN} of {len(left):,} intervals. Does your sweep stop early?")


def interval_lists() -> list[Case]:
    spans = [(k * low, k * (low + n)) for low in range(-3, 4) for n in range(4) for k in (1, 0.1)]
    lists = [some for n in (0, 1, 2, 3, 6) for some in combinations(*[spans] * n, limit=40)]
    starts = [i * 1237 % 4000 for i in range(4000)]  # Each number below 4,000, shuffled
    lists.append(tuple((2 * start, 2 * start + 1 + (start % 50 == 0)) for start in starts))
    return [([low for low, _ in some], [high for _, high in some]) for some in lists]


def has_each_pair_once(actual: Any, expected: Pairs, left: Any, right: Any) -> bool:
    pairs = [tuple(sorted(map(operator.index, pair))) for pair in actual]
    return sorted(pairs) == sorted(expected)


@check.exercise(
    interval_lists,
    examples=[
        ([0, 2, 6], [3, 5, 8]),
        ([0, 1, 4, 9], [7, 3, 6, 11]),  # A long interval reaches past its neighbour.
        ([6, 0, 9, 2], [8, 3, 11, 7]),
        ([0, 2, 4, 5, 9], [3, 5, 7, 8, 11]),
        ([1, 1, 5], [4, 3, 6]),
    ],
    accepts=has_each_pair_once,
    scene=draw_intervals,
)
def my_sweep(left: list[float], right: list[float]) -> Pairs:
    return _pairs([Rect((low, 0), (high, 0)) for low, high in zip(left, right)])


def volleys() -> list[Case]:
    targets = [Circle(center, radius) for center in grid(0, 1) for radius in (1, 2, 5)]
    shots = combinations(*[grid(-2, 4)] * 3, targets, [1, 1, 1, 0.5, 1000], limit=200)
    return [
        (
            k * np.array([p.x, q.x, r.x]),
            k * np.array([p.y, q.y, r.y]),
            Circle(k * target.center, k * target.radius),
        )
        for p, q, r, target, k in shots
    ]


@check.exercise(volleys, scene=draw_shots)
def on_target(xs: np.ndarray, ys: np.ndarray, target: Circle) -> np.ndarray:
    return np.asarray(intersects(Point(xs, ys), target))


def box_lists(low: int, high: int) -> list[list[Rect]]:
    boxes = [Rect.from_size(*p, *size) for p in grid(low, high) for size in grid(1, 2)]
    return [list(some) for n in (2, 3, 5) for some in combinations(*[boxes] * n, limit=100)]


def _pairs(boxes: list[Rect]) -> Pairs:
    return {(i, j) for i, j in intersecting_pairs(boxes).tolist()}


@check.exercise(lambda: [(boxes,) for boxes in box_lists(0, 4)[::2]], scene=draw_boxes)
def fewest_pairs(boxes: list[Rect]) -> int:
    along_x = [Rect((box.low.x, 0), (box.high.x, 0)) for box in boxes]
    along_y = [Rect((0, box.low.y), (0, box.high.y)) for box in boxes]
    return min(len(_pairs(along_x)), len(_pairs(along_y)))


@check.exercise(
    lambda: [(boxes,) for boxes in box_lists(0, 3)],
    examples=[(list(BOXES.values()),), (list(BOXES.values())[::-1],)],
    scene=draw_boxes,
)
def box_pairs(boxes: list[Rect]) -> Pairs:
    return _pairs(boxes)


@check.exercise(
    lambda: list(zip(box_lists(-3, 2), itertools.cycle([1, 2, 3]))),
    scene=draw_boxes,
    without=["halves", "large"],  # Large boxes would cover millions of cells.
)
def cell_mates(boxes: list[Rect], size: int) -> Pairs:
    return _pairs([Rect(*[(p.x // size, p.y // size) for p in (b.low, b.high)]) for b in boxes])

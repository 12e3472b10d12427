"""The exercises of chapter 5."""

from itertools import combinations_with_replacement, pairwise
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomlib import Point, Rect, covers, intersects
from geomlib.figures import BLUE, ORANGE, draw, interval

check = Checker()

BOX = Rect((1, 2), (6, 5))
OTHERS = [
    Rect((4, 3), (9, 7)),  # overlaps a corner
    Rect((8, 3), (10, 7)),  # is beside it
    Rect((2, 7), (8, 9)),  # is above it
    Rect((3, 0), (4, 8)),  # makes a plus sign with it
    Rect((2, 3), (5, 4)),  # lies within it
    Rect((6, 3), (9, 7)),  # touches a side
    Rect((3, 5), (8, 7)),  # touches the top
]
PAIRS = [pair for other in OTHERS for pair in [(BOX, other), (other, BOX)]]


def rectangles(low: int, high: int) -> list[Rect]:
    """Those with an area and their corners on a grid."""
    points = grid(low, high)
    return [Rect(p, q) for p in points for q in points if p.x < q.x and p.y < q.y]


def visits() -> list[Case]:
    """Numbers are not moved to negative values as shapes are, so some start below zero."""
    intervals = list(combinations_with_replacement([-2, -1, 0, 1, 3], 2))
    return [(*a, *b) for a, b in combinations(intervals, intervals)]


def draw_visits(ax: Any, a0: float, a1: float, b0: float, b1: float) -> None:
    interval(a0, a1, y=1, color=BLUE, label="a")
    interval(b0, b1, y=0, color=ORANGE, dashed=True, label="b")
    ax.set_aspect("auto")
    ax.set_ylim(-1, 2)
    ax.set_yticks([])


@check.exercise(
    visits,
    given=lambda a0, a1, b0, b1: a0 <= a1 and b0 <= b1,
    examples=[(3, 7, 5, 9), (5, 9, 3, 7), (1, 9, 4, 6), (1, 3, 6, 9)],
    scene=draw_visits,
)
def time_together(a0: float, a1: float, b0: float, b1: float) -> float:
    cuts = pairwise(sorted([a0, a1, b0, b1]))
    return sum(end - start for start, end in cuts if max(a0, b0) <= start and end <= min(a1, b1))


def dots() -> list[Case]:
    samples = [combinations(*[grid(0, 3)] * count, limit=60) for count in (1, 2, 3, 5)]
    return [(list(points),) for sample in samples for points in sample]


@check.exercise(dots, examples=[([Point(2, 5), Point(1, 3), Point(6, 4), Point(4, 2)],)])
def bounding_box(points: list[Point]) -> Rect:
    xs, ys = zip(*points)
    return Rect((min(xs), min(ys)), (max(xs), max(ys)))


def draw_selection(ax: Any, press: Point, release: Point, p: Point) -> None:
    draw(Rect(press, release), color=ORANGE, dashed=True)
    draw(press, release, p, label=["press", "release", "p"])


@check.exercise(
    lambda: combinations(*[grid(0, 2)] * 3),
    examples=[(BOX.vertices[i], BOX.vertices[i - 2], Point(3, 4)) for i in range(4)],
    scene=draw_selection,
)
def is_selected(press: Point, release: Point, p: Point) -> bool:
    return bool(intersects(p, Rect(press, release)))


def sprites() -> list[Case]:
    """A slip between x and y hides unless they differ, so some pairs lie far from the diagonal."""
    pairs = combinations(*[rectangles(0, 4)] * 2, limit=300)
    shifts = [(0, 0), (0, 5), (5, 0)]
    return [tuple(Rect(r.low + by, r.high + by) for r in pair) for pair in pairs for by in shifts]


def with_flat_ones() -> list[Case]:
    boxes = [Rect(p, q) for p in grid(0, 2) for q in grid(0, 2) if p.x <= q.x and p.y <= q.y]
    return sprites()[::2] + combinations(boxes, boxes, limit=300)


@check.exercise(with_flat_ones, examples=PAIRS)
def my_rectangles_meet(a: Rect, b: Rect) -> bool:
    return bool(intersects(a, b))


@check.exercise(sprites, examples=PAIRS)
def collide(a: Rect, b: Rect) -> bool:
    return bool(intersects(a, b))


def desktops() -> list[Case]:
    """Some have corners between the grid's points, so counting unit tiles will not do."""
    whole = combinations(*[rectangles(0, 4)] * 3, limit=300)
    halves = [tuple(Rect(r.low * 1.5, r.high * 1.5) for r in case) for case in whole[:30]]
    return whole + halves


@check.exercise(desktops, examples=[(BOX, OTHERS[0], other) for other in OTHERS[1:5]])
def visible_area(window: Rect, a: Rect, b: Rect) -> float:
    """Cuts along every side, so that each tile is wholly hidden or wholly in sight."""
    xs, ys = (sorted({p[i] for r in (window, a, b) for p in (r.low, r.high)}) for i in (0, 1))
    tiles = [Rect(*zip(across, up)) for across in pairwise(xs) for up in pairwise(ys)]
    in_sight = [t for t in tiles if covers(window, t) and not (covers(a, t) or covers(b, t))]
    return sum(float(tile.width * tile.height) for tile in in_sight)

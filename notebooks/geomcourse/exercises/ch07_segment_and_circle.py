"""The exercises of chapter 7."""

from typing import Any

from geomcourse import Checker, combinations, grid, segments
from geomcourse.checker.cases import Case
from geomcourse.scenes.common import draw_capsule
from geomlib import Circle, Line, Point, Segment, intersects
from geomlib.figures import BLUE, ORANGE, draw

check = Checker()


@check.exercise(lambda: [(t,) for t in (0, 1, 0.5, 0.125, 0.75, 1.7, 2, -0.5, -3, 1e6, -1e6)])
def clamp(t: float) -> float:
    return sorted([0, t, 1])[1]


ZONE = Circle((3, 2), 2)
# Through it, past it, short of it, away from it, out of it, within it, and touching it.
LEGS = [
    (Point(*a), Point(*b), ZONE)
    for a, b in [
        ((0, 0), (7, 2)),
        ((0, 4), (6, 6)),
        ((-3, 0), (0, 1)),
        ((6, 3), (9, 4)),
        ((-1, 0), (2, 1)),
        ((4, 3), (8, 4)),
        ((2, 1), (4, 2)),
        ((0, 4), (8, 4)),
        ((-2, 1), (1, 2)),
        ((5, 2), (8, 3)),
    ]
]


def draw_beam(ax: Any, a: Point, b: Point, circle: Circle) -> None:
    draw(circle, color=ORANGE)
    draw(Line(a, b), color=BLUE)
    draw(a, b, label=list("ab"))


@check.exercise(
    lambda: combinations(grid(0, 3), grid(0, 3), [Circle((1, 1), 1), Circle((4, 2), 2)]),
    given=lambda a, b, circle: a != b,
    scene=draw_beam,
    examples=LEGS,
)
def line_meets_circle(a: Point, b: Point, circle: Circle) -> bool:
    return bool(intersects(Line(a, b), circle))


def draw_stroke(ax: Any, a: Point, b: Point, width: float, p: Point) -> None:
    draw_capsule(a, b, width / 2, BLUE)
    draw(Segment(a, b), color=BLUE, dashed=True)
    draw(a, b, p, label=list("abp"))


def strokes() -> list[Case]:
    ends = [Point(0, 0), Point(2, 0), Point(0, 3), Point(4, 3)]
    return combinations(ends, ends, (2, 3, 4), grid(-1, 4), limit=900)


@check.exercise(strokes, scene=draw_stroke)
def is_inked(a: Point, b: Point, width: float, p: Point) -> bool:
    return bool(intersects(p, Segment(a, b), tolerance=width / 2))


def draw_leg(ax: Any, a: Point, b: Point, zone: Circle) -> None:
    draw(zone, color=ORANGE)
    draw(Segment(a, b), color=BLUE)
    draw(a, b, zone.center, label=["a", "b", "centre"])


# No slanted leg here is a tangent, since an answer that builds the foot may round that tie.
@check.exercise(
    lambda: combinations(grid(0, 3), grid(0, 3), [Circle((1, 1), 1), Circle((4, 2), 2)]),
    scene=draw_leg,
    examples=LEGS,
)
def my_segment_meets_circle(a: Point, b: Point, circle: Circle) -> bool:
    return bool(intersects(Segment(a, b), circle))


@check.exercise(
    lambda: combinations(grid(0, 3), grid(0, 3), [Circle((1, 1), r) for r in (1, 2)]),
    given=lambda a, b, zone: a != b,
    scene=draw_leg,
    examples=LEGS,
)
def trespasses(a: Point, b: Point, zone: Circle) -> bool:
    return bool(intersects(Segment(a, b), zone))


def draw_capsules(ax: Any, first: Segment, r1: float, second: Segment, r2: float) -> None:
    draw_capsule(first.start, first.end, r1, BLUE)
    draw_capsule(second.start, second.end, r2, ORANGE, hatched=True)
    draw(first, second, color=[BLUE, ORANGE], label=["first", "second"])


def capsule_pairs() -> list[Case]:
    """Only long, thin capsules can cross while all four ends stay far from the other."""
    long = [Segment(4 * s.start, 4 * s.end) for s in segments(0, 2)]
    return [
        *combinations(segments(0, 5), (1, 2), segments(0, 5), (1,), limit=300),
        *combinations(long, (1, 2), long, (1, 2), limit=300),
    ]


@check.exercise(capsule_pairs, scene=draw_capsules)
def capsules_meet(first: Segment, r1: float, second: Segment, r2: float) -> bool:
    return bool(intersects(first, second, tolerance=r1 + r2))

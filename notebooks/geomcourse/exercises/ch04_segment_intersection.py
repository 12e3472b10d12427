"""The exercises of chapter 4."""

import itertools
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.exercises.ch03_point_on_segment import NEAR_MISS, draw_track
from geomlib import Point, Segment, intersection, intersects
from geomlib.figures import BLUE, GREEN, draw

check = Checker()

TRACK = Segment((0, 0), (6, 3))
OTHERS = [
    Segment((1, 4), (4, -1)),  # crosses it
    Segment((1, 2), (3, 5)),  # stays on one side
    Segment((7, 6), (9, 2)),  # crosses only its line
    Segment((2, 5), (4, 2)),  # ends on it
    Segment((7, 6), (8, 4)),  # ends on its line
    Segment((8, 4), (10, 5)),  # is in line, past a gap
    Segment((4, 2), (8, 4)),  # overlaps it
    Segment((2, 1), (4, 2)),  # lies within it
    Segment((6, 3), (8, 4)),  # is end to end with it
    Segment((2, 1), (2, 1)),  # is a pad on it
]
PAIRS = [pair for other in OTHERS for pair in [(TRACK, other), (other, TRACK)]]


def draw_pair(ax: Any, s: Segment, t: Segment) -> None:
    draw(s, color=BLUE, linewidth=6, alpha=0.5, label="s")
    draw(t, color=GREEN, dashed=True, marker="o", label="t")


def draw_two(ax: Any, a: Point, b: Point, c: Point, d: Point) -> None:
    draw(Segment(a, b), color=BLUE, linewidth=6, alpha=0.5)
    draw(Segment(c, d), color=GREEN, dashed=True)
    draw(a, b, c, d, label=list("abcd"))


def four_ends() -> list[Case]:
    """Every order of four points on a line, level and upright, a sample, and a near miss."""
    in_line = [[k * step for k in range(4)] for step in (Point(1, 0), Point(0, 1))]
    junction = [Point(0, 0), Point(2, 0), Point(1, 0), Point(1, 1)]
    return [
        *(
            case
            for points in [*in_line, junction, grid(0, 1)]
            for case in combinations(*[points] * 4)
        ),
        *combinations(*[grid(0, 3)] * 4, limit=300),
        (*NEAR_MISS, Point(2000, 5)),
    ]


def segment_pairs() -> list[Case]:
    return [(Segment(a, b), Segment(c, d)) for a, b, c, d in four_ends()]


@check.exercise(
    segment_pairs,
    examples=PAIRS,
    scene=lambda ax, s, t: draw_two(ax, s.start, s.end, t.start, t.end),
)
def my_segments_meet(s: Segment, t: Segment) -> bool:
    return bool(intersects(s, t))


@check.exercise(segment_pairs, examples=PAIRS, scene=draw_pair)
def ends_on(s: Segment, t: Segment) -> bool:
    return bool(intersects(s, t.start) or intersects(s, t.end))


@check.exercise(segment_pairs, examples=PAIRS, scene=draw_pair)
def overlap(s: Segment, t: Segment) -> bool:
    return any(isinstance(part, Segment) for part in intersection(s, t))


@check.exercise(segment_pairs, examples=PAIRS, scene=draw_pair)
def cross_properly(s: Segment, t: Segment) -> bool:
    ends = s.start, s.end, t.start, t.end
    return any(isinstance(part, Point) and part not in ends for part in intersection(s, t))


@check.exercise(
    four_ends, examples=[(s.start, s.end, t.start, t.end) for s, t in PAIRS], scene=draw_two
)
def short_circuit(a: Point, b: Point, c: Point, d: Point) -> bool:
    return bool(intersects(Segment(a, b), Segment(c, d)))


def paths() -> list[Case]:
    """A sample, and paths whose first and last pieces are in line: apart, or end to end."""
    in_line = [Point(k, 0) for k in range(3)]
    pools = [[in_line] * 2, [in_line] * 3, [grid(0, 1)] * 4, *([grid(0, 2)] * n for n in (4, 5, 6))]
    straight = [Point(k, 0) for k in range(4)]
    loop = [Point(1, 0), Point(0, 0), Point(1, 1), Point(2, 0), Point(1, 0)]
    sampled = [path for pool in pools for path in combinations(*pool, limit=256)]
    return [(list(path),) for path in [*sampled, straight, loop]]


@check.exercise(
    paths,
    given=lambda path: all(p != q for p, q in itertools.pairwise(path)),
    examples=[([Point(0, 0), Point(4, 2), Point(4, 0), Point(*p)],) for p in [(6, 1), (1, 3)]],
    scene=draw_track,
)
def touches_itself(path: list[Point]) -> bool:
    pieces = enumerate(itertools.starmap(Segment, itertools.pairwise(path)))
    return any(
        intersection(s, t) != (s.end,) if j == i + 1 else intersects(s, t)
        for (i, s), (j, t) in itertools.combinations(pieces, 2)
    )

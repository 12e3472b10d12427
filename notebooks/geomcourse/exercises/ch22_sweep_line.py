"""The exercises of chapter 22."""

import itertools
from typing import Any

from geomcourse import Checker, combinations, grid, segments
from geomcourse.checker.cases import Case
from geomcourse.scenes.ch22_sweep_line import planks
from geomlib import (
    Line,
    Point,
    Polygon,
    Segment,
    intersecting_pairs,
    intersection,
    intersects,
    is_simple,
)
from geomlib.figures import BLUE, GREEN, ORANGE, PURPLE, arrow, draw

check = Checker()


def draw_tracks(ax: Any, tracks: list[Segment]) -> None:
    if len(tracks) > 10:
        draw(*tracks, color=BLUE, linewidth=0.2)
        return
    for i, (s, color) in enumerate(zip(tracks, itertools.cycle([BLUE, ORANGE, GREEN, PURPLE]))):
        draw(s, color=color, label=str(i))


def draw_ring(ax: Any, corners: list[Point]) -> None:
    for i, corner in enumerate(corners):
        arrow(corners[i - 1], corner, color=BLUE)
    places = list(dict.fromkeys(corners))
    names = [", ".join(str(i) for i, p in enumerate(corners) if p == q) for q in places]
    draw(*places, label=names)


def boards(*sizes: int, high: int = 3, limit: int = 60) -> list[Case]:
    pool = segments(0, high)
    return [(list(some),) for n in sizes for some in combinations(*[pool] * n, limit=limit)]


def _upright_line(p: Point) -> Line:
    return Line(p, p + Point(0, 1))


@check.exercise(
    lambda: combinations(segments(0, 3), grid(0, 3), limit=300),
    given=lambda s, p: s.start.x < s.end.x and s.start.x <= p.x <= s.end.x,
    examples=[(Segment((0, 0), (6, 4)), Point(2, y)) for y in (3, 1)],
)
def passes_below(s: Segment, p: Point) -> bool:
    crossing: Any = intersection(s, _upright_line(p))[0]
    return bool(crossing.y < p.y)


@check.exercise(lambda: boards(1, 2, 3, 5, high=5, limit=30), scene=draw_tracks)
def most_active(tracks: list[Segment]) -> int:
    lines = [_upright_line(end) for s in tracks for end in (s.start, s.end)]
    return max(sum(bool(intersects(s, line)) for s in tracks) for line in lines)


def _has_no_overlap(tracks: list[Segment]) -> bool:
    parts = [part for s, t in itertools.combinations(tracks, 2) for part in intersection(s, t)]
    return all(isinstance(part, Point) for part in parts)


def fans() -> list[Case]:
    """Three to five tracks through one point."""
    ends = [(0, 0), (0, 2), (0, 4), (2, 0), (0, 1)]
    tracks = [Segment((x, y), (4 - x, 4 - y)) for x, y in ends]
    return [(tracks[:n],) for n in (3, 4, 5)]


@check.exercise(
    lambda: boards(2, 3, 4, limit=25) + fans(), given=_has_no_overlap, scene=draw_tracks
)
def count_pairs(tracks: list[Segment]) -> int:
    return len(intersecting_pairs(tracks))


def hidden_crossings() -> list[Case]:
    """Two tracks that may cross, with a short one between them when the second starts."""
    heights = combinations(range(3, 6), range(4), [1, 2])
    return [
        ([Segment((0, 0), (6, up)), Segment((0, 2), (short, 2)), Segment((1, 4), (6, down))],)
        for up, down, short in heights
    ] + [([Segment((0, 0), (6, 1)), Segment((0, 2), (2, 2)), Segment((1, 4), (6, 3))],)]


def board(*tracks: tuple[int, int, int, int]) -> Case:
    return ([Segment(ends[:2], ends[2:]) for ends in tracks],)


@check.exercise(
    lambda: [([],), *boards(1, 2, 3, 4, high=5, limit=30), *hidden_crossings()],
    scene=draw_tracks,
    examples=[
        board((0, 0, 6, 1), (1, 2, 5, 4), (2, 4, 4, 5)),
        board((0, 0, 6, 4), (1, 3, 5, 1)),  # The new track meets the one below it,
        board((0, 4, 6, 0), (1, 1, 5, 3)),  # and here the one above it.
        board((0, 0, 8, 4), (0, 2, 3, 2), (1, 4, 8, 1)),  # An end makes these neighbours.
        board((0, 0, 8, 3), (1, 6, 8, 5), (2, 4, 7, 0)),  # The list's order is not the events'.
        board((0, 0, 3, 2), (3, 2, 6, 1)),
        board((0, 1, 6, 3), (3, 4, 3, 0)),
        (planks(600),),
    ],
)
def my_any_meet(tracks: list[Segment]) -> bool:
    return len(tracks) > 1 and len(intersecting_pairs(tracks)) > 0


@check.exercise(
    lambda: boards(2, 3, 4, high=4) + hidden_crossings(),
    scene=draw_tracks,
    examples=[board((0, 0, 3, 3), (6, 1, 1, 2)), board((0, 0, 3, 2), (3, 2, 6, 1))],
)
def has_fault(tracks: list[Segment]) -> bool:
    return len(intersecting_pairs(tracks)) > 0


def rings() -> list[Case]:
    pool = grid(0, 2)
    return [(list(some),) for n in (3, 4, 5, 6) for some in combinations(*[pool] * n, limit=50)]


@check.exercise(
    rings,
    given=lambda corners: all(p != q for p, q in itertools.pairwise([corners[-1], *corners])),
    scene=draw_ring,
)
def is_simple_loop(corners: list[Point]) -> bool:
    return len(set(corners)) == len(corners) and bool(is_simple(Polygon(corners)))

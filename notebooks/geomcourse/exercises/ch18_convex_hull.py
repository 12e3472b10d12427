"""The exercises of chapter 18."""

from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.checker.matching import matches
from geomcourse.scenes.ch18_convex_hull import TREES
from geomlib import (
    Point,
    Polygon,
    Segment,
    convex_hull,
    distance,
    intersects,
    is_simple,
    locate,
    orientation,
)
from geomlib.figures import BLUE, GREEN, GREY, arrow, draw

check = Checker()


def draw_ring(ax: Any, corners: list[Point], p: Point | None = None) -> None:
    for i, corner in enumerate(corners):
        arrow(corners[i - 1], corner, color=BLUE)
    draw(*corners, label=[str(i) for i in range(len(corners))])
    if p is not None:
        draw(p, color=GREEN, label="p")


def draw_trees(ax: Any, points: list[Point]) -> None:
    if points:
        draw(convex_hull(points), color=GREY, dashed=True, fill=False)
        places = list(dict.fromkeys(points))
        names = [", ".join(str(i) for i, p in enumerate(points) if p == q) for q in places]
        draw(*places, color=GREEN, label=names)


def orchards(*sizes: int, high: int = 3, limit: int = 60) -> list[Case]:
    pool = grid(0, high)
    return [(list(some),) for n in sizes for some in combinations(*[pool] * n, limit=limit)]


def _hull(points: list[Point]) -> list[Point]:
    """The hull's corners, counter-clockwise from the first in the order of x and then y."""
    shape: Any = convex_hull(points)
    if isinstance(shape, Polygon):
        start = shape.vertices.index(min(shape.vertices, key=tuple))
        return [*shape.vertices[start:], *shape.vertices[:start]]
    return sorted([shape.start, shape.end], key=tuple) if isinstance(shape, Segment) else [shape]


def _turns(corners: list[Point]) -> list[int]:
    bends = zip([corners[-1], *corners], corners, [*corners[1:], corners[0]])
    return [int(orientation(a, b, c)) for a, b, c in bends]


def _is_counter_clockwise_ring(corners: list[Point]) -> bool:
    if len(set(corners)) < len(corners) or not is_simple(Polygon(corners)):
        return False
    return _turns(corners)[corners.index(min(corners, key=tuple))] > 0


def starts_anywhere(actual: Any, expected: list[Point], points: list[Point]) -> bool:
    return any(matches(expected[i:] + expected[:i], actual) for i in range(len(expected) + 1))


def _orchard(*trees: tuple[int, int]) -> Case:
    return ([Point(*tree) for tree in trees],)


@check.exercise(
    lambda: orchards(0, 1, 2, 3, 4, 5, 8, 14, limit=30),
    examples=[
        _orchard((0, 2), (2, 0), (3, 2), (4, 5), (6, 1)),
        _orchard((4, 5), (3, 2), (0, 2), (6, 1), (2, 0)),
        (list(TREES.values()),),  # One tree removes two.
        _orchard((0, 2), (2, 1), (4, 0), (5, 4), (2, 5)),
        _orchard((0, 3), (0, 0), (0, 5), (4, 1), (4, 4), (4, 2)),
        _orchard((0, 0), (3, 2), (3, 2), (6, 0), (3, 5)),
        _orchard((2, 1), (0, 0), (6, 3), (4, 2)),
        _orchard((3, 2), (3, 2), (3, 2)),
    ],
    accepts=starts_anywhere,
    scene=draw_trees,
)
def my_hull(points: list[Point]) -> list[Point]:
    return _hull(points) if points else []


def rings() -> list[Case]:
    four_dents = [(0, 0), (3, 1), (6, 0), (5, 3), (6, 6), (3, 5), (0, 6), (1, 3)]
    return [*orchards(3, 4, 5, 6, limit=200), ([Point(*p) for p in four_dents],)]


@check.exercise(rings, given=_is_counter_clockwise_ring, scene=draw_ring)
def count_dents(corners: list[Point]) -> int:
    return _turns(corners).count(-1)


def fences_and_points() -> list[Case]:
    fences = [_hull(points) for (points,) in orchards(4, 7, limit=15)]
    return combinations([fence for fence in fences if len(fence) > 2], grid(0, 4), limit=300)


@check.exercise(
    fences_and_points,
    examples=[(_hull(list(TREES.values())), Point(*p)) for p in [(5, 3), (9, 5), (0, 4), (5, 5)]],
    scene=draw_ring,
)
def is_fenced_in(corners: list[Point], p: Point) -> bool:
    return bool(intersects(p, Polygon(corners)))


@check.exercise(lambda: orchards(0, 1, 2, 4, 7, 12, 20, high=4, limit=20), scene=draw_trees)
def count_layers(points: list[Point]) -> int:
    if not points:
        return 0
    return 1 + count_layers(list(set(points) - set(_hull(points))))


@check.exercise(
    lambda: orchards(2, 3, 4, 5, 8),
    given=lambda points: len(set(points)) > 1,
    examples=[(list(TREES.values()),)],
    scene=draw_trees,
)
def quick_fence(points: list[Point]) -> list[Point]:
    return _hull(points)


@check.exercise(
    lambda: orchards(3, 4, 6, 10, limit=40),
    given=lambda points: len(_hull(points)) > 2,
    examples=[_orchard((0, 0), (2, 0), (4, 0), (2, 1), (2, 4), (1, 2))],
    scene=draw_trees,
)
def fence_posts(points: list[Point]) -> list[Point]:
    corners = _hull(points)
    posts = []
    for start, end in zip(corners, [*corners[1:], corners[0]]):
        on_side = [p for p in set(points) - {end} if locate(p, Segment(start, end)) == 0]
        posts += sorted(on_side, key=lambda p: float(distance(start, p)))
    return posts

"""The exercises of chapter 8."""

from fractions import Fraction
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomlib import (
    Line,
    Location,
    Point,
    Polygon,
    Segment,
    covers,
    intersection,
    intersects,
    is_simple,
    locate,
)
from geomlib.figures import BLUE, INK, arrow, draw

check = Checker()


@check.exercise(lambda: combinations([False, True], [0, 1, 2, 3, 4, 5, 1000, 1001]))
def ends_inside(starts_inside: bool, hops: int) -> bool:
    return (starts_inside + hops) % 2 == 1


NOTCHED = Polygon([(1, 0), (7, 0), (8, 3), (7, 6), (5, 2), (4, 4), (2, 4), (0, 5)])
FIELD = Polygon([(0, 0), (6, 0), (6, 6), (0, 6)], [[(3, 1), (5, 3), (3, 5), (1, 3)]])


def draw_eastward_ray(ax: Any, p: Point, polygon: Polygon) -> None:
    xs = [corner.x for corner in polygon.vertices]
    draw(polygon)
    arrow(p, (max(p.x, *xs) + (max(xs) - min(xs)) / 6, p.y), color=INK, linewidth=1.4)
    draw(p, label="p")


def points_and_pens() -> list[Case]:
    """Whole-numbered points, whose rays keep hitting vertices and running along edges."""
    return combinations(grid(-1, 7), [NOTCHED, Polygon(NOTCHED.vertices[::-1]), FIELD])


@check.exercise(
    points_and_pens,
    scene=draw_eastward_ray,
    # Clear of every vertex, then through a vertex, a dip and a peak, then on an edge, and a hole.
    examples=[
        *((Point(*p), NOTCHED) for p in [(3, 1), (-1, 1), (2, 2.5), (5, 3.5), (9, 1)]),
        *((Point(*p), NOTCHED) for p in [(7, 3), (2, 2), (3, 6), (1, 4), (6, 4), (3, 4), (-1, 0)]),
        (Point(3, 2.5), FIELD),
    ],
)
def my_locate(p: Point, polygon: Polygon) -> int:
    return int(locate(p, polygon))


def draw_level_line(ax: Any, a: Point, b: Point, y: Fraction) -> None:
    draw(Line((0, y), (1, y)), color=INK, linewidth=1.4)
    draw(Segment(a, b), color=BLUE)
    draw(a, b, label=list("ab"))


def edges_and_heights() -> list[Case]:
    """A height must move with its edge, so the halves, negatives and large values are listed."""
    ends = [*grid(-2, 2), Point(0.5, 2.5), Point(3000, -2000)]
    return combinations(ends, ends, [0, 1, -1, 0.5, -1000], limit=600)


@check.exercise(
    edges_and_heights,
    given=lambda a, b, y: a.y != b.y and min(a.y, b.y) <= y <= max(a.y, b.y),
    scene=draw_level_line,
    examples=[(Point(1, 0), Point(5, 4), 1), (Point(1, 4), Point(4, 0), 1)],
    without=["halves", "negatives", "large"],
)
def crossing_x(a: Point, b: Point, y: Fraction) -> Any:
    (crossing,) = intersection(Line((0, y), (1, y)), Segment(a, b))
    assert isinstance(crossing, Point)
    return crossing.x


def draw_upward_ray(ax: Any, a: Point, b: Point, p: Point) -> None:
    draw(Segment(a, b), color=BLUE)
    arrow(p, (p.x, max(a.y, b.y, p.y) + 1), color=INK, linewidth=1.4)
    draw(a, b, p, label=list("abp"))


@check.exercise(
    lambda: combinations(*[grid(0, 2)] * 3) + combinations(*[grid(-3, 3)] * 3, limit=200),
    given=lambda a, b, p: a != b and not intersects(p, Segment(a, b)),
    scene=draw_upward_ray,
    examples=[
        (Point(*a), Point(*b), Point(*p))
        for p in [(2, 1), (2, 4), (0, 0), (4, 1)]
        for a, b in [((0, 2), (4, 3)), ((4, 3), (0, 2))]
    ],
)
def crosses_north(a: Point, b: Point, p: Point) -> bool:
    ray = Segment(p, (p.x, max(a.y, b.y, p.y)))
    return bool(p.x < max(a.x, b.x) and intersects(ray, Segment(a, b)))


def islands_and_points() -> list[Case]:
    shore = [(0, 0), (6, 0), (6, 6), (0, 6)]
    islands = [
        Polygon([(0, 0), (4, 0), (0, 4)]),
        Polygon(shore, [[(2, 2), (4, 2), (4, 4), (2, 4)]]),
        Polygon(shore[::-1], [[(1, 1), (4, 1), (1, 4)], [(5, 2), (2, 5), (5, 5)]]),
    ]
    return combinations(islands, grid(-1, 7))


def draw_island(ax: Any, island: Polygon, p: Point) -> None:
    draw(island)
    draw(p, label="p")


@check.exercise(
    islands_and_points,
    given=lambda island, p: is_simple(island),
    scene=draw_island,
    examples=[(FIELD, Point(2, 2))],
)
def on_land(island: Polygon, p: Point) -> bool:
    return bool(covers(island, p))


def awkward_fields() -> list[Case]:
    """Shapes that miss their own centres, each from every first vertex and either way round."""
    thin = Fraction(1, 10**6)
    rings: list[list[Any]] = [
        [(0, 0), (1, 0), (0, 1)],
        [(0, 0), (1, 0), (2, 0), (2, 1), (0, 1)],
        [(0, 0), (4, 4), (2, 2 + thin)],
        [(0, 0), (2, 3), (4, 0), (2, 4)],
        [(0, 0), (3, 2), (0, 4), (4, 2)],
        [(0, 0), (6, 0), (6, 4), (5, 4), (5, 1), (1, 1), (1, 4), (0, 4)],
        [(0, 0), (2, 2), (4, 0), (4, 4), (2, 3), (0, 4)],
        [(0, 0), (4, 0), (4, thin), (thin, thin), (thin, 4), (0, 4)],
    ]
    both_ways = rings + [ring[::-1] for ring in rings]
    fields = [Polygon(ring[i:] + ring[:i]) for ring in both_ways for i in range(len(ring))]
    holes = [
        [(1, 1), (7, 1), (7, 7), (1, 7)],
        [(2, 1), (7, 3), (1, 7)],
        [(4, 0), (7, 6), (1, 6)],
        [(1, 4), (4, 1), (7, 4)],
    ]
    fields += [Polygon([(0, 0), (8, 0), (8, 8), (0, 8)], [hole]) for hole in holes]
    return [(field,) for field in fields]


def is_strictly_inside(actual: Any, expected: Point, field: Polygon) -> bool:
    return locate(actual, field) is Location.INSIDE


@check.exercise(awkward_fields, accepts=is_strictly_inside)
def point_inside(field: Polygon) -> Point:
    heights = sorted({edge.start.y for edge in field.edges})
    y = Fraction(heights[0] + heights[1]) / 2
    stretch = intersection(Line((0, y), (1, y)), field)[0]
    assert isinstance(stretch, Segment)
    return (stretch.start + stretch.end) / 2

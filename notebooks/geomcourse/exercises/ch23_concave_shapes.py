"""The exercises of chapter 23."""

import itertools
from collections import Counter
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.scenes.ch23_concave_shapes import ELL, STATION, attempts
from geomcourse.scenes.common import Corners
from geomlib import (
    Point,
    Polygon,
    Segment,
    area,
    convex_hull,
    convex_parts,
    covers,
    cross,
    intersection,
    is_convex,
    is_simple,
    orientation,
)
from geomlib.figures import BLUE, GREEN, ORANGE, arrow, draw

check = Checker()


def ring_of(*corners: tuple[float, float]) -> list[Point]:
    return [Point(*corner) for corner in corners]


def simple_rings(corners: int, count: int) -> list[list[Point]]:
    """Simple counter-clockwise rings on a tiny grid, most with dents or with corners in line."""
    draws = itertools.cycle(combinations(grid(0, 3), range(100), limit=1500))
    rings: list[list[Point]] = []
    for _ in range(count):
        ring: list[Point] = []
        while len(ring) < corners:
            p, place = next(draws)
            place %= len(ring) + 1
            longer = [*ring[:place], p, *ring[place:]]
            if p not in ring and (len(longer) < 3 or is_simple(Polygon(longer))):
                ring = longer
        is_clockwise = sum(cross(ring[i - 1], p) for i, p in enumerate(ring)) < 0
        rings.append(ring[::-1] if is_clockwise else ring)
    return rings


def draw_walk(ax: Any, a: Point, b: Point, c: Point) -> None:
    arrow(a, b, color=BLUE)
    arrow(b, c, color=BLUE)
    draw(a, b, c, label=["a", "b", "c"])


@check.exercise(
    lambda: combinations(grid(0, 2), grid(0, 2), grid(0, 2)),
    given=lambda a, b, c: len({a, b, c}) == 3,
    scene=draw_walk,
    examples=[tuple(ring_of((0, 0), (3, 1), corner)) for corner in [(5, -1), (4, 3), (6, 2)]],
)
def is_reflex(a: Point, b: Point, c: Point) -> bool:
    return bool(orientation(a, b, c) < 0)


def draw_two_triangles(ax: Any, a: Point, b: Point, c: Point, d: Point) -> None:
    draw(convex_hull([a, b, c]), convex_hull([a, c, d]), color=[BLUE, ORANGE])
    draw(a, b, c, d, label=["a", "b", "c", "d"])


@check.exercise(
    lambda: combinations(*[grid(0, 3)] * 4, limit=1500),
    given=lambda a, b, c, d: bool(orientation(a, b, c) > 0 and orientation(a, c, d) > 0),
    scene=draw_two_triangles,
    examples=[tuple(ring_of((x, 2), (1, 0), (x + 2, 2), (1, 4))) for x in (0, 2, -3)],
)
def can_merge(a: Point, b: Point, c: Point, d: Point) -> bool:
    return bool(is_convex(Polygon([a, b, c, d])))


def shapes_in_parts() -> list[list[Corners]]:
    rings = simple_rings(5, 20)
    return [[list(part.vertices) for part in convex_parts(Polygon(ring))] for ring in rings]


def draw_parts(ax: Any, first: list[Corners], second: list[Corners]) -> None:
    draw(*map(Polygon, first), color=BLUE, label="first")
    draw(*map(Polygon, second), color=ORANGE, label="second")


@check.exercise(lambda: combinations(*[shapes_in_parts()] * 2, limit=25), scene=draw_parts)
def shared_area(first: list[Corners], second: list[Corners]) -> Any:
    pairs = itertools.product(map(Polygon, first), map(Polygon, second))
    return sum(area(piece) for a, b in pairs for piece in intersection(a, b))


def outlines() -> list[Case]:
    mostly_dents = ring_of((0, 0), (10, 0), (6, 1), (3, 2), (2, 3), (1, 6), (0, 10))
    rings = [*simple_rings(4, 8), *simple_rings(5, 12), mostly_dents]
    return [(ring[::way],) for ring in rings for way in (1, -1)]


def draw_outline(ax: Any, ring: Corners) -> None:
    draw(Polygon(ring))
    draw(*ring, label=[f"ring[{i}]" for i in range(len(ring))])


def tiles(triangles: Any, ring: Corners) -> bool:
    """Whether the triangles fill the ring, on its own corners, with no overlap."""
    whole, pieces = Polygon(ring), [Polygon(triangle) for triangle in triangles]
    shared = [p for a, b in itertools.combinations(pieces, 2) for p in intersection(a, b)]
    return (
        all(len(p.vertices) == 3 and set(p.vertices) <= set(ring) for p in pieces)
        and all(covers(whole, piece) for piece in pieces)
        and not any(isinstance(piece, Polygon) for piece in shared)
        and sum(area(piece) for piece in pieces) == area(whole)
    )


def _is_triangulation(actual: Any, expected: Any, ring: Corners) -> bool:
    """Left-turning triangles fill a ring if their sides cancel in pairs, leaving only its edges."""
    triangles = [[Point(*p) for p in triangle] for triangle in actual]
    sides = Counter(side for a, b, c in triangles for side in [(a, b), (b, c), (c, a)])
    sides.update((p, ring[i - 1]) for i, p in enumerate(ring))
    return (
        len(triangles) == len(ring) - 2
        and all(orientation(*triangle) > 0 for triangle in triangles)
        and all(count == sides[q, p] for (p, q), count in sides.items())
    )


DART = ring_of((2, 2), (0, 0), (6, 2), (0, 4))
IN_LINE = ring_of((2, 0), (4, 0), (3, 3), (0, 0))


@check.exercise(
    lambda: [(ring,) for n in (3, 5, 6, 8) for ring in simple_rings(n, 10)],
    accepts=_is_triangulation,
    scene=draw_outline,
    examples=[
        (ring_of((0, 0), (4, 0), (5, 3), (1, 4)),),
        # Each ring starts at each corner, so that its trap is met wherever the search begins.
        *((ring[i:] + ring[:i],) for ring in (DART, ELL, IN_LINE) for i in range(len(ring))),
        (STATION,),
    ],
)
def my_triangulate(ring: list[Point]) -> list[list[Point]]:
    return attempts(ring)[-1][2]


@check.exercise(
    outlines, accepts=lambda actual, expected, ring: tiles(actual, ring), scene=draw_outline
)
def triangles_of(ring: Corners) -> list[list[Point]]:
    fans = [part.vertices for part in convex_parts(Polygon(ring))]
    triangles = [[fan[0], p, q] for fan in fans for p, q in itertools.pairwise(fan[1:])]
    return [triangle for triangle in triangles if orientation(*triangle) != 0]


def bridges() -> list[Case]:
    square = ring_of((0, 0), (6, 0), (6, 6), (0, 6))
    notched = ring_of((0, 0), (6, 0), (6, 2), (4, 2), (4, 4), (6, 4), (6, 6), (0, 6))
    holes = [ring_of((1, 1), (1, 2), (2, 1)), ring_of((2, 2), (2, 4), (3, 4), (3, 2))]
    rings = [square, notched, notched[4:] + notched[:4]]
    return [(ring, hole, p, q) for ring in rings for hole in holes for p in ring for q in hole]


def draw_bridge(ax: Any, ring: Corners, hole: Corners, p: Point, q: Point) -> None:
    draw(Polygon(ring, [hole]))
    draw(Segment(p, q), color=GREEN, dashed=True)
    draw(p, q, label=["p", "q"])


@check.exercise(bridges, scene=draw_bridge)
def is_bridge(ring: Corners, hole: Corners, p: Point, q: Point) -> bool:
    edges = Polygon(ring, [hole]).edges
    return {piece for edge in edges for piece in intersection(edge, Segment(p, q))} == {p, q}

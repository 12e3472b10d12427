"""The exercises of chapter 10."""

from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case
from geomcourse.scenes.ch10_circle_and_polygon import ELL, GARDEN, OBLONG, answer
from geomcourse.scenes.common import draw_capsule
from geomlib import Circle, Location, Point, Polygon, Segment, covers, distance, intersects, locate
from geomlib.figures import BLUE, GREEN, draw

check = Checker()

LAWNS = [
    Polygon([(0, 0), (1, 0), (0, 1)]),
    Polygon([(0, 0), (0, 3), (4, 0)]),
    Polygon([(0, 0), (4, 0), (4, 4), (0, 4)]),
    Polygon([(0, 0), (6, 0), (6, 3), (3, 3), (3, 6), (0, 6)]),
]


def draw_sprinkler(ax: Any, o: Point, lawn: Polygon) -> None:
    draw(lawn, color=GREEN)
    draw(o, label="o")


def draw_spray(ax: Any, spray: Circle, lawn: Polygon) -> None:
    draw_sprinkler(ax, spray.center, lawn)
    draw(spray, color=BLUE, dashed=True)


def draw_ring(ax: Any, circle: Circle, ring: list[Point]) -> None:
    draw_spray(ax, circle, Polygon(ring))


def rings_near_rims() -> list[Case]:
    """Rings on a rim of radius 5, and the same with each corner in turn moved in or out."""
    on_rim = [Point(5, 0), Point(3, 4), Point(-4, 3), Point(0, -5)]
    rings = [on_rim, on_rim[:3], on_rim[::-1]]
    rings += [
        [*on_rim[:i], p + (step, step), *on_rim[i + 1 :]]
        for i, p in enumerate(on_rim)
        for step in (-1, 1)
    ]
    return [
        (Circle(o, r), [o + p for p in ring])
        for o, r, ring in combinations(grid(0, 1), (4, 5, 6), rings)
    ]


@check.exercise(rings_near_rims, scene=draw_ring)
def is_circumcircle(circle: Circle, ring: list[Point]) -> bool:
    return all(locate(corner, circle) is Location.BOUNDARY for corner in ring)


@check.exercise(lambda: combinations(grid(-1, 4), LAWNS), scene=draw_sprinkler)
def radius_needed(o: Point, lawn: Polygon) -> float:
    return max(float(distance(o, corner)) for corner in lawn.vertices)


@check.exercise(
    lambda: combinations(grid(0, 4), [Circle((1, 1), r) for r in (1, 2, 3)], (0, 0.5, 1, 2))
)
def near_rim(p: Point, circle: Circle, tolerance: float) -> bool:
    return locate(p, circle, tolerance=tolerance) is Location.BOUNDARY


def sprays() -> list[Case]:
    """The wide L has room for a circle that meets no edge, in an arm or between the two."""
    wide = [(0, 0), (9, 0), (9, 4), (4, 4), (4, 9), (0, 9)]
    clear = [Circle(o, 1) for o in [(2, 2), (7, 2), (6, 6)]]
    return [
        *combinations([Circle(o, r) for o in grid(-1, 5) for r in (1, 2)], LAWNS),
        *combinations(clear, [Polygon(wide), Polygon(wide[::-1])]),
    ]


# Each answer with room to spare, then each tie.
SPRINKLERS = [
    *((Circle(o, r), ELL) for o, r in [((3, 4), 2), ((-1, -4), 2), ((0, 0), 7), ((-2, -1), 1.5)]),
    *((Circle(o, r), ELL) for o, r in [((-3, 0), 2), ((-1, 0), 1.75), ((-2, 0), 6)]),
    *((Circle(o, r), OBLONG) for o, r in [((6, 0), 2), ((2, 0), 2), ((0, 0), 5)]),
]
PONDS = [(Circle((2, -1), r), GARDEN) for r in (0.5, 1, 1.75)]


# No slanted edge here is a tangent, since an answer that takes square roots may round that tie.
@check.exercise(
    lambda: [(circle, lawn) for circle, lawn in sprays() if lawn != LAWNS[1]],
    scene=draw_spray,
    examples=[*SPRINKLERS, *PONDS],
)
def my_circle_vs_polygon(circle: Circle, polygon: Polygon) -> str:
    return answer(circle, polygon)


@check.exercise(sprays, scene=draw_spray, examples=SPRINKLERS)
def gets_wet(spray: Circle, lawn: Polygon) -> bool:
    return bool(intersects(spray, lawn))


def draw_drive(ax: Any, lawn: Polygon, r: float, a: Point, b: Point) -> None:
    draw(lawn, color=GREEN)
    draw_capsule(a, b, r, BLUE)
    draw(Segment(a, b), color=BLUE, dashed=True)
    draw(a, b, label=list("ab"))


def drives() -> list[Case]:
    """In the U, a drive can leap the gap while it keeps well away from every corner.

    A spike that only just pokes into the track slips between sampled positions.
    """
    square, ell = LAWNS[2:]
    u = Polygon([(0, 0), (7, 0), (7, 6), (4, 6), (4, 2), (3, 2), (3, 6), (0, 6)])
    in_ell = [Point(*p) for p in [(1, 1), (2, 2), (1, 4), (2, 5), (4, 1), (5, 2), (3, 2), (5, 5)]]
    in_u = [Point(*p) for p in [(1, 1), (6, 1), (1, 4), (6, 4), (2, 5), (9, 1), (9, 4)]]
    in_square = [Point(*p) for p in [(0, 0), (1, 1), (2, 2), (3, 1), (2, 4), (6, 2)]]
    spiked = [
        Polygon([(0, 0), (0, 4), (3, 4), (4, tip), (5, 4), (9, 4), (9, 0)]) for tip in (1.999999, 2)
    ]
    return [
        *combinations(spiked, (1,), [Point(1, 1)], [Point(8, 1)]),
        *combinations([square], (1, 2), in_square, in_square),
        *combinations([ell], (1, 1.25), in_ell, in_ell),
        *combinations([u], (1,), in_u, in_u),
    ]


@check.exercise(drives, scene=draw_drive)
def can_mow(lawn: Polygon, r: float, a: Point, b: Point) -> bool:
    # A distance may be rounded down a little. No true one in these cases falls so close.
    clear = all(distance(Segment(a, b), edge) > r - 1e-9 for edge in lawn.edges)
    return clear and bool(covers(lawn, a))

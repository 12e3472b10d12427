"""The exercises of chapter 15."""

from fractions import Fraction
from typing import Any

from geomcourse import Checker, combinations, grid
from geomcourse.checker.cases import Case, extent
from geomcourse.checker.matching import matches
from geomcourse.scenes.ch15_convex_clipping import TRIANGLE, WINDOW, corners_of
from geomlib import (
    Line,
    Point,
    Polygon,
    Rect,
    Segment,
    area,
    convex_hull,
    cross,
    dot,
    intersection,
    intersects,
    orientation,
)
from geomlib.figures import BLUE, GREEN, GREY, INK, ORANGE, arrow, draw, legend

check = Checker()

RINGS = [
    [Point(*p) for p in corners]
    for corners in (
        [(0, 0), (2, 0), (0, 2)],
        [(0, 0), (2, 0), (2, 2), (0, 2)],
        [(1, 0), (3, 1), (2, 3), (0, 2)],
    )
]


@check.exercise(
    lambda: combinations([1, 2, 2.5, 4, 1000], [0.5, 1, 3, 4, 1000], [0, 0.5, 1, 2, 4, 1000]),
    given=lambda first, second, both: both <= min(first, second),
)
def score(first: float, second: float, both: float) -> float:
    only_first, only_second = first - both, second - both
    return both / (only_first + both + only_second)


def is_the_overlap(actual: Any, expected: list[Point], *rings: list[Point]) -> bool:
    """The ring may start anywhere, run either way, and have extra points along its edges."""
    ring = [Point(*p) for p in actual]
    if not ring or not expected:
        return ring == expected
    scale = extent(rings)
    ours, theirs = convex_hull(expected), convex_hull(ring)
    enclosed = abs(sum(float(cross(ring[i - 1], p)) for i, p in enumerate(ring))) / 2
    return (
        all(intersects(p, ours, tolerance=1e-9 * scale) for p in ring)
        and all(intersects(p, theirs, tolerance=1e-9 * scale) for p in expected)
        and abs(enclosed - area(ours)) <= 1e-9 * scale**2
    )


def draw_rings(ax: Any, subject: list[Point], window: list[Point]) -> None:
    draw(Polygon(subject), color=BLUE)
    for i, corner in enumerate(window):
        arrow(window[i - 1], corner, color=ORANGE)
    draw(*intersection(Polygon(subject), Polygon(window)), color=GREEN, hatched=True)
    legend({"subject": BLUE, "window (arrows)": ORANGE, "overlap": GREEN})


def _ring(*corners: tuple[int, int]) -> list[Point]:
    return [Point(*p) for p in corners]


def subjects_and_windows() -> list[Case]:
    rings = [ring[::way] for ring in RINGS for way in (1, -1)]
    moved = [[p + step for p in ring] for ring in rings for step in grid(-2, 2)]
    return combinations(rings, moved, limit=90)


@check.exercise(
    subjects_and_windows,
    examples=[
        (TRIANGLE, _ring((-1, -1), (4, -1), (4, 7), (-1, 7))),  # The cut that is done by hand
        (TRIANGLE, WINDOW),
        (TRIANGLE, WINDOW[::-1]),
        (TRIANGLE, _ring((-2, -2), (5, 5), (-2, 8))),  # Through a corner
        (TRIANGLE, _ring((5, 3), (7, 4), (4, 6))),
        (TRIANGLE, _ring((-2, 1), (0, 1), (0, 4), (-2, 4))),
        (TRIANGLE, _ring((3, 3), (6, 4), (4, 6))),
        (TRIANGLE, TRIANGLE),
    ],
    accepts=is_the_overlap,
    scene=draw_rings,
)
def my_clip(subject: list[Point], window: list[Point]) -> list[Point]:
    return corners_of(intersection(Polygon(subject), Polygon(window), exact=True))


def rings_both_ways() -> list[Case]:
    shapes = [*RINGS, [Point(0, 0), Point(1, 0), Point(0, 1)]]
    rings = [[p + step for p in ring] for ring in shapes for step in grid(-2, 1)]
    return [((ring[i:] + ring[:i])[::way],) for ring in rings for i in (0, 1) for way in (1, -1)]


def starts_anywhere(actual: Any, expected: list[Point], ring: list[Point]) -> bool:
    return any(matches(expected[i:] + expected[:i], actual) for i in range(len(ring)))


@check.exercise(rings_both_ways, accepts=starts_anywhere)
def counter_clockwise(ring: list[Point]) -> list[Point]:
    return ring if orientation(*ring[:3]) > 0 else ring[::-1]


def box_pairs() -> list[Case]:
    boxes = [Rect.from_size(*p, *size) for p in grid(0, 3) for size in grid(1, 3)]
    return combinations(boxes, boxes, limit=400)


@check.exercise(
    box_pairs,
    examples=[(Rect((0, 0), (4, 3)), Rect(low, (7, 6))) for low in [(2, 1), (5, 1), (5, 4)]],
)
def upright_iou(a: Rect, b: Rect) -> Fraction:
    shared = sum(area(part) for part in intersection(a, b))
    return Fraction(shared) / Fraction(area(a) + area(b) - shared)


def draw_cut(ax: Any, ring: list[Point], a: Point, b: Point) -> None:
    draw(Polygon(ring), color=BLUE)
    draw(Line(a, b), color=GREY, dashed=True)
    arrow(a, b, color=INK)
    draw(a, b, label=["a", "b"])


@check.exercise(
    lambda: combinations(RINGS, grid(0, 3), grid(0, 3), limit=300),
    given=lambda ring, a, b: a != b,
    examples=[(TRIANGLE, Point(4, 4), Point(4, 5)), (TRIANGLE, Point(1, 1), Point(2, 2))],
    scene=draw_cut,
)
def area_on_left(ring: list[Point], a: Point, b: Point) -> Any:
    corners = [p for p in ring if orientation(a, b, p) >= 0]
    for part in intersection(Line(a, b), Polygon(ring)):
        corners += [part.start, part.end] if isinstance(part, Segment) else []
    return area(convex_hull(corners)) if corners else 0


def draw_path(ax: Any, window: list[Point], p: Point, q: Point) -> None:
    draw(Polygon(window), color=BLUE)
    arrow(p, q, color=INK)
    draw(p, q, label=["p", "q"])


@check.exercise(
    lambda: combinations(RINGS, grid(-1, 3), grid(-1, 3), limit=500),
    given=lambda window, p, q: p != q,
    examples=[(WINDOW, Point(-2, 1), Point(*q)) for q in [(6, 3), (3, 2), (2, 7), (-2, 3)]],
    scene=draw_path,
)
def visible_part(window: list[Point], p: Point, q: Point) -> tuple[Any, Any] | None:
    for part in intersection(Segment(p, q), Polygon(window)):
        ends: Any = (part.start, part.end) if isinstance(part, Segment) else (part, part)
        enter, leave = sorted(dot(end - p, q - p) / dot(q - p, q - p) for end in ends)
        return float(enter), float(leave)
    return None

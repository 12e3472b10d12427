"""The exercises of chapter 2."""

from typing import Any

from matplotlib.lines import Line2D

from geomcourse import Checker, combinations, grid, segments
from geomcourse.checker.cases import Case
from geomlib import Ccw, Line, Point, Shape, ccw, intersection, intersects, line_parameters
from geomlib.figures import BLUE, GREEN, GREY, PURPLE, arrow, draw

check = Checker()

X_AXIS = Line((0, 0), (1, 0))
WEST, EAST = Line((1, 1), (5, 3)), Line((10, 1), (6, 5))
BESIDE, AHEAD = Line((2, 4), (4, 5)), Line((11, 6), (7, 4))  # Both are parallel to WEST.


def lines(low: int, high: int) -> list[Line]:
    return [Line(s.start, s.end) for s in segments(low, high) if s.start != s.end]


def draw_with_axis(ax: Any, l: Line) -> None:
    draw(X_AXIS, color=GREY, dashed=True)
    draw(l, color=BLUE)
    draw(l.start, l.end, label=["l.start", "l.end"])


def draw_lines(ax: Any, l: Line, m: Line) -> None:
    for name, line, color in [("line l", l, BLUE), ("line m", m, GREEN)]:
        draw(line, color=color, linewidth=1, dashed=True)
        arrow(line.start, line.end, color=color, label=name)


def draw_journey(ax: Any, l: Line, m: Line) -> None:
    for name, line, color in [("l", l, BLUE), ("m", m, GREEN)]:
        draw(line, color=color, linewidth=1, dashed=True)
        arrow(line.start, line.end, color=color, label="u" if name == "l" else "v")
        draw(line.start, line.end, color=color, label=[f"{name}.start", f"{name}.end"])
    arrow(l.start, m.end, color=PURPLE, label="w", linewidth=1.2)


def draw_rays(ax: Any, a: Point, b: Point, c: Point, d: Point) -> None:
    for start, through, color in [(a, b, BLUE), (c, d, GREEN)]:
        far = start + 50 * (through - start)
        # ax.plot would stretch the view to the far end; an artist added directly does not.
        ax.add_artist(Line2D(*zip(start, far), color=color, linewidth=1, linestyle="--"))
        arrow(start, through, color=color)
    draw(a, b, c, d, label=list("abcd"))


def line_pairs() -> list[Case]:
    """Parallel lines are rare in a sample, so some level and sloping ones are added."""
    parallel = [
        Line(start, start + k * step)
        for start in (Point(0, 0), Point(2, 1), Point(0, 1))
        for step in (Point(1, 0), Point(2, 1))
        for k in (1, -2)
    ]
    return combinations(lines(0, 1), lines(0, 1)) + combinations(parallel, parallel)


def crossing_pairs() -> list[Case]:
    return combinations(lines(0, 1), lines(0, 1)) + combinations(*[lines(-1, 2)] * 2, limit=300)


@check.exercise(
    lambda: line_pairs() + crossing_pairs(),
    examples=[
        (WEST, EAST),
        (WEST, Line((9, 1), (9, 3))),
        (WEST, Line((3, 0), (7, 0))),
        (EAST, WEST),
        (WEST, BESIDE),
        (WEST, AHEAD),
    ],
    scene=draw_journey,
)
def my_line_parameters(l: Line, m: Line) -> Any:
    return line_parameters(l, m)


@check.exercise(
    line_pairs, examples=[(WEST, EAST), (WEST, BESIDE), (WEST, AHEAD)], scene=draw_lines
)
def are_parallel(l: Line, m: Line) -> bool:
    return line_parameters(l, m) is None


@check.exercise(
    line_pairs,
    examples=[(WEST, AHEAD), (WEST, BESIDE), (WEST, Line((10, 1), (7, 4)))],
    scene=draw_lines,
)
def same_line(l: Line, m: Line) -> bool:
    return bool(intersects(l, m.start) and intersects(l, m.end))


@check.exercise(
    lambda: combinations(lines(-2, 2)), examples=[(WEST,), (EAST,)], scene=draw_with_axis
)
def x_intercept(l: Line) -> Any:
    match intersection(l, X_AXIS):
        case (Point() as point,):
            return point.x
    return None


@check.exercise(
    crossing_pairs,
    examples=[(WEST, EAST)],
    given=lambda l, m: line_parameters(l, m) is not None,
    scene=draw_lines,
)
def crossing_from_m(l: Line, m: Line) -> Shape:
    return intersection(l, m)[0]


def ray_pairs() -> list[Case]:
    """Rays on one line, and rays that meet far away, are rare in a sample, so they are added."""
    in_line = [[k * step for k in range(4)] for step in (Point(1, 0), Point(0, 1))]
    return [
        *combinations(*[grid(0, 1)] * 4),
        *combinations(*[grid(-1, 2)] * 4, limit=400),
        *(case for points in in_line for case in combinations(*[points] * 4)),
        *((Point(0, 0), Point(1, 0), Point(0, n), Point(1, n - 1)) for n in (12, 120, 10**12)),
    ]


@check.exercise(
    ray_pairs,
    given=lambda a, b, c, d: a != b and c != d,
    examples=[
        (WEST.start, WEST.end, Point(*c), Point(*d))
        for c, d in [((10, 1), (6, 5)), ((10, 1), (9, 2)), ((9, 2), (10, 1)), ((3, 0), (7, 0))]
    ],
    scene=draw_rays,
)
def rays_meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    first, second = Line(a, b), Line(c, d)
    if parameters := line_parameters(first, second, exact=True):
        lam, mu = parameters
        return bool(lam >= 0 and mu <= 1)
    back_to_back = ccw(a, b, c) == ccw(c, d, a) == Ccw.BEHIND
    return bool(intersects(first, second) and not back_to_back)

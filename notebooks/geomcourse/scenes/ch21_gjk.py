"""The figures of chapter 21."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import (
    ORIGIN,
    Corners,
    difference,
    direction,
    draw_capsule,
    draw_pair,
)
from geomlib import Line, Point, Polygon, Segment, closest_points, convex_hull, dot, orientation
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    arrow,
    caption,
    draw,
    label,
    num,
    readout,
)

ROCK = Polygon([(0, 3), (0, 0), (3, 0), (5, 2), (3, 4)])
ROVER = Polygon([(6, 5), (9, 6), (7, 8)])
ROUND_SHAPES = {
    "disk": [Point(0, 0)],
    "capsule": [Point(-1, 0.5), Point(1, -0.5)],
    "rounded triangle": [Point(-1, -0.5), Point(1, -0.5), Point(0, 1)],
}


def _support(corners: Corners, d: Point) -> Point:
    return max(corners, key=lambda p: dot(d, p))


def _nearest(p: Point, q: Point) -> Point:
    """The exact point of a segment that is nearest to the origin."""
    share = Fraction(dot(p - q, p)) / Fraction(dot(p - q, p - q))
    return p + (q - p) * min(max(share, Fraction(0)), Fraction(1))


def _length(v: Point) -> float:
    return math.hypot(v.x, v.y)


def _decimal(p: Point) -> str:
    return num(Point(round(float(p.x), 2), round(float(p.y), 2)))


def _draw_limit(p: Point, d: Point, ax: Any = None) -> None:
    """The line through p at right angles to d."""
    along = Point(-float(d.y), float(d.x)) / _length(d)
    draw(Line(p, p + along), color=RED, dashed=True, linewidth=1.3, ax=ax)


def rock_and_rover(ax: Any) -> None:
    draw(ROCK, color=BLUE)
    draw(ROVER, color=ORANGE)
    label((2.2, 1.8), "rock", color=BLUE, gap=0)
    label((7.35, 6.3), "rover", color=ORANGE, gap=0)
    label((5, 4), "?", fontsize=22, gap=0)


def _draw_difference(b: Polygon, ax: Any) -> None:
    draw(difference(ROCK, b), color=GREY, linewidth=1, ax=ax)
    ax.set_title("D = A − B")
    draw(ORIGIN, marker="P", markersize=10, label="origin", ax=ax)


def one_difference(axes: Any, on_a: Point, on_b: Point) -> None:
    # A handle that is dragged out of its shape leaves its point on the outline.
    on_a, on_b = closest_points(ROCK, on_a)[0], closest_points(ROVER, on_b)[0]
    tip = on_a - on_b
    draw_pair(ROCK, ROVER)
    _draw_difference(ROVER, axes[1])
    for start, end, ax in (on_b, on_a, axes[0]), (ORIGIN, tip, axes[1]):
        arrow(start, end, color=GREEN, ax=ax)
        draw(start, end, ax=ax)
    readout(f"{_decimal(on_a)} − {_decimal(on_b)} = {_decimal(tip)}")
    caption(f"Both arrows are {_length(tip):.2f} long.")


def furthest_difference(axes: Any, theta: int = 20) -> None:
    d = direction(theta)
    on_a, on_b = _support(ROCK.vertices, d), _support(ROVER.vertices, -d)
    draw_pair(ROCK, ROVER)
    _draw_difference(ROVER, axes[1])
    corners = (on_a, d, "d", axes[0]), (on_b, -d, "−d", axes[0]), (on_a - on_b, d, "d", axes[1])
    for corner, way, name, ax in corners:
        arrow(corner, corner + way, color=INK, ax=ax)
        label(corner + way, name, toward=way, ax=ax)
        draw(corner, color=RED, markersize=9, ax=ax)
    _draw_limit(on_a - on_b, d, axes[1])
    readout(f"{num(on_a)} − {num(on_b)} = {num(on_a - on_b)}")


def furthest_corner(ax: Any, theta: int = 20) -> None:
    d, middle = direction(theta), Point(2, 2)
    reach = dot(d, _support(ROCK.vertices, d))
    best = [p for p in ROCK.vertices if math.isclose(dot(d, p), reach, abs_tol=1e-9)]
    draw(ROCK, color=BLUE)
    arrow(middle, middle + d * 1.3, color=INK, label="d")
    _draw_limit(best[0], d)
    draw(*best, color=RED, markersize=11, label=[num(p) for p in best])
    if len(best) == 1:
        caption(f"The support point is {num(best[0])}.")
    else:
        caption("Two corners tie. Either will do as the support point.")


@dataclass(frozen=True)
class Step:
    simplex: list[Point]
    v: Point
    w: Point | None
    sentence: str


def walk(a: Corners, b: Corners) -> Iterator[Step]:
    """Each state of the walk: a nearest point v, and then the support point w that it leads to."""
    # In floats, the test for stopping might never hold.
    a, b = ([Point(Fraction(p.x), Fraction(p.y)) for p in shape] for shape in (a, b))
    p = q = a[0] - b[0]
    v = p
    yield Step([p], v, None, "Start at any corner of A minus any corner of B.")
    while v != ORIGIN:
        w = _support(a, -v) - _support(b, v)
        if dot(v, w) >= dot(v, v):
            sentence = f"w gets no further than v. The distance is {_length(v):.2f}."
            yield Step([p, q], v, w, sentence)
            return
        yield Step(
            [p, q], v, w, "Look from v towards the origin. The support point w gets further."
        )
        if {orientation(*side, ORIGIN) for side in [(p, q), (q, w), (w, p)]} in ({1}, {-1}):
            yield Step([p, q, w], ORIGIN, None, "The triangle surrounds the origin: A and B meet.")
            return
        by_p, by_q = (_nearest(end, w) for end in (p, q))
        p, q, v = (p, w, by_p) if dot(by_p, by_p) < dot(by_q, by_q) else (w, q, by_q)
        yield Step([p, q], v, None, "Keep the nearest side. Its nearest point is the new v.")
    yield Step([p, q], v, None, "v is the origin: A and B meet.")


def _draw_step(now: Step, ax: Any) -> None:
    """The simplex and v, and w with its dashed line if it has been found."""
    if now.w is not None:
        _draw_limit(now.w, now.v, ax)
        draw(convex_hull([*now.simplex, now.w]), color=PURPLE, linewidth=1.5, ax=ax)
        draw(now.w, color=RED, label="w", zorder=6, ax=ax)
    draw(convex_hull(now.simplex), color=PURPLE, linewidth=3.5, ax=ax)
    if now.v != ORIGIN:
        arrow(now.v, ORIGIN, color=GREEN, ax=ax)
        draw(now.v, color=GREEN, marker="D", label="v", zorder=7, ax=ax)


def one_round(ax: Any, number: int) -> None:
    now = [step for step in walk(ROCK.vertices, ROVER.vertices) if step.w is not None][number - 1]
    _draw_difference(ROVER, ax)
    _draw_step(now, ax)
    label(now.v / 3, "−v", color=GREEN)
    readout(f"v = {num(now.v)}    w = {num(now.w)}")


def walking(axes: Any, b: Polygon, step: int = 8) -> None:
    steps = list(walk(ROCK.vertices, b.vertices))
    now = steps[min(step, len(steps) - 1)]
    draw_pair(ROCK, b)
    _draw_difference(b, axes[1])
    _draw_step(now, axes[1])
    if len(now.simplex) < 3:
        readout(f"v = {_decimal(now.v)}")
    if now.w is not None:
        on_a, on_b = _support(ROCK.vertices, -now.v), _support(b.vertices, now.v)
        draw(on_a, on_b, color=RED)
        readout(f"w = {num(on_a)} − {num(on_b)} = {num(now.w)}")
        readout(f"v · w = {num(float(dot(now.v, now.w)))}, v · v = {num(float(dot(now.v, now.v)))}")
    caption(now.sentence)


def _draw_gap(gjk: Yours, corners: Corners) -> float:
    """Join the rock to these corners by the line that `gjk` finds, and return its length."""
    pair = gjk(list(ROCK.vertices), list(corners))
    readout(f"measured by {gjk.credit}")
    if pair is None:
        return 0
    on_rock, on_other = (Point(*p) for p in pair)
    draw(Segment(on_rock, on_other), color=GREEN, linewidth=2.5)
    draw(on_rock, on_other, color=GREEN)
    return _length(on_other - on_rock)


def clearance(gjk: Yours) -> Callable[..., None]:
    def scene(ax: Any, rover: Polygon) -> None:
        draw(ROCK, rover, color=[BLUE, ORANGE])
        if apart := _draw_gap(gjk, rover.vertices):
            caption(f"The rover is {apart:.2f} from the rock.")
        else:
            caption("The rover meets the rock, so there is no gap.")

    return scene


def _draw_rounded(core: Corners, radius: float) -> None:
    """Every point within the radius of the core."""
    if len(core) < 3:
        draw_capsule(core[0], core[-1], radius, ORANGE)
    else:
        rim = [direction(degrees) for degrees in range(0, 360, 6)]
        draw(Polygon([_support(core, d) + d * radius for d in rim]), color=ORANGE)
    draw(convex_hull(core), color=INK, linewidth=1.3, fill=len(core) == 1)


def round_shapes(gjk: Yours) -> Callable[..., None]:
    def scene(ax: Any, p: Point, shape: str, radius: float = 1.0) -> None:
        core = [p + corner for corner in ROUND_SHAPES[shape]]
        draw(ROCK, color=BLUE)
        _draw_rounded(core, radius)
        apart = _draw_gap(gjk, core)
        readout(f"rock to core  {apart:5.2f}", f"less radius   {apart - radius:5.2f}")
        if apart == 0:
            caption("The core itself meets the rock. The distance is 0.")
        elif apart <= radius:
            caption(f"The core is clear, but the {shape} meets the rock. The distance is 0.")
        else:
            caption(f"The {shape} is {apart - radius:.2f} from the rock.")

    return scene

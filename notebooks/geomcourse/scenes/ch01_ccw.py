"""The figures of chapter 1."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from geomcourse.checker.yours import Yours
from geomlib import Ccw, Line, Point, Polygon, Segment, cross, dot, orientation
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    SKY,
    angle,
    arrow,
    caption,
    draw,
    in_view,
    label,
    num,
    readout,
    shade,
)

SIDE_COLORS = {1: SKY, -1: ORANGE}
SIDES = {1: "h > 0: p is on the left.", -1: "h < 0: p is on the right.", 0: "h = 0: p is in line."}


def route(ax: Any, corners: list[tuple[int, int]]) -> None:
    for start, end in zip(corners, corners[1:]):
        arrow(start, end, color=BLUE)
    names = ["start", *(f"{i}?" for i in range(1, len(corners) - 1)), "finish"]
    draw(*(Point(*corner) for corner in corners), label=names)


def _fill_by_side(a: Point, b: Point, *others: Point) -> None:
    if side := int(orientation(a, b, others[-1])):
        draw(Polygon([a, b, *others]), color=SIDE_COLORS[side], hatched=side < 0)


def signed_triangle(ax: Any, a: Point, b: Point, p: Point) -> None:
    _fill_by_side(a, b, p)
    draw(a, b, p, label=["a", "b", "p"])
    readout(f"a = {num(a)}", f"b = {num(b)}", f"p = {num(p)}")
    readout(f"signed area = {num(cross(b - a, p - a) / 2)}")
    if a == b:
        caption("a and b coincide: there is no direction to face, and no area.")
        return
    if orientation(a, b, p) == 0:  # Any sooner, the line would give away where the area is zero.
        draw(Line(a, b), color=GREY, dashed=True, linewidth=1)
    arrow(a, b, color=BLUE)
    captions = {
        1: "p is on the left: a, b, p run counter-clockwise.",
        -1: "p is on the right: a, b, p run clockwise.",
        0: "p is in line with a and b: the triangle is flat.",
    }
    caption(captions[int(orientation(a, b, p))])


def scale_and_add(ax: Any, u: Point, v: Point, t: float = 2.0) -> None:
    origin, scaled, total = Point(0, 0), t * u, t * u + v
    draw(Segment(origin, scaled), color=BLUE, linewidth=7, alpha=0.25)
    arrow(origin, u, color=BLUE)
    arrow(origin, v, color=GREEN)
    arrow(scaled, total, color=GREEN, dashed=True)
    arrow(origin, total, color=PURPLE)
    draw(scaled, color=BLUE, label="t u")
    for tip, name, color in [(u, "u", BLUE), (v, "v", GREEN), (total, "t u + v", PURPLE)]:
        label(tip, name, color=color)
    readout(f"u = {num(u)}", f"v = {num(v)}", f"t u = {num(scaled)}", f"t u + v = {num(total)}")
    note = "" if in_view([scaled, total]) else " An arrow ends out of view."
    caption(f"Take the step u, scaled by {num(t)}. From there, take the step v.{note}")


def ahead_then_left(ax: Any, b: Point, t: float = 1.5, h: float = 0.75) -> None:
    a, u = Point(0, 0), b
    if a == b:
        draw(a, label="a = b")
        caption("With a = b there is no ahead and no left. Drag b away from a.")
        return
    left = Point(-u.y, u.x)
    foot = t * u
    p = foot + h * left
    draw(Line(a, b), color=GREY, dashed=True, linewidth=1)
    draw(Segment(a, foot), color=BLUE, linewidth=7, alpha=0.25)
    label(foot, f"t = {num(t)}", color=BLUE, toward=-left if h >= 0 else left)
    draw(Segment(foot, p), color=PURPLE, dashed=True, label=f"h = {num(h)}" if h else None)
    arrow(a, b, color=BLUE, label="u")
    arrow(a, left, color=PURPLE, label="u⊥")
    arrow(a, p, color=GREEN, label="v")
    draw(a, b, p, label=["a", "b", "p"])
    readout(f"u = {num(u)}, |u|² = {num(dot(u, u))}", f"v = {num(p)}")
    readout(f"u · v = {num(dot(u, p))}", f"u × v = {num(cross(u, p))}")
    note = "" if in_view([foot, left, p]) else " Part of the path is out of view."
    caption(SIDES[int(orientation(a, b, p))] + note)


def swing(axes: Any, theta: int = 60) -> None:
    plane, graph = axes
    a, u, length = Point(0, 0), Point(3, 0), 2
    # Rounded, because in floats the sine of 180° is not quite 0.
    cos, sin = (round(f(math.radians(theta)), 12) for f in (math.cos, math.sin))
    v = length * Point(cos, sin)
    _fill_by_side(a, u, u + v, v)
    arrow(a, u, color=BLUE, label="u")
    arrow(a, v, color=GREEN, label="v")
    angle(a, u, v, color=INK, label="θ")

    degrees = np.arange(0, 361, 5)
    circle = length * Point(np.cos(np.radians(degrees)), np.sin(np.radians(degrees)))
    graph.set_aspect("auto")
    graph.set_xticks(range(0, 361, 90))
    graph.set_xlabel("θ in degrees")
    for product, name, color, line in [(dot, "u · v", PURPLE, "--"), (cross, "u × v", RED, "-")]:
        graph.plot(degrees, product(u, circle), color=color, linestyle=line)
        draw(Point(theta, product(u, v)), color=color, ax=graph)
        label((theta, product(u, v)), name, color=color, ax=graph)
        readout(f"{name} = {num(product(u, v))}")
    if sin == 0:
        caption("Parallel: the cross product is zero.")
    elif cos == 0:
        caption("At right angles: the dot product is zero, and the area is at its largest.")
    else:
        caption(f"v points {'ahead' if cos > 0 else 'back'} and {'left' if sin > 0 else 'right'}.")


def _label_ray(start: Point, unit: Point, text: str, color: str) -> None:
    spot = start + 2.5 * unit
    if in_view(spot):
        label(spot, text, color=color)


def five_places(ax: Any) -> None:
    a, b = Point(-2, 0), Point(2, 0)
    draw(Segment((-6, 0), a), color=GREEN, dashed=True, linewidth=3)
    draw(Segment(b, (6, 0)), color=PURPLE, linestyle=":", linewidth=3)
    arrow(a, b, color=INK)
    draw(a, b)
    for spot, text, color in [
        ((0, 1.6), "left: h > 0", BLUE),
        ((0, -1.6), "right: h < 0", RED),
        ((-4.2, 0.4), "behind: t < 0", GREEN),
        ((0, 0.4), "on the segment", INK),
        ((4.2, 0.4), "beyond: t > 1", PURPLE),
        ((-2, -0.45), "a, t = 0", INK),
        ((2, -0.45), "b, t = 1", INK),
    ]:
        label(spot, text, color=color, gap=0)


def steering(ccw: Yours) -> Callable[..., None]:
    """The route, with the instruction that `ccw` gives at each corner."""
    orders = {1: "left", -1: "right", -2: "straight on", 0: "turn round", 2: "turn round"}

    def scene(ax: Any, corners: Point) -> None:
        stops = list(corners)
        for start, end in zip(stops, stops[1:]):
            arrow(start, end, color=BLUE)
        triples = list(zip(stops, stops[1:], stops[2:]))
        values = [int(ccw(a, b, p)) for a, b, p in triples]
        said = ["wait" if b in (a, p) else orders[n] for (a, b, p), n in zip(triples, values)]
        draw(*stops, label=["start", *said, "finish"])
        readout(f"Steered by {ccw.credit}:", ", ".join(f"{'+' * (n > 0)}{num(n)}" for n in values))
        if "wait" in said:
            caption("A point is repeated, so there is no direction to turn from or to.")
        elif "turn round" in said:
            caption("The next point is back along the same line, so the robot turns round.")
        else:
            caption("One call of ccw at each corner gives all the robot's instructions.")

    return scene


def five_regions(ccw: Callable[[Point, Point, Point], int]) -> Callable[..., None]:
    """The plane's five regions, and what the lesson's own `ccw` says of p."""
    places = {
        Ccw.LEFT: "p is on the left.",
        Ccw.RIGHT: "p is on the right.",
        Ccw.BEHIND: "p is in line, behind a.",
        Ccw.BEYOND: "p is in line, beyond b.",
        Ccw.ON: "p is on the segment, which includes its ends.",
    }

    def scene(ax: Any, a: Point, b: Point, p: Point) -> None:
        u, v, value = b - a, p - a, ccw(a, b, p)
        if a == b:
            shade(lambda points: np.ones(len(points)), {1: ("−2 beyond", PURPLE)})
            caption("a = b: that point gets 0, and all others −2.")
        else:
            sides = {1: ("+1 left", SKY), -1: ("−1 right", ORANGE, "//")}
            shade(lambda points: orientation(a, b, points), sides)
            unit = u / math.hypot(*u)
            far = 20 * unit
            draw(Segment(a, a - far), color=GREEN, dashed=True, linewidth=4)
            draw(Segment(b, b + far), color=PURPLE, linestyle=":", linewidth=4)
            draw(Segment(a, b), color=INK, linewidth=4, label="0 on")
            _label_ray(a, -unit, "+2 behind", GREEN)
            _label_ray(b, unit, "−2 beyond", PURPLE)
            caption(places[Ccw(value)])
        draw(a, b, p, label=["a", "b", "p"])
        readout(f"u × v = {num(cross(u, v))}")
        if cross(u, v) == 0:
            readout(f"u · v = {num(dot(u, v))}")
            readout(f"v · v = {num(dot(v, v))}, u · u = {num(dot(u, u))}")
        readout(f"ccw(a, b, p) = {'+' if value > 0 else ''}{num(value)}")

    return scene

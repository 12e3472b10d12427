"""The figures of chapter 7."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import draw_capsule, foot_parameter, nearest_point
from geomlib import (
    Circle,
    Line,
    Point,
    Polygon,
    Segment,
    covers,
    cross,
    crossings,
    distance,
    dot,
    intersects,
)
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
    in_view,
    label,
    num,
    readout,
)

STOPS = Point([0, 6, 9, 14], [1, 1, 4, 4])
ZONES = {
    "airfield": Circle((3, 2), 1.5),
    "stadium": Circle((8.5, 0.75), 1.25),
    "prison": Circle((15.75, 4), 1.25),
}


def _draw_map(stops: Point) -> None:
    draw(*ZONES.values(), color=ORANGE, hatched=True)
    for name, zone in ZONES.items():
        side = 1 if zone.center.x < 5 else -1
        label(zone.center + (0, side * zone.radius), name, color=ORANGE, toward=(0, side))
    draw(*stops)
    label(stops[0], "depot", toward=(0, -1), gap=10)
    label(stops[-1], "customer", toward=(-1, -1), gap=10)


def flight(ax: Any) -> None:
    _draw_map(STOPS)
    for start, end in pairwise(STOPS):
        arrow(start, end, color=BLUE)


def flight_check(meets: Yours) -> Callable[..., None]:
    """The flight plan, with each leg that `meets` a zone dashed."""

    def scene(ax: Any, stops: Point) -> None:
        _draw_map(stops)
        readout(f"By {meets.credit}:")
        is_legal = True
        for number, (a, b) in enumerate(pairwise(stops), start=1):
            entered = [name for name, zone in ZONES.items() if meets(a, b, zone)]
            arrow(a, b, color=RED if entered else BLUE, dashed=bool(entered))
            readout(f"leg {number}: {', '.join(entered) or 'clear'}")
            is_legal = is_legal and not entered
        caption("The flight is legal." if is_legal else "A leg meets a zone: not legal.")

    return scene


def _draw_leg(a: Point, b: Point) -> None:
    if a != b:
        draw(Line(a, b), color=GREY, dashed=True, linewidth=1)
    draw(Segment(a, b), color=BLUE, linewidth=3)
    draw(a, b, label=["a", "b"])


def _draw_link(a: Point, b: Point, o: Point) -> None:
    """Join o to the nearest point of the segment."""
    q = nearest_point(a, b, o)
    draw(Segment(o, q), color=RED)
    draw(q, color=RED, marker="D", label="q", zorder=5)
    draw(o, label="o")


def fly_along(axes: Any, o: Point, s: float = 0.25) -> None:
    _, graph = axes
    a, b = Point(0, 0), Point(4, 2)
    drone = a + s * (b - a)
    _draw_leg(a, b)
    draw(Segment(o, drone), color=PURPLE, dashed=True)
    draw(drone, color=PURPLE, marker="s", label="drone", zorder=5)
    draw(o, label="o")

    def squared(s: Any) -> Any:
        step = a + (b - a) * s - o
        return dot(step, step)

    graph.set_aspect("auto")
    graph.set_xlabel("s")
    graph.set_ylabel("squared distance to o")
    whole, flown = np.linspace(-1, 2, 49), np.linspace(0, 1, 17)
    graph.plot(whole, squared(whole), color=GREY, linestyle="--", linewidth=1)
    graph.plot(flown, squared(flown), color=BLUE, linewidth=3)
    draw((0, squared(0)), (1, squared(1)), label=["a", "b"], ax=graph)
    draw((s, squared(s)), color=PURPLE, marker="s", zorder=5, ax=graph)
    t = foot_parameter(a, b, o)
    readout(f"now s = {num(s)}: squared distance = {num(squared(s))}")
    nearest = "at a" if t <= 0 else "at b" if t >= 1 else "there"
    caption(f"The curve is lowest at s = {num(t)}, so the drone comes nearest {nearest}.")


def right_triangle(ax: Any) -> None:
    a, b, o, drone = Point(0, 0), Point(4, 2), Point(1, 3), Point(0.8, 0.4)
    foot = nearest_point(a, b, o)
    along, up = (a - foot) / 8, (o - foot) / 8
    _draw_leg(a, b)
    draw(Segment(o, drone), color=PURPLE, dashed=True)
    draw(Segment(o, foot), color=RED)
    draw(Polygon([foot, foot + along, foot + along + up, foot + up]), color=RED, linewidth=1)
    draw(drone, color=PURPLE, marker="s", label="drone", zorder=5)
    draw(foot, o, label=["foot", "o"], zorder=5)


def three_regions(ax: Any, a: Point, b: Point, o: Point) -> None:
    u, v = b - a, o - a
    readout(f"u · v = {num(dot(u, v))}, u · u = {num(dot(u, u))}")
    if a == b:
        draw(Circle(a, 30), color=GREEN)
        caption("a = b: the whole plane is nearest to a.")
    else:
        far = u * (30 / math.hypot(*u))
        side = Point(-far.y, far.x)
        strips = [(a - far, a, GREEN), (a, b, BLUE), (b, b + far, PURPLE)]
        for start, end, color in strips:
            strip = Polygon([start - side, end - side, end + side, start + side])
            draw(strip, color=color, linewidth=0)
        draw(Line(a, a + side), Line(b, b + side), color=GREY, linewidth=1)
        step = far / 15
        aside = side / (-20 if cross(u, v) >= 0 else 20)
        for spot, name, color in [
            (a - 1.25 * step + aside, "nearest to a", GREEN),
            ((a + b) / 2 + aside, "alongside", BLUE),
            (b + 1.5 * step + aside, "nearest to b", PURPLE),
        ]:
            if in_view(spot):  # A name pulled into the view could land in another region.
                label(spot, name, color=color, gap=0)
        t = foot_parameter(a, b, o)
        clamp = ", clamped to 0" if t < 0 else ", clamped to 1" if t > 1 else ""
        readout(f"t = {num(t)}{clamp}")
        if 0 < t < 1:
            caption("0 < t < 1: the foot is on the segment, so q is the foot.")
        else:
            draw(Segment(o, a + t * u), color=INK, linestyle=":", linewidth=1.4)
            draw(a + t * u, fill=False, label=None if t in (0, 1) else "foot")
            note = "" if in_view(a + t * u) else " The foot is out of view."
            caption(("t ≤ 0: q is a." if t <= 0 else "t ≥ 1: q is b.") + note)
    _draw_leg(a, b)
    _draw_link(a, b, o)
    readout(f"|o − q| = {num(distance(o, Segment(a, b)))}")


def capsule(ax: Any, a: Point, b: Point, o: Point, r: float = 2.0) -> None:
    leg, zone = Segment(a, b), Circle(o, r)
    draw_capsule(a, b, r, BLUE)
    draw(zone, color=ORANGE, dashed=True)
    _draw_leg(a, b)
    _draw_link(a, b, o)
    gap = distance(o, leg)
    readout(f"|o − q| = {num(gap)}, r = {num(r)}")
    if not intersects(leg, zone):
        caption("o is outside the capsule, and the circle misses the segment.")
    elif math.isclose(gap, r):
        caption("o is on the capsule's edge, and the circle just touches the segment.")
    else:
        caption("o is in the capsule, and the circle meets the segment.")


def chord(ax: Any, a: Point, b: Point, r: float = 5.0) -> None:
    o = Point(0, 0)
    zone, u, v = Circle(o, r), b - a, o - a
    draw(zone, color=ORANGE)
    draw(o, label="o")
    _draw_leg(a, b)
    if a == b:
        caption("a = b: there is no line, and no chord.")
        return
    d, t = r * r * dot(u, u) - cross(u, v) ** 2, foot_parameter(a, b, o)
    draw(Segment(o, a + t * u), color=INK, linestyle=":", linewidth=1.4)
    readout(f"t = {num(t)}")
    if d < 0:
        caption("Even the whole line misses the circle.")
        return
    k = math.sqrt(d) / dot(u, u)
    if k and distance(o, a + t * u) > 1.5:  # A thinner triangle has no room for its labels.
        foot, entry = a + t * u, a + (t - k) * u
        draw(Segment(o, entry), color=INK, linewidth=1.4)
        label(entry / 2, f"r = {num(r)}", toward=entry - 2 * foot)
        label(foot / 2, num(distance(o, foot), 3), toward=u)
    enter, leave = max(t - k, 0), min(t + k, 1)
    draw(*crossings(zone, Line(a, b)), color=RED, marker="D", fill=False)
    draw(*crossings(zone, Segment(a, b)), color=RED, marker="D")
    draw(a + t * u, color=INK, fill=False)
    marks = {"t − k": t - k, "t": t, "t + k": t + k} if k else {"t": t}
    for name, s in marks.items():
        label(a + s * u, name, color=RED, gap=10)
    readout(f"t − k = {num(t - k)}, t + k = {num(t + k)}")
    if not intersects(Segment(a, b), zone):
        caption("The line meets the circle, but not between s = 0 and s = 1.")
        return
    draw(Segment(a + enter * u, a + leave * u), color=RED, linewidth=6)
    if d == 0:
        caption("The segment only touches the circle, at the foot.")
    elif math.isclose(enter, leave, abs_tol=1e-9):
        caption("Only an end of the segment touches the circle.")
    elif covers(zone, Segment(a, b)):
        caption("The whole segment is in the circle.")
    else:
        caption(f"The segment is in the circle from s = {num(enter)} to s = {num(leave)}.")

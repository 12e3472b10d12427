"""The figures of chapter 11."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import Corners, direction, draw_pair
from geomlib import Line, Point, Polygon, Rect, Segment, convex_hull, dot, intersects, rotate
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    YELLOW,
    arrow,
    caption,
    draw,
    in_view,
    label,
    num,
    readout,
)

Span = tuple[float, float]


def shadow(corners: Corners, n: Point) -> Span:
    places: list[Any] = [dot(n, p) for p in corners]
    return min(places), max(places)


def _gap(a: Corners, b: Corners, n: Point) -> Span:
    """Where the first shadow ends and the second begins. They have a gap if that is in order."""
    lows, highs = zip(shadow(a, n), shadow(b, n))
    return min(highs), max(lows)


def _normal(edge: Segment) -> Point:
    step = edge.end - edge.start
    return Point(-step.y, step.x)


def _band(start: Any, end: Any, along: Any, ax: Any = None) -> None:
    """The strip of light between two parallel lines."""
    far = 40 * along
    strip = Polygon([start - far, end - far, end + far, start + far])
    draw(strip, facecolor=YELLOW, alpha=0.35, linewidth=0, zorder=0.8, ax=ax)


def _screen(ax: Any, rings: list[np.ndarray], along: np.ndarray, across: np.ndarray) -> Any:
    """A point of the screen: just clear of the shapes, or nearer if that keeps more in view."""
    depths = np.concatenate(rings) @ across
    spots = np.arange(depths.min() - 0.8, depths.max() + 3, 0.1)[:, None] * across
    places = [np.linspace(min(ring @ along), max(ring @ along), 20) for ring in rings]
    marks = spots[:, None, None] + np.multiply.outer(places, along)
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    room = np.minimum(marks - low, high - marks).min(axis=3)
    shown = (room >= 0).sum(axis=2) + (room >= 0.2).sum(axis=2)
    return spots[shown.prod(axis=1).argmax()]


def _axis_arrow(ax: Any, tail: Any, along: Any, across: Any) -> None:
    """The arrow n, moved in from the edge of the view where it must be."""
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    center = np.clip(tail + 0.45 * along, low + 0.7, high - 0.7)
    arrow(center - 0.45 * along, center + 0.45 * along)
    label(center, "n", gap=9, toward=-across)


def _cast(ax: Any, a: Corners, b: Corners, n: Point) -> tuple[list[Span], str]:
    """Draw both shadows on a screen. Return them in true lengths, and a note for the caption."""
    along = np.array(n, float) / math.hypot(*n)
    across = np.array([-along[1], along[0]])
    rings = [np.array(corners, float) for corners in (a, b)]
    screen = _screen(ax, rings, along, across)
    draw(Line(screen, screen + along), color=GREY, linewidth=1.2)
    spans, note = [], ""
    for ring, color, lift, size in zip(rings, (BLUE, ORANGE), (0.14, -0.14), (15, 8)):
        steps = (ring @ along).round(9)
        spans.append((steps.min(), steps.max()))
        # Bars lie side by side, but two dots side by side would look like a gap.
        ends = screen + lift * across * (np.ptp(steps) > 0) + np.outer(spans[-1], along)
        casters = ring[[steps.argmin(), steps.argmax()]]
        draw(Segment(casters, ends), color=color, linestyle=":", linewidth=1.2, zorder=0.9)
        if np.ptp(steps):
            draw(Segment(*ends), color=color, linewidth=6, solid_capstyle="butt")
        else:
            draw(Point(*ends[0]), color=color, markersize=size)
        if not in_view(ends):
            note = " Part of a shadow is out of view."
    lows, highs = zip(*spans)
    if max(lows) > min(highs):
        _band(screen + min(highs) * along, screen + max(lows) * along, across)
    _axis_arrow(ax, screen + (max(highs) + 0.2) * along, along, across)
    return spans, note


def _read_shadows(spans: Sequence[Span]) -> None:
    """List both shadows, with enough digits to tell their facing ends apart."""
    lows, highs = zip(*spans)
    start, end, digits = max(lows), min(highs), 3
    while start != end and num(start, digits) == num(end, digits):
        digits += 1
    for name, (low, high) in zip("AB", spans):
        readout(f"shadow of {name}: [{num(low, digits)}, {num(high, digits)}]")


def _draw_cars(yours: Polygon, theirs: Polygon) -> list[Rect]:
    """Draw both cars in their bounding boxes, and return the boxes."""
    boxes = []
    for car, color, name in (yours, BLUE, "your car"), (theirs, ORANGE, "theirs"):
        corners = np.array(car.vertices, float)
        boxes.append(Rect(corners.min(axis=0), corners.max(axis=0)))
        draw(boxes[-1], color=color, fill=False, dashed=True, linewidth=1.2)
        draw(car, color=color)
        bonnet = (corners.mean(axis=0) + corners[1:3].mean(axis=0)) / 2
        label(bonnet if in_view(bonnet) else corners.mean(axis=0), name, color=color, gap=0)
    return boxes


def car_park(ax: Any) -> None:
    car = rotate(Rect((-2.25, -1), (2.25, 1)), degrees=55).vertices
    left, right = _draw_cars(*(Polygon([p + (x, 2.5) for p in car]) for x in (2, 5.5)))
    draw(Rect(right.low, left.high), color=GREY, hatched=True, fill=False, linewidth=0)
    label((3.75, left.high.y), "the boxes overlap", toward=(0, 1))


def parking(
    sat: Yours, turned_box: Callable[[Point, float, float, float], Corners], theirs: Corners
) -> Callable[..., None]:
    """A car to drive beside a parked one, and whether `sat` says that they meet."""

    def scene(ax: Any, center: Point, angle: int = 55) -> None:
        yours = turned_box(center, 4.5, 2, angle)
        cars = Polygon(yours), Polygon(theirs)
        boxes = _draw_cars(*cars)
        meet = bool(sat(yours, theirs))
        readout(f"{sat.credit} says {meet}")
        if meet:
            draw(*cars, color=RED, fill=False, hatched=True)
            caption("Crash! No edge normal of either car shows a gap.")
            return
        axes = [_normal(edge) / abs(_normal(edge)) for car in cars for edge in car.edges]
        n = min(axes, key=lambda n: np.subtract(*_gap(yours, theirs, n)))
        start, end = _gap(yours, theirs, n)
        if start < end:
            _band(start * n, end * n, Point(-n.y, n.x))
        although = ", although the dashed boxes overlap" if intersects(boxes[0], boxes[1]) else ""
        caption(f"Apart: light gets through along an edge{although}.")

    return scene


def daylight(ax: Any, a: Polygon, b: Polygon) -> None:
    draw_pair(a, b)
    _cast(ax, a.vertices, b.vertices, Point(5, 1))
    arrow((2.7, 4.5), (3, 3), color=GREY)
    label((2.6, 4.2), "light", toward=(-1, 0))
    label((3.8, -1.6), "gap", toward=(0, -1))
    label((1.6, -1.9), "shadow of A", color=BLUE, toward=(0, -1))
    label((5.8, -1.3), "shadow of B", color=ORANGE, toward=(0.5, -1))


def turning_axis(ax: Any, a: Polygon, b: Polygon, theta: float = 60) -> None:
    draw_pair(a, b)
    spans, note = _cast(ax, a.vertices, b.vertices, direction(theta))
    _read_shadows(spans)
    lows, highs = zip(*spans)
    if max(lows) > min(highs):
        caption(f"A gap! Light gets through, so they cannot meet.{note}")
    elif max(lows) == min(highs):
        caption(f"The shadows share one point, and that is not a gap.{note}")
    else:
        caption(f"The shadows overlap. This axis proves nothing.{note}")


def convex_and_concave(axes: Any) -> None:
    convex, concave, pieces = axes
    gem = Polygon([(0, 0), (4, 0), (3.5, 3), (1, 4)])
    draw(gem, color=BLUE, ax=convex)
    for edge in gem.edges:
        u, foot = edge.end - edge.start, (edge.start + edge.end) / 2
        arrow(foot, foot + Point(u.y, -u.x) / math.hypot(*u), color=INK, ax=convex)
    dart = [Point(0, 0), Point(4, 0), Point(1, 1), Point(0, 4)]
    draw(Polygon(dart), color=BLUE, ax=concave)
    ends = Point(2.5, 0.25), Point(0.25, 2.5)
    draw(Segment(*ends), *ends, color=RED, ax=concave)
    draw(Polygon(dart[:3]), color=BLUE, ax=pieces)
    draw(Polygon([dart[0], *dart[2:]]), color=GREEN, hatched=True, ax=pieces)
    for ax, title in zip(axes, ["Convex, with normals", "Concave", "Two convex pieces"]):
        ax.set_title(title)


CORNER_TO_CORNER = (
    Polygon([(3, 1), (1, 3), (0, 0), (2.5, -0.5)]),
    Polygon([(5, 2), (7, 0.5), (7.5, 3), (5.5, 4)]),
)


def pivoting_strip(axes: Any) -> None:
    a, b = CORNER_TO_CORNER
    p, q = a.vertices[0], b.vertices[0]
    turns = {
        "Turned left: along A's edge": a.edges[0],
        "Resting on p and q": None,
        "Turned right: along B's edge": b.edges[-1],
    }
    for ax, (title, edge) in zip(axes, turns.items()):
        light = _normal(Segment(p, q)) if edge is None else edge.end - edge.start
        draw_pair(a, b, ax=ax)
        _band(p, q, light, ax=ax)
        draw(Line(p, p + light), Line(q, q + light), color=GREY, dashed=True, linewidth=1, ax=ax)
        if edge is not None:
            draw(edge, color=INK, linewidth=4, ax=ax)
        draw(p, q, label=["p", "q"], ax=ax)
        ax.set_title(title, fontsize=12)


def closest_pair(axes: Any) -> None:
    convex, b = CORNER_TO_CORNER
    p, q = convex.vertices[0], b.vertices[0]
    n, across = q - p, Point(-1, 2)
    left, right = axes
    draw_pair(convex, b, ax=left)
    _band(p, q, across)
    a = Point(3, 4)
    draw_pair(Polygon([(0, 0), (2.5, -0.5), p, a, (1, 3)]), b, ax=right)
    closer = p + (a - p) / 3
    draw(Segment(closer, q), color=RED, dashed=True, label="shorter", ax=right)
    draw(a, closer, label=["a", None], color=RED, ax=right)
    for ax, title in (
        (left, "No point a enters the strip"),
        (right, "If it did, p would not be closest"),
    ):
        draw(Line(p, p + across), Line(q, q + across), color=GREY, dashed=True, ax=ax)
        arrow(p, q, ax=ax)
        label(p + n / 2, "n", toward=-across, ax=ax)
        draw(p, q, label=["p", "q"], ax=ax)
        ax.set_title(title)


def compass(axes: Any, a: Polygon, b: Polygon) -> None:
    """Every direction on which B's shadow comes after A's, among the edge normals."""
    _, rose = axes
    draw_pair(a, b)
    rings = [np.array(shape.vertices, float) for shape in (a, b)]
    steps = (rings[1][:, None] - rings[0]).reshape(-1, 2)
    winners = []
    for ring, color, name in zip(rings, (BLUE, ORANGE), "AB"):
        normals = (np.roll(ring, -1, axis=0) - ring) @ [[0, 1], [-1, 0]]
        normals = np.concatenate([normals, -normals])
        tips = normals / np.hypot(*normals.T)[:, None]
        draw(Segment((0, 0), tips), color=color, dashed=name == "B", linewidth=1.4, ax=rose)
        for tip in tips[(steps @ normals.T).min(axis=0) > 0]:
            arrow((0, 0), 1.1 * tip, color=color, linewidth=3, ax=rose)
            label(1.1 * tip, name, color=color, toward=tip, ax=rose)
            winners.append(name)
    rose.set_title("Edge normals: A solid, B dashed")
    readout(*(f"normals of {name} in the fan: {winners.count(name)}" for name in "AB"))
    if not winners:
        caption("The shapes meet. No direction separates them, and the fan is gone.")
        return
    # A separating direction is within a quarter turn of every step from A to B.
    spokes = steps @ [1, 1j]
    middle = np.angle(spokes.sum())
    offsets = np.angle(spokes / spokes.sum())
    arc = middle + np.linspace(offsets.max() - np.pi / 2, offsets.min() + np.pi / 2, 24)
    rose.fill([0, *np.cos(arc)], [0, *np.sin(arc)], color=YELLOW, alpha=0.6, linewidth=0)
    caption("Every direction in the yellow fan shows a gap. An edge normal is among them.")


def axis_by_axis(ax: Any, a: Polygon, b: Polygon, step: int = 0) -> None:
    rings, edges = (a.vertices, b.vertices), [*a.edges, *b.edges]
    axes = [_normal(edge) for edge in edges]
    n = axes[step]
    gaps = [i for i, axis in enumerate(axes) if np.less(*_gap(*rings, axis))]
    draw_pair(a, b)
    draw(edges[step], color=INK, linewidth=4)
    _, note = _cast(ax, *rings, n)
    readout(f"axis {step + 1} of {len(axes)}: n = {num(n)}")
    _read_shadows([shadow(ring, n) for ring in rings])
    if gaps and gaps[0] < step:
        caption(f"This axis is never tried: the test stops at the gap on axis {gaps[0] + 1}.{note}")
    elif step in gaps:
        caption(f"A gap: they are apart, and the test stops here.{note}")
    elif step < len(axes) - 1:
        caption(f"No gap on the black edge's normal.{note}")
    else:
        caption(f"No axis had a gap, so they meet.{note}")


def dent(ax: Any, a: Corners, b: Corners) -> None:
    draw(Polygon(a), color=BLUE)
    label((0.55, 0.55), "A", color=BLUE, gap=0)
    draw(Polygon(b), color=ORANGE, label="B")


def dent_in_shadow(ax: Any, a: Corners, b: Corners, theta: float) -> None:
    draw(convex_hull(a), color=GREY, fill=False, dashed=True)
    dent(ax, a, b)
    label((1.25, 2.75), "hull", color=GREY, toward=(1, 1))
    spans, note = _cast(ax, a, b, direction(theta))
    _read_shadows(spans)
    caption(f"Apart, yet no axis shows a gap.{note}")


def flat_pair(ax: Any, a: Segment, b: Segment) -> None:
    rings = [a.start, a.end], [b.start, b.end]
    n = _normal(a)
    draw(a, b, color=[BLUE, ORANGE], label=["A", "B"], linewidth=4)
    spans, _ = _cast(ax, *rings, n)
    _read_shadows(spans)
    if intersects(a, b):
        caption("They meet, and the normal rightly shows no gap.")
    elif dot(n, b.start - a.start):
        caption("On different lines: the normal separates them.")
    else:
        caption("Apart, yet both cast the same one-point shadow.")
        lift = 0.4 * n if in_view(a.start + 0.8 * n) else -0.4 * n
        arrow(a.start + lift, b.start + lift, color=GREEN, label="the missing axis")

"""The figures of chapter 3."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from geomcourse.checker.yours import Yours
from geomlib import Point, Segment, ccw, distance, intersects
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    SKY,
    caption,
    draw,
    interval,
    label,
    legend,
    num,
    readout,
)

Detour = Callable[[Point, Point, Point], float]

DEPOT, CUSTOMER = Point(1, 1), Point(13, 5)
STOPS = {"bakery": Point(4, 2), "chemist": Point(8, 3.5), "florist": Point(16, 6)}


def _draw_flight() -> None:
    draw(Segment(DEPOT, CUSTOMER), color=BLUE, linewidth=1.2)
    draw(DEPOT, CUSTOMER, color=BLUE, marker="s", label=["depot", "customer"])


def deliveries(ax: Any) -> None:
    _draw_flight()
    for name, stop in STOPS.items():
        draw(stop, color=RED, markersize=9)
        label(stop, name, color=RED, toward=(1, -1))


def claims(detour: Yours) -> Callable[..., None]:
    """The flight, and what `detour` says that a stop at each shop costs."""

    def scene(ax: Any, shops: Point) -> None:
        _draw_flight()
        readout(f"By {detour.credit}:")
        honest = []
        for name, shop in zip(STOPS, shops):
            extra = abs(round(float(detour(DEPOT, CUSTOMER, shop)), 3))
            color = RED if extra else GREEN
            draw(shop, color=color, marker="X" if extra else "o", markersize=10)
            label(shop, name, color=color, toward=(1, -1))
            readout(f"{name:8} adds {extra:.3f}")
            if not extra:
                honest.append(name)
        caption(f"On the way: {', '.join(honest) or 'none of them'}.")

    return scene


def trip(ax: Any, a: Point, b: Point, p: Point) -> None:
    draw(Segment(a, b), color=BLUE)
    draw(Segment(a, p), Segment(p, b), color=RED, dashed=True, linewidth=1.6)
    draw(a, b, p, label=["a", "b", "p"])
    there, onward, direct = distance(a, p), distance(p, b), distance(a, b)
    on_the_way = ccw(a, b, p) == 0
    readout(f"via p:  {num(there)} + {num(onward)}", f"direct: {num(direct)}")
    readout(f"detour: {0 if on_the_way else num(there + onward - direct)}")
    if on_the_way:
        caption("p is on the segment, and the stop costs nothing.")
    elif a == b:
        caption("a = b: the whole round trip to p is a detour.")
    elif abs(ccw(a, b, p)) == 2:
        caption("p is in line, but the drone has to double back.")
    else:
        caption("p is off the line, so the two legs are longer than the direct path.")


def shadows(ax: Any, p: Point) -> None:
    a, b, foot = Point(0, 0), Point(10, 0), Point(p.x, 0)
    draw(Segment(a, b), color=INK, linewidth=1.4)
    draw(
        Segment(p, foot), color=GREY, linestyle=":", label="height" if abs(float(p.y)) > 1 else None
    )
    for end, lane, color in [(a, -0.4, BLUE), (b, -0.75, GREEN)]:
        draw(Segment(end, p), color=color, dashed=True)
        label((end + p) / 2, "leg", color=color, toward=(end.x - p.x, abs(end.x - p.x)))
        interval(min(end.x, p.x), max(end.x, p.x), y=lane, color=color)
        label(((end.x + p.x) / 2, lane), "shadow", color=color, toward=(0, -1))
    draw(a, b, p, label=["a", "b", "p"])
    for name, stop in [("legs:   ", p), ("shadows:", foot)]:
        there, onward = distance(a, stop), distance(stop, b)
        readout(f"{name} {num(there)} + {num(onward)} = {num(there + onward)}")
    readout(f"segment: {num(distance(a, b))}")
    legs = "are longer than" if p.y else "equal"
    cover = "exactly cover" if a.x <= p.x <= b.x else "stick out past"
    caption(f"The legs {legs} their shadows, which {cover} the segment.")


def half_width(length: float, epsilon: float) -> float:
    return math.sqrt(epsilon * length / 2 + epsilon**2 / 4)


def accepted_region(detour: Detour) -> Callable[..., None]:
    """The ellipse that the lesson's `detour` accepts, and the band of points within ε."""
    turns = np.linspace(0, 2 * np.pi, 96, endpoint=False)
    cos, sin = np.cos(turns), np.sin(turns)

    def scene(ax: Any, p: Point, epsilon: float = 0.25, length: int = 12) -> None:
        a, b = Point(-length / 2, 0), Point(length / 2, 0)
        width = half_width(length, epsilon)
        if epsilon:
            ellipse = (length + epsilon) / 2 * cos, width * sin
            band = epsilon * cos + np.copysign(length / 2, cos), epsilon * sin
            ax.fill(*band, facecolor=SKY)
            ax.fill(*ellipse, facecolor=(ORANGE, 0.15), edgecolor=ORANGE, hatch="//", linewidth=2)
            draw(Segment((0, 0), (0, -width)), color=INK, linewidth=1.4)
            label((0, -max(width, epsilon)), f"half-width {num(width, 3)}", toward=(0, -1))
        draw(Segment(a, b), color=BLUE, linewidth=1.4)
        draw(a, b, p, label=["a", "b", "p"], markersize=6)
        legend({"detour ≤ ε (hatched)": ORANGE, "distance ≤ ε": SKY})
        gap, extra = distance(p, Segment(a, b)), detour(a, b, p)
        readout(f"ε = {num(epsilon)}")
        readout(f"p: detour {num(round(extra, 9), 3)}, distance {num(gap, 3)}")
        if epsilon == 0:
            caption("With ε = 0, the region is only the segment.")
        elif extra > epsilon:
            caption("p is rejected" + (", though it is within ε." if gap <= epsilon else "."))
        elif gap > epsilon:
            caption(f"p is accepted, though its distance is {num(gap / epsilon, 2)} times ε.")
        else:
            caption("p is accepted, and it is within ε.")

    return scene


def rounding_noise(detour: Detour, eps: float) -> Callable[..., None]:
    """The lesson's `detour`, in floats, for points that are exactly on a long diagonal."""

    def scene(ax: Any, millions: int = 6) -> None:
        n, steps = millions * 10**6, np.arange(31)
        stops = [Point(k, k) for k in (n * steps // 30).tolist()]
        noise = np.array([detour(Point(0, 0), Point(n, n), p) for p in stops]) / eps
        rejected = abs(noise) > 1
        ax.set_aspect("auto")
        ax.set_xlabel("fraction of the way from a to b")
        ax.set_ylabel("computed detour ÷ EPS")
        ax.axhspan(-1, 1, color=GREEN, alpha=0.15, linewidth=0)
        label((0.5, -0.62), "accepted", color=GREEN, fontsize=11, gap=0)
        draw(Point(steps[~rejected] / 30, noise[~rejected]), color=INK, markersize=4)
        draw(Point(steps[rejected] / 30, noise[rejected]), color=RED, marker="X", markersize=9)
        readout(f"n = {n:,}")
        caption(f"All {len(stops)} points are on the segment. The test rejects {rejected.sum()}.")

    return scene


def float_lattice(ax: Any) -> None:
    """The floats around (3/10, 1/10), measured from that point in units of 10⁻¹⁷."""
    meant, line = Point("0.3", "0.1"), Segment((0, 0), (3, 1))

    def magnified(p: Point) -> Point:
        return 10**17 * (Point(Fraction(p.x), Fraction(p.y)) - meant)

    floats = [
        Point(0.3 + i * math.ulp(0.3), 0.1 + j * math.ulp(0.1))
        for i in range(-2, 3)
        for j in range(-5, 5)
    ]
    draw(Segment((-15, -5), (15, 5)), color=BLUE, linewidth=1.4)
    label((7.2, 3.6), "segment", color=BLUE, fontsize=12, gap=0)
    draw([magnified(p) for p in floats if not intersects(p, line)], color=GREY, markersize=4)
    draw([magnified(p) for p in floats if intersects(p, line)], color=BLUE, markersize=6)
    draw(magnified(meant), color=PURPLE, fill=False)
    label((1.8, -0.9), "meant", color=PURPLE, fontsize=12, gap=0)
    typed = magnified(Point(0.3, 0.1))
    draw(typed, color=RED, marker="X", markersize=10)
    label(typed, "stored", color=RED, fontsize=12, toward=(-1, 1))
    ax.set_xlabel("offset from (3/10, 1/10), in units of 10⁻¹⁷")

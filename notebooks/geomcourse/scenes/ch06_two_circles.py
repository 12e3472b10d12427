"""The figures of chapter 6."""

import math
from collections.abc import Callable
from typing import Any

from geomcourse.checker.matching import matches
from geomcourse.checker.yours import Yours
from geomlib import Circle, Line, Point, Polygon, Relation, Segment, crossings, dot, relation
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
    interval,
    label,
    num,
    number_line,
    readout,
)

BEACONS = Point(0, 0), Point(14, 0)
CAPTIONS = {
    Relation.SEPARATE: "Separate: they share nothing.",
    Relation.TANGENT_OUTSIDE: "Tangent outside: they share one point.",
    Relation.CROSSING: "Crossing: the rims meet twice.",
    Relation.TANGENT_INSIDE: "Tangent inside: one holds the other, and the rims meet once.",
    Relation.NESTED: "Nested: one holds the other, and the rims never meet.",
    Relation.IDENTICAL: "Identical: the rims meet everywhere.",
}


def _pair(first: Circle, second: Circle) -> tuple[Relation, tuple[Point, ...]]:
    """Draw two circles and the points where their rims meet."""
    draw(first, color=BLUE)
    draw(second, color=ORANGE, dashed=True)
    kind = relation(first, second)
    points = () if kind is Relation.IDENTICAL else crossings(first, second)
    draw(*points, color=RED, marker="D")
    return kind, points


def _draw_beacons() -> None:
    draw(*BEACONS, marker="^", markersize=11)
    label(BEACONS[0], "beacon 1", toward=(-1, 0))
    label(BEACONS[1], "beacon 2", toward=(1, 0))


def beacons(ax: Any) -> None:
    first, second = Circle(BEACONS[0], 15), Circle(BEACONS[1], 13)
    _, (south, north) = _pair(first, second)
    _draw_beacons()
    draw(Segment(first.center, north), color=BLUE)
    draw(Segment(second.center, north), color=ORANGE)
    label(north / 2, "15 km", color=BLUE, toward=(-1, 0))
    label((12.3, 4), "13 km", color=ORANGE, toward=(-1, 0))
    label(north, "here?", color=RED, toward=(0, 1), gap=16)
    label(south, "or here?", color=RED, toward=(0, -1), gap=16)


def along_the_number_line(ax: Any, d: float = 3.5, r1: float = 3.0, r2: float = 2.0) -> None:
    """The first centre is at 0, so the second stands over its own place on the number line."""
    first, second, y = Circle((0, 0), r1), Circle((d, 0), r2), -4.25
    inner, outer = abs(r1 - r2), r1 + r2
    kind, _ = _pair(first, second)
    draw(first.center, second.center, label=["o₁", "o₂"])
    number_line(0, 10, y=y)
    label((0, y), "0", toward=(-1, 0))
    draw(Segment((d, 0), (d, y)), color=GREY, linewidth=1, linestyle=":")
    draw(Point(d, y), marker="v", markersize=11, zorder=6)
    label((d, y), "d", toward=(1, 1))
    interval(inner, outer, y=y, color=GREEN)
    label((inner, y), "inner mark", toward=(0, -1), gap=12)
    label((outer, y), "outer mark", toward=(0, -1), gap=12)
    readout(f"d = {num(d)}", f"inner mark: {num(inner)}", f"outer mark: {num(outer)}")
    caption(CAPTIONS[kind])


def six_relations(ax: Any) -> None:
    for place, (d, r) in enumerate([(3.5, 1), (3, 1), (2, 1), (1, 1), (0.5, 1), (0, 2)]):
        o = Point(place % 3 * 8, place // 3 * -6)
        kind, _ = _pair(Circle(o, 2), Circle(o + (d, 0), r))
        name = kind.name.lower().replace("_", " ")
        label(o + (max(0, d + r - 2) / 2, -2.7), name, gap=0)


def radio(relate: Yours) -> Callable[..., None]:
    """Two readings, and what `relate` makes of them."""
    verdicts = {
        Relation.CROSSING: "The rims cross, so the boat is in one of two places.",
        Relation.SEPARATE: "The circles cannot reach each other, so the radio is faulty.",
        Relation.NESTED: "One rim lies wholly inside the other, so the radio is faulty.",
    }

    def scene(ax: Any, r1: int = 15, r2: int = 13) -> None:
        first, second = Circle(BEACONS[0], r1), Circle(BEACONS[1], r2)
        _pair(first, second)
        _draw_beacons()
        answer = relate(first, second)
        kind = next((kind for kind in Relation if matches(kind, answer)), None)
        readout(f"{relate.credit} says:", kind.name if kind else repr(answer))
        if kind in (Relation.TANGENT_INSIDE, Relation.TANGENT_OUTSIDE):
            caption("The rims only touch, so there is just one place for the boat.")
        elif kind in verdicts:
            caption(verdicts[kind])

    return scene


def two_triangles(ax: Any) -> None:
    (first, second), foot, boat = BEACONS, Point(9, 0), Point(9, 12)
    draw(Polygon([first, foot, boat]), color=BLUE)
    draw(Polygon([foot, second, boat]), color=ORANGE)
    draw(Polygon([foot, (9, 1), (8, 1), (8, 0)]), color=INK, fill=False, linewidth=1)
    draw(Segment(foot, boat), color=PURPLE, linewidth=3)
    _draw_beacons()
    draw(boat, color=RED, marker="D", label="boat")
    sides = {"15": (3.5, 6.7), "13": (12.7, 6.5), "x": (4.5, -1.2), "14 − x": (11.5, -1.2)}
    for name, spot in (sides | {"y": (8.2, 5)}).items():
        label(spot, name, gap=0)


def common_chord(ax: Any, first: Circle, second: Circle) -> None:
    kind, points = _pair(first, second)
    o, u = first.center, second.center - first.center
    draw(o, second.center, label=["o₁", "o₂"])
    if (d := math.sqrt(dot(u, u))) == 0:
        readout("d = 0, so there is no way ahead")
        caption(CAPTIONS[kind])
        return
    x = (d**2 + first.radius**2 - second.radius**2) / (2 * d)
    middle, left = o + x * u / d, Point(-u.y, u.x)
    draw(Line(o, second.center), color=GREY, dashed=True, linewidth=1)
    draw(Line(middle, middle + left), color=PURPLE, linestyle=":")
    arrow(o, middle, color=INK, label="x")
    if len(points) == 2:
        draw(Segment(o, points[1]), color=BLUE, linewidth=1.2, label="r₁")
        draw(Segment(second.center, points[1]), color=ORANGE, linewidth=1.2, label="r₂")
        arrow(middle, points[1], color=PURPLE, label="y")
    y2 = round(first.radius**2 - x * x, 9)
    readout(f"x = {num(x)}, y² = {num(y2)}", *(f"rims meet at {num(p)}" for p in points))
    counts = ["y² < 0: the rims do not meet.", "y² = 0: one point.", "y² > 0: two points."]
    behind = " The first arrow goes backwards, since x < 0." if x < 0 else ""
    hidden = "" if in_view([middle, *points]) else " A marked point is out of view."
    caption(counts[len(points)] + behind + hidden)


def swollen(ax: Any, power: int = -6) -> None:
    """Drawn in units of the radius, so the true circle keeps its size."""
    radius, eps = 10.0**power, 1e-10
    ratio = math.sqrt(1 + eps / radius**2)
    draw(Circle((0, 0), ratio), color=ORANGE, dashed=True)
    draw(Circle((0, 0), 1), color=BLUE)
    label((0, -1), "the circle", color=BLUE, toward=(0, -1))
    draw(Point(9, 0))
    label((9, 0), "p", toward=(-1, 0))
    readout(f"r = 1e{num(power)}, eps = 1e−10", f"√(r² + eps) = {num(ratio)} r")
    verdict = "WRONGLY accepted" if ratio >= 9 else "rightly refused"
    caption(f"p is 9 radii from the centre, and is {verdict}.")

"""The figures of chapter 8."""

import functools
import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from geomcourse.checker.yours import Yours
from geomlib import (
    Location,
    Point,
    Polygon,
    Segment,
    distance,
    intersection,
    intersects,
    locate,
    orientation,
)
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    SKY,
    arrow,
    caption,
    draw,
    label,
    legend,
    num,
    readout,
    shade,
)

CORNERS = [(1, 0), (9, 0), (10, 3), (8, 6), (6, 2), (5, 4), (3, 4), (2, 5)]
PEN = Polygon(CORNERS)
NAMES = "ABCDEFGH"
VIEW = (-1, 12, -1, 7)
# The spiral has three decimals, so rays at these heights miss all its vertices.
SHEEP = (Point(-3.85, 0.2005), Point(0.0, -1.5005))
EAST = Point(1, 0)
ON_THE_FENCE = "p is on the fence, where counting cannot be trusted."


@functools.cache
def spiral() -> Polygon:
    """A thick, wavy spiral: out along one side of the band, and back along the other."""
    turn = np.linspace(1.5, 8.3 * np.pi, 260)
    turns = np.concatenate([turn, turn[::-1]])
    radii = (turns + np.repeat([0, np.pi], len(turn))) / 6 * (1 + 0.06 * np.sin(5 * turns))
    return Polygon(np.column_stack([2.1 * radii * np.cos(turns), radii * np.sin(turns)]).round(3))


def _ray(p: Point, direction: Point = EAST) -> Segment:
    """A segment long enough to leave any view."""
    return Segment(p, p + 32 * direction)


def _meetings(ray: Segment, polygon: Polygon) -> list[Point]:
    """The single points at which a ray meets edges, nearest first."""
    parts = [part for edge in polygon.edges for part in intersection(ray, edge)]
    points = [part for part in parts if isinstance(part, Point)]
    return sorted(points, key=lambda point: distance(ray.start, point))


def _mark_crossings(points: Sequence[Point]) -> None:
    numbers = [str(i) for i in range(1, len(points) + 1)]
    draw(points, color=RED, marker="D", markersize=6, label=numbers)


def _verdict(count: int) -> str:
    return f"{count} is odd: inside." if count % 2 else f"{count} is even: outside."


def _draw_sheep(ada: Point, bo: Point) -> None:
    legend({"Ada, the circle": INK, "Bo, the square": PURPLE})
    draw(ada, color=INK, markersize=5.5)
    draw(bo, color=PURPLE, marker="s", markersize=5.5)


def labyrinth(ax: Any) -> None:
    draw(spiral(), color=BLUE, fill=False)
    _draw_sheep(*SHEEP)


def _hops(p: Point) -> Any:
    """Where the lifted ray from p crosses the spiral, as rows of x and y."""
    starts = np.array(spiral().vertices)
    ends = np.roll(starts, -1, axis=0)
    passes = (starts[:, 1] > p.y) != (ends[:, 1] > p.y)
    a, u = starts[passes], (ends - starts)[passes]
    points = a + u * ((p.y - a[:, 1]) / u[:, 1])[:, None]
    return points[points[:, 0] > p.x]


def flock(locate: Yours) -> Callable[..., None]:
    """The two sheep in the spiral, and where `locate` says that they are."""
    states = {1: "penned", 0: "on the fence", -1: "free"}

    def scene(ax: Any, ada: Point, bo: Point) -> None:
        draw(spiral(), color=BLUE)
        _draw_sheep(ada, bo)
        readout(f"By {locate.credit}:")
        said = []
        for name, sheep in ("Ada", ada), ("Bo", bo):
            hops, place = _hops(sheep), int(locate(sheep, spiral()))
            draw(_ray(sheep), color=INK, linewidth=1.2)
            draw(hops, color=RED, marker="D", markersize=5)
            readout(f"{name}: {'+' * (place > 0)}{num(place)} (hops: {len(hops)})")
            said.append(f"{name} is {states[place]}")
        caption(", and ".join(said) + ".")

    return scene


def turning_ray(ax: Any, p: Point, heading: int = 15) -> None:
    # Rounded, so that the rays at 45° and 90° pass exactly through grid points.
    direction = Point(*(round(f(math.radians(heading)) * 1024) for f in (math.cos, math.sin)))
    ray = _ray(p, direction / 1024)
    draw(PEN)
    draw(ray, color=INK, linewidth=1.4)
    draw(p, label="p")
    if locate(p, PEN) is Location.BOUNDARY:
        caption(ON_THE_FENCE)
    elif corners := [corner for corner in PEN.vertices if intersects(ray, corner)]:
        draw(corners, color=RED, fill=False, label=["?"] * len(corners))
        caption("The ray hits a corner. Is that one crossing, two, or none?")
    else:
        crossings = _meetings(ray, PEN)
        _mark_crossings(crossings)
        caption(f"Hops along this ray: {len(crossings)}.")


def one_edge(axes: Any) -> None:
    low, high, p = Point(3, 0), Point(5, 4), Point(1, 2)
    for ax, (a, b), title in zip(axes, [(low, high), (high, low)], ["Upward", "Downward"]):
        side = "left" if orientation(a, b, p) > 0 else "right"
        ax.set_title(f"{title}: p is on the edge's {side}")
        arrow(p, (7, 2), color=INK, linewidth=1.4, ax=ax)
        arrow(a, b, color=BLUE, ax=ax)
        draw(a, b, p, label=["a", "b", "p"], ax=ax)
        draw((low + high) / 2, color=RED, marker="D", label="crossing", ax=ax)


def _draw_named_pen() -> None:
    draw(PEN)
    draw(PEN.vertices, color=BLUE, markersize=5, label=list(NAMES))


RULES: dict[str, Callable[[Any, Any, Any], bool]] = {
    "both ends": lambda low, y, high: low <= y <= high,
    "neither end": lambda low, y, high: low < y < high,
    "lower end only": lambda low, y, high: low <= y < high,
}


def _edges_counted(p: Point, rule: str) -> list[int]:
    upward = [sorted((edge.start, edge.end), key=lambda end: end.y) for edge in PEN.edges]
    return [
        i
        for i, (a, b) in enumerate(upward)
        if a.y < b.y and RULES[rule](a.y, p.y, b.y) and orientation(a, b, p) > 0
    ]


def _is_misjudged(p: Point, rule: str) -> bool:
    said = Location.INSIDE if len(_edges_counted(p, rule)) % 2 else Location.OUTSIDE
    return locate(p, PEN) not in (said, Location.BOUNDARY)


@functools.cache
def misjudged(rule: str) -> Any:
    """The whole-numbered points in view, off the fence, that a rule puts on the wrong side."""
    points = [(x, y) for x in range(12) for y in range(7) if _is_misjudged(Point(x, y), rule)]
    return np.array(points).reshape(-1, 2)


def _edge_name(index: int) -> str:
    return NAMES[index] + NAMES[(index + 1) % len(NAMES)]


def corner_rules(ax: Any, p: Point, rule: str = "both ends") -> None:
    counted = _edges_counted(p, rule)
    _draw_named_pen()
    draw([PEN.edges[i] for i in counted], color=GREEN, linewidth=5)
    draw(misjudged(rule), color=RED, marker="x", markersize=8)
    draw(_ray(p), color=INK, linewidth=1.4)
    draw(p, label="p")
    readout(f"counted: {' '.join(map(_edge_name, counted)) or 'none'}")
    if locate(p, PEN) is Location.BOUNDARY:
        caption(ON_THE_FENCE)
    else:
        outcome = "wrong" if _is_misjudged(p, rule) else "correct"
        caption(f"{_verdict(len(counted))} That is {outcome}.")


AWKWARD: dict[str, list[tuple[float, float]]] = {
    "passing": [(1.5, -1.5), (2.5, 0), (2, 1.5)],
    "dip": [(4, 1.5), (5.25, 0), (6.5, 1.5)],
    "peak": [(7, -1.5), (8, 0), (9, -1.5)],
    "step": [(10, -1.5), (10.5, 0), (12, 0), (12.5, 1.5)],
    "level top": [(13.75, -1.5), (14.25, 0), (15.75, 0), (16.25, -1.5)],
}


def lifted_ray(ax: Any) -> None:
    p, lifted = Point(0, 0), Point(0, 0.45)
    draw(_ray(p), color=GREY, dashed=True, linewidth=1.2)
    draw(_ray(lifted), color=INK, linewidth=1.4)
    draw(p)
    label(p, "p", toward=(0, -1))
    label(lifted + (0.4, 0), "lifted", toward=(0, 1))
    for name, corners in AWKWARD.items():
        edges = [Segment(a, b) for a, b in pairwise(corners)]
        crossings = [point for edge in edges for point in intersection(_ray(lifted), edge)]
        draw(edges, color=BLUE)
        draw(corners[1:-1], color=BLUE, markersize=5)
        draw(crossings, color=RED, marker="D", markersize=6)
        middle = (corners[0][0] + corners[-1][0]) / 2
        label((middle, -2.3), f"{name}: {len(crossings)}", gap=0)


def edge_by_edge(ax: Any, p: Point, edges: int = 3) -> None:
    done = PEN.edges[:edges]
    counted = [PEN.edges[i] for i in _edges_counted(p, "lower end only") if i < edges]
    _draw_named_pen()
    draw(counted, color=GREEN, linewidth=6)
    draw(_ray(p), color=INK, linewidth=1.4)
    draw(p, label="p")
    if not done:
        caption("No edge has been tried yet. Step forward.")
        return
    a, b = done[-1].start, done[-1].end
    arrow(a, b, color=INK, linewidth=1.6)
    name = _edge_name(edges - 1)
    above = [letter for letter, end in zip(name, (a, b)) if end.y > p.y]
    readout(f"ends of {name} above p: {' and '.join(above) or 'neither'}")
    if len(above) != 1:
        ends = "Both ends are" if a.y > p.y else "Neither end is"
        sentence = f"{ends} above p: no crossing."
    else:
        side = int(orientation(a, b, p))
        readout(f"orientation = {num(side)}")
        place = {1: "on its left", -1: "on its right", 0: "on it"}[side]
        outcome = "count it" if done[-1] in counted else "no crossing"
        sentence = f"{'Upward' if a.y < b.y else 'Downward'}, with p {place}: {outcome}."
    readout(f"crossings so far: {len(counted)}")
    if edges == len(PEN.edges):
        on_fence = locate(p, PEN) is Location.BOUNDARY
        sentence = ON_THE_FENCE if on_fence else f"{sentence} {_verdict(len(counted))}"
    caption(sentence)


def pond(ax: Any, field: Polygon, points: Sequence[Point]) -> None:
    draw(field)
    for p in points:
        crossings = _meetings(_ray(p), field)
        draw(_ray(p), color=INK, linewidth=1.4)
        draw(p)
        _mark_crossings(crossings)
        label((9, p.y), _verdict(len(crossings)), toward=(0, 1))


def winding_numbers(points: Point, ring: Polygon) -> Any:
    """The lesson's winding number, for a whole batch of points."""
    total = np.zeros(len(points), dtype=int)
    for edge in ring.edges:
        rise = np.asarray(edge.end.y > points.y, int) - (edge.start.y > points.y)
        total += rise * (orientation(edge.start, edge.end, points) == rise)
    return total


def two_fills(winding_number: Callable[[Point, Polygon], int]) -> Callable[..., None]:
    """One ring, filled even-odd and coloured by winding number."""
    colors = {1: ("+1", SKY), 2: ("+2", GREEN, "||"), -1: ("−1", ORANGE, "//")}
    colors[-2] = ("−2", PURPLE, "xx")

    def scene(axes: Any, ring: Polygon, p: Point) -> None:
        even_odd, winding = axes
        even_odd.set_title("Even–odd")
        winding.set_title("Winding number")
        draw(ring, ax=even_odd)
        shade(lambda points: winding_numbers(points, ring), colors, resolution=80, ax=winding)
        for edge in ring.edges:
            arrow(edge.start, edge.end, color=BLUE, linewidth=1.6, ax=winding)
        for ax in axes:
            draw(_ray(p), color=GREY, linewidth=1.4, ax=ax)
            draw(p, label="p", ax=ax)
        if locate(p, ring) is Location.BOUNDARY:
            caption("p is on the boundary, where it has no winding number.")
            return
        turns = winding_number(p, ring)
        readout(f"winding number = {num(turns)}")
        if turns % 2 == 0 and turns != 0:
            caption("The rules disagree: outside by even–odd, inside by non-zero.")
        else:
            caption(f"Both rules put p {'inside' if turns else 'outside'}.")

    return scene

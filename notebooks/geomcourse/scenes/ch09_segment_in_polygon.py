"""The figures of chapter 9."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from geomcourse.checker.yours import Yours
from geomlib import (
    Location,
    Point,
    Polygon,
    Segment,
    covers,
    dot,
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
    RED,
    arrow,
    caption,
    draw,
    label,
    legend,
    num,
    readout,
)

SHORE = [(0, 1), (2, 0), (4, 4), (6, 0), (12, 0), (12, 5), (10, 6), (9, 4), (7, 4), (6, 6), (0, 5)]
LAKE = Polygon(SHORE, [[(8, 2), (9, 1), (10, 2), (9, 3)]])
VIEW = (-0.5, 12.5, -0.5, 6.5)
PLACES = {Location.INSIDE: "inside", Location.BOUNDARY: "boundary", Location.OUTSIDE: "outside"}


def _place(p: Point) -> Location:
    return Location(int(locate(p, LAKE)))


def _draw_course(s: Segment, ax: Any = None) -> None:
    """The lake, and a segment that is solid where it is afloat."""
    draw(LAKE, ax=ax)
    draw(s, color=RED, dashed=True, ax=ax)
    wet = [part for part in intersection(s, LAKE) if isinstance(part, Segment)]
    draw(wet, color=GREEN, linewidth=4, ax=ax)


def ferries(ax: Any, courses: Sequence[Segment]) -> None:
    draw(LAKE)
    for number, s in enumerate(courses, start=1):
        draw(s, color=INK, linewidth=1.6)
        draw(s.start, s.end, label=[f"{number}?", None])
    label((4, 5), "water", color=BLUE, gap=0)
    label((8, 5.5), "land", color=GREY, gap=0)


def _straddles(s: Segment, t: Segment) -> bool:
    return bool(orientation(s.start, s.end, t.start) * orientation(s.start, s.end, t.end) < 0)


def shortcuts(s: Segment) -> dict[str, bool]:
    """What each tempting test says of a segment in the lake."""
    ends_in = all(covers(LAKE, end) for end in (s.start, s.end))
    met = [edge for edge in LAKE.edges if intersects(s, edge)]
    crossed = any(_straddles(s, edge) and _straddles(edge, s) for edge in met)
    return {
        "1. ends in": ends_in,
        "2. none met": ends_in and not met,
        "3. none crossed": ends_in and not crossed,
    }


def three_shortcuts(ax: Any, s: Segment) -> None:
    _draw_course(s)
    draw(s.start, s.end)
    legend({"afloat (solid)": GREEN, "aground (dashed)": RED})
    truth = covers(LAKE, s)
    caption("The ferry stays afloat." if truth else "The ferry runs aground.")
    for name, answer in shortcuts(s).items():
        readout(f"{name:<16}{'yes' if answer else 'no':<4}{'✓' if answer == truth else '✗ wrong'}")


def _along(s: Segment, lam: Any) -> Point:
    """Exact, so that a voyage along the shore stays on it."""
    a, b = (Point(Fraction(end.x), Fraction(end.y)) for end in (s.start, s.end))
    return a + Fraction(lam) * (b - a)


def _meetings(s: Segment) -> list[Point]:
    """Where the segment meets the shore, in the order of the edges and without repeats."""
    parts = [part for edge in LAKE.edges for part in intersection(s, edge, exact=True)]
    ends = [[part.start, part.end] if isinstance(part, Segment) else [part] for part in parts]
    return list(dict.fromkeys(p for pair in ends for p in pair if isinstance(p, Point)))


def _cuts(s: Segment) -> list[Fraction]:
    a, u = _along(s, 0), _along(s, 1) - _along(s, 0)
    found = {Fraction(dot(u, q - a)) / Fraction(dot(u, u)) for q in _meetings(s)}
    return sorted(found | {Fraction(0), Fraction(1)})


def cuts_in_order(ax: Any, s: Segment) -> None:
    """A level course, with a ruler of λ below the lake."""
    draw(LAKE)
    arrow(s.start, s.end, color=INK, linewidth=1.6)
    draw(s.start, s.end, label=["a", "b"])
    for q, place in zip(_meetings(s), ["1st", "2nd", "3rd", "4th"], strict=True):
        draw(q, color=RED, marker="D")
        label(q, place, color=RED, toward=(0, 1), gap=10)
    draw(Segment((s.start.x, -1.25), (s.end.x, -1.25)), color=INK, linewidth=1.6)
    label((s.start.x + 0.9, -2), "← λ", gap=0)
    for lam in _cuts(s):
        q = _along(s, lam)
        draw(Segment(q, (q.x, -1.5)), color=GREY, linestyle=":", linewidth=1.2)
        label((q.x, -2), num(float(lam)), gap=0)


def timetable(covers: Yours) -> Callable[..., None]:
    """Three courses, each dashed if `covers` says that it runs aground."""

    def scene(ax: Any, first: Segment, second: Segment, third: Segment) -> None:
        draw(LAKE)
        readout(f"By {covers.credit}:")
        verdicts = [(s, bool(covers(LAKE, s))) for s in (first, second, third)]
        for number, (s, is_afloat) in enumerate(verdicts, start=1):
            draw(s, color=GREEN if is_afloat else RED, dashed=not is_afloat, linewidth=3)
            draw(s.start, s.end, label=[str(number), None])
            readout(f"ferry {number}: {'afloat' if is_afloat else 'aground'}")
        caption(f"Ferries afloat: {sum(is_afloat for _, is_afloat in verdicts)} of 3.")

    return scene


def voyage(ax: Any, s: Segment, lam: float = 0.3) -> None:
    lam_exact = Fraction(round(lam * 100), 100)
    p = _along(s, lam_exact)
    _draw_course(s)
    draw(_meetings(s), color=INK, marker="D", markersize=5)
    draw(s.start, s.end, label=["a", "b"])
    draw(p, color=INK, fill=False, markersize=11, label="ferry")
    readout(f"a + {num(float(lam_exact))} u = {num([float(x) for x in p])}")
    captions = {1: "The ferry is in open water.", 0: "The ferry is on the shore."}
    caption(captions.get(_place(p), "The ferry is on dry land."))


def piece_by_piece(ax: Any, s: Segment, step: int = 4) -> None:
    """The cuts, and then one midpoint a step."""
    draw(LAKE)
    draw(s, color=GREY, linewidth=1.4)
    draw(s.start, s.end, color=GREY, markersize=5)
    if s.start == s.end:
        caption(f"No length, so we test its one point: {PLACES[_place(s.start)]}.")
        return
    if step == 0:
        caption("Step forward to cut the segment.")
        return
    places = _cuts(s)
    points = [_along(s, lam) for lam in places]
    draw(points, color=INK, marker="D", markersize=6)
    pieces = list(zip(pairwise(places), pairwise(points)))
    sentence = f"{len(places)} cuts, in order. Step forward to test the pieces between them."
    if step == 1:
        for point, lam in zip(points, places):
            label(point, num(float(lam)), fontsize=12)
    for number, ((low, high), (start, end)) in enumerate(pieces[: step - 1], start=1):
        middle = (start + end) / 2
        place = _place(middle)
        dry = place is Location.OUTSIDE
        color = RED if dry else GREEN
        draw(Segment(start, end), color=color, dashed=dry, linewidth=3.5)
        draw(middle, color=color, fill=False, label=str(number))
        readout(f"{number}. λ = {num(float(low + high) / 2)}: {PLACES[place]}")
        if dry:
            sentence = f"Midpoint {number} is outside, so we can stop: not covered."
            break
        last = number == len(pieces)
        sentence = (
            "No midpoint is outside: covered." if last else "No midpoint has been outside so far."
        )
    caption(sentence)


def stray_cut(ax: Any, triangle: Polygon, s: Segment, points: Sequence[Point]) -> None:
    draw(triangle)
    draw(s, color=RED, dashed=True, linewidth=3)
    label(_along(s, Fraction(1, 2)), "s, never tested", color=RED, toward=(0, 1))
    draw(sorted(set(points), key=tuple), color=INK, marker="D", markersize=7)
    label(min(points, key=tuple), "stray cut", toward=(0, -1))
    middles = sorted({(p + q) / 2 for p, q in pairwise(points)}, key=tuple)
    draw(middles, color=GREEN, fill=False, markersize=15, zorder=3)
    for middle in middles:
        label(middle, "midpoint", color=GREEN, toward=(0, -1), gap=13)


def between_floats(ax: Any, edge: Segment) -> None:
    """The middle of a counter-clockwise ring's edge, in units of the gap between floats."""
    rounded = (edge.start + edge.end) / 2
    origin = _along(Segment(rounded, rounded), 0)
    middle = (_along(edge, Fraction(1, 2)) - origin) / Fraction(math.ulp(rounded.x))
    far = 100 * (edge.end - edge.start)
    draw(Polygon([middle - far, middle + far, middle + (-far.y, far.x)]))
    draw([(x, y) for x in range(-4, 5) for y in range(-2, 3)], color=GREY, markersize=4)
    draw(middle, color=GREEN, marker="D", markersize=7)
    label(middle, "true midpoint", color=GREEN, toward=(-1, 1))
    draw((0, 0), color=RED, marker="X", markersize=10)
    label((0, 0), "rounded", color=RED, toward=(1, -1))
    label((-3, 1.5), "inside", color=BLUE, gap=0)
    label((3, -1.5), "outside", color=GREY, gap=0)

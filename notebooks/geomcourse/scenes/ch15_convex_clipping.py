"""The figures of chapter 15."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from geomcourse.checker.yours import Yours
from geomlib import (
    Line,
    Point,
    Polygon,
    Segment,
    Shape,
    area,
    convex_hull,
    cross,
    intersection,
    intersects,
    is_convex,
    is_simple,
    orientation,
)
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    SKY,
    arrow,
    caption,
    draw,
    label,
    legend,
    num,
    readout,
)

Ring = list[Point]

CUT_AWAY = {"cut away": "#e4e5e8"}
SHIP = [(-2.9, -0.6), (1.2, -0.8), (2.4, -0.5), (3, 0), (2.4, 0.5), (1.2, 0.8), (-2.9, 0.6)]
TRIANGLE = [Point(0, 0), Point(6, 0), Point(0, 6)]
WINDOW = [Point(1, -1), Point(4, -1), Point(4, 4), Point(1, 4)]
TRIMMED = [Point(0, 0), Point(4, 0), Point(4, 2), Point(0, 6)]
SUBJECTS = {
    "triangle": TRIANGLE,
    "horseshoe": [
        Point(*p) for p in [(0, 0), (6, 0), (6, 1), (0.5, 1), (0.5, 2), (6, 2), (6, 3), (0, 3)]
    ],
}


def _placed(corners: Sequence[tuple[float, float]], center: Point, degrees: float) -> Polygon:
    # Rounded, because in floats the cosine of 90° is not quite 0.
    cos, sin = (round(f(math.radians(degrees)), 12) for f in (math.cos, math.sin))
    return Polygon([center + Point(x * cos - y * sin, x * sin + y * cos) for x, y in corners])


def _box(center: Point, length: float, width: float, degrees: float) -> Polygon:
    x, y = length / 2, width / 2
    return _placed([(-x, -y), (x, -y), (x, y), (-x, y)], center, degrees)


def _guess(center: Point, degrees: float) -> Polygon:
    return _box(center, 6, 2.2, degrees)


TRUE_BOX = _box(Point(0, 0), 6.2, 2, 30)


def corners_of(overlap: tuple[Shape, ...]) -> Ring:
    """What `intersection` gives for two convex shapes, as a ring that may be flat or empty."""
    match overlap:
        case (Polygon() as polygon,):
            return list(polygon.vertices)
        case (Segment() as segment,):
            return [segment.start, segment.end]
    return [point for point in overlap if isinstance(point, Point)]


def _shoelace(ring: Ring) -> Any:
    return sum(cross(p, q) for p, q in _edges(ring)) / 2


def _edges(ring: Ring) -> list[tuple[Point, Point]]:
    return list(zip(ring, ring[1:] + ring[:1]))


def _draw_result(ring: Ring) -> None:
    """A clipped ring, which may be flat or empty."""
    if ring:
        shape = Polygon(ring) if len(set(ring)) > 2 else convex_hull(ring)
        draw(shape, color=GREEN, hatched=True, linewidth=3, zorder=3.5)
        draw(Point([p.x for p in ring], [p.y for p in ring]), color=GREEN)


def _draw_cut(a: Point, b: Point) -> None:
    along = (b - a) * (30 / math.dist(a, b))
    right = Point(along.y, -along.x)
    discarded = Polygon([a - along, a + along, a + along + right, a - along + right])
    draw(discarded, color=GREY, linewidth=0)
    draw(Line(a, b), color=GREY, dashed=True, linewidth=1.2)
    arrow(a, b, color=INK, zorder=3.7)


def _draw_ship(ax: Any, guess: Polygon) -> None:
    draw(_placed(SHIP, Point(0, 0), 30), color=GREY, facecolor=GREY, alpha=0.5, ax=ax)
    draw(TRUE_BOX, color=BLUE, fill=False, ax=ax)
    draw(guess, color=ORANGE, fill=False, dashed=True, ax=ax)


def harbour(axes: Any) -> None:
    guesses = {
        "a good guess": _guess(Point(0.25, 0), 35),
        "a poor guess": _guess(Point(0.5, -0.25), 75),
    }
    for ax, (title, guess) in zip(axes, guesses.items()):
        _draw_ship(ax, guess)
        draw(intersection(TRUE_BOX, guess), color=GREEN, hatched=True, linewidth=0, ax=ax)
        ax.set_title(title)
    legend({"true box": BLUE, "guess (dashed)": ORANGE}, ax=axes[0])
    legend({"overlap (hatched)": GREEN}, ax=axes[1])


def scoring(iou: Callable[..., float], clip: Yours) -> Callable[..., None]:
    """A guess that can be moved, with the overlap that `clip` finds and the score from that."""

    def overlap(subject: Ring, window: Ring) -> Ring:
        return [Point(*p) for p in clip(subject, window)]  # An answer may give pairs for points.

    def scene(ax: Any, center: Point, turn: int = 35) -> None:
        guess = _guess(center, turn)
        rings = list(guess.vertices), list(TRUE_BOX.vertices)
        _draw_ship(ax, guess)
        _draw_result(overlap(*rings))
        score = iou(*rings, overlap)
        readout(f"IoU = {score:.2f}", f"clipped by {clip.credit}")
        if score >= 0.5:
            caption("The score is at least 0.5, so this guess finds the ship.")
        else:
            caption("The boxes overlap too little to count." if score else "The guess misses.")

    return scene


def two_squares(ax: Any, center: Point, turn: int = 20) -> None:
    truth, guess = _box(Point(0, 0), 4, 4, 0), _box(center, 4, 4, turn)
    draw(truth, color=BLUE)
    draw(guess, color=ORANGE, dashed=True)
    common: tuple[Shape, ...] = intersection(truth, guess)
    shared = 0.0
    match common:
        case (Polygon() as overlap,):
            _draw_result(list(overlap.vertices))
            shared = float(area(overlap))
            caption(f"The overlap has {len(overlap.vertices)} corners.")
        case ():
            caption("The squares are apart.")
        case _:
            draw(common, color=GREEN, linewidth=5)
            caption("The squares touch, but share no area.")
    either = area(truth) + area(guess) - shared
    readout(f"in both         = {num(shared)}", f"in at least one = {num(either)}")
    readout(f"IoU             = {num(shared / either, 3)}")


def one_cut(ax: Any, a: Point, b: Point, edge: int = 0) -> None:
    """The rule for one edge of the triangle."""
    draw(Polygon(TRIANGLE), color=BLUE)
    draw(a, b)
    legend(CUT_AWAY)
    if a == b:
        label(a, "a = b", gap=14)
        caption("With a = b there is no line to cut along.")
        return
    _draw_cut(a, b)
    for name, end in ("a", a), ("b", b):
        label(end, name, toward=(b.y - a.y, a.x - b.x), gap=14)
    p, q = _edges(TRIANGLE)[edge]
    sp, sq = cross(b - a, p - a), cross(b - a, q - a)
    arrow(p, q, color=BLUE, linewidth=3.5)
    draw(p, color=GREEN if sp >= 0 else RED, marker="o" if sp >= 0 else "X", label="p")
    draw(q, color=BLUE, fill=False, label="q")
    readout(f"s(p) = {num(sp)}, s(q) = {num(sq)}")
    verdict = "Keep p" if sp >= 0 else "Drop p"
    if sp * sq < 0:
        draw(p + (q - p) * sp / (sp - sq), color=GREEN, marker="D", label="crossing")
        readout(f"λ = {num(sp)} / {num(sp - sq)} = {num(sp / (sp - sq))}")
        caption(f"{verdict}, and add the crossing.")
    elif sp * sq == 0:
        caption(f"{verdict}. An end is on the line: there is no new corner.")
    else:
        caption(f"{verdict}. The edge stays on one side.")


def _left_of(a: Point, b: Point) -> Polygon:
    """As much of a half-plane as a figure can reach."""
    along = 99 * (b - a)
    left = Point(-along.y, along.x)
    return Polygon([a - along, a + along, a + along + left, a - along + left])


def cut_by_cut(ax: Any, subject: Polygon, cuts: int = 2) -> None:
    """What is left after cutting along the first few edges of the window."""
    stages: list[tuple[Shape, ...]] = [(convex_hull(subject.vertices),)]
    for a, b in _edges(WINDOW)[:cuts]:
        stages.append(stages[-1] and intersection(stages[-1][0], _left_of(a, b), exact=True))
    rings = [corners_of(stage) for stage in stages]
    draw(subject, color=BLUE, fill=False, linewidth=1.2)
    draw(Polygon(WINDOW), color=ORANGE, dashed=True, fill=False)
    label(WINDOW[1], "window", color=ORANGE, toward=(1, -1))
    _draw_result(rings[-1])
    legend(CUT_AWAY)
    readout(f"corners: {' → '.join(str(len(ring)) for ring in rings)}")
    if cuts == 0:
        caption("Before any cut, we have the whole subject.")
        return
    _draw_cut(*_edges(WINDOW)[cuts - 1])
    if not rings[-1]:
        caption("Nothing is left: the shapes are apart.")
    elif set(rings[-1]) == set(rings[-2]):
        caption(f"Cut {cuts} finds nothing on its right to remove.")
    else:
        caption(f"Cut {cuts} removes what lay on the grey side.")


def fan(ax: Any, o: Point) -> None:
    """A polygon as triangles that meet at a point o."""
    areas = []
    for p, q in _edges(TRIMMED):
        areas.append(cross(p - o, q - o) / 2)
        if side := orientation(o, p, q):
            color = SKY if side > 0 else ORANGE
            draw(Polygon([o, p, q]), color=color, hatched=bool(side < 0), linewidth=1)
        arrow(p, q, color=INK)
        label((p + q) / 2, num(areas[-1]), toward=(q.y - p.y, p.x - q.x))
    draw(o, label="o")
    readout(f"{' + '.join(map(num, areas)).replace('+ −', '− ')} = {num(sum(areas))}")
    if min(areas) < 0:
        caption("The hatched slices are negative, and cancel all that lies outside.")
    else:
        caption("Beside each edge is the signed area of its slice.")


def misuse(clip: Callable[[Ring, Ring], Ring]) -> Callable[..., None]:
    """What the lesson's own `clip` does with any window at all."""

    def scene(ax: Any, corners: Point, subject: str = "triangle") -> None:
        window = list(corners)
        has_area = _shoelace(window) != 0
        ring = clip(SUBJECTS[subject], window) if has_area else []
        draw(Polygon(SUBJECTS[subject]), color=BLUE, linewidth=1.2)
        for a, b in _edges(window):
            arrow(a, b, color=ORANGE)
        _draw_result(ring)
        readout(f"points in the list: {len(ring)}")
        if not has_area:
            caption("The window's shoelace area is 0, so clip refuses it.")
        elif not is_convex(Polygon(window)):
            caption("Not convex: an edge's line cuts into the window itself.")
        elif not ring:
            caption("Apart: the list is empty.")
        elif not intersects(Polygon(SUBJECTS[subject]), Polygon(window)):
            caption("Apart, yet bridges with no area are left.")
        elif _shoelace(ring) == 0:
            caption("Touching: what is left has no area.")
        elif subject == "triangle":
            caption("Both are convex, so the result is right.")
        elif is_simple(Polygon(ring)):
            caption("The subject is concave, but its overlap is one piece.")
        else:
            caption("Concave subject: a bridge runs along the window's edge.")

    return scene

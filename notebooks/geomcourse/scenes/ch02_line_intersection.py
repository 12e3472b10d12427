"""The figures of chapter 2."""

from collections.abc import Callable
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import mark_crossing, shade_sides
from geomlib import (
    Line,
    Point,
    Polygon,
    Segment,
    cross,
    intersection,
    intersects,
    line_parameters,
    orientation,
)
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PURPLE,
    arrow,
    caption,
    draw,
    in_view,
    label,
    num,
    readout,
)

L, M = Line((1, 1), (5, 3)), Line((10, 1), (6, 5))
U, V, W = L.end - L.start, M.end - M.start, M.end - L.start


def _draw_tower(line: Line, name: str, color: str) -> None:
    draw(line.start, color=color, marker="^", markersize=14)
    label(line.start, name, color=color, toward=(0, -1), gap=10)


def lookouts(ax: Any) -> None:
    for line, color in [(L, BLUE), (M, GREEN)]:
        sight = Segment(line.start, line.start + 3 * (line.end - line.start))
        draw(sight, color=color, dashed=True, linewidth=1.4)
    _draw_tower(L, "west tower", BLUE)
    _draw_tower(M, "east tower", GREEN)
    draw(L.end, M.end, label=["lone pine", "summit"])
    mark_crossing(intersection(L, M), "fire?")


def _draw_lines(l: Line, m: Line, ax: Any = None) -> None:
    for line, color in [(l, BLUE), (m, GREEN)]:
        draw(line, color=color, linewidth=1, dashed=line is m, ax=ax)
        arrow(line.start, line.end, color=color, ax=ax)
    draw([l.start, l.end, m.start, m.end], markersize=6, ax=ax)


def _parallel_caption(l: Line, m: Line) -> str:
    if intersects(l, m):
        return "L and M are the same line: every point of it is shared."
    return "L and M are parallel, and share no point."


def _parallelogram(corner: Point, u: Point, v: Point, **style: Any) -> None:
    if cross(u, v):
        draw(Polygon([corner, corner + u, corner + u + v, corner + v]), linewidth=1, **style)


def steps_along(ax: Any, lam: float = 2.0) -> None:
    reached = L.start + lam * U
    draw(L, color=BLUE, linewidth=1, dashed=True)
    label(L.start + 2.8 * U, "L", color=BLUE, toward=(1, -1))
    draw(Segment(L.start, reached), color=BLUE, linewidth=8, alpha=0.25)
    arrow(L.start, L.end, color=BLUE, label="u")
    _draw_tower(L, "west tower", BLUE)
    draw(L.end, markersize=6)
    label(L.end, "pine", toward=(1, -1))
    draw(reached, color=PURPLE, marker="s", markersize=10, zorder=5)
    label(reached, f"λ = {num(lam)}", color=PURPLE, toward=(-1, 2))
    readout(f"{num(L.start)} + {num(lam)} · {num(U)} = {num(reached)}")
    if lam < 0:
        caption("A negative λ walks backwards, behind the start.")
    elif lam > 1:
        caption("A λ above 1 goes past the end.")
    else:
        caption("λ runs from 0 at the start to 1 at the end.")


def _draw_legs(lam: float, mu: float) -> None:
    """The two legs of a journey from the west tower, and the direct step to the summit."""
    corner = L.start + lam * U
    arrow(L.start, M.end, color=PURPLE)
    label(L.start + 0.45 * W, "w", color=PURPLE, toward=(-1, 1))
    if lam:
        arrow(L.start, corner, color=BLUE, linewidth=3)
        label(L.start + 0.45 * lam * U, "λu", color=BLUE, toward=(1, -2))
    if mu:
        arrow(corner, corner + mu * V, color=GREEN, linewidth=3)
        label(corner + 0.5 * mu * V + (0.55, 0.3), "μv", color=GREEN, gap=0)
    arrow(M.start, M.end, color=GREEN, linewidth=1, zorder=2)
    label(M.start + 0.3 * V, "v", color=GREEN, toward=(1, 1))
    draw(M.end, markersize=6)
    label(M.end, "summit", toward=(-1, 0.3))


def journey(ax: Any, lam: float = 2.0, mu: float = 0.375) -> None:
    corner = L.start + lam * U
    for line, name, color, steps in [(L, "L", BLUE, 2.8), (M, "M", GREEN, 1.6)]:
        draw(line, color=color, linewidth=1, dashed=True)
        label(line.start + steps * (line.end - line.start), name, color=color)
    _draw_legs(lam, mu)
    _draw_tower(L, "west tower", BLUE)
    _draw_tower(M, "east tower", GREEN)
    readout(f"u = {num(U)}, v = {num(V)}", f"λu + μv = {num(lam * U + mu * V)}")
    readout(f"      w = {num(W)}")
    if corner + mu * V == M.end:
        mark_crossing(corner, "fire")
        caption("You have arrived, and your corner is on both lines.")
    elif intersects(corner, M):
        caption("The second leg is on M. Now only its length is wrong.")
    else:
        when = "soon" if cross(lam * U, V) < cross(W, V) else "late"
        caption(f"You turned too {when}, so the second leg is not on M.")


def two_legs(ax: Any) -> None:
    for steps in 0, 1, 1.5, 2:
        through = L.start + steps * U
        color = GREEN if intersects(through, M) else GREY
        foot = through - through.y / V.y * V
        draw(Segment(foot, foot + 1.6 * V), color=color, linewidth=1.4, linestyle=":")
        label(foot - (0, 0.6), num(cross(steps * U, V)), color=color, gap=0)
    label((-1, -0.6), "across:", color=GREY, gap=0)
    _draw_legs(1.5, 0.25)
    draw(L.start, L.end, L.start + 2 * U, color=BLUE, markersize=6)
    label(L.start, "west tower", color=BLUE, toward=(-1, -1))
    label(L.end, "1 step", color=BLUE, toward=(0, -1))
    label(L.start + 2 * U, "2 steps", color=BLUE, toward=(1, 0))
    label(M.start - 0.15 * V, "M", color=GREEN, toward=(1, 1))


def fire_finder(line_parameters: Yours) -> Callable[..., None]:
    """Two sightings, and the fire where `line_parameters` puts it."""

    def scene(ax: Any, l: Line, m: Line) -> None:
        _draw_lines(l, m)
        for line, tower, step, color in [(l, "west", "u", BLUE), (m, "east", "v", GREEN)]:
            _draw_tower(line, tower, color)
            label(0.6 * line.start + 0.4 * line.end, step, color=color)
        readout(f"Found by {line_parameters.credit}:")
        if (parameters := line_parameters(l, m)) is None:
            readout("None")
            caption(_parallel_caption(l, m))
            return
        lam, mu = (round(float(value), 9) for value in parameters)
        fire = Point(*(round(x, 6) for x in l.start + lam * (l.end - l.start)))
        readout(f"λ = {num(lam)}, μ = {num(mu)}")
        if not in_view(fire):
            caption(f"The lines cross out of view, at {num(fire)}.")
            return
        mark_crossing(fire)
        if lam < 0 or mu > 1:
            sign, tower = ("λ < 0", "west") if lam < 0 else ("μ > 1", "east")
            caption(f"The lines cross, but {sign}, so it is behind the {tower} tower.")
        else:
            caption(f"Send the crew to {num(fire)}.")

    return scene


def areas(axes: Any, l: Line, m: Line, slide: float = 0.0) -> None:
    origin = l.start
    u, v, w = l.end - origin, m.end - m.start, m.end - origin
    xi, eta, delta = cross(w, v), cross(u, w), cross(u, v)
    lam, mu = line_parameters(l, m, exact=True) or (0, 0)
    panels = [("ξ = w × v", "λu", v, "v", GREEN, mu), ("η = u × w", "μv", u, "u", BLUE, lam)]
    tips: list[Point] = []
    for ax, (area, slid, base, base_name, color, steps) in zip(axes, panels):
        # Sliding a side along its own direction keeps the base and the height.
        side = w - slide * steps * base
        _parallelogram(origin, u, v, color=GREY, ax=ax)
        _parallelogram(origin, side, base, color=PURPLE, hatched=True, ax=ax)
        arrow(origin, origin + base, color=color, label=base_name, ax=ax)
        arrow(origin, origin + side, color=PURPLE, label="w" if side == w else None, ax=ax)
        if slide == 1 and delta:
            label(origin + side, slid, color=PURPLE, toward=-base, ax=ax)
        tips += [origin + base, origin + side]
        ax.set_title(f"hatched: {area}      grey: δ = u × v")
    _draw_lines(l, m, axes[0])
    label(origin + u / 2, "u", color=BLUE, toward=(u.y, -u.x), ax=axes[0])
    label(m.start, "M", color=GREEN, ax=axes[0])
    arrow(origin, origin + v, color=GREEN, label="v", ax=axes[1])
    readout(f"ξ = {num(xi)}, η = {num(eta)}, δ = {num(delta)}")
    if delta == 0:
        hidden = "" if in_view(tips) else " An arrow ends out of view."
        caption(f"δ = 0, so we cannot divide. {_parallel_caption(l, m)}{hidden}")
        return
    readout(f"λ = ξ/δ = {num(lam)}, μ = η/δ = {num(mu)}")
    if not in_view(tips):
        caption("An arrow ends out of view. The hatched areas are still ξ and η.")
    elif slide == 1:
        caption("Each hatched area is now the grey one, with a side scaled by λ or by μ.")
    elif min(lam, mu) < 0:
        caption("A ratio is negative where w and the grey area are on opposite sides of the base.")
    else:
        caption("Sliding keeps each base and height, so the hatched areas do not change.")


def three_kinds(axes: Any) -> None:
    l = Line((0, 0), (2, 1))
    others = {
        "crossing\nδ ≠ 0": Line((4, 0), (3, 3)),
        "parallel\nδ = 0, u × w ≠ 0": Line((-0.5, 2), (1.5, 3)),
        "the same line\nδ = 0, u × w = 0": Line((3, 1.5), (5, 2.5)),
    }
    for ax, (title, m) in zip(axes, others.items()):
        arrow(l.start, m.end, color=PURPLE, linewidth=5, alpha=0.5, zorder=1, ax=ax)
        _draw_lines(l, m, ax)
        label(0.5 * m.end, "w", color=PURPLE, toward=(-1, 1), ax=ax)
        label(0.5 * l.end, "u", color=BLUE, toward=(1, -2), ax=ax)
        label(0.7 * m.start + 0.3 * m.end, "v", color=GREEN, toward=(0, 1), ax=ax)
        ax.set_title(title, pad=12)


def line_and_segment(ax: Any, l: Line, p: Point, q: Point) -> None:
    shade_sides(ax, l)
    arrow(l.start, l.end, color=BLUE, label="L")
    draw(Segment(p, q), color=INK)
    draw(l.start, l.end, color=BLUE, markersize=5)
    draw(p, q, label=["p", "q"])
    first, second = (orientation(l.start, l.end, end) for end in (p, q))
    readout(f"orientations: {num(first)} and {num(second)}", f"product: {num(first * second)}")
    if first * second > 0:
        caption("Both ends are on one side: the segment misses L.")
    elif first * second < 0:
        mark_crossing(intersection(l, Segment(p, q)))
        caption("One end on each side: the segment crosses L.")
    else:
        caption("One end touches L." if first or second else "The whole segment lies in L.")

"""The figures of chapter 23."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import middle
from geomlib import (
    Point,
    Polygon,
    Segment,
    convex_hull,
    intersection,
    intersects,
    orientation,
)
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    RED,
    arrow,
    caption,
    draw,
    label,
    readout,
)

Ring = list[Point]
Scene = Callable[..., None]

STATION = [
    Point(*p) for p in [(4, 5), (9, 5), (7, 7), (1, 6), (0, 0), (9, 0), (8, 2), (4, 2), (3, 3)]
]
SHUTTLE = [Point(5, 3.5), Point(8, 2.5), Point(8, 4.5)]
ELL = [Point(0, 0), Point(4, 0), Point(4, 2), Point(2, 2), Point(2, 4), Point(0, 4)]


def _letter_corners(ring: Ring) -> dict[Point, str]:
    draw(*ring, label=list(ascii_uppercase[: len(ring)]), markersize=5)
    return dict(zip(ring, ascii_uppercase))


def _draw_rings(rings: list[Ring], color: str, **style: Any) -> None:
    draw(*map(Polygon, rings), color=color, **style)


def docking(ax: Any) -> None:
    draw(convex_hull(STATION), color=GREY, fill=False, dashed=True, linewidth=1)
    draw(Polygon(STATION), Polygon(SHUTTLE), color=[BLUE, ORANGE])
    label((1.8, 3), "station", color=BLUE, gap=0)
    label((7, 3.5), "shuttle", color=ORANGE, gap=0)
    caption("The shuttle is clear of the station, but inside the dashed line across the dent.")


def _draw_arrows(ring: Ring, colors: list[str], ax: Any = None) -> None:
    """An arrow along each edge, the first of them from the last corner to the first."""
    draw(Polygon(ring), linewidth=0, ax=ax)
    for i, color in enumerate(colors):
        arrow(ring[i - 1], ring[i], color=color, ax=ax)


def _triangle_at(ring: Ring, i: int) -> Ring:
    return [ring[i - 1], ring[i], ring[(i + 1) % len(ring)]]


def _blockers(ring: Ring, i: int) -> Ring:
    triangle = _triangle_at(ring, i)
    return [p for p in ring if p not in triangle and intersects(Polygon(triangle), p)]


def _is_ear(ring: Ring, i: int) -> bool:
    return bool(orientation(*_triangle_at(ring, i)) > 0) and not _blockers(ring, i)


def reflex_corners(ax: Any) -> None:
    _draw_arrows(STATION, [BLUE] * len(STATION))
    _letter_corners(STATION)
    dents = [p for i, p in enumerate(STATION) if orientation(*_triangle_at(STATION, i)) < 0]
    draw(*dents, color=RED, marker="D", markersize=8, zorder=6)
    caption("The red diamonds mark the reflex corners.")


def _show_attempt(ring: Ring, i: int, names: dict[Point, str]) -> str:
    """Draw the triangle at one corner. Returns a sentence on where its cut runs."""
    a, b, c = _triangle_at(ring, i)
    triangle, cut = Polygon([a, b, c]), names[a] + names[c]
    blockers = _blockers(ring, i)
    turns_left = orientation(a, b, c) > 0
    color = GREEN if turns_left and not blockers else RED
    draw(triangle, color=color, hatched=color == RED, linewidth=0)
    draw(Segment(a, c), color=color, dashed=True)
    if not turns_left:
        return f"{names[b]} turns right, so the cut {cut} is outside."
    if blockers:
        draw(*blockers, color=RED, marker="X", markersize=12)
        held = " and ".join(names[p] for p in blockers)
        return f"{names[b]} turns left, but its triangle holds {held}."
    return f"{names[b]} turns left, and the cut {cut} is inside."


def one_corner(ax: Any, corner: int = 1) -> None:
    draw(Polygon(STATION))
    caption(_show_attempt(STATION, corner, _letter_corners(STATION)))


def attempts(ring: Ring) -> list[tuple[Ring, int, list[Ring]]]:
    """For each corner that is tried: the ring that is left, its index, and the triangles so far."""
    ears, i = list[Ring](), 0
    tried = []
    while len(ring) > 3:
        tried.append((ring, i, ears))
        if _is_ear(ring, i):
            ears = [*ears, _triangle_at(ring, i)]
            ring, i = ring[:i] + ring[i + 1 :], 0
        else:
            i += 1
    return [*tried, (ring, 0, [*ears, _triangle_at(ring, 0)])]


def clipping(ax: Any, step: int = 4) -> None:
    ring, i, triangles = attempts(STATION)[step]
    _draw_rings(triangles, GREY, linewidth=1)
    for number, triangle in enumerate(triangles, 1):
        label(middle(Polygon(triangle)), str(number), gap=0)
    names = _letter_corners(STATION)
    readout(f"ring: {' '.join(names[p] for p in ring)}", f"triangles: {len(triangles)}")
    if len(ring) == 3:
        caption("Three corners are left, and they make the last triangle.")
    else:
        draw(Polygon(ring))
        outcome = "It is an ear." if _is_ear(ring, i) else "It is not an ear."
        caption(f"{_show_attempt(ring, i, names)} {outcome}")


def careless_snips(ax: Any, snips: int = 0) -> None:
    """The L's first two corners, snipped as if a corner on the cut did not count."""
    captions = [
        "The L, before any snip.",
        "What is left is pinched at (2, 2), so it is not simple.",
        "The second triangle takes in area that is outside the L.",
    ]
    draw(Polygon(ELL))
    for i in range(snips):
        draw(Polygon([ELL[-1], ELL[i], ELL[i + 1]]), color=RED if i else GREY, hatched=True)
    draw(ELL[3])
    caption(captions[snips])


def gluing(axes: Any) -> None:
    a, b, c, d = STATION[:4]
    apart = Point(-0.45, 0.65)
    pictures = [
        ([a, b, c], "ABC", RED, axes[0]),
        ([p + apart for p in (c, d, a)], "CDA", RED, axes[0]),
        ([a, b, c, d], "ABCD", BLUE, axes[1]),
    ]
    for ring, names, first_color, ax in pictures:
        _draw_arrows(ring, [first_color] + [BLUE] * (len(ring) - 1), ax)
        draw(*ring, label=list(names), markersize=4, ax=ax)
    axes[0].set_title("A, B, C  and  C, D, A")
    axes[1].set_title("A, B, C, D")


def merging(merge: Callable[[list[Ring]], list[Ring]], triangles: list[Ring]) -> Scene:
    """The lesson's own `merge`, given more and more of the triangles."""

    def scene(ax: Any, count: int = 3) -> None:
        parts = merge(triangles[:count])
        _draw_rings(triangles, GREY, fill=False, linestyle=":", linewidth=1)
        _draw_rings(parts[:-1], BLUE)
        draw(Polygon(parts[-1]), color=GREEN, hatched=True)
        readout(f"triangles: {count}", f"parts: {len(parts)}")
        if count == 1:
            caption("The first triangle starts the first part.")
        elif len(parts[-1]) > 3:
            caption(f"Triangle {count} is glued on, and the hatched part is still convex.")
        else:
            caption(f"Triangle {count} fits no earlier part, so it starts a new one.")

    return scene


def against_parts(
    triangulate: Yours,
    merge: Callable[[list[Ring]], list[Ring]],
    parts_meet: Callable[[list[Ring], list[Ring]], bool],
) -> Scene:
    def scene(ax: Any, shuttle: Polygon) -> None:
        triangles = [[Point(*p) for p in triangle] for triangle in triangulate(STATION)]
        parts, met = merge(triangles), []
        _draw_rings(triangles, GREY, fill=False, linestyle=":", linewidth=1)
        for number, part in enumerate(parts, 1):
            is_met = parts_meet([part], [list(shuttle.vertices)])
            met += [str(number)] if is_met else []
            draw(Polygon(part), color=RED if is_met else BLUE, linewidth=1.2)
            draw(*intersection(Polygon(part), shuttle), color=RED, hatched=True)
            label(middle(Polygon(part)), str(number), gap=0)
        draw(shuttle, color=ORANGE)
        readout(f"cut by {triangulate.credit}", f"{len(triangles)} triangles, {len(parts)} parts")
        if met:
            caption(f"The shuttle meets part {' and part '.join(met)}.")
        else:
            caption("Every part has a gap to the shuttle, so the shapes are apart.")

    return scene


def bridged(axes: Any, ring: Ring, hole: Ring, triangles: list[Ring]) -> None:
    left, right = axes
    left.set_title("One ring")
    draw(Polygon(ring, [hole]))
    beside = Point(0.13, -0.13)
    arrow(ring[0] - beside, hole[0] - beside, color=ORANGE, label="in")
    arrow(hole[0] + beside, ring[0] + beside, color=INK, label="out")
    right.set_title(f"{len(triangles)} triangles")
    _draw_rings(triangles, GREEN, linewidth=1, ax=right)


def finding_a_cut(ax: Any) -> None:
    ring = [Point(*p) for p in [(0, 3), (7, 0), (4, 2), (8, 3), (2.5, 3.5), (7, 6)]]
    b, c, a, p = ring[0], ring[1], ring[-1], ring[4]
    draw(Polygon(ring))
    draw(Segment(a, c), Segment((p.x, 0), (p.x, 6)), color=GREY, dashed=True, linewidth=1)
    draw(Segment(b, p), color=GREEN)
    draw(a, b, c, p, label=["a", "b", "c", "p"])
    caption("No edge reaches the part of the triangle between b and the dashed line through p.")

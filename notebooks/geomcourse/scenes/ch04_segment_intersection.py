"""The figures of chapter 4."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import mark_crossing, shade_sides
from geomlib import Line, Point, Segment, ccw, intersection, intersects, orientation
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    YELLOW,
    arrow,
    caption,
    draw,
    interval,
    label,
    num,
    number_line,
    readout,
)

TRACKS = {
    "A": Segment((0, 0), (6, 3)),
    "B": Segment((1, 4), (4, -1)),
    "C": Segment((4, 2), (4, 5)),
    "D": Segment((6, 0), (11, 0)),
    "E": Segment((9, 0), (14, 0)),
    "F": Segment((8, 4), (14, 2)),
    "G": Segment((8, 1), (11, 2.75)),
}

# Each T is set against the same S.
GALLERY_S = Segment((0, 0), (4, 0))
GALLERY = {
    "crossing": Segment((1, -1), (3, 1)),
    "T-junction": Segment((2, 0), (3, 1.5)),
    "corner": Segment((4, 0), (5, 1.5)),
    "past the end": Segment((5, 0), (3, 1.5)),
    "overlap": Segment((2, 0), (5.5, 0)),
    "covering": Segment((-1, 0), (5.5, 0)),
    "end to end": Segment((4, 0), (5.5, 0)),
    "in line, apart": Segment((4.75, 0), (5.75, 0)),
}


def board(ax: Any, tracks: dict[str, Segment] = TRACKS) -> None:
    for (name, track), color in zip(tracks.items(), [BLUE, GREEN, ORANGE] * 3):
        draw(
            track, color=color, linewidth=7 if name == "D" else 2.5, alpha=0.5 if name == "D" else 1
        )
        draw(track.start, track.end, color=color, fill=False, markersize=6)
        pad, other = (track.start, track.end) if name in "ABDFG" else (track.end, track.start)
        label(pad, name, color=color, toward=pad - other if pad != other else (0, 1))


def _values(s: Segment, t: Segment, side: Any = ccw) -> tuple[int, int]:
    return int(side(s.start, s.end, t.start)), int(side(s.start, s.end, t.end))


def _product(s: Segment, t: Segment, side: Any = ccw) -> str:
    first, second = _values(s, t, side)
    factors = "".join(f"({'+' if value > 0 else ''}{num(value)})" for value in (first, second))
    return f"{factors} = {num(first * second)}"


def _draw_common(s: Segment, t: Segment, ax: Any = None) -> None:
    for part in intersection(s, t):
        if isinstance(part, Point):
            mark_crossing(part, ax=ax)
        else:
            draw(part, color=YELLOW, linewidth=13, zorder=1.5, ax=ax)


def inspection(segments_meet: Yours) -> Callable[..., None]:
    """The board, with a mark on each pair of tracks that `segments_meet` reports."""

    def scene(ax: Any, g: Segment) -> None:
        tracks = TRACKS | {"G": g}
        board(ax, tracks)
        faults = [(s, t) for s, t in combinations(tracks, 2) if segments_meet(tracks[s], tracks[t])]
        for s, t in faults:
            _draw_common(tracks[s], tracks[t])
        readout(f"Tested by {segments_meet.credit}")
        caption(f"{len(faults)} faults: {', '.join(f'{s} with {t}' for s, t in faults)}.")

    return scene


def _draw_pair(s: Segment, t: Segment, ax: Any = None) -> None:
    arrow(s.start, s.end, color=BLUE, ax=ax)
    arrow(t.start, t.end, color=GREEN, dashed=True, ax=ax)
    ends = [s.start, s.end, t.start, t.end]
    colors = [BLUE, BLUE, GREEN, GREEN]
    draw(ends, label=list("abcd"), color=colors, markersize=6, ax=ax)
    for segment, name, color in [(s, "S", BLUE), (t, "T", GREEN)]:
        label(0.75 * segment.start + 0.25 * segment.end, name, color=color, ax=ax)
    _draw_common(s, t, ax)


def two_views(axes: Any, s: Segment, t: Segment) -> None:
    products = []
    for ax, base, other, title in zip(axes, (s, t), (t, s), ("Seen from S", "Seen from T")):
        if base.start != base.end:
            shade_sides(ax, Line(base.start, base.end))
        _draw_pair(s, t, ax)
        ax.set_title(title)
        readout(f"{title}: {_product(base, other)}")
        first, second = _values(base, other)
        products.append(first * second)
    if s.start == s.end or t.start == t.end:
        caption("A segment of no length has no sides. We return to this case below.")
    elif 0 in products:
        caption("A product is zero: an end of one segment lies on the other.")
    elif max(products) < 0:
        caption("Both products are negative, and the segments cross.")
    elif min(products) < 0:
        caption("One product is positive, so the segments miss.")
    else:
        caption("Both products are positive, so the segments miss.")


def gallery(ax: Any) -> None:
    for i, (name, t) in enumerate(GALLERY.items()):
        shift = Point(8 * (i % 4), -5.75 * (i // 4))
        s, t = (Segment(x.start + shift, x.end + shift) for x in (GALLERY_S, t))
        draw(Segment(s.start - (1, 0), s.end + (2, 0)), color=GREY, linewidth=0.6)
        draw(s, color=BLUE, linewidth=6, solid_capstyle="butt", alpha=0.6)
        draw(t, color=GREEN, linewidth=2, marker="o", markersize=5)
        products = [first * second for first, second in (_values(s, t), _values(t, s))]
        verdict = "meet" if intersects(s, t) else "apart"
        above, below = (2.4, -1.9) if i < 4 else (1.2, -1.2)
        label(shift + (2.4, above), name, gap=0)
        text = f"{num(products[0])} and {num(products[1])}: {verdict}"
        label(shift + (2.4, below), text, gap=0, fontsize=11)


def in_line(ax: Any, start: int = 3, length: int = 2) -> None:
    s, t = Segment((0, 0), (4, 0)), Segment((start, 0), (start + length, 0))
    number_line(-4.5, 13, {"a": 0, "b": 4}, y=0)
    for x, text in [(-2.5, "+2 behind"), (2, "0 on"), (8, "−2 beyond")]:
        label((x, -1), text, color=GREY, gap=0)
    interval(0, 4, y=0.7, color=BLUE)
    label((-0.5, 0.7), "S", color=BLUE, gap=0)
    interval(start, start + length, y=1.9, color=GREEN, dashed=True)
    label((start - 0.5, 1.9), "T", color=GREEN, gap=0)
    for x in {start, start + length}:
        draw(Segment((x, 0), (x, 1.9)), color=GREEN, linestyle=":", linewidth=1)
    readout(f"orientation: {_product(s, t, orientation)}, both views")
    readout(f"ccw from S:  {_product(s, t)}", f"ccw from T:  {_product(t, s)}")
    match intersection(s, t):
        case ():
            caption("They are apart. The ccw products show it, and the orientations do not.")
        case _ if length == 0 and 0 < start < 4:
            caption("T is a point of S. One product is positive, but the zero shows the fault.")
        case (Point(),):
            caption("They share one point.")
        case _:
            caption("They overlap in a segment.")


def common_part(ax: Any, s: Segment, t: Segment) -> None:
    for segment in s, t:
        if segment.start != segment.end:
            draw(Line(segment.start, segment.end), color=GREY, linewidth=0.6)
    _draw_pair(s, t)
    ends = {"a": (s.start, t), "b": (s.end, t), "c": (t.start, s), "d": (t.end, s)}
    shared = [name for name, (end, other) in ends.items() if intersects(end, other)]
    readout(f"shared ends: {', '.join(shared) or 'none'}")
    match intersection(s, t, exact=True):
        case (Segment() as overlap,):
            readout(f"from {num(overlap.start)} to {num(overlap.end)}")
            caption("Two different shared ends: the overlap runs between them.")
        case (point,):
            readout(f"at {num(point)}")
            if len(shared) > 1:
                caption("The shared ends coincide, so they count as one point.")
            else:
                caption("They touch at an end." if shared else "They cross, and share no end.")
        case _:
            caption("They have nothing in common.")

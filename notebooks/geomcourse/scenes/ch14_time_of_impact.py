"""The figures of chapter 14."""

import math
from collections.abc import Callable
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.ch11_separating_axis import shadow
from geomcourse.scenes.common import ORIGIN, Corners, difference, draw_pair, middle, shifted
from geomlib import Point, Polygon, Rect, Segment, dot, intersects, time_of_impact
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
    legend,
    num,
    readout,
)

Window = tuple[float, float]
WALL = Rect((7.25, -1.25), (7.75, 1.25))
DART = Polygon([(0, -0.35), (1, 0), (0, 0.35)])


def window(a: tuple[float, float], b: tuple[float, float], s: Any) -> Window:
    """When the shadow b, sliding at the speed s, overlaps the shadow a."""
    low, high = a[0] - b[1], a[1] - b[0]
    if s == 0:
        return (-math.inf, math.inf) if low <= 0 <= high else (math.inf, -math.inf)
    return min(low / s, high / s), max(low / s, high / s)


def _times(times: Window) -> str:
    enter, leave = times
    if enter > leave:
        return "never"
    return "always" if math.isinf(enter) else f"[{num(enter, 3)}, {num(leave, 3)}]"


def _draw_window(chart: Any, times: Window, y: float, color: str) -> None:
    """As much of a window as the chart has room for, or else a word on where it is."""
    enter, leave = times
    first, last = chart.get_xlim()
    if enter > leave:
        label(((first + last) / 2, y), "never", color=RED, gap=0, ax=chart)
    elif leave < first:
        label((first, y), "← earlier", color=color, toward=(1, 0), ax=chart)
    elif enter > last:
        label((last, y), "later →", color=color, toward=(-1, 0), ax=chart)
    elif enter == leave:  # A bar of no length would hide behind the line that marks the time.
        draw(Point(enter, y), color=color, marker="D", ax=chart)
    else:
        interval(max(enter, first), min(leave, last), y, color=color, ax=chart)


def _draw_corridor() -> None:
    draw(WALL, color=BLUE, hatched=True)
    label((7.5, 1.25), "wall", color=BLUE, toward=(0, 1))
    draw(Segment((0, 0), (14, 0)), color=GREY, dashed=True, linewidth=1, zorder=0.9)


def _draw_dart(x: float, color: str, text: str) -> None:
    draw(shifted(DART, Point(x, 0)), color=color)
    label((x + 0.3, -0.35), text, toward=(0, -1))


def strobe(ax: Any, speed: float = 3) -> None:
    """A dart one unit long, photographed once a frame on its way to a thin wall."""
    _draw_corridor()
    for frame in range(int(13 / speed) + 1):
        hit = intersects(WALL, shifted(DART, Point(frame * speed, 0)))
        _draw_dart(frame * speed, RED if hit else ORANGE, str(frame))
        if hit:
            caption(f"Caught in frame {frame}.")
            return
    caption("No frame shows a collision: the dart has tunnelled through the wall.")


def caught_dart(impact: Yours) -> Callable[..., None]:
    """The same flight, ended at the time that `impact` gives."""

    def scene(ax: Any, speed: float = 4.25) -> None:
        _draw_corridor()
        time = float(impact(list(WALL.vertices), list(DART.vertices), Point(speed, 0)))
        for frame in range(math.ceil(time)):
            _draw_dart(frame * speed, ORANGE, str(frame))
        draw(shifted(DART, Point(time * speed, 0)), color=GREEN, hatched=True)
        label((time * speed + 0.3, 0.35), f"t = {num(time, 3)}", color=GREEN, toward=(-0.5, 1))
        readout(f"{impact.credit} gives t = {num(time, 3)}")
        caption("The dart stops with its tip on the wall, whether or not a frame falls there.")

    return scene


def three_moves(axes: Any, floor: Corners, player: Corners) -> None:
    up, start = Point(0, 1), middle(Polygon(player))
    moves = {"Jump: s > 0": (0, 2), "Walk: s = 0": (2, 0), "Fall: s < 0": (0, -1.5)}
    for ax, (title, v) in zip(axes, moves.items()):
        draw(Rect((-0.6, floor[0].y), (2.8, 0)), Polygon(player), color=[BLUE, ORANGE], ax=ax)
        arrow(start, start + v, color=GREEN, ax=ax)
        label(start + v, "v", color=GREEN, toward=(1, 0.5), ax=ax)
        for corners, color in (floor, BLUE), (player, ORANGE):
            interval(*shadow(corners, up), x=-1, color=color, ax=ax)
        if v[1]:
            arrow((-1.45, 1), (-1.45, 1 + math.copysign(0.9, v[1])), color=GREEN, ax=ax)
        ax.set_title(title)


def sliding_shadow(ax: Any, s: float = -2, start: float = 6) -> None:
    """Position on the axis against time: A's shadow is a level band, B's a sloping one."""
    a_min, a_max, first, last = 0, 4, -3, 7
    ax.set_aspect("auto")
    ax.set_xlabel("time t")
    ax.set_ylabel("place on the axis")
    draw(Rect((first, a_min), (last, a_max)), color=BLUE)
    band = [(t, start + end + s * t) for t, end in [(first, 0), (last, 0), (last, 1), (first, 1)]]
    draw(Polygon(band), color=ORANGE, hatched=True)
    legend({"A's shadow": BLUE, "B's shadow (hatched)": ORANGE, "window": GREEN})
    low, high = a_min - (start + 1), a_max - start
    readout(f"{num(low)} ≤ t · ({num(s)}) ≤ {num(high)}")
    if s == 0:
        overlap = low <= 0 <= high
        caption(f"B's shadow stands still, so they {'always' if overlap else 'never'} overlap.")
        return
    enter, leave = window((a_min, a_max), (start, start + 1), s)
    for time in enter, leave:
        if first <= time <= last:
            draw(Segment((time, -3), (time, 9)), color=GREEN, dashed=True, linewidth=1.4)
    _draw_window(ax, (enter, leave), -2.2, GREEN)
    readout(f"window: {_times((enter, leave))}")
    note = "" if first <= enter and leave <= last else " It runs out of view."
    if leave < 0:
        caption(f"The window is all in the past.{note}")
    else:
        caption(f"The shadows overlap in one window.{note}")


def timetable(a: Polygon, b: Polygon, axes: list[Point]) -> Callable[..., None]:
    """The window of each axis, beside the shapes at time t."""

    def scene(panels: Any, tip: Point, t: float = 0) -> None:
        _, chart = panels
        v = tip - middle(b)
        now = shifted(b, t * v)
        draw(b, color=GREY, fill=False, dashed=True, linewidth=1)
        draw(Segment(tip, tip + 5 * v), color=GREY, linestyle=":", linewidth=1)
        draw_pair(a, now)
        arrow(middle(b), tip, color=GREEN, label="v")

        chart.set_aspect("auto")
        chart.set_xlabel("time t")
        chart.set_yticks(range(len(axes) + 1), ["all", *map(num, axes[::-1])])
        windows = [window(shadow(a.vertices, n), shadow(b.vertices, n), dot(n, v)) for n in axes]
        enters, leaves = zip(*windows)
        common = max(enters), min(leaves)
        for row, times in enumerate([common, *windows[::-1]]):
            _draw_window(chart, times, row, PURPLE if row else GREEN)
        draw(Segment((t, -1), (t, len(axes) + 1)), color=INK, linewidth=1.4, ax=chart)

        readout(f"v = {num(v)}", *(f"{num(n)}: {_times(w)}" for n, w in zip(axes, windows)))
        readout(f"all: {_times(common)}")
        gaps = [num(n) for n, (enter, leave) in zip(axes, windows) if not enter <= t <= leave]
        note = "" if in_view(now.vertices) else " B has moved out of view."
        if gaps:
            caption(f"Apart at t = {num(t)}, with a gap on {' and '.join(gaps)}.{note}")
        else:
            caption(f"t = {num(t)} is in every window: they {'touch' if t in common else 'meet'}.")

    return scene


def ray_at_difference(axes: Any, a: Polygon, b: Polygon, v: Point) -> None:
    plane, moves = axes
    time = time_of_impact(a, b, v)
    assert time is not None
    plane.set_title("Shapes")
    draw_pair(a, b)
    draw(shifted(b, time * v), color=ORANGE, fill=False, dashed=True)
    arrow(middle(b), middle(b) + v, color=GREEN, label="v")
    moves.set_title("Moves")
    draw(difference(a, b), color=PURPLE, label="D", ax=moves)
    draw(Segment(ORIGIN, 4 * v), color=GREY, dashed=True, linewidth=1.2, ax=moves)
    arrow(ORIGIN, v, color=GREEN, label="v", ax=moves)
    draw(ORIGIN, time * v, label=["0", f"t = {num(time)}"], ax=moves)


def starts(axes: Any, a: Corners, moments: dict[str, tuple[Corners, Point]]) -> None:
    for ax, (name, (corners, v)) in zip(axes, moments.items(), strict=True):
        b = Polygon(corners)
        draw(Polygon(a), b, color=[BLUE, ORANGE], ax=ax)
        arrow(middle(b), middle(b) + v, color=GREEN, ax=ax)
        draw(Rect((-0.4, -0.4), (9.9, 6.4)), color=GREY, fill=False, linewidth=0.8, ax=ax)
        ax.set_title(name, fontsize=10)


def one_move(
    advance: Callable[..., Any], blocks: list[Corners], dart: Corners
) -> Callable[..., None]:
    """One frame's move: taken whole, and as far as the lesson's own `advance` allows."""
    obstacles, start = [Polygon(block) for block in blocks], Polygon(dart)
    home = middle(start)

    def scene(ax: Any, target: Point) -> None:
        v = target - home
        stop = Polygon(advance(dart, v, blocks))
        whole = shifted(start, v)
        draw(*obstacles, color=BLUE, hatched=True)
        draw(start, color=GREY)
        draw(Segment(home, target), color=GREY, linestyle=":", linewidth=1.2)
        arrow(home, middle(stop), color=GREEN)
        draw(stop, color=ORANGE)
        if stop == whole:
            caption("The way is clear, and the dart makes its whole move.")
            return
        draw(whole, color=RED, fill=False, dashed=True)
        if any(intersects(whole, obstacle) for obstacle in obstacles):
            caption("Stopped at first touch, instead of sinking in.")
        else:
            caption("Stopped. A test at the target alone would have seen nothing.")

    return scene

"""The figures of chapter 22."""

import itertools
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import mark_crossing
from geomlib import Point, Rect, Segment, intersecting_pairs, intersection, intersects
from geomlib.figures import BLUE, GREY, INK, ORANGE, RED, caption, draw, label, num, readout

# Each track of a board starts at the end that the sweep reaches first.
Board = dict[str, Segment]

BOARD: Board = {
    "A": Segment((0, 1), (10, 5)),
    "B": Segment((1, 3), (5, 4)),
    "C": Segment((2, 6), (11, 2)),
    "D": Segment((3, 7), (8, 6)),
    "E": Segment((4, 0), (12, 4)),
}
AWKWARD: Board = {
    "A": Segment((0, 1), (6, 7)),
    "B": Segment((1, 4), (9, 4)),
    "C": Segment((1, 6), (5, 2)),
    "D": Segment((7, 1), (7, 6)),
    "E": Segment((9, 4), (12, 7)),
    "F": Segment((9, 4), (12, 2)),
}
GOOD_TRACKS = [Segment((i, 0), (i + 10, 8)) for i in range(10) if i != 5]
STRAY_START, STRAY_END = Point(5, 0), Point(16.5, 8)


def planks(n: int) -> list[Segment]:
    """Long parallel tracks: all their boxes meet, and no two tracks do."""
    return [Segment((i, 0), (i + n, 2 * n)) for i in range(n)]


def sticks(n: int) -> list[Segment]:
    """Short tracks, scattered over a board that grows with n. Always the same ones."""
    chance = random.Random(22).random
    side = 20 * math.isqrt(n)
    tracks = []
    for _ in range(n):
        x, y, dx, dy = (int(chance() * limit) for limit in (side, side, 20, 41))
        tracks.append(Segment((x, y), (x + dx + 1, y + dy - 20)))
    return tracks


def mesh(n: int) -> list[Segment]:
    """Half the tracks run across, and each crosses all of the half that run up."""
    side = n // 2 + 1
    across = [Segment((0, i), (side, i)) for i in range(1, side)]
    return across + [Segment((i, 0), (i, side)) for i in range(1, side)]


def crowded_board(ax: Any) -> None:
    draw(*GOOD_TRACKS, Segment(STRAY_START, STRAY_END), color=BLUE, linewidth=1.5)


def inspection(any_meet: Yours) -> Callable[..., None]:
    def scene(ax: Any, end: Point) -> None:
        stray = Segment(STRAY_START, end)
        draw(*GOOD_TRACKS, color=BLUE, linewidth=1.5)
        draw(stray, color=ORANGE)
        has_fault = bool(any_meet([*GOOD_TRACKS, stray]))
        for track in GOOD_TRACKS:
            for shared in intersection(stray, track):
                mark_crossing(shared)
        readout(f"{any_meet.credit}: {has_fault}")
        caption("Two tracks meet, so the board fails." if has_fault else "The board is good.")

    return scene


def new_gaps(axes: Any) -> None:
    stages = [("Before", "PQR", []), ("X starts", "PXQR", [1, 2]), ("X ends", "PQR", [1])]
    for ax, (title, names, new) in zip(axes, stages):
        ax.set_title(title)
        for i, name in enumerate(names):
            draw(Segment((0, i), (2, i)), color=ORANGE if name == "X" else BLUE, ax=ax)
            ax.text(-0.2, i, f"[{i}] {name}", ha="right", va="center", fontsize=12)
        for gap in new:
            ax.fill_between([0, 2], gap - 0.9, gap - 0.1, color=RED, alpha=0.15, linewidth=0)
            ax.text(2.2, gap - 0.5, f"new: gap {gap}", va="center", color=RED, fontsize=11)


def _height(s: Segment, p: Point) -> Any:
    """Where an active track meets the sweep line when it stops at p."""
    u = s.end - s.start
    return p.y if u.x == 0 else s.start.y + Fraction(p.x - s.start.x) * u.y / u.x


def _slope(s: Segment) -> Any:
    u = s.end - s.start
    return math.inf if u.x == 0 else Fraction(u.y) / Fraction(u.x)


def order_after(board: Board, p: Point) -> list[str]:
    """The active tracks' names from bottom to top, just after the stop at p."""

    def rank(name: str) -> tuple[Any, Any]:
        height, slope = _height(board[name], p), _slope(board[name])
        # Tracks that meet higher up this same line have not changed places yet.
        return height, slope if height <= p.y else -slope

    return sorted(
        (n for n, s in board.items() if tuple(s.start) <= tuple(p) < tuple(s.end)), key=rank
    )


@dataclass(frozen=True)
class Stop:
    point: Point
    through: list[str]
    order: list[str]
    new_neighbours: list[tuple[str, str]]
    found: list[Point]  # Every meeting that a test or a stop has shown so far.


def stops(board: Board) -> Iterator[Stop]:
    """The sweep's stops on a board with no overlapping tracks."""
    waiting: set[Any] = {end for s in board.values() for end in (s.start, s.end)}
    neighbours: list[tuple[str, str]] = []
    found: list[Any] = []
    while waiting:
        p = min(waiting, key=tuple)
        through = [name for name, s in board.items() if intersects(p, s)]
        order = order_after(board, p)
        before, neighbours = neighbours, list(itertools.pairwise(order))
        new = [pair for pair in neighbours if pair not in before and not {*pair} <= {*through}]
        met: list[Any] = [q for i, j in new for q in intersection(board[i], board[j])]
        found = list(dict.fromkeys([*found, *met, *([p] if len(through) > 1 else [])]))
        waiting = {q for q in [*waiting, *met] if tuple(q) > tuple(p)}
        yield Stop(p, through, order, new, found)


def _draw_tracks(board: Board, active: list[str], tested: list[str]) -> None:
    for name, s in board.items():
        color = ORANGE if name in tested else BLUE if name in active else GREY
        draw(s, color=color, linewidth=4 if name in tested else 2.5 if name in active else 1.2)
        shares_start = [t.start for t in board.values()].count(s.start) > 1
        label(s.start + (s.end - s.start) * (0.7 if shares_start else 0.15), name, color=INK)


def _draw_sweep_line(x: Any) -> None:
    draw(Segment((x, -2), (x, 9)), color=INK, dashed=True, linewidth=1.2)


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def moving_line(ax: Any, x: float = 2.5) -> None:
    active = [name for name, s in BOARD.items() if s.start.x <= x <= s.end.x]
    heights = {name: _height(BOARD[name], Point(x, 0)) for name in active}
    _draw_tracks(BOARD, active, [])
    _draw_sweep_line(x)
    draw(*[Point(x, height) for height in heights.values()])
    readout("bottom to top: " + " ".join(sorted(active, key=heights.__getitem__)))
    caption(f"The line touches {len(active)} of the 5 tracks.")


def _what_happens(board: Board, stop: Stop) -> str:
    ending = [name for name in stop.through if board[name].end == stop.point]
    starting = [name for name in stop.through if board[name].start == stop.point]
    passing = [name for name in stop.through if name not in ending + starting]
    kinds = (ending, "ends", "end"), (starting, "starts", "start"), (passing, "goes on", "cross")
    return ", and ".join(
        f"{_listed(names)} {one if len(names) == 1 else many}"
        for names, one, many in kinds
        if names
    )


def sweeping(board: Board, opens_at: int) -> Callable[..., None]:
    trace = list(stops(board))

    def scene(ax: Any, step: int = opens_at) -> None:
        stop = trace[step]
        _draw_tracks(board, stop.order, [name for pair in stop.new_neighbours for name in pair])
        _draw_sweep_line(stop.point.x)
        draw(stop.point, fill=False, markersize=17, zorder=4)
        for q in stop.found:
            mark_crossing(q)
        readout(f"now at {num(Point(float(stop.point.x), float(stop.point.y)), 3)}")
        readout("bottom to top: " + (" ".join(stop.order) or "none"))
        tests = [
            f" Test {i} with {j}: they {'meet' if intersects(board[i], board[j]) else 'miss'}."
            for i, j in stop.new_neighbours
        ]
        caption(f"{_what_happens(board, stop)}.{''.join(tests)}")

    return scene


def count_tests(all_meetings: Callable[..., Any], tracks: list[Segment]) -> dict[str, int]:
    """How many pairs each method tests. The sweep is the lesson's own."""
    tested = []

    def common(s: Segment, t: Segment) -> Any:
        tested.append((s, t))
        return intersection(s, t, exact=True)

    all_meetings(tracks, common)
    return {
        "all pairs": math.comb(len(tracks), 2),
        "boxes": len(intersecting_pairs([Rect(s.start, s.end) for s in tracks])),
        "sweep line": len(tested),
    }


def three_methods(all_meetings: Callable[..., Any]) -> Callable[..., None]:
    @cache
    def counted(layout: Callable[[int], list[Segment]], n: int) -> dict[str, int]:
        return count_tests(all_meetings, layout(n))

    def scene(axes: Any, layout: Callable[[int], list[Segment]], n: int = 30) -> None:
        board, bars = axes
        tracks, counts = layout(n), counted(layout, n)
        ends = [end for s in tracks for end in (s.start, s.end)]
        low = Point(min(p.x for p in ends), min(p.y for p in ends))
        size = max(max(p - low) for p in ends)
        starts, stops = ([(p - low) / size for p in ends[i::2]] for i in (0, 1))
        draw(Segment(starts, stops), color=BLUE, linewidth=0.9, ax=board)
        bars.set_aspect("auto")
        for row, ((name, count), color) in enumerate(zip(counts.items(), [GREY, ORANGE, RED])):
            bars.barh(2 - row, count / counts["all pairs"], height=0.35, color=color)
            bars.text(0, 2.27 - row, f"{name}: {count} tests", fontsize=12)
        caption(f"{n} tracks. Pairs that really meet: {len(intersecting_pairs(tracks))}.")

    return scene

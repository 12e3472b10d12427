"""The figures of chapter 13."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import (
    ORIGIN,
    Corners,
    difference,
    direction,
    draw_pair,
    middle,
    shifted,
)
from geomlib import (
    Circle,
    Line,
    Point,
    Polygon,
    Rect,
    Shape,
    dot,
    intersects,
    penetration,
    rotate,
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
    in_view,
    interval,
    label,
    legend,
    num,
    readout,
)

Push = Callable[[Corners, Corners], Point | None]
PushOut = Callable[[list[Corners], Corners], Point]

RAMP = Polygon([(0, 0), (8, 0), (8, 4)])
CRATE = Polygon([(4, 1), (6, 2), (5, 4), (3, 3)])
TILES = [Rect((x, -2), (x + 2, 0)) for x in range(0, 8, 2)]
STRIDE = Point(-0.25, -0.5)  # One frame of walking left, and of falling.


def draw_moved(shape: Polygon, move: Point) -> str:
    """Draw where a move would leave a shape, and return a note for the caption."""
    moved = shifted(shape, move)
    draw(moved, color=GREEN, fill=False, dashed=True)
    arrow(middle(shape), middle(moved), color=GREEN)
    return "" if in_view(moved.vertices) else " B ends partly out of view."


def _length(move: Point) -> str:
    return num(math.hypot(*move), 3)


def sunken_crate(axes: Any) -> None:
    push = penetration(RAMP, CRATE)
    assert push is not None
    for ax, move, title in zip(axes, (ORIGIN, push), ("What we have", "What the player expects")):
        draw(RAMP, shifted(CRATE, move), color=[BLUE, ORANGE], ax=ax)
        ax.set_title(title)
    label(middle(CRATE) + (0, 0.4), "?", fontsize=20, gap=0, ax=axes[0])


def freed_crate(push: Yours) -> Callable[..., None]:
    def scene(ax: Any, center: Point, turn: int = 0) -> None:
        crate = shifted(rotate(shifted(CRATE, -middle(CRATE)), turn), center)
        draw(RAMP, crate, color=[BLUE, ORANGE])
        found = push(list(RAMP.vertices), list(crate.vertices))
        if found is None:
            readout(f"{push.credit} gives None")
            caption("The crate is clear of the ramp, so there is nothing to push.")
            return
        move = Point(*map(float, found))
        readout(f"{push.credit} gives {num(move, 3)}")
        if in_view(center + move):
            note = draw_moved(crate, move)
            caption(f"A move of {_length(move)} leaves the crate just touching the ramp.{note}")
        else:
            caption("The push takes the crate out of view.")

    return scene


def seam(axes: Any) -> None:
    box = Rect((1.75, -0.5), (3.25, 1))
    titles = "The tile ahead pushes it back", "The tile below pushes it up"
    for ax, tile, title in zip(axes, TILES, titles):
        move = penetration(tile, box)
        assert move is not None
        draw(*TILES[:2], color=GREY, fill=False, linewidth=1, ax=ax)
        draw(tile, box, color=[BLUE, ORANGE], ax=ax)
        start = Point(1.75 if move.x else 2.6, -0.25 if move.x else -0.5)
        arrow(start, start + move, color=GREEN, ax=ax)
        label(start, _length(move), color=GREEN, toward=-move, ax=ax)
        arrow((1.6, 0.6), (0.5, 0.6), color=GREY, label="walking", ax=ax)
        ax.set_title(title)


def walk_on_tiles(methods: dict[str, PushOut]) -> Callable[..., None]:
    """A box that walks left and sinks in each frame, freed by each of the lesson's methods."""
    start, tiles = Polygon(Rect((6.25, 0), (7.75, 1.5)).vertices), [t.vertices for t in TILES]

    @functools.cache
    def after(name: str, frames: int) -> Polygon:
        if frames == 0:
            return start
        sunk = shifted(after(name, frames - 1), STRIDE)
        return shifted(sunk, methods[name](list(tiles), sunk.vertices))

    def scene(axes: Any, frame: int = 10) -> None:
        for ax, name in zip(axes, methods):
            box = after(name, frame)
            is_stuck = frame > 0 and box == after(name, frame - 1)
            draw(*TILES, color=BLUE, ax=ax)
            draw(box, color=RED if is_stuck else ORANGE, hatched=is_stuck, ax=ax)
            ax.set_title(name)
            walked = _length(middle(box) - middle(start))
            readout(f"{name}: walked {walked}{', and stuck' * is_stuck}")

    return scene


def way_out(axes: Any, a: Polygon, b: Polygon, theta: int) -> None:
    _, graph = axes
    draw_pair(a, b)
    graph.set_aspect("auto")
    graph.set_xticks(range(0, 361, 90))
    graph.set_xlabel("direction in degrees")
    graph.set_title("How far B must go")
    if not intersects(a, b):
        caption("They are apart already. Drag B into A.")
        return
    degrees, lengths = _ways_out(a, b)
    length = float(lengths[theta])
    note = draw_moved(b, length * direction(theta))
    graph.plot(degrees, lengths, color=GREY)
    draw(Point(theta, length), color=GREEN, ax=graph)
    readout(f"this way: {num(length, 5)}")
    if math.isclose(length, lengths.min()):
        caption(f"No whole number of degrees gives a shorter way.{note}")
    else:
        caption(f"That frees B, but there is a shorter way.{note}")


@functools.lru_cache(maxsize=1)
def _ways_out(a: Polygon, b: Polygon) -> tuple[Any, Any]:
    """For each whole degree, how far it is from the origin to the rim of A − B."""
    degrees = np.arange(361)
    units = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    corners = np.array(difference(a, b).vertices, float)
    outward = (np.roll(corners, -1, axis=0) - corners) @ [[0, -1], [1, 0]]
    speeds, depths = (units @ outward.T).round(9), (corners * outward).sum(axis=1)
    times = np.divide(depths, speeds, out=np.full(speeds.shape, np.inf), where=speeds > 0)
    return degrees, times.min(axis=1)


def map_of_moves(axes: Any, a: Polygon, b: Polygon, m: Point) -> None:
    moves, plane = axes
    moves.set_title("Moves")
    plane.set_title("Shapes")
    region = difference(a, b)
    draw(region, color=PURPLE)
    label(region.vertices[0], "D", color=PURPLE, toward=(-1, -1))
    draw(
        Point(*np.array([p - q for p in a.vertices for q in b.vertices], float).T),
        color=PURPLE,
        markersize=5,
    )
    arrow(ORIGIN, m, color=GREEN)
    draw(ORIGIN, m, label=[None, "m = 0"] if m == ORIGIN else ["0", "m"], markersize=6)
    draw(b, color=GREY, fill=False, dashed=True, linewidth=1, ax=plane)
    draw_pair(a, shifted(b, m), ax=plane)
    arrow(b.vertices[0], b.vertices[0] + m, color=GREEN, ax=plane)
    readout(f"m = {num(m)}, |m| = {_length(m)}")
    rest = penetration(a, shifted(b, m))
    if rest is None:
        caption("m is outside D, and the shapes are apart.")
    elif rest == ORIGIN:
        caption("m is on the outline of D, and the shapes only touch.")
    else:
        caption("m is inside D, and the shapes overlap.")


def walls_of_difference(axes: Any, a: Polygon, b: Polygon) -> None:
    """The wall for the axis (0, 1), and then the walls for all six of the lesson's axes."""
    one, every = axes
    region = difference(a, b)
    draw(Rect((-9, 2), (9, 9)), facecolor=GREEN, alpha=0.15, linewidth=0, ax=one)
    label((0, 2.9), "these moves open a gap on (0, 1)", color=GREEN, gap=0, ax=one)
    normals = [way * Point(*n) for n in [(0, 1), (1, 0), (-1, 2)] for way in (1, -1)]
    for ax, shown, title in (one, normals[:1], "One wall"), (every, normals, "All six walls"):
        draw(region, color=PURPLE, linewidth=0, ax=ax)
        label((-3.2, -2.3), "D", color=PURPLE, gap=0, ax=ax)
        for n in shown:
            foot = n * max(dot(n, m) for m in region.vertices) / dot(n, n)
            length = math.hypot(*foot)
            is_nearest = length < 1
            color = GREEN if is_nearest else INK
            draw(Line(foot, foot + (-n.y, n.x)), color=GREY, dashed=True, linewidth=1.4, ax=ax)
            arrow(ORIGIN, foot, color=color, linewidth=1.4, ax=ax)
            spot, side = (foot, n) if is_nearest else (0.6 * foot, np.abs(np.asarray(n))[::-1])
            label(spot, num(round(length, 2)), color=color, toward=side, ax=ax)
        draw(ORIGIN, markersize=6, ax=ax)
        label(ORIGIN, "(0, 0)", toward=(-1, -1), ax=ax)
        ax.set_title(title)


def nearest_wall(axes: Any, a: Polygon, b: Polygon) -> None:
    _, moves = axes
    draw_pair(a, b)
    region, push = difference(a, b), penetration(a, b)
    moves.set_title("D = A − B")
    draw(region, color=PURPLE, ax=moves)
    draw(ORIGIN, label="0", markersize=4, ax=moves)
    if push is None:
        caption("The move 0 is outside D: there is nothing to push.")
        return
    note = draw_moved(b, push)
    draw(Circle(ORIGIN, math.hypot(*push)), color=INK, fill=False, linewidth=1.2, ax=moves)
    arrow(ORIGIN, push, color=GREEN, ax=moves)
    readout(f"push = {num(push, 3)}", f"length {_length(push)}")
    if push == ORIGIN:
        caption("The move 0 is on a wall: the shapes only touch.")
    else:
        caption(f"The circle just reaches the nearest wall.{note}")


def containment_trap(right: Push, wrong: Push, a: Polygon) -> Callable[..., None]:
    def scene(ax: Any, b: Polygon) -> None:
        draw_pair(a, b)
        for shape, color, place in (a, BLUE, -2.8), (b, ORANGE, -3.4):
            xs, ys = zip(*shape.vertices)
            interval(min(xs), max(xs), y=place, color=color)
            interval(min(ys), max(ys), x=place, color=color)
        legend({"by depth (dashed)": GREEN, "by overlap (hatched)": RED})
        good, bad = right(a.vertices, b.vertices), wrong(a.vertices, b.vertices)
        if good is None or bad is None:
            caption("Apart: neither method pushes.")
            return
        draw(shifted(b, good), color=GREEN, fill=False, dashed=True)
        readout(f"by depth:   {num(good)}", f"by overlap: {num(bad)}")
        if penetration(a, shifted(b, bad)) == ORIGIN:
            caption("Here the overlap and the depth agree.")
        else:
            draw(shifted(b, bad), color=RED, fill=False, hatched=True)
            caption("Pushed by the overlap, B is still stuck in A.")

    return scene


def rounded_corners(ax: Any, a: Polygon, center: Point, radius: float = 1.5) -> None:
    turns = np.linspace(0, 2 * np.pi, 73)
    rim = radius * np.column_stack([np.cos(turns), np.sin(turns)])
    corners = np.array(a.vertices, float)
    outline = corners[(rim @ corners.T).argmax(axis=1)] + rim
    ax.fill(*outline.T, facecolor="none", edgecolor=PURPLE, linewidth=2, linestyle=":")
    ball = Circle(center, radius)
    draw_pair(a, ball)
    draw(center, label="o")
    push = penetration(a, ball)
    if push is None:
        caption("The centre is outside the dotted line: no contact.")
        return
    draw(Circle(center + push, radius), color=GREEN, fill=False, dashed=True)
    arrow(center, center + push, color=GREEN)
    readout(f"push = {num(push, 3)}", f"length {_length(push)}")
    if intersects(a, center):
        caption("The centre is in A: out through the nearest edge, then r more.")
    else:
        caption("The centre is outside A: straight away from A's closest point.")


def _draw_room(loose: Sequence[Shape], fixed: Sequence[Shape]) -> None:
    draw(*fixed, color=GREY, hatched=True)
    colors = [BLUE, GREEN, PURPLE, SKY]
    draw(*loose, color=[colors[i % len(colors)] for i in range(len(loose))])


def settling(
    relax: Callable[..., Any], pile: Sequence[Shape], walls: Sequence[Shape]
) -> Callable[..., None]:
    """The lesson's own `relax`, one round a step."""

    @functools.cache
    def after(rounds: int) -> Any:
        return relax(after(rounds - 1)[0] if rounds else pile, walls)

    def scene(ax: Any, rounds: int = 0) -> None:
        _draw_room(after(rounds - 1)[0] if rounds else pile, walls)
        readout(f"next round's longest push: {num(after(rounds)[1], 2)}")
        caption(f"After {rounds} round{'s' * (rounds != 1)}." if rounds else "Dropped in a heap.")

    return scene


def playground(
    settle: Callable[..., Any], crates: Sequence[Shape], walls: Sequence[Shape], bay: Circle
) -> Callable[..., None]:
    """The crates stay where the lesson's own `settle` leaves them, until the robot is parked."""
    loose, place, stuck = crates, bay, False

    def scene(ax: Any, robot: Circle) -> None:
        nonlocal loose, place, stuck
        if robot != place:
            loose, stuck = (crates, False) if robot == bay else settle(loose, [robot, *walls])
            place = robot
        _draw_room(loose, walls)
        draw(Circle(bay.center, 1.25 * bay.radius), color=GREY, fill=False, dashed=True)
        label(bay.center + (0, 1.25 * bay.radius), "bay", color=GREY, toward=(0, 1))
        draw(robot, color=ORANGE, hatched=True)
        if robot == bay:
            caption("Parked, and the room is tidy. Drag the robot into something.")
        elif stuck:
            caption("Squeezed: still pushing when the rounds ran out.")
        else:
            caption("Everything has made way. Park in the bay to tidy up.")

    return scene

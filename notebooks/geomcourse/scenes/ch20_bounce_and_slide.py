"""The figures of chapter 20."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes import ch20_game as game
from geomcourse.scenes.ch19_rays import draw_split
from geomcourse.scenes.common import ORIGIN, direction, draw_capsule, mark_crossing
from geomlib import Circle, Point, Polygon, Segment, dot, impact, intersects
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    SKY,
    arrow,
    caption,
    draw,
    label,
    num,
    readout,
)

__all__ = ["game"]

Scene = Callable[..., None]
Respond = Callable[[Point, Point], Point]

BLOCK = Polygon([(6, 1), (6, 4), (9, 5), (10, 1)])
BALL = Point(0, 2.5)
YARD = Polygon([(0, 0), (6, 0), (11, 2.5), (11, 6), (0, 6)])
YARD_RADIUS = 0.5


@dataclass(frozen=True, repr=False)
class Response:
    """A `respond` function that a failing case can show by its name."""

    name: str
    restitution: float

    def __call__(self, v: Point, n: Point) -> Point:
        return v - (1 + self.restitution) * dot(v, n) * n

    def __repr__(self) -> str:
        return self.name


SLIDE, FULL_BOUNCE = Response("slide", 0), Response("full_bounce", 1)


def flight(
    p: Point, r: float, v: Point, walls: list[Segment], respond: Respond
) -> tuple[list[Point], Point]:
    """By the library's impacts: where the ball starts, hits and ends, and its last velocity."""
    path, left = [p], 1.0
    for _ in range(8):
        hit = impact(walls, Circle(p, r), v)
        if hit is None or hit.time > left:
            return [*path, p + left * v], v
        # The library is exact, so the ball must end a hair clear of the wall and not a hair inside.
        p = p + float(hit.time) * v + 1e-11 * r * hit.normal
        v, left = respond(v, hit.normal), left - float(hit.time)
        path.append(p)
    return [*path, p], v


def draw_flight(path: list[Point], r: float) -> None:
    """The centre's path, with a dashed ball at each impact."""
    draw(*itertools.starmap(Segment, itertools.pairwise(path)), color=ORANGE)
    draw(*[Circle(center, r) for center in path[1:-1]], color=ORANGE, fill=False, dashed=True)


def ball_and_game(axes: Any) -> None:
    draw(YARD, color=BLUE, fill=False)
    start, hit, n = Point(1, 4), Point(3.5, 0.5), Point(0, 1)
    draw(Circle(start, YARD_RADIUS), color=ORANGE)
    draw(Circle(hit, YARD_RADIUS), color=ORANGE, fill=False, dashed=True)
    arrow(start, hit, color=INK)
    arrow(hit, hit + FULL_BOUNCE(hit - start, n), color=PURPLE, label="bounce")
    arrow(hit, hit + SLIDE(hit - start, n), color=GREEN, label="slide")
    game.draw_preview(axes[1])


def grown_block(ax: Any, tip: Point, r: float = 1) -> None:
    """The ball's path as a ray against the block grown by r."""
    v = tip - BALL
    for edge in BLOCK.edges:
        draw_capsule(edge.start, edge.end, r, SKY)
    ax.fill(*zip(*BLOCK.vertices), color="white", zorder=2.1)
    draw(BLOCK, color=BLUE, hatched=True, zorder=2.2)
    draw(Circle(BALL, r), color=ORANGE)
    arrow(BALL, tip, color=INK, label="v", zorder=4)
    hit = impact(BLOCK, Circle(BALL, r), v)
    if hit is None:
        draw(Segment(BALL, BALL + 60 * v), color=GREY, dashed=True, linewidth=1)
        caption("The centre never enters the grown block, so nothing stops the ball.")
        return
    center = BALL + hit.time * v
    draw(Segment(BALL, center), color=GREY, dashed=True, linewidth=1)
    draw(Circle(center, r), color=ORANGE, fill=False, dashed=True, zorder=3)
    mark_crossing(center)
    arrow(center, center + hit.normal, color=PURPLE, zorder=4)
    label(center + hit.normal, "n", color=PURPLE, toward=hit.normal)
    readout(f"t = {num(float(hit.time), 3)}", f"n = {num(hit.normal, 2)}")
    if any(intersects(hit.point, corner, tolerance=1e-9) for corner in BLOCK.vertices):
        caption("The centre reaches a round part, so the ball touches a corner.")
    else:
        caption("The centre reaches a straight part, so the ball touches a side.")


def corner_triangle(ax: Any) -> None:
    p, center, level, corner = Point(0, 3), Point(6, 3), Point(10, 3), Point(10, 0)
    draw(Circle(corner, 5), color=SKY)
    draw(Polygon([center, corner, level]), color=GREEN)
    arrow(p, center, color=ORANGE)
    draw(p, label="p")
    draw(corner)
    mark_crossing(center)
    label(corner, "corner", toward=(1, 0))
    label((3, 3), "goes 6", color=ORANGE, toward=(0, -1))
    label((8, 3), "4", color=GREEN, toward=(0, 1))
    label((10, 1.5), "aside = 3", color=GREEN, toward=(1, 0))
    label((8, 1.5), "r = 5", color=GREEN, toward=(-1, -1))
    ax.plot([0, 0, 10, 10], [5, 5.4, 5.4, 5], color=INK, linewidth=1)
    label((4, 5.4), "ahead = 10", toward=(0, 1))


def time_budget(ax: Any) -> None:
    path, _ = flight(Point(1, 3), YARD_RADIUS, Point(6, -10), list(YARD.edges), FULL_BOUNCE)
    draw(YARD, color=BLUE, fill=False)
    draw_flight(path, YARD_RADIUS)
    draw(Circle(path[0], YARD_RADIUS), Circle(path[-1], YARD_RADIUS), color=[GREY, ORANGE])
    notes = ["left = 1", "0.25 used, left = 0.75", "0.5 used, left = 0.25", "0.25 used, left = 0"]
    for center, note in zip(path, notes, strict=True):
        label(center, note, gap=20, toward=(0, 1) if center == path[0] else (1, 0))


def response(ax: Any, e: float = 0.5, tilt: int = 0) -> None:
    along_wall, n = direction(tilt), direction(tilt + 90)
    draw(Segment(-4.5 * along_wall - n / 2, 4.5 * along_wall - n / 2), color=BLUE, linewidth=3)
    draw(Circle(ORIGIN, 0.5), color=ORANGE)
    draw_split(Point(3, -2), n, e, ("v", "after"))
    if e == 0:
        caption("Only the part along the wall is left: the ball slides.")
    elif e == 1:
        caption("The whole part across comes back, as for a beam of light.")
    else:
        caption(f"A share {num(e)} of the part across comes back.")


def resting_ball(touches: Callable[..., Any]) -> Scene:
    """A ball on the floor that takes each of the lesson's own `touches` for an impact."""
    floor = [Segment((-9, 0), (9, 0))]

    def scene(ax: Any, rounds: int = 0) -> None:
        p, v = Point(0, 1), Point(2, -1)
        for number in range(1, rounds + 1):
            t, n = min(touches(p, 1, v, floor), key=lambda touch: touch[0])
            p, v = p + t * v, SLIDE(v, n)
            readout(f"round {number}: t = {num(t)}, p = {num(p)}")
        draw(*floor, color=BLUE, linewidth=3)
        draw(Circle(p, 1), color=ORANGE)
        arrow(p, p + v, color=INK, label="v")
        readout(f"v = {num(v)}")
        if rounds == 0:
            caption("The ball rests on the floor, at the start of the frame.")
        else:
            caption("Each touch is at t = 0, so the ball never moves.")

    return scene


def one_move(move: Yours) -> Scene:
    walls = list(YARD.edges)

    def scene(ax: Any, p: Point, tip: Point, respond: Respond) -> None:
        draw(YARD, color=BLUE, fill=False)
        draw(Circle(p, YARD_RADIUS), color=GREY)
        room = YARD_RADIUS - 1e-9
        if not intersects(YARD, p) or any(intersects(w, Circle(p, room)) for w in walls):
            caption("The ball must start in the open. Drag it back.")
            return
        arrow(p, tip, color=GREY, dashed=True, label="v")
        path, _ = flight(p, YARD_RADIUS, tip - p, walls, respond)
        draw_flight(path, YARD_RADIUS)
        end = Point(*move(p, YARD_RADIUS, tip - p, walls, respond)[0])
        draw(Circle(end, YARD_RADIUS), color=ORANGE)
        readout(f"{move.credit}: ends at {num(end, 3)}")
        caption(f"Impacts in this one frame: {len(path) - 2}.")

    return scene

"""The figures of the welcome."""

from typing import Any

from geomcourse.scenes.ch19_rays import lamplight
from geomcourse.scenes.ch20_game import draw_preview
from geomlib import (
    Circle,
    Point,
    Polygon,
    Rect,
    Segment,
    crossings,
    distance,
    intersection,
    intersects,
    penetration,
)
from geomlib.figures import BLUE, GREEN, ORANGE, RED, arrow, caption, draw, num, readout

__all__ = ["ball_and_wall", "lamp_and_game", "lamplight", "questions"]

WALL = Polygon([(0, 0), (6, 0), (6, 2), (2, 2), (2, 6), (0, 6)])


def lamp_and_game(axes: Any) -> None:
    lamplight(axes[0], Point(2.5, 5.5))
    draw_preview(axes[1])
    caption("The lamp of chapter 19, and the game of chapter 20.")


def questions(axes: Any) -> None:
    roads, garden, ball, crates = axes
    first, second = Segment((0, 1), (6, 5)), Segment((1, 6), (5, 0))
    draw(first, second, color=[BLUE, GREEN], ax=roads)
    draw(intersection(first, second), color=RED, ax=roads)
    roads.set_title("Do they cross?")

    spiral = [(0, 0), (6, 0), (6, 6), (0, 6), (0, 2), (4, 2), (4, 4), (3, 4), (3, 3), (1, 3)]
    draw(Polygon([*spiral, (1, 5), (5, 5), (5, 1), (0, 1)]), fill=False, ax=garden)
    draw(Point(2.2, 4), color=RED, ax=garden)
    garden.set_title("Is it inside?")

    draw(WALL, ax=ball)
    draw(Circle((4, 4), 2), color=ORANGE, hatched=True, ax=ball)
    ball.set_title("Do they touch?")

    fixed, moving = Rect((0, 0), (4, 3.5)), Polygon([(3, 2), (5, 3), (4, 5), (2, 4)])
    push = penetration(fixed, moving)
    assert push is not None
    draw(fixed, ax=crates)
    draw(moving, color=ORANGE, hatched=True, ax=crates)
    arrow((3.5, 3.5), push + (3.5, 3.5), ax=crates)
    crates.set_title("Which way out?")


def ball_and_wall(ax: Any, center: Point, radius: float = 1.0) -> None:
    ball = Circle(center, radius)
    draw(WALL, color=BLUE)
    draw(ball, color=ORANGE, hatched=True)
    draw(center)
    draw(crossings(ball, WALL), color=RED, marker="X")
    readout(f"intersects: {intersects(ball, WALL)}", f"distance:   {num(distance(ball, WALL))}")
    if not intersects(ball, WALL):
        caption("The ball is clear of the wall.")
    elif distance(center, WALL) == radius > 0:
        caption("They only touch, and that counts.")
    elif crossings(ball, WALL):
        caption("The ball's rim meets the wall's outline.")
    else:
        caption("The outlines do not meet, but the shapes do: they are filled.")

"""The figures of the closing notebook. Each shows a problem, and not how to solve it."""

from pathlib import Path
from typing import Any

from matplotlib.image import imread

from geomlib import Circle, Line, Point, Polygon, Segment, area, intersection, intersects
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
    num,
    readout,
)

SCREENSHOT = Path(__file__).parents[1] / "data" / "game.png"
BALLS = [Circle((5, 5), 1), Circle((8, 1.5), 1.5), Circle((10, 7), 0.5)]
FENCES = [
    Polygon([(1, 1), (10, 1), (9, 9), (1, 8)]),
    Polygon([(2, 3), (6, 2), (6, 7), (3, 7)]),
    Polygon([(12, 1), (18, 1), (18, 9), (12, 9), (12, 7), (15, 7), (15, 3), (12, 3)]),
]
SHEEP = [Point(1, 1), Point(0, 4), Point(2, 6), Point(5, 5), Point(3, 4)]
GOATS = [Point(4, 1), Point(6, 3), Point(8, 5), Point(8, 1)]
FIELD = Polygon([(0, 0), (8, 0), (10, 4), (6, 6), (0, 5)])
SENSORS = [Circle(p, r) for p, r in [((3, 1), 2), ((5, 3), 1.5), ((9, 5), 2), ((13, 7), 1.5)]]


def shot(ax: Any, before: Point, after: Point, left: Point, right: Point) -> None:
    draw(Segment(left, right), color=GREY, dashed=True)
    arrow(before, after, color=BLUE)
    draw(left, right, label=["left", "right"], color=ORANGE, marker="s")
    draw(before, after, label=["before", "after"])


def touched(ball: Circle, target: Point, others: list[Circle]) -> list[Circle]:
    path = Segment(ball.center, target)
    return [other for other in others if intersects(path, other, tolerance=ball.radius)]


def rolling(ax: Any, ball: Circle, target: Point, others: list[Circle]) -> None:
    for other in others:
        draw(other, color=ORANGE)
    draw(ball, color=BLUE, label="ball")
    draw(Circle(target, ball.radius), color=BLUE, dashed=True, fill=False)
    arrow(ball.center, target, color=BLUE)
    draw(target, label="target")


def billiards(ax: Any, target: Point, radius: float = 1) -> None:
    ball = Circle((1.5, 2), radius)
    rolling(ax, ball, target, BALLS)
    hit = touched(ball, target, BALLS)
    for other in hit:
        draw(other, color=RED, hatched=True)
    caption("It touches what is hatched." if hit else "It rolls clear.")


def estate(ax: Any, a: Point, b: Point, fences: list[Polygon]) -> None:
    for fence in fences:
        draw(fence, color=GREEN, fill=False)
    draw(a, b, label=["a", "b"])


def flocks(ax: Any, sheep: list[Point], goats: list[Point]) -> None:
    draw(*sheep, color=BLUE, label="sheep")
    draw(*goats, color=ORANGE, marker="^", label="goat")


def nearer_part(field: Polygon, a: Point, b: Point) -> tuple[Any, ...]:
    """What the field shares with a box that holds all of it on a's side of the halfway line."""
    middle, u = (a + b) / 2, a - b
    back = u * (1 + int(max(abs(p - middle) for p in field.vertices) / abs(u)))
    side = Point(-back.y, back.x)
    box = Polygon([middle + step for step in (side, side + back, back - side, -side)])
    return intersection(field, box)


def wells(ax: Any, field: Polygon, a: Point, b: Point) -> None:
    draw(field, color=GREEN, fill=False)
    draw(a, b, label=["a", "b"])
    if a == b:
        caption("The wells must be in different places.")
        return
    parts = nearer_part(field, a, b)
    for part in parts:
        draw(part, color=BLUE, hatched=True)
    served = float(sum(area(part) for part in parts))
    readout(f"area that a serves: {num(served)}", f"area of the field:  {num(area(field))}")


def two_wells(ax: Any, a: Point, b: Point) -> None:
    wells(ax, FIELD, a, b)


def walls(width: int) -> tuple[Line, Line]:
    return Line((0, 0), (1, 0)), Line((0, width), (1, width))


def corridor(ax: Any, south: Line, north: Line, sensors: list[Circle]) -> None:
    draw(south, north, color=INK)
    label(south.start, "south", toward=(0, -1))
    label(north.start, "north", toward=(0, 1))
    for sensor in sensors:
        draw(sensor, color=RED)


def game(ax: Any) -> None:
    ax.imshow(imread(SCREENSHOT))

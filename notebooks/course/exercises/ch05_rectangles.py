"""The exercises of chapter 5."""

from typing import Any

from course.cases import Case, combinations, grid
from course.checker import Checker
from geomlib import Point, Rect, covers, intersects
from geomlib.figures import ORANGE, draw

check = Checker()


def rectangles(low: int, high: int) -> list[Rect]:
    """Those with an area and their corners on a grid."""
    points = grid(low, high)
    return [Rect(p, q) for p in points for q in points if p.x < q.x and p.y < q.y]


def draw_selection(ax: Any, press: Point, release: Point, p: Point) -> None:
    draw(Rect(press, release), color=ORANGE, dashed=True)
    draw(press, release, p, label=["press", "release", "p"])


@check.exercise(lambda: combinations(*[grid(0, 2)] * 3), scene=draw_selection)
def is_selected(press: Point, release: Point, p: Point) -> bool:
    return bool(intersects(p, Rect(press, release)))


def sprites() -> list[Case]:
    """The misprint hides unless x and y differ, so some pairs lie far from the diagonal."""
    pairs = combinations(*[rectangles(0, 4)] * 2, limit=300)
    shifts = [(0, 0), (0, 5), (5, 0)]
    return [tuple(Rect(r.low + by, r.high + by) for r in pair) for pair in pairs for by in shifts]


@check.exercise(sprites, starter="160edcfc")
def collide(a: Rect, b: Rect) -> bool:
    return bool(intersects(a, b))


@check.exercise(lambda: combinations(*[rectangles(0, 4)] * 3, limit=400))
def visible_area(window: Rect, a: Rect, b: Rect) -> int:
    """Counts unit tiles, which the cases' whole coordinates allow."""
    xs, ys = (range(low, high) for low, high in zip(window.low, window.high))
    tiles = [Rect((x, y), (x + 1, y + 1)) for x in xs for y in ys]
    return sum(not (covers(a, tile) or covers(b, tile)) for tile in tiles)

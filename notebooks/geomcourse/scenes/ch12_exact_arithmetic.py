"""The figures of chapter 12."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from geomcourse.checker.yours import Yours
from geomlib import Line, Point, Polygon, Rect, Segment, cross, distance, intersects, orientation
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
    interval,
    label,
    legend,
    num,
    number_line,
    readout,
)

U = 2.0**-53
EPS = 1e-10
CELLS = 96
B, P = Point(12.0, 12.0), Point(24.0, 24.0)
# The three differ in lightness as well as in hue.
SIGN_COLORS = {"0 in line": INK, "+1 left": "#c5e5f7", "−1 right": ORANGE}


def _speck(zoom: int, stride: int = 1) -> Point:
    """A square of floats that are 2**zoom steps apart, or every `stride`th of them."""
    steps = 0.5 + np.arange(0, CELLS, stride) * 2**zoom * U
    return Point(*np.meshgrid(steps, steps))


def value_and_bound(a: Point) -> tuple[Any, Any]:
    """The cross product for a, B and P in floats, and the lesson's bound on its error."""
    left, right = np.array([(B.x - a.x) * (P.y - a.y), (B.y - a.y) * (P.x - a.x)])
    return left - right, 8 * U * (abs(left) + abs(right))


@cache
def sign_maps(zoom: int) -> dict[str, np.ndarray]:
    """The orientation of a, B, P by each method, for every a in the speck."""
    a = _speck(zoom)
    area, _ = value_and_bound(a)
    return {
        "floats": np.sign(area).astype(int),
        "floats with EPS": np.sign(area).astype(int) * (abs(area) > EPS),
        "exact": np.asarray(orientation(a, B, P)),
    }


def _runs(cells: np.ndarray) -> Rect:
    """The true cells as horizontal strips, which draw much faster than an image."""
    changes = np.diff(np.pad(cells, ((0, 0), (1, 1))))
    starts, ends = np.argwhere(changes)[:, ::-1].reshape(-1, 2, 2).swapaxes(0, 1)
    return Rect(starts / len(cells), (ends + (0, 1)) / len(cells))


def _paint(ax: Any, signs: np.ndarray, title: str) -> None:
    zero, left, right = SIGN_COLORS.values()
    draw(Rect((0, 0), (1, 1)), facecolor=left, linewidth=0, ax=ax)
    for sign, color in (-1, right), (0, zero):
        draw(_runs(signs == sign), facecolor=color, linewidth=0, ax=ax)
    ax.set_title(title)


def _key(axes: Any) -> None:
    zero, *sides = SIGN_COLORS.items()
    legend(dict(sides), ax=axes[0])
    legend(dict([zero]), ax=axes[1])


def exact_beside_floats(axes: Any) -> None:
    _paint(axes[0], sign_maps(0)["exact"], "the true answer")
    _paint(axes[1], sign_maps(0)["floats"], "what our code answers")
    _key(axes)


def microscope(axes: Any, zoom: int = 0) -> None:
    maps = sign_maps(zoom)
    for ax, method in zip(axes, maps):
        _paint(ax, maps[method], title=method)
    _key(axes)
    floats, eps = (int((maps[m] != maps["exact"]).sum()) for m in ("floats", "floats with EPS"))
    caption(f"Each picture is {CELLS * 2**zoom * U:.0e} wide, and has {CELLS**2:,} points.")
    readout(f"wrong with floats: {floats:,}", f"wrong with EPS:    {eps:,}")


def mended_speck(filtered: Yours) -> Callable[..., None]:
    """The speck by plain floats and by `filtered`, on few enough points to call it for each."""
    stride = 4

    def scene(axes: Any, zoom: int = 0) -> None:
        a = _speck(zoom, stride)
        value, bound = value_and_bound(a)
        spots = np.asarray(a).tolist()
        signs = np.array([[int(filtered(Point(*xy), B, P)) for xy in row] for row in spots])
        for ax, answers, title in zip(axes, (np.sign(value), signs), ("floats", "filtered")):
            _paint(ax, answers, title)
            wrong = np.sum(answers != orientation(a, B, P))
            readout(f"{title}: {wrong} of {signs.size} wrong")
        _key(axes)
        readout(f"too close for floats: {np.sum(abs(value) <= bound)}")
        caption(f"The right-hand square is painted by {filtered.credit}.")

    return scene


def float_grid(ax: Any) -> None:
    floats = [step * 2**power / 4 for power in range(3) for step in range(4, 8)] + [8]
    number_line(0.7, 8.3, marks={str(x): x for x in (1, 2, 4, 5, 6, 8)})
    draw(Point(floats, 0), color=BLUE)
    arrow((5.4, 0.55), (5.06, 0.1), color=RED)
    label((5.4, 0.55), "a result of 5.4 is rounded to 5", color=RED, toward=(0, 1))


def blurred_products(axes: Any) -> None:
    for ax, right, title in zip(axes, (80, 98), ("L is surely greater", "Too close to call")):
        ax.set_aspect("auto")
        for y, name, value, color in (1, "L", 100, BLUE), (0, "R", right, ORANGE):
            draw(Rect((0, y - 0.3), (value, y + 0.3)), color=color, ax=ax)
            blur = Rect((0.97 * value, y - 0.5), (1.03 * value, y + 0.5))
            draw(blur, color=RED, hatched=True, linewidth=1, ax=ax)
            label((40, y), f"{name} = {value} ± {num(0.03 * value, 2)}", gap=0, ax=ax)
        ax.set_title(title)


def junction(ax: Any, a: Point, b: Point, p: Point, q: Point) -> None:
    draw(Segment(a, b), color=BLUE)
    draw(Segment(p, q), color=ORANGE, dashed=True)
    draw(a, b, p, q, label=list("abpq"))


def two_triangles(ax: Any, first: list[tuple[int, int]], second: list[tuple[int, int]]) -> None:
    draw(Polygon(first), color=BLUE)
    label((2.4, 1.8), "first", color=BLUE, toward=(1, 1))
    draw(Polygon(second), color=ORANGE, hatched=True)
    label((0.5, 1), "second", color=ORANGE, toward=(0, -1))
    for level, side in (7, -1), (9, 1):
        draw(Line((level / 3, 0), (0, level / 2)), color=GREY, dashed=True, linewidth=1)
        label(
            (level / 3 + 0.3, -0.45),
            f"3x + 2y = {level}",
            color=GREY,
            fontsize=11,
            toward=(side, 0),
        )


def error_bar(ax: Any, j: int = 500) -> None:
    """The computed value and its bound, on a number line in units of u."""
    a = Point(0.5 + 41 * U, 0.5 + j * U)
    value, bound = (number / U for number in value_and_bound(a))
    truth = 12 * (Fraction(a.y) - Fraction(a.x)) / Fraction(U)
    sure = abs(value) > bound
    ax.set_aspect("auto")
    number_line(-13_000, 13_000, marks={"0": 0})
    draw(Segment((0, 0), (0, 1.15)), color=GREY, dashed=True, linewidth=1)
    interval(value - bound, value + bound, y=1, color=GREEN if sure else RED, dashed=not sure)
    draw(Point(value, 1), color=INK)
    label((value, 1), "computed ± bound", toward=(0, 1), gap=12)
    draw(Point(truth, 0), color=BLUE, marker="D")
    label((truth, 0), "true", color=BLUE, toward=(0, 1), gap=11)
    readout(f"computed = {num(int(value), 6)} u", f"bound    = {bound:.0f} u")
    readout(f"true     = {num(truth, 6)} u")
    if sure:
        caption("The bar is clear of zero: the computed sign is certain.")
    elif np.sign(value) == np.sign(int(truth)):
        caption("The bar covers zero. The sign is right, but we cannot know that.")
    else:
        caption("The bar covers zero, and the computed sign is wrong.")


def two_bands(ax: Any, b: Point, p: Point, slack: float = 1.0) -> None:
    a = Point(0, 0)
    draw(a, b, p, label=["a", "b", "p"])
    legend({"distance ≤ slack": BLUE, "|cross| ≤ slack (hatched)": ORANGE})
    if a == b:
        draw(Rect((-30, -30), (30, 30)), color=ORANGE, hatched=True)
        caption("With a = b there is no line, but every area is 0: EPS accepts all.")
        return
    length = math.hypot(*b)
    along, across = b * (30 / length), Point(-b.y, b.x) / length
    for width, color, dashed in (slack, BLUE, False), (slack / length, ORANGE, True):
        side = across * width
        if width:
            band = Polygon([side - along, side + along, along - side, -side - along])
            draw(band, color=color, dashed=dashed, hatched=dashed, linewidth=1.3)
    draw(Line(a, b), color=GREY, linewidth=1)
    arrow(a, b, color=INK)
    gap, area = distance(p, Line(a, b)), abs(float(cross(b, p)))
    readout(f"|b − a|  = {num(length)}", f"distance = {num(gap)}", f"|cross|  = {num(area)}")
    by_distance = "accepts" if intersects(p, Line(a, b), tolerance=slack) else "rejects"
    by_area = "accepts" if area <= slack else "rejects"
    caption(f"The tolerance {by_distance} p, and EPS {by_area} it.")

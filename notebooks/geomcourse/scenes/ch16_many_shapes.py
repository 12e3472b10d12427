"""The figures of chapter 16."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection

from geomcourse.atlas import load
from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import direction
from geomlib import Point, Polygon, Rect, Segment, intersecting_pairs, intersects
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    caption,
    draw,
    interval,
    label,
    legend,
    readout,
)

LAND = "#ebe7dc"
BOXES = {
    "A": Rect((0, 0), (3, 2)),
    "B": Rect((2, 1), (5, 3)),
    "C": Rect((4, 4), (7, 6)),
    "D": Rect((5, 0), (8, 2)),
    "E": Rect((9, 3), (11, 5)),
}
NAME_PLACES = {
    "Namibia": (17, -23),
    "Botswana": (23.7, -22.8),
    "Zimbabwe": (29.9, -20.9),
    "Mozambique": (34.2, -22.8),
    "South Africa": (22.5, -31),
    "Lesotho": (34.7, -31),
    "eSwatini": (34.9, -27.7),
}
# These two are too small for their names, so a line leads from each name to its country.
NAME_LINES = Segment([(33.1, -30.9), (33.2, -27.5)], [(28.9, -29.6), (31.6, -26.7)])

atlas = cache(load)


def scatter(n: int, side: float, size: float = 1.0) -> Segment:
    """n sticks in a square field, each at most `size` wide and tall. Always the same ones."""
    chance = random.Random(16).random
    numbers = np.array([chance() for _ in range(4 * n)]).reshape(n, 4)
    middles, halves = side * numbers[:, :2], size * (numbers[:, 2:] - 0.5)
    return Segment(middles - halves, middles + halves)


def _rings(outlines: Sequence[Polygon]) -> list[np.ndarray]:
    return [np.array(ring, float) for p in outlines for ring in (p.vertices, *p.holes)]


def _land(ax: Any, outlines: Sequence[Polygon]) -> None:
    rings = _rings(outlines)
    ax.add_collection(PolyCollection(rings, facecolor=LAND, edgecolor=GREY, linewidth=0.5))


def world(ax: Any) -> None:
    _land(ax, atlas("countries")[1])
    draw(np.array(atlas("cities")[1]), color=BLUE, markersize=3, markeredgewidth=0.5)


@cache
def _country_boxes() -> Rect:
    corners = [np.array(outline.vertices) for outline in atlas("countries")[1]]
    return Rect([c.min(axis=0) for c in corners], [c.max(axis=0) for c in corners])


def placed_cities(
    points_in_polygons: Callable[..., list[tuple[int, int]]], sweep: Yours
) -> Callable[..., None]:
    """Each city's country, by the lesson's own search, and the pairs left after each stage."""

    def scene(ax: Any, city: str) -> None:
        (names, cities), (countries, outlines) = atlas("cities"), atlas("countries")
        kept: list[Any] = []

        def recorded_sweep(left: list[float], right: list[float]) -> list[Any]:
            kept.extend(sweep(left, right))
            return kept

        homes = dict(points_in_polygons(cities, outlines, recorded_sweep))
        spots, chosen = np.array(cities), names.index(city)
        is_placed = np.isin(np.arange(len(cities)), list(homes))
        _land(ax, outlines)
        draw(spots[is_placed], color=BLUE, markersize=3, markeredgewidth=0.5)
        draw(spots[~is_placed], color=RED, marker="X", markersize=6, markeredgewidth=0.5)
        draw(cities[chosen], fill=False, label=city)
        legend({"in a country": BLUE, "in none (crosses)": RED})
        counts = {
            "city and outline": len(cities) * len(outlines),
            "overlap in x": sum(min(pair) < len(cities) <= max(pair) for pair in kept),
            "boxes meet": len(intersecting_pairs(cities, _country_boxes())),
            "city is inside": len(homes),
        }
        readout(f"Pairs, by {sweep.credit}:", *(f"{k:17}{n:7,}" for k, n in counts.items()))
        if chosen in homes:
            draw(outlines[homes[chosen]], color=ORANGE, linewidth=1.3)
            caption(f"{city} is in {countries[homes[chosen]]}.")
        else:
            caption(f"On this map, {city} is in no country.")

    return scene


def dropped_sticks(ax: Any, n: int = 80, size: float = 2.0) -> None:
    sticks = scatter(n, 10, size)
    boxes = Rect(sticks.start, sticks.end)
    near, met = intersecting_pairs(boxes), intersecting_pairs(sticks)
    hit = np.isin(np.arange(n), met)
    draw(boxes, color=GREY, linewidth=0.6, fill=False)
    draw(sticks[~hit], color=BLUE, linewidth=1.3)
    draw(sticks[hit], color=RED, linewidth=3)
    readout(f"all pairs    {math.comb(n, 2):5}")
    readout(f"boxes meet   {len(near):5}", f"sticks meet  {len(met):5}")
    caption("Each thick stick meets another." if len(met) else "No two sticks meet.")


def _comparisons() -> list[tuple[str, str]]:
    """Every pair that the sweep looks at, with the ones that stop it."""
    names, looks = list(BOXES), []
    for place, first in enumerate(names):
        for second in names[place + 1 :]:
            looks.append((first, second))
            if BOXES[second].low.x > BOXES[first].high.x:
                break
    return looks


def sweeping(ax: Any, step: int = 0) -> None:
    looks = _comparisons()
    first, second = looks[step]
    a, b = BOXES[first], BOXES[second]
    for row, (name, box) in enumerate(BOXES.items()):
        color = {first: BLUE, second: ORANGE}.get(name, GREY)
        draw(box, color=color, hatched=name == second)
        label((box.low + box.high) / 2, name, color=INK, gap=0)
        level = -0.7 - 0.6 * (row % 3)
        interval(box.low.x, box.high.x, y=level, color=color)
        label((box.low.x, level), name, color=INK, fontsize=10, toward=(-1, 0))
    draw(Segment((a.high.x, -2.5), (a.high.x, 7)), color=BLUE, dashed=True, linewidth=1.3)
    kept = [i + j for i, j in looks[: step + 1] if BOXES[j].low.x <= BOXES[i].high.x]
    readout(f"{first} ends at {a.high.x}, {second} starts at {b.low.x}")
    readout(f"kept: {', '.join(kept)}")
    if b.low.x > a.high.x:
        caption(f"{second} starts too late, so {first} is finished.")
    elif b.low.x == a.high.x:
        caption(f"{second} starts exactly where {first} ends. Touching counts: keep the pair.")
    else:
        caption(f"{second} starts before {first} ends: keep the pair.")


def growth(ax: Any, counts: dict[int, list[int]]) -> None:
    sizes = list(counts)
    names = ["all pairs", "overlap in x", "boxes meet", "sticks meet"]
    ax.set_aspect("auto")
    for name, column, color, marker in zip(
        names, zip(*counts.values()), [GREY, PURPLE, GREEN, RED], "osD^"
    ):
        ax.plot(np.log10(sizes), np.log10(column), color=color, marker=marker)
        label(np.log10([sizes[-1], column[-1]]), name, color=color, toward=(1, 0), gap=10)
    ax.set_xticks(np.log10(sizes), [f"{n:,}" for n in sizes])
    ax.set_yticks(range(1, 8), [f"{10**power:,}" for power in range(1, 8)])
    ax.set_xlabel("number of sticks, n")
    ax.set_ylabel("pairs")


def planks(sweep: Callable[[list[Any], list[Any]], Sequence[Any]]) -> Callable[..., None]:
    """Twenty parallel planks, and how many pairs the lesson's own `sweep` keeps."""

    def scene(ax: Any, turn: int = 75) -> None:
        cos, sin = direction(turn)
        middles = np.outer(np.arange(20) - 9.5, (-sin, cos)) / 2
        half = 5 * np.array([cos, sin])
        sticks = Segment(middles - half, middles + half)
        boxes = Rect(sticks.start, sticks.end)
        swept = len(sweep([box.low.x for box in boxes], [box.high.x for box in boxes]))
        boxed, met = len(intersecting_pairs(boxes)), len(intersecting_pairs(sticks))
        draw(boxes[9:11], color=ORANGE, linewidth=1, dashed=True)
        draw(sticks, color=BLUE)
        readout(f"all pairs     {math.comb(20, 2):3}", f"overlap in x  {swept:3}")
        readout(f"boxes meet    {boxed:3}", f"planks meet   {met:3}")
        if boxed:
            caption("Neighbours' boxes meet. Two are shown.")
        elif swept:
            caption("No boxes meet, yet the sweep keeps all.")
        else:
            caption("The sweep keeps no pair at all.")

    return scene


@cache
def _southern_africa() -> list[tuple[str, Polygon, Rect]]:
    """Its countries, each with its outline and its box."""
    countries = []
    for name, outline in zip(*atlas("countries")):
        if name in NAME_PLACES:
            corners = np.array(outline.vertices)
            countries.append((name, outline, Rect(corners.min(axis=0), corners.max(axis=0))))
    return countries


def which_country(ax: Any, p: Point) -> None:
    countries = _southern_africa()
    _land(ax, [outline for _, outline, _ in countries])
    for name, place in NAME_PLACES.items():
        label(place, name, color=INK, fontsize=9, gap=0)
    draw(NAME_LINES, color=GREY, linewidth=0.8)
    holders, candidates = [], [country for country in countries if intersects(p, country[2])]
    readout(f"boxes that hold p: {len(candidates)}")
    for name, outline, box in candidates:
        draw(box, color=ORANGE, dashed=True, fill=False, linewidth=1.3)
        if inside := intersects(p, outline):
            holders.append(name)
            draw(outline, color=BLUE)
        readout(f"  {name}: {'yes' if inside else 'no'}")
    draw(p, label="p")
    caption(f"p is in {' and '.join(holders)}." if holders else "p is at sea.")


def adrift(axes: Any, names: Sequence[str]) -> None:
    cities = dict(zip(*atlas("cities")))
    for ax, name in zip(axes, names):
        _land(ax, atlas("countries")[1])
        draw(cities[name], color=RED, ax=ax)
        label(cities[name], name, color=RED, toward=(-0.5, -1), ax=ax)
    legend({"land, as this map has it": LAND}, ax=axes[0])


def spike(axes: Any, before: Polygon, after: Polygon, corner: int) -> None:
    whole, close = axes
    tip = before.vertices[corner]
    draw(before, color=BLUE, linewidth=1.3, ax=whole)
    draw(tip, color=RED, fill=False, markersize=14, label="magnified", ax=whole)
    whole.set_title("Sudan, in degrees")
    origin = after.vertices[corner]
    for outline, color, dashed in (before, BLUE, False), (after, RED, True):
        path = (np.array(outline.vertices[corner - 1 : corner + 3]) - np.array(origin)) * 1e6
        # An edge a million units long would be cut into as many dashes.
        for start, end in (path[1], path[0]), (path[1], path[2]):
            far = start + 9 * (end - start) / math.dist(start, end)
            draw(Segment(start, far), color=color, dashed=dashed, linewidth=1.5, ax=close)
        heights = np.array([-9, 9])
        xs = np.interp(heights, path[2:, 1], path[2:, 0])
        draw(Segment(*zip(xs, heights)), color=color, dashed=dashed, linewidth=1.5, ax=close)
        draw(path[1], color=color, label="rounded" if dashed else "as given", ax=close)
    close.set_title("in millionths of a degree")

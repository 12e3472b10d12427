"""Chapter 16's sweep against brute force, and what its prose says of the counts and the map."""

import itertools

import numpy as np
import pytest

from geomcourse.scenes import ch16_many_shapes as scenes
from geomlib import (
    Point,
    Polygon,
    Rect,
    Segment,
    distance,
    intersecting_pairs,
    intersects,
    is_simple,
)


@pytest.fixture
def lesson(run):
    return run("16_many_shapes").namespace


def test_the_sweep_keeps_all_pairs_of_equal_intervals(lesson):
    for n in range(21):
        assert len(lesson["sweep"]([0] * n, [1] * n)) == n * (n - 1) // 2


def test_the_answers_to_the_questions(lesson):
    assert [len(lesson["funnel"](scenes.scatter(n, 10, 2))[-1]) for n in (80, 160)] == [43, 172]
    sticks = Segment([(0, 0), (1, 0)], [(4, 4), (5, 4)])
    assert [len(pairs) for pairs in lesson["funnel"](sticks)] == [1, 1, 0]
    xs = lesson["xs"]
    assert ((xs > 2) & (xs < 5)).tolist() == [False, True, False]


@pytest.mark.parametrize(("preset", "kept"), [("Level", 190), ("Upright", 0)])
def test_how_many_pairs_of_planks_the_sweep_keeps(run, preset, kept):
    figure = next(one for one in run("16_many_shapes").figures if preset in one.presets)
    figure.apply(preset)
    assert f"overlap in x  {kept:3}" in figure.frame.readout


def test_the_live_map_names_every_country_in_its_view(lesson):
    view = Rect((11, -36), (37, -20))
    outlines = zip(lesson["countries"], lesson["outlines"])
    shown = {name for name, outline in outlines if intersects(outline, view)}
    assert shown == set(scenes.NAME_PLACES)


def test_the_sweep_finds_each_overlapping_pair_once(lesson):
    intervals = list(itertools.combinations_with_replacement(range(4), 2))
    for some in itertools.product(intervals, repeat=3):
        left, right = zip(*some)
        assert sorted(map(sorted, lesson["sweep"](left, right))) == [
            [i, j]
            for i, j in itertools.combinations(range(3), 2)
            if max(left[i], left[j]) <= min(right[i], right[j])
        ]


def test_the_example_by_hand(lesson):
    boxes = list(scenes.BOXES.values())
    diagonals = Segment([box.low for box in boxes], [box.high for box in boxes])
    swept, boxed, _ = lesson["funnel"](diagonals)
    assert ["ABCDE"[i] + "ABCDE"[j] for i, j in swept] == ["AB", "BC", "BD", "CD"]
    assert boxed.tolist() == [[0, 1], [1, 3]]


def test_the_funnel_loses_no_pair(lesson):
    sticks = scenes.scatter(60, side=5)
    table = intersects(sticks[:, None], sticks[None, :])
    met = lesson["funnel"](sticks)[-1]
    assert sorted(map(sorted, met.tolist())) == np.argwhere(np.triu(table, 1)).tolist() != []


def test_the_counts_grow_as_the_prose_says(lesson):
    factors = np.divide(lesson["counts"][4096], lesson["counts"][1024])
    assert factors == pytest.approx([16, 8, 4, 4], rel=0.15)


def test_the_map_has_what_the_prose_says(lesson):
    cities = dict(zip(lesson["city_names"], lesson["cities"]))
    outlines = list(zip(lesson["countries"], lesson["outlines"]))
    assert (len(cities), len(outlines), len(set(lesson["countries"]))) == (243, 287, 177)
    assert [name for name, outline in outlines if outline.holes] == ["South Africa"]
    assert all(is_simple(outline) for _, outline in outlines)
    assert "Malta" not in lesson["countries"] and "Valletta" not in lesson["home"]
    gap, nearest = min((distance(cities["Malabo"], outline), name) for name, outline in outlines)
    assert nearest == "Cameroon" and 0.15 < gap < 0.25
    for edge in -180, 180:
        seam = Rect((edge - 1e-9, -90), (edge + 1e-9, 90))
        assert {"Fiji", "Russia"} <= {name for name, shape in outlines if intersects(shape, seam)}


def test_the_sweep_places_the_cities_as_the_library_does(lesson):
    cities, outlines = lesson["cities"], lesson["outlines"]
    found = lesson["points_in_polygons"](cities, outlines)
    assert found == list(map(tuple, intersecting_pairs(cities, outlines).tolist()))
    assert len(found) == len(dict(found)) == 213


@pytest.mark.parametrize("scale", [1e-6, 0.1, 1e6])
def test_points_on_shared_edges_and_corners_are_found_at_any_scale(lesson, scale):
    points = [Point(x, y) * scale for x in range(7) for y in range(5)]
    tiles = [
        Polygon([Point(x + dx, y) * scale for dx, y in [(0, 1), (2, 1), (3, 3), (1, 3)]])
        for x in (3, 1)
    ]
    expected = list(map(tuple, intersecting_pairs(points, tiles).tolist()))
    assert lesson["points_in_polygons"](points, tiles) == expected != []

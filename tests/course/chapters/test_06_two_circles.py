"""Chapter 6's claims and examples, on the notebook's own functions."""

import itertools
import math
import random

import pytest

from geomcourse import grid
from geomcourse.chapter import NOTEBOOKS, Chapter, run_cell
from geomlib import Circle, Point, Relation, crossings, intersects, relation


@pytest.fixture
def lesson(run):
    return run("06_two_circles").namespace


def test_the_relation_counts_the_points_and_they_are_on_both_rims(lesson):
    counts = {"SEPARATE": 0, "NESTED": 0, "TANGENT_OUTSIDE": 1, "TANGENT_INSIDE": 1, "CROSSING": 2}
    for center, radius in itertools.product(grid(0, 5), (1, 2, 4)):
        a, b = Circle((0, 0), 3), Circle(center, radius)
        points = lesson["crossing_points"](a, b)
        assert len(points) == counts[lesson["relate"](a, b).name]
        for p, circle in itertools.product(points, (a, b)):
            assert math.dist(p, circle.center) == pytest.approx(circle.radius)


def test_the_rims_touch_at_two_distances(lesson):
    pairs = {d: (Circle((0, 0), 3), Circle((d, 0), 2)) for d in range(8)}
    assert [d for d, pair in pairs.items() if len(lesson["crossing_points"](*pair)) == 1] == [1, 5]


def test_the_boat(lesson):
    points = lesson["crossing_points"](Circle((0, 0), 15), Circle((14, 0), 13))
    assert points == [Point(9, -12), Point(9, 12)]


@pytest.mark.parametrize(("r1", "r2", "kind"), [(6, 7, "SEPARATE"), (20, 5, "NESTED")])
def test_impossible_readings(lesson, r1, r2, kind):
    readings = Circle((0, 0), r1), Circle((14, 0), r2)
    assert lesson["relate"](*readings).name == kind
    assert lesson["crossing_points"](*readings) == []


def test_one_centre_needs_no_division(lesson):
    assert lesson["crossing_points"](Circle((1, 1), 2), Circle((1, 1), 3)) == []


def test_inner_tangency_in_either_order(lesson):
    small, big = Circle((0, 0), 1), Circle((2, 0), 3)
    for pair in [(small, big), (big, small)]:
        assert lesson["crossing_points"](*pair) == [Point(-1, 0)]


def test_identical_circles_have_a_name_but_no_crossing_points(lesson):
    unit = Circle((0, 0), 1)
    assert lesson["relate"](unit, unit) is Relation.IDENTICAL
    with pytest.raises(ValueError, match="identical"):
        lesson["crossing_points"](unit, unit)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_typed_decimals_differ_from_the_library_only_at_a_tie(lesson, scale):
    tenths = random.Random(6).randint
    for _ in range(400):
        a, b = (
            Circle(Point(tenths(0, 9), tenths(0, 9)) * 0.1 * scale, tenths(1, 7) / 10 * scale)
            for _ in "ab"
        )
        if a == b:
            continue
        points = lesson["crossing_points"](a, b)
        for p, circle in itertools.product(points, (a, b)):
            assert math.dist(p, circle.center) == pytest.approx(circle.radius, abs=1e-9 * scale)
        if "TANGENT" not in relation(a, b, tolerance=1e-9 * scale).name:
            assert lesson["relate"](a, b) is relation(a, b)
            assert len(points) == len(crossings(a, b))


def test_circles_that_differ_in_their_last_digits_still_cross_on_their_rims(lesson):
    a, b = Circle((0.3, 0.7), 0.3), Circle((0.1 + 0.2, 0.7 + 1e-16), 0.1 + 0.2)
    points = lesson["crossing_points"](a, b)
    assert [math.dist(p, a.center) for p in points] == pytest.approx([0.3, 0.3])


def test_the_radio_is_faulty_in_two_ways(run):
    figure = next(f for f in run("06_two_circles").figures if "Too short" in f.presets)
    for preset, words in (
        ("Too short", "faulty"),
        ("Too different", "faulty"),
        ("Between the beacons", "one place"),
    ):
        figure.apply(preset)
        assert words in figure.frame.caption
    figure.reset()


def test_the_floats_really_are_apart(lesson):
    floats = Circle((0, 0), 0.1), Circle((0.8, 0), 0.7)
    assert lesson["relate"](*floats) is relation(*floats) is Relation.SEPARATE
    assert lesson["relate"](*lesson["decimals"]) is Relation.TANGENT_OUTSIDE


def test_eps_gives_a_circle_of_no_size_the_radius_of_its_root(lesson):
    accepts, centre = lesson["in_circle_eps"], Circle((0, 0), 0)
    assert accepts(Point(0.99e-5, 0), centre) and not accepts(Point(1.01e-5, 0), centre)


def test_eps_on_a_square_swells_a_small_circle(lesson):
    p, speck = Point(9e-6, 0), Circle((0, 0), 1e-6)
    assert lesson["in_circle_eps"](p, speck)
    assert not lesson["in_circle"](p, speck) and not intersects(p, speck, tolerance=1e-10)


def test_the_worked_find_boat_copes_with_a_tangent_pair_in_tenths(lesson):
    names, exercises = dict(lesson), Chapter.read(NOTEBOOKS / "06_two_circles.ipynb").exercises
    run_cell(next(one.solution_code for one in exercises if one.name == "find_boat"), names)
    beacons = Circle((0, 0), 0.1), Circle((0.8, 0), 0.7), Circle((0.4, 0.4), 0.5)
    for readings in itertools.permutations(beacons):
        assert math.dist(names["find_boat"](*readings), (0.1, 0)) < 1e-12

"""Chapter 7's formulas and examples, tried on the notebook's own functions."""

import math
import random

import pytest

from geomcourse.checker.cases import combinations, grid
from geomlib import Circle, Line, Point, Segment, cross, crossings, distance, dot, intersects


@pytest.fixture
def lesson(run):
    return run("07_segment_and_circle").namespace


def test_the_examples_by_hand(lesson):
    a, b = Point(0, 0), Point(4, 2)
    assert lesson["nearest_point"](a, b, Point(1, 3)) == Point(2, 1)
    assert lesson["nearest_point"](a, b, Point(6, 5)) == b
    assert not lesson["segment_meets_circle"](a, b, Circle((1, 3), 2))
    assert not lesson["segment_meets_circle"](a, b, Circle((6, 5), 2))
    assert intersects(Line(a, b), Circle((6, 5), 2))
    assert lesson["chord"](Point(-7, 3), Point(1, 3), Circle((0, 0), 5)) == (3 / 8, 11 / 8)


def test_nearest_point_and_chord_agree_with_the_library(lesson):
    for a, b, o in combinations(grid(0, 3), grid(0, 3), grid(0, 3), limit=300):
        q = lesson["nearest_point"](a, b, o)
        assert intersects(q, Segment(a, b))
        assert math.dist(o, q) == pytest.approx(distance(o, Segment(a, b)))
        if a != b:
            ends = sorted(set(lesson["chord"](a, b, Circle(o, 2)) or ()))
            for s, p in zip(ends, crossings(Circle(o, 2), Line(a, b)), strict=True):
                assert math.dist(a + (b - a) * s, p) < 1e-12


def test_a_tolerance_is_a_capsule(lesson):
    for a, b, p in combinations(grid(0, 3), grid(0, 3), grid(-1, 4), limit=300):
        in_capsule = lesson["segment_meets_circle"](a, b, Circle(p, 1))
        assert intersects(p, Segment(a, b), tolerance=1) == in_capsule


def test_the_triangle_inequality_loses_only_the_long_leg(lesson):
    for scale, found in [(1, True), (1e6, False)]:
        leg = Point(0, 0), Point(6 * scale, 6 * scale), Circle((scale, scale), 1)
        assert lesson["fragile_meets"](*leg) == found
        assert lesson["segment_meets_circle"](*leg)


def test_the_squared_distance_is_the_parabola(lesson):
    for a, b, o, s in combinations(*[grid(-2, 2)] * 3, (-1, 0.5, 2), limit=100):
        if a != b:
            u, gap = b - a, a + s * (b - a) - o
            t, h = lesson["steps_to_foot"](a, b, o), cross(u, o - a) / dot(u, u)
            assert dot(gap, gap) == pytest.approx(((s - t) ** 2 + h**2) * dot(u, u))


def test_the_numbers_in_the_questions(lesson):
    a, b, o = Point(0, 0), Point(4, 2), Point(6, 5)
    assert lesson["steps_to_foot"](a, b, o) == 1.7
    assert (cross(b, o) / 20, round(dot(b, o) / math.hypot(*b), 1)) == (0.4, 7.6)
    meets = [lesson["segment_meets_circle"](a, Point(4, 0), Circle((7, 4), r)) for r in (4.99, 5)]
    assert meets == [False, True]
    assert lesson["chord"](a, Point(8, 0), Circle((1, 0), 3)) == (-0.25, 0.5)


def test_hovering_breaks_only_the_version_that_divides_first(lesson):
    a, o = Point(1, 1), Point(3, 0)
    with pytest.raises(ZeroDivisionError):
        lesson["steps_to_foot"](a, a, o)
    assert lesson["nearest_point"](a, a, o) == a


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_typed_decimals_differ_from_the_library_only_at_a_tie(lesson, scale):
    tenths, hair = random.Random(7).randint, 1e-9 * scale
    for _ in range(400):
        a, b, o = (Point(tenths(0, 9) / 10, tenths(0, 9) / 10) * scale for _ in "abo")
        circle, gap = Circle(o, tenths(1, 5) / 10 * scale), distance(o, Segment(a, b))
        assert math.dist(o, lesson["nearest_point"](a, b, o)) == pytest.approx(gap, abs=hair)
        if abs(gap - circle.radius) > hair:
            assert lesson["segment_meets_circle"](a, b, circle) == intersects(Segment(a, b), circle)
        if a != b and distance(o, Line(a, b)) < circle.radius - hair:
            ends = [a + s * (b - a) for s in lesson["chord"](a, b, circle)]
            assert max(map(math.dist, ends, crossings(circle, Line(a, b)))) < hair


def test_only_the_first_leg_of_the_flight_is_illegal(run):
    figure = next(f for f in run("07_segment_and_circle").figures if "Too far" in f.presets)
    assert figure.frame.readout.endswith("leg 1: airfield\nleg 2: clear\nleg 3: clear")
    figure.apply("A legal route")
    assert figure.frame.caption == "The flight is legal."
    figure.apply("Too far")
    assert figure.frame.readout.endswith("leg 3: prison")
    figure.reset()

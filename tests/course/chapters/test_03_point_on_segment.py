"""Chapter 3's ellipse, and the ways in which its float tests go wrong."""

import math
import random

import pytest

from geomcourse.scenes.ch03_point_on_segment import CUSTOMER, DEPOT, STOPS, half_width
from geomlib import Point, Segment, distance, intersects

ORIGIN = Point(0, 0)


@pytest.fixture
def lesson(run):
    return run("03_point_on_segment").namespace


def test_the_numbers_in_the_questions(lesson):
    dot, cross, detour = lesson["dot"], lesson["cross"], lesson["detour"]
    u, steps = CUSTOMER - DEPOT, [stop - DEPOT for stop in STOPS.values()]
    assert (cross(u, steps[0]), dot(u, steps[0]), dot(u, u)) == (0, 40, 160)
    assert f"{0.1:.30f}".startswith("0.1000000000000000055")
    stops = [Point(4, 3), Point(10, 0), Point(4, 1), Point(4, 0.5)]
    assert [round(detour(ORIGIN, Point(8, 0), p), 3) for p in stops] == [2, 4, 0.246, 0.062]
    assert f"{detour(ORIGIN, Point(4, 4), Point(1, 1)):.1e}" == "-8.9e-16"


@pytest.mark.parametrize("angle", range(0, 360, 40))
def test_the_drawn_ellipse_is_where_the_detour_is_epsilon(lesson, angle):
    p = Point(6.25 * math.cos(angle), half_width(12, 0.5) * math.sin(angle))
    assert lesson["detour"](Point(-6, 0), Point(6, 0), p) == pytest.approx(0.5)


def test_only_the_bakery_is_on_the_way(lesson):
    on = [name for name, p in STOPS.items() if lesson["on_segment"](DEPOT, CUSTOMER, p)]
    assert on == ["bakery"]


def test_the_shops_figure_finds_the_honest_ones(run):
    figure = next(f for f in run("03_point_on_segment").figures if "All honest" in f.presets)
    assert figure.frame.caption == "On the way: bakery."
    figure.apply("All honest")
    assert figure.frame.caption == "On the way: bakery, chemist, florist."
    figure.reset()


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_the_final_functions_are_right_on_tenths(lesson, scale):
    rng = random.Random(3)
    tenths = [Point(x / 10 * scale, y / 10 * scale) for x in range(5) for y in range(5)]
    for _ in range(400):
        a, b, p = rng.choices(tenths, k=3)
        assert lesson["on_segment"](a, b, p) == intersects(p, Segment(a, b))
        extra = distance(a, p) + distance(p, b) - distance(a, b)
        assert lesson["detour"](a, b, p) == pytest.approx(extra, abs=1e-14 * scale)


def test_eps_accepts_a_miss_and_rejects_a_hit(lesson):
    miss = ORIGIN, Point(4001, 2), Point(2000, 1)
    hit = ORIGIN, Point(6e6, 6e6), Point(1e6, 1e6)
    assert [lesson["small_detour"](*case) for case in (miss, hit)] == [True, False]
    assert [lesson["on_segment"](*case) for case in (miss, hit)] == [False, True]
    assert f"{lesson['detour'](*miss):.1e}" == "3.1e-11"
    assert distance(miss[2], Segment(*miss[:2])) == pytest.approx(1 / 4001)
    assert half_width(4001, lesson["EPS"]) == pytest.approx(0.0014, abs=5e-5)
    assert half_width(1, lesson["EPS"]) / lesson["EPS"] == pytest.approx(22_000, abs=500)
    assert math.ulp(6e6 * math.sqrt(2)) == pytest.approx(1.9e-9, abs=5e-11)


def test_the_typed_decimal_is_off_as_floats_only():
    segment = Segment(ORIGIN, (3, 1))
    assert not intersects(segment, (0.3, 0.1))
    assert intersects(segment, ("0.3", "0.1"))
    assert intersects(segment, (0.3, 0.1), tolerance=1e-9)

"""Chapter 12's error bound, by algebra and by trial, and the failures that it exhibits."""

import decimal
import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from geomcourse.scenes import ch12_exact_arithmetic as scenes
from geomlib import Line, Point, Polygon, distance, intersects, orientation
from geomlib.algorithms.turns import doubled_area
from geomlib.exact.signs import FLOAT_ERROR

U = Fraction(1, 2**53)


@pytest.fixture
def lesson(run):
    return run("12_exact_arithmetic").namespace


def test_the_library_measures_the_same_cross_product():
    ax, ay, bx, by, px, py = coordinates = sp.symbols("a_x a_y b_x b_y p_x p_y")
    value, _ = doubled_area(*coordinates)
    assert sp.expand(value - ((bx - ax) * (py - ay) - (by - ay) * (px - ax))) == 0


def test_the_constants_leave_room():
    assert 1 - (1 - U) ** 3 < (1 + U) ** 3 - 1 < 4 * U
    assert 4 * U + U / (1 - U) < 6 * U < 8 * U / (1 + U)
    assert FLOAT_ERROR == 16 * U


@pytest.mark.parametrize("scale", [1.0, 2.0**-520, 2.0**-535, 2.0**400])
def test_the_bound_holds(lesson, scale):
    for points in itertools.chain(*(triples[:100] for triples in lesson["samples"].values())):
        numbers = [scale * x for point in points for x in point]
        value, bound = lesson["cross_and_bound"](*(scale * point for point in points))
        ax, ay, bx, by, px, py = map(Fraction, numbers)
        assert abs((bx - ax) * (py - ay) - (by - ay) * (px - ax) - Fraction(value)) <= bound


def test_the_maps_show_the_lessons_own_functions(lesson):
    for zoom in 0, 13:
        maps = scenes.sign_maps(zoom)
        for i, j in itertools.product(range(0, scenes.CELLS, 7), repeat=2):
            points = Point(*(0.5 + k * 2**zoom * scenes.U for k in (i, j))), scenes.B, scenes.P
            value, bound = lesson["cross_and_bound"](*points)
            assert scenes.value_and_bound(points[0]) == (value, bound)
            assert maps["exact"][j, i] == lesson["filtered_orientation"](*points) == np.sign(j - i)
            assert maps["floats"][j, i] == lesson["rounded_orientation"](*points)
            assert maps["floats with EPS"][j, i] == (
                lesson["sign"](value) if abs(value) > 1e-10 else 0
            )


def test_the_numbers_in_the_prose(lesson):
    assert [math.ulp(x) / U for x in (0.5, 11.5, 23.5, 270.25)] == [1, 16, 32, 512]
    assert (5**23).bit_length() == 54
    n = 2.0**27
    assert lesson["cross_and_bound"](Point(0, 0), Point(n + 1, n), Point(n, n - 1)) == (0, 32)
    assert lesson["cross_and_bound"](Point(1, 1), Point(4, 2), Point(2, 4)) == (8, 80 * U)


def test_floats_put_one_point_on_the_left_both_ways(lesson):
    a, b, p = Point(0.1, 0.1), Point(0.5, 1.3), Point(0.2, 0.4)
    assert lesson["rounded_orientation"](a, b, p) == lesson["rounded_orientation"](b, a, p) == 1
    assert orientation(a, b, p) == -1


def test_only_the_filter_gives_the_junction_one_answer(lesson):
    a, b, p, q = Point(0.1, 0.1), Point(0.5, 1.3), Point(0.2, 0.4), Point(1.4, 0.2)
    for name, answers in ("rounded_orientation", {True, False}), ("filtered_orientation", {False}):
        roads = [(a, b, p, q), (b, a, p, q)]
        assert {lesson["straddle"](lesson[name], *ends) for ends in roads} == answers


def test_in_float32_no_edge_normal_separates_the_triangles(lesson):
    rings = [np.array(lesson[name], np.float32) + np.float32(4e6) for name in ("first", "second")]
    assert not intersects(*map(Polygon, rings))
    for dx, dy in np.vstack([np.roll(ring, -1, axis=0) - ring for ring in rings]):
        one, other = (ring[:, 1] * dx - ring[:, 0] * dy for ring in rings)
        assert one.max() >= other.min() and other.max() >= one.min()


def test_the_numbers_in_the_questions(lesson):
    with decimal.localcontext(prec=3):
        assert decimal.Decimal(101) * 99 - decimal.Decimal(100) * 100 == 0
    origin = Point(0.0, 0.0)
    value, bound = lesson["cross_and_bound"](origin, Point(1e-6, 0), Point(1e-6, 1e-6))
    assert bound < value < scenes.EPS
    value, bound = lesson["cross_and_bound"](origin, Point(1.0, 1.0), Point(2.0, 2.0))
    assert value == 0 < bound
    b, p = Point(30, 40), Point(-2.5, 0)
    assert lesson["cross_and_bound"](origin, b, p)[0] == 100 and distance(p, Line(origin, b)) == 2


def test_the_filter_mends_the_opening_example(lesson):
    points = lesson["above"], scenes.B, scenes.P
    assert lesson["rounded_orientation"](*points) == -1
    assert lesson["filtered_orientation"](*points) == 1


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_typed_decimals_agree_with_the_library(lesson, scale):
    for points in lesson["samples"]["tenths"][:200] + lesson["samples"]["calculated"][:100]:
        a, b, p = (scale * point for point in points)
        truth = orientation(a, b, p)
        assert lesson["filtered_orientation"](a, b, p) == truth
        assert lesson["exact_orientation"](a, b, p) == truth


def test_the_filter_needs_fractions_only_near_the_line(run):
    figure = run("12_exact_arithmetic").figures[2]
    for zoom, close in (0, 24 * 24), (8, 24):
        figure.set(zoom=zoom)
        assert "filtered: 0 of 576 wrong" in figure.frame.readout
        assert figure.frame.readout.endswith(f"too close for floats: {close}")

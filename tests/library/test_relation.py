"""The rare classes of `relation`, which random shapes seldom reach, and its tolerance."""

import math

import pytest

import geomlib as g
from geomlib import Circle, Polygon, Rect

SQUARE = Polygon([(-4, -4), (4, -4), (4, 4), (-4, 4)])
ON_A_RIM = [(3, 4), (-4, 3), (-3, -4), (5, 0)]


@pytest.mark.parametrize(
    ("circle", "polygon", "name"),
    [
        (Circle((1, 1), 1), Polygon([(0, 0), (4, 0), (0, 3)]), "INCIRCLE"),
        (Circle((1, 1), 1), Polygon([(0, 0), (2, 0), (4, 0), (0, 3)]), "INCIRCLE"),
        (Circle((1, 1), 1), Rect((0, 0), (2, 2)), "INCIRCLE"),
        (Circle((1, 1), 1), Rect((0, 0), (3, 2)), "CIRCLE_INSIDE"),
        (Circle((0, 0), 5), Polygon(ON_A_RIM), "CIRCUMCIRCLE"),
        (Circle((0, 0), 5), Polygon([(4, 2), *ON_A_RIM]), "CIRCUMCIRCLE"),
        (Circle((0, 0), 5), Polygon([(3, 2), *ON_A_RIM]), "POLYGON_INSIDE"),
        (Circle((0, 0), 5), Rect((-3, -4), (3, 4)), "CIRCUMCIRCLE"),
        (Circle((7, 8), 5), SQUARE, "TOUCHING"),
        (
            Circle((0, 0), 4),
            Polygon(Rect((-9, -9), (9, 9)).vertices, [SQUARE.vertices]),
            "TOUCHING",
        ),
        (
            Circle((0, 0), 3),
            Polygon(Rect((-9, -9), (9, 9)).vertices, [SQUARE.vertices]),
            "SEPARATE",
        ),
        (
            Circle((0, 0), 8),
            Polygon(Rect((-9, -9), (9, 9)).vertices, [SQUARE.vertices]),
            "CROSSING",
        ),
    ],
)
def test_circle_and_polygon(circle, polygon, name):
    assert g.relation(circle, polygon).name == name


@pytest.mark.parametrize("sides", [3, 5, 6, 7, 12])
def test_a_regular_polygon_needs_a_tolerance(sides):
    turns = [2 * math.pi * i / sides for i in range(sides)]
    polygon = Polygon([(math.cos(turn), math.sin(turn)) for turn in turns])
    for radius, name in [(1, "CIRCUMCIRCLE"), (math.cos(math.pi / sides), "INCIRCLE")]:
        assert g.relation(Circle((0, 0), radius), polygon).name != name
        assert g.relation(Circle((0, 0), radius), polygon, tolerance=1e-9).name == name


@pytest.mark.parametrize(
    ("circle", "other", "within", "beyond"),
    [
        (Circle((11, 0), 4), Circle((0, 0), 6), "TANGENT_OUTSIDE", "SEPARATE"),
        (Circle((9, 0), 4), Circle((0, 0), 6), "TANGENT_OUTSIDE", "CROSSING"),
        (Circle((5, 0), 4), Circle((0, 0), 8), "TANGENT_INSIDE", "CROSSING"),
        (Circle((3, 0), 4), Circle((0, 0), 8), "TANGENT_INSIDE", "NESTED"),
        (Circle((0, 0), 7), Circle((0, 0), 8), "IDENTICAL", "NESTED"),
        (Circle((1, 0), 8), Circle((0, 0), 8), "IDENTICAL", "CROSSING"),
        (Circle((8, 0), 3), SQUARE, "TOUCHING", "SEPARATE"),
        (Circle((6, 0), 3), SQUARE, "TOUCHING", "CROSSING"),
        (Circle((0, 0), 3), SQUARE, "INCIRCLE", "CIRCLE_INSIDE"),
        (Circle((0, 0), 6), Polygon(ON_A_RIM), "CIRCUMCIRCLE", "POLYGON_INSIDE"),
    ],
)
def test_a_tolerance_reaches_exactly_as_far_as_it_says(circle, other, within, beyond):
    assert g.relation(circle, other, tolerance=1).name == within
    assert g.relation(circle, other, tolerance=math.nextafter(1, 0)).name == beyond


@pytest.mark.parametrize(
    ("circle", "polygon", "tolerance", "name"),
    [
        (Circle((0, 0), 1), Polygon([(1, 0), (0, 3), (-3, 0)]), 3, "CIRCUMCIRCLE"),
        (Circle((0, 0), 0), SQUARE, 4, "CIRCLE_INSIDE"),
        (Circle((3, 0), 1), SQUARE, 3, "CIRCLE_INSIDE"),
        (Circle((5, 0), 1), SQUARE, 3, "TOUCHING"),
    ],
)
def test_a_tolerance_larger_than_the_radius(circle, polygon, tolerance, name):
    assert g.relation(circle, polygon, tolerance=tolerance).name == name


def test_a_slit_of_no_width_leaves_an_incircle_an_incircle():
    slit = Polygon([(0, 1), (2, 1), (2, 3), (0, 3), (2, 2), (0, 3)])
    assert g.relation(Circle((1, 2), 1), slit).name == "INCIRCLE"


def test_a_circle_of_no_size_is_no_incircle_although_every_side_passes_through_it():
    spokes = Polygon([(1, 1), (2, 0), (1, 1), (3, 0)])
    assert g.relation(Circle((1, 1), 0), spokes).name == "CIRCLE_INSIDE"


def test_a_pentagram_is_neither_convex_nor_simple():
    star = Polygon([(0, 10), (6, -8), (-10, 3), (10, 3), (-6, -8)])
    assert not g.is_convex(star) and not g.is_simple(star)
    assert g.relation(Circle((0, 0), 1), star).name == "SEPARATE"

"""Chapter 10's claims, tried on the notebook's own functions."""

import math
import random
from fractions import Fraction

import pytest

from geomcourse.scenes.ch10_circle_and_polygon import ELL, GARDEN, OBLONG, answer
from geomlib import Circle, Point, Polygon, Relation, relation, rotate

SQUARE = [Point(0, 0), Point(2, 0), Point(2, 2), Point(0, 2)]


@pytest.fixture
def lesson(run):
    return run("10_circle_and_polygon").namespace


@pytest.mark.parametrize("decimals", [1, 2, 10])
def test_one_unit_of_the_last_decimal_is_tolerance_enough(decimals):
    for sides in range(3, 13):
        turns = [math.tau * i / sides for i in range(sides)]
        ring = [(round(math.cos(t), decimals), round(math.sin(t), decimals)) for t in turns]
        kind = relation(Circle((0, 0), 1), Polygon(ring), tolerance=10.0**-decimals)
        assert kind is Relation.CIRCUMCIRCLE


def test_the_example_by_hand(lesson):
    corners, edges = lesson["measure"](Point(3, 1), SQUARE)
    assert (corners, edges) == ([10, 2, 2, 10], [2, 1, 2, 9])
    classes = [lesson["classify"](Circle((3, 1), r), SQUARE).name for r in (0.5, 1, 2, 4)]
    assert classes == ["SEPARATE", "TOUCHING", "CROSSING", "POLYGON_INSIDE"]


def test_the_six_classes_differ_from_the_seven_only_in_touching(lesson):
    assert lesson["six_classes"](Circle((3, 1), 1), SQUARE) is Relation.CROSSING
    for case, truth in zip(lesson["cases"], lesson["truths"], strict=True):
        assert lesson["plain"](lesson["classify"](*case)) is truth
        wanted = Relation.CROSSING if truth is Relation.TOUCHING else truth
        assert lesson["plain"](lesson["six_classes"](*case)) is wanted


@pytest.mark.parametrize(
    ("circle", "ring", "untidy", "right"),
    [
        (Circle((1, 1), 1), [*SQUARE, SQUARE[0]], "CIRCLE_INSIDE", "INCIRCLE"),
        (Circle((1, 1), 1), [(0, 0), (0.5, 0), *SQUARE[1:]], "CIRCLE_INSIDE", "INCIRCLE"),
        (
            Circle((4, 3), 5),
            [(0, 0), (4, 0), (8, 0), (8, 6), (0, 6)],
            "POLYGON_INSIDE",
            "CIRCUMCIRCLE",
        ),
    ],
)
def test_extra_vertices_mislead_only_the_first_version(lesson, circle, ring, untidy, right):
    ring = [Point(*p) for p in ring]
    assert lesson["first_classify"](circle, ring).name == untidy
    assert lesson["classify"](circle, ring).name == relation(circle, Polygon(ring)).name == right


def test_the_tree_agrees_with_the_library_on_a_concave_lawn(lesson):
    for x in range(-6, 7, 2):
        for r in (1, 2, 5, 8):
            circle = Circle((x, x // 2), r)
            assert lesson["classify"](circle, list(ELL.vertices)) is relation(circle, ELL)


def test_the_hexagons_corner_is_on_the_rim_only_with_a_true_root(lesson):
    assert Fraction(lesson["h"]) ** 2 < 3
    assert relation(Circle((0, 0), 2), lesson["hexagon"]) is Relation.POLYGON_INSIDE


def test_the_numbers_in_the_questions(lesson):
    assert lesson["edge_distance"](Point(0, 0), Point(2, 0), Point(3, 1)) == 2
    ring = list(OBLONG.vertices)
    assert lesson["measure"](Point(0, 0), ring) == ([25] * 4, [9, 16, 9, 16])
    assert lesson["classify"](Circle((0, 0), 3), ring) is Relation.CIRCLE_INSIDE
    assert lesson["locate"]((10.2, 0), Circle((0, 0), 10), tolerance=0.5) == 0


def test_the_chart_reads_rounded_corners_as_decimals(run):
    figures = run("10_circle_and_polygon").figures
    (figure,) = (figure for figure in figures if "decimals" in figure.controls)
    figure.set(sides=7, decimals=1, tolerance=0)
    assert "on the rim: 3 of 7" in str(figure.frame.readout)  # (1, 0) and (0.6, ±0.8)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize("turn", [0, 0.5])
def test_typed_decimals_differ_from_the_library_only_at_a_tie(lesson, scale, turn):
    def moved(points):
        return [rotate(Point(x / 10, y / 10) * scale, turn) for x, y in points]

    ring, whole, seen = moved(GARDEN.vertices), random.Random(10).randint, set()
    garden = Polygon(ring, [moved(GARDEN.holes[0])])
    for _ in range(100):
        [o], r = moved([(whole(-5, 5), whole(-5, 5))]), whole(1, 4) ** 2 / 20 * scale
        circle, near = Circle(o, r), [Circle(o, r * hair) for hair in (1 - 1e-9, 1 + 1e-9)]
        seen.add(said := lesson["circle_vs_polygon"](circle, garden))
        assert said in [answer(one, garden) for one in near]
        if len(kinds := {relation(one, Polygon(ring)) for one in near}) == 1:
            assert {lesson["classify"](circle, ring)} == kinds
    assert len(seen) == 4


def test_the_garden_gives_every_answer(run):
    figure = next(f for f in run("10_circle_and_polygon").figures if "Everything" in f.presets)
    assert '"is held"' in figure.frame.caption
    for preset, said in (
        ("In the pond", "apart"),
        ("Round the pond", "meets"),
        ("Everything", "holds"),
    ):
        figure.apply(preset)
        assert f'"{said}"' in figure.frame.caption
    figure.reset()

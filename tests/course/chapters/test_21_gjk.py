"""Chapter 21's GJK against the library, and its figure and numbers against its code."""

import math
import random

import pytest

from geomcourse import combinations, grid
from geomcourse.chapter import NOTEBOOKS, Chapter, run_cell
from geomcourse.scenes import ch21_gjk as scenes
from geomcourse.scenes.common import ORIGIN, direction
from geomlib import Circle, Point, Segment, convex_hull, distance, dot, intersects, time_of_impact


@pytest.fixture
def lesson(run):
    return run("21_gjk").namespace


def pairs(limit):
    """Lists of one to four points, in any order, so that many are flat, repeated or touching."""
    for m, n in (1, 1), (1, 3), (2, 2), (3, 2), (3, 3), (4, 4):
        for points in combinations(*[grid(0, 2)] * m, *[grid(1, 4)] * n, limit=limit):
            yield list(points[:m]), list(points[m:])


def test_exact_closest_points_lie_in_the_shapes_at_the_librarys_distance(lesson):
    for a, b in pairs(80):
        hulls = convex_hull(a), convex_hull(b)
        pair = lesson["gjk"](a, b)
        assert (pair is None) == intersects(*hulls), (a, b)
        if pair is not None:
            assert intersects(pair[0], hulls[0]) and intersects(pair[1], hulls[1])
            assert math.dist(*pair) == pytest.approx(distance(*hulls))


@pytest.mark.parametrize("offset", [0, 1000])
def test_it_stops_with_the_right_distance_in_floats(lesson, offset):
    cos, sin = direction(37)
    for pair in pairs(50):
        a, b = ([Point(cos * x - sin * y + offset, sin * x + cos * y) for x, y in s] for s in pair)
        expected = distance(convex_hull(a), convex_hull(b))
        assert lesson["gap"](a, 0, b, 0) == pytest.approx(expected, abs=1e-9), (a, b)


def boxes_on_one_floor(scale):
    """Pairs of boxes in tenths, level and turned, so that edges are in line or very nearly."""
    pick = random.Random(21).randint
    for cos, sin in [direction(0), direction(37)] * 20:
        boxes = []
        for x in pick(0, 30), pick(0, 30):
            corners = [(x / 10, 0.5), ((x + 10) / 10, 0.5), ((x + 10) / 10, 1.5), (x / 10, 1.5)]
            boxes.append([Point(cos * x - sin * y, sin * x + cos * y) * scale for x, y in corners])
        yield boxes


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_boxes_on_one_floor_in_tenths_at_any_scale(lesson, scale):
    for a, b in boxes_on_one_floor(scale):
        hulls = convex_hull(a), convex_hull(b)
        assert (lesson["gjk"](a, b) is None) == intersects(*hulls), (a, b)
        assert lesson["gap"](a, 0, b, 0) == pytest.approx(distance(*hulls), abs=1e-12 * scale)


def test_the_worked_first_touch_finds_every_hit_in_tenths(lesson):
    names, pick = dict(lesson), random.Random(21).randint
    exercises = Chapter.read(NOTEBOOKS / "21_gjk.ipynb").exercises
    run_cell(next(one.solution_code for one in exercises if one.name == "first_touch"), names)
    hits = 0
    for _ in range(100):
        a, b = ([Point(pick(x, x + 20) / 10, pick(0, 20) / 10) for _ in range(3)] for x in (0, 20))
        velocity = Point(pick(-9, -1) / 10, pick(-3, 3) / 10)
        expected = time_of_impact(convex_hull(a), convex_hull(b), velocity)
        assert names["first_touch"](a, b, velocity) == pytest.approx(expected), (a, b, velocity)
        hits += expected is not None
    assert 30 < hits < 90


def test_disks_and_capsules(lesson):
    for p, q, center, r in combinations(*[grid(0, 4)] * 3, [0, 1, 2], limit=200):
        expected = distance(Segment(p, q), Circle(center, r + 0.5))
        assert lesson["gap"]([p, q], 0.5, [center], r) == pytest.approx(expected)


def test_the_figure_walks_as_the_lesson_does(lesson):
    for shift in grid(-7, 1):
        b = [q + shift for q in lesson["rover"]]
        steps = list(scenes.walk(lesson["rock"], b))
        on_a, on_b = lesson["gjk"](lesson["rock"], b) or (ORIGIN, ORIGIN)
        assert steps[-1].v == on_a - on_b
        assert len(steps) <= 9, "the figure's slider ends at 8"


def test_the_table_by_hand(lesson):
    steps = scenes.walk(lesson["rock"], lesson["rover"])
    assert [(*s.v, *s.w, dot(s.v, s.w), dot(s.v, s.v)) for s in steps if s.w is not None] == [
        (-6, -2, -1, -3, 12, 40),
        (-1, -3, -3, -1, 6, 10),
        (-2, -2, -1, -3, 8, 8),
    ]


def test_the_answers_to_the_questions(lesson):
    assert lesson["along"](Point(-1, -3), Point(7, 1)) == 0.25
    assert lesson["gjk"]([Point(0, 0), Point(8, 4)], [Point(1, 3)]) == (Point(2, 1), Point(1, 3))
    rock, rover = lesson["rock"], lesson["rover"]
    assert lesson["support"](rock, Point(1, 2)) == Point(3, 4)
    assert lesson["difference_support"](rock, rover, Point(1, 0)) == Point(-1, -3)
    assert lesson["nearest"](Point(-3, -1), Point(-1, -3)) == Point(-2, -2)
    assert lesson["gjk"](rock, rover) == (Point(4, 3), Point(6, 5))
    assert lesson["gap"]([Point(0, 0), Point(4, 0)], 1, [Point(7, 4)], 2) == 2


def test_the_walk_ends_in_each_of_its_three_ways(run):
    figure = next(figure for figure in run("21_gjk").figures if "Apart" in figure.presets)
    for preset, words in {"Touching": "v is the origin", "Apart": "2.83"}.items():
        figure.apply(preset)
        assert words in figure.frame.caption
    figure.reset()
    assert "surrounds" in figure.frame.caption


def test_floats_miss_the_tie_on_the_stick(lesson):
    v = lesson["nearest"](*lesson["stick"])
    assert dot(v, lesson["support"](lesson["stick"], -v)) < dot(v, v)

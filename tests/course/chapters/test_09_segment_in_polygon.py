"""Chapter 9's functions, and what its prose says about its examples."""

import random
from fractions import Fraction

import pytest

from geomcourse.exercises.ch09_segment_in_polygon import voyages
from geomcourse.scenes import ch09_segment_in_polygon as scenes
from geomlib import Point, Polygon, Segment, covers, dot, locate, rotate


@pytest.fixture
def lesson(run):
    return run("09_segment_in_polygon").namespace


def test_the_example_by_hand(lesson):
    s = Segment((1, 2), (11, 2))
    assert lesson["cuts"](s, scenes.LAKE) == [Fraction(n, 10) for n in (0, 2, 4, 7, 9, 10)]
    middles = lesson["midpoints"](s, scenes.LAKE)
    assert middles == [Point(x, 2) for x in (2, 4, 6.5, 9, 10.5)]
    assert [locate(p, scenes.LAKE) for p in middles] == [1, -1, 1, -1, 1]


@pytest.mark.parametrize(
    ("ends", "truth", "answers"),
    [
        ([(1, 1), (6.5, 1)], False, [True, False, False]),
        ([(2, 3), (6, 5)], True, [True, False, True]),
        ([(1, 4), (11, 4)], True, [True, False, True]),
        ([(7, 2), (11, 2)], False, [True, False, True]),
        ([(2, 0), (6, 0)], False, [True, False, True]),
    ],
)
def test_each_shortcut_fails_where_the_lesson_says(ends, truth, answers):
    assert covers(scenes.LAKE, Segment(*ends)) == truth
    assert list(scenes.shortcuts(Segment(*ends)).values()) == answers


def test_the_lesson_agrees_with_the_library(lesson):
    for lake, s in voyages():
        assert lesson["covers"](lake, s) == covers(lake, s), (lake, s)


def test_the_stray_cut_hides_the_segment(lesson):
    points = lesson["careless_cuts"](lesson["s"], lesson["triangle"])
    assert points == [Point(1, 0), Point(1, 0), Point(0, 0), Point(2, 0)]
    assert not lesson["covers"](lesson["triangle"], lesson["s"])


def test_float_midpoints_fall_off_the_edges(lesson):
    pond = lesson["pond"]
    for edge in pond.edges:
        assert locate((edge.start + edge.end) / 2, pond) == -1
        assert lesson["covers"](pond, edge)


def test_the_numbers_in_the_questions(lesson):
    s = Segment((6, 5), (2, 3))
    assert lesson["cuts"](s, Polygon([(5, 4.5), (5, 0), (6, 0)])) == [0, 0.25, 1]
    ferry = Segment((1, 4), (11, 4))
    assert [1 + 10 * lam for lam in lesson["cuts"](ferry, scenes.LAKE)] == [1, 4, 7, 9, 11]
    assert [locate(p, scenes.LAKE) for p in lesson["midpoints"](s, scenes.LAKE)] == [1, 1]


def test_a_float_midpoint_can_hide_a_sliver_of_land(lesson):
    edge = lesson["pond"].edges[0]
    rounded = (edge.start + edge.end) / 2
    lake = Polygon([edge.start, rounded, edge.end, (0.9, 0.1)])
    assert lesson["cuts"](edge, lake) == [0, 1]
    assert covers(lake, rounded) and not lesson["covers"](lake, edge)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize("turn", [0, 0.5])
def test_typed_decimals_give_just_what_the_library_gives(lesson, scale, turn):
    def moved(points):
        return [rotate(Point(x / 10, y / 10) * scale, turn) for x, y in points]

    lake = Polygon(moved(scenes.SHORE), [moved(scenes.LAKE.holes[0])])
    spots = [edge.start for edge in lake.edges] + moved([(1, 4), (11, 4), (7, 2), (11, 2)])
    pick = random.Random(9).choice
    for s in [*lake.edges, *(Segment(pick(spots), pick(spots)) for _ in range(25))]:
        assert lesson["covers"](lake, s) is covers(lake, s), s


def test_the_westward_cuts_and_the_three_ferries(run, lesson):
    westward = lesson["cuts"](Segment((11, 2), (1, 2)), scenes.LAKE)
    assert westward == [Fraction(n, 10) for n in (0, 1, 3, 6, 8, 10)]
    figure = next(f for f in run("09_segment_in_polygon").figures if "All afloat" in f.presets)
    assert figure.frame.readout.endswith("1: aground\nferry 2: afloat\nferry 3: aground")
    figure.apply("All afloat")
    assert "3 of 3" in figure.frame.caption
    figure.reset()


def test_only_a_fraction_keeps_the_midpoint_exact(lesson):
    a, b = lesson["exact"](lesson["shore"].start), lesson["exact"](lesson["shore"].end)
    places = [locate(a + half * (b - a), lesson["pond"]) for half in (0.5, Fraction(1, 2))]
    assert places[0] != 0 and places[1] == 0


def test_whole_dot_products_of_exact_points_round_unless_divided_by_fraction(lesson):
    u, v = lesson["exact"](Point(9, 3)), lesson["exact"](Point(3, 1))
    top, bottom = dot(u, v), dot(u, u)
    assert (top, bottom) == (30, 90)
    assert Fraction(top / bottom) != Fraction(top, bottom)

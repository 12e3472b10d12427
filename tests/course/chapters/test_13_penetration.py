"""Chapter 13's examples, its shortest pushes, the containment trap and the simulation."""

import itertools
import math
from fractions import Fraction

import pytest

from geomcourse.checker.cases import grid
from geomlib import Circle, Point, Polygon, Rect, intersects, penetration


@pytest.fixture
def lesson(run):
    return run("13_penetration").namespace


def test_no_shorter_move_frees_the_crate(lesson):
    a, b = lesson["ramp_corners"], lesson["crate_corners"]
    push = lesson["push"](a, b)
    assert not intersects(Polygon(a), Polygon([q + push * Fraction(101, 100) for q in b]))
    for step in grid(-9, 9):
        if math.hypot(*step / 10) < math.hypot(*push):
            assert lesson["push"](a, [q + step / 10 for q in b]) not in (None, Point(0, 0))


def test_no_shorter_move_parts_two_disks():
    a, b = Circle((0, 0), 6), Circle((3, 4), 4)
    assert penetration(a, b) == Point(3, 4)
    for step in grid(-5, 5):
        if math.hypot(*step) < 5:
            assert penetration(a, Circle(b.center + step, 4)) not in (None, Point(0, 0))


def test_the_numbers_in_the_questions(lesson):
    a, b = Rect((0, 0), (4, 1)), Rect((5, 0), (6, 1))
    xs = [m.x for m in lesson["minkowski_difference"](a.vertices, b.vertices).vertices]
    assert (min(xs), max(xs)) == (-6, -1)
    boxes = lesson["hall"].vertices, Rect((4, 4), (6, 6)).vertices
    assert [math.hypot(*lesson[name](*boxes)) for name in ("push_by_overlap", "push")] == [2, 6]


def test_the_difference_holds_exactly_the_moves_that_meet(lesson):
    a, b = lesson["ramp"], lesson["crate"]
    region = lesson["minkowski_difference"](a.vertices, b.vertices)
    assert len(region.vertices) == 5
    for m in grid(-5, 5):
        assert intersects(region, m) == intersects(a, lesson["translate"](b, m))


def test_the_example_by_hand(lesson):
    a, b = lesson["ramp_corners"], lesson["crate_corners"]
    axes = [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 2), (1, -2)]
    assert [lesson["depth"](n, a, b) for n in axes] == [4, 4, 2, 3, 2, 10]
    assert lesson["push"](a, b) == Fraction(2, 5) * Point(-1, 2)


def test_the_overlap_is_too_short_a_push(lesson):
    a, b = lesson["hall"].vertices, lesson["box"].vertices
    assert lesson["push"](a, b) == Point(-3, 0)
    short = lesson["push_by_overlap"](a, b)
    assert abs(short.x) + abs(short.y) == 2
    assert penetration(lesson["hall"], Polygon([q + short for q in b])) != Point(0, 0)


def test_the_heap_settles(lesson):
    loose, stuck = lesson["settle"](lesson["heap"], lesson["walls"], rounds=12)
    assert not stuck
    for a, b in itertools.combinations(loose + lesson["walls"], 2):
        assert max(map(abs, penetration(a, b) or (0, 0))) < 0.05


def test_a_squeezed_ball_is_reported(lesson):
    assert lesson["settle"]([Circle((6, 3), 4)], lesson["walls"])[1]


def test_crates_stay_where_they_are_pushed_until_the_robot_parks(lesson):
    from geomlib.figures import picture

    bay, crates = lesson["robot"], lesson["crates"]
    assert lesson["relax"](crates, [bay, *lesson["walls"]]) == (crates, 0)
    scene = lesson["scenes"].playground(lesson["settle"], crates, lesson["walls"], bay)

    def drive_to(center):
        return picture(scene, robot=Circle(center, bay.radius), alt="", **lesson["room"]).png

    tidy = drive_to((1, 1))
    drive_to((3.5, 2.5))
    assert drive_to((1, 1)) != tidy
    drive_to(bay.center)
    assert drive_to((1, 1)) == tidy

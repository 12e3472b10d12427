"""Chapter 13's examples, its shortest pushes, the containment trap and the simulation."""

import itertools
import math
import random
from fractions import Fraction

import pytest

from geomcourse.checker.cases import grid
from geomlib import Circle, Point, Polygon, Rect, distance, intersects, penetration, rotate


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
    a, b = Circle((1, 2), 9), Circle((4, 6), 6)
    assert penetration(a, b) == Point(6, 8)
    for step in grid(-9, 9):
        if math.hypot(*step) < 10:
            assert penetration(a, Circle(b.center + step, 6)) not in (None, Point(0, 0))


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


def test_only_one_direction_is_called_the_shortest(run):
    figure = run("13_penetration").figures[0]
    figure.reset()
    for theta in 113, 116, 117, 118:
        figure.set(theta=theta)
        assert figure.frame.caption.startswith("No whole number") == (theta == 117)


def test_a_repeated_corner_does_not_change_the_push(lesson):
    a, b = lesson["ramp_corners"], lesson["crate_corners"]
    assert lesson["push"](a + a[:1], b) == lesson["push"](a, b)


def box(x, y, width, height, scale=1, degrees=0):
    upright = Rect((x * scale, y * scale), ((x + width) * scale, (y + height) * scale))
    return list(rotate(upright, degrees).vertices)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_typed_decimals_and_turned_boxes_agree_with_the_library(lesson, scale):
    chance = random.Random(13)
    for _ in range(60):
        sizes = [[chance.randint(1, 20) / 10 for _ in range(3)] for _ in "ab"]
        a, b = (box(x, 0.3, w, h, scale, chance.choice([0, 0, 25, 40])) for x, w, h in sizes)
        ours, theirs = lesson["push"](a, b), penetration(Polygon(a), Polygon(b))
        assert abs(abs(ours or 0) - abs(theirs or 0)) < 1e-12 * scale
        if ours is not None:
            freed = Polygon(a), Polygon([q + ours for q in b])
            assert distance(*freed) + abs(penetration(*freed) or 0) < 1e-12 * scale


def walk(method, obstacles, b, stride, frames):
    start = b[0]
    for _ in range(frames):
        move = stride + method(obstacles, [q + stride for q in b])
        b = [q + move for q in b]
    return tuple(b[0] - start)


@pytest.mark.parametrize(
    ("method", "step", "walked"),
    [("push_in_turn", -0.1, -0.1), ("push_out", 0.1, 0.8), ("push_out", -0.1, -0.8)],
)
@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_pooling_the_tiles_takes_a_box_over_a_seam(lesson, method, step, walked, scale):
    tiles = [box(x * 1.1, -0.8, 1.1, 1.1, scale) for x in range(3)]
    b, stride = box(1.2, 0.3, 0.7, 0.7, scale), Point(step, -0.3) * scale
    end = walk(lesson[method], tiles, b, stride, frames=8)
    assert end == pytest.approx((walked * scale, 0), abs=1e-12 * scale)


def test_walking_right_the_ghost_shoves_the_box_forwards(lesson):
    tiles = [box(x, -2, 2, 2) for x in (0, 2)]
    end = walk(lesson["push_in_turn"], tiles, box(0, 0, 1.5, 1.5), Point(0.25, -0.5), frames=8)
    assert end == (2.25, 0)


@pytest.mark.parametrize("step", [-0.05, 0.05])
@pytest.mark.parametrize("degrees", [10, 45])
def test_a_box_on_one_corner_crosses_a_seam_slowly(lesson, degrees, step):
    tiles = [box(x, -2, 2, 2) for x in (-2, 0)]
    b = [q - (5 * step, 0) for q in box(0, 0, 1, 0.8, degrees=degrees)]
    end = walk(lesson["push_out"], tiles, b, Point(step, -0.25), frames=10)
    assert end == pytest.approx((10 * step, 0))


def test_a_wall_on_the_tiles_still_stops_the_box(lesson):
    tiles = [box(x, y, 1, 1) for x, y in [(0, -1), (1, -1), (2, -1), (0, 0)]]
    end = walk(lesson["push_out"], tiles, box(1.3, 0, 0.7, 0.7), Point(-0.1, -0.3), frames=6)
    assert end == pytest.approx((-0.3, 0))


def test_a_box_is_freed_from_a_tiled_corner_in_any_order(lesson):
    tiles = [box(x, y, 11, 11) for x, y in [(0, -11), (11, -11), (-11, 0), (-11, 11)]]
    for order in itertools.permutations(tiles):
        assert lesson["push_out"](list(order), box(0, -2, 12, 12)) == Point(0, 2)

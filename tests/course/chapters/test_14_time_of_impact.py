"""Chapter 14's examples by hand, its claims about tunnelling, and moves that do not stick."""

import random
from math import inf

import pytest

from geomcourse.checker.cases import grid
from geomcourse.scenes import ch14_time_of_impact as scenes
from geomlib import (
    Point,
    Polygon,
    Rect,
    Segment,
    distance,
    intersects,
    penetration,
    rotate,
    time_of_impact,
)

each_scale = pytest.mark.parametrize("scale", [1e-6, 1, 1e6])


@pytest.fixture
def lesson(run):
    return run("14_time_of_impact").namespace


@pytest.mark.parametrize(
    ("a", "b", "speed", "window"),
    [
        ((0, 4), (6, 7), -2, (1, 3.5)),
        ((5, 8), (0, 2), 2, (1.5, 4)),
        ((0, 4), (5, 6), 0, (inf, -inf)),
    ],
)
def test_the_windows_in_the_prose_and_the_questions(lesson, a, b, speed, window):
    shadows = ([Point(x, 0) for x in ends] for ends in (a, b))
    assert lesson["window"](Point(1, 0), *shadows, Point(speed, 0)) == window
    assert scenes.window(a, b, speed) == window


def test_the_example_by_hand(lesson):
    flight = lesson["wedge"], lesson["block"], Point(-3, -1)
    windows = [lesson["window"](n, *flight) for n in [(1, 0), (0, 1), (1, 1)]]
    assert windows == [(2 / 3, 7 / 3), (-1, 4), (5 / 4, 11 / 4)]
    assert lesson["impact"](*flight) == 5 / 4


def test_the_shapes_meet_if_and_only_if_the_time_is_in_every_window(lesson):
    a, b = lesson["wedge"], lesson["block"]
    for v in grid(-3, 1):
        windows = [
            lesson["window"](n, a, b, v) for n in lesson["normals"](a) + lesson["normals"](b)
        ]
        for t in (quarter / 4 for quarter in range(-8, 17)):
            meet = intersects(Polygon(a), Polygon([q + t * v for q in b]))
            assert meet == all(enter <= t <= leave for enter, leave in windows)


def test_parallel_segments_need_the_x_and_y_axes(lesson):
    a, b, v = [Point(0, 0), Point(1, 1)], [Point(3, 4), Point(4, 5)], Point(0, -1)
    assert lesson["impact"](a, b, v) == 1
    for v in grid(-3, 1):
        axes = [*lesson["normals"](a), Point(1, 0), Point(0, 1)]
        enters, leaves = zip(*(lesson["window"](n, a, b, v) for n in axes))
        hit = time_of_impact(Segment(*a), Segment(*b), v) is not None
        assert hit == (max(0, *enters) <= min(leaves))
    assert time_of_impact(Segment(*a), Segment(*b), (0, -1)) is None


def test_the_awkward_moments(lesson):
    times = [lesson["impact"](lesson["wedge"], b, v) for b, v in lesson["moments"].values()]
    assert times == [None, None, 2, 0, 0]


@pytest.mark.parametrize(("speed", "caught"), [(0.75, True), (1.5, True), (3, False), (3.5, True)])
def test_which_speeds_tunnel(run, speed, caught):
    figure = run("14_time_of_impact").figures[0]
    figure.set(speed=speed)
    assert figure.frame.caption.startswith("Caught") == caught


def test_no_speed_gets_the_dart_through_the_wall(lesson):
    for speed in 5, 8, 1024, 2**40:
        stop = lesson["advance"](lesson["dart"], Point(speed, 0), lesson["obstacles"])
        assert max(q.x for q in stop) == 6


def test_a_player_on_the_floor_can_jump_and_walk_but_not_fall(lesson):
    player, floor = lesson["player"], lesson["floor"]
    for v in grid(-2, 2):
        assert lesson["impact"](floor, player, v) == 0
        moved = [q + v for q in player] if v.y >= 0 else player
        assert lesson["advance"](player, v, [floor]) == moved


def test_a_player_walks_across_floor_tiles_and_stops_at_a_wall(lesson):
    tiles = [lesson["at"](x, -1) for x in range(-1, 6)]
    stop = lesson["advance"](lesson["player"], Point(8, 0), [*tiles, lesson["at"](5, 0)])
    assert stop[0] == Point(4, 0)


def box(x, y, width, height, scale, degrees=0):
    upright = Rect((x * scale, y * scale), ((x + width) * scale, (y + height) * scale))
    return list(rotate(upright, degrees).vertices)


@each_scale
def test_typed_decimals_and_turned_boxes_agree_with_the_library(lesson, scale):
    chance = random.Random(14)
    for _ in range(60):
        sizes = [[chance.randint(1, 20) / 10 for _ in range(3)] for _ in "ab"]
        a, b = (box(3 * x, 0.3, w, h, scale, chance.choice([0, 0, 25])) for x, w, h in sizes)
        v = Point(chance.randint(-9, 9) / 10, chance.choice([0, 0, 0.13, -0.07])) * scale
        theirs = time_of_impact(Polygon(a), Polygon(b), v)
        if lesson["impact"](a, b, v) != pytest.approx(theirs):  # Only a tie may go either way.
            time = min(t for t in (theirs, lesson["impact"](a, b, v)) if t is not None)
            shapes = Polygon(a), Polygon([q + time * v for q in b])
            assert distance(*shapes) + abs(penetration(*shapes) or 0) < 1e-12 * scale


@each_scale
def test_a_thin_wall_stops_the_dart_at_every_scale(lesson, scale):
    dart, wall = [q * scale for q in lesson["dart"]], box(6, -1, 0.1, 9, scale)
    for _ in range(3):
        dart = lesson["advance"](dart, Point(7.3, 0.1) * scale, [wall])
        assert dart[1].x == pytest.approx(6 * scale)


@each_scale
@pytest.mark.parametrize("degrees", [0, 20])
def test_a_rounded_landing_on_tiles_neither_sticks_nor_sinks(lesson, scale, degrees):
    tiles = [box(x * 1.1, -0.8, 1.1, 1.1, scale, degrees) for x in range(4)]
    along, up = (rotate(Point(*step) * scale, degrees) for step in [(0.7, 0), (0, 1)])
    for height in range(4, 12):
        start = box(1.3, height / 10, 0.7, 0.9, scale, degrees)
        landed = lesson["advance"](start, -9.1 * up, tiles)
        assert abs(landed[0] - start[0]) == pytest.approx((height / 10 - 0.3) * scale)
        for v in up, along, -along:
            assert lesson["advance"](landed, v, tiles) == [q + v for q in landed]
        assert abs(lesson["advance"](landed, -up, tiles)[0] - landed[0]) < 1e-12 * scale


def test_the_push_frees_a_player_who_starts_inside_the_floor(lesson):
    sunk, floor = [q - (0, 0.3) for q in lesson["player"]], lesson["floor"]
    push = penetration(Polygon(floor), Polygon(sunk))
    assert lesson["advance"]([q + push for q in sunk], Point(2, 0), [floor])[0].x == 2

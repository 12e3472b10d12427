"""Chapter 14's examples by hand, its claims about tunnelling, and moves that do not stick."""

from math import inf

import pytest

from geomcourse.checker.cases import grid
from geomlib import Point, Polygon, Segment, intersects, penetration, time_of_impact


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
        assert lesson["first_advance"](player, v, [floor]) == player
        moved = [q + v for q in player] if v.y >= 0 else player
        assert lesson["advance"](player, v, [floor]) == moved


def test_a_player_walks_across_floor_tiles_and_stops_at_a_wall(lesson):
    tiles = [lesson["at"](x, -1) for x in range(-1, 6)]
    stop = lesson["advance"](lesson["player"], Point(8, 0), [*tiles, lesson["at"](5, 0)])
    assert stop[0] == Point(4, 0)


def test_a_rounded_landing_on_a_slope_neither_sticks_nor_sinks(lesson):
    slope = [Point(-30, -11), Point(30, -11), Point(30, 9)]
    for step in grid(1, 6):
        start = [q + step * 0.7 + (0, 1) for q in lesson["player"]]
        landed = lesson["advance"](start, Point(0.3, -9.1), [slope])
        for v in Point(0, 1), *(Point(0.3, 0.1) * k for k in range(-7, 8)):
            assert lesson["advance"](landed, v, [slope]) == [q + v for q in landed]
        pressed = lesson["advance"](landed, Point(0, -1), [slope])
        assert pressed[0].y == pytest.approx(landed[0].y)


def test_the_push_frees_a_player_who_starts_inside_the_floor(lesson):
    sunk, floor = [q - (0, 0.3) for q in lesson["player"]], lesson["floor"]
    push = penetration(Polygon(floor), Polygon(sunk))
    assert lesson["advance"]([q + push for q in sunk], Point(2, 0), [floor])[0].x == 2

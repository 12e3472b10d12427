"""Chapter 19's examples by hand, and its rays and light against the library's."""

import itertools
import math
from fractions import Fraction

import pytest

from geomcourse.checker.cases import combinations, grid
from geomcourse.exercises.ch19_rays import side, walls_on
from geomcourse.scenes import ch19_rays as scenes
from geomlib import (
    Line,
    Point,
    Polygon,
    Ray,
    Segment,
    covers,
    intersects,
    line_parameters,
    raycast,
    rotate,
)

FLOOR = Polygon(scenes.ROOM.vertices, [pillar.vertices for pillar in scenes.PILLARS])


@pytest.fixture
def lesson(run):
    return run("19_rays").namespace


def test_the_numbers_in_the_text_and_questions(lesson):
    assert line_parameters(Line((1, 1), (3, 2)), Line((7, 1), (7, 5))) == (3, 0.25)
    walls = [Segment((-1, -1), (-1, 1)), Segment((0.5, 1), (0.5, 2)), Segment((40, 0), (40, 1))]
    east = Line((0, 0), (1, 0))
    pairs = [line_parameters(east, Line(wall.start, wall.end)) for wall in walls]
    assert pairs == [(-1, 0.5), (0.5, 2), (40, 1)]
    assert [lesson["steps_to"](east.start, east.end, wall) for wall in walls] == [None, None, 40]
    assert lesson["reflect"](Point(4, 0), Point(-1, 1)) == Point(0, 4)
    assert len(lesson["corner_angles"](Point(1, 1), walls_on(2, 5)[:100])) * 100 == 30_000
    assert lesson["first_hit"](Point(5, 0), Point(4, 3), scenes.WALLS) == (0, scenes.WALLS[0])
    assert len(lesson["corner_angles"](Point(1, 1), scenes.WALLS)) == 33


def test_the_first_hit_is_the_librarys(lesson):
    misses = set()
    for start, through, *walls in combinations(*[grid(0, 3)] * 2, *[walls_on(0, 3)] * 2, limit=500):
        if start == through or any(side(w, start) == side(w, through) == 0 for w in walls):
            continue
        ours = lesson["first_hit"](start, through - start, walls)
        exact = raycast(Ray(start, through), walls)
        misses.add(ours is None)
        assert (ours is None) == (exact is None)
        if ours:
            assert ours[0] * math.dist(start, through) == pytest.approx(exact.distance)
    assert misses == {True, False}


def test_a_beam_aimed_at_any_corner_stays_on_open_floor_and_keeps_going(lesson):
    for start, wall in itertools.product([Point(1, 3), Point(7.3, 4.1)], scenes.WALLS):
        path = lesson["trace"](start, (wall.start - start) / 3.0, scenes.WALLS, 12)
        for p, q in itertools.pairwise(path):
            for t in 0.1, 0.5, 0.9:
                assert intersects(FLOOR, p + t * (q - p), tolerance=1e-6)
        assert sum(itertools.starmap(math.dist, itertools.pairwise(path))) > 12


@pytest.mark.parametrize("lamp", [Point(2.5, 5.5), Point(7.5, 4.25), Point(11, 5), Point(3, 1)])
def test_a_point_is_lit_if_and_only_if_the_lamp_sees_it(lesson, lamp):
    angles = lesson["corner_angles"](lamp, scenes.WALLS)
    right = Polygon(lesson["lit_region"](lamp, angles, scenes.WALLS))
    steps = sorted((wall.start - lamp for wall in scenes.WALLS), key=scenes._angle)
    sparse = Polygon([lamp + lesson["first_hit"](lamp, u, scenes.WALLS)[0] * u for u in steps])
    points = [Point(x + 0.37, y + 0.59) for x in range(12) for y in range(8)]
    seen = [p for p in points if covers(FLOOR, Segment(lamp, p))]
    assert [p for p in points if intersects(right, p)] == seen
    assert {p for p in points if intersects(sparse, p)} < set(seen)


def test_the_sensor_can_be_reached_by_the_bottom_wall_and_by_the_top_one(run, lesson):
    figure = next(one for one in run("19_rays").figures if "One bounce" in one.presets)
    figure.apply("One bounce")
    assert figure.frame.caption.endswith("on the way: 1.")
    figure.set(aim=(3, 5.5), hits=4)
    assert "reaches the sensor" in figure.frame.caption
    assert lesson["trace"](scenes.LASER, Point(3, 5.5) - scenes.LASER, scenes.WALLS, 1)[1].y == 8
    figure.reset()
    assert "No sensor" in figure.frame.caption


@pytest.mark.parametrize("scale", [1e-6, 0.1, 1e6])
def test_no_light_leaks_from_a_turned_room_at_any_scale(lesson, scale):
    def moved(p):
        return rotate(p, 37, Point(0, 0)) * scale

    walls = [Segment(moved(wall.start), moved(wall.end)) for wall in scenes.WALLS]
    for lamp in Point(0.1, 1.2), Point(7.3, 5), Point(8, 0.7):
        start = moved(lamp)
        rings = [
            lesson["lit_region"](p, lesson["corner_angles"](p, some), some)
            for p, some in [(lamp, scenes.WALLS), (start, walls)]
        ]
        plain, turned = (abs(scenes._area(ring)) for ring in rings)
        assert turned / scale**2 == pytest.approx(plain, rel=1e-4)
        for wall in walls[:4]:
            u = wall.start - start
            lam, _ = lesson["first_hit"](start, u, walls)
            hit = raycast(Ray(start, start + u), walls)
            assert lam * math.hypot(*u) == pytest.approx(hit.distance)
            assert len(lesson["trace"](start, u, walls, 6)) == 7


def test_a_beam_may_leave_an_open_room_but_a_lamp_needs_a_closed_one(lesson):
    start, walls = Point(1, 3), scenes.WALLS[:1]
    assert lesson["trace"](start, Point(4, -3), walls, 5) == [start, Point(5, 0)]
    with pytest.raises(ValueError, match="do not close"):
        lesson["lit_region"](start, [1], walls)


def test_whole_coordinates_are_not_rounded_between_bounces(lesson):
    for start, wall in itertools.product(grid(1, 3), scenes.WALLS):
        assert len(lesson["trace"](start, 7 * (wall.start - start), scenes.WALLS, 5)) == 6
    lam, _ = lesson["first_hit"](Point(1, 1), Point(-3, 0), scenes.WALLS)
    assert lam == Fraction(1, 3)

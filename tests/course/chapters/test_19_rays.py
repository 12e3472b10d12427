"""Chapter 19's examples by hand, and its rays and light against the library's."""

import itertools
import math

import pytest

from geomcourse.checker.cases import combinations, grid
from geomcourse.exercises.ch19_rays import side, walls_on
from geomcourse.scenes import ch19_rays as scenes
from geomlib import Line, Point, Polygon, Ray, Segment, covers, intersects, line_parameters, raycast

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
    stuck = lesson["first_trace"](Point(1, 3), Point(4, -3), scenes.WALLS, 3)
    assert stuck[1:] == [Point(5, 0)] * 3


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
    right, sparse = (
        Polygon(lesson["lit_region"](lamp, some, scenes.WALLS)) for some in (angles, angles[1::3])
    )
    points = [Point(x + 0.37, y + 0.59) for x in range(12) for y in range(8)]
    seen = [p for p in points if covers(FLOOR, Segment(lamp, p))]
    assert [p for p in points if intersects(right, p)] == seen
    assert {p for p in points if intersects(sparse, p)} < set(seen)


def test_the_sensor_can_be_reached_by_the_bottom_wall_and_by_the_top_one(run, lesson):
    figure = run("19_rays").figures[3]
    figure.apply("One bounce")
    assert figure.frame.caption.endswith("on the way: 1.")
    figure.set(aim=(3, 5.5), hits=4)
    assert "reaches the sensor" in figure.frame.caption
    assert lesson["trace"](scenes.LASER, Point(3, 5.5) - scenes.LASER, scenes.WALLS, 1)[1].y == 8
    figure.reset()
    assert "No sensor" in figure.frame.caption

"""Chapter 23's examples by hand, its captions, and its parts against the library's geometry."""

import pytest

from geomcourse.exercises.ch23_concave_shapes import is_bridge, ring_of, simple_rings, tiles
from geomcourse.scenes import ch23_concave_shapes as scenes
from geomlib import (
    Point,
    Polygon,
    area,
    convex_hull,
    covers,
    intersection,
    intersects,
    is_convex,
    is_simple,
    orientation,
    rotate,
)

RINGS = simple_rings(6, 20) + simple_rings(8, 20)


@pytest.fixture
def lesson(run):
    return run("23_concave_shapes").namespace


def ears(lesson, ring):
    return [p for i, p in enumerate(ring) if lesson["is_ear"](ring, i)]


def test_the_numbers_in_the_questions(lesson):
    assert ears(lesson, ring_of((0, 0), (6, 2), (0, 4), (2, 2))) == ring_of((0, 0), (0, 4))
    assert len(lesson["triangulate"]([Point(x, x * x) for x in range(20)])) == 18
    square, hole = ring_of((0, 0), (3, 0), (3, 3), (0, 3)), ring_of((1, 1), (1, 2), (2, 2), (2, 1))
    assert len(lesson["triangulate"]([square[0], *hole, hole[0], *square])) == 8


def test_snipping_through_a_corner_pinches_the_ring(lesson):
    assert not lesson["is_ear"](scenes.ELL, 0)
    rest = scenes.ELL[1:]
    assert not is_simple(Polygon(rest))
    assert not covers(Polygon(scenes.ELL), Polygon(lesson["triangle_at"](rest, 0)))


def test_only_the_hull_meets_the_shuttle(lesson):
    assert intersects(convex_hull(scenes.STATION), Polygon(scenes.SHUTTLE))
    assert not lesson["parts_meet"](lesson["parts"], [scenes.SHUTTLE])


def test_every_ring_has_two_ears_and_is_tiled_by_its_triangles(lesson):
    for ring in RINGS:
        triangles = lesson["triangulate"](ring)
        assert len(ears(lesson, ring)) >= 2
        assert len(triangles) == len(ring) - 2 and tiles(triangles, ring), ring


@pytest.mark.parametrize(("scale", "degrees"), [(0.1, 0), (1e-6, 37), (1e6 / 3, 45)])
def test_rounded_rings_are_cut_into_convex_parts_of_the_same_area(lesson, scale, degrees):
    for whole in RINGS:
        ring = [rotate(p * scale, degrees) for p in whole]
        parts = [Polygon(part) for part in lesson["merge"](lesson["triangulate"](ring))]
        assert all(is_convex(part) and covers(Polygon(ring), part) for part in parts), ring
        assert sum(map(area, parts)) / area(Polygon(ring)) == pytest.approx(1)


def test_a_clockwise_ring_is_refused(lesson):
    for ring in RINGS:
        with pytest.raises(ValueError, match="counter-clockwise"):
            lesson["triangulate"](ring[::-1])


def test_merged_parts_are_convex_and_few(lesson):
    for ring in RINGS:
        parts = [Polygon(part) for part in lesson["merge"](lesson["triangulate"](ring))]
        dents = sum(orientation(*lesson["triangle_at"](ring, i)) < 0 for i in range(len(ring)))
        assert len(parts) <= 2 * dents + 1
        assert all(is_convex(part) and covers(Polygon(ring), part) for part in parts)
        assert sum(map(area, parts)) == area(Polygon(ring))


def test_parts_meet_and_overlap_as_the_whole_shapes_do(lesson):
    answers = set()
    for first, second in zip(RINGS[:15], RINGS[::-1]):
        second = [p + (2, 1) for p in second]
        a, b = (lesson["merge"](lesson["triangulate"](ring)) for ring in (first, second))
        answers.add(meet := lesson["parts_meet"](a, b))
        assert meet == intersects(Polygon(first), Polygon(second))
        shared = sum(lesson["convex_overlap"](p, q) for p in a for q in b)
        assert shared == sum(map(area, intersection(Polygon(first), Polygon(second))))
    assert answers == {True, False}


def test_every_bridge_gives_triangles_that_go_round_the_hole(lesson):
    ring, bridged = ring_of((0, 0), (6, 0), (6, 6), (3, 5), (0, 6)), 0
    for hole in RINGS[::5]:
        hole = [p + (1, 1) for p in hole[::-1]]
        whole = Polygon(ring, [hole])
        for i, p in enumerate(ring):
            if is_bridge(ring, hole, p, hole[0]):
                triangles = lesson["triangulate"]([p, *hole, hole[0], *ring[i:], *ring[:i]])
                assert all(covers(whole, Polygon(triangle)) for triangle in triangles)
                assert sum(area(Polygon(triangle)) for triangle in triangles) == area(whole)
                bridged += 1
    assert bridged > 10


def test_the_steps_are_those_of_triangulate(run, lesson):
    steps = scenes.attempts(scenes.STATION)
    assert steps[-1][2] == lesson["triangulate"](scenes.STATION)
    figure = run("23_concave_shapes").figures[2]
    assert figure.controls["step"].samples() == list(range(len(steps)))
    for preset, words in {"A again": "is an ear", "Blocked": "holds H", "Done": "last"}.items():
        figure.apply(preset)
        assert words in figure.frame.caption
    figure.reset()

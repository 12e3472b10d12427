"""Chapter 8's functions, and what its prose says about its examples."""

import math
import random
from itertools import pairwise

import pytest

from geomcourse.chapter import NOTEBOOKS, Chapter, run_cell
from geomcourse.checker.cases import combinations, grid
from geomcourse.scenes import ch08_point_in_polygon as scenes
from geomlib import Point, Polygon, Segment, ccw, cross, dot, intersects, locate, rotate


@pytest.fixture
def lesson(run):
    return run("08_point_in_polygon").namespace


def test_only_the_half_open_rule_is_always_right():
    wrong = {rule: scenes.misjudged(rule).tolist() for rule in scenes.RULES}
    assert [8, 3] in wrong["both ends"] and [8, 3] in wrong["neither end"]
    assert wrong["lower end only"] == []


def test_the_shorter_test_agrees_off_the_edge(lesson):
    for a, b, p in combinations(*[grid(0, 2)] * 3):
        if ccw(a, b, p) != 0:
            assert lesson["shorter"](a, b, p) == lesson["crosses"](a, b, p)


def test_the_half_open_rule_counts_what_the_lifted_ray_crosses(lesson):
    counts = [
        sum(lesson["crosses"](Point(*a), Point(*b), Point(0, 0)) for a, b in pairwise(corners))
        for corners in scenes.AWKWARD.values()
    ]
    assert counts == [1, 2, 0, 1, 0]


def test_the_winding_number_counts_full_turns_and_has_the_parity_of_the_count(lesson):
    rings = [ring for ring in combinations(*[grid(0, 4)] * 5, limit=60) if len(set(ring)) == 5]
    seen = set()
    for ring in map(Polygon, [*rings, [(2, 4), (1, 0), (4, 3), (0, 3), (3, 0)]]):
        for p in (p for p in grid(0, 4) if locate(p, ring) != 0):
            sights = [(edge.start - p, edge.end - p) for edge in ring.edges]
            turns = round(sum(math.atan2(cross(u, v), dot(u, v)) for u, v in sights) / math.tau)
            assert lesson["winding_number"](p, ring) == turns
            assert scenes.winding_numbers(Point([p.x], [p.y]), ring).tolist() == [turns]
            assert lesson["locate"](p, ring) == (1 if turns % 2 else -1)
            seen.add(turns)
    assert seen >= {-1, 0, 1, 2}


def test_the_lobes_of_the_bow_tie_wind_opposite_ways(lesson):
    lobes = [Point(0.5, 1), Point(1.5, 1)]
    assert [lesson["winding_number"](p, lesson["bow_tie"]) for p in lobes] == [1, -1]


def test_ada_is_penned_and_bo_is_free(run):
    figure = next(f for f in run("08_point_in_polygon").figures if "ada" in f.controls)
    assert len(scenes.spiral().edges) == 520
    assert figure.frame.caption == "Ada is penned, and Bo is free."
    assert figure.frame.readout.endswith("Ada: +1 (hops: 11)\nBo: −1 (hops: 6)")
    figure.apply("Ada hops a fence")
    assert "Ada: −1 (hops: 12)" in figure.frame.readout
    figure.reset()


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize("turn", [0, 0.5])
def test_typed_decimals_give_just_what_the_library_gives(lesson, scale, turn):
    def moved(points):
        return [rotate(Point(x / 10, y / 10) * scale, turn) for x, y in points]

    polygon = Polygon(moved(scenes.CORNERS), [moved([(3, 1), (5, 2), (3, 3)])])
    middles = [(edge.start + edge.end) / 2 for edge in polygon.edges]
    for p in [*moved(random.Random(8).sample(grid(0, 10), 80)), *polygon.vertices, *middles]:
        assert lesson["locate"](p, polygon) is locate(p, polygon)


def test_an_edge_is_crossed_if_it_passes_east_of_p(lesson):
    for a, b, p in combinations(*[grid(0, 2)] * 3):
        passes = (a.y > p.y) != (b.y > p.y)
        is_east = passes and a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) > p.x
        assert lesson["crosses"](a, b, p) == is_east


def test_the_numbers_in_the_questions(lesson):
    crosses = lesson["crosses"]
    a, b, p = Point(4, 4), Point(2, 0), Point(1, 2)
    assert cross(b - a, p - a) == -8 and crosses(a, b, p)
    diamond = Polygon([(2, 0), (0, 2), (-2, 0), (0, -2)])
    assert sum(intersects(edge, Segment((0, 0), (9, 0))) for edge in diamond.edges) == 2
    assert lesson["locate"](Point(0, 0), diamond) == 1
    dip = [Point(3, 5), Point(4, 2), Point(6, 2), Point(7, 5)]
    assert sum(crosses(a, b, Point(0, 2)) for a, b in pairwise(dip)) == 2
    ponds = [[(x, 1), (x + 2, 1), (x + 2, 3), (x, 3)] for x in (1, 5)]
    field = Polygon([(0, 0), (8, 0), (8, 8), (0, 8)], ponds)
    assert sum(crosses(edge.start, edge.end, Point(2, 2)) for edge in field.edges) == 4


def test_the_worked_point_inside_copes_with_heights_that_have_no_float_between_them(lesson):
    names = dict(lesson)
    exercises = Chapter.read(NOTEBOOKS / "08_point_in_polygon.ipynb").exercises
    run_cell(next(one.solution_code for one in exercises if one.name == "point_inside"), names)
    field = Polygon([(0.1, 0.3), (0.9, 0.1 + 0.2), (0.9, 0.8), (0.1, 0.8)])
    assert locate(names["point_inside"](field), field) == 1

"""Verbs that return points, shapes or classes, against the oracle."""

from itertools import cycle, product

import numpy as np
import pytest

import geomlib as g
from library import agreement, oracle
from library.cases import (
    FRAMES,
    PAIRS,
    POLYGON_STYLES,
    ROOMY_FRAMES,
    build_batch,
    grid_points,
    random_pairs,
    random_polygon,
)
from library.oracle import KINDS, LINEAR, Shape

CONVEX = ("convex", "convex", "flat")
BOUNDED_STRAIGHT = ("Point", "Segment", "Rect", "Polygon")


def framed(rows, frames=ROOMY_FRAMES):
    return [tuple(map(frame, row)) for frame, row in zip(cycle(frames), rows)]


def convex_pairs(rng, kinds, count):
    """Rounding can dent a flat polygon, so the oracle has the last word on convexity."""
    pairs = framed(random_pairs(rng, kinds, count, CONVEX))
    return [pair for pair in pairs if all(oracle.is_convex(shape.exact()) for shape in pair)]


@pytest.mark.parametrize("kinds", PAIRS, ids="-".join)
def test_intersection(rng, kinds):
    for pair in framed(random_pairs(rng, kinds, 39)):
        agreement.check_intersection(*pair)


@pytest.mark.parametrize("kinds", list(product(["Rect", "Polygon"], repeat=2)), ids="-".join)
def test_convex_clipping(rng, kinds):
    for pair in convex_pairs(rng, kinds, 52):
        agreement.check_intersection(*pair)


@pytest.mark.parametrize("kinds", list(product(["Line", "Segment"], repeat=2)), ids="-".join)
def test_every_collinear_overlap(kinds):
    ends = list(product([(2 * t, -t) for t in range(4)], repeat=2))
    shapes = ([Shape(k, (p, q)) for p, q in ends if p != q or k != "Line"] for k in kinds)
    for pair in product(*shapes):
        agreement.check_intersection(*pair)


def test_area_and_convexity_of_the_other_shapes():
    ends = (1, 2), (4, -3)
    shapes = [g.Point(1, 2), g.Segment(*ends), g.Line(*ends), g.Rect(*ends), g.Circle((1, 2), 2)]
    assert [g.area(shape) for shape in shapes] == [0, 0, 0, 15, 4 * np.pi]
    assert all(map(g.is_convex, shapes))


@pytest.mark.parametrize("kinds", list(product(["Line", "Segment"], repeat=2)), ids="-".join)
def test_line_parameters(rng, kinds):
    rows = random_pairs(rng, kinds, 128)
    for pair in framed(rows):
        agreement.check_line_parameters(*pair)
    for frame in ROOMY_FRAMES:
        pairs = framed(rows, [frame])
        actual = g.line_parameters(*map(build_batch, zip(*pairs)))
        expected = [oracle.line_parameters(l.exact(), m.exact()) or (np.nan,) * 2 for l, m in pairs]
        np.testing.assert_array_equal(np.array(actual, float).T, np.array(expected, float))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "Point"])
def test_crossings(rng, kind):
    for pair in framed(random_pairs(rng, ["Circle", kind], 160)):
        agreement.check_crossings(*pair)


def test_every_relation_of_two_circles():
    centers = [(0, 0), (1, 0), (1, 1), (0, 2), (3, 4), (7, 0)]
    rows = [
        (Shape("Circle", ((0, 0),), r), Shape("Circle", (center,), s))
        for center, r, s in product(centers, range(7), range(7))
    ]
    for pair in rows + framed(rows):
        agreement.check_relation(*pair)
        agreement.check_crossings(*pair)


@pytest.mark.parametrize("kind", ["Rect", "Polygon"])
def test_relation_of_circle_and_polygon(rng, kind):
    for pair in framed(random_pairs(rng, ["Circle", kind], 320)):
        agreement.check_relation(*pair)


@pytest.mark.parametrize("style", POLYGON_STYLES)
def test_simplicity_convexity_and_area(rng, style):
    polygons = [(random_polygon(rng, rng.choice((4, 6, 10)), style),) for _ in range(39)]
    for (polygon,) in framed(polygons):
        agreement.check_outline(polygon)


def test_convex_hull(rng):
    clouds = [(Shape("Polygon", grid_points(rng, rng.randint(1, 9), 3)),) for _ in range(320)]
    for (cloud,) in framed(clouds):
        agreement.check_convex_hull(cloud)


@pytest.mark.parametrize("kinds", PAIRS, ids="-".join)
def test_separating_axis_and_penetration(rng, kinds):
    for pair in convex_pairs(rng, kinds, 26):
        agreement.check_separating_axis(*pair)
        agreement.check_penetration(*pair)


@pytest.mark.parametrize("kinds", list(product(BOUNDED_STRAIGHT, repeat=2)), ids="-".join)
def test_time_of_impact(rng, kinds):
    for frame, (a, b) in zip(cycle(ROOMY_FRAMES), random_pairs(rng, kinds, 39, CONVEX)):
        # Aiming one vertex at another makes hits, and grazing ones, common.
        aimed = oracle.sub(rng.choice(oracle.vertices(a)), rng.choice(oracle.vertices(b)))
        velocity = rng.choice([aimed, aimed, (rng.randint(-2, 2), rng.randint(-2, 2))])
        if oracle.is_convex(frame(a).exact()) and oracle.is_convex(frame(b).exact()):
            agreement.check_time_of_impact(frame(a), frame(b), tuple(map(frame.length, velocity)))


@pytest.mark.parametrize("kinds", list(product(LINEAR[1:], ["Segment", "Polygon"])), ids="-".join)
def test_one_float_among_exact_numbers_gives_floats(rng, kinds):
    for a, b in random_pairs(rng, kinds, 30):
        (x, y), end = a.points
        a = a._replace(points=((x + 0.1, y), end))
        agreement.check_intersection(a, FRAMES["thirds"]._replace(shift=2)(b))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (g.Line((0.0, 0.0), (3.0, 1.0)), g.Point(0.0, 2.0)),
        (g.Segment((0.1, 0.2), (3.0, 1.0)), g.Point(0.0, 2.0)),
        (g.Circle((0.1, 0.2), 0.3), g.Point(-1.0, 2.0)),
    ],
)
def test_an_axis_points_from_a_to_b_in_floats_if_they_will_do(a, b):
    axis, back = g.separating_axis(a, b), g.separating_axis(b, a)
    assert axis.x < 0 < axis.y and back.y < 0 < back.x
    assert {type(number) for number in (*axis, *back)} == {float}


@pytest.mark.parametrize("size", [0.01, 100])
def test_an_axis_stays_exact_where_rounding_would_close_the_gap(rng, size):
    for _ in range(30):
        p, q = ((rng.random() * reach, rng.random() * reach) for reach in (-size / 99, size))
        segment, on = Shape("Segment", (p, q)), oracle.times(0.5, oracle.add(p, q))
        agreement.check_separating_axis(segment, oracle.point(on))
        center = on[0] - q[1], on[1] + q[0]
        gap = float(oracle.distance(segment.exact(), oracle.point(center).exact()))
        agreement.check_separating_axis(segment, Shape("Circle", (center,), np.nextafter(gap, 0)))
    hair = 2.0**-100
    circle = Shape("Circle", ((4 * hair, -3 * hair),), 5 / 8)
    agreement.check_separating_axis(circle, oracle.point((3 / 8, 4 / 8)))


def test_a_crossing_at_zero_has_no_minus_sign():
    rising, falling = g.Segment((-1.0, -1.0), (1.0, 1.0)), g.Segment((-1.0, 1.0), (1.0, -1.0))
    for pair in (rising, falling), (falling, rising):
        assert repr(g.intersection(*pair)) == "(Point(0.0, 0.0),)"


def test_rectangles_overlap_in_a_rectangle():
    assert g.intersection(g.Rect((0, 0), (3, 3)), g.Rect((1, 2), (5, 5))) == (
        g.Rect((1, 2), (3, 3)),
    )

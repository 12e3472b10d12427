"""Laws that hold for any input, with Hypothesis choosing the input."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import geomlib as g
from library import agreement, oracle
from library.cases import PAIRS, build, build_batch, random_shape
from library.oracle import KINDS, Shape

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80,
    suppress_health_check=list(HealthCheck),
)

numbers = st.one_of(
    st.integers(-3, 3),
    st.integers(-30, 30).map(lambda n: n / 10),
    st.floats(-4, 4, width=32),
    st.fractions(-3, 3, max_denominator=6),
)
points = st.tuples(numbers, numbers)
lengths = numbers.map(abs)
rings = st.lists(points, min_size=3, max_size=6, unique=True).map(tuple)
shapes = st.one_of(
    st.builds(oracle.point, points),
    st.builds(Shape, st.sampled_from(["Segment", "Rect"]), st.tuples(points, points)),
    st.builds(Shape, st.just("Line"), rings.map(lambda ring: ring[:2])),
    st.builds(Shape, st.just("Circle"), st.tuples(points), lengths),
    st.builds(Shape, st.just("Polygon"), rings, holes=st.just(()) | st.tuples(rings)),
)
hulls = rings.map(g.convex_hull)


def answers(a, b):
    a, b = build(a), build(b)
    return g.intersects(a, b), g.covers(a, b), g.covers(b, a)


@seeded
@given(shapes, shapes)
def test_the_verbs_are_symmetric_and_consistent(a, b):
    agreement.check_distance(a, b)
    agreement.check_distance(b, a)
    a, b = build(a), build(b)
    assert g.intersects(a, b) == g.intersects(b, a) == (g.distance(a, b) == 0)
    assert g.covers(a, b) <= g.intersects(a, b)
    assert g.covers(a, a)


@seeded
@given(shapes, shapes)
def test_reversing_a_shape_changes_nothing(a, b):
    reverse = a._replace(points=a.points[::-1], holes=tuple(hole[::-1] for hole in a.holes))
    assert answers(reverse, b) == answers(a, b)


@seeded
@given(shapes, shapes, st.integers(-800, 800))
def test_scaling_by_a_power_of_two_changes_nothing(a, b, exponent):
    def scaled(v):
        return v * 2.0**exponent if isinstance(v, float) else v * oracle.exact(2.0**exponent)

    assert answers(a.mapped(scaled), b.mapped(scaled)) == answers(a, b)


@seeded
@given(shapes, shapes, points)
def test_an_exact_move_changes_nothing(a, b, by):
    by = agreement.map_exact(by)
    assert answers(a.exact().moved(by), b.exact().moved(by)) == answers(a, b)


@seeded
@given(points, points, points)
def test_orientation_is_cyclic_and_antisymmetric(a, b, c):
    assert g.orientation(a, b, c) == g.orientation(b, c, a) == -g.orientation(b, a, c)
    assert (g.ccw(a, b, c) == g.Ccw.ON) == g.intersects(g.Segment(a, b), c)


@seeded
@given(points, shapes, lengths)
def test_a_tolerance_is_a_disk_around_the_point(p, shape, tolerance):
    agreement.check_locate(oracle.point(p), shape, tolerance)
    near = g.intersects(p, build(shape), tolerance=tolerance)
    assert near == g.intersects(g.Circle(p, tolerance), build(shape))


@seeded
@given(shapes, shapes, lengths)
def test_a_tolerance_is_a_distance(a, b, tolerance):
    agreement.check_intersects(a, b, tolerance)


@seeded
@given(hulls, hulls)
def test_the_clipped_part_is_common_and_symmetric(a, b):
    parts = g.intersection(a, b, exact=True)
    assert len(parts) == g.intersects(a, b)
    for part, mirrored in zip(parts, g.intersection(b, a, exact=True), strict=True):
        assert g.covers(a, part) and g.covers(b, part)
        assert g.covers(part, mirrored) and g.covers(mirrored, part)


@seeded
@given(rings, rings, points)
def test_nothing_meets_before_the_time_of_impact(ring, other, velocity):
    a, b = (oracle.convex_hull(list(map(agreement.map_exact, r))) for r in (ring, other))
    b, velocity = b.moved((3, 0)), agreement.map_exact(velocity)
    time = g.time_of_impact(build(a), build(b), velocity)

    def swept(until):
        end = b.moved(oracle.times(until, velocity))
        return oracle.convex_hull(b.points + end.points)

    if time is None:
        assert not oracle.intersects(a, swept(10**60))
    else:
        assert oracle.intersects(a, b.moved(oracle.times(time, velocity)))
        assert time == 0 or not oracle.intersects(a, swept(time * oracle.exact("0.999999999")))


@pytest.mark.parametrize("kinds", PAIRS, ids="-".join)
def test_a_broadcast_batch_equals_its_single_shapes(rng, kinds):
    rows, columns = (
        [random_shape(rng, kind, 6, ["star"]).mapped(lambda v: v / 10) for _ in range(count)]
        for kind, count in zip(kinds, (3, 4))
    )
    a, b = build_batch(rows), build_batch(columns)
    verbs = [g.intersects, g.distance, lambda s, t: g.intersects(s, t, tolerance=0.1)]
    verbs += [g.locate] * (kinds[0] == "Point") + [g.covers] * (kinds[1] == "Point")
    for verb in verbs:
        singles = np.array([[verb(build(s), build(t)) for t in columns] for s in rows])
        for actual, expected in [
            (verb(a[:, None], b), singles),
            (verb(build(rows[0]), b), singles[0]),
            (verb(a, build(columns[0])), singles[:, 0]),
            (verb(a[:1], b), singles[0]),
        ]:
            assert (actual.shape, actual.dtype.kind) == (expected.shape, expected.dtype.kind)
            np.testing.assert_allclose(actual, expected, rtol=4e-15)


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_against_a_polygon_with_holes(rng, kind):
    for _ in range(6):
        polygon = random_shape(rng, "Polygon", 8, ["holed", "tangled"])
        shapes = [random_shape(rng, kind, 2, ["star"]).moved((i % 7, i // 7)) for i in range(21)]
        expected = [float(oracle.distance(polygon, shape)) for shape in shapes]
        batch = build_batch(shapes)
        assert g.intersects(batch, build(polygon)).tolist() == [gap == 0 for gap in expected]
        np.testing.assert_allclose(g.distance(build(polygon), batch), expected, rtol=2e-15)

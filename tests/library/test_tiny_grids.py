"""Predicates and distances against the oracle, single and batched, at every scale."""

from itertools import product

import numpy as np
import pytest

import geomlib as g
from library import agreement, oracle
from library.cases import FRAMES, PAIRS, ROUNDED_FRAMES, build, build_batch, random_pairs
from library.oracle import KINDS, Shape

every_pair = pytest.mark.parametrize("kinds", PAIRS, ids="-".join)
every_frame = pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)


def grid(size):
    return list(product(range(size), repeat=2))


def without_holes(pairs):
    return [tuple(shape._replace(holes=()) for shape in pair) for pair in pairs]


def batches(frame, rows):
    return [build_batch([frame(shape) for shape in column]) for column in zip(*rows)]


def assert_rows(actual, expected, rows):
    wrong = [row for row, got, wanted in zip(rows, actual, expected, strict=True) if got != wanted]
    assert not wrong, f"{len(wrong)} rows differ, first {wrong[0]}"


@pytest.fixture(scope="module")
def segment_table():
    segments = [Shape("Segment", ends) for ends in product(grid(3), repeat=2)]
    return segments, [[oracle.intersects(a, b) for b in segments] for a in segments]


@every_frame
def test_every_pair_of_segments(segment_table, frame):
    segments, expected = segment_table
    batch = build_batch([frame(segment) for segment in segments])
    assert g.intersects(batch[:, None], batch).tolist() == expected


@every_frame
def test_every_triple_of_points(frame):
    points = build_batch([frame(oracle.point(p)) for p in grid(3)])
    a, b, c = points[:, None, None], points[:, None], points
    triples = list(product(grid(3), repeat=3))
    assert_rows(g.orientation(a, b, c).flat, [oracle.orientation(*t) for t in triples], triples)
    assert_rows(g.ccw(a, b, c).flat, [oracle.ccw(*t) for t in triples], triples)


def test_every_triple_of_single_points():
    for triple in product(map(oracle.point, grid(3)), repeat=3):
        agreement.check_turns(*triple)


def test_every_outline_of_four_vertices():
    for first, *others in product(grid(3), repeat=4):
        if first == min(first, *others) and len({first, *others}) >= 3:
            agreement.check_outline(Shape("Polygon", (first, *others)))


@every_pair
def test_single_shapes(rng, kinds):
    frames = list(FRAMES.values())
    for i, pair in enumerate(random_pairs(rng, kinds, 84)):
        meet, covered, gap = oracle.intersects(*pair), oracle.covers(*pair), oracle.distance(*pair)
        for frame in (FRAMES["float"], frames[i % len(frames)], frames[2 + i % 3]):
            a, b = (build(frame(shape)) for shape in pair)
            assert g.intersects(a, b) is meet, (a, b)
            assert g.covers(a, b) is covered, (a, b)
            agreement.assert_distance(g.distance(a, b), gap * frame.scale)


@every_pair
def test_batches(rng, kinds):
    rows = without_holes(random_pairs(rng, kinds, 32))
    meet, near = ([oracle.intersects(*row, t) for row in rows] for t in (0, 1))
    gaps = [oracle.distance(*row) for row in rows]
    for i, frame in enumerate(FRAMES.values()):
        # Numbers that floats cannot hold are slow, so those frames share the rows out.
        share = slice(None) if frame.number is float else slice(i % 8, None, 8)
        a, b = batches(frame, rows[share])
        assert_rows(g.intersects(a, b), meet[share], rows[share])
        assert_rows(g.intersects(a, b, tolerance=frame.length(1)), near[share], rows[share])
        for actual, gap in zip(g.distance(a, b), gaps[share], strict=True):
            agreement.assert_distance(actual, gap * frame.scale)


@every_pair
def test_one_shape_against_a_batch(rng, kinds):
    singles, others = zip(*without_holes(random_pairs(rng, kinds, 8)))
    others = [shape.moved((i, -i)) for i, shape in enumerate(others)]
    single, batch = build(singles[0]), build_batch(others)
    near = [oracle.intersects(singles[0], other, 1) for other in others]
    assert_rows(g.intersects(single, batch, tolerance=1), near, others)
    for actual, other in zip(g.distance(single, batch), others, strict=True):
        agreement.assert_distance(actual, oracle.distance(singles[0], other))


@every_pair
def test_near_misses_on_a_decimal_grid(rng, kinds):
    for frame in ROUNDED_FRAMES.values():
        pairs = [tuple(map(frame, pair)) for pair in random_pairs(rng, kinds, 8)]
        for pair in pairs:
            agreement.check_intersects(*pair, frame.length(rng.randint(0, 1)))
            agreement.check_covers(*pair)
            agreement.check_distance(*pair)
        rows = without_holes(pairs)
        a, b = map(build_batch, zip(*rows))
        gaps = [oracle.distance(s.exact(), t.exact()) for s, t in rows]
        assert_rows(g.intersects(a, b), [gap == 0 for gap in gaps], rows)
        for actual, gap in zip(g.distance(a, b), gaps, strict=True):
            agreement.assert_distance(actual, gap)


@pytest.mark.parametrize(
    "kinds", list(product(["Polygon", "Rect"], ["Polygon", "Rect", "Circle"])), ids="-".join
)
def test_covers_where_the_outline_alone_does_not_decide(rng, kinds):
    """Holes and gaps can lie within b although b's outline is covered."""
    pairs = random_pairs(rng, kinds, 300, styles=("holed", "spiked", "keyhole", "tangled"))
    hard = [(a, b) for a, b in pairs if all(oracle.has(a, p) for p in oracle.vertices(b))][:30]
    assert hard
    for a, b in hard:
        agreement.check_covers(a, b)
        agreement.check_covers(a, a._replace(holes=()))


@pytest.mark.parametrize("kind", KINDS)
def test_locate_every_grid_point(rng, kind):
    points = [(x - 1, y - 1) for x, y in grid(7)]
    frames = list(FRAMES.values())
    for i, (shape,) in enumerate(
        random_pairs(rng, [kind], 51 if kind == "Polygon" else len(frames))
    ):
        frame = frames[i % len(frames)]
        batch, built = build_batch([frame(oracle.point(p)) for p in points]), build(frame(shape))
        rows = [(p, frame(shape)) for p in points]
        for t in (1, 0):
            expected = [oracle.locate(p, shape, t) for p in points]
            assert_rows(g.locate(batch, built, tolerance=frame.length(t)), expected, rows)
        assert_rows(g.covers(built, batch), np.array(expected) >= 0, rows)
        assert_rows(g.intersects(batch, built), np.array(expected) >= 0, rows)
        for p in rng.sample(points, 6):
            agreement.check_locate(frame(oracle.point(p)), frame(shape), frame.length(i % 3))


@pytest.mark.parametrize("kind", KINDS)
def test_locate_in_a_batch_of_shapes(rng, kind):
    rows = without_holes(random_pairs(rng, ["Point", kind], 60))
    on, near = ([oracle.locate(p.points[0], shape, t) for p, shape in rows] for t in (0, 1))
    for frame in FRAMES.values():
        points, shapes = batches(frame, rows)
        assert_rows(g.locate(points, shapes), on, rows)
        assert_rows(g.locate(points, shapes, tolerance=frame.length(1)), near, rows)
        assert_rows(g.covers(shapes, points), np.array(on) >= 0, rows)


@every_pair
def test_mixed_number_types(rng, kinds):
    """Tenths as floats, Decimals, strings and Fractions: each means exactly what it holds."""
    tenths = [FRAMES["Decimal"], ROUNDED_FRAMES["float tenths"], FRAMES["thirds"], FRAMES["int"]]
    tenths += [FRAMES["decimal strings"]._replace(shift=0)]
    for pair in random_pairs(rng, kinds, 12):
        a, b = (rng.choice(tenths)(shape) for shape in pair)
        agreement.check_intersects(a, b)
        agreement.check_covers(a, b)
        agreement.check_distance(a, b)
        rows = without_holes([(a, b)])
        expected = oracle.intersects(*(shape.exact() for shape in rows[0]))
        assert_rows(g.intersects(*map(build_batch, zip(*rows))), [expected], rows)

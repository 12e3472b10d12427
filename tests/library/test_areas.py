"""`overlap_area` against the oracle, and batches of areas against single shapes."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import geomlib as g
from geomlib import Polygon, Rect, area, overlap_area
from library import oracle
from library.cases import FRAMES, ROUNDED_FRAMES, build, build_batch, random_pairs, wavy_ring
from library.oracle import KINDS

AREAS = list(product(["Polygon", "Rect"], repeat=2))


def clear_pairs(rng, kinds, count, styles):
    pairs = random_pairs(rng, kinds, count, styles)
    return [p for p in pairs if all(s.kind != "Polygon" or oracle.has_clear_area(s) for s in p)]


@pytest.mark.parametrize("kinds", AREAS, ids="-".join)
def test_single_shapes_share_the_cells_that_lie_in_both(rng, kinds):
    for a, b in clear_pairs(rng, kinds, 20, ["convex", "star", "holed", "flat"]):
        cells = [(oracle.middle(cell), cell) for cell in oracle.cells(a, b)]
        inside = [cell for p, cell in cells if oracle.filled(p, a) and oracle.filled(p, b)]
        assert overlap_area(build(a), build(b)) == sum(map(oracle.cell_area, inside)), (a, b)


@pytest.mark.parametrize("kinds", AREAS, ids="-".join)
@pytest.mark.parametrize("name", ["int", "thirds", "plus 2^48", "float tenths"])
def test_a_batch_of_overlaps_is_its_members(rng, kinds, name):
    frame = (FRAMES | ROUNDED_FRAMES)[name]
    styles = ["convex"] if name in ROUNDED_FRAMES else ["convex", "star"]
    pairs = [tuple(map(frame, pair)) for pair in clear_pairs(rng, kinds, 25, styles)]
    expected = np.array([float(overlap_area(*map(build, pair))) for pair in pairs])
    found = overlap_area(*map(build_batch, zip(*pairs)))
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-13 * float(frame.scale) ** 2)
    assert not found[expected == 0].any() and found.any()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["int", "thirds", "plus 2^48"])
def test_a_batch_of_areas_is_its_members(rng, kind, name):
    styles = ["convex", "star", "flat", "scribble"]
    shapes = [FRAMES[name](shape) for (shape,) in clear_pairs(rng, [kind], 25, styles)]
    expected = [float(area(build(shape))) for shape in shapes]
    np.testing.assert_allclose(area(build_batch(shapes)), expected, rtol=1e-14)


def test_a_sliver_keeps_its_digits():
    sliver = [(0.1, 0.1), (0.7, 0.7), (0.4, 0.4 + 1e-13)]
    assert area(Polygon([sliver])).tolist() == [area(Polygon(sliver))]


def test_every_box_against_every_box(generator):
    half = generator.uniform(0.5, 2, (12, 2))
    boxes = g.rotate(Rect(-half, half), generator.uniform(0, 90, 12))
    boxes = g.translate(boxes, generator.uniform(0, 6, (12, 2)))
    table = overlap_area(boxes[:, None], boxes)
    np.testing.assert_allclose(
        table, [[overlap_area(a, b) for b in boxes] for a in boxes], 0, 1e-13
    )
    assert (table <= area(boxes)).all() and 0 < (table == 0).mean() < 1
    assert overlap_area(boxes[:0], boxes[0]).shape == area(boxes[:0]).shape == (0,)


@pytest.mark.parametrize("has_hole", [False, True])
def test_the_cells_of_a_grid_share_out_a_polygon(generator, has_hole):
    holes = [wavy_ring(generator, 5, 60)] * has_hole
    shape, lows = Polygon(wavy_ring(generator, 40, 300), holes), np.mgrid[-2:2, -2:2].T * 250
    assert overlap_area(shape, Rect(lows, lows + 250)).sum() == pytest.approx(area(shape))


@pytest.mark.parametrize(
    "ring",
    [
        [(0, 0), (2, 2), (2, 0), (0, 2), (0, 1)],
        [(0, 0), (5, 3), (-1, 3), (4, 0), (2, 5)],  # a pentagram
        [(0, 0), (4, 4), (4, 4), (4, 0), (0, 2)],
    ],
)
def test_a_member_that_crosses_itself_is_refused_with_its_index(ring):
    batch = Polygon([[(0, 0), (1, 0), (2, 1), (1, 2), (0, 1)], ring])
    with pytest.raises(ValueError, match="index 1, shape has no clear area"):
        area(batch)
    with pytest.raises(ValueError, match="b has no clear area"):
        overlap_area(Rect((0, 0), (1, 1)), batch)


def test_the_answer_follows_the_input():
    wedge = Polygon([(0, 0), (3, 0), (0, 1)])
    assert overlap_area(wedge, Rect((0, 0), (1, 1))) == Fraction(5, 6)
    assert overlap_area(wedge, Rect((0, 0), (1.0, 1))) == 5 / 6
    assert overlap_area(wedge, Rect((0, 0), (1.0, 1)), exact=True) == Fraction(5, 6)


def test_the_area_of_an_intersection_points_to_overlap_area():
    for other in Rect((1, 1), (3, 3)), Rect((5, 5), (6, 6)):
        with pytest.raises(TypeError, match="overlap_area"):
            area(g.intersection(Rect((0, 0), (2, 2)), other))

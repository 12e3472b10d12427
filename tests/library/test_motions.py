"""`translate`, `rotate` and the length of a vector."""

import math
from fractions import Fraction

import numpy as np
import pytest

import geomlib as g
from geomlib import Circle, Point, Polygon, Rect, Segment, rotate, translate
from library import oracle
from library.cases import FRAMES, ROUNDED_FRAMES, build, build_batch, describe, random_shape
from library.oracle import KINDS

NAMES = ["int", "float", "thirds", "int past 2^64"]


@pytest.mark.parametrize("kind", KINDS)
def test_translate(rng, kind):
    for frame in map(FRAMES.get, NAMES):
        shapes = [random_shape(rng, kind) for _ in range(3)]
        offset = frame.length(3), frame.length(-1)
        for shape in shapes:
            assert translate(build(frame(shape)), offset) == build(frame(shape.moved((3, -1))))
        shapes = [frame(shape._replace(holes=())) for shape in shapes]
        members, offsets = list(map(build, shapes)), [offset, (0, 0), offset[::-1]]
        assert list(translate(build_batch(shapes), offsets)) == list(
            map(translate, members, offsets)
        )
        assert list(translate(members[0], offsets)) == [translate(members[0], o) for o in offsets]


def quarter_turned(shape, about):
    def ring(points):
        return tuple(oracle.add(about, (about[1] - y, x - about[0])) for x, y in points)

    if shape.kind == "Rect" and not oracle.is_flat(shape):
        shape = oracle.Shape("Polygon", tuple(oracle.vertices(shape)))
    elif shape.kind == "Rect":
        shape = oracle.Shape("Segment", describe(build(shape)).points)
    return shape._replace(points=ring(shape.points), holes=tuple(map(ring, shape.holes)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_quarter_turn_is_exact_or_rounded_once(rng, kind):
    for frame in [*map(FRAMES.get, NAMES), ROUNDED_FRAMES["float tenths"]]:
        shape, about = frame(random_shape(rng, kind)), frame(oracle.point((7, 2)))
        expected = quarter_turned(shape.exact(), about.exact().points[0])
        expected = build(expected.mapped(float) if frame.number is float else expected)
        for degrees in 90, -270.0, "450", 360 * 10**30 + 90:
            assert rotate(build(shape), degrees, about.points[0]) == expected


def test_other_angles_and_batches_of_them():
    angles = [0, 30, 90, 135, -100.5, 720.25]
    turned = rotate((3.1, 1), angles, about=(1.1, 1))
    for p, degrees in zip(turned, angles):
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        assert math.dist(p, (1.1 + 2 * x, 1 + 2 * y)) < 1e-14
        assert math.dist(p, rotate((3.1, 1), degrees, about=(1.1, 1))) < 1e-15
    assert turned[0] == Point(3.1, 1)
    boxes = rotate(Rect((0, 0), (2, 1)), [[0], [180]], about=[(0, 0), (1, 0), (2, 0)])
    assert boxes.batch_shape == (2, 3)
    assert boxes[1, 2] == Polygon([(4, 0), (2, 0), (2, -1), (4, -1)])
    assert rotate(Circle((1, 0), 5), [90, 180]) == Circle([(0, 1), (-1, 0)], 5)


def test_what_cannot_be_a_batch_is_refused():
    yard = Polygon([(0, 0), (9, 0), (0, 9)], [[(1, 1), (2, 1), (1, 2)]])
    with pytest.raises(ValueError, match="holes"):
        translate(yard, [(0, 0), (1, 1)])
    with pytest.raises(ValueError, match="shape and offset have batch shapes"):
        translate(Segment(np.zeros((3, 2)), (1, 1)), np.zeros((2, 2)))
    with pytest.raises(ValueError, match="index 1 is a Rect with no area"):
        rotate(Rect((0, 0), [(1, 1), (1, 0)]), 45)
    with pytest.raises(ValueError, match="degrees is nan"):
        rotate(yard, math.nan)


def test_a_turned_box_with_a_vertex_on_its_side_serves_as_convex():
    paddle = Polygon([(-40, -5), (0, -5), (40, -5), (40, 5), (-40, 5)])
    paddles, ball = rotate(paddle, np.arange(1, 90, 7)), Circle((0, 0), 1)
    assert not all(map(g.is_convex, paddles))
    assert g.contact(paddles, ball).depth == pytest.approx(6)
    for turned in paddles:
        assert len(g.intersection(turned, Rect((-50, -50), (50, 50)))) == 1
        assert g.impact(Rect((99, -99), (100, 99)), turned, (1, 0)).normal == Point(-1, 0)


def test_length():
    assert abs(Point(3, -4)) == 5 and type(abs(Point(3, -4))) is float
    assert abs(Point([3, 0], [[4], [0]])).tolist() == [[5, 4], [3, 0]]
    assert abs(Point([Fraction(3, 10), 10**400], "0.4")).tolist() == [0.5, math.inf]
    assert abs(Point(3 * 2.0**1000, 4 * 2.0**1000)) == 5 * 2.0**1000


@pytest.mark.parametrize("shape", [g.Polygon([(0, 0), (1, 0), (0, 1)]), g.Line((0, 0), (1, 1))])
def test_a_shape_that_rounding_collapses_is_refused_for_that_reason(shape):
    for offset in (1e17, 1e17), [(0, 0), (1e17, 1e17)]:
        with pytest.raises(ValueError, match="shape is too small for floats"):
            g.translate(shape, offset)


def test_a_rectangles_center_and_edges():
    box = Rect((0, 0), (3, 2))
    assert box.center == Point("1.5", 1) and box.edges == g.Polygon(box.vertices).edges
    assert Rect((1e308, 0.1), (1.5e308, 0.2)).center == Point(1.25e308, (0.1 + 0.2) / 2)
    boxes = Rect([(0, 0), (1, 1)], (3.0, 2))
    assert list(boxes.center) == [each.center for each in boxes]
    assert [edge[1] for edge in boxes.edges] == list(boxes[1].edges)

"""A kind of shape that a verb does not know gets an error, and never a guess."""

import pytest

import geomlib as g

KNOWN = [
    g.Point(1, 1),
    g.Segment((0, 0), (2, 2)),
    g.Line((0, 0), (2, 2)),
    g.Ray((0, 0), (2, 2)),
    g.Rect((0, 0), (3, 3)),
    g.Circle((1, 1), 2),
    g.Polygon([(0, 0), (5, 0), (0, 5)]),
]
OF_TWO = [
    g.intersects,
    g.distance,
    g.covers,
    g.locate,
    g.intersection,
    g.crossings,
    g.relation,
    g.separating_axis,
    g.penetration,
    g.line_parameters,
    g.contact,
    g.closest_points,
    g.raycast,
    g.overlap_area,
    lambda a, b: g.impact(a, b, (1, 0)),
    lambda a, b: g.time_of_impact(a, b, (1, 0)),
    lambda a, b: g.intersecting_pairs([a, b]),
]


class Stub(g.Shape):
    """It holds two points, as a segment does, but says nothing about itself."""

    def __init__(self):
        self._parts, self._batch_shape = ((1, 1), (2, 2)), ()


class Endless(Stub):
    """It says what it is made of, but has no rows in the table of pairs."""

    _dimension, _bounded = 1, False

    def _convex_corners(self):
        return list(self._parts)


@pytest.mark.parametrize("verb", OF_TWO)
def test_a_verb_of_two_shapes_refuses_a_stub(verb):
    for other in [*KNOWN, Stub()]:
        for pair in (Stub(), other), (other, Stub()):
            with pytest.raises(TypeError, match="Stub|must be a"):
                verb(*pair)


@pytest.mark.parametrize("verb", [g.area, g.is_convex, g.is_simple])
def test_a_verb_of_one_shape_refuses_a_stub(verb):
    with pytest.raises(TypeError, match="no algorithm for a Stub"):
        verb(Stub())


def test_covers_goes_by_what_a_shape_says_of_itself():
    _, _, line, _, rect, _, _ = KNOWN
    assert g.covers(line, Endless()) and not g.covers(rect, Endless())
    with pytest.raises(TypeError, match="no algorithm"):
        g.covers(Endless(), line)


def test_a_subclass_of_a_known_shape_is_that_shape():
    class Wall(g.Segment):
        pass

    assert g.intersects(Wall((0, 2), (2, 0)), KNOWN[1])

"""The right answers where the two source articles slip, and where other libraries' users do."""

from fractions import Fraction

import pytest

import geomlib as g
from geomlib import Circle, Line, Location, Point, Polygon, Rect, Relation, Segment

CORNERS = [(0, 0), (2, 0), (2, 2), (0, 2)]
SQUARE = Polygon(CORNERS)


def test_parallel_lines_are_apart():
    assert not g.intersects(Line((0, 0), (1, 0)), Line((0, 1), (1, 1)))


def test_collinear_segments_share_a_segment():
    common = g.intersection(Segment((0, 0), (2, 0)), Segment((3, 0), (1, 0)))
    assert common == (Segment((1, 0), (2, 0)),)


def test_a_segment_that_continues_an_edge_is_not_covered():
    assert not g.covers(Polygon([(0, 0), (1, 0), (0, 1)]), Segment((1, 0), (2, 0)))


def test_a_zero_length_segment_inside_another_meets_it():
    assert g.intersects(Segment((0, 0), (2, 0)), Segment((1, 0), (1, 0)))


def test_small_parallel_segments_are_apart():
    assert not g.intersects(Segment((0, 0), (1e-6, 0)), Segment((0, 1e-6), (1e-6, 1e-6)))


@pytest.mark.parametrize("tolerance", [0, 1e-9])
def test_a_point_in_the_thin_ellipse_is_off_the_segment(tolerance):
    assert not g.intersects((2000, 1), Segment((0, 0), (4001, 2)), tolerance=tolerance)


def test_a_long_segment_meets_a_small_circle_on_it():
    assert g.intersects(Segment((0, 0), (6e6, 6e6)), Circle((1e6, 1e6), 1))


def test_decimal_circles_are_tangent_and_their_floats_are_apart():
    floats = Circle((0, 0), 0.1), Circle((0.8, 0), 0.7)
    decimals = Circle((0, 0), "0.1"), Circle(("0.8", 0), "0.7")
    assert g.relation(*floats) is Relation.SEPARATE
    assert g.relation(*floats, tolerance=1e-9) is Relation.TANGENT_OUTSIDE
    assert g.relation(*decimals) is Relation.TANGENT_OUTSIDE


def test_equal_circles_are_identical():
    assert g.relation(Circle((0, 0), 1), Circle((0, 0), 1)) is Relation.IDENTICAL


@pytest.mark.parametrize("tolerance", [0, 1e-9])
def test_a_point_outside_a_small_circle(tolerance):
    assert g.locate((9e-6, 0), Circle((0, 0), 1e-6), tolerance=tolerance) is Location.OUTSIDE


def test_a_circle_can_touch_a_polygon_from_outside():
    assert g.relation(Circle((3, 1), 1), SQUARE) is Relation.TOUCHING


def test_a_closing_vertex_keeps_the_incircle():
    assert g.relation(Circle((1, 1), 1), Polygon([*CORNERS, (0, 0)])) is Relation.INCIRCLE


def test_a_rectangle_off_the_diagonal_meets_itself():
    assert g.intersects(Rect.from_size(0, 5, 1, 1), Rect.from_size(0, 5, 1, 1))


def test_one_straddle_is_not_enough():
    assert not g.intersects(Segment((0, 0), (1, 0)), Segment((5, -1), (5, 1)))


def test_lines_meet_beyond_their_defining_points():
    assert g.line_parameters(Line((0, 0), (1, 0)), Line((5, -1), (5, 1))) == (5, Fraction(1, 2))


def test_mu_runs_from_the_end_of_the_second_line():
    parameters = g.line_parameters(Line((0, 0), (4, 0)), Line((1, -1), (1, 3)))
    assert parameters == (Fraction(1, 4), Fraction(3, 4))


def test_a_triangle_in_a_notch_is_apart_and_sat_refuses_the_notch():
    notched, triangle = Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]), Polygon([(2, 1), (2, 2), (1, 2)])
    assert not g.intersects(notched, triangle)
    with pytest.raises(ValueError, match=r"\(1, 1\)"):
        g.separating_axis(notched, triangle)


def test_collinear_segments_have_a_separating_axis():
    a, b = Segment((0, 0), (1, 0)), Segment((2, 0), (3, 0))
    assert not g.intersects(a, b)
    assert g.separating_axis(a, b).x != 0


def test_triangles_at_map_sized_coordinates_are_apart():
    rings = [(1, 3), (3, 0), (3, 1)], [(0, 1), (1, 1), (1, 2)]
    a, b = (Polygon([(x + 4e6, y + 4e6) for x, y in ring]) for ring in rings)
    assert not g.intersects(a, b)
    assert g.separating_axis(a, b) is not None


def test_minus_y_x_is_a_counter_clockwise_turn():
    assert g.ccw((0, 0), (1, 0), (0, 1)) is g.Ccw.LEFT


def test_the_five_values_of_ccw():
    points = [(1, 1), (1, -1), (-1, 0), (3, 0), (1, 0)]
    assert [g.ccw((0, 0), (2, 0), p) for p in points] == [1, -1, 2, -2, 0]


def test_a_crossing_lies_on_both_its_segments():
    a, b = Segment((0, 0), (1, 1)), Segment((0, 1), (2, 0))
    (crossing,) = g.intersection(a, b)
    assert crossing == Point(Fraction(2, 3), Fraction(2, 3))
    assert g.covers(a, crossing) and g.covers(b, crossing)


def test_a_typed_decimal_is_on_its_line_as_text_or_with_a_tolerance():
    segment = Segment((0, 0), (3, 1))
    assert not g.intersects((0.3, 0.1), segment)
    assert g.intersects(("0.3", "0.1"), segment)
    assert g.intersects((0.3, 0.1), segment, tolerance=1e-9)


@pytest.mark.parametrize("ring", [CORNERS, CORNERS[::-1]])
def test_every_side_is_boundary_in_either_winding(ring):
    for midpoint in [(1, 0), (2, 1), (1, 2), (0, 1)]:
        assert g.locate(midpoint, Polygon(ring)) is Location.BOUNDARY


def test_a_point_in_a_hole_is_outside():
    frame = Polygon(Rect((0, 0), (6, 6)).vertices, holes=[Rect((2, 2), (4, 4)).vertices])
    assert g.locate((3, 3), frame) is Location.OUTSIDE


def test_a_zero_length_segment_is_not_a_column():
    assert not g.intersects(Segment((2, 3), (2, 3)), (2, 9))


def test_a_bow_tie_is_noticed():
    bow_tie = Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])
    assert not g.is_simple(bow_tie)
    with pytest.raises(ValueError, match=r"\(1(\.0)?, 1(\.0)?\)"):
        g.area(bow_tie)


def test_the_push_clears_a_contained_shadow():
    assert g.penetration(Rect((0, 0), (10, 10)), Rect((1, 4), (3, 6))) == Point(-3, 0)


def test_inner_tangency_is_on_the_same_side_in_either_order():
    small, large = Circle((0, 0), 1), Circle((2, 0), 3)
    assert g.crossings(small, large) == g.crossings(large, small) == (Point(-1, 0),)


def test_negative_rectangle_sizes_meet():
    assert g.intersects(Rect.from_size(0, 0, 4, 4), Rect.from_size(5, 5, -3, -3))


@pytest.mark.parametrize("inner", [Circle((1, 1), 1), Segment((0, 0), (1, 1)), SQUARE])
def test_a_wholly_contained_shape_meets_its_container(inner):
    outer = Polygon([(-50, -50), (50, -50), (0, 50)])
    assert g.intersects(outer, inner) and g.intersects(inner, outer)

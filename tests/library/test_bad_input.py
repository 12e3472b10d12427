"""Bad input gets a ValueError or TypeError that names its cause, from every entry point."""

from decimal import Decimal
from math import inf, nan

import numpy as np
import pytest

import geomlib as g
from geomlib import Circle, Line, Point, Polygon, Rect, Segment

TRIANGLE = Polygon([(0, 0), (4, 0), (0, 4)])
NOTCHED = Polygon([(0, 0), (9, 0), (2, 3), (0, 9)])
DISK, LINE = Circle((0, 0), 1), Line((0, 0), (1, 1))

TAKES_A_POINT = {
    "Segment": lambda p: Segment((0, 0), p),
    "Line": lambda p: Line(p, (7, 7)),
    "Rect": lambda p: Rect((0, 0), p),
    "Circle": lambda p: Circle(p, 1),
    "Polygon": lambda p: Polygon([(5, 5), (7, 5), p]),
    "hole": lambda p: Polygon(TRIANGLE.vertices, [[(5, 5), (7, 5), p]]),
    "dot": lambda p: g.dot(p, (1, 1)),
    "cross": lambda p: g.cross((1, 1), p),
    "orientation": lambda p: g.orientation((0, 0), p, (1, 1)),
    "ccw": lambda p: g.ccw((0, 0), (1, 1), p),
    "intersects": lambda p: g.intersects(p, TRIANGLE),
    "covers": lambda p: g.covers(TRIANGLE, p),
    "locate": lambda p: g.locate(p, DISK),
    "distance": lambda p: g.distance(LINE, p),
    "intersection": lambda p: g.intersection(p, LINE),
    "separating_axis": lambda p: g.separating_axis(TRIANGLE, p),
    "penetration": lambda p: g.penetration(p, DISK),
    "time_of_impact": lambda p: g.time_of_impact(TRIANGLE, TRIANGLE, p),
    "convex_hull": lambda p: g.convex_hull([(0, 0), (1, 1), p]),
    "intersecting_pairs": lambda p: g.intersecting_pairs([DISK, p]),
}
TAKES_A_LENGTH = {
    "radius": lambda r: Circle((0, 0), r),
    "tolerance of intersects": lambda t: g.intersects(DISK, LINE, tolerance=t),
    "tolerance of pairs": lambda t: g.intersecting_pairs([DISK, LINE], tolerance=t),
    "tolerance of locate": lambda t: g.locate((0, 0), TRIANGLE, tolerance=t),
    "tolerance of relation": lambda t: g.relation(DISK, DISK, tolerance=t),
}
NOT_FINITE = "(?i)finite|nan|inf"
BAD_NUMBERS = [
    (nan, NOT_FINITE),
    (-inf, NOT_FINITE),
    (np.float32("inf"), NOT_FINITE),
    (Decimal("NaN"), NOT_FINITE),
    (Decimal("sNaN"), NOT_FINITE),
    ("inf", NOT_FINITE),
    ("three", "three"),
    ("1/0", "1/0"),
    (None, "None"),
    (1j, "complex|1j"),
    ("1e99999999", "exponent"),
    ("1e-99999999", "exponent"),
    (Decimal("1e99999999"), "exponent"),
]
NOT_POINTS = [(1, 2, 3), (1,), 5, None, "12", b"12", {1, 2}, {"x": 1, "y": 2}, [(1, 2), (3,)]]

# Each verb with good arguments, and whether it takes batches.
CALLS = [
    (g.intersects, (TRIANGLE, DISK), True),
    (g.distance, (TRIANGLE, DISK), True),
    (g.locate, (Point(0, 0), DISK), True),
    (g.line_parameters, (LINE, LINE), True),
    (g.covers, (TRIANGLE, DISK), False),
    (g.intersection, (LINE, TRIANGLE), False),
    (g.crossings, (DISK, LINE), False),
    (g.relation, (DISK, TRIANGLE), False),
    (g.separating_axis, (TRIANGLE, DISK), False),
    (g.penetration, (TRIANGLE, DISK), False),
    (lambda a, b: g.time_of_impact(a, b, (1, 0)), (TRIANGLE, TRIANGLE), False),
    (g.area, (TRIANGLE,), True),
    (g.overlap_area, (TRIANGLE, TRIANGLE), True),
    (g.is_convex, (TRIANGLE,), False),
    (g.is_simple, (TRIANGLE,), False),
]
CONVEX_ONLY = [
    g.separating_axis,
    g.penetration,
    g.contact,
    lambda a, b: g.time_of_impact(a, b, (1, 0)),
]


def refused(match):
    return pytest.raises((TypeError, ValueError), match=match)


def batch_like(shape, count):
    starts = np.zeros((count, 2))
    return {
        Point: Point(*starts.T),
        Line: Line(starts, starts + 1),
        Circle: Circle(starts, 1),
        Polygon: Polygon(starts[:, None] + [(0, 0), (1, 0), (0, 1)]),
    }[type(shape)]


def replacing_each(arguments, replacement):
    for i, argument in enumerate(arguments):
        yield *arguments[:i], replacement(argument), *arguments[i + 1 :]


@pytest.mark.parametrize("entry", TAKES_A_POINT)
def test_a_bad_coordinate(entry):
    for number, cause in BAD_NUMBERS:
        with refused(cause):
            TAKES_A_POINT[entry]((1.5, number))


@pytest.mark.parametrize(("number", "cause"), BAD_NUMBERS, ids=repr)
def test_a_bad_coordinate_among_floats(number, cause):
    for bad in (1.5, number), (number, 1.5), (number, number):
        for ring in [bad] * 3, [(5.0, 5.0), (7.0, 5.0), bad]:
            with refused(cause):
                Polygon(ring)


@pytest.mark.parametrize(("number", "cause"), BAD_NUMBERS, ids=repr)
def test_a_bad_number_on_its_own(number, cause):
    calls = [
        lambda v: Point(v, 0),
        lambda v: Point([0, v], 0),
        lambda v: Rect.from_size(0, 0, v, 1),
    ]
    for call in [*calls, *TAKES_A_LENGTH.values()]:
        with refused(cause):
            call(number)


@pytest.mark.parametrize("entry", TAKES_A_POINT)
def test_something_that_is_not_a_point(entry):
    for thing in NOT_POINTS:
        if thing is None and entry == "intersecting_pairs":
            continue  # a row whose geometry is missing
        with refused(r"(?i)\(x, y\)|point|shape|ragged|length|tuple"):
            TAKES_A_POINT[entry](thing)


@pytest.mark.parametrize("entry", TAKES_A_LENGTH)
def test_a_negative_length(entry):
    for length in (-1, -5e-324, "-1e-400"):
        with pytest.raises(ValueError, match=entry.split()[0]):
            TAKES_A_LENGTH[entry](length)


@pytest.mark.parametrize("bad", [nan, inf])
@pytest.mark.parametrize("dtype", [float, np.float32, object])
def test_the_error_gives_the_index_in_a_batch(bad, dtype):
    points = np.ones((50, 2), dtype)
    points[37, 1] = bad
    names = ["Segment", "Line", "Rect", "Circle", "orientation", "ccw", "intersects", "locate"]
    calls = [TAKES_A_POINT[name] for name in [*names, "covers", "distance"]]
    calls += [lambda p: Point(*p.T), lambda p: Circle((0, 0), p[:, 1]), Polygon, g.convex_hull]
    for call in calls:
        with pytest.raises(ValueError, match="37"):
            call(points)


def test_one_bad_shape_in_a_batch_is_found():
    ones = np.ones(50)
    ones[37] = 0
    with pytest.raises(ValueError, match="37"):
        Circle((0, 0), ones - 0.5)
    with pytest.raises(ValueError, match="37"):
        Line((0, 0), Point(ones, 0))
    with pytest.raises(ValueError, match="37"):
        Polygon(np.array([[(0, 0), (1, 0), (0, 0), (0, one)] for one in ones]))


def test_the_error_names_the_argument():
    for name, call in [
        ("end", lambda: Segment((0, 0), (nan, 0))),
        ("center", lambda: Circle((0, 0, 0), 1)),
        ("hole", lambda: Polygon(TRIANGLE.vertices, [[(1, 1), (2, 2)]])),
        ("velocity", lambda: g.time_of_impact(TRIANGLE, TRIANGLE, (inf, 0))),
        ("width", lambda: Rect.from_size(0, 0, nan, 1)),
    ]:
        with refused(name):
            call()


def test_a_masked_value_is_not_read_as_data():
    with refused("(?i)mask"):
        Point(np.ma.array([1.0, 2.0], mask=[False, True]), [0, 0])


@pytest.mark.parametrize("values", [np.ones(2, complex), np.ones(2, "datetime64[D]")], ids=str)
def test_an_array_of_the_wrong_type(values):
    with refused("(?i)number"):
        Point(values, values)


def test_a_line_needs_two_points():
    with pytest.raises(ValueError, match="(?i)distinct|different|equal"):
        Line((1, 2), (1.0, "2"))


@pytest.mark.parametrize("ring", [[], [(0, 0)], [(0, 0), (1, 1), (0, 0)], [(0, 0), (1, 1)] * 3])
def test_a_polygon_needs_three_distinct_vertices(ring):
    with pytest.raises(ValueError, match="three|3"):
        Polygon(ring)


def test_a_hull_needs_a_point():
    with pytest.raises(ValueError, match="(?i)point"):
        g.convex_hull([])


def test_one_ring_is_not_a_list_of_holes():
    with refused("hole"):
        Polygon(NOTCHED.vertices, holes=[(1, 1), (2, 1), (1, 2)])


def test_batches_of_different_lengths():
    three, four = np.ones((3, 2)), np.zeros((4, 2))
    calls = [Segment, Line, Rect, g.intersects, g.distance, g.covers, g.locate, g.dot]
    calls += [lambda a, b: Point(a[:, 0], b[:, 0]), lambda a, b: Circle(a, b[:, 0])]
    for call in [*calls, lambda a, b: g.orientation(a, b, (0, 0))]:
        with pytest.raises(ValueError, match=r"(?s)3.*4"):
            call(three, four)


@pytest.mark.parametrize(("verb", "arguments", "broadcasts"), CALLS)
def test_every_verb_checks_every_argument(verb, arguments, broadcasts):
    for thing in (None, "circle", object(), Circle):
        for bad in replacing_each(arguments, lambda _, thing=thing: thing):
            with refused("(?i)shape|point|line|circle|polygon"):
                verb(*bad)
    if not broadcasts:
        for bad in replacing_each(arguments, lambda shape: batch_like(shape, 3)):
            with refused("(?i)batch|single"):
                verb(*bad)


def test_a_shape_of_the_wrong_kind():
    for wanted, call in [
        ("line", lambda: g.line_parameters(LINE, DISK)),
        ("circle", lambda: g.crossings(TRIANGLE, LINE)),
        ("circle|polygon", lambda: g.relation(DISK, LINE)),
        ("circle", lambda: g.relation(TRIANGLE, TRIANGLE)),
        ("point", lambda: g.locate(LINE, DISK)),
        ("point", lambda: g.orientation(LINE, (0, 0), (1, 1))),
        ("line", lambda: g.time_of_impact(LINE, TRIANGLE, (1, 0))),
    ]:
        with refused(f"(?i){wanted}"):
            call()


@pytest.mark.parametrize("verb", CONVEX_ONLY)
def test_a_concave_polygon_is_refused_with_its_reflex_vertex(verb):
    for concave in (NOTCHED, Polygon(NOTCHED.vertices[::-1])):
        for pair in ((concave, TRIANGLE), (TRIANGLE, concave)):
            with pytest.raises(ValueError, match=r"\(2, 3\)"):
                verb(*pair)


@pytest.mark.parametrize("verb", CONVEX_ONLY)
def test_a_pentagram_or_a_hole_is_not_convex_either(verb):
    star = Polygon([(0, 10), (6, -8), (-10, 3), (10, 3), (-6, -8)])
    for shape in (star, Polygon(TRIANGLE.vertices, [[(1, 1), (2, 1), (1, 2)]])):
        with pytest.raises(ValueError, match="convex"):
            verb(shape, TRIANGLE)


def test_a_common_part_that_no_shape_can_hold():
    for other in (Circle((1, 0), 1), TRIANGLE, Rect((0, 0), (4, 4))):
        with refused("crossings"):
            g.intersection(DISK, other)


@pytest.mark.parametrize(
    ("remedy", "call"),
    [
        ("single", lambda: len(DISK)),
        ("single", lambda: DISK[0]),
        ("dot or cross", lambda: Point(1, 2) * Point(1, 2)),
        ("number", lambda: Point(1, 2) / Point(1, 2)),
        ("vertices", lambda: Polygon(TRIANGLE)),
        ("holes", lambda: Polygon(TRIANGLE.vertices, holes=3)),
        ("list of Polygons", lambda: Polygon([TRIANGLE.vertices] * 2, [NOTCHED.vertices])),
        ("three|3", lambda: Polygon(np.arange(8).reshape(2, 2, 2))),
        ("intersecting_pairs", lambda: g.intersects([DISK, TRIANGLE], LINE)),
        ("batch or a list", lambda: g.intersecting_pairs(DISK)),
        ("batch or a list", lambda: g.intersecting_pairs(None)),
        ("one dimension", lambda: g.intersecting_pairs(Point(np.ones((2, 2)), 0))),
        ("single", lambda: g.line_parameters(batch_like(LINE, 2), LINE, exact=True)),
    ],
)
def test_a_likely_mistake_is_told_its_remedy(remedy, call):
    with refused(remedy):
        call()


def test_a_decimal_is_read_up_to_the_stated_limit():
    assert Point("1e4000", "7" * 4000).x == 10**4000
    for text in "1e4001", "1e-4001", "0." + "7" * 4001:
        with refused("4000"):
            Point(text, 0)


@pytest.mark.parametrize("value", [True, np.timedelta64(1, "s")], ids=repr)
def test_a_truth_value_or_a_duration_is_no_coordinate(value):
    for x in value, np.array([value]):
        with refused("real number"):
            Point(x, 0)


def test_minus_infinity_is_found_in_a_batch():
    with refused("index 1 is -inf"):
        Point(np.array([0, -inf]), 0)


def test_a_tolerance_is_one_number():
    assert g.intersects(DISK, (2, 0), tolerance=np.array(1))
    with refused("one real number"):
        g.intersects(DISK, (2, 0), tolerance=np.array([1, 2]))


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("x of a is nan", lambda: g.orientation((nan, 0), (0, 0), (0, 0))),
        ("x of b is nan", lambda: g.orientation((0, 0), (nan, 0), (0, 0))),
        ("y is inf", lambda: Point(0.0, inf)),
        ("u and v have batch shapes", lambda: g.dot(np.ones((3, 2)), np.ones((4, 2)))),
        ("operands have batch shapes", lambda: Point([1, 2], 0) + Point([1, 2, 3], 0)),
        ("not a Circle", lambda: g.line_parameters(LINE, DISK)),
        ("point such as .*, not a Line", lambda: Segment(LINE, (0, 0))),
        ("is nan", lambda: Polygon([(0.0, 0.0), (1.0, 0.0), (nan, 1.0)])),
        ("list of shapes", lambda: g.intersects((DISK, TRIANGLE), LINE)),
        ("not the tuple", lambda: g.crossings((0, 0), LINE)),
        ("try its .vertices", lambda: g.convex_hull(TRIANGLE)),
        ("not a single point", lambda: Polygon(np.array([1, 2]))),
        ("one ring", lambda: Polygon(NOTCHED.vertices, [[TRIANGLE.vertices] * 2])),
        ("^vertices has fewer", lambda: Polygon(np.zeros((5, 1, 2)))),
        ("tuple, list or array", lambda: Point({1, 2}, 0)),
        (r"a\[1\] has batch", lambda: g.intersecting_pairs([DISK, Point(np.ones((2, 2)), 0)])),
        ("batch or a list", lambda: g.intersecting_pairs("12")),
        ("without a copy", lambda: np.asarray(Point(1, 2), copy=False)),
    ],
)
def test_the_error_says_just_what_is_wrong(message, call):
    with refused(message):
        call()


def test_a_point_is_not_divided_by_zero():
    for divisor in 0.0, [1.0, 0.0]:
        with pytest.raises(ZeroDivisionError, match="Point"):
            Point(1.0, 2.0) / divisor
    assert Point(1, 2) / 1 == Point(1, 2)

"""`impact` and `time_of_impact` against the oracle, and the positions that need a rule."""

from fractions import Fraction
from itertools import cycle, product

import pytest

import geomlib as g
from geomlib import Circle, Line, Point, Polygon, Ray, Rect, Segment, impact
from library import oracle
from library.agreement import map_exact, reports_its_case
from library.cases import FRAMES, build, random_pairs, random_shape
from library.oracle import KINDS, Shape

MOVERS = ("Point", "Segment", "Rect", "Circle", "Polygon")
MOMENT, SLACK = Fraction(1, 10**5), Fraction(1, 10**13)


def aimed_velocity(rng, a, b):
    """Aiming one vertex at another makes hits, and grazing ones, common."""
    aimed = oracle.sub(rng.choice(oracle.vertices(a)), rng.choice(oracle.vertices(b)))
    return rng.choice([aimed, aimed, (rng.randint(-2, 2), rng.randint(-2, 2))])


def at(b, time, velocity):
    return b.moved(oracle.times(Fraction(time), velocity))


def swept(b, velocity):
    """All that b covers in a long time, less its radius."""
    return oracle.convex_hull(oracle.vertices(b) + oracle.vertices(at(b, 10**4, velocity)))


def as_core(shape):
    return Shape("Point", shape.points) if shape.kind == "Circle" else shape


@pytest.mark.parametrize("kinds", [(kind, "Circle") for kind in MOVERS], ids="-".join)
def test_time_of_impact_with_a_circle(rng, kinds):
    for i, pair in enumerate(random_pairs(rng, kinds, 40, ["convex", "flat"])):
        a, b = pair[:: 1 if i % 2 else -1]
        b = b.moved((rng.randint(-4, 4), 4))
        velocity = aimed_velocity(rng, a, b)
        time = g.time_of_impact(build(a), build(b), velocity)
        assert (time is not None) == oracle.intersects(a, swept(b, velocity), b.radius), (a, b)
        assert (time == 0) == oracle.intersects(a, b)
        if time:
            slack = SLACK if type(time) is float else 0
            assert abs(oracle.depth(a, at(b, time, velocity))) <= slack, (a, b, velocity)
            assert not oracle.intersects(a, at(b, time - MOMENT, velocity))


def goes_deeper(a, b, time, velocity):
    before, after = (oracle.depth(a, at(b, time + step, velocity)) for step in (0, MOMENT))
    return after > max(before, 0) + SLACK


@reports_its_case
def check_convex_impact(a, b, velocity, frame):
    found = impact(build(frame(a)), build(frame(b)), tuple(map(frame.length, velocity)))
    if oracle.intersects(a, b):
        expected = goes_deeper(a, b, 0, velocity)
    else:
        expected = (oracle.depth(a, swept(b, velocity)) + b.radius) > 0
        if a.kind in ("Line", "Ray") and not expected:
            expected = oracle.intersects(a, swept(b, velocity)) and None
    if expected is not None:
        assert (found is not None) == expected
    if not found:
        return
    time, normal = Fraction(found.time), map_exact(found.normal)
    moved, depth = at(b, time, velocity), max(oracle.depth(a, b), 0)
    assert abs(oracle.depth(a, moved) - depth) <= SLACK
    assert oracle.dot(normal, velocity) < 0
    assert abs(oracle.distance(a, moved.moved(oracle.times(depth + 1, normal))) - 1) <= SLACK
    point = tuple(Fraction(n) / frame.scale - frame.shift for n in found.point)
    assert all(oracle.intersects(shape, oracle.point(point), SLACK) for shape in (a, moved))


@pytest.mark.parametrize("kinds", list(product(KINDS, MOVERS)), ids="-".join)
def test_convex_shapes(rng, kinds):
    frames = [FRAMES[name] for name in ("int", "float", "thirds", "times 2^600", "times 2^-600")]
    for frame, (a, b) in zip(cycle(frames), random_pairs(rng, kinds, 20, ["convex"])):
        b = b.moved(rng.choice([(0, 0), (4, 0), (-2, 4)]))
        if any(s.radius or (oracle.rings(s) and not oracle.is_flat(s)) for s in (a, b)):
            check_convex_impact(a, b, aimed_velocity(rng, a, b), frame)


@pytest.mark.parametrize("kind", ["Rect", "Circle", "Polygon"])
def test_a_concave_polygon_is_hit_where_its_edges_are(rng, kind):
    hits = 0
    for (a,) in random_pairs(rng, ["Polygon"], 60):
        a = a.mapped(lambda n: 3 * n)
        b = random_shape(rng, kind, 2, ["convex"]).moved((rng.randint(-3, 12), rng.randint(-3, 12)))
        if oracle.intersects(a, b) or not g.area(build(b)):
            continue
        velocity = aimed_velocity(rng, a, b)
        found = impact(build(a), build(b), velocity)
        each = [impact(edge, build(b), velocity) for edge in build(a).edges]
        assert (found and found.time) == min([e.time for e in each if e], default=None), (a, b)
        if found:
            hits += 1
            touched = [e.point for e in each if e and e.time == found.time]
            assert g.distance(found.point, build(a)) < 1e-12 and touched
            assert g.dot(found.normal, velocity) < 0
    assert hits > 10


TILES = [Rect((x, -1), (x + 2, 0)) for x in (2, 0, 4)]
ROOM = Polygon([(-9, -9), (9, -9), (9, 9), (-9, 9)], [[(-3, -3), (3, -3), (3, 3), (-3, 3)]])
ELBOW = Polygon([(0, 0), (4, 0), (4, 2), (2, 2), (2, 4), (0, 4)])
JOINT = [Segment((0, 0), (4, 4)), Segment((4, 4), (8, 0))]
BOX = Rect((1, 0), (2, 1))


@pytest.mark.parametrize(
    ("number", "route"), [(int, "usual"), (float, "usual"), (float, "tables")], indirect=["route"]
)
@pytest.mark.parametrize(
    ("a", "b", "velocity", "expected"),
    [
        ([], BOX, (1, 0), None),
        (TILES, BOX, (0, 0), None),
        (TILES, BOX, (1, 0), None),  # sliding over seams
        (TILES, Circle((1, 1), 1), (1, 0), None),
        (TILES, Point(1, 0), (1, 0), None),
        (TILES, BOX, (1, 1), None),  # leaving
        (TILES, BOX, (1, -5), (0, (0, 1))),  # pressing down just at a seam
        (TILES, Point(2, 0), (1, -5), (0, (0, 1))),
        (TILES, Polygon([(2, 0), (3, 2), (1, 2)]), (1, -5), (0, (0, 1))),  # a tip at a seam
        (TILES, Point(2, 3), (0, -1), (3, (0, 1))),  # a point does not slip through a seam
        (TILES, Segment((2, 3), (2, 4)), (0, -1), (3, (0, 1))),
        (TILES, Point(2, 0), (0, -1), (0, (0, 1))),
        (TILES, Point(2, 0), (0, 1), None),
        ([TILES[1], TILES[2]], Rect((2, 1), (4, 2)), (0, -1), None),  # a box fits its gap
        (TILES[1], Point(-1, -1), (1, 1), None),  # grazing a corner
        (TILES[1], Rect((0, "-0.25"), (1, 1)), (0, -1), (0, (0, 1))),  # from an overlap
        (TILES[1], Rect((0, "-0.25"), (1, 1)), (3, 1), None),
        (ROOM, Circle((0, 0), 1), (0, 4), (0.5, (0, -1))),
        (ROOM, Point(0, 0), (2, 1), (1.5, (-1, 0))),
        (ELBOW, Point(3, 5), (-1, -3), (1, (1, 0))),  # into the inner corner
        (ELBOW, Point(5, 2), (-1, 0), (3, (1, 0))),
        (ELBOW, Rect((3, 2), (4, 3)), (-1, 0), (1, (1, 0))),
        (ELBOW, Point(2, 2), (-1, -3), (0, (1, 0))),
        (ELBOW, Point("1.5", "2.25"), (1, 1), None),  # from inside, across a diagonal and out
        (JOINT, Point(4, 0), (0, 1), (4, (0.5**0.5, -(0.5**0.5)))),
        (Segment((5, -1), (5, 1)), Point(0, 0), (1, 0), (5, (-1, 0))),
        (Segment((5, -1), (5, 1)), Point(5, 0), (1, 0), None),  # on it, and so on neither side
        (Segment((0, 0), (2, 2)), Segment((0, 2), (-1, 3)), (1, 0), None),
        (Line((0, 0), (1, 0)), Circle((0, 2), 1), (10**9, -1), (1, (0, 1))),
        (Ray((5, 0), (6, 0)), Rect((0, -1), (1, 1)), (2, 0), (2, (-1, 0))),
        (Rect([(0, 5), (9, 0)], [(1, 6), (10, 1)]), BOX, (1, 0), (7, (-1, 0))),
        ((5, 0), Circle((0, 0), 1), (1, 0), (4, (-1, 0))),
    ],
)
def test_positions_that_need_a_rule(a, b, velocity, expected, number, route):
    found = impact(a, b, tuple(map(number, velocity)))
    assert (found is None) == (expected is None)
    if found:
        assert found.time == pytest.approx(expected[0], abs=1.1e-13)
        assert tuple(found.normal) == pytest.approx(expected[1])


@pytest.mark.parametrize("route", ["usual", "tables"], indirect=True)
def test_the_answer_follows_the_input(route):
    wall, box = Rect((3, 0), (4, 9)), Rect((0, 2), (1, 5))
    assert impact(wall, box, (3, 0)) == g.Impact(Fraction(2, 3), Point(3, "3.5"), Point(-1, 0), 0)
    assert impact(wall, Circle(("0.1", 2), "0.5"), (3, 0)).point == Point(3, 2)
    assert impact(wall, box, ("0.3", 0)).time == Fraction(20, 3)
    assert impact(wall, box, (3.0, 0)).time == 2 / 3
    assert impact(wall, box, (3.0, 0), exact=True).time == Fraction(2, 3)


def test_exact_input_has_no_slack():
    sliver = Fraction(1, 10**30)
    assert impact(TILES, Rect((-2, -sliver), (-1, 1)), (1, 0)).time == 1
    assert impact(TILES, Rect((-2, -1e-30), (-1, 1)), (1, 0), exact=True).time == 1
    assert impact(TILES, Rect((-2, -1e-30), (-1, 1)), (1, 0)) is None


def test_bad_movers():
    with pytest.raises(ValueError, match=r"b must be convex.*\(2, 2\)"):
        impact(TILES, ELBOW, (1, 0))
    with pytest.raises(TypeError, match="b must be a .* not a Line"):
        impact(TILES, Line((0, 0), (1, 1)), (1, 0))
    with pytest.raises(TypeError, match="b is a Rect, but only circles and points move in a batch"):
        impact(TILES, BOX, [(1, 0), (0, 1)])
    with pytest.raises(ValueError, match="b and velocity have batch shapes"):
        impact(TILES, Circle([(0, 0), (1, 1)], 1), [(1, 0)] * 3)
    with pytest.raises(ValueError, match="exact=True needs a single shape"):
        impact(TILES, Circle([(0, 0), (1, 1)], 1), (1, 0), exact=True)


def test_a_point_that_skims_a_floor_is_not_stopped_long_before_the_wall():
    walls = [Segment((0, 0), (8, 0)), Segment((8, 0), (9, 9))]
    assert impact(walls, (1, 56e-14), (1, -72e-15)).time == pytest.approx(7)


def test_a_far_wall_does_not_stop_a_point_visibly_short_of_a_near_one():
    walls = [Segment((2, -1), (2, 1)), Segment((1e15, -1), (1e15, 1))]
    assert 0 < 2 - impact(walls, (0.0, 0.0), (1.0, 0.0)).time < 1.5e-11


def test_a_list_gives_the_earliest_impact_of_its_members(rng):
    hits = 0
    for _ in range(15):
        shapes = [random_shape(rng, rng.choice(MOVERS)) for _ in range(30)]
        shapes = [
            build(s.moved((3 * i + 4, rng.choice([-4, -3, 1, 2])))) for i, s in enumerate(shapes)
        ]
        b, velocity = rng.choice([BOX, Circle((1, 0.5), 0.5)]), (1.0, rng.choice([0, 0.01]))
        each = [impact(shape, b, velocity) for shape in shapes]
        found = impact(shapes, b, velocity)
        assert (found and found.time) == min([e.time for e in each if e], default=None)
        hits += bool(found and each[found.index].time == found.time)
    assert hits > 10


@pytest.mark.parametrize("body", [Circle((6, 2), 1), Rect((5, 1), (6, 2)), Point(5, 2)])
def test_a_velocity_that_friction_has_worn_away_takes_for_ever(body):
    wall, velocity = Rect((0, 0), (4, 4)), (-5e-324, 0)
    hit = impact(wall, body, velocity)
    assert (hit.time, hit.point.x, hit.normal) == (float("inf"), 4, Point(1, 0))
    assert g.time_of_impact(wall, body, velocity) == float("inf")
    assert impact(wall, body, velocity, exact=True).time == 2**1074


def test_exact_input_may_press_by_less_than_any_float():
    wall, hair = Rect((0, 0), (4, 4)), Fraction(1, 10**400)
    assert impact(wall, Rect((6, 4 - hair), (7, 5)), (-1, 0)).time == 2
    assert impact(wall, Rect((6, 4 + hair), (7, 5)), (-1, 0)) is None
    assert impact(wall, Rect((1, 4), (2, 5)), (1, -hair)).normal == Point(0, 1)
    assert impact(wall, Rect((1, 4), (2, 5)), (1, hair)) is None
    assert impact(wall, Circle((5 + hair, 2), 1), (-1, 0)).time == hair
    assert impact(wall, Circle((10**400, 2), 1), (-1, 0)).time == 10**400 - 5


def test_a_line_that_the_path_crosses_far_away_is_not_touched_now():
    walls = [Rect((2, -50), (3, 50)), Line((7.3, 20.6), (7.5, 21.0))]
    hit = impact(walls, Rect((-0.5, -0.5), (0.5, 0.5)), (0.2, 0.4))
    assert (hit.time, hit.index) == (7.5, 0)


def test_a_box_across_a_line_has_no_way_out_along_it():
    line, post = Line((0, 0), ("0.01", 0)), Rect((0, -4), ("0.1", 9))
    assert impact(line, post, (1, -1)).normal == Point(0, 1)


FLOOR = [Rect((i, -1), (i + 1, 0)) for i in range(30)]


@pytest.mark.parametrize("depth", [1e-12, 2.0**-24, 0.001, 0.2, Fraction(1, 1000)])
@pytest.mark.parametrize("kind", ["box", "ball", "point"])
def test_a_sunk_body_slides_on_at_its_depth_and_stops_at_a_step(kind, depth):
    half = Fraction(1, 2)
    body, front = {
        "box": (Rect(("0.2", -depth), ("0.8", 1)), 0.8),
        "ball": (Circle((half, half - depth), half), 1),
        "point": (Point(half, -depth), 0.5),
    }[kind]
    assert impact(FLOOR, body, (1, 0)) is None
    assert impact(FLOOR, body, (1, Fraction(1, 10**4))) is None
    assert impact(FLOOR, body, (1, -1)).normal == Point(0, 1)
    hit = impact([*FLOOR, Rect((9, 0), (10, 1))], body, (1, 0))
    assert (hit.time, hit.normal) == (pytest.approx(9 - front), Point(-1, 0))
    assert impact([*FLOOR, Rect((9, 0), (10, depth / 2 + 1e-9))], body, (1, 0)).time < 9


def test_sinking_in_a_floor_excuses_nothing_above_it():
    box, floor = Rect((0.0, -0.5), (1.0, 1.0)), Rect((-1e9, -1), (1e9, 0))
    for wall in Rect((3, 0), (4, 0.5)), Rect((3, 0.9), (4, 5)):
        assert impact([floor, wall], box, (1.0, 0.0)).time == 2


def test_a_sunk_box_meets_the_slope_of_a_ramp_and_not_its_tip():
    walls, box = [*FLOOR, Polygon([(5, 0), (9, 3), (9, 0)])], Rect((1, -0.001), (2, 1))
    hit = impact(walls, box, (1, 0))
    assert (hit.time, tuple(hit.normal)) == (3, (-0.6, 0.8))
    assert impact(walls, g.translate(box, (3, 0)), (4, 3)) is None


def test_a_box_that_has_just_crossed_a_seam_is_still_on_the_floor():
    box = Rect((0.4005, -0.001), (1.0005, 1))
    assert impact(FLOOR, box, (1, -1)).normal == Point(0, 1)
    assert impact(FLOOR, box, (1, 0)) is None


def test_a_disk_that_a_point_starts_in_is_no_floor():
    hit = impact([Circle((-4, -4), 2), Rect((3, -4), (4, 2))], (-4, -4), (2, 1))
    assert (hit.time, hit.point) == (Fraction(7, 2), Point(3, "-0.5"))


def test_a_point_sunk_in_a_slope_gets_the_exact_time_of_one_on_its_surface():
    slope, wall = Polygon([(0, 0), (9, 0), (9, 9)]), Rect((7, 0), (8, 20))
    assert impact([slope, wall], (2, "1.5"), (1, 1)).time == Fraction(21, 4)


@pytest.mark.parametrize("kind", [Line, Ray])
def test_a_point_that_runs_beside_an_endless_wall_is_not_stopped(kind):
    for degrees in range(1, 360, 7):
        wall, start, velocity = (
            g.rotate(shape, degrees) for shape in (kind((-1, -1), (-4, 2)), (-3, -3), (-1, 1))
        )
        hit = impact(wall, start, velocity)
        assert hit is None or hit.time > 1e12, degrees


@pytest.mark.parametrize("kind", [Line, Segment])
def test_a_box_that_lands_flat_on_a_long_wall_touches_it_with_its_own_side(kind):
    for degrees in range(1, 360, 7):
        wall, box, velocity = (
            g.rotate(shape, degrees)
            for shape in (kind((-90, 0), (70, 0)), Rect((0, 2), (1, 3)), (0.3, -1))
        )
        hit = impact(wall, box, velocity)
        assert g.distance(hit.point, g.translate(box, hit.time * velocity)) < 1e-12, degrees
        assert g.distance(hit.point, wall) < 1e-12, degrees


@pytest.mark.parametrize(
    ("room", "start", "velocity"),
    [
        ([(4, 1), (-2, 2), (-2, -5)], (-2, 1.999999999999936), (-3.8, 3.97)),
        ([(-4, -2), (3, -3), (4, -2), (4, 5)], (3.9999999999999933, -2.0000000000000067), (6, -8)),
    ],
)
def test_a_point_beside_a_corner_does_not_slip_between_the_tiles_of_a_polygon(
    room, start, velocity
):
    frame = Polygon(ROOM.vertices, [room])
    for walls in frame, g.convex_parts(frame):
        assert impact(walls, start, velocity).time < 1e-14

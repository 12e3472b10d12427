"""Games in plain floats, written as a user would write them: with no epsilon of their own."""

import math
from functools import partial
from itertools import pairwise

import pytest

from geomlib import (
    Circle,
    Line,
    Point,
    Polygon,
    Rect,
    Segment,
    convex_parts,
    distance,
    dot,
    impact,
    intersects,
    locate,
    rotate,
    translate,
)

near_and_far = pytest.mark.parametrize("origin", [Point(0.0, 0.0), Point(1e6, -1e6)], ids=str)
BOUNCE, SLIDE = 2, 1


def advance(walls, body_at, position, velocity, response):
    """One unit of time. Each impact reverses, or removes, the velocity along its normal."""
    left, hits = 1.0, 0
    while (hit := impact(walls, body_at(position), velocity)) and hit.time <= left:
        position += hit.time * velocity
        velocity -= response * dot(velocity, hit.normal) * hit.normal
        left, hits = left - hit.time, hits + 1
        assert hits < 40, f"stuck at {position} with velocity {velocity}"
    return position + left * velocity, velocity, hits


def ball(center):
    return Circle(center, 0.5)


def box(low):
    return Rect.from_size(low.x, low.y, 0.7, 1.3)


def arena(rng, origin):
    """Walls of no thickness, and thin bricks at any angle."""
    outline = translate(rotate(Rect((-30, -20), (30, 20)), 10), origin)
    centres = [origin + (x, y) for x in range(-20, 21, 8) for y in (-9, -3, 3, 9)]
    bricks = [
        translate(rotate(Rect((-2, -0.1), (2, 0.1)), rng.uniform(0, 180)), c) for c in centres
    ]
    return outline, bricks


@near_and_far
@pytest.mark.parametrize("steps", [300, pytest.param(3000, marks=pytest.mark.slow)])
def test_a_fast_ball_never_escapes_or_sticks(rng, origin, steps):
    outline, bricks = arena(rng, origin)
    walls = [*outline.edges, *bricks]
    position, velocity, track, bounces = origin, Point(1.7, 1.1), [], 0
    for _ in range(steps):  # each step is twice the ball's width, and ten times a brick's
        position, velocity, hits = advance(walls, ball, position, velocity, BOUNCE)
        track.append(tuple(position))
        bounces += hits
    assert intersects(outline, track).all()
    assert min(distance(wall, track).min() for wall in walls) > 0.5 - 1e-8
    assert abs(velocity) == pytest.approx(math.hypot(1.7, 1.1))
    assert steps / 30 < bounces < steps
    assert distance(track[-1], track[-100:]).max() > 3


@near_and_far
def test_a_point_aimed_at_the_corners_of_a_room_stays_in(origin):
    room = translate(rotate(Polygon([(-3, -2), (3, -2), (4, 2), (0, 1), (-3, 2)]), 25), origin)
    frame = translate(rotate(Rect((-9, -9), (9, 9)), 25), origin)
    for walls in room.edges, Polygon(frame.vertices, [room.vertices]):
        for corner in room.vertices:
            position, velocity = origin, (corner - origin) * 0.7
            for _ in range(12):
                position, velocity, _ = advance(walls, lambda p: p, position, velocity, BOUNCE)
                assert intersects(room, position, tolerance=1e-8)


@near_and_far
@pytest.mark.parametrize("degrees", [0, 17])
@pytest.mark.parametrize("kind", ["box", "ball", "spike", "post"])
@pytest.mark.parametrize("steps", [80, pytest.param(400, marks=pytest.mark.slow)])
def test_a_body_slides_along_tiles_without_catching(origin, degrees, kind, steps):
    def placed(shape):
        return translate(rotate(shape, degrees), origin)

    tiles = [placed(Rect((i * 0.9, -1), ((i + 1) * 0.9, 0))) for i in range(-2, steps // 3 + 9)]
    along, up = rotate(Point(1.0, 0.0), degrees), rotate(Point(0.0, 1.0), degrees)
    upright = {
        "box": Rect((0, 0), (0.9, 1.3)),
        "ball": ball((0, 0.5)),
        "spike": Polygon([(0, 0), (0.1, 1), (-0.1, 1)]),
        "post": Segment((0, 0), (0, 1)),
    }
    body = rotate(upright[kind], degrees)
    position = origin + 0.01 * up
    for _ in range(steps):  # every third step ends on a seam
        velocity = 0.3 * along - 0.4 * up
        position, *_ = advance(tiles, lambda p: translate(body, p), position, velocity, SLIDE)
    assert dot(position - origin, along) == pytest.approx(0.3 * steps, abs=1e-5)
    assert dot(position - origin, up) == pytest.approx(0, abs=1e-6)


@near_and_far
@pytest.mark.parametrize("in_one_piece", [False, True])
def test_a_box_crosses_a_floor_climbs_a_slope_and_jumps_off(origin, in_one_piece):
    ground = [Rect((x, -1), (x + 1, 0)) for x in range(-2, 40)] + [
        Polygon([(5, 0), (12, 3), (12, 0)])
    ]
    if in_one_piece:
        ground = [Polygon([(-2, -1), (40, -1), (40, 0), (12, 0), (12, 3), (5, 0), (-2, 0)])]
    ground = [translate(shape, origin) for shape in ground]
    position, velocity, track = origin + (0.1, 0.2), Point(0.0, 0.0), []
    for _ in range(130):
        jumps = (
            track
            and 10 < track[-1].x < 10.25
            and impact(ground, box(position), (0, -1)).time < 1e-6
        )
        velocity = Point(0.2, 0.5 if jumps else velocity.y - 0.03)
        position, velocity, _ = advance(ground, box, position, velocity, SLIDE)
        track.append(position - origin)
    assert all(q.x - p.x > 0.1 for p, q in zip(track, track[1:]))
    on_slope = [p for p in track if 6 < p.x < 10]
    assert [p.y for p in on_slope] == pytest.approx([(p.x + 0.7 - 5) * 3 / 7 for p in on_slope])
    assert max(p.y for p in track) > 6
    assert track[-1].x > 20 and track[-1].y == pytest.approx(0, abs=1e-8)


@near_and_far
@pytest.mark.parametrize("body_at", [box, lambda p: ball(p + (0.5, 0.5)), lambda p: p])
@pytest.mark.parametrize("kind", [Rect, Segment])
def test_two_walls_hit_at_one_instant_both_stop_it(origin, body_at, kind):
    thick = -1 if kind is Rect else 0
    walls = [
        translate(kind(*ends), origin) for ends in (((0, thick), (9, 0)), ((thick, 0), (0, 9)))
    ]
    position = origin + (0.3, 0.3)
    for _ in range(3):
        position, velocity, hits = advance(walls, body_at, position, Point(-0.7, -0.7), SLIDE)
        assert (hits, velocity) == (2, Point(0, 0))
        assert abs(position - origin) < 1.1e-8


@near_and_far
@pytest.mark.parametrize("body_at", [box, ball, lambda p: p])
def test_a_body_slides_down_bumpy_ground_whether_it_is_solid_or_a_chain_of_edges(origin, body_at):
    top = [(x, 0.08 * x * x + (0.3 if x == -4 else 0)) for x in range(-10, 11)]
    bowl = translate(rotate(Polygon([*top, (10, -2), (-10, -2)]), 3), origin)
    ends = []
    for walls in bowl, bowl.edges:
        position, velocity = origin + (-7, 6), Point(0.0, 0.0)
        for _ in range(40):
            position, velocity, _ = advance(walls, body_at, position, velocity - (0, 0.05), SLIDE)
        ends.append(position - origin)
    assert ends[0].x > 0 and distance(*ends) < 1e-6


def step(walls, body_at, position, velocity):
    """As in the reference: it gives up after eight impacts."""
    left = 1
    for _ in range(8):
        hit = impact(walls, body_at(position), velocity)
        if hit is None or hit.time > left:
            return position + left * velocity
        position, left = position + hit.time * velocity, left - hit.time
        velocity -= dot(velocity, hit.normal) * hit.normal
    return position


def test_a_point_that_steps_from_corner_to_corner_stays_in_its_room(rng):
    rooms = [Polygon([(2.0, 0.0), (5.0, 2.0), (5.0, 6.0)])]
    rooms += [
        rotate(Polygon([(0.0, 0), (7, 0), (7, 6), (4, 5), (1, 6)]), d) for d in (0.0, 25, 111)
    ]
    for room, position in zip(
        rooms, [Point(4.0, 3.0), *[rotate((3.0, 2), d) for d in (0, 25, 111)]]
    ):
        corners = room.vertices
        for target in [*corners[:2], *rng.choices(corners, k=10)]:
            position = step(room.edges, lambda p: p, position, target - position)
            for push in Point(0.0, -3.0), Point(rng.uniform(-3, 3), rng.uniform(-3, 3)):
                assert locate(step(room.edges, lambda p: p, position, push), room) == 1


def rooms_with_seams(origin, degrees):
    """Four boxes that meet only at their corners; and a frame, whole and in convex parts."""

    def placed(shape):
        return translate(rotate(shape, degrees), origin)

    cells = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]
    cell, *boxes = (placed(Rect.from_size(x, y, 1, 1)) for x, y in cells)
    triangle = placed(Polygon([(4, 1), (-2, 2), (-2, -5)]))
    frame = Polygon(placed(Rect((-9, -9), (9, 9))).vertices, [triangle.vertices])
    return [(cell, boxes), (triangle, frame), (triangle, convex_parts(frame))]


@near_and_far
@pytest.mark.parametrize("degrees", [0, 17, 45, 200])
def test_a_point_pushed_into_corners_with_seams_neither_escapes_nor_sticks(rng, origin, degrees):
    for room, walls in rooms_with_seams(origin, degrees):
        a, b, c, *_ = corners = room.vertices
        position = middle = (a + b + c) / 3
        for _ in range(20):
            aimed = (rng.choice(corners) - position) * rng.choice([1, 1.5])
            velocity = rng.choice([aimed, Point(rng.uniform(-3, 3), rng.uniform(-3, 3))])
            position = step(walls, lambda p: p, position, velocity)
            assert intersects(room, position, tolerance=1e-7)
            assert distance(step(walls, lambda p: p, position, middle - position), middle) < 1e-6


DOT, PADDLE = Point(0, 0), Segment((-0.5, 0), (0.5, 0))


@near_and_far
@pytest.mark.parametrize("degrees", [0, 45, 200])
@pytest.mark.parametrize("shape", [DOT, PADDLE], ids=["point", "paddle"])
@pytest.mark.parametrize("solid", [(), (0, 2), (1, 3)], ids=str)
def test_a_thin_body_stays_in_a_room_of_segments_and_solid_walls(
    rng, origin, degrees, shape, solid
):
    room = translate(rotate(Rect((-3, -2), (3, 2)), degrees), origin)
    walls = list(room.edges)
    for i in solid:
        start, end = walls[i].start, walls[i].end
        outward = rotate(end - start, -90) / 4
        walls[i] = Polygon([start, end, end + outward, start + outward])
    body_at, position = partial(translate, rotate(shape, degrees)), origin
    for corner in room.vertices:
        for velocity in 1.5 * (corner - position), rng.uniform(1, 3) * (corner - origin):
            position = step(walls, body_at, position, velocity)
            assert intersects(room, position, tolerance=1e-6)
            assert distance(step(walls, body_at, position, origin - position), origin) < 1e-6


@pytest.mark.parametrize("shape", [DOT, PADDLE], ids=["point", "paddle"])
@pytest.mark.parametrize("wall", [Rect((7, 0), (8, 4)), Segment((7, 0), (7, 4))], ids=str)
def test_a_thin_body_that_has_landed_on_a_segment_meets_the_wall_that_stands_on_it(shape, wall):
    walls, body_at = [Segment((-5, 0), (17, 0)), wall], partial(translate, shape)
    position = step(walls, body_at, Point(5.0, 1.0), Point(0.0, -2.0))
    hit = impact(walls, body_at(position), (1.0, 0.0))
    assert (hit.index, hit.normal) == (1, Point(-1, 0))
    assert hit.time == pytest.approx(2 if shape is DOT else 1.5)


@near_and_far
@pytest.mark.parametrize("gravity", [0, 0.1])
@pytest.mark.parametrize(
    ("ground", "shape"),
    [
        (Segment((-1, 0), (9, 0)), DOT),
        (Segment((-1, 0), (9, 0)), PADDLE),
        (DOT, Segment((-9, 0), (1, 0))),
    ],
    ids=["point on segment", "segment on segment", "segment on point"],
)
def test_a_thin_body_slides_far_on_a_slant_without_falling_through(origin, gravity, ground, shape):
    slope = translate(rotate(ground, 31), origin)
    body_at = partial(translate, rotate(shape, 31))
    along, up = rotate(Point(1.0, 0.0), 31), rotate(Point(0.0, 1.0), 31)
    position = step(slope, body_at, origin + up, -2 * up)
    for _ in range(200):
        position = step(slope, body_at, position, 0.04 * along - gravity * up)
        assert not intersects(slope, body_at(position)) and dot(position - origin, up) > 0
    assert dot(position - origin, along) == pytest.approx(8, abs=1e-4)
    assert dot(position - origin, up) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("bend", [0, 0.05])
def test_a_point_slides_over_the_joints_of_long_and_short_segments_as_on_solid_ground(rng, bend):
    top = [(x, bend * min(x, 12) ** 2) for x in (-4, -1, -0.5, 0.5, 1, 4, 5, 45)]
    for degrees in range(0, 360, 45):
        solid = rotate(Polygon([*top, (45, -9), (-4, -9)]), degrees + 0.0)
        chain = [rotate(Segment(*ends), degrees + 0.0) for ends in pairwise(top)]
        position = rotate(Point(-3.0, 1.0), degrees)
        for _ in range(36):
            velocity = rotate(Point(0.25, rng.choice([-0.05, -0.4])), degrees)
            expected = step(solid, lambda p: p, position, velocity)
            position = step(chain, lambda p: p, position, velocity)
            assert distance(position, expected) < 1e-9


@pytest.mark.parametrize("width", [1, 1.5])
def test_a_box_runs_down_a_corridor_of_lines(width):
    for degrees in 21, 45, 63, 170:
        walls = [rotate(Line((0, y), (0.5, y)), degrees) for y in (0, width)]
        body, position = rotate(Rect((0, 0), (1, 1)), degrees), Point(0.0, 0.0)
        for sideways in [0, 0.3, 0.3, 0, -0.4, -0.4, 0] * 2:
            velocity = rotate(Point(1, sideways), degrees)
            position = step(walls, partial(translate, body), position, velocity)
        assert rotate(position, -degrees).x == pytest.approx(14)


@pytest.mark.parametrize("degrees", [0, 17, 90, 200])
@pytest.mark.parametrize(
    "sides",
    [(Segment((-3, 0), (-0.5, 0)), Segment((0.5, 0), (4, 0))), (Point(-0.5, 0), Point(0.5, 0))],
    ids=["segments", "points"],
)
def test_a_segment_falls_through_a_gap_of_its_own_width(degrees, sides):
    walls = [rotate(side, degrees) for side in sides]
    body_at = partial(translate, rotate(PADDLE, degrees))
    for steps in 6, 10, 20:  # one step ends level with the gap, but for rounding
        position = start = rotate(Point(0.0, 1.0), degrees)
        for _ in range(steps):
            position = step(walls, body_at, position, start * (-2 / steps))
        assert distance(position, -1 * start) < 1e-9


def test_a_box_that_has_wandered_still_fits_a_corridor_of_its_own_width(rng):
    walls = [Rect((-99, -9), (199, 0)), Rect((64, 16), (199, 99)), Rect((-99, 0), (-90, 99))]
    body_at, position = partial(translate, Rect((0, 0), (16, 16))), Point(0.1, 30.7)
    for _ in range(60):
        velocity = Point(rng.uniform(-9, 8), rng.uniform(-9, 5))
        position = step(walls, body_at, position, velocity)
    for velocity in Point(0.3, -99.7), Point(150 - position.x, -0.7):
        position = step(walls, body_at, position, velocity)
    assert position.x > 149 and position.y == pytest.approx(0, abs=1e-12)

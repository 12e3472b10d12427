"""`raycast` against the oracle. The other verbs take rays in the tests of every pair."""

import gc
import math
import weakref
from fractions import Fraction

import numpy as np
import pytest

import geomlib as g
from geomlib import Circle, Point, Polygon, Ray, Rect, Segment, raycast
from geomlib._engine import ray_grid
from library import oracle
from library.agreement import assert_close
from library.cases import FRAMES, ROUNDED_FRAMES, build, build_batch, random_shape, wavy_ring
from library.oracle import KINDS


def first_point(ray, shape):
    """Its distance along the ray, and the point; None for a miss."""
    for piece in oracle.intersection(ray, shape):
        p = piece.points[0]
        if shape.kind == "Ray" and piece.kind == "Segment":
            p = min(piece.points, key=oracle.pieces(ray)[0].parameter)
        return oracle.root(Fraction(oracle.norm2(oracle.sub(p, ray.points[0])))), p
    return None


def random_scene(rng, kinds):
    shapes = [random_shape(rng, rng.choice(kinds)) for _ in range(3)]
    shapes = [shape.moved((rng.randint(0, 4), rng.randint(0, 4))) for shape in shapes]
    rays = [random_shape(rng, "Ray", 3) for _ in range(10)]
    return [ray.moved((rng.randint(-1, 6), rng.randint(-1, 6))) for ray in rays], shapes


def check_scene(rays, shapes, in_range=True):
    scene = list(map(build, shapes))
    batch = raycast(build_batch(rays), scene)
    for i, ray in enumerate(rays):
        hits = [first_point(ray.exact(), shape.exact()) for shape in shapes]
        one = raycast(build(ray), scene, exact=True) if i % 3 == 0 else None
        if not any(hits):
            assert one is None
            assert (batch.index[i], batch.distance[i]) == (-1, math.inf), (ray, shapes)
            assert np.isnan([batch.point[i], batch.normal[i]]).all()
            continue
        assert batch.index[i] >= 0, (ray, shapes)
        distance, point = hits[batch.index[i]]
        assert_close(batch.distance[i], min(filter(None, hits))[0])
        assert_close(batch.distance[i], distance)
        heading = oracle.sub(*ray.exact().points[::-1])
        normal = tuple(map(Fraction, batch.normal[i]))
        assert math.hypot(*normal) == pytest.approx(1)
        assert oracle.dot(normal, heading) * 10**14 <= max(map(abs, heading))
        if in_range:
            size = max(abs(n) for n in (*point, *ray.exact().points[0]))
            assert math.dist(batch.point[i], point) <= 1e-14 * size
        if one:
            assert (one.distance, one.index) == (batch.distance[i], batch.index[i])
            assert list(one.normal) == batch.normal[i].tolist()
            assert shapes[one.index].radius or tuple(one.point) == point


@pytest.mark.parametrize("route", ["usual", "trees"], indirect=True)
@pytest.mark.parametrize("kinds", [[kind] for kind in KINDS] + [KINDS], ids="-".join)
def test_tiny_grids(rng, route, kinds):
    for _ in range(5):
        check_scene(*random_scene(rng, kinds))


@pytest.mark.parametrize("route", ["trees"], indirect=True)
@pytest.mark.parametrize("name", [*FRAMES, *ROUNDED_FRAMES])
def test_every_scale(rng, route, name):
    frame = (FRAMES | ROUNDED_FRAMES)[name]
    rays, shapes = random_scene(rng, ["Polygon", "Circle", "Segment", "Rect"])
    if 1e-300 < frame.scale < 1e300 and frame.shift < 1e300:
        check_scene(list(map(frame, rays)), list(map(frame, shapes)))
    elif max(frame.scale, frame.shift) > 10**310:
        with pytest.raises(ValueError, match="too large for a float"):
            raycast(build_batch(list(map(frame, rays))), [build(frame(s)) for s in shapes])
    else:  # a float need not hold the distance, but whether there is a hit stays exact
        rays, shapes = build_batch(list(map(frame, rays))), [build(frame(s)) for s in shapes]
        meet = np.any([g.intersects(rays, shape) for shape in shapes], axis=0)
        assert ((raycast(rays, shapes).index >= 0) == meet).all()


@pytest.mark.parametrize("offset", [0, 10**9])
def test_the_grid_finds_what_trying_everything_finds(generator, monkeypatch, offset):
    centres = generator.integers(0, 60, (3, 40, 2)) + offset
    scene = [
        Rect(centres[0], centres[0] + 2),
        Circle(centres[1], 1),
        Segment(centres[2], centres[2] + generator.integers(-9, 9, (40, 2))),
        Polygon(wavy_ring(generator, 200, 100, (offset + 30, offset + 200))),
    ]
    starts = generator.integers(-10, 70, (1500, 2)) + offset
    rays = Ray(starts, starts + generator.choice([-3, -1, 0, 1, 2], (1500, 2)) * (2, 1) + (0, 0.5))
    level = Ray(starts, starts + generator.choice([(1, 0), (0, -1), (-1, 0), (1, 1)], 1500))
    found = [raycast(batch, scene) for batch in (rays, level)]
    monkeypatch.setattr("geomlib._engine.ray_grid.FEW_PAIRS", 10**9)
    for batch, hits in zip((rays, level), found):
        assert 0.3 < (hits.index >= 0).mean() < 1
        np.testing.assert_equal(vars(hits), vars(raycast(batch, scene)))


BOX = Rect((0, 0), (4, 2))
YARD = Polygon([(-9, -9), (9, -9), (9, 9), (-9, 9)], [[(-3, -3), (3, -3), (3, 3), (-3, 3)]])


@pytest.mark.parametrize(
    ("ray", "shapes", "expected"),
    [
        (Ray((1, 1), (2, 1)), BOX, (0, (1, 1), (-1, 0), 0)),  # from inside
        (Ray((4, 1), (5, 1)), BOX, (0, (4, 1), (-1, 0), 0)),  # leaving the boundary
        (Ray((-2, 2), (0, 2)), BOX, (2, (0, 2), (-1, 0), 0)),  # along an edge
        (Ray((-4, -1), (0, 2)), BOX, (5, (0, 2), (-1, 0), 0)),  # grazing a corner
        (Ray((-3, -2), (0, 2)), BOX, (5, (0, 2), (-1, 0), 0)),
        (Ray((0, 0), (0, 1)), YARD, (3, (0, 3), (0, -1), 0)),  # from within a hole
        (Ray((9, 0), (8, 0)), Segment((0, 0), (5, 0)), (4, (5, 0), (1, 0), 0)),  # end on
        (Ray((0, 0), (1, 0)), (5, 0), (5, (5, 0), (-1, 0), 0)),
        (Ray((-9, 5), (0, 5)), Circle((0, 0), 5), (9, (0, 5), (0, 1), 0)),  # a tangent
        (Ray((-9, 3), (0, 3)), Circle((0, 0), 5), (5, (-4, 3), (-0.8, 0.6), 0)),
        # At a seam, the face is that of the floor, and not the side of the tile that is entered.
        (Ray((-4, 5), (0, 2)), [BOX, Rect((-4, 0), (0, 2))], (5, (0, 2), (0, 1), 1)),
        (Ray((0, 0), (1, 0)), [Circle([(0, 9), (7, 0)], 1), BOX.high], (6, (6, 0), (-1, 0), 1)),
    ],
)
def test_positions_that_need_a_rule(ray, shapes, expected):
    hit = raycast(ray, shapes)
    assert (hit.distance, tuple(hit.point), hit.index) == (*expected[:2], expected[3])
    assert tuple(hit.normal) == pytest.approx(expected[2])


def test_nothing_to_cast_or_to_hit():
    fan = Ray((0, 0), np.ones((2, 3, 2)))
    assert raycast(fan[0, 0], []) is None
    assert raycast(fan, [Circle(np.empty((0, 2)), 1)]).index.tolist() == [[-1] * 3] * 2
    assert raycast(fan, BOX).point.shape == (2, 3, 2)
    assert raycast(fan[0, :0], BOX).normal.shape == (0, 2)


def test_the_point_follows_the_input():
    wall = Segment((1, -9), (1, 9))
    assert raycast(Ray((0, 0), (3, 1)), wall).point == Point(1, Fraction(1, 3))
    assert tuple(raycast(Ray((0, 0), (3.0, 1)), wall).point) == (1, 1 / 3)


def test_a_list_that_changes_is_read_again():
    walls, ray = [BOX, Rect((7, 0), (8, 2))], Ray((-1, 1), (0, 1))
    assert raycast(ray, walls).distance == 1
    del walls[0]
    assert raycast(ray, walls).distance == 8


def test_the_index_is_the_callers_row():
    lines = {"type": "MultiLineString", "coordinates": [[(1, 5), (1, 6)], [(2, 5), (2, 6)]]}
    assert raycast(Ray((-1, 1), (0, 1)), [lines, None, BOX]).index == 2
    features = [{"type": "Feature", "geometry": shape} for shape in (lines, BOX.__geo_interface__)]
    collection = {"type": "FeatureCollection", "features": features}
    assert raycast(Ray((-1, 1), (0, 1)), collection).index == 1
    assert raycast(Ray((3, 5), (0, 5)), lines).index == 0
    assert g.impact([lines, None, BOX], (-1, 1), (1, 0)).index == 2


def test_bad_arguments():
    with pytest.raises(ValueError, match="a Ray needs two different points"):
        Ray((1, 1), (1, 1))
    with pytest.raises(TypeError, match="ray must be a Ray, not a Segment"):
        raycast(Segment((0, 0), (1, 1)), BOX)


def test_a_hit_whose_parameter_overflows_is_refused():
    with pytest.raises(ValueError, match="put its end further along"):
        g.raycast(g.Ray((0, 0), (1e-320, 1e-320)), g.Circle((9, 9), 1))


def test_a_hit_is_measured_whatever_the_length_of_the_ray():
    assert raycast(Ray((-1e308, 0), (1e308, 0)), (0, 0)).distance == 1e308
    assert raycast(Ray((0, 0), (1e308, 0)), (1e-30, 0)).distance == 1e-30
    hits = raycast(Ray((-1e308, 0), [(1e308, 0), (0, 0)]), (5e307, 0))
    assert (hits.distance.tolist(), hits.point.tolist()) == ([1.5e308] * 2, [[5e307, 0]] * 2)
    with pytest.raises(ValueError, match="too far for a float"):
        raycast(Ray((-1e308, 0), (0, 0)), (1e308, 0))


def test_one_ray_builds_no_grid(monkeypatch):
    monkeypatch.delattr("geomlib._engine.ray_grid.CellGrid")
    assert raycast(Ray((-1, 1), (0, 1)), [BOX, YARD]).distance == 1


def test_what_is_worked_out_about_a_map_lasts_just_as_long_as_the_map(generator, monkeypatch):
    corners, grids = generator.uniform(0, 99, (500, 2)), []
    walls, rays = Rect(corners, corners + 1), Ray((-1, -1), corners[:40])

    class Watched(ray_grid.CellGrid):
        def __init__(self, boxes, *rest):
            grids.append((boxes.shape[1], weakref.ref(self)))
            super().__init__(boxes, *rest)

    monkeypatch.setattr(ray_grid, "CellGrid", Watched)
    for x in range(6):
        raycast(rays, [Circle((x, 0), 0.5), walls])
    assert sorted(size for size, _ in grids if size > 1) == [500, 2000]  # shapes, and edges
    del walls
    gc.collect()
    assert not any(grid() for _, grid in grids)

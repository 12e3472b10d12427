"""`impact` for a batch of circles or points gives the answers of single calls."""

import numpy as np
import pytest

import geomlib as g
from geomlib import Circle, Line, Point, Polygon, Ray, Rect, Segment, impact
from geomlib.verbs import casts
from library.cases import FRAMES, build, random_shape, wavy_ring
from library.oracle import KINDS


def assert_batch_is_its_members(walls, movers, velocities, size=1):
    found = impact(walls, movers, velocities)
    for i, (mover, velocity) in enumerate(zip(movers, Point(*np.transpose(velocities)))):
        case = mover, velocity
        if (one := impact(walls, mover, velocity)) is None:
            assert (found.time[i], found.index[i]) == (np.inf, -1), case
            assert np.isnan([found.point[i], found.normal[i]]).all()
            continue
        assert found.time[i] == pytest.approx(float(one.time), rel=1e-9, abs=1e-11), case
        assert found.index[i] == one.index, case
        assert found.normal[i].tolist() == pytest.approx(list(one.normal), abs=1e-8), case
        assert found.point[i].tolist() == pytest.approx(list(one.point), abs=1e-9 * size), case
    return found


@pytest.fixture
def single_calls(monkeypatch):
    """The rows that a batch could not settle in floats."""
    counts, ask_singly = [], casts.ask_singly

    def counted(verb, rows, *shapes):
        counts.append(rows.sum())
        return ask_singly(verb, rows, *shapes)

    monkeypatch.setattr(casts, "ask_singly", counted)
    return counts


def walls_of(kind, generator):
    centres, half = generator.uniform(0, 20, (25, 2)), generator.uniform(0.3, 1.5, (25, 2))
    boxes = g.translate(g.rotate(Rect(-half, half), generator.uniform(0, 90, 25)), centres)
    return {
        "segments": Segment(centres - 2 * half * (1, -1), centres + half),
        "boxes": boxes,
        "circles": Circle(centres, half[:, 0]),
        "mixed": [Rect(centres[:9], centres[:9] + half[:9]), boxes[9:14], Circle((9, 9), 2)],
        "endless": [Line((0, -1), (9, -2)), Ray((5, 5), (6, 7)), boxes[:5]],
        "room": Polygon(wavy_ring(generator, 8, 400) / 9, [wavy_ring(generator, 30, 170) / 9 + 9]),
    }[kind]


@pytest.mark.parametrize("radius", [0, 0.6])
@pytest.mark.parametrize("kind", ["segments", "boxes", "circles", "mixed", "endless", "room"])
def test_scattered_movers_and_then_the_same_as_they_bounce(generator, single_calls, kind, radius):
    walls, count = walls_of(kind, generator), 50
    centres, velocities = generator.uniform(0, 20, (count, 2)), generator.normal(size=(count, 2))
    radii = radius * generator.uniform(0.1, 1, count)
    for response in 2, 1, 0:
        movers = Circle(centres, radii) if radius else Point(*centres.T)
        found = assert_batch_is_its_members(walls, movers, velocities)
        hit = found.index >= 0
        assert hit.sum() > 1
        centres[hit] += found.time[hit, None] * velocities[hit]
        normals = found.normal[hit]
        velocities[hit] -= response * (velocities[hit] * normals).sum(1, keepdims=True) * normals
    assert kind == "room" or single_calls[0] <= 3


@pytest.mark.parametrize("name", ["int", "float", "thirds", "times 2^600"])
@pytest.mark.parametrize("route", ["usual", "trees"], indirect=True)
def test_tiny_grids_full_of_ties_and_grazes(rng, generator, route, name):
    frame = FRAMES[name]
    for _ in range(4 if name in ("int", "float") else 1):
        shapes = [random_shape(rng, rng.choice(KINDS)).moved((2 * i, i % 2)) for i in range(3)]
        numbers = generator.integers([-2, -2, 0, -2, -2], [9, 7, 3, 3, 3], (20, 5)).tolist()
        table = np.array([list(map(frame.length, row)) for row in numbers])
        walls = [build(frame(shape)) for shape in shapes]
        movers = Circle(table[:, :2], table[:, 2])
        assert_batch_is_its_members(walls, movers, table[:, 3:], frame.scale)


@pytest.mark.parametrize("degrees", [0, 17])
def test_balls_that_rest_and_roll_on_tiles_are_settled_in_floats(generator, single_calls, degrees):
    lows = np.column_stack([np.arange(20.0), np.full(20, -1)])
    walls = [g.rotate(shape, degrees) for shape in (Rect(lows, lows + 1), Rect((20, 0), (21, 9)))]
    balls = g.rotate(Circle(Point(generator.uniform(1, 19, 30), 0.5), 0.5), degrees)
    for velocity, index in ((1, 0), 20), ((-1, 0), -1), ((-1, 1), -1):
        velocities = np.tile(g.rotate(velocity, degrees), (30, 1))
        assert set(assert_batch_is_its_members(walls, balls, velocities).index) == {index}
    falling = np.tile(g.rotate((1, -1), degrees), (30, 1))
    assert assert_batch_is_its_members(walls, balls, falling).time.max() < 1e-13
    assert sum(single_calls) <= (0 if degrees == 0 else 60)


def test_a_point_inside_two_shapes_leaves_one_and_presses_into_the_other():
    walls = [g.rotate(Rect((-9, -9), (9, 0.4)), 45), Rect((-0.3, -0.2), (5, 0.5))]
    found = assert_batch_is_its_members(walls, Point([0.0], [0.0]), np.array([(-1.0, 3.0)]))
    assert (found.time.tolist(), found.index.tolist()) == ([0], [1])


def test_it_broadcasts():
    wall = Rect((5, -9), (6, 9))
    found = impact(wall, Circle([[(0, 0)], [(2, 0)]], 1), [(1, 0), (0, 0), (-1, 0)])
    assert found.time.tolist() == [[4, np.inf, np.inf], [2, np.inf, np.inf]]
    assert found.point.shape == found.normal.shape == (2, 3, 2)
    assert impact(wall, Circle(np.empty((0, 2)), 1), (1, 0)).point.shape == (0, 2)
    assert impact([], np.zeros((20, 2)), (1, 0)).index.tolist() == [-1] * 20
    assert impact([None, wall], np.zeros((1, 2)), (1, 0)).index.tolist() == [1]
    assert impact(wall, Circle((0, 0), [0.01, 0.01, 4]), (1, 0)).time.tolist() == [4.99, 4.99, 1]

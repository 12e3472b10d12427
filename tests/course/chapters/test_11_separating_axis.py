"""Chapter 11's examples by hand, its figures, and the inputs that defeat the plain test."""

import itertools
import random
from functools import partial

import numpy as np
import pytest

from geomcourse.checker.cases import grid
from geomcourse.scenes.ch11_separating_axis import turning_axis
from geomlib import (
    Point,
    Polygon,
    Rect,
    convex_hull,
    distance,
    intersects,
    orientation,
    penetration,
)
from geomlib.figures import picture


@pytest.fixture
def lesson(run):
    return run("11_separating_axis").namespace


def triangles(lesson):
    return lesson["a"], lesson["b"]


def test_the_example_by_hand(lesson):
    a, b = triangles(lesson)
    axes = (lesson["normals"](a) + lesson["normals"](b))[:4]
    assert [(tuple(n), lesson["shadow"](a, n), lesson["shadow"](b, n)) for n in axes] == [
        ((-1, 3), (0, 8), (-7, 9)),
        ((-2, -2), (-8, 0), (-18, -6)),
        ((3, -1), (0, 8), (5, 15)),
        ((5, 1), (0, 16), (19, 33)),
    ]
    assert [lesson["separates"](n, a, b) for n in axes] == [False, False, False, True]


def test_the_numbers_in_the_questions(lesson):
    a, _ = triangles(lesson)
    assert [lesson["shadow"](a, n) for n in [(1, -1), (1, 1)]] == [(-2, 2), (0, 4)]
    assert lesson["normals"]([Point(3, 4), Point(4, -1)])[0] == Point(5, 1)
    assert lesson["sat"]([Point(0, 0), Point(1, 0)], [Point(2, 0), Point(3, 0)])


def test_the_axis_between_the_closest_points_has_their_distance_as_its_gap(lesson):
    a = lesson["ring"]((0, 0), (2.5, -0.5), (3, 1), (1, 3))
    b = lesson["ring"]((5, 2), (7, 0.5), (7.5, 3), (5.5, 4))
    n = b[0] - a[2]
    gap = lesson["shadow"](b, n)[0] - lesson["shadow"](a, n)[1]
    assert gap == 5 == pytest.approx(distance(Polygon(a), Polygon(b)) ** 2)


def test_the_extra_axis_is_needed_only_by_shapes_on_one_line(lesson):
    rings = list(itertools.combinations_with_replacement(grid(0, 2), 2))
    for a, b in itertools.combinations(rings, 2):
        meet = intersects(convex_hull(a), convex_hull(b))
        in_line = not isinstance(convex_hull(a + b), Polygon)
        assert lesson["convex_meet"](a, b) == meet
        assert lesson["sat"](a, b) == (meet or in_line)


def test_the_edge_normals_are_enough(lesson):
    a, b = triangles(lesson)
    for step in grid(-7, 3):
        moved = [q + step for q in b]
        assert lesson["sat"](a, moved) == intersects(Polygon(a), Polygon(moved))


def test_a_narrow_gap_shows_in_the_numbers(lesson):
    a = Polygon([(0, 0), (3.141, 0), (0, 3)])
    b = Polygon([(3.142, 1), (6, 0), (6, 3)])
    text = picture(turning_axis, a=a, b=b, theta=0, view=(-2, 8, -3, 6), alt="").text
    assert "A gap!" in text and "[0, 3.141]" in text and "[3.142, 6]" in text


def test_each_stop_of_the_slider_is_one_axis(run):
    figure = run("11_separating_axis").figures[2]
    figure.reset()
    for step in figure.controls["step"].samples():
        figure.set(step=step)
        assert f"axis {step + 1} of 6" in figure.frame.readout


def test_touching_shapes_have_shadows_that_touch(run):
    figure = run("11_separating_axis").figures[0]
    figure.apply("Touching")
    assert figure.frame.caption.startswith("The shadows share one point")


def test_the_dent_hides_the_gap(lesson):
    dart, pebble = lesson["dart"], lesson["pebble"]
    assert lesson["sat"](dart, pebble) and intersects(convex_hull(dart), Polygon(pebble))
    assert not intersects(Polygon(dart), Polygon(pebble))


@pytest.mark.parametrize(("offset", "gaps"), [(0, [(3, 2)]), (4e6, [])])
def test_32_bit_floats_close_the_only_gap(lesson, offset, gaps):
    a, b = (np.array(plot, np.float32) + np.float32(offset) for plot in lesson["plots"])
    found = []
    for plot in lesson["plots"]:
        for n in lesson["normals"](plot):
            first, second = ((ring * np.array(n, np.float32)).sum(axis=1) for ring in (a, b))
            if first.max() < second.min() or second.max() < first.min():
                found.append(tuple(n))
    assert found == gaps


def test_the_normal_is_a_counter_clockwise_turn(lesson):
    origin, east = Point(0, 0), Point(1, 0)
    assert orientation(origin, east, lesson["normals"]([origin, east])[0]) == 1


@pytest.mark.parametrize("shift", [(0, 0), (2.5, -2.5), (-2.5, 2.5), (2.5, 2.5), (-2.5, -2.5)])
def test_the_shadows_stay_in_view_when_the_shapes_are_dragged_to_a_corner(lesson, shift):
    a, b = (Polygon([p + shift for p in ring]) for ring in triangles(lesson))
    left, right, bottom, top = view = -2.5, 8.5, -3.5, 6.5
    bars = []

    def scene(ax, theta):
        turning_axis(ax, a, b, theta)
        bars.extend(line.get_xydata() for line in ax.lines if line.get_linewidth() == 6)

    for theta in range(15, 180, 40):
        picture(partial(scene, theta=theta), view=view, alt="")
    ends = np.concatenate(bars)
    assert len(bars) == 10
    assert ((left, bottom) <= ends).all() and (ends <= (right, top)).all()


def test_the_cars_are_apart_although_their_boxes_overlap(run, lesson):
    cars = lesson["your_car"], lesson["their_car"]
    assert not any(lesson["separates"](n, *cars) for n in [(1, 0), (0, 1)])
    figure = run("11_separating_axis").figures[3]
    for preset, verdict in ("Scrape", "True"), ("Nose in", "False"):
        figure.apply(preset)
        assert figure.frame.readout.endswith(verdict)


def test_a_turned_box_has_its_length_along_its_angle(lesson):
    corners = lesson["turned_box"](Point(1, 2), 4, 2, 90)
    assert np.allclose(corners, [(2, 0), (2, 4), (0, 4), (0, 0)])


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_typed_decimals_and_turned_boxes_agree_with_the_library(lesson, scale):
    chance = random.Random(11)

    def tenths(least=1):
        return chance.randint(least, 25) / 10 * scale

    def box():
        if chance.random() < 0.5:  # These share a floor.
            return list(Rect.from_size(tenths(), 0.3 * scale, tenths(), tenths()).vertices)
        center = Point(tenths(), tenths())
        return lesson["turned_box"](center, tenths(), tenths(), chance.randrange(0, 360, 15))

    for _ in range(100):
        a, b = box(), box()
        shapes = Polygon(a), Polygon(b)
        if not lesson["sat"](a, b) == lesson["convex_meet"](a, b) == intersects(*shapes):
            assert distance(*shapes) + abs(penetration(*shapes) or 0) < 1e-12 * scale

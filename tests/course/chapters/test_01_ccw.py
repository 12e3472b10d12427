"""Chapter 1's algebra, done symbolically with the notebook's own dot and cross."""

import itertools

import pytest
import sympy as sp

from geomcourse.chapter import NOTEBOOKS, Chapter, run_cell
from geomcourse.checker.cases import grid
from geomcourse.scenes import ch01_ccw as scenes
from geomlib import Point, ccw

t, h, n, r, s, alpha, theta = sp.symbols("t h n r s alpha theta")


class Vector(sp.Matrix):
    x = property(lambda self: self[0])
    y = property(lambda self: self[1])


a, b, c, p, u, v = (Vector(sp.symbols(f"{name}_x {name}_y")) for name in "abcpuv")
left = Vector([-u.y, u.x])


@pytest.fixture
def lesson(run):
    return run("01_ccw").namespace


def test_the_identities(lesson):
    dot, cross = lesson["dot"], lesson["cross"]
    steps = t * u + h * left
    polar_u = r * Vector([sp.cos(alpha), sp.sin(alpha)])
    polar_v = s * Vector([sp.cos(alpha + theta), sp.sin(alpha + theta)])
    reached = (dot(u, v) * u + cross(u, v) * left) / dot(u, u)
    identities = [
        (dot(left, left), dot(u, u)),
        (dot(u, left), 0),
        (reached.x, v.x),
        (reached.y, v.y),
        (dot(u, steps), t * dot(u, u)),
        (cross(u, steps), h * dot(u, u)),
        (cross(u, t * v + h * p), t * cross(u, v) + h * cross(u, p)),
        (cross(v, u), -cross(u, v)),
        (dot(v, u), dot(u, v)),
        (cross(u, v), dot(left, v)),
        (cross(b - a, p - a), cross(p - b, a - b)),
        (cross(u, v), u.x * v.x * (v.y / v.x - u.y / u.x)),
        (dot(polar_u, polar_v), r * s * sp.cos(theta)),
        (cross(polar_u, polar_v), r * s * sp.sin(theta)),
        (dot(t * u, t * u), t**2 * dot(u, u)),
        (cross(Vector([n + 1, n]), Vector([n, n - 1])), -1),
        (sum(cross(j - i, p - i) for i, j in [(a, b), (b, c), (c, a)]), cross(b - a, c - a)),
    ]
    for one_side, other_side in identities:
        assert sp.simplify(one_side - other_side) == 0, (one_side, other_side)


def test_the_numbers_in_the_table_and_the_questions(lesson):
    dot, cross, u = lesson["dot"], lesson["cross"], Point(3, 1)
    steps = [Point(3, 1), Point(-1, 3), Point(5, 5)]
    assert [(dot(u, v), cross(u, v)) for v in steps] == [(10, 0), (0, 10), (20, 10)]
    assert (cross(Point(1, 3), u), dot(Point(1, 3), u)) == (-8, 6)
    assert (6 * u + 8 * steps[1]) / dot(u, u) == Point(1, 3)
    assert (dot(Point(4, 0), Point(-1, 0)), cross(Point(4, 0), Point(-1, 0))) == (-4, 0)
    a, b, p = Point(1, 1), Point(4, 2), Point(3, -1)
    assert (cross(b - a, p - a), cross(b, p)) == (-8, -10)


@pytest.mark.parametrize("scale", [1, 1024, 2**-20])
def test_ccw_agrees_with_the_library_at_any_scale(lesson, scale):
    for points in itertools.product([scale * p for p in grid(0, 2)], repeat=3):
        assert lesson["ccw"](*points) == ccw(*points)


def test_the_robot_turns_round_at_a_dead_end(run):
    figure = next(figure for figure in run("01_ccw").figures if "Dead end" in figure.presets)
    assert figure.frame.readout.endswith("+1, −1, −2, +1, −1")
    figure.apply("Dead end")
    assert "turns round" in figure.frame.caption
    figure.reset()


def test_floats_lose_the_hairline_turn(lesson):
    exact, floats = lesson["hairline"](2**27), lesson["hairline"](2.0**27)
    assert (lesson["orientation"](*exact), lesson["orientation"](*floats)) == (-1, 0)
    assert ccw(*floats) == -1 and (2**54 - 1).bit_length() == 54


def test_a_ray_that_is_out_of_view_has_no_label(run, monkeypatch):
    figure, written = run("01_ccw").figures[3], []
    monkeypatch.setattr(scenes, "label", lambda spot, text, **style: written.append(text))
    figure.set(a=Point(-6, -4))
    assert set(written) == {"−2 beyond"}
    monkeypatch.undo()
    figure.reset()


def test_the_worked_in_triangle_keeps_a_flat_triangle_in_tenths_to_its_ends(lesson):
    names, exercises = dict(lesson), Chapter.read(NOTEBOOKS / "01_ccw.ipynb").exercises
    run_cell(next(one.solution_code for one in exercises if one.name == "in_triangle"), names)
    corners = Point(0.1, 0.1), Point(0.2, 0.3), Point(0.4, 0.7)
    assert not names["in_triangle"](*corners, Point(0.8, 1.5))

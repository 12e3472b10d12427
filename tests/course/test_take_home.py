"""The blank course's take-home module, in a Python with no packages, against geomlib."""

import ast
import math
import pickle
import random
import subprocess
import sys
from fractions import Fraction

import pytest

import geomlib as g
from geomcourse.chapter import chapters
from geomcourse.checker.matching import matches
from geomcourse.export.layout import parts
from geomcourse.export.module import build
from geomcourse.export.rewriting import without_docstring
from geomcourse.statements import statements
from geomlib import Circle, Line, Point, Polygon, Rect, Segment

CHILD = """
import enum, importlib.util, pickle, sys
assert importlib.util.find_spec("numpy") is None
sys.path.insert(0, sys.argv[1])
import my_geometry

def plain(value):
    if isinstance(value, enum.Enum):
        return value.name
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value

calls = pickle.load(sys.stdin.buffer)
pickle.dump([plain(eval(call, vars(my_geometry))) for call in calls], sys.stdout.buffer)
"""
TIE = 1e-9
CASES = 60


class Draw:
    """Random shapes on a small grid, so that they often touch and line up."""

    def __init__(self, name, step):
        self.random, self.step = random.Random(name), step

    def number(self, low=0):
        return round(self.random.randint(low, 7) * self.step, 1)

    def point(self):
        return Point(self.number(), self.number())

    def points(self, count):
        return [self.point() for _ in range(count)]

    def vector(self):
        return Point(self.number(-7) or self.step, self.number(-7))

    def segment(self):
        return Segment(*self.points(2))

    def wall(self):
        return wall if (wall := self.segment()).start != wall.end else self.wall()

    def rect(self):
        return Rect(*self.points(2))

    def circle(self):
        return Circle(self.point(), self.number(1))

    def convex(self):
        hull = g.convex_hull(self.points(4))
        has_area = isinstance(hull, Polygon) and g.area(hull) > TIE
        return list(hull.vertices) if has_area else self.convex()

    def polygon(self):
        """A simple one, counter-clockwise, and often concave."""
        ring = sorted(set(self.points(7)), key=lambda p: math.atan2(*(p / self.step - (3.4, 3.7))))
        is_fit = len(ring) > 3 and g.is_simple(Polygon(ring))
        if is_fit and sum(map(g.cross, ring, ring[1:] + ring[:1])) < -TIE:
            return Polygon(ring[::-1])
        return self.polygon()


def near(actual, expected):
    return math.isclose(actual, expected, abs_tol=1e-7)


def only_touch(a, b):
    """Rounding may decide whether these meet."""
    push = g.penetration(a, b)
    return g.distance(a, b) < TIE and (push is None or abs(push) < TIE)


def is_hit(hit, start, u, walls):
    walls = [wall for wall in walls if g.line_parameters(Line(*ends(wall)), ray_line(start, u))]
    found = [p for wall in walls for p in g.intersection(exact_ray(start, u), wall, exact=True)]
    nearest = min((g.distance(start, p) for p in found), default=None)
    return hit is None if nearest is None else near(hit[0] * abs(u), nearest)


def ends(segment):
    return segment.start, segment.end


def exact_ray(start, u):
    start, u = (Point(Fraction(p.x), Fraction(p.y)) for p in (start, u))
    return g.Ray(start, start + u)


def ray_line(start, u):
    return Line(*ends(exact_ray(start, u)))


def is_crossing(found, l, m):
    if abs(g.cross(l.end - l.start, m.end - m.start)) < TIE:
        return found is None or isinstance(l.start.x, float)
    return all(map(near, found, g.line_parameters(l, m)))


def is_relation(found, a, b):
    apart = g.distance(a.center, b.center)
    is_tie = near(apart, a.radius + b.radius) or near(apart, abs(a.radius - b.radius))
    return found == g.relation(a, b).name or (is_tie and isinstance(a.radius, float))


def is_placed(found, circle, polygon):
    def kind(circle):
        if g.covers(circle, polygon):
            return "holds"
        if g.covers(polygon, circle):
            return "is held"
        return "meets" if g.intersects(circle, polygon) else "apart"

    slips = [0, TIE, -TIE] if isinstance(circle.radius, float) else [0]
    return found in [kind(Circle(circle.center, circle.radius + slip)) for slip in slips]


def is_impact(time, a, b, v):
    expected = g.time_of_impact(Polygon(a), Polygon(b), v)
    if time is None or expected is None:
        grazed = g.translate(Polygon(b), v * (time or expected or 0))
        return time == expected or (isinstance(v.x, float) and only_touch(Polygon(a), grazed))
    return near(time, expected)


def is_route(route, plan, start, goal):
    if route is None:
        return not (g.covers(plan, start) and g.covers(plan, goal))
    legs = [Segment(p, q) for p, q in zip(route, route[1:])]
    is_direct = (
        len(legs) <= 1 or sum(map(math.dist, route, route[1:])) < math.dist(start, goal) + TIE
    )
    has_ends = (Point(*route[0]), Point(*route[-1])) == (start, goal)
    is_short = is_direct or not g.covers(plan, Segment(start, goal))
    return has_ends and is_short and all(g.covers(plan, leg) for leg in legs)


def is_stopped(result, p, r, v, walls):
    """A ball that sticks where it hits ends at the library's first impact."""
    hit = g.impact(walls, Circle(p, r), v)
    return near(math.dist(result[0], p + v * (min(hit.time, 1) if hit else 1)), 0)


def is_each_meeting(found, tracks):
    pairs = [(s, t) for i, s in enumerate(tracks) for t in tracks[:i]]
    shared = [part for pair in pairs for part in g.intersection(*pair, exact=True)]
    points = {p for part in shared for p in ([part] if isinstance(part, Point) else ends(part))}
    return {Point(*p) for p, _ in found} == points


ROOM = list(Polygon([(-1, -1), (9, -2), (8, 9), (-2, 8)]).edges)
STICK = type("Stick", (), {"__repr__": lambda _: "lambda v, n: 0 * v"})()

# For each function: how to draw its arguments, and whether its result agrees with the library.
TABLE = {
    "ccw": (lambda d: d.points(3), lambda r, *ps: r == g.ccw(*ps)),
    "line_parameters": (lambda d: [Line(*ends(d.wall())) for _ in "lm"], is_crossing),
    "detour": (
        lambda d: d.points(3),
        lambda r, a, b, p: near(r, g.distance(a, p) + g.distance(p, b) - g.distance(a, b)),
    ),
    "on_segment": (lambda d: d.points(3), lambda r, a, b, p: r == g.intersects(Segment(a, b), p)),
    "segments_meet": (lambda d: [d.segment(), d.segment()], lambda r, *s: r == g.intersects(*s)),
    "common_part": (
        lambda d: [d.segment(), d.segment()],
        lambda r, s, t: matches(g.intersection(s, t), r),
    ),
    "rectangles_meet": (lambda d: [d.rect(), d.rect()], lambda r, a, b: r == g.intersects(a, b)),
    "relate": (lambda d: [d.circle(), d.circle()], is_relation),
    "segment_meets_circle": (
        lambda d: [*d.points(2), d.circle()],
        lambda r, a, b, c: (
            r == g.intersects(Segment(a, b), c)
            or near(g.distance(Segment(a, b), c.center), c.radius)
        ),
    ),
    "locate": (lambda d: [d.point(), d.polygon()], lambda r, *x: r == g.locate(*x).name),
    "covers": (lambda d: [d.polygon(), d.segment()], lambda r, *x: r == g.covers(*x)),
    "circle_vs_polygon": (lambda d: [d.circle(), d.polygon()], is_placed),
    "sat": (
        lambda d: [d.convex(), d.convex()],
        lambda r, a, b: (
            r == g.intersects(Polygon(a), Polygon(b))
            or (isinstance(a[0].x, float) and only_touch(Polygon(a), Polygon(b)))
        ),
    ),
    "filtered_orientation": (lambda d: d.points(3), lambda r, *ps: r == g.orientation(*ps)),
    "push": (
        lambda d: [d.convex(), d.convex()],
        lambda r, a, b: near(
            math.hypot(*(r or (0, 0))), abs(g.penetration(Polygon(a), Polygon(b)) or Point(0, 0))
        ),
    ),
    "impact": (lambda d: [d.convex(), d.convex(), d.vector()], is_impact),
    "clip": (
        lambda d: [d.convex(), d.convex()],
        lambda r, a, b: near(
            abs(sum(map(g.cross, r, r[1:] + r[:1]))) / 2,
            sum(map(g.area, g.intersection(Polygon(a), Polygon(b)))),
        ),
    ),
    "sweep": (
        lambda d: zip(*(sorted([d.number(), d.number()]) for _ in range(6))),
        lambda r, left, right: (
            sorted(map(sorted, r))
            == g.intersecting_pairs([Rect((a, 0), (b, 1)) for a, b in zip(left, right)]).tolist()
        ),
    ),
    "shortest_route": (lambda d: [d.polygon(), *d.points(2)], is_route),
    "hull": (
        lambda d: [d.convex() + d.points(5)],
        lambda r, points: {Point(*p) for p in r} == {*g.convex_hull(points).vertices},
    ),
    "first_hit": (lambda d: [d.point(), d.vector(), [d.wall() for _ in range(4)]], is_hit),
    "move": (
        lambda d: [d.point() / 2 + (1, 1), 0.5, 20 * d.vector(), ROOM, STICK],
        lambda r, *x: is_stopped(r, *x[:-1]),
    ),
    "gjk": (
        lambda d: [d.convex(), d.convex()],
        lambda r, a, b: near(math.dist(*r) if r else 0, g.distance(Polygon(a), Polygon(b))),
    ),
    "any_meet": (
        lambda d: [[d.wall() for _ in range(3)]],
        lambda r, tracks: r == (len(g.intersecting_pairs(tracks)) > 0),
    ),
    "all_meetings": (lambda d: [[d.wall() for _ in range(6)]], is_each_meeting),
    "triangulate": (
        lambda d: [list(d.polygon().vertices)],
        lambda r, ring: (
            near(sum(g.area(Polygon(t)) for t in r), g.area(Polygon(ring)))
            and all(g.covers(Polygon(ring), Polygon(t)) for t in r)
        ),
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("take_home")
    (folder / "my_geometry.py").write_text(build([]).text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("step", [1, 0.1], ids=["whole numbers", "tenths"])
@pytest.mark.parametrize("name", TABLE)
def test_it_agrees_with_the_library(folder, name, step):
    make_case, agrees = TABLE[name]
    draw = Draw(name, step)
    cases = [tuple(make_case(draw)) for _ in range(CASES)]
    calls = [f"{name}(*{case!r})" for case in cases]
    command = [sys.executable, "-I", "-S", "-c", CHILD, folder]
    done = subprocess.run(command, input=pickle.dumps(calls), capture_output=True, timeout=300)
    assert not done.stderr.decode()
    for call, case, result in zip(calls, cases, pickle.loads(done.stdout), strict=True):
        assert agrees(result, *case), f"{call} gave {result}"


def test_it_is_short_and_has_each_algorithm_once(folder):
    text = (folder / "my_geometry.py").read_text(encoding="utf-8")
    names = [node.name for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    assert len(text.splitlines()) < 1200 and len(names) == len(set(names))
    assert {part.algorithm for part in parts()} <= TABLE.keys() & set(names)


def test_two_chapters_never_give_one_public_name_to_different_functions():
    meanings = {}
    for chapter in chapters():
        for cell in (cell for cell in chapter.cells if "take-home" in cell.tags):
            for function in (s for s in statements(cell.source) if s.is_function):
                meaning = without_docstring(function.text)
                assert meanings.setdefault(function.binds, meaning) == meaning, function.text

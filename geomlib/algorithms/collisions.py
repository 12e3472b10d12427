"""How far to push convex rings apart, and when and where they first touch (chapters 13, 14, 20).

Moved by m, b meets a if and only if m lies in the Minkowski difference a - b. So each question
about two shapes becomes one about a point and that difference.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from geomlib.algorithms.circles import chord, entry_parameter
from geomlib.algorithms.convexity import hull_corners
from geomlib.algorithms.outline import Corners, edges_of
from geomlib.algorithms.sat import deepest_corners, shadow_overlap
from geomlib.algorithms.vectors import cross, dot, moved, outward_normal, vector
from geomlib.exact import XY, Ends, Num
from geomlib.exact.rational import rational, scaled_up, square_root, surd, surd_sign

Wall = tuple[XY, Num]  # a normal n and a depth d. It allows the moves m of b with n · m ≤ d
AXES = (1, 0), (0, 1), (-1, 0), (0, -1)


class Body(NamedTuple):
    """All that lies within the radius of a convex ring."""

    corners: Corners
    radius: Num = 0
    diagonals: Container[Ends] = ()  # for a tile of a concave polygon, the edges that it shares

    def moved(self, step: XY, times: Num) -> "Body":
        return Body([moved(rational(p), rational(step), times) for p in self.corners], self.radius)

    def front(self, normal: XY) -> list[XY]:
        """The corners that are furthest along the normal."""
        heights = [dot(normal, rational(p)) for p in self.corners]
        furthest = max(heights)
        return [p for p, height in zip(self.corners, heights) if height == furthest]

    def is_cut_at(self, normal: XY) -> bool:
        """Whether that face is only where a concave polygon was cut into tiles."""
        front = set(self.front(normal) if self.diagonals else ())
        edges = list(filter(front.issuperset, edges_of(self.corners)))
        return bool(edges) and all(edge in self.diagonals for edge in edges)


def wall_of(edge: Ends, corner: XY, sign: int) -> Wall:
    """From an edge of a (+1), or of b (-1), which is subtracted and so faces the other way."""
    x, y = outward_normal(edge)
    return (sign * x, sign * y), dot((x, y), vector(corner, edge[0]))


def walls(a: Corners, b: Corners) -> Iterator[Wall]:
    """The sides of the Minkowski difference a - b. Moved by m, b meets a if m is within all."""
    for ring, other, sign in (a, b, 1), (b, a, -1):
        for edge, corner in deepest_corners(ring, other):
            yield wall_of(edge, corner, sign)
    if len(a) < 3 and len(b) < 3:  # the difference may be flat too, and then needs ends
        for normal in AXES:
            yield normal, shadow_overlap(normal, a, b)


def nearest_wall(a: Body, b: Body, endless: Sequence[XY] = ()) -> Wall | None:
    """The one that b is least deep behind. There is none in a direction in which a - b is endless.

    Depths are compared as signed squares, since the normals are not of unit length.
    """
    rings, unit = scaled_up(a.corners, b.corners)
    sides = [*(arc_wall(rings[0], rings[1]) if a.radius or b.radius else ()), *walls(*rings)]
    if not (sides := [wall for wall in sides if all(dot(wall[0], way) <= 0 for way in endless)]):
        return None
    (x, y), depth = min(sides, key=lambda w: Fraction(w[1] * abs(w[1]), dot(w[0], w[0])))
    return (Fraction(x, unit), Fraction(y, unit)), Fraction(depth, unit * unit)


def separates(wall: Wall, radius: Num) -> bool:
    """Whether b lies beyond the wall by more than the radius."""
    normal, depth = wall
    return surd_sign(depth, radius, dot(normal, normal)) < 0


def shortest_push(wall: Wall, radius: Num) -> XY:
    """Straight out through the nearest wall, and then on by the radius."""
    normal, depth = wall
    return towards(moved((0, 0), normal, depth / dot(normal, normal)), normal, radius)


def first_contact(sides: Iterable[Wall], velocity: XY) -> Fraction | None:
    """Each wall allows an interval of time. The shapes meet while all of them allow it."""
    enter, leave = Fraction(0), []
    for normal, depth in sides:
        speed = dot(normal, velocity)
        if speed > 0:
            leave.append((depth, speed))
        elif depth < 0:
            if speed == 0:
                return None
            enter = max(enter, Fraction(depth, speed))
    top, bottom = enter.as_integer_ratio()
    return enter if all(top * speed <= bottom * depth for depth, speed in leave) else None


# With a circle or a padded mover, the difference is that of the cores, grown by the radius.
# Its outline is each edge moved out by the radius, and an arc around each corner.


def difference(a: Corners, b: Corners) -> list[XY]:
    """The ring a - b. If a or b is one point, its corners are already in order."""
    corners = [vector(q, p) for p in a for q in b]
    return corners if 1 in (len(a), len(b)) else hull_corners(corners)


def arc_wall(a: Corners, b: Corners, velocity: XY = (0, 0), time: Num = 0) -> list[Wall]:
    """An arc has a wall in every direction. This is the one that faces b at that time, if any."""
    top, bottom = time.as_integer_ratio()
    ways = [moved(moved((0, 0), velocity, top), corner, -bottom) for corner in difference(a, b)]
    normal = min(ways, key=lambda way: dot(way, way))
    return [(normal, shadow_overlap(normal, a, b))] if any(normal) else []


def first_round_contact(ring: Corners, radius: Num, velocity: XY) -> Fraction | None:
    """When a point from the origin, which is outside the grown ring, reaches it: to 100 bits."""
    times = [_reaches_arc(corner, radius, velocity) for corner in ring]
    times += [_reaches_edge(edge, radius, velocity) for edge in edges_of(ring)]
    return min(filter(None, times), default=None)


def _reaches_arc(corner: XY, radius: Num, velocity: XY) -> Num:
    along, square = chord(0, 0, *velocity, *corner, radius)
    is_hit = along > 0 and square >= 0
    return entry_parameter(0, 0, *velocity, *corner, Fraction(radius)) if is_hit else None


def _reaches_edge(edge: Ends, radius: Num, velocity: XY) -> Num:
    """At t = (depth + r·|n|) / speed, if the point is then beside the edge."""
    normal, along = outward_normal(edge), vector(*edge)
    depth, speed = dot(normal, edge[0]), dot(normal, velocity)
    square = radius**2 * dot(normal, normal)
    if speed >= 0 or surd_sign(depth, 1, square) >= 0:
        return None
    drift = dot(along, velocity)
    start, end = (surd_sign(drift * depth - speed * dot(along, p), drift, square) for p in edge)
    time = (depth**2 - square) / ((depth - square_root(square)) * speed)  # this does not cancel
    return time if start * end <= 0 else None


# The point at which two shapes are said to meet. If only their radii meet, it divides the line
# between the cores as the radii do. Otherwise it is the middle of what the cores share.


def between_cores(p: XY, q: XY, own_radius: Num, other_radius: Num) -> XY:
    """From the nearest points of the two cores, in Fractions or in arrays of floats."""
    total = own_radius + other_radius
    return moved(p, vector(p, q), own_radius / (total + (total == 0)))


def middle(corners: Iterable[XY]) -> XY:
    """The centre of their box. A convex set touches all four sides of its box, and so holds it."""
    x, y = ((Fraction(min(n)) + Fraction(max(n))) / 2 for n in zip(*corners))
    return x, y


def touching_point(a: Body, b: Body, normal: XY) -> XY:
    """For bodies that only touch. The normal leaves a."""
    if a.radius or b.radius:  # one of them is a circle, and the point is on its rim
        if len(a.corners) == 1:
            return towards(rational(a.corners[0]), normal, Fraction(a.radius))
        return towards(rational(b.corners[0]), normal, -Fraction(b.radius))
    fronts = a.front(normal), b.front((-normal[0], -normal[1]))
    ends = [end(map(rational, front)) for front in fronts for end in (min, max)]
    ends.sort(key=lambda p: cross(normal, p))
    return middle(ends[1:3])  # the two fronts share what lies between their inner ends


def towards(p: XY, direction: XY, length: Num) -> XY:
    """p moved by the length, which is exact. Where that is irrational, floats."""
    square = dot(direction, direction)
    x, y = (surd(n * square, length * d, square, square) for n, d in zip(p, direction))
    return x, y

"""One convex body on its way past another: when they touch, and whether it presses (chapter 20).

Touching is not pressing. A body that rests on, slides along, grazes or leaves the other has a way
out that it does not move against. It presses only if it has none.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from geomlib.algorithms import collisions
from geomlib.algorithms.allowance import EXACT, Allowance
from geomlib.algorithms.collisions import Body
from geomlib.algorithms.outline import edges_of, with_neighbours
from geomlib.algorithms.sat import shadow_overlap
from geomlib.algorithms.turns import ahead
from geomlib.algorithms.vectors import dot, moved, outward_normal, over_length, vector
from geomlib.exact import XY, Num
from geomlib.exact.rational import scaled_up, square_root


class Face(NamedTuple):
    """A way out of the obstacle."""

    normal: XY  # exact, and not of unit length
    gap: Fraction  # along the normal, and negative for an overlap


class Floor(NamedTuple):
    """A surface that the mover starts sunk in, and does not move deeper into."""

    normal: XY
    depth: Fraction


class Passage:
    """The mover b and the obstacle a. Their numbers are scaled up by `unit`, to make them whole."""

    def __init__(self, a: Body, b: Body, velocity: XY, allowance: Allowance = EXACT) -> None:
        self.obstacle, self.mover, self.allowance = a, b, allowance
        self.radius: Fraction = Fraction(a.radius) + Fraction(b.radius) + allowance.padding
        rings, self.unit = scaled_up(a.corners, b.corners, [velocity, (self.radius, 0)])
        self.a, self.b, (self.velocity, (self._scaled_radius, _)) = rings
        self.speed = square_root(Fraction(dot(self.velocity, self.velocity), self.unit**2))
        self.sideways = [outward_normal(ends) for ends in edges_of([(0, 0), self.velocity])]
        self._faces: dict[Fraction, list[Face]] = {}

    def approach(self, normal: XY) -> Fraction:
        """The sine of the angle at which the mover comes in; negative if it leaves."""
        return over_length(-dot(normal, self.velocity), normal, self.unit) / self.speed

    def overlap_along(self, axis: XY) -> Fraction:
        """How far the mover would have to go that way from its start, to part their shadows."""
        return over_length(shadow_overlap(axis, self.a, self.b), axis, self.unit) + self.radius

    @cached_property
    def walls(self) -> list[collisions.Wall]:
        return list(collisions.walls(self.a, self.b))

    @cached_property
    def arrival(self) -> collisions.Arrival | None:
        """When they first touch."""
        if not self.radius:
            time = collisions.first_contact(self.walls, self.velocity)
            return None if time is None else (time, True)
        if self.gap(Fraction(0)) <= 0:
            return Fraction(0), True
        ring = collisions.difference(self.a, self.b)
        return collisions.first_round_contact(ring, self._scaled_radius, self.velocity)

    def faces(self, time: Fraction) -> list[Face]:
        """The walls at that time; or for a circle off a corner, the way from the corner."""
        if time not in self._faces:
            top, bottom = time.as_integer_ratio()  # all below is times `bottom`, to stay whole
            place = moved((0, 0), self.velocity, top)
            heights = [(n, dot(n, place) - bottom * depth) for n, depth in self.walls]
            if self.radius and any(height > 0 for _, height in heights):
                ring = [moved((0, 0), p, bottom) for p in collisions.difference(self.a, self.b)]
                ways = [
                    vector(corner, place)
                    for before, corner, after in with_neighbours(ring)
                    if ahead(corner, place, before) <= 0 >= ahead(corner, place, after)
                ]
                heights = [(way, dot(way, way)) for way in ways] or heights
            elif len(self.a) < 3 and len(self.b) < 3:  # the last walls only close off the ends
                sides, ends = heights[:-4], heights[-4:]
                heights = sides + [end for end in ends if end[1] > 0 or not sides]
            self._faces[time] = [
                Face(normal, over_length(height, normal, self.unit * bottom) - self.radius)
                for normal, height in heights
            ]
        return self._faces[time]

    def gap(self, time: Fraction) -> Fraction:
        return max(face.gap for face in self.faces(time))

    def nearest_faces(self, time: Fraction, floors: Sequence[Floor] = ()) -> list[Face]:
        """The shortest ways out. With a radius the outline is smooth, so no two of them meet.

        A sunk box reaches a ramp at its tip, and would stop there. So a face also counts if the
        box is behind it only because it is sunk.
        """
        least = self.gap(time) - (0 if self.radius else self.allowance.tie)
        floors = () if self.radius or len(self.b) == 1 else floors
        return [f for f in self.faces(time) if f.gap + self._sinking(f, time, floors) >= least]

    def _sinking(self, face: Face, time: Fraction, floors: Sequence[Floor]) -> Num:
        """How far along the face's normal the mover would go, if lifted out of a floor."""
        lifts: list[Num] = [0]
        for normal, depth in floors:
            depth_then = max(depth + time * self.speed * self.approach(normal), Fraction(0))
            cosine = over_length(over_length(dot(face.normal, normal), normal), face.normal)
            lifts.append(depth_then * cosine)
        return max(lifts)

    def floor(self) -> Floor | None:
        """The surface that the mover starts sunk in, if there is one."""
        if self.allowance.padding or (depth := -self.gap(Fraction(0))) <= 0:
            return None
        for normal in self.sideways:
            if (overlap := self.overlap_along(normal)) <= depth + self.allowance.touch:
                return Floor(normal, overlap)
        normal = min([face.normal for face in self.nearest_faces(Fraction(0))], key=self.approach)
        return Floor(normal, depth) if self.approach(normal) <= self.allowance.angle else None

    def presses(self, floors: Sequence[Floor]) -> bool:
        """Whether the mover goes deeper by every way out that it has when they first touch.

        It passes what lies to one side of its path, or no higher than a floor that it is sunk in.
        """
        limits = [*[(normal, 0) for normal in self.sideways], *floors]
        if any(self.overlap_along(n) <= depth + self.allowance.touch for n, depth in limits):
            return False
        if self.arrival is None:
            return False
        time, angle = self.arrival[0], self.allowance.angle
        approaches = [self.approach(face.normal) for face in self.nearest_faces(time, floors)]
        if time > 0:  # the back of a flat obstacle is as near as its front, but is no way out
            approaches = [approach for approach in approaches if approach >= -abs(angle)]
        return bool(approaches) and min(approaches) > angle

"""One convex body on its way past another: their shadows, gaps and first touch (chapter 20)."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from geomlib.algorithms import collisions
from geomlib.algorithms.allowance import EXACT, Allowance
from geomlib.algorithms.collisions import Body
from geomlib.algorithms.sat import shadow_overlap
from geomlib.algorithms.vectors import dot, over_length
from geomlib.exact import XY
from geomlib.exact.rational import scaled_up, square_root

Queue = Iterable[tuple[Fraction, "Passage"]]  # each with its soonest possible touch, in order
Face = tuple["Passage", XY]  # a passage, and the normal of a face of its obstacle


class Passage:
    """The mover b and the obstacle a. `a`, `b` and `velocity` are times `unit`, to be whole."""

    def __init__(
        self, a: Body, b: Body, velocity: XY, allowance: Allowance = EXACT, index: int = 0
    ) -> None:
        self.obstacle, self.mover, self.allowance, self.index = a, b, allowance, index
        self.radius: Fraction = Fraction(a.radius) + Fraction(b.radius) + allowance.padding
        rings, self.unit = scaled_up(a.corners, b.corners, [velocity, (self.radius, 0)])
        self.a, self.b, ((vx, vy), (self._scaled_radius, _)) = rings
        self.velocity, self.sideways = (vx, vy), ((vy, -vx), (-vy, vx))
        self.speed = square_root(Fraction(vx * vx + vy * vy, self.unit**2))
        self.face_tie = 0 if self.radius else allowance.tie  # a round outline has no corners
        self._gaps: dict[Fraction, dict[XY, Fraction]] = {}

    def approach(self, normal: XY) -> Fraction:
        """The sine of the angle at which the mover comes in; negative if it leaves."""
        return over_length(-dot(normal, self.velocity), normal, self.unit) / self.speed

    def overlap_along(self, axis: XY) -> Fraction:
        """How far the mover would have to go that way from its start, to part their shadows."""
        return over_length(shadow_overlap(axis, self.a, self.b), axis, self.unit) + self.radius

    def is_behind(self, time: Fraction) -> bool:
        return bool(time * self.speed > self.overlap_along(self.velocity) + self.allowance.tie)

    @cached_property
    def walls(self) -> list[collisions.Wall]:
        return list(collisions.walls(self.a, self.b))

    @cached_property
    def arrival(self) -> Fraction | None:
        """When they first touch."""
        if not self.radius:
            return collisions.first_contact(self.walls, self.velocity)
        if self.gap(Fraction(0)) <= 0:
            return Fraction(0)
        ring = collisions.difference(self.a, self.b)
        return collisions.first_round_contact(ring, self._scaled_radius, self.velocity)

    def is_exact(self, time: Fraction) -> bool:
        """False if the time needed a square root, which is cut to 100 bits and so leaves a gap."""
        return not (self.radius and time and self.gap(time))

    def gaps(self, time: Fraction) -> dict[XY, Fraction]:
        """Along each wall's normal at that time, and negative for an overlap."""
        if time not in self._gaps:
            top, bottom = time.as_integer_ratio()  # each height is times `bottom`, to stay whole
            arc = collisions.arc_wall(self.a, self.b, self.velocity, time) if self.radius else []
            heights = [(n, top * dot(n, self.velocity) - bottom * d) for n, d in arc + self.walls]
            if len(self.a) < 3 and len(self.b) < 3:  # the last walls only close off the ends
                heights[-4:] = [end for end in heights[-4:] if end[1] > 0 or len(heights) == 4]
            unit = self.unit * bottom
            self._gaps[time] = {n: over_length(h, n, unit) - self.radius for n, h in heights}
        return self._gaps[time]

    def gap(self, time: Fraction) -> Fraction:
        return max(self.gaps(time).values())

    def touching_point(self, time: Fraction) -> XY:
        """By the very nearest wall. One that only ties with it may touch far from the mover."""
        mover, gaps = self.mover.moved(self.velocity, time / self.unit), self.gaps(time)
        return collisions.touching_point(self.obstacle, mover, max(gaps, key=gaps.__getitem__))

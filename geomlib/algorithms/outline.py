"""What an algorithm may ask of a polygon's edges.

An algorithm says what to test and within which box. How the edges there are found is left to the
engine, which implements these two classes. It may test a few edges outside the box too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import Any, Protocol, TypeAlias

from geomlib.exact import XY, Box, Ends, Num, Truth

Corners: TypeAlias = Sequence[XY]
Test: TypeAlias = Callable[..., Truth]  # called with an edge, and then the other arguments
# The number of rows, or None for single shapes; and blocks of rows, with a corner and an edge each.
Candidates: TypeAlias = tuple[int | None, Iterable[tuple[Any, XY, Ends]]]


def edges_of(ring: Corners) -> list[Ends]:
    return [*pairwise(ring), (ring[-1], ring[0])]


def with_neighbours(ring: Corners) -> list[tuple[XY, XY, XY]]:
    """Each corner, between the one before it and the one after."""
    return list(zip((ring[-1], *ring), ring, (*ring[1:], ring[0])))


class Outline(Protocol):
    """The edges of one polygon, or of each polygon of a batch."""

    box: Box

    def any_ring(self, box: Box, test: Test, *arguments: Any) -> Truth:
        """Whether a ring passes `test(corner, *arguments)` for one corner, which is in the box."""

    def any_edge(self, box: Box, test: Test, *arguments: Any, along: Ends | None = None) -> Truth:
        """Whether an edge in the box passes. `along` is a segment or line that it has to meet."""

    def any_two_edges(self, other: Outline, meet: Test) -> Truth:
        """Whether an edge of this outline meets an edge of the other."""

    def count_on_ray(self, p: XY, *tests: Test) -> Sequence[Num]:
        """How many of the edges near the ray from p to the right pass each `test(edge, p)`."""

    def locate(self, p: XY) -> Num:
        """`polygons.locate_in_polygon`, which many points close together may share."""

    def nearest_edges(self, other: Outline | Corners, within: Num = inf) -> Candidates:
        """Corners of either shape with edges of the other: the nearest pair, and maybe some more.

        Pairs that are further apart than `within` may be left out.
        """

    def nearest_corners(self, line: Ends, is_ray: bool) -> Candidates:
        """Likewise, its corners with a line or ray that misses it."""


class SingleOutline(Outline, Protocol):
    """The edges of one polygon."""

    @property
    def rings(self) -> list[tuple[XY, ...]]:
        """The outer ring, and then the holes."""

    @property
    def corners(self) -> list[XY]: ...

    @property
    def edges(self) -> list[Ends]: ...

    def edges_near(self, box: Box) -> list[Ends]:
        """The edges whose boxes meet this one, in ring order."""

    def edges_met(self, segments: Sequence[Ends]) -> list[list[Ends]]:
        """For each segment, the edges that meet it."""

    def self_contacts(self) -> Iterator[tuple[int, int]]:
        """Each (i, j), i < j, for which edges i and j meet and are not neighbours in a ring."""

    def ask_each(self, question: Callable[..., Any], points: Corners) -> list[Any]:
        """`question(point, self)` for every point."""

    def ring_outlines(self) -> Sequence[SingleOutline]:
        """Each ring as a polygon of its own."""

    def holes_in_boxes(self) -> Iterator[tuple[int, list[int]]]:
        """The position of a hole among the rings, and those of other holes that lie in its box."""

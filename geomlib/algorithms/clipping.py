"""The common part of two shapes, in exact coordinates (chapter 15)."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import compress, pairwise
from math import ceil

from geomlib.algorithms.circles import Disk, rim_on_line
from geomlib.algorithms.collisions import Body
from geomlib.algorithms.containment import cuts, midpoints
from geomlib.algorithms.convexity import hull_corners
from geomlib.algorithms.lengths import Distance, point_to_point
from geomlib.algorithms.lines import contact_parameters, line_parameters, parameter_of, point_at
from geomlib.algorithms.outline import Corners, SingleOutline
from geomlib.algorithms.polygons import point_in_polygon
from geomlib.algorithms.rectangles import box_corners
from geomlib.algorithms.sat import separating_axis
from geomlib.algorithms.segments import point_on_segment
from geomlib.algorithms.vectors import moved, vector
from geomlib.exact import XY, Ends, Num
from geomlib.exact.rational import rational

Piece = list[XY]  # the two ends of a segment, which are equal for a point


def stretch_beside(line: Ends, is_ray: bool, points: Iterable[XY], radius: Num = 0) -> Ends:
    """A segment that reaches the radius past the foot of each point. A ray keeps its start."""
    margin = 1 + ceil(Fraction(radius) / max(map(abs, vector(*map(rational, line)))))
    places = [parameter_of(p, line) // 1 for p in points]
    first, last = min(places) - margin, max(places) + margin + 1
    return point_at(line, 0 if is_ray else first), point_at(line, max(last, 1) if is_ray else last)


def stretch_in_the_way(line: Ends, is_ray: bool, mover: Body, velocity: XY) -> Ends:
    """So much of a line that the mover could never find a way round its ends."""
    xs, ys = zip(*map(rational, mover.corners))
    room = 3 * (max(xs) - min(xs) + max(ys) - min(ys) + 2 * Fraction(mover.radius))
    points = list(box_corners(((xs[0] - room, ys[0] - room), (xs[0] + room, ys[0] + room))))
    crossings = [line_parameters(line, (p, moved(p, rational(velocity)))) for p in points]
    points += [point_at(line, crossing[0]) for crossing in crossings if crossing]
    return stretch_beside(line, is_ray, [line[0], *points])


def piece_in_disk(segment: Ends, disk: Disk) -> Piece:
    """From where it enters the disk, or starts in it, to where it leaves or ends."""
    center, radius = disk
    start, end = ([rational(p)] * (Distance(point_to_point, p, center) <= radius) for p in segment)
    points = start + rim_on_line(disk, segment, bounded=True) + end
    return [points[0], points[-1]]


def pieces_in_polygon(segment: Ends, polygon: SingleOutline) -> Iterator[Piece]:
    """Cut at the crossings, keep the pieces whose midpoints are inside, and join neighbours."""
    places = cuts(segment, polygon.edges_met([segment])[0])
    kept = [False, *polygon.ask_each(point_in_polygon, midpoints(segment, places)), False]
    start = places[0]
    for t, (before, after) in zip(places, pairwise(kept), strict=True):
        if not before:
            start = t
        # Every cut but the segment's own two ends is on an edge, and so in the polygon.
        if not after and (before or 0 < t < 1 or point_in_polygon(point_at(segment, t), polygon)):
            yield [point_at(segment, start), point_at(segment, t)]


def convex_overlap(a: SingleOutline, b: SingleOutline) -> Iterator[XY]:
    """The overlap's corners, in no order: corners of one in the other, and where edges cross.

    Clipping by one edge after another would take n·m steps, on ever longer Fractions.
    """
    for one, other in (a, b), (b, a):
        yield from compress(one.corners, other.ask_each(point_in_polygon, one.corners))
    for edge, met in zip(a.edges, b.edges_met(a.edges), strict=True):
        for other_edge in met:
            for t in sorted(contact_parameters(edge, other_edge)):
                yield point_at(edge, min(max(t, 0), 1))


def overlap_pieces(
    tiles: Iterable[tuple[SingleOutline, SingleOutline]],
    pairs_that_meet: Callable[[list[list[XY]]], Iterable[tuple[int, int]]],
) -> Iterator[Corners]:
    """The overlap of each pair of convex tiles, those with an area first.

    Tiles that only touch give a segment or a point, which counts where no earlier piece has it.
    """
    overlaps = [list(convex_overlap(a, b)) for a, b in tiles]
    pieces = [hull_corners(corners) for corners in overlaps if corners]
    pieces.sort(key=lambda piece: -min(len(piece), 3))
    earlier: list[list[Corners]] = [[] for _ in pieces]
    if len(pieces) > 1 and len(pieces[-1]) < 3:
        for i, j in pairs_that_meet(pieces):
            earlier[j].append(pieces[i])
    for piece, others in zip(pieces, earlier, strict=True):
        if len(piece) > 2 or not others:
            yield piece
        elif len(piece) == 2:
            yield from _uncovered((piece[0], piece[1]), others)


def _uncovered(segment: Ends, pieces: list[Corners]) -> Iterator[Corners]:
    """The stretches of a segment that are in none of the pieces that it borders."""
    places = {*segment, *[p for piece in pieces for p in piece if point_on_segment(p, segment)]}
    for stretch in pairwise(sorted(places)):
        middle = point_at(stretch, 0.5)
        if all(separating_axis([middle], list(map(rational, piece))) for piece in pieces):
            yield stretch

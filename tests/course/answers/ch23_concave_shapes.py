"""Answers that learners might give to chapter 23, by exercise."""

from geomlib import Polygon, Segment, area, covers, cross, intersection, intersects, orientation


def areas(pairs):
    return [area(piece) for a, b in pairs for piece in intersection(Polygon(a), Polygon(b))]


def all_pairs(first, second):
    return [(a, b) for a in first for b in second]


def fan(ring):
    return [[ring[0], p, q] for p, q in zip(ring[1:], ring[2:])]


def clipped_from_the_end(ring):
    """Tries each corner, and keeps a cut that leaves the right area."""
    for i in reversed(range(len(ring) if len(ring) > 3 else 0)):
        ear, rest = [ring[i - 1], ring[i], ring[(i + 1) % len(ring)]], ring[:i] + ring[i + 1 :]
        if (
            orientation(*ear)
            and covers(Polygon(ring), Polygon(ear))
            and not any(intersects(Polygon(ear), p) for p in rest if p not in ear)
        ):
            return [tuple(ear), *clipped_from_the_end(rest)]
    return [ring]


def clipped_as_most_corners_turn(ring):
    """Takes the ring's direction from a vote among its corners."""
    votes = sum(orientation(ring[i - 2], ring[i - 1], p) for i, p in enumerate(ring))
    ring, ears = ring[:: -1 if votes < 0 else 1], []
    while len(ring) > 3:
        corners = [[ring[i - 2], ring[i - 1], p] for i, p in enumerate(ring)]
        ear = next(
            ear
            for ear in corners
            if orientation(*ear) > 0
            and not any(intersects(Polygon(ear), p) for p in ring if p not in ear)
        )
        ring, ears = [p for p in ring if p != ear[1]], [*ears, ear]
    return [*ears, ring]


def clipping(least_turn=1, least_side=0, order=list, flip=1):
    def my_triangulate(ring):
        for i in order(range(len(ring) if len(ring) > 2 else 0)):
            ear, rest = (ring * 3)[len(ring) + i - 1 :][:3], ring[:i] + ring[i + 1 :]
            walk = list(zip(ear, ear[1:] + ear[:1]))
            turns = [min(orientation(*side, p) for side in walk) for p in rest if p not in ear]
            if orientation(*ear) >= least_turn and all(turn < least_side for turn in turns):
                return [tuple(map(tuple, ear[::flip])), *my_triangulate(rest)]
        return []

    return my_triangulate


def edges_met(rings, p, q):
    return sum(intersects(edge, Segment(p, q)) for ring in rings for edge in Polygon(ring).edges)


WRONG = {
    "my_triangulate": [
        fan,
        lambda ring: clipping()(ring)[:-1],
        lambda ring: clipping()(ring)[:1] * (len(ring) - 2),
        clipping(flip=-1),
        clipping(least_turn=-1),
        clipping(least_turn=0),
        clipping(least_side=2),
        clipping(least_side=1),
        clipping(least_side=1, order=reversed),
    ],
    "is_reflex": [
        lambda a, b, c: orientation(a, b, c) > 0,
        lambda a, b, c: orientation(a, b, c) <= 0,
        lambda a, b, c: cross(a - b, c - b) < 0,
    ],
    "can_merge": [
        lambda a, b, c, d: orientation(d, a, b) >= 0,
        lambda a, b, c, d: orientation(b, c, d) >= 0,
        lambda a, b, c, d: orientation(d, a, b) > 0 and orientation(b, c, d) > 0,
    ],
    "shared_area": [
        lambda first, second: sum(areas(zip(first, second))),
        lambda first, second: max([0, *areas(all_pairs(first, second))]),
    ],
    "triangles_of": [
        fan,
        clipped_as_most_corners_turn,
        lambda ring: [ring],
        lambda ring: clipped_from_the_end(ring)[1:],
        lambda ring: clipped_from_the_end(ring)[:1] * (len(ring) - 2),
    ],
    "is_bridge": [
        lambda ring, hole, p, q: edges_met([ring, hole], p, q) == 0,
        lambda ring, hole, p, q: edges_met([hole], p, q) == 2,
        lambda ring, hole, p, q: edges_met([ring], p, q) == 2,
        lambda ring, hole, p, q: covers(Polygon(ring, [hole]), Segment(p, q)),
    ],
}

RIGHT = {
    "my_triangulate": [clipping(order=reversed), clipped_from_the_end],
    "is_reflex": [lambda a, b, c: cross(b - a, c - b) < 0],
    "can_merge": [lambda a, b, c, d: intersects(Segment(a, c), Segment(b, d))],
    "shared_area": [lambda first, second: float(sum(areas(all_pairs(second, first))))],
    "triangles_of": [clipped_from_the_end],
    "is_bridge": [lambda ring, hole, p, q: edges_met([ring, hole], p, q) == 4],
}

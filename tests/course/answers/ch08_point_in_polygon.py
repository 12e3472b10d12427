"""Answers that learners might give to chapter 8, by exercise."""

from fractions import Fraction
from itertools import combinations

from geomlib import Point, Polygon, Segment, ccw, intersects, locate, orientation


def edge_is_above(a, b, p):
    return a.x != b.x and a.y + Fraction(p.x - a.x, b.x - a.x) * (b.y - a.y) > p.y


def in_ring(p, ring):
    return locate(p, Polygon(ring))


def average(points):
    return sum(points, Point(0, 0)) / len(points)


def halfway_up(field, top=-1):
    heights = sorted({p.y for p in field.vertices})
    y = Fraction(heights[0] + heights[top]) / 2
    ends = [(edge.start, edge.end) for edge in field.edges]
    xs = sorted(
        a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y) for a, b in ends if (a.y > y) != (b.y > y)
    )
    return Point((xs[0] + xs[1]) / 2, y)


def just_off_an_edge(field):
    for edge in field.edges:
        u = edge.end - edge.start
        for step in (Point(-u.y, u.x) / 1000, Point(u.y, -u.x) / 1000):
            if locate(p := average([edge.start, edge.end]) + step, field) > 0:
                return p
    return None


def centre_of_some_triangle(field):
    corners = [edge.start for edge in field.edges]
    return next(p for p in map(average, combinations(corners, 3)) if locate(p, field) > 0)


def by_counting(passes, on_edge=ccw, is_east=lambda a, b, p: orientation(a, b, p) > 0):
    def answer(p, polygon):
        ends = [sorted((edge.start, edge.end), key=lambda q: q.y) for edge in polygon.edges]
        if any(on_edge(a, b, p) == 0 for a, b in ends):
            return 0
        count = sum(passes(a.y, p.y, b.y) and is_east(a, b, p) for a, b in ends)
        return 1 if count % 2 else -1

    return answer


def half_open(low, y, high):
    return low <= y < high


WRONG = {
    "my_locate": [
        by_counting(lambda low, y, high: low <= y <= high),
        by_counting(lambda low, y, high: low < y < high),
        by_counting(half_open, on_edge=orientation),
        by_counting(half_open, on_edge=lambda a, b, p: 1),
        by_counting(half_open, is_east=lambda a, b, p: max(a.x, b.x) > p.x),
        lambda p, polygon: in_ring(p, polygon.vertices),
        lambda p, polygon: locate(p, polygon) >= 0,
    ],
    "ends_inside": [
        lambda inside, hops: hops % 2 == 1,
        lambda inside, hops: inside and hops % 2 == 0,
        lambda inside, hops: inside != (hops > 0),
    ],
    "crossing_x": [
        lambda a, b, y: (a.x + b.x) / 2,
        lambda a, b, y: (y - a.y) / (b.y - a.y) * (b.x - a.x),
        lambda a, b, y: a.x + (y - a.y) / abs(b.y - a.y) * (b.x - a.x),
        lambda a, b, y: a.x + (y - a.y) * (b.x - a.x) // (b.y - a.y),
        lambda a, b, y: a.x + (y - a.y) / ((b.y - a.y) / (b.x - a.x)),
    ],
    "crosses_north": [
        lambda a, b, p: intersects(Segment(a, b), Segment(p, (p.x, 100))),
        lambda a, b, p: a.x <= p.x < b.x and orientation(a, b, p) < 0,
        lambda a, b, p: (a.x > p.x) != (b.x > p.x) and not edge_is_above(a, b, p),
        lambda a, b, p: (a.x >= p.x) != (b.x >= p.x) and edge_is_above(a, b, p),
        lambda a, b, p: (a.x > p.x) != (b.x > p.x) and max(a.y, b.y) > p.y,
    ],
    "on_land": [
        lambda island, p: in_ring(p, island.vertices) >= 0,
        lambda island, p: locate(p, island) > 0,
        lambda island, p: (
            in_ring(p, island.vertices) >= 0
            and (not island.holes or any(in_ring(p, lake) <= 0 for lake in island.holes))
        ),
    ],
    "point_inside": [
        lambda field: average(field.vertices),
        lambda field: average(field.vertices[:3]),
        lambda field: field.vertices[0],
        lambda field: min(field.vertices, key=tuple) + (0.001, 0.001),
        halfway_up,
        lambda field: halfway_up(field, top=1),
        just_off_an_edge,
    ],
}

RIGHT = {
    "my_locate": [
        by_counting(lambda low, y, high: low < y <= high),
        by_counting(
            half_open, is_east=lambda a, b, p: a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) > p.x
        ),
    ],
    "ends_inside": [lambda inside, hops: not inside if hops % 2 else inside],
    "crossing_x": [lambda a, b, y: (a.x * (b.y - y) + b.x * (y - a.y)) / (b.y - a.y)],
    "crosses_north": [lambda a, b, p: (a.x > p.x) != (b.x > p.x) and edge_is_above(a, b, p)],
    "on_land": [lambda island, p: locate(p, island) != -1],
    "point_inside": [
        centre_of_some_triangle,
        lambda field: [float(x) for x in centre_of_some_triangle(field)],
    ],
}

"""Answers that learners might give to the mixed review, by exercise."""

from itertools import combinations

from geomlib import (
    Circle,
    Line,
    Point,
    Polygon,
    Rect,
    Segment,
    area,
    convex_hull,
    covers,
    cross,
    distance,
    dot,
    intersection,
    intersects,
    line_parameters,
    orientation,
    separating_axis,
)


def goes_in(before, after, left, right):
    return orientation(left, right, before) < 0 < orientation(left, right, after)


def by_parameters(before, after, left, right):
    if orientation(left, right, before) >= 0 or before == after:
        return False
    found = line_parameters(Line(before, after), Line(left, right))
    return found is not None and all(0 < value < 1 for value in found)


def grown(ball, others):
    return [Circle(other.center, other.radius + ball.radius) for other in others]


def box(points):
    xs, ys = zip(*points)
    return Rect((min(xs), min(ys)), (max(xs), max(ys)))


def by_cutting(field, a, b):
    ring = []
    for edge in field.edges:
        p, q = edge.start, edge.end
        sp, sq = (dot(end - (a + b) / 2, a - b) for end in (p, q))
        if sp >= 0:
            ring.append(p)
        if sp * sq < 0:
            ring.append(p + (q - p) * sp / (sp - sq))
    return abs(sum(map(cross, ring, ring[1:] + ring[:1]))) / 2


def with_a_small_box(field, a, b):
    middle, back = (a + b) / 2, a - b
    side = Point(-back.y, back.x)
    window = Polygon([middle + step for step in (side, side + back, back - side, -side)])
    return sum(area(part) for part in intersection(field, window))


def spreading(rounds, meet=intersects):
    def answer(south, north, sensors):
        reached = [south]
        for _ in range(rounds):
            for sensor in sensors:
                if sensor not in reached and any(meet(sensor, other) for other in reached):
                    reached.append(sensor)
        return not any(meet(north, shape) for shape in reached)

    return answer


def covers_every_height(south, north, sensors):
    flattened = [Circle((0, sensor.center.y), sensor.radius) for sensor in sensors]
    return spreading(9)(south, north, flattened)


WRONG = {
    "is_goal": [
        goes_in,
        lambda p, q, left, right: intersects(Segment(p, q), Segment(left, right)),
        lambda p, q, *posts: goes_in(p, q, *posts) and intersects(Segment(p, q), Segment(*posts)),
        lambda p, q, left, right: by_parameters(p, q, right, left),
    ],
    "rolls_clear": [
        lambda ball, p, others: not any(intersects(Segment(ball.center, p), o) for o in others),
        lambda ball, p, others: not any(intersects(p, o) for o in grown(ball, others)),
        lambda ball, p, others: all(
            distance(Segment(ball.center, p), o) >= ball.radius for o in others
        ),
        lambda ball, p, others: all(
            distance(Segment(ball.center, p), o.center) > 2 * ball.radius for o in others
        ),
    ],
    "fences_to_climb": [
        lambda a, b, fences: sum(intersects(Segment(a, b), e) for f in fences for e in f.edges),
        lambda a, b, fences: sum(covers(f, a) + covers(f, b) for f in fences),
        lambda a, b, fences: abs(sum(covers(f, a) - covers(f, b) for f in fences)),
        lambda a, b, fences: sum(
            covers(box(f.vertices), a) != covers(box(f.vertices), b) for f in fences
        ),
    ],
    "can_fence_off": [
        lambda sheep, goats: not intersects(box(sheep), box(goats)),
        lambda sheep, goats: not any(covers(convex_hull(sheep), p) for p in goats),
        lambda sheep, goats: (
            not any(
                intersects(Segment(*s), Segment(*g))
                for s in combinations(sheep * 2, 2)
                for g in combinations(goats * 2, 2)
            )
        ),
    ],
    "area_served": [
        lambda field, a, b: area(field) / 2,
        lambda field, a, b: by_cutting(field, b, a),
        with_a_small_box,
    ],
    "can_sneak_past": [
        covers_every_height,
        spreading(1),
        lambda south, north, sensors: (
            not any(intersects(s, south) and intersects(s, north) for s in sensors)
        ),
    ],
}

RIGHT = {
    "is_goal": [by_parameters],
    "rolls_clear": [
        lambda ball, p, others: all(
            distance(Segment(ball.center, p), o.center) > ball.radius + o.radius for o in others
        )
    ],
    "fences_to_climb": [
        lambda a, b, fences: len(
            {f for f in fences if intersects(a, f)} ^ {f for f in fences if intersects(b, f)}
        )
    ],
    "can_fence_off": [
        lambda sheep, goats: separating_axis(convex_hull(sheep), convex_hull(goats)) is not None
    ],
    "area_served": [by_cutting],
    "can_sneak_past": [spreading(7)],
}

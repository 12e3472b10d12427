"""Answers that learners might give to chapter 18, by exercise."""

from geomlib import cross, orientation


def turns(corners):
    return [orientation(corners[i - 2], corners[i - 1], corners[i]) for i in range(len(corners))]


def sides(corners, p):
    return [cross(corners[i] - corners[i - 1], p - corners[i - 1]) for i in range(len(corners))]


def fence(order=lambda points: sorted(points, key=tuple), removes=(-1, 0), at_most=99):
    def chain(ordered):
        kept = []
        for p in ordered:
            for _ in range(at_most):
                if len(kept) < 2 or orientation(kept[-2], kept[-1], p) not in removes:
                    break
                kept.pop()
            kept.append(p)
        return kept[:-1]

    return lambda points: chain(order(points)) + chain(order(points)[::-1]) or points[:1]


def distinct(points):
    return sorted(set(points), key=tuple)


def by_x(points):
    return sorted(points, key=lambda p: p.x)


hull = fence(distinct)


def layers(outer=hull, fewest=1, removes_copies=True):
    def count_layers(points):
        points, count = list(points), 0
        while len(points) >= fewest:
            for corner in set(outer(points)):
                points.remove(corner)
                while removes_copies and corner in points:
                    points.remove(corner)
            count += 1
        return count

    return count_layers


def wrapped(points):
    """Gift wrapping, which takes the nearest of several points in line."""
    posts = [min(points, key=tuple)]
    while True:
        here = posts[-1]
        ahead = [
            p
            for p in set(points) - {here, *posts[-2:]}
            if all(orientation(here, p, q) >= 0 for q in points)
        ]
        nearest = min(ahead, key=lambda p: abs(p.x - here.x) + abs(p.y - here.y))
        if nearest == posts[0]:
            return posts
        posts.append(nearest)


WRONG = {
    "my_hull": [
        fence(at_most=1),
        fence(list),
        fence(by_x),
        fence(removes=[-1]),
        fence(distinct, removes=[-1]),
        fence(removes=[0, 1]),
        fence(),  # It lists a lone tree twice if that tree is repeated.
        lambda points: hull(points) + hull(points)[:1],
        lambda points: hull(points) if len(set(points)) > 1 else [],
    ],
    "count_dents": [
        lambda corners: turns(corners).count(1),
        lambda corners: len(corners) - turns(corners).count(1),
        lambda corners: turns(corners)[2:].count(-1),
        lambda corners: int(-1 in turns(corners)),
    ],
    "is_fenced_in": [
        lambda corners, p: min(sides(corners, p)) > 0,
        lambda corners, p: min(sides(corners, p)[1:]) >= 0,
        lambda corners, p: 0 in sides(corners, p) or min(sides(corners, p)) > 0,
    ],
    "count_layers": [
        layers(fewest=3),
        layers(removes_copies=False),
        layers(fence(distinct, removes=[-1])),
    ],
    "quick_fence": [fence(by_x), fence(at_most=1), fence(removes=[-1])],
    "fence_posts": [hull, fence(removes=[-1]), lambda points: distinct(wrapped(points))],
}

RIGHT = {
    "my_hull": [
        fence(lambda points: sorted(set(points), key=lambda p: (p.y, -p.x))),
        lambda points: tuple(map(tuple, hull(points))),
    ],
    "count_dents": [lambda corners: sum(turn < 0 for turn in turns(corners))],
    "is_fenced_in": [
        lambda corners, p: min(sides(corners, p)) >= 0,
        lambda corners, p: hull([*corners, p]) == hull(corners),
    ],
    "count_layers": [layers(fence(distinct))],
    "quick_fence": [fence(distinct), lambda points: [tuple(p) for p in hull(points)]],
    "fence_posts": [wrapped],
}

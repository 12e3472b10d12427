"""Answers that learners might give to chapter 2, by exercise."""

import numpy as np

from geomlib import Line, Segment, ccw, cross, dot, intersects, line_parameters


def by_slope(l):
    u = l.end - l.start
    return l.start.x - l.start.y / (u.y / u.x) if u.y else None


def by_similar_triangles(l):
    rise = l.end.y - l.start.y
    return cross(l.start, l.end) / rise if rise else None


def walk(start, end, steps):
    return start + steps * (end - start)


def rays(crossing, parallel):
    def answer(a, b, c, d):
        parameters = line_parameters(Line(a, b), Line(c, d))
        return crossing(*parameters) if parameters else parallel(a, b, c, d)

    return answer


def ahead(lam, mu):
    return lam >= 0 and mu <= 1


def on_ray(a, b, p):
    return cross(b - a, p - a) == 0 and dot(b - a, p - a) >= 0


def either_start(a, b, c, d):
    return on_ray(a, b, c) or on_ray(c, d, a)


def as_long_segments(steps):
    def answer(a, b, c, d):
        return intersects(Segment(a, walk(a, b, steps)), Segment(c, walk(c, d, steps)))

    return answer


def by_numpy(a, b, c, d):
    if cross(b - a, d - c) == 0:
        return either_start(a, b, c, d)
    directions = np.array([b - a, c - d], dtype=float).T
    return (np.linalg.solve(directions, np.array(c - a, dtype=float)) >= -1e-9).all()


def step(l):
    return l.end - l.start


def is_on(l, p):
    return cross(step(l), p - l.start) == 0


def solved(ratios, target=lambda m: m.end):
    def answer(l, m):
        u, v, w = step(l), step(m), target(m) - l.start
        return ratios(cross(w, v), cross(u, w), cross(u, v)) if cross(u, v) else None

    return answer


def by_simultaneous_equations(l, m):
    if cross(step(l), step(m)) == 0:
        return None
    steps = np.array([step(l), step(m)], dtype=float).T
    return np.linalg.solve(steps, np.array(m.end - l.start, dtype=float))


WRONG = {
    "my_line_parameters": [
        solved(lambda xi, eta, delta: (xi / delta, eta / delta), lambda m: m.start),
        solved(lambda xi, eta, delta: (xi / delta, 1 - eta / delta)),
        solved(lambda xi, eta, delta: (xi / delta, -eta / delta)),
        solved(lambda xi, eta, delta: (eta / delta, xi / delta)),
        solved(lambda xi, eta, delta: (xi // delta, eta // delta)),
        solved(lambda xi, eta, delta: (xi / delta, eta / delta) if delta > 0 else None),
        solved(lambda xi, eta, delta: (abs(xi / delta), abs(eta / delta))),
        lambda l, m: line_parameters(l, m) or (1 / cross(step(l), step(m)), 0),
    ],
    "are_parallel": [
        lambda l, m: step(l) == step(m),
        lambda l, m: step(l) in (step(m), -step(m)),
        lambda l, m: dot(step(l), step(m)) == 0,
        lambda l, m: step(l).y / step(l).x == step(m).y / step(m).x,
        lambda l, m: not intersects(l, m),
    ],
    "same_line": [
        lambda l, m: is_on(l, m.end),
        lambda l, m: line_parameters(l, m) is None,
        lambda l, m: {l.start, l.end} == {m.start, m.end},
    ],
    "x_intercept": [
        by_slope,
        lambda l: by_similar_triangles(l) or None,
        lambda l: by_similar_triangles(l) if l.start.y * l.end.y <= 0 else None,
    ],
    "crossing_from_m": [
        lambda l, m: walk(m.start, m.end, line_parameters(l, m)[0]),
        lambda l, m: walk(m.start, m.end, -line_parameters(l, m)[1]),
        lambda l, m: m.end + line_parameters(l, m)[1] * (m.end - m.start),
    ],
    "rays_meet": [
        rays(lambda lam, mu: lam >= 0 and mu >= 0, either_start),
        rays(ahead, lambda a, b, c, d: cross(b - a, c - a) == 0),
        rays(lambda lam, mu: lam > 0 and mu < 1, either_start),
        rays(lambda lam, mu: lam >= 0 and 0 <= mu <= 1, either_start),
        rays(ahead, lambda a, b, c, d: False),
        rays(ahead, lambda a, b, c, d: on_ray(a, b, c)),
        rays(ahead, lambda a, b, c, d: dot(b - a, c - a) >= 0 or dot(d - c, a - c) >= 0),
        as_long_segments(10),
        as_long_segments(10**9),
    ],
}

RIGHT = {
    "my_line_parameters": [
        by_simultaneous_equations,
        solved(lambda xi, eta, delta: [xi / delta, 1 + eta / delta], lambda m: m.start),
    ],
    "are_parallel": [lambda l, m: step(l).y * step(m).x == step(m).y * step(l).x],
    "same_line": [lambda l, m: is_on(m, l.start) and is_on(m, l.end)],
    "x_intercept": [by_similar_triangles],
    "crossing_from_m": [lambda l, m: walk(m.start, m.end, 1 - float(line_parameters(l, m)[1]))],
    "rays_meet": [
        rays(ahead, either_start),
        rays(ahead, lambda a, b, c, d: ccw(a, b, c) in (0, -2) or ccw(c, d, a) in (0, -2)),
        by_numpy,
    ],
}

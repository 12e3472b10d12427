"""Answers that learners might give to chapter 5, by exercise."""

from geomlib import Rect, dot, intersects


def sides(*boxes):
    return [min(r.high[i] for r in boxes) - max(r.low[i] for r in boxes) for i in (0, 1)]


def shared(*boxes):
    width, height = sides(*boxes)
    return max(0, width) * max(0, height)


def clamped_too_late(*boxes):
    width, height = sides(*boxes)
    return max(0, width * height)


def in_and_out(area):
    return lambda w, a, b: area(w) - area(w, a) - area(w, b) + area(w, a, b)


def counts_unit_tiles(window, a, b):
    xs, ys = (range(int(low), int(high)) for low, high in zip(window.low, window.high))
    tiles = [Rect.from_size(x, y, 1, 1) for x in xs for y in ys]
    return sum(shared(tile, a) == shared(tile, b) == 0 for tile in tiles)


def three_right_and(fourth):
    return lambda a, b: sides(a, b)[0] >= 0 and a.low.y <= b.high.y and fourth(a, b)


def grown_from(start):
    def answer(points):
        box = Rect(start(points), start(points))
        for p in points:
            box = Rect(tuple(map(min, box.low, p)), tuple(map(max, box.high, p)))
        return box

    return answer


def a_corner_is_inside(a, b):
    return any(intersects(p, s) for r, s in [(a, b), (b, a)] for p in r.vertices)


def by_centres(size, reach):
    def answer(a, b):
        between = (b.low + b.high - a.low - a.high) / 2
        return all(size(x) <= reach * y for x, y in zip(between, a.high - a.low + b.high - b.low))

    return answer


WRONG = {
    "my_rectangles_meet": [
        a_corner_is_inside,
        lambda a, b: max(sides(a, b)) >= 0,
        lambda a, b: min(sides(a, b)) > 0,
        lambda a, b: sides(a, b)[0] >= 0,
        lambda a, b: a.low.x <= b.high.x and a.low.y <= b.high.y,
        three_right_and(lambda a, b: b.low.y <= a.low.x + a.height),
        three_right_and(lambda a, b: b.low.y < a.high.y),
    ],
    "time_together": [
        lambda a0, a1, b0, b1: min(a1, b1) - max(a0, b0),
        lambda a0, a1, b0, b1: abs(min(a1, b1) - max(a0, b0)),
        lambda a0, a1, b0, b1: max(0, min(a1 - b0, b1 - a0)),
        lambda a0, a1, b0, b1: len(range(int(max(a0, b0)), int(min(a1, b1)))),
    ],
    "bounding_box": [
        lambda points: Rect(points[0], points[-1]),
        lambda points: Rect(min(map(tuple, points)), max(map(tuple, points))),
        grown_from(lambda points: (0, 0)),
    ],
    "is_selected": [
        lambda a, b, p: a.x <= p.x <= b.x and a.y <= p.y <= b.y,
        lambda a, b, p: all(min(s, e) < x < max(s, e) for s, e, x in zip(a, b, p)),
        lambda a, b, p: any(all(s[i] <= p[i] <= e[i] for i in (0, 1)) for s, e in [(a, b), (b, a)]),
        lambda a, b, p: dot(a - p, b - p) <= 0,
        lambda a, b, p: all(
            x in range(int(min(s, e)), int(max(s, e)) + 1) for s, e, x in zip(a, b, p)
        ),
        lambda a, b, p: all(abs(min(s, e)) <= abs(x) <= abs(max(s, e)) for s, e, x in zip(a, b, p)),
    ],
    "collide": [
        three_right_and(lambda a, b: b.low.y <= a.low.y + a.width),
        three_right_and(lambda a, b: b.low.y < a.high.y),
        three_right_and(lambda a, b: b.low.y <= a.low.y + b.height),
        three_right_and(lambda a, b: True),
        a_corner_is_inside,
        by_centres(abs, 1),
        by_centres(float, 0.5),
    ],
    "visible_area": [
        lambda w, a, b: shared(w) - shared(w, a) - shared(w, b),
        lambda w, a, b: max(0, shared(w) - shared(w, a) - shared(w, b)),
        lambda w, a, b: shared(w) - shared(w, a) - shared(w, b) + shared(a, b),
        in_and_out(clamped_too_late),
        counts_unit_tiles,
    ],
}

RIGHT = {
    "my_rectangles_meet": [by_centres(abs, 0.5), lambda a, b: not min(sides(a, b)) < 0],
    "time_together": [lambda a0, a1, b0, b1: max(0, min(a1 - a0, a1 - b0, b1 - a0, b1 - b0))],
    "bounding_box": [grown_from(lambda points: points[0])],
    "is_selected": [lambda a, b, p: all((x - s) * (x - e) <= 0 for s, e, x in zip(a, b, p))],
    "collide": [by_centres(abs, 0.5), lambda a, b: min(sides(a, b)) >= 0],
    "visible_area": [in_and_out(lambda *boxes: float(shared(*boxes)))],
}

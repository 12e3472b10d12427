"""One call of each verb on small shapes, which should feel instant.

    python tests/benchmarks/single_calls.py

Each call builds its shapes anew, so nothing is remembered from the last. Times are CPU times.
"""

from itertools import product
from time import process_time
from timeit import Timer

import geomlib as g

LIMIT = 5000  # microseconds
QUAD = [(0.1, 0.2), (4.3, 0.4), (4.1, 3.7), (0.3, 3.9)]
CONCAVE = [*QUAD[:2], (2.5, 1.9), *QUAD[2:], (1.1, 2.2)]

# Each makes a shape, moved right by x.
SHAPES = {
    "point": lambda x: g.Point(x + 1.9, 1.3),
    "segment": lambda x: g.Segment((x + 0.7, 0.6), (x + 3.3, 3.1)),
    "line": lambda x: g.Line((x + 1.2, 0.1), (x + 1.7, 3.6)),
    "ray": lambda x: g.Ray((x + 1.2, 0.1), (x - 1.7, 3.6)),
    "rectangle": lambda x: g.Rect((x + 0.5, 0.8), (x + 2.3, 2.4)),
    "circle": lambda x: g.Circle((x + 1.2, 1.4), 1.7),
    "convex polygon": lambda x: g.Polygon([(x + u, v) for u, v in QUAD]),
    "concave polygon": lambda x: g.Polygon([(x + u, v) for u, v in CONCAVE]),
}
VERBS = {
    "intersects": g.intersects,
    "intersects, with a tolerance": lambda a, b: g.intersects(a, b, tolerance=0.1),
    "distance": g.distance,
    "covers": g.covers,
    "locate": g.locate,
    "line_parameters": g.line_parameters,
    "intersection": g.intersection,
    "crossings": g.crossings,
    "relation": g.relation,
    "separating_axis": g.separating_axis,
    "penetration": g.penetration,
    "time_of_impact": lambda a, b: g.time_of_impact(a, b, (-1.1, -0.3)),
    "closest_points": g.closest_points,
    "contact": g.contact,
    "impact": lambda a, b: g.impact(a, b, (-1.1, -0.3)),
    "raycast": lambda a, b: g.raycast(b, a),
    "translate": lambda a, b: g.translate(a, (0.1, 0.2)),
    "rotate": lambda a, b: g.rotate(a, 17),
    "convex_parts": lambda a, b: g.convex_parts(a),
    "intersecting_pairs": lambda a, b: g.intersecting_pairs([a, b]),
    "area": lambda a, b: g.area(a),
    "overlap_area": g.overlap_area,
    "convex_hull": lambda a, b: g.convex_hull(CONCAVE),
}


def times(verb):
    """Microseconds for each pair of kinds that the verb takes: overlapping, close and apart."""
    for first, second, x in product(SHAPES, SHAPES, [0.3, 2.5, 6]):

        def call(a=SHAPES[first], b=SHAPES[second], x=x):
            return verb(a(0), b(x))

        try:
            call()
        except (TypeError, ValueError):
            continue
        yield min(Timer(call, timer=process_time).repeat(3, 2)) / 2 * 1e6, f"{first}, {second}"


def main():
    print("| Verb | Median µs | Slowest µs | Slowest for |\n|---|---:|---:|---|")
    slow = []
    for name, verb in VERBS.items():
        rows = sorted(times(verb))
        (median, _), (slowest, pair) = rows[len(rows) // 2], rows[-1]
        print(f"| {name} | {median:.0f} | {slowest:.0f} | {pair} |")
        if slowest > LIMIT:
            slow.append(name)
    if slow:
        raise SystemExit(f"Over {LIMIT} µs: {', '.join(slow)}")


if __name__ == "__main__":
    main()

"""One call of each verb against shapely, and the cost of `import geomlib`.

    python tests/benchmarks/single_calls.py [--only REGEX]

"Raw" builds the shapes from tuples on every call; "built" reuses them. A ratio above 1 means that
geomlib is faster. Times are CPU times.
"""

import argparse
import math
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from timeit import Timer

import numpy as np
import shapely
from bulk import print_header, print_row

import geomlib as g

QUAD = [(0.1, 0.2), (4.3, 0.4), (4.1, 3.7), (0.3, 3.9)]
OTHER_QUAD = [(3.2, 2.1), (6.4, 1.3), (7.1, 5.2), (2.9, 4.8)]
CONCAVE = [*QUAD[:2], (2.5, 1.9), *QUAD[2:], (1.1, 2.2)]
RISING, FALLING = ((0.7, 0.6), (3.3, 3.1)), ((0.4, 3.2), (5.1, 0.3))
CLOUD = [*CONCAVE, *OTHER_QUAD]
GEOJSON = {"type": "Polygon", "coordinates": [[*QUAD, QUAD[0]]]}


def unchanged(value):
    return lambda: value


def point(x, y):
    return unchanged((x, y)), partial(shapely.points, x, y)


def segment(ends):
    return partial(g.Segment, *ends), partial(shapely.linestrings, ends)


def polygon(ring):
    return partial(g.Polygon, ring), partial(shapely.polygons, ring)


def rect(x0, y0, x1, y1):
    return partial(g.Rect, (x0, y0), (x1, y1)), partial(shapely.box, x0, y0, x1, y1)


def circle(center, radius):
    return partial(g.Circle, center, radius), None


def plain(value):
    return unchanged(value), unchanged(value)


def segments(ends):
    return lambda: [g.Segment(*pair) for pair in ends], partial(shapely.linestrings, ends)


def tree_pairs(geometries):
    pairs = shapely.STRtree(geometries).query(geometries, predicate="intersects")
    return pairs.T[pairs[0] < pairs[1]]


QUADS, CROSS = [polygon(QUAD), polygon(OTHER_QUAD)], [segment(RISING), segment(FALLING)]
TURN = [point(*p) for p in QUAD[:3]]
DISK = circle((1.2, 1.4), 1.7)

# Name: (our verb, shapely's or None, how each side builds each argument).
CALLS = {
    "orientation": (g.orientation, None, TURN),
    "ccw": (g.ccw, None, TURN),
    "intersects, segments": (g.intersects, shapely.intersects, CROSS),
    "intersects, rectangles": (
        g.intersects,
        shapely.intersects,
        [rect(0.1, 0.2, 2.3, 2.4), rect(1.5, 1.6, 3.7, 3.8)],
    ),
    "intersects, polygons": (g.intersects, shapely.intersects, QUADS),
    "intersects, polygon and point": (
        g.intersects,
        lambda shape, p: shapely.intersects_xy(shape, *p),
        [polygon(CONCAVE), plain((1.9, 1.3))],
    ),
    "intersects, circle and segment": (g.intersects, None, [DISK, segment(FALLING)]),
    "covers, polygon and segment": (g.covers, shapely.covers, [polygon(CONCAVE), segment(RISING)]),
    "covers, polygons": (g.covers, shapely.covers, [polygon(QUAD), polygon([*RISING, (2.9, 1.1)])]),
    "locate": (g.locate, None, [point(1.9, 1.3), polygon(CONCAVE)]),
    "distance, point and segment": (g.distance, shapely.distance, [TURN[1], segment(RISING)]),
    "distance, polygons": (
        g.distance,
        shapely.distance,
        [polygon(QUAD), polygon([(x + 3, y) for x, y in OTHER_QUAD])],
    ),
    "line_parameters": (g.line_parameters, None, CROSS),
    "intersection, segments": (g.intersection, shapely.intersection, CROSS),
    "intersection, convex polygons": (g.intersection, shapely.intersection, QUADS),
    "crossings": (g.crossings, None, [DISK, segment(FALLING)]),
    "relation, circles": (g.relation, None, [DISK, circle((2.6, 2.2), 0.9)]),
    "relation, circle and polygon": (g.relation, None, [DISK, polygon(QUAD)]),
    "separating_axis": (g.separating_axis, None, QUADS),
    "penetration": (g.penetration, None, QUADS),
    "time_of_impact": (g.time_of_impact, None, [*CROSS[:1], QUADS[1], plain((-1.1, -0.3))]),
    "convex_hull": (
        g.convex_hull,
        shapely.convex_hull,
        [(unchanged(CLOUD), partial(shapely.linestrings, CLOUD))],
    ),
    "area": (g.area, shapely.area, [polygon(CONCAVE)]),
    "is_convex": (g.is_convex, None, [polygon(QUAD)]),
    "is_simple": (g.is_simple, shapely.is_simple, [polygon(CONCAVE)]),
    "intersecting_pairs": (
        g.intersecting_pairs,
        tree_pairs,
        [segments([RISING, FALLING, *zip(QUAD, OTHER_QUAD)])],
    ),
    "from_geojson": (g.from_geojson, shapely.geometry.shape, [plain(GEOJSON)]),
}


def agree(ours, theirs):
    if isinstance(theirs, shapely.Geometry):
        (part,) = [ours] if isinstance(ours, g.Shape) else ours
        return shapely.hausdorff_distance(shapely.geometry.shape(part), theirs) < 1e-12
    if isinstance(theirs, np.ndarray):
        return sorted(ours.tolist()) == sorted(theirs.tolist())
    return math.isclose(ours, theirs, rel_tol=1e-12)


def microseconds(call):
    timer = Timer(call, timer=process_time)
    number = max(1, int(0.02 / max(timer.timeit(20) / 20, 1e-6)))
    return min(timer.repeat(5, number)) / number * 1e6


def measure(verb, builders):
    """Microseconds raw and built, and the answer."""
    built = partial(verb, *(build() for build in builders))
    raw = microseconds(lambda: verb(*[build() for build in builders]))
    return (raw, microseconds(built)), built()


def import_times():
    """The best CPU seconds to import NumPy, and then geomlib, in a fresh interpreter."""
    script = (
        "from time import thread_time as now\n"
        "start = now(); import numpy; middle = now(); import geomlib\n"
        "print(middle - start, now() - middle)"
    )
    command, root = [sys.executable, "-c", script], Path(g.__file__).parents[1]
    with TemporaryDirectory() as cache:  # both come from bytecode, as installed packages do
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [subprocess.check_output(command, cwd=root, env=env).split() for _ in range(8)]
    return np.array(runs, float).min(axis=0)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", default="", metavar="REGEX", help="run the rows that match")
    options = parser.parse_args()
    print_header("raw", "ours µs", "built", "ours µs")
    for name, (our_verb, their_verb, arguments) in CALLS.items():
        if not re.search(options.only, name):
            continue
        our_builders, their_builders = zip(*arguments)
        ours, answer = measure(our_verb, our_builders)
        ratios = ["", ""]
        if their_verb:
            theirs, expected = measure(their_verb, their_builders)
            if not agree(answer, expected):
                raise SystemExit(f"{name}: geomlib gives {answer}, and shapely {expected}")
            ratios = [f"{t / o:.2f}x" for t, o in zip(theirs, ours)]
        print_row(name, ratios[0], f"{ours[0]:.1f}", ratios[1], f"{ours[1]:.1f}")
    if re.search(options.only, "import"):
        numpy, added = import_times()
        print(f"\nimport geomlib adds {added * 1e3:.1f} ms to NumPy's {numpy * 1e3:.1f} ms", end="")
        print(f" ({added / numpy:.0%})")


if __name__ == "__main__":
    main()

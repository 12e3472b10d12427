"""One call of each verb against shapely, and the cost of `import geomlib`.

    python tests/benchmarks/single_calls.py [--only REGEX]

"Raw" builds the shapes from tuples on every call; "built" reuses them. Both take one fixed scene.
"Shuffled" is raw too, over scenes in which each shape is turned and shifted at random, so that hits
and misses mix. A ratio above 1 means that geomlib is faster. Times are CPU times.
"""

import argparse
import cmath
import math
import os
import random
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
SCENES = 60


def unchanged(value):
    return lambda: value


def shuffle(rng, points):
    """Turned about the middle of the scene, and shifted by up to half of a shape's width."""
    middle, turn = 3 + 3j, cmath.rect(1, rng.uniform(0, math.tau))
    shift = complex(rng.uniform(-2, 2), rng.uniform(-2, 2))
    moved = [(complex(*p) - middle) * turn + middle + shift for p in points]
    return [(z.real, z.imag) for z in moved]


# Each of these takes a list of points, and says how geomlib and shapely build an argument from it.


def point(points):
    return unchanged(points[0]), partial(shapely.points, *points[0])


def pair(points):
    return unchanged(points[0]), unchanged(points[0])


def segment(ends):
    return partial(g.Segment, *ends), partial(shapely.linestrings, ends)


def polygon(ring):
    return partial(g.Polygon, ring), partial(shapely.polygons, ring)


def rect(corners):
    return partial(g.Rect, *corners), partial(shapely.box, *corners[0], *corners[1])


def circle(center_and_rim):
    return partial(g.Circle, center_and_rim[0], math.dist(*center_and_rim)), None


def cloud(points):
    return unchanged(points), partial(shapely.linestrings, points)


def geojson(ring):
    return (unchanged({"type": "Polygon", "coordinates": [[*ring, ring[0]]]}),) * 2


def segments(points):
    ends = list(zip(points[::2], points[1::2]))
    return lambda: [g.Segment(*pair) for pair in ends], partial(shapely.linestrings, ends)


def tree_pairs(geometries):
    pairs = shapely.STRtree(geometries).query(geometries, predicate="intersects")
    return pairs.T[pairs[0] < pairs[1]]


QUADS = [(polygon, QUAD), (polygon, OTHER_QUAD)]
CROSS = [(segment, RISING), (segment, FALLING)]
TURN = [(point, [p]) for p in QUAD[:3]]
DISK = circle, [(1.2, 1.4), (2.9, 1.4)]
DENTED = polygon, CONCAVE

# Name: (our verb, shapely's or None, each argument's builder and points).
CALLS = {
    "orientation": (g.orientation, None, TURN),
    "ccw": (g.ccw, None, TURN),
    "intersects, segments": (g.intersects, shapely.intersects, CROSS),
    "intersects, rectangles": (
        g.intersects,
        shapely.intersects,
        [(rect, [(0.1, 0.2), (2.3, 2.4)]), (rect, [(1.5, 1.6), (3.7, 3.8)])],
    ),
    "intersects, polygons": (g.intersects, shapely.intersects, QUADS),
    "intersects, polygon and point": (
        g.intersects,
        lambda shape, p: shapely.intersects_xy(shape, *p),
        [DENTED, (pair, [(1.9, 1.3)])],
    ),
    "intersects, circle and segment": (g.intersects, None, [DISK, CROSS[1]]),
    "covers, polygon and segment": (g.covers, shapely.covers, [DENTED, CROSS[0]]),
    "covers, polygons": (g.covers, shapely.covers, [QUADS[0], (polygon, [*RISING, (2.9, 1.1)])]),
    "locate": (g.locate, None, [(point, [(1.9, 1.3)]), DENTED]),
    "distance, point and segment": (g.distance, shapely.distance, [TURN[1], CROSS[0]]),
    "distance, polygons": (
        g.distance,
        shapely.distance,
        [QUADS[0], (polygon, [(x + 3, y) for x, y in OTHER_QUAD])],
    ),
    "line_parameters": (g.line_parameters, None, CROSS),
    "intersection, segments": (g.intersection, shapely.intersection, CROSS),
    "intersection, convex polygons": (g.intersection, shapely.intersection, QUADS),
    "crossings": (g.crossings, None, [DISK, CROSS[1]]),
    "relation, circles": (g.relation, None, [DISK, (circle, [(2.6, 2.2), (3.5, 2.2)])]),
    "relation, circle and polygon": (g.relation, None, [DISK, QUADS[0]]),
    "separating_axis": (g.separating_axis, None, QUADS),
    "penetration": (g.penetration, None, QUADS),
    "time_of_impact": (g.time_of_impact, None, [CROSS[0], QUADS[1], (pair, [(-1.1, -0.3)])]),
    "convex_hull": (g.convex_hull, shapely.convex_hull, [(cloud, CLOUD)]),
    "area": (g.area, shapely.area, [DENTED]),
    "is_convex": (g.is_convex, None, QUADS[:1]),
    "is_simple": (g.is_simple, shapely.is_simple, [DENTED]),
    "intersecting_pairs": (
        g.intersecting_pairs,
        tree_pairs,
        [(segments, [*RISING, *FALLING, *sum(zip(QUAD, OTHER_QUAD), ())])],
    ),
    "from_geojson": (g.from_geojson, shapely.geometry.shape, [(geojson, QUAD)]),
}


def oval(corners, x):
    turns = [math.tau * (i + 0.3) / corners for i in range(corners)]
    return polygon, [(x + 2 * math.cos(turn), 3 + 1.3 * math.sin(turn)) for turn in turns]


for corners in 30, 400:
    first, near, far = (oval(corners, x) for x in (2.1, 3.4, 7.3))
    CALLS |= {
        f"intersects, {corners}-gons": (g.intersects, shapely.intersects, [first, near]),
        f"distance, {corners}-gons": (g.distance, shapely.distance, [first, far]),
        f"intersection, {corners}-gons": (g.intersection, shapely.intersection, [first, near]),
        f"area, {corners}-gon": (g.area, shapely.area, [first]),
    }


def agree(ours, theirs):
    if isinstance(theirs, shapely.Geometry):
        if theirs.is_empty:
            return ours == ()
        (part,) = [ours] if isinstance(ours, g.Shape) else ours
        return shapely.hausdorff_distance(shapely.geometry.shape(part), theirs) < 1e-12
    if isinstance(theirs, np.ndarray):
        return sorted(ours.tolist()) == sorted(theirs.tolist())
    return math.isclose(ours, theirs, rel_tol=1e-12)


def microseconds(call):
    timer = Timer(call, timer=process_time)
    number = max(1, int(0.02 / max(timer.timeit(5) / 5, 1e-6)))
    return min(timer.repeat(5, number)) / number * 1e6


def measure(verb, scenes, side):
    """Microseconds raw, shuffled and built, and the answers. Scene 0 is the fixed one."""
    fixed, *shuffled = builders = [[argument[side] for argument in scene] for scene in scenes]

    def answers(chosen):
        return [verb(*[build() for build in scene]) for scene in chosen]

    times = (
        microseconds(lambda: verb(*[build() for build in fixed])),
        microseconds(partial(answers, shuffled)) / len(shuffled),
        microseconds(partial(verb, *(build() for build in fixed))),
    )
    return times, answers(builders)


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
    print_header("raw µs", "ratio", "shuffled µs", "ratio", "built µs", "ratio")
    for name, (our_verb, their_verb, arguments) in CALLS.items():
        if not re.search(options.only, name):
            continue
        rng = random.Random(name)
        moves = [list, *[partial(shuffle, rng)] * SCENES]
        scenes = [[builders(move(points)) for builders, points in arguments] for move in moves]
        ours, answers = measure(our_verb, scenes, side=0)
        ratios = [""] * 3
        if their_verb:
            theirs, expected = measure(their_verb, scenes, side=1)
            for answer, wanted in zip(answers, expected):
                if not agree(answer, wanted):
                    raise SystemExit(f"{name}: geomlib gives {answer}, and shapely {wanted}")
            ratios = [f"{t / o:.2f}x" for t, o in zip(theirs, ours)]
        print_row(name, *[cell for t, ratio in zip(ours, ratios) for cell in (f"{t:.1f}", ratio)])
    if re.search(options.only, "import"):
        numpy, added = import_times()
        print(f"\nimport geomlib adds {added * 1e3:.1f} ms to NumPy's {numpy * 1e3:.1f} ms", end="")
        print(f" ({added / numpy:.0%})")


if __name__ == "__main__":
    main()

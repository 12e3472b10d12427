"""How time and memory grow on awkward input, at one size and at ten times that size.

    python tests/benchmarks/growth.py
    python tests/benchmarks/growth.py --only spiral

Each answer is checked. The run is capped at 2 GB, and fails if the time grows over 30 times, where
work on every pair would grow 100 times. Times are CPU times, and include building the shapes.
"""

import argparse
import re
import resource
import tracemalloc
from functools import partial
from time import process_time

import numpy as np
from bulk import print_header, print_row

import geomlib as g

MEMORY_CAP = 2 * 2**30
WORST_GROWTH = 30

# Each function below takes a size, and gives a call that returns whether its answer was right.


def circle(count, radius=1.0):
    angles = np.arange(count) * (2 * np.pi / count)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def square(low, high):
    return np.array([(low, low), (high, low), (high, high), (low, high)])


def crossed_combs(vertices):
    """All corners of the second comb lie in the first, so that only a crossing can tell."""
    end = vertices
    teeth = [p for x in range(0, end, 4) for p in ((x, 3), (x, end), (x + 2, end), (x + 2, 3))]
    comb = np.array([*teeth, (end - 2, 0), (0, 0)])
    across = np.array([(min(y, end - 3) if y > 3 else y // 2, x) for x, y in comb])
    return lambda: not g.covers(g.Polygon(comb), g.Polygon(across))


def slots(count, hatched):
    """Parallel and diagonal. A hatching's slots get shorter, so their boxes lie in each other."""
    side = 8 * count + 20
    lengths = [side - 4 * i - 10 if hatched else side // 2 for i in range(count)]
    holes = [
        np.array([(0, 0), (1, 0), (1 + length, length), (length, length)]) + (4 * i + 1, 1)
        for i, length in enumerate(lengths)
    ]
    return lambda: g.area(g.Polygon(square(0, side), holes)) == side**2 - sum(lengths)


def spiral(vertices, to_a_turn):
    angles = np.arange(vertices // 2) * (2 * np.pi / to_a_turn)
    way = np.column_stack([np.cos(angles), np.sin(angles)])
    ring = np.vstack([way * (angles[:, None] + 9), (way * (angles[:, None] + 7))[::-1]])
    (x, y), (next_x, next_y) = ring.T, np.roll(ring, -1, axis=0).T
    return lambda: np.isclose(g.area(g.Polygon(ring)), (x * next_y - y * next_x).sum() / 2)


def all_against_all(corners):
    centers = 3.0 * np.random.default_rng(1).permutation(np.mgrid[:20, :15].reshape(2, -1).T)
    rings = centers[:, None] + circle(corners)

    def run():
        batch = g.Polygon(rings)
        return np.array_equal(g.intersects(batch[:, None], batch), np.eye(300))

    return run


def lines_to_polygon(count):
    ring = circle(count)
    starts, ends = 2 * ring, 2 * ring + ring[:, ::-1] * (-1, 1)
    return lambda: np.allclose(g.distance(g.Line(starts, ends), g.Polygon(ring)), 1)


def shapes_in_holes(count, kind, in_a_row=False):
    """One shape in each hole. The holes come in no order."""
    columns, rows = (count, 1) if in_a_row else (int(count**0.5),) * 2
    centers = 4.0 * np.random.default_rng(1).permutation(np.mgrid[:columns, :rows].reshape(2, -1).T)
    shell, holes = square(0, 4) * (columns, rows) - 2, centers[:, None] + square(-1, 1)
    shapes = {
        "polygons": lambda: g.Polygon(centers[:, None] + circle(3, 0.5)),
        "segments": lambda: g.Segment(centers, centers + 0.5),
        "circles": lambda: g.Circle(centers, 0.5),
    }[kind]
    return lambda: not g.intersects(g.Polygon(shell, holes), shapes()).any()


def along_tiles(count, body):
    lows = np.column_stack([np.arange(count), np.full(count, -1.0)])
    return lambda: g.impact(g.Rect(lows, lows + 1), body, (1, 0)) is None


def balls_among_posts(count):
    """Each ball heads for the post beside it. One ball is as large as the whole field."""
    side = int(count**0.5)
    posts = 4.0 * np.mgrid[:side, :side].reshape(2, -1).T
    centers = np.vstack([posts - (2, 0), [(-9.0 * side, 0)]])
    balls = g.Circle(centers, [*[0.5] * len(posts), 4 * side])
    return lambda: np.allclose(g.impact(g.Circle(posts, 0.5), balls, (1, 0)).time[:-1], 1)


ROWS = {
    "impact, a point along n tiles": (partial(along_tiles, body=(0.5, 0)), 100),
    "impact, a sunk box along n tiles": (
        partial(along_tiles, body=g.Rect((0, -0.01), (1, 1))),
        10_000,
    ),
    "impact, n balls among n posts": (balls_among_posts, 3000),
    "covers, crossed combs": (crossed_combs, 400),
    "area, diagonal slots": (partial(slots, hatched=False), 200),
    "area, hatched slots": (partial(slots, hatched=True), 200),
    "area, smooth spiral": (partial(spiral, to_a_turn=40), 4000),
    "area, square spiral": (partial(spiral, to_a_turn=4), 4000),
    "intersects, 300 by 300 polygons, corners": (all_against_all, 128),
    "distance, n lines to an n-gon": (lines_to_polygon, 2000),
    **{
        f"intersects, n {kind} in n holes": (partial(shapes_in_holes, kind=kind), 1000)
        for kind in ("polygons", "segments", "circles")
    },
    "intersects, a row of n holes": (
        partial(shapes_in_holes, kind="polygons", in_a_row=True),
        1000,
    ),
}


def seconds(name, run):
    times = []
    for _ in range(2):
        start = process_time()
        if not run():
            raise SystemExit(f"{name}: the answer is wrong")
        times.append(process_time() - start)
    return min(times)


def peak_bytes(run):
    tracemalloc.start()
    run()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", default="", metavar="REGEX", help="run the rows that match")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    print_header("Size", "ms", "ms at 10×", "Growth", "MB at 10×")
    too_steep = []
    for name, (row, size) in ROWS.items():
        if re.search(options.only, name):
            small, large = seconds(name, row(size)), seconds(name, run := row(10 * size))
            cells = f"{small * 1e3:.0f}", f"{large * 1e3:.0f}", f"{large / small:.0f}×"
            print_row(name, f"{size:,}", *cells, f"{peak_bytes(run) / 1e6:.0f}")
            too_steep += [name] * (large > WORST_GROWTH * small)
    if too_steep:
        raise SystemExit(f"The time grows over {WORST_GROWTH} times: {'; '.join(too_steep)}")


if __name__ == "__main__":
    main()

"""Bulk geometry against shapely's fastest way. A ratio above 1 means that geomlib is faster.

    python tests/benchmarks/bulk.py
    python tests/benchmarks/bulk.py --only "IoU|distance" --sizes 1000000

Each cell is "from arrays / with shapes built". The second repeats the query on the same shapes, so
shapely's prepared geometries are warm; an STRtree belongs to the query. The last three columns are
geomlib alone, at 100,000 rows and at ten times that. Times are CPU times.
"""

import argparse
import platform
import re
import tracemalloc
from statistics import geometric_mean
from time import process_time

import numpy as np
import shapely
from bulk_workloads import FIXED_SIZE, rows

PILOT_SIZE = 3000  # shapely's ways are compared at this size, and only the fastest runs in full
SCALING_SIZE = 100_000
SEED = 1


def measure(way, repeats):
    """The best seconds from arrays and with shapes built, and the answer."""
    times, began = [], process_time()
    while len(times) < repeats or process_time() - began < 0.1:
        start = process_time()
        shapes = way.build()
        answer = way.run(*shapes)
        middle = process_time()
        way.run(*shapes)
        times.append((middle - start, process_time() - middle))
        del shapes  # freed off the clock
    return np.min(times, axis=0), answer


def make(row, size):
    return row(np.random.default_rng(SEED), size)


def fastest_ways(row):
    """The names of shapely's best way from arrays, and of its best way with shapes built."""
    times = {name: measure(way, 2)[0] for name, way in make(row, PILOT_SIZE).theirs.items()}
    return [min(times, key=lambda name: times[name][column]) for column in (0, 1)]


def compare(name, row, ways, size, repeats):
    """The two ratios."""
    work = make(row, size)
    ours, answer = measure(work.ours, repeats)
    results = [measure(work.theirs[way], repeats) for way in dict.fromkeys(ways)]
    if not all(work.agree(answer, theirs) for _, theirs in results):
        raise SystemExit(f"{name}: geomlib and shapely disagree")
    return np.min([times for times, _ in results], axis=0) / ours


def as_cell(ratios):
    return " / ".join(f"{ratio:.{1 if ratio >= 1 else 2}f}×" for ratio in ratios)


def working_memory(way):
    """Peak bytes allocated by one query, beyond its shapes and its answer."""
    shapes = way.build()
    tracemalloc.start()
    answer = way.run(*shapes)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak - np.asarray(answer).nbytes


def scaling(row, repeats):
    if row in FIXED_SIZE.values():
        return "", "", ""
    small = measure(make(row, SCALING_SIZE).ours, repeats)[0][1] / SCALING_SIZE
    way = make(row, 10 * SCALING_SIZE).ours
    large = measure(way, 1)[0][1] / (10 * SCALING_SIZE)
    return f"{small * 1e9:.0f}", f"{large / small:.1f}×", f"{working_memory(way) / 1e6:.0f}"


def print_header(*titles):
    print_row("Work", *titles)
    print("|---|" + "---:|" * len(titles))


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 100_000], metavar="ROWS")
    parser.add_argument("--only", default="", metavar="REGEX", help="run the rows that match")
    parser.add_argument("--repeats", type=int, default=2, help="take the best of at least so many")
    parser.add_argument("--no-scaling", action="store_true", help="leave out the last columns")
    options = parser.parse_args()
    selected = [(name, row) for name, row in rows() if re.search(options.only, name)]
    if not selected:
        parser.error(f"no row matches {options.only!r}")
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__},",
        f"shapely {shapely.__version__}, GEOS {shapely.geos_version_string}\n",
    )
    alone = () if options.no_scaling else ("ns a row", "Growth", "MB")
    print_header(*[f"{size:,}" for size in options.sizes], *alone)
    ratios = []
    for name, row in selected:
        ways = fastest_ways(row)
        ratios.append([compare(name, row, ways, size, options.repeats) for size in options.sizes])
        print_row(name, *map(as_cell, ratios[-1]), *(alone and scaling(row, options.repeats)))
    for label, summary in ("**geometric mean**", geometric_mean), ("**worst row**", min):
        cells = map(as_cell, np.apply_along_axis(summary, 0, ratios))
        print_row(label, *cells, *[""] * len(alone))


if __name__ == "__main__":
    main()

"""Bulk geometry against shapely's fastest way. A ratio above 1 means that geomlib is faster.

    python tests/benchmarks/bulk.py --sizes 1000 100000 1000000
    python tests/benchmarks/bulk.py --only "segment pairs|distance" --scaling

"From arrays" includes building the shapes. "Built" repeats the query on the same shapes, so
shapely's prepared geometries are warm; an STRtree belongs to the query. Times are CPU times.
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


def compare(selected, size, repeats):
    print(f"\n{size:,} rows\n")
    print_header("hits", "from arrays", "ours ms", "built", "ours ms", "shapely's way")
    ratios = []
    for name, row in selected:
        ways, work = fastest_ways(row), make(row, size)
        ours, answer = measure(work.ours, repeats)
        results = {way: measure(work.theirs[way], repeats) for way in dict.fromkeys(ways)}
        if not all(work.agree(answer, theirs) for _, theirs in results.values()):
            raise SystemExit(f"{name}: geomlib and shapely disagree")
        ratios.append(np.min([times for times, _ in results.values()], axis=0) / ours)
        cells = [c for r, t in zip(ratios[-1], ours) for c in (f"{r:.2f}x", f"{t * 1e3:.2f}")]
        print_row(name, hits(answer), *cells, ", ".join(results))
    for label, summary in (("geometric mean", geometric_mean), ("worst row", min)):
        from_arrays, built = (f"{summary(column):.2f}x" for column in zip(*ratios))
        print_row(label, "", from_arrays, "", built, "", "")


def hits(answer):
    answer = np.asarray(answer)
    if answer.ndim == 2:
        return f"{len(answer):,}"
    return f"{np.mean(answer if answer.dtype == bool else answer == 0):.1%}"


def working_memory(way):
    """Peak bytes allocated by one query, beyond its shapes and its answer."""
    shapes = way.build()
    tracemalloc.start()
    answer = way.run(*shapes)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak - np.asarray(answer).nbytes


def scaling(selected, size, repeats):
    print(f"\ngeomlib alone, shapes built, at {size:,} rows and at ten times that\n")
    print_header("ns a row", "at 10x", "growth", "MB at 10x")
    for name, row in selected:
        if row in FIXED_SIZE.values():
            continue
        small = measure(make(row, size).ours, repeats)[0][1] / size
        way = make(row, 10 * size).ours
        large = measure(way, 1)[0][1] / (10 * size)
        cells = f"{small * 1e9:.0f}", f"{large * 1e9:.0f}", f"{large / small:.2f}x"
        print_row(name, *cells, f"{working_memory(way) / 1e6:.0f}")


def print_header(*titles):
    print_row("work", *titles)
    print_row("---", *["---:"] * len(titles))


def print_row(name, *cells):
    print(f"| {name:<38} |", *(f"{cell:>11} |" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000], metavar="ROWS")
    parser.add_argument("--only", default="", metavar="REGEX", help="run the rows that match")
    parser.add_argument("--repeats", type=int, default=2, help="take the best of at least so many")
    parser.add_argument(
        "--scaling", action="store_true", help="time per row and memory at ten times the size"
    )
    options = parser.parse_args()
    selected = [(name, row) for name, row in rows() if re.search(options.only, name)]
    if not selected:
        parser.error(f"no row matches {options.only!r}")
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__},",
        f"shapely {shapely.__version__}, GEOS {shapely.geos_version_string}, {platform.machine()}",
    )
    for size in options.sizes:
        (scaling if options.scaling else compare)(selected, size, options.repeats)


if __name__ == "__main__":
    main()

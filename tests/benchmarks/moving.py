"""Contacts, rays and impacts against pymunk. A ratio above 1 means that geomlib is faster.

    python tests/benchmarks/moving.py

Both sides start with their shapes built, and the answers are compared. Times are the best CPU times
of runs that take turns. geomlib's rays meet polygons that it has not seen before, unless marked.
"""

import platform
from time import process_time

import numpy as np
import pymunk

import geomlib as g

SECONDS = 1.5  # for each row


def best_times(*ways):
    times, began = [], process_time()
    while len(times) < 3 or process_time() - began < SECONDS:
        starts = [process_time()]
        for way in ways:
            way()
            starts.append(process_time())
        times.append(np.diff(starts))
    return np.min(times, axis=0)


def boxes(rng, centres):
    half = rng.uniform(0.4, 0.6, centres.shape)
    return g.translate(g.rotate(g.Rect(-half, half), rng.uniform(0, 90, len(centres))), centres)


def in_space(polygons):
    """A space with a body for each polygon."""
    space, shapes = pymunk.Space(), []
    for ring in np.asarray(polygons.vertices).tolist():
        shapes.append(pymunk.Poly(pymunk.Body(1, 1), ring))
        space.add(shapes[-1].body, shapes[-1])
    return space, shapes


def check_contacts(ours, theirs):
    depths = np.array([-min(p.distance for p in found.points) for found in theirs])
    normals = np.array([found.normal for found in theirs])
    assert (abs(normals - ours.normal).max(axis=1) < 1e-6).all(), "the normals differ"
    # pymunk clips its points to the faces, so it may report less than the full depth.
    assert (depths < ours.depth + 1e-9).all() and np.median(abs(depths - ours.depth)) < 1e-9


def contacts(rng, count):
    centres = rng.uniform(0, 1000, (count, 2))
    a, b = boxes(rng, centres), boxes(rng, centres + rng.uniform(-0.6, 0.6, (count, 2)))
    meet = g.intersects(a, b)  # shapes_collide refuses a pair that is apart
    a, b = a[meet], b[meet]
    spaces = in_space(a), in_space(b)

    def theirs():
        return [one.shapes_collide(other) for one, other in zip(spaces[0][1], spaces[1][1])]

    check_contacts(g.contact(a, b), theirs())
    return best_times(lambda: g.contact(a, b), theirs) / len(a)


def frame(rng, count):
    side = int(count**0.5) + 1
    centres = np.column_stack(np.divmod(np.arange(count), side)) + rng.uniform(
        -0.1, 0.1, (count, 2)
    )
    pile, offsets = boxes(rng, centres), rng.uniform(-0.1, 0.1, (count, 2))
    space, shapes = in_space(pile)
    moves = list(zip(shapes, offsets.tolist()))

    def ours():
        moved = g.translate(pile, offsets)
        i, j = g.intersecting_pairs(moved).T
        return i, j, g.contact(moved[i], moved[j])

    def theirs():
        for shape, offset in moves:
            shape.body.position = offset
            space.reindex_shapes_for_body(shape.body)
        return [space.shape_query(shape) for shape in shapes]

    number = {shape: i for i, shape in enumerate(shapes)}
    found = {
        (i, number[q.shape]): q.contact_point_set for i, met in enumerate(theirs()) for q in met
    }
    i, j, answer = ours()
    pairs = list(zip(i.tolist(), j.tolist()))
    assert pairs == sorted(pair for pair in found if pair[0] < pair[1]), "the pairs differ"
    check_contacts(answer, [found[pair] for pair in pairs])
    return best_times(ours, theirs)


def hexagons(rng, count):
    """They cover about a fifth of a square; and its side."""
    side = 3 * count**0.5
    turns = (np.arange(6) + rng.uniform(-0.3, 0.3, (count, 6))) * np.pi / 3
    rings = np.stack([np.cos(turns), np.sin(turns)], axis=-1) * rng.uniform(0.5, 1.2, (count, 1, 1))
    return rings + rng.uniform(0, side, (count, 1, 2)), side


def rays(rng, count, polygons, seen=False):
    rings, side = hexagons(rng, polygons)
    walls, starts = g.Polygon(rings), rng.uniform(0, side, (count, 2))
    ends = starts + np.asarray(g.rotate((2 * side, 0), rng.uniform(0, 360, count)))
    batch, segments = g.Ray(starts, ends), list(zip(starts.tolist(), ends.tolist()))
    (space, shapes), everything = in_space(walls), pymunk.ShapeFilter()

    def ours():
        return g.raycast(batch, walls if seen else g.Polygon(rings))

    def theirs():
        return [space.segment_query_first(start, end, 0, everything) for start, end in segments]

    hits, found = ours(), theirs()
    distances = [np.inf if hit is None else hit.alpha * 2 * side for hit in found]
    assert np.allclose(hits.distance, distances, rtol=0, atol=1e-9), "the distances differ"
    for i in np.flatnonzero((hits.distance > 0) & (hits.index >= 0)):
        assert found[i].shape is shapes[hits.index[i]], "the shapes differ"
        assert np.allclose(hits.normal[i], found[i].normal), "the normals differ"
    return best_times(ours, theirs) / count


def balls(rng, count, obstacles, kind, against_loop=False):
    """From anywhere, so that a third start in a hexagon or against it. A wall is its diagonal."""
    rings, side = hexagons(rng, obstacles)
    starts, radius = rng.uniform(0, side, (count, 2)), 0.2
    if kind == "polygons":
        space, _ = in_space(walls := g.Polygon(rings))
    else:
        walls, space = g.Segment(rings[:, 0], rings[:, 3]), pymunk.Space()
        space.add(*[pymunk.Segment(space.static_body, r[0], r[3], 0) for r in rings.tolist()])
    moves = np.asarray(g.rotate((2 * side, 0), rng.uniform(0, 360, count)))
    batch, paths = g.Circle(starts, radius), list(zip(starts.tolist(), (starts + moves).tolist()))
    everything = pymunk.ShapeFilter()

    def ours():
        return g.impact(walls, batch, moves)

    def loop():
        return [g.impact(walls, ball, move) for ball, move in zip(batch, moves)]

    def theirs():
        return [space.segment_query_first(start, end, radius, everything) for start, end in paths]

    times = ours().time
    if against_loop:
        assert np.allclose(times, [hit.time if hit else np.inf for hit in loop()]), "times differ"
        return best_times(ours, loop) / count
    # pymunk counts leaving an overlap as a hit, and passes a shape whose box the centre misses.
    clear = np.delete(np.arange(count), g.intersecting_pairs(batch, walls)[:, 0])
    alphas = np.array([np.inf if hit is None else hit.alpha for hit in theirs()])[clear]
    assert (times[clear] <= alphas + 1e-9).all(), "pymunk hits something sooner"
    assert np.isclose(times[clear], alphas).mean() > 0.7, "the times differ"
    return best_times(ours, theirs) / count


ROWS = {
    "`contact`, 10,000 pairs of boxes, for each pair": (contacts, 10_000),
    "`contact`, 500 pairs": (contacts, 500),
    "`contact`, 20 pairs": (contacts, 20),
    "A frame of 200 piled boxes": (frame, 200),
    "A frame of 2,000 piled boxes": (frame, 2000),
    "20,000 rays among 50 polygons, for each ray": (rays, 20_000, 50),
    "20,000 rays among 2,000 polygons": (rays, 20_000, 2000),
    "360 rays among 50 polygons seen before": (rays, 360, 50, True),
    "`impact`, 10,000 balls among 50 walls, for each ball": (balls, 10_000, 50, "walls"),
    "`impact`, 10,000 balls among 2,000 walls": (balls, 10_000, 2000, "walls"),
    "`impact`, 10,000 balls among 50 polygons": (balls, 10_000, 50, "polygons"),
    "`impact`, 10,000 balls among 2,000 polygons": (balls, 10_000, 2000, "polygons"),
    "`impact`, 100 balls among 50 walls": (balls, 100, 50, "walls"),
    "The same, against a loop of geomlib's single calls": (balls, 100, 50, "walls", True),
}


def main():
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, pymunk {pymunk.version}\n")
    print("| Work | geomlib, µs | Peer, µs | Ratio |\n|---|---:|---:|---:|")
    for name, (work, *sizes) in ROWS.items():
        ours, theirs = work(np.random.default_rng(1), *sizes) * 1e6
        print(f"| {name} | {ours:,.2f} | {theirs:,.2f} | {theirs / ours:.1f}× |", flush=True)


if __name__ == "__main__":
    main()

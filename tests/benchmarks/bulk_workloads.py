"""The rows of the bulk benchmark: seeded arrays, and how each library goes from them to answers."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely

import geomlib as g

COURSE = Path(__file__).parents[2] / "notebooks" / "geomcourse"


class Way(NamedTuple):
    """`build()` makes shapes from the arrays, and `run(*shapes)` answers."""

    build: Callable
    run: Callable


class Work(NamedTuple):
    ours: Way
    theirs: dict[str, Way]
    agree: Callable = np.array_equal


def prepared(geometry):
    shapely.prepare(geometry)
    return geometry


def boxes(corners):
    return shapely.box(*corners[:, 0].T, *corners[:, 1].T)


# For each kind, from an array of coordinates to our shapes and to shapely's.
BUILDERS = {
    "point": (lambda a: g.Point(a[:, 0], a[:, 1]), shapely.points),
    "segment": (lambda a: g.Segment(a[:, 0], a[:, 1]), shapely.linestrings),
    "rect": (lambda a: g.Rect(a[:, 0], a[:, 1]), boxes),
    "polygon": (g.Polygon, shapely.polygons),
}


# Coordinates


def sticks(rng, centers, length):
    return centers[:, None] + rng.uniform(-length / 2, length / 2, (len(centers), 2, 2))


def stars(rng, centers, corners, radius):
    """Simple polygons, concave more often than not."""
    size = len(centers), corners
    angles = (np.arange(corners) + rng.uniform(0, 0.8, size)) * 2 * np.pi / corners
    radii = radius * rng.uniform(0.5, 1, size)
    return centers[:, None] + np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)


def coastline(rng, count):
    """A concave ring about the origin, rough at every scale down to its edges."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    waves = [3 * 2**i for i in range(max(1, int(np.log2(count / 6))))]
    radii = 1 + sum(0.5 / k * np.sin(k * angles + rng.uniform(0, 6)) for k in waves)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def scatter(rng, kind, centers, size):
    if kind == "point":
        return centers
    return stars(rng, centers, 6, size / 2) if kind == "polygon" else sticks(rng, centers, size)


def grid_segments(rng, n):
    """None has zero length, for which shapely's answers are not reliable."""
    ends = rng.integers(0, 10, (n, 2, 2))
    ends[(ends[:, 0] == ends[:, 1]).all(axis=1), 1, 0] += 1
    return ends.astype(float)


def nearly_collinear(rng, n):
    origins, steps = rng.uniform(-1, 1, (2, n, 1, 2))
    return origins + rng.random((2, n, 2, 1)) * steps


SEGMENT_PAIRS = {
    "long and random": lambda rng, n: rng.random((2, n, 2, 2)),
    "short and scattered": lambda rng, n: [sticks(rng, rng.random((n, 2)), 0.05) for _ in "ab"],
    "integer grid": lambda rng, n: [grid_segments(rng, n) for _ in "ab"],
    "decimal grid": lambda rng, n: [grid_segments(rng, n) / 10 for _ in "ab"],
    "nearly collinear": nearly_collinear,
}


def centers_for(rng, n, layout):
    """About one shape to a unit of area, or several times that in clusters far apart."""
    if layout == "uniform":
        return rng.uniform(0, n**0.5, (n, 2))
    towns = rng.uniform(0, 10 * n**0.5, (20, 2))
    return towns[rng.integers(0, 20, n)] + rng.normal(0, (n / 1000) ** 0.5, (n, 2))


# Work


def meeting(kind, a, b):
    ours, theirs = BUILDERS[kind]
    return Work(
        Way(lambda: (ours(a), ours(b)), g.intersects),
        {
            "vectorised": Way(lambda: (theirs(a), theirs(b)), shapely.intersects),
            "prepared": Way(lambda: (prepared(theirs(a)), theirs(b)), shapely.intersects),
        },
    )


def segment_pairs(data, rng, n):
    return meeting("segment", *SEGMENT_PAIRS[data](rng, n))


def polygon_pairs(corners, radius, rng, n):
    return meeting("polygon", *(stars(rng, rng.random((n, 2)), corners, radius) for _ in "ab"))


def rectangle_pairs(rng, n):
    return meeting("rect", *rng.random((2, n, 2, 2)))


def large_polygons(position, rng, n):
    a, b = coastline(rng, 20_000), coastline(rng, 20_000)
    others = {"crossing": b + (1, 0), "nested": a * 0.99, "apart": b + (1.85, 1.85)}
    return meeting("polygon", a, others[position])


def points_in(rings, rng, n):
    shell, *holes = rings
    xs, ys = rng.uniform(shell.min(axis=0), shell.max(axis=0), (n, 2)).T.copy()
    theirs = Way(lambda: (prepared(shapely.Polygon(shell, holes)), xs, ys), shapely.intersects_xy)
    return Work(
        Way(lambda: (g.Polygon(shell, holes), g.Point(xs, ys)), g.intersects),
        {"intersects_xy": theirs},
    )


def points_in_coastline(vertices, rng, n):
    return points_in([coastline(rng, vertices)], rng, n)


def points_in_star(rng, n):
    """Every edge is long, so that a ray crosses hundreds and most points are near one."""
    return points_in([stars(rng, np.zeros((1, 2)), 1000, 1)[0]], rng, n)


def points_among_holes(rng, n):
    centers = np.mgrid[-2:3, -2:3].reshape(2, -1).T / 5
    return points_in([coastline(rng, 1000), *stars(rng, centers, 40, 0.08)], rng, n)


def points_in_country(name, rng, n):
    """The country's part with the most vertices, holes included."""
    (path,) = COURSE.rglob("*countries*json")
    features = json.loads(path.read_text(encoding="utf-8"))["features"]
    (outline,) = (f["geometry"] for f in features if name in f["properties"].values())
    parts = [outline["coordinates"]] if outline["type"] == "Polygon" else outline["coordinates"]
    return points_in([np.array(r) for r in max(parts, key=lambda part: len(part[0]))], rng, n)


def distances(kinds, rng, n):
    a, b = (scatter(rng, kind, rng.random((n, 2)), 0.3) for kind in kinds)
    (our_a, their_a), (our_b, their_b) = (BUILDERS[kind] for kind in kinds)
    return Work(
        Way(lambda: (our_a(a), our_b(b)), g.distance),
        {"vectorised": Way(lambda: (their_a(a), their_b(b)), shapely.distance)},
        partial(np.allclose, rtol=1e-12, atol=1e-14),
    )


def turned_boxes(rng, n, side):
    half, angles = rng.uniform(0.5, 2, (n, 2)), rng.uniform(0, 90, n)
    shapes = g.translate(g.rotate(g.Rect(-half, half), angles), rng.uniform(0, side, (n, 2)))
    return np.asarray(shapes.vertices)


def areas(rng, n):
    rings = turned_boxes(rng, n, 100)
    return Work(
        Way(lambda: [g.Polygon(rings)], g.area),
        {"vectorised": Way(lambda: [shapely.polygons(rings)], shapely.area)},
        np.allclose,
    )


def iou(side, rng, n):
    """Every box against every box. A row is a pair, so a million rows are 1,000 by 1,000."""
    arrays = [turned_boxes(rng, round(n**0.5), side) for _ in "ab"]

    def ours(a, b):
        shared = g.overlap_area(a[:, None], b)
        return shared / (g.area(a)[:, None] + g.area(b) - shared)

    def theirs(a, b):
        i, j = shapely.STRtree(b).query(a, predicate="intersects")
        shared, table = shapely.area(shapely.intersection(a[i], b[j])), np.zeros((len(a), len(b)))
        table[i, j] = shared / (shapely.area(a)[i] + shapely.area(b)[j] - shared)
        return table

    return Work(
        Way(lambda: list(map(g.Polygon, arrays)), ours),
        {"STRtree": Way(lambda: list(map(shapely.polygons, arrays)), theirs)},
        np.allclose,
    )


def same_pairs(ours, theirs):
    return np.array_equal(*(pairs[np.lexsort(pairs.T)] for pairs in (ours, theirs)))


def candidates(geometries, **query):
    pairs = shapely.STRtree(geometries).query(geometries, **query)
    return pairs[:, pairs[0] < pairs[1]]


def boxes_then_intersects(geometries):
    pairs = candidates(geometries)
    return pairs.T[shapely.intersects(*geometries[pairs])]


def all_pairs(kinds, layout, rng, n, one_by_one=False):
    groups = np.array_split(centers_for(rng, n, layout), len(kinds))
    arrays = {kind: scatter(rng, kind, group, 1.5) for kind, group in zip(kinds, groups)}

    def ours():
        batches = [BUILDERS[kind][0](array) for kind, array in arrays.items()]
        return [[shape for batch in batches for shape in batch] if one_by_one else batches]

    def theirs():
        return [np.concatenate([BUILDERS[kind][1](array) for kind, array in arrays.items()])]

    ways = {
        "STRtree predicate": Way(theirs, lambda s: candidates(s, predicate="intersects").T),
        "STRtree boxes": Way(theirs, boxes_then_intersects),
    }
    return Work(Way(ours, g.intersecting_pairs), ways, same_pairs)


def all_circle_pairs(layout, rng, n):
    """shapely has no circles: its tree finds the candidates, and NumPy compares distances."""
    centers, radii = centers_for(rng, n, layout), rng.uniform(0.1, 0.5, n)
    bounds = np.stack([centers - radii[:, None], centers + radii[:, None]], axis=1)

    def touching(geometries):
        i, j = pairs = candidates(geometries)
        return pairs.T[np.hypot(*(centers[i] - centers[j]).T) <= radii[i] + radii[j]]

    return Work(
        Way(lambda: [g.Circle(centers, radii)], g.intersecting_pairs),
        {"STRtree boxes": Way(lambda: [boxes(bounds)], touching)},
        same_pairs,
    )


FIXED_SIZE = {
    f"two 20,000-gons, {position}": partial(large_polygons, position)
    for position in ("crossing", "nested", "apart")
}


def rows():
    """Each row's name, and its function from (random generator, size) to Work."""
    for data in SEGMENT_PAIRS:
        yield f"segment pairs, {data}", partial(segment_pairs, data)
    for corners in (4, 8, 16):
        for density, radius in (("dense", 0.35), ("scattered", 0.05)):
            yield (
                f"polygon pairs, {corners} corners, {density}",
                partial(polygon_pairs, corners, radius),
            )
    yield from FIXED_SIZE.items()
    for vertices in (8, 100, 2000, 40_000):
        yield f"points in polygon, {vertices:,} vertices", partial(points_in_coastline, vertices)
    yield "points in polygon, 1,000 spikes", points_in_star
    yield "points in polygon, 25 holes", points_among_holes
    for country in ("Canada", "South Africa"):
        yield f"points in polygon, {country}", partial(points_in_country, country)
    for layout in ("uniform", "clustered"):
        yield f"all pairs, segments, {layout}", partial(all_pairs, ["segment"], layout)
        yield f"all pairs, circles, {layout}", partial(all_circle_pairs, layout)
        yield f"all pairs, mixed batches, {layout}", partial(all_pairs, list(BUILDERS), layout)
    yield (
        "all pairs, mixed list of single shapes",
        partial(all_pairs, list(BUILDERS), "uniform", one_by_one=True),
    )
    for kinds in (
        "point point",
        "point segment",
        "segment segment",
        "point polygon",
        "polygon polygon",
    ):
        yield f"distance, {kinds.replace(' ', ' to ')}", partial(distances, kinds.split())
    yield "rectangle pairs", rectangle_pairs
    yield "area, turned boxes", areas
    for density, side in ("crowded", 15), ("scattered", 60):
        yield f"IoU of turned boxes, {density}", partial(iou, side)

"""The bounds that let a search pass over edges never rule out one that matters."""

from itertools import product

import numpy as np
import pytest

import geomlib as g
from geomlib._engine.boxtree import FAN, EdgeTree, box_array
from geomlib.algorithms.rectangles import bounding_box
from library.cases import wavy_ring
from library.routes import ROUTES


@pytest.mark.parametrize("scale", [2.0**-580, 2.0**200, 2.0**465])
@pytest.mark.parametrize("layout", ["parallel", "upright", "level", "scattered"])
def test_strips_keep_every_edge_that_a_probe_touches(generator, layout, scale):
    """Probes start, end or run on an edge. Some are far longer or far shorter than the edges."""
    count = 64

    def vectors(bits):
        return generator.integers(-(2**bits), 2**bits, (count, 2))

    for side, edge_bits, probe_bits in product([-1, 0, 1], [10, 47], [10, 47]):
        middles = vectors(edge_bits) + side * 2 ** (edge_bits + 1)
        half = vectors(edge_bits)
        if layout != "scattered":
            half[:] = half[0] * {"parallel": (1, 1), "upright": (0, 1), "level": (1, 0)}[layout]
        # The first edge of each node passes the origin, so that a probe there can be tiny.
        middles[::FAN] *= abs(side)
        edges = tuple(tuple((middles + way * half).T * scale) for way in (-1, 1))
        strips = EdgeTree(edges, box_array(bounding_box(*edges)))
        for along, step in product([-1, 0, 1], [vectors(probe_bits), half, half[:, ::-1]]):
            spots = middles + along * half
            for (s, t), bounded in (
                ((0, 1), True),
                ((-1, 0), True),
                ((-1, 2), True),
                ((2, 3), False),
            ):
                ends = np.hstack([spots + s * step, spots + t * step]).T * scale
                rows = np.arange(count)
                assert strips.may_meet(ends, bounded, 1, strips.order, rows // FAN).all()


@pytest.mark.parametrize("route", ROUTES, indirect=True)
@pytest.mark.parametrize("corners", [5, 40, 300])
def test_the_nearest_edge_search_offers_the_nearest_pair(route, generator, corners):
    polygon = g.Polygon(wavy_ring(generator, corners, 40))
    turns = np.linspace(0, 6, 9)
    places = np.column_stack([np.cos(turns), np.sin(turns)])[:, None] * 90
    triangles = g.Polygon(places + generator.uniform(-5, 5, (9, 3, 2)))
    for triangle, from_batch in zip(triangles, g.distance(polygon, triangles)):
        shortest = min(g.distance(edge, triangle) for edge in polygon.edges)
        between = g.distance(*g.closest_points(polygon, triangle))
        assert [from_batch, between] == pytest.approx([shortest] * 2, rel=1e-14)

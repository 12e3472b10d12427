"""Cutting a polygon into triangles, and merging those into convex parts (chapter 23).

Clipping ears takes n² steps, and needs a bridge to each hole. A sweep from left to right needs
neither. Points with equal x are met from bottom to top, as tuples sort.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cmp_to_key, partial
from itertools import pairwise

from geomlib.algorithms.containment import cuts
from geomlib.algorithms.lines import point_at
from geomlib.algorithms.outline import Corners, SingleOutline, edges_of
from geomlib.algorithms.turns import orientation
from geomlib.exact import XY, Ends

# An edge that the sweep line crosses, and a chain of vertices from its left end. The chain bounds
# what is still uncut on the edge's filled side.
Crossed = tuple[Ends, list[XY]]


def triangles(edges: Iterable[Ends]) -> Iterator[Corners]:
    """The even–odd fill of edges that touch but do not cross, as counter-clockwise triangles."""
    right_ends: dict[XY, list[XY]] = defaultdict(list)
    for left, right in map(sorted, edges):
        right_ends[left].append(right)
        right_ends.setdefault(right, [])

    crossed: list[Crossed] = []  # from bottom to top, so the fill is above each even one
    for vertex in sorted(right_ends):
        height = partial(_height_over, vertex)
        first, last = bisect_left(crossed, 0, key=height), bisect_right(crossed, 0, key=height)
        for i in range(first - first % 2, last + last % 2):  # both sides of each fill at the vertex
            yield from _cut_off(crossed[i][1], vertex, -1 if i % 2 == 0 else 1)
        passing = [right for (_, right), _ in crossed[first:last] if right != vertex]
        downwards = sorted(
            right_ends[vertex] + passing, key=cmp_to_key(partial(orientation, vertex))
        )
        crossed[first:last] = [((vertex, right), [vertex]) for right in reversed(downwards)]


def _height_over(vertex: XY, crossed: Crossed) -> int:
    return -int(orientation(*crossed[0], vertex))


def _cut_off(chain: list[XY], vertex: XY, way: int) -> Iterator[Corners]:
    """Extend the chain to the vertex, and cut off each triangle that this closes."""
    while len(chain) >= 2 and orientation(chain[-2], chain[-1], vertex) == way:
        tip = chain.pop()
        yield (chain[-1], tip, vertex)[::way]
    chain.append(vertex)


def merge_convex(rings: Iterable[Corners]) -> list[Corners]:
    """Hertel and Mehlhorn: remove each diagonal whose two ends stay convex without it."""
    after: dict[Ends, XY] = {}  # for each directed edge, the next vertex of its ring
    before: dict[Ends, XY] = {}
    for ring in rings:
        for (p, q), (_, r) in edges_of(edges_of(ring)):
            after[p, q], before[q, r] = r, p
    for p, q in [(p, q) for p, q in after if p < q and (q, p) in after]:
        bends = (before[p, q], p, after[q, p]), (before[q, p], q, after[p, q])
        if all(orientation(*bend) >= 0 for bend in bends):
            del after[p, q], after[q, p]
            for a, b, c in bends:
                after[a, b], before[b, c] = c, a
    merged: list[Corners] = []
    for p, q in sorted(after):
        part = []
        while (p, q) in after:
            part.append(p)
            p, q = q, after.pop((p, q))
        if part:
            merged.append(tuple(part))
    return merged


def untangled(polygon: SingleOutline) -> tuple[list[Ends], list[Ends]]:
    """The edges cut wherever they meet: the pieces that border the fill, and the doubled ones."""
    counts: Counter[Ends] = Counter()
    for edge, met in zip(polygon.edges, polygon.edges_met(polygon.edges), strict=True):
        inner = [point_at(edge, t) for t in cuts(edge, met)[1:-1]]
        counts.update(pairwise(sorted([*edge, *inner])))
    odd = [piece for piece, count in counts.items() if count % 2]
    return odd, [piece for piece, count in counts.items() if count % 2 == 0]

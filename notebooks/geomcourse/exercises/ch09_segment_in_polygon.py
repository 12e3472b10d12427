"""The exercises of chapter 9."""

from fractions import Fraction
from typing import Any

from geomcourse import Checker, combinations, segments
from geomcourse.checker.cases import Case
from geomcourse.scenes.ch09_segment_in_polygon import LAKE
from geomlib import Polygon, Segment, covers, dot, intersection, intersects, is_convex, is_simple
from geomlib.figures import ORANGE, draw

check = Checker()

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]
TRIANGLE = Polygon([(0, 0), (1, 0), (0, 1)])
DART = Polygon([(0, 0), (4, 0), (1, 1), (0, 4)])
BAY = Polygon([(0, 0), (4, 0), (4, 1), (1, 1), (1, 2), (4, 2), (4, 4), (0, 4)])
ATOLL = Polygon(SQUARE, [[(1, 1), (1, 2), (2, 2), (3, 1)]])


def voyages() -> list[Case]:
    """A few at random, with every way to sail up one column and along one row of each lake."""
    lakes = [DART, BAY, ATOLL]
    spans = [(i, j) for i in range(5) for j in range(5)]
    upright = [Segment((2, i), (2, j)) for i, j in spans]
    level = [Segment((i, 1), (j, 1)) for i, j in spans]
    return [
        *combinations([TRIANGLE], [Segment((1, 0), (2, 0)), Segment((0, 0), (1, 0))]),
        (DART, Segment((3, 0), (2, 1))),  # Every point has the same x + y,
        (DART, Segment((0, 0), (2, 2))),  # or the same x - y.
        (DART, Segment((-11, 5), (10, -2))),  # A midpoint in floats falls off the slanted edge.
        # The ring starts in the bay, so its two sides are the first and last edges to be met.
        (Polygon(BAY.vertices[4:] + BAY.vertices[:4]), Segment((2, 0), (2, 4))),
        *combinations(lakes, upright + level),
        *combinations(lakes, segments(0, 4), limit=60),
    ]


def draw_voyage(ax: Any, lake: Polygon, s: Segment) -> None:
    draw(lake)
    draw(s, color=ORANGE, linewidth=3)
    draw(s.start, s.end, label=["start", "end"])


POND = Polygon([(0.6, 0.6), (0.9, 0.7), (0.7, 0.9)])
# Afloat, ashore, over a headland either way, over an island's corners, past a tip, along the shore.
CROSSINGS = [
    (LAKE, Segment(*ends))
    for ends in [
        ((1, 4), (5, 5)),
        ((4, 1), (4, 3)),
        ((1, 1), (7, 2)),
        ((11, 2), (1, 2)),
        ((7, 2), (11, 2)),
        ((2, 3), (6, 5)),
        ((1, 4), (11, 4)),
        ((2, 0), (6, 0)),
    ]
]


def voyages_to_cover() -> list[Case]:
    """Each costs a pass over the edges in Fractions, so this takes a sample and the odd ones."""
    points = [Segment(p, p) for p in [(2, 3), (2, 1), (3, 1.5)]]
    # The shore runs along a third of the course, so a λ in floats falls off it.
    cove = Polygon([(0, 0), (3, 1), (3, -3), (12, -3), (12, 6), (0, 6)])
    return [
        *voyages()[:6],
        *voyages()[6::5],
        *combinations([BAY], points),
        *combinations([cove], [Segment((0, 0), (x, x // 3)) for x in (9, 12)]),
        *combinations([cove], [Segment((9, 3), (0, 0))]),
        *combinations([POND], POND.edges),
    ]


@check.exercise(voyages_to_cover, scene=draw_voyage, examples=CROSSINGS)
def my_covers(polygon: Polygon, s: Segment) -> bool:
    return bool(covers(polygon, s))


def short_voyages() -> list[Case]:
    """The wide lake has room for segments that meet no shore, both afloat and on the island."""
    shore, island = [(0, 0), (8, 0), (8, 8), (0, 8)], [(2, 2), (6, 2), (6, 6), (2, 6)]
    ends = [(1, 1), (7, 1), (1, 7), (1, 3), (3, 1), (3, 3), (5, 4), (0, 4), (2, 4), (9, 1), (9, 4)]
    lake = Polygon(shore, [island])
    return [(lake, Segment(start, end)) for start, end in combinations(ends, ends)]


@check.exercise(short_voyages, scene=draw_voyage)
def ends_in(lake: Polygon, s: Segment) -> bool:
    return bool(covers(lake, s.start) and covers(lake, s.end))


@check.exercise(short_voyages, scene=draw_voyage, examples=CROSSINGS)
def in_open_water(lake: Polygon, s: Segment) -> bool:
    return bool(covers(lake, s)) and not any(intersects(s, edge) for edge in lake.edges)


@check.exercise(
    voyages, given=lambda lake, s: s.start != s.end, scene=draw_voyage, examples=CROSSINGS
)
def share_afloat(lake: Polygon, s: Segment) -> Fraction:
    u = s.end - s.start
    wet = [part for part in intersection(s, lake, exact=True) if isinstance(part, Segment)]
    return sum(abs(Fraction(dot(part.end - part.start, u))) for part in wet) / Fraction(dot(u, u))


@check.exercise(voyages, scene=draw_voyage)
def stays_afloat(lake: Polygon, s: Segment) -> bool:
    return bool(covers(lake, s))


def rafts() -> list[Case]:
    """One raft for each way to go wrong, since a case takes three segment tests."""
    shore = [(0, 0), (8, 0), (8, 8), (0, 8)]
    island = [(1, 1), (3, 1), (1, 3)]
    one, two = Polygon(shore, [island]), Polygon(shore, [[(6, 6), (7, 6), (7, 7), (6, 7)], island])
    cases = [
        (one, [(4, 4), (7, 4), (4, 7)]),  # In open water.
        (one, [(3, 1), (1, 3), (3, 3)]),  # Moored to the island.
        (one, [(8, 0), (0, 8), (8, 8)]),  # Along the shore.
        (one, [(0, 0), (8, 0), (3, 3)]),  # Across the island.
        (one, island),
        (one, island[::-1]),
        (one, [(1, 1), (7, 1), (1, 7)]),  # The island's corners are all on its sides.
        (two, [(0, 0), (8, 0), (0, 8)]),  # Round either island.
        (two, [(8, 8), (3, 8), (8, 3)]),
        (two, [(8, 0), (0, 8), (3, 3)]),  # Between them.
        (DART, [(0, 0), (4, 0), (1, 1)]),
        (DART, [(4, 0), (1, 1), (0, 4)]),  # The bay itself.
        (DART, [(0, 0), (4, 0), (0, 4)]),  # Each side in turn spans the bay.
        (DART, [(4, 0), (0, 4), (0, 0)]),
        (DART, [(0, 4), (0, 0), (2, 0)]),
    ]
    return [(lake, Polygon(corners)) for lake, corners in cases]


def is_fair(lake: Polygon, raft: Polygon) -> bool:
    convex = all(is_convex(Polygon(island)) for island in lake.holes)
    return convex and is_simple(lake) and is_simple(raft)


def draw_raft(ax: Any, lake: Polygon, raft: Polygon) -> None:
    draw(lake)
    draw(raft, color=ORANGE, hatched=True)


@check.exercise(rafts, given=is_fair, scene=draw_raft)
def raft_floats(lake: Polygon, raft: Polygon) -> bool:
    return bool(covers(lake, raft))

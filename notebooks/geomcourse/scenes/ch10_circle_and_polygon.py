"""The figures of chapter 10."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import nearest_point, shifted
from geomlib import (
    Circle,
    Location,
    Point,
    Polygon,
    Rect,
    Relation,
    Segment,
    covers,
    distance,
    intersects,
    locate,
    relation,
)
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PURPLE,
    RED,
    SKY,
    YELLOW,
    caption,
    draw,
    label,
    num,
    readout,
)

SQUARE = Polygon([(-3, -3), (3, -3), (3, 3), (-3, 3)])
OBLONG = Polygon([(-4, -3), (4, -3), (4, 3), (-4, 3)])
ELL = Polygon([(-4, -3), (4, -3), (4, 1), (0, 1), (0, 4), (-4, 4)])
GARDEN = Polygon(ELL.vertices, [[(1, -2), (3, -2), (3, 0), (1, 0)]])
LAWNS = {"oblong": OBLONG, "square": SQUARE, "L shape": ELL}

ANSWERS = {
    "apart": "Apart: no water reaches the lawn.",
    "meets": "Meets: some grass is wet and some is dry, and water is wasted.",
    "holds": "Holds: the whole lawn is watered.",
    "is held": "Is held: no water is wasted.",
}
CAPTIONS = {
    Relation.SEPARATE: "Separate: no water reaches the lawn.",
    Relation.TOUCHING: "Touching: only the lawn's edge gets wet.",
    Relation.CROSSING: "Crossing: some grass stays dry, and some water is wasted.",
    Relation.CIRCLE_INSIDE: "Circle inside: no water is wasted.",
    Relation.INCIRCLE: "Incircle: no water is wasted, and it touches every edge.",
    Relation.POLYGON_INSIDE: "Polygon inside: the whole lawn is watered.",
    Relation.CIRCUMCIRCLE: "Circumcircle: all is watered, and every corner is on the rim.",
}

# Each box of the tree: its column, its row, and for a question, where yes and no lead.
Node = str | Relation
TREE: dict[Node, tuple[int, float, tuple[Node, ...]]] = {
    "every corner ≤ r?": (0, 0.5, ("every corner = r?", "some edge < r?")),
    "every corner = r?": (1, 0.5, (Relation.CIRCUMCIRCLE, Relation.POLYGON_INSIDE)),
    "some edge < r?": (0, 2, (Relation.CROSSING, "o in polygon?")),
    "o in polygon?": (0, 3.5, ("every edge = r?", "some edge = r?")),
    "every edge = r?": (1, 3.5, (Relation.INCIRCLE, Relation.CIRCLE_INSIDE)),
    "some edge = r?": (1, 5.5, (Relation.TOUCHING, Relation.SEPARATE)),
    Relation.CIRCUMCIRCLE: (2, 0, ()),
    Relation.POLYGON_INSIDE: (2, 1, ()),
    Relation.CROSSING: (2, 2, ()),
    Relation.INCIRCLE: (2, 3, ()),
    Relation.CIRCLE_INSIDE: (2, 4, ()),
    Relation.TOUCHING: (2, 5, ()),
    Relation.SEPARATE: (2, 6, ()),
}
PARENTS = {child: node for node, (_, _, children) in TREE.items() for child in children}
COLUMN, HALF_BOX = 5.5, (2.1, 0.36)


def _name(node: Node) -> str:
    return node if isinstance(node, str) else node.name.lower().replace("_", " ")


def _garden(circle: Circle, lawn: Polygon) -> None:
    draw(lawn, color=GREEN)
    draw(circle, color=BLUE, dashed=True)


def answer(circle: Circle, lawn: Polygon) -> str:
    """The library's opinion, in the four words of the lesson."""
    if covers(circle, lawn):
        return "holds"
    if covers(lawn, circle):
        return "is held"
    return "meets" if intersects(circle, lawn) else "apart"


def _answered_square(at: Point, center: tuple[float, float], r: float, drop: float) -> None:
    """A square lawn round `at`, a circle placed from there, and their answer `drop` below."""
    circle, lawn = Circle(at + center, r), shifted(SQUARE, at)
    _garden(circle, lawn)
    draw(circle.center, markersize=4)
    label(at + (center[0] / 2, -drop), answer(circle, lawn), gap=0)


def four_answers(ax: Any) -> None:
    for x, center, r in (0, (6, 0), 2), (14, (3, 0), 2.5), (28, (0, 0), 4.75), (40, (0.5, 0), 2):
        _answered_square(Point(x, 0), center, r, 6.25)


def six_sprinklers(ax: Any) -> None:
    r, columns = 1.75, {"edge nearer than r": 1, "edge at r": 1.75, "edge beyond r": 2.5}
    for row, (name, side) in enumerate([("centre on\nthe lawn", -1), ("centre on\nthe path", 1)]):
        label((-9.5, -10 * row), name, color=GREY, gap=0)
        for column, gap in enumerate(columns.values()):
            _answered_square(Point(13 * column, -10 * row), (3 + side * gap, 0), r, 4.4)
    for column, name in enumerate(columns):
        label((13 * column + 0.5, 5), name, color=GREY, gap=0)


def watering(circle_vs_polygon: Yours) -> Callable[..., None]:
    """The gardener's three questions, from the answer of `circle_vs_polygon`."""

    def scene(ax: Any, o: Point, r: float = 1.5) -> None:
        circle = Circle(o, r)
        _garden(circle, GARDEN)
        draw(o, label="o")
        said = circle_vs_polygon(circle, GARDEN)
        caption(f'By {circle_vs_polygon.credit}: "{said}".')
        questions = {
            "any grass wet?": said != "apart",
            "all grass wet?": said == "holds",
            "water wasted?": said != "is held",
        }
        readout(*(f"{text:<16}{'yes' if yes else 'no'}" for text, yes in questions.items()))

    return scene


def seven_classes(ax: Any) -> None:
    gardens = [
        ((0, 0), SQUARE, (6, 0), 2),
        ((14, 0), SQUARE, (5, 0), 2),
        ((27, 0), SQUARE, (3, 0), 2.5),
        ((39, 0), SQUARE, (0.5, 0), 2),
        ((5, -12), SQUARE, (0, 0), 3),
        ((19, -12), OBLONG, (0.25, 0), 5.75),
        ((34, -12), OBLONG, (0, 0), 5),
    ]
    for (x, y), lawn, center, r in gardens:
        circle = Circle(Point(x, y) + center, r)
        moved = shifted(lawn, Point(x, y))
        _garden(circle, moved)
        below = x + center[0] / 2, -4.3 if y == 0 else -19
        label(below, _name(relation(circle, moved)), gap=0)


def near_and_far(ax: Any, o: Point, r: float = 2.0) -> None:
    circle = Circle(o, r)
    _garden(circle, ELL)
    edge = min(ELL.edges, key=lambda edge: distance(o, edge))
    near = nearest_point(edge.start, edge.end, o)
    far = max(ELL.vertices, key=lambda corner: distance(o, corner))
    draw(Segment(o, near), color=RED)
    draw(Segment(o, far), color=PURPLE, linestyle=":")
    draw(near, far, color=[RED, PURPLE], marker="D", label=["nearest", "farthest"])
    draw(o, label="o")
    readout(f"nearest:  {num(distance(o, near))}", f"farthest: {num(distance(o, far))}")
    readout(f"r = {num(r)}")
    caption(ANSWERS[answer(circle, ELL)])


def _center(node: Node) -> tuple[float, float]:
    column, row, _ = TREE[node]
    return column * COLUMN, -row


def _wire(node: Node) -> list[tuple[float, float]]:
    """The line that leads to a box from its question."""
    (x0, y0), (x1, y1), (width, height) = _center(PARENTS[node]), _center(node), HALF_BOX
    if x0 == x1:
        return [(x0, y0 - height), (x1, y1 + height)]
    if y0 - y1 > 1:
        return [(x0, y0 - height), (x0, y1), (x1 - width, y1)]
    return [(x0 + width, y0), (x1 - width, y1)]


def _draw_branches(ax: Any, nodes: list[Node], color: str, **style: Any) -> None:
    pieces = [piece for node in nodes if node in PARENTS for piece in pairwise(_wire(node))]
    draw(Segment(*zip(*pieces)), color=color, ax=ax, **style)
    centers = Point(*zip(*map(_center, nodes)))
    draw(Rect(centers - HALF_BOX, centers + HALF_BOX), color=color, ax=ax, **style)


def decision_tree(axes: Any, o: Point, r: float = 2.0, lawn: Polygon = OBLONG) -> None:
    _, tree = axes
    circle = Circle(o, r)
    _garden(circle, lawn)
    draw(o, label="o")
    kind = relation(circle, lawn)
    path: list[Node] = [kind]
    while path[-1] in PARENTS:
        path.append(PARENTS[path[-1]])
    _draw_branches(tree, [n for n in TREE if n not in path], GREY, fill=False, linewidth=1)
    _draw_branches(tree, path, BLUE, facecolor=YELLOW, linewidth=3)
    for node, (_, _, children) in TREE.items():
        tree.text(*_center(node), _name(node), ha="center", va="center", fontsize=11)
        for answer, child in zip(("yes", "no"), children):
            (x0, y0), (x1, y1) = _wire(child)[:2]
            if x0 == x1:
                place = x0 + 0.5, y0 - 0.4
            else:
                place = x0 + 0.55, (y0 + y1) / 2 + (0.3 if answer == "yes" else -0.3)
            tree.text(*place, answer, ha="center", va="center", fontsize=10, color=INK)
    caption(CAPTIONS[kind])


def regular_polygon(axes: Any, sides: int = 7, decimals: int = 2, tolerance: float = 0) -> None:
    """Corners on the unit circle, rounded; and by how much each then misses the rim."""
    _, graph = axes
    turns = [math.tau * i / sides for i in range(sides)]
    # Exact decimals: as floats, (0.6, 0.8) would not be on the rim.
    corners = [Point(f"{math.cos(t):.{decimals}f}", f"{math.sin(t):.{decimals}f}") for t in turns]
    exact_tolerance = Fraction(str(tolerance))
    circle, polygon, unit = Circle((0, 0), 1), Polygon(corners), 10.0**-decimals
    _garden(circle, polygon)
    draw(Point(*zip(*corners)), markersize=6)
    graph.set_aspect("auto")
    graph.set_xlabel("corner")
    graph.set_ylabel("miss, in units")
    band = min(tolerance / unit, 2)
    draw(Rect((-1, -band), (14, band)), color=SKY, linewidth=1, ax=graph)
    on_rim = 0
    for number, corner in enumerate(corners, start=1):
        miss = (math.hypot(*corner) - 1) / unit
        is_on = locate(corner, circle, tolerance=exact_tolerance) == Location.BOUNDARY
        look = {"color": BLUE, "marker": "o"} if is_on else {"color": RED, "marker": "X"}
        graph.plot(number, miss, markersize=9, **look)
        on_rim += is_on
    readout(f"one unit = {unit:.{decimals}f}", f"corners on the rim: {on_rim} of {sides}")
    kind = relation(circle, polygon, tolerance=exact_tolerance)
    caption(f"With tolerance {num(tolerance)}, the answer is {kind.name}.")

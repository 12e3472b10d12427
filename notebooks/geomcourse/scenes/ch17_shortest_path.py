"""The figures of chapter 17."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from geomcourse.checker.yours import Yours
from geomlib import Point, Polygon, Rect, Segment, covers, orientation
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    arrow,
    caption,
    draw,
    label,
    legend,
    num,
    readout,
)

Route = Sequence[Point]
Routes = dict[Point, Route]
Graph = Mapping[Point, Mapping[Point, float]]
FindRoute = Callable[[Polygon, Point, Point], Route | None]
MakeGraph = Callable[[Polygon, Point, Point], Graph]

SOUTH_SIDE = [(0, 0), (10, 0), (10, 3), (11, 3), (11, 0), (16, 0)]
NORTH_SIDE = [(16, 9), (5, 9), (5, 5), (4, 5), (4, 9), (0, 9)]
GALLERY = Polygon(
    SOUTH_SIDE + NORTH_SIDE,
    holes=[
        [(3, 1), (7, 2), (3, 3)],
        [(8, 4), (10, 6), (8, 8), (7, 6)],
        [(12, 5), (13, 5), (13, 2), (14, 2), (14, 7), (12, 7)],
    ],
)
VIEW = (-0.5, 16.5, -0.5, 9.5)
ROOM = Polygon([(0, 0), (12, 0), (12, 8), (0, 8)], holes=[[(4, 7), (4, 1), (7, 1)]])
ROOM_NAMES = {Point(4, 7): "A", Point(4, 1): "B", Point(7, 1): "C"}


def _segments(pairs: Iterable[tuple[Point, Point]]) -> list[Segment]:
    """As one batch, which is drawn in one stroke."""
    ends = np.array([(tuple(p), tuple(q)) for p, q in pairs], dtype=float)
    return [Segment(ends[:, 0], ends[:, 1])] if len(ends) else []


def _length(route: Route) -> float:
    return sum(math.dist(p, q) for p, q in pairwise(route))


def _bends(route: Route) -> list[Point]:
    """Rounded lengths can send a straight stretch by way of a corner that lies on it."""
    return [q for p, q, r in zip(route, route[1:], route[2:]) if orientation(p, q, r) != 0]


def _draw_ends(start: Point, goal: Point, names: Sequence[str] = ("start", "goal")) -> None:
    draw(start, label=names[0])
    draw(goal, marker="*", markersize=13, label=names[1])


def _draw_route(route: Route) -> None:
    draw(_segments(pairwise(route)), color=GREEN, linewidth=4, zorder=3)


def gallery(ax: Any, start: Point, goal: Point) -> None:
    draw(GALLERY)
    draw(Segment(start, goal), color=RED, dashed=True, linewidth=1.6)
    _draw_ends(start, goal)


def by_hand(ax: Any, start: Point, goal: Point, bends: Point) -> None:
    route = [start, *bends, goal]
    blocked = [leg for leg in pairwise(route) if not covers(GALLERY, Segment(*leg))]
    draw(GALLERY)
    draw(_segments(leg for leg in pairwise(route) if leg not in blocked), color=GREEN, linewidth=3)
    draw(_segments(blocked), color=RED, dashed=True)
    draw(bends, color=GREEN)
    _draw_ends(start, goal)
    readout(f"length = {_length(route):.2f}")
    caption("A dashed leg goes through a wall." if blocked else "Every leg is on the floor.")


def cutting_a_bend(axes: Any) -> None:
    before, bend, after = Point(0, 0), Point(3, 4), Point(6, 0)
    cut = Segment(bend + (before - bend) / 3, bend + (after - bend) / 3)
    titles = ["Room to cut the bend", "A wall in every short cut"]
    for ax, title, tip, color in zip(axes, titles, [(3, 1.5), bend], [GREEN, RED]):
        ax.set_title(title)
        draw(Polygon([(2, -1), (4, -1), tip]), color=GREY, hatched=True, ax=ax)
        draw(_segments(pairwise([before, bend, after])), color=INK, ax=ax)
        draw(cut, color=color, dashed=True, ax=ax)
        draw(cut.start, bend, cut.end, label=["a", "q", "b"], ax=ax)


def sight_lines(visibility_graph: MakeGraph, shortest_route: Yours) -> Callable[..., None]:
    def scene(ax: Any, start: Point, goal: Point, graph: bool = True) -> None:
        draw(GALLERY)
        _draw_ends(start, goal)
        if graph:
            nodes = visibility_graph(GALLERY, start, goal)
            links = [(p, q) for p in nodes for q in nodes[p] if tuple(p) < tuple(q)]
            moving = [link for link in links if start in link or goal in link]
            draw(_segments(links), color=GREY, linewidth=0.7)
            draw(_segments(moving), color=ORANGE, linewidth=1.6)
            readout(f"{len(nodes)} nodes, {len(links)} links")
        readout(f"route by {shortest_route.credit}")
        found = shortest_route(GALLERY, start, goal) if covers(GALLERY, start) else None
        if found is None:
            caption("No route: the start or the goal is not on the floor.")
            return
        route = [Point(*p) for p in found]  # An answer may give pairs for points.
        _draw_route(route)
        bends = _bends(route)
        draw(bends, color=GREEN)
        readout(f"length = {_length(route):.2f}")
        if bends:
            caption(f"The shortest route has {len(bends) + 1} legs.")
        else:
            caption("Already there." if start == goal else "The goal is in sight: go straight.")

    return scene


def _room_graph(start: Point, goal: Point) -> Graph:
    nodes = [start, *ROOM_NAMES, goal]
    return {
        p: {q: math.dist(p, q) for q in nodes if p != q and covers(ROOM, Segment(p, q))}
        for p in nodes
    }


def pillar_graph(ax: Any) -> None:
    start, goal = Point(1, 3), Point(11, 3)
    graph = _room_graph(start, goal)
    names = ROOM_NAMES | {start: "S", goal: "G"}
    links = [(p, q) for p in graph for q in graph[p] if tuple(p) < tuple(q)]
    draw(ROOM)
    draw(_segments(links), color=ORANGE, linewidth=2)
    draw(*names, label=list(names.values()))
    for p, q in links:
        label((p + q) / 2, f"{graph[p][q]:.2f}", color=RED)


def _open_offers(graph: Graph, start: Point, done: Routes) -> Routes:
    """The best route that the settled nodes offer to each of the others."""
    routes = [[*done[p], q] for p in done for q in graph[p] if q not in done] if done else [[start]]
    return {route[-1]: route for route in sorted(routes, key=_length, reverse=True)}


def small_room(ax: Any, start: Point, goal: Point, settled: int = 1) -> None:
    """Dijkstra's search in a room with one pillar, one node a step."""
    draw(ROOM)
    if not (covers(ROOM, start) and covers(ROOM, goal)):
        _draw_ends(start, goal, "SG")
        caption("S and G must both be on the floor.")
        return
    graph, names = _room_graph(start, goal), ROOM_NAMES | {goal: "G", start: "S"}
    done: Routes = {}
    offers = _open_offers(graph, start, done)
    for _ in range(settled):
        nearest = min(offers.values(), key=_length)
        done[nearest[-1]] = nearest
        if nearest[-1] == goal:
            break
        offers = _open_offers(graph, start, done)
    draw(_segments((p, q) for p in graph for q in graph[p]), color=GREY, linewidth=0.7)
    for p in sorted(graph, key=lambda p: "SABCG".index(names[p])):
        route = done.get(p) or offers.get(p)
        if route is None:
            draw(p, color=GREY, fill=False, label=names[p])
            readout(f"{names[p]} no offer yet")
            continue
        length, way = _length(route), " ".join(names[q] for q in route)
        if p in done:
            _draw_route(route[-2:])
        else:
            draw(_segments(pairwise(route[-2:])), color=ORANGE, dashed=True)
        draw(p, fill=p in done, label=f"{names[p]} {length:.2f}{'' if p in done else '?'}")
        readout(f"{names[p]} {'settled' if p in done else 'offered'} {length:5.2f}  {way}")
    if goal in done:
        caption("The goal is settled, so we stop: no route can be shorter.")
    else:
        caption("Next, settle the smallest offer." if done else "First, settle S at 0.")


def reach(axes: Any) -> None:
    """How near to a level wall, and to a slanted one, the centre of a square can come."""
    center = Point(0, 0.5)
    for ax, title, way in zip(
        axes, ["a level wall", "a wall at 45°"], [Point(0, -1), Point(1, -1)]
    ):
        touch, along = center + way, 9 * Point(-way.y, way.x)
        wall = [touch - along, touch + along, touch + along + 9 * way, touch - along + 9 * way]
        draw(Polygon(wall), color=GREY, hatched=True, ax=ax)
        draw(Rect(center - (1, 1), center + (1, 1)), color=PURPLE, ax=ax)
        draw(Segment(center - along, center + along), color=BLUE, dashed=True, linewidth=1.2, ax=ax)
        draw(center, ax=ax)
        arrow(center, touch, color=INK, label=num(math.hypot(*way), 3), ax=ax)
        ax.set_title(title)
    legend({"a robot 2 wide": PURPLE}, ax=axes[0])
    legend({"the grown wall (dashed)": BLUE}, ax=axes[1])


def floor_for_centre(half: float) -> Polygon:
    """Where the centre of a square robot can be, in a 12 by 8 room with a 2 by 4 desk."""
    (x0, y0), (x1, y1) = (half, half), (12 - half, 8 - half)
    left, right, bottom, top = 5 - half, 7 + half, 1 - half, 5 + half
    room = [(x1, y0), (x1, y1), (x0, y1), (x0, y0)]
    if bottom >= y0:
        return Polygon(room, [Rect((left, bottom), (right, top)).vertices])
    # A hole that stuck out of the room would be filled there, by the even-odd rule.
    return Polygon([*room, (left, y0), (left, top), (right, top), (right, y0)])


def wide_robot(shortest_route: FindRoute) -> Callable[..., None]:
    def scene(ax: Any, width: float = 0.75) -> None:
        start, goal, half = Point(2, 2), Point(10, 2), width / 2
        floor = floor_for_centre(half)
        draw(Rect((0, 0), (12, 8)), color=INK, fill=False)
        draw(Rect((5, 1), (7, 5)), color=GREY, hatched=True)
        label((6, 3), "desk", gap=0)
        draw(floor, linewidth=1)
        route = shortest_route(floor, start, goal) or []
        _draw_route(route)
        draw([Rect(p - (half, half), p + (half, half)) for p in route], color=PURPLE, linewidth=1.2)
        _draw_ends(start, goal)
        legend({"where its centre can go": BLUE, "the robot": PURPLE})
        readout(f"width {num(width)}, gap 1", f"length = {_length(route):.2f}")
        if width == 1:
            caption("An exact fit, through a passage of no width.")
        else:
            caption("The robot fits through the gap." if width < 1 else "Too wide: it goes round.")

    return scene

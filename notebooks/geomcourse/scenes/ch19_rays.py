"""The figures of chapter 19."""

import itertools
import math
from collections.abc import Callable
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import ORIGIN, direction, mark_crossing, nearest_point
from geomlib import Circle, Point, Polygon, Ray, Segment, cross, dot, intersects, raycast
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
    num,
    readout,
)

Scene = Callable[..., None]
LitRegion = Callable[..., list[Point]]

ROOM = Polygon([(0, 0), (12, 0), (12, 8), (0, 8)])
PILLARS = [Polygon([(4, 2), (5, 5), (7, 3)]), Polygon([(8, 5), (8, 6.5), (10, 6.5), (10, 5)])]
# The room runs counter-clockwise and the pillars clockwise, so open floor is on every wall's left.
WALLS = [wall for ring in (ROOM, *PILLARS) for wall in ring.edges]
LIGHT, SHADOW = "#fbf1a2", "#4b5162"
LASER = Point(1, 3)
SENSOR = Circle((9, 3), 0.3)
LOOSE_WALLS = [Segment((7, 1), (7, 5)), Segment((3, 4), (6, 6)), Segment((9, 7), (11, 2))]


def _draw_room() -> None:
    draw(ROOM, color=BLUE, fill=False)
    draw(*PILLARS, color=BLUE, hatched=True)


def nearest_wall(ax: Any, start: Point, tip: Point) -> None:
    u = tip - start
    draw(*LOOSE_WALLS, color=BLUE, label=list("ABC"), linewidth=3)
    draw(start, label="start")
    if u == ORIGIN:
        caption("The step u is zero, so there is no ray.")
        return
    draw(Segment(start, start + 40 * u), color=GREY, dashed=True, linewidth=1)
    arrow(start, tip, color=INK, label="u", zorder=4)
    hits = {}
    for name, wall in zip("ABC", LOOSE_WALLS):
        hit = raycast(Ray(start, tip), [wall])
        if hit is None or cross(u, wall.end - wall.start) == 0:
            readout(f"{name}: missed")
            continue
        hits[name] = hit.distance / math.hypot(*u)
        readout(f"{name}: λ = {num(hits[name], 3)}")
        draw(hit.point, color=GREY, fill=False)
    if not hits:
        caption("The ray crosses no wall.")
        return
    first = min(hits, key=hits.__getitem__)
    draw(Segment(start, start + hits[first] * u), color=RED)
    mark_crossing(start + hits[first] * u)
    caption(f"The ray stops at {first}, which has the least λ.")


def three_vectors(ax: Any) -> None:
    start, u, wall = Point(1, 1), Point(2, 1), LOOSE_WALLS[0]
    draw(Segment(start, start + 5 * u), color=GREY, dashed=True, linewidth=1)
    arrow(start, start + u, color=INK)
    label(start + u / 2, "u", toward=(1, -2))
    arrow(wall.start, wall.end, color=BLUE, label="v")
    arrow(start, wall.end, color=PURPLE, label="w")
    draw(start, label="start")
    draw(start + 2 * u, color=GREY, fill=False)
    label(wall.start, "wall.start, μ = 1", color=BLUE, toward=(0, -1))
    label(wall.end, "wall.end, μ = 0", color=BLUE, toward=(0, 1))
    mark_crossing(start + 3 * u)
    label(start + 3 * u, "λ = 3", color=RED, toward=(1, -1))


def draw_split(step: Point, n: Point, share: float, names: tuple[str, str]) -> None:
    """A step that ends at the origin, its two parts, and the step that leaves from there."""
    across = n * dot(step, n)
    along = step - across
    after = along - share * across
    arrow(-step, ORIGIN, color=INK, label=names[0])
    arrow(-step, -across, color=GREEN, dashed=True, label="along")
    arrow(-across, ORIGIN, color=PURPLE, dashed=True, label="across")
    arrow(ORIGIN, after, color=ORANGE)
    label(after, names[1], color=ORANGE, toward=(0, 1))
    readout(f"along = {num(along, 2)}", f"across = {num(across, 2)}")
    readout(f"{names[1]} = {num(after, 2)}")


def splitting(ax: Any, tilt: int = -10) -> None:
    along_mirror, n = direction(tilt), direction(tilt + 90)
    draw(Segment(-4.5 * along_mirror, 4.5 * along_mirror), color=BLUE, linewidth=3)
    arrow(4 * along_mirror, 4 * along_mirror + n, color=BLUE)
    label(4 * along_mirror + n, "n", color=BLUE, toward=(1, 0))
    draw_split(Point(3, -2), n, 1, ("u", "reflected"))
    caption("The part along is kept. The part across is reversed.")


def laser(trace: Callable[..., list[Point]]) -> Scene:
    """The beam that the lesson's own `trace` finds."""

    def scene(ax: Any, aim: Point, hits: int = 4) -> None:
        _draw_room()
        draw(SENSOR, color=GREEN, label="sensor")
        draw(LASER, label="laser")
        if aim == LASER:
            caption("The aim is on the laser, so there is no beam.")
            return
        path = trace(LASER, aim - LASER, WALLS, hits)
        for bounces, (p, q) in enumerate(itertools.pairwise(path)):
            if intersects(Segment(p, q), SENSOR):
                draw(Segment(p, nearest_point(p, q, SENSOR.center)), color=RED, linewidth=1.5)
                draw(SENSOR, color=GREEN, hatched=True)
                caption(f"The beam reaches the sensor. Bounces on the way: {bounces}.")
                return
            draw(Segment(p, q), color=RED, linewidth=1.5)
        mark_crossing(path[-1])
        caption(f"No sensor yet. The star marks hit {hits}.")

    return scene


def _area(ring: list[Point]) -> float:
    return float(sum(cross(ring[i - 1], p) for i, p in enumerate(ring)) / 2)


def _draw_lamp(lamp: Point) -> bool:
    """Draw the room and its lamp, and say whether the lamp stands on open floor."""
    draw(ROOM, color=BLUE, facecolor=SHADOW, zorder=1)
    draw(*PILLARS, color=BLUE, facecolor="white", hatched=True)
    draw(lamp, markersize=12, markerfacecolor="white", markeredgecolor=INK, zorder=5)
    is_blocked = any(intersects(lamp, solid) for solid in (*PILLARS, *ROOM.edges))
    if is_blocked or not intersects(lamp, ROOM):
        caption("The lamp is not on open floor. Drag it back.")
        return False
    return True


def _fill_with_light(ax: Any, lamp: Point, ring: list[Point]) -> None:
    label(lamp, "lamp", gap=12)  # It would be unreadable on the dark floor.
    ax.fill([p.x for p in ring], [p.y for p in ring], color=LIGHT, linewidth=0, zorder=1.5)


def _draw_light(ax: Any, lamp: Point, ring: list[Point], is_joined: bool = True) -> None:
    rays = [end for p in ring for end in (lamp, p)]
    ax.plot([p.x for p in rays], [p.y for p in rays], color=ORANGE, linewidth=0.8)
    readout(f"rays: {len(ring)}")
    if is_joined:
        _fill_with_light(ax, lamp, ring)
        readout(f"yellow area: {_area(ring):.1f}")


def _angle(u: Point) -> float:
    return math.atan2(u.y, u.x)


def lamplight(ax: Any, lamp: Point) -> None:
    """The finished effect, by the library's `raycast`. The welcome shows it too."""
    if _draw_lamp(lamp):
        angles = sorted(
            _angle(wall.start - lamp) + turn for wall in WALLS for turn in (-1e-5, 1e-5)
        )
        rays = [Ray(lamp, lamp + Point(math.cos(a), math.sin(a))) for a in angles]
        _fill_with_light(ax, lamp, [hit.point for ray in rays if (hit := raycast(ray, WALLS))])
        caption("Drag the lamp, and the shadows follow.")


def even_rays(lit_region: LitRegion) -> Scene:
    def scene(ax: Any, lamp: Point, count: int = 16) -> None:
        if _draw_lamp(lamp):
            angles = [math.tau * i / count for i in range(count)]
            _draw_light(ax, lamp, lit_region(lamp, angles, WALLS))
            caption(
                f"The yellow ring joins the hits of rays that are {num(360 / count, 3)}° apart."
            )

    return scene


def one_ray_each(first_hit: Callable[..., Any]) -> Scene:
    def scene(ax: Any, lamp: Point, join: bool) -> None:
        if _draw_lamp(lamp):
            # By steps and not by angles, which round, so that each ray is exactly on its corner.
            steps = sorted((wall.start - lamp for wall in WALLS), key=_angle)
            ring = [lamp + first_hit(lamp, u, WALLS)[0] * u for u in steps]
            _draw_light(ax, lamp, ring, join)
            if join:
                caption("The ring cuts straight from a pillar's corner to the next hit.")
            else:
                caption("One ray is aimed at each corner, and stops at the first wall.")

    return scene


def corner_rays(
    lit_region: LitRegion, corner_angles: Callable[..., list[float]], first_hit: Yours
) -> Scene:
    def scene(ax: Any, lamp: Point) -> None:
        if _draw_lamp(lamp):
            _draw_light(ax, lamp, lit_region(lamp, corner_angles(lamp, WALLS), WALLS, first_hit))
            readout(f"cast by {first_hit.credit}")
            caption("Three rays for each corner. The yellow region is what the lamp lights.")

    return scene

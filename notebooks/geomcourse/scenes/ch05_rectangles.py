"""The figures of chapter 5."""

from collections.abc import Callable
from typing import Any

from geomcourse.checker.yours import Yours
from geomlib import Point, Polygon, Rect, Segment, covers, intersection, intersects
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    arrow,
    caption,
    draw,
    interval,
    label,
    num,
    number_line,
    readout,
)

Sized = tuple[float, float, float, float]

ICONS = {
    1: Rect((0.5, 3.5), (2.5, 5)),
    2: Rect((4, 3), (6, 4.5)),
    3: Rect((7, 0.25), (8.25, 6)),
    4: Rect((9.5, 3.5), (13, 6)),
    5: Rect((11, 0.5), (13, 2.5)),
}


def _draw_desktop(press: Point, release: Point, selected: list[int]) -> None:
    for number, icon in ICONS.items():
        color = GREEN if number in selected else BLUE
        draw(icon, color=color, linewidth=4 if number in selected else 1.5)
        text = f"{number} ✓" if number in selected else str(number)
        label(icon.high - (0.62, 0.5), text, color=color, gap=0, fontsize=15)
    draw(Rect(press, release), color=ORANGE, dashed=True)
    draw(press, release)
    label(press, "press", toward=(-1, -1))
    label(release, "release", toward=(1, -1))


def desktop(ax: Any) -> None:
    _draw_desktop(Point(3.25, 1.5), Point(11, 4.75), selected=[])


def selection(rectangles_meet: Yours) -> Callable[..., None]:
    """The desktop, with the icons lit that `rectangles_meet` says the box touches."""

    def scene(ax: Any, press: Point, release: Point) -> None:
        box = Rect(press, release)
        selected = [number for number, icon in ICONS.items() if rectangles_meet(box, icon)]
        _draw_desktop(press, release, selected)
        readout(f"Tested by {rectangles_meet.credit}")
        caption(f"Selected: {', '.join(map(str, selected)) or 'nothing'}.")

    return scene


def _at_most(question: str, left: float, right: float) -> None:
    readout(f"{question}: {num(left)} ≤ {num(right)} {'yes' if left <= right else 'NO'}")


def _shadows(a: Rect, b: Rect) -> None:
    """Each rectangle's shadows, along the bottom and the left of a view that starts at -1.5."""
    for box, color, lane in [(a, BLUE, -0.5), (b, ORANGE, -1)]:
        dashed = color == ORANGE
        interval(box.low.x, box.high.x, y=lane, color=color, dashed=dashed)
        interval(box.low.y, box.high.y, x=lane, color=color, dashed=dashed)
        corners = [box.low, (box.high.x, box.low.y), box.low, (box.low.x, box.high.y)]
        feet = [(box.low.x, lane), (box.high.x, lane), (lane, box.low.y), (lane, box.high.y)]
        draw(Segment(corners, feet), color=color, linewidth=1, linestyle=":")


def _how_intervals_lie(a0: float, a1: float, b0: float, b1: float) -> str:
    if a1 < b0 or b1 < a0:
        return "are apart"
    return "touch" if a1 == b0 or b1 == a0 else "overlap"


def _draw_with_shadows(a: Rect, b: Rect) -> None:
    _shadows(a, b)
    draw(a, color=BLUE)
    draw(b, color=ORANGE, hatched=True)
    label(a.vertices[3], "A", color=BLUE, toward=(0, 1))
    label(b.vertices[1], "B", color=ORANGE, toward=(1, 0))


def shared_point(ax: Any) -> None:
    _draw_with_shadows(Rect((1, 1), (5, 4)), Rect((3, 2), (8, 6)))
    arrow((4, -1), (4, 2.85), color=INK)
    arrow((-1, 3), (3.85, 3), color=INK)
    label((4, 0.4), "x = 4", toward=(1, 0))
    label((0.3, 3), "y = 3", toward=(0, 1))
    draw(Point(4, 3), label="(4, 3)", zorder=4)


def two_shadows(ax: Any, a: Rect, b: Rect) -> None:
    _draw_with_shadows(a, b)
    gaps = []
    for i, axis in enumerate("xy"):
        verdict = _how_intervals_lie(a.low[i], a.high[i], b.low[i], b.high[i])
        readout(f"{axis} shadows {verdict}")
        if verdict == "are apart":
            gaps.append(axis)
    if gaps:
        caption(f"Apart: there is a gap between the shadows on {' and on '.join(gaps)}.")
        return
    (common,) = intersection(a, b)
    draw(common, color=GREEN, linewidth=4, zorder=3)
    if not isinstance(common, Rect):
        caption(f"They share only a {type(common).__name__.lower()}, and that counts.")
    elif covers(a, b) or covers(b, a):
        caption("They meet: one holds the other.")
    elif any(intersects(p, other) for box, other in [(a, b), (b, a)] for p in box.vertices):
        caption("They meet, in the green rectangle.")
    else:
        caption("They meet, yet neither holds a corner of the other.")


def two_intervals(ax: Any, start: float = 5.0, length: float = 4.0) -> None:
    a0, a1, b0, b1 = 3, 7, start, start + length
    number_line(-0.5, 15.5, {str(x): x for x in range(1, 16, 2)})
    for name, low, high, y, color in [("a", a0, a1, 2.6, BLUE), ("b", b0, b1, 1.3, ORANGE)]:
        interval(low, high, y=y, color=color, dashed=name == "b")
        label((low, y), f"{name}₀", color=color, toward=(-1, 0))
        label((high, y), f"{name}₁", color=color, toward=(1, 0))
    _at_most("a₀ ≤ b₁", a0, b1)
    _at_most("b₀ ≤ a₁", b0, a1)
    if b1 < a0:
        caption("Apart: b ends before a starts.")
    elif a1 < b0:
        caption("Apart: a ends before b starts.")
    else:
        low, high = max(a0, b0), min(a1, b1)
        interval(low, high, color=GREEN, marker="o", markersize=9, zorder=4)
        shared = f"only {num(low)}" if low == high else f"[{num(low)}, {num(high)}]"
        caption(f"Neither ends before the other starts. They share {shared}.")


def backwards_drag(sized_meet: Callable[[Sized, Sized], bool]) -> Callable[..., None]:
    """A selection box with sizes of either sign, and what the lesson's formula says of it."""

    def scene(ax: Any, x: int = 2, y: int = 2, width: int = 3, height: int = 3) -> None:
        press, a, b = Point(x, y), (0, 0, 4, 4), (x, y, width, height)
        icon, box = Rect.from_size(*a), Rect.from_size(*b)
        draw(icon, color=BLUE)
        label((0, 4), "icon A", color=BLUE, toward=(-1, 1))
        draw(box, color=ORANGE, dashed=True)
        label(box.vertices[1], "box B", color=ORANGE, toward=(1, -1))
        arrow(press, press + (width, height), color=INK)
        draw(press, label="press")
        _at_most("ax ≤ bx + bw", 0, x + width)
        _at_most("bx ≤ ax + aw", x, 4)
        _at_most("ay ≤ by + bh", 0, y + height)
        _at_most("by ≤ ay + ah", y, 4)
        said, truth = sized_meet(a, b), intersects(icon, box)
        verdict = "rightly" if said == truth else "WRONGLY"
        caption(f"The formula {verdict} says that they {'meet' if said else 'are apart'}.")

    return scene


def tilted(ax: Any) -> None:
    planks = [
        Polygon([(0, 1), (1, 0), (5, 4), (4, 5)]),
        Polygon([(3.5, 1), (4.5, 0), (8, 3.5), (7, 4.5)]),
    ]
    boxes = Rect((0, 0), (5, 5)), Rect((3.5, 0), (8, 4.5))
    _shadows(*boxes)
    draw(*boxes, color=[BLUE, ORANGE], fill=False, dashed=True, linewidth=1)
    draw(planks[0], color=BLUE, label="A")
    draw(planks[1], color=ORANGE, hatched=True, label="B")
    arrow((7.25, 5.5), (1.85, 0.1), color=GREY)
    label((7.25, 5.5), "light", toward=(1, 0))

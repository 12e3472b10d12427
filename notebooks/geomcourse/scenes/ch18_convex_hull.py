"""The figures of chapter 18."""

import itertools
import math
from collections.abc import Callable, Collection, Iterator
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.scenes.common import Corners, direction
from geomlib import Point, Polygon, Segment, convex_hull, intersects, is_convex, orientation
from geomlib.figures import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    arrow,
    caption,
    draw,
    label,
    readout,
)

TREES = {
    "A": Point(0, 2),
    "B": Point(2, 1),
    "C": Point(3, 5),
    "D": Point(4, 2),
    "E": Point(6, 4),
    "F": Point(7, 0),
    "G": Point(8, 5),
    "H": Point(10, 2),
}
NAMES = {tree: name for name, tree in TREES.items()}


def _draw_trees(trees: Corners, ax: Any = None) -> None:
    draw(*trees, color=GREEN, markersize=10, ax=ax)


def _draw_path(path: Corners, color: str) -> None:
    for start, end in itertools.pairwise(path):
        draw(Segment(start, end), color=color, linewidth=2.5)


def _length(fence: Corners) -> float:
    return sum(math.dist(fence[i - 1], p) for i, p in enumerate(fence))


def orchard(axes: Any) -> None:
    for ax, names, title in zip(axes, ["ABDFHGEC", "ABFHGC"], ["a fence", "a shorter fence"]):
        fence = [TREES[name] for name in names]
        draw(Polygon(fence), color=BLUE, ax=ax)
        _draw_trees(list(TREES.values()), ax)
        ax.set_title(f"{title}, {_length(fence):.1f} long")


def fencing(hull: Yours) -> Callable[..., None]:
    """The fence that `hull` builds, with its corners numbered as they are listed."""

    def scene(ax: Any, trees: Point) -> None:
        fence = [Point(*p) for p in hull(list(trees))]  # An answer may give pairs for points.
        if len(fence) > 2:
            draw(Polygon(fence), color=BLUE)
            caption(f"The shortest fence has {len(fence)} corners.")
        else:
            _draw_path(fence, BLUE)
            caption("The trees are in line, so the fence runs there and back.")
        draw(trees, color=GREEN, fill=False, markersize=9)
        draw(*fence, color=GREEN, markersize=10, label=[str(i) for i in range(len(fence))])
        readout(f"length = {_length(fence):.1f}", f"built by {hull.credit}")

    return scene


def new_tree(ax: Any, p: Point) -> None:
    trees = list(TREES.values())
    before: Any = convex_hull(trees)
    after: Any = convex_hull([*trees, p])
    draw(before, color=GREY, dashed=True, fill=False, linewidth=1.3)
    draw(after, color=BLUE)
    _draw_trees(trees)
    draw(p, label="p")
    readout(f"corners without p: {len(before.vertices)}")
    readout(f"corners with p:    {len(after.vertices)}")
    lost = len([corner for corner in before.vertices if corner not in after.vertices])
    if intersects(p, before):
        caption("The old fence already holds p, so nothing changes.")
    elif lost == 0:
        caption("p is a new corner, and every old corner stays.")
    else:
        caption(f"p is a new corner, and replaces {lost} of the old ones.")


def star(ax: Any, stride: int = 1) -> None:
    """Seven posts on a circle, joined by going `stride` posts on each time."""
    corners = [3 * direction(170 + 360 * stride * i / 7) for i in range(7)]
    tips = []
    for i, corner in enumerate(corners):
        before, after = corners[i - 1], corners[(i + 1) % 7]
        arrow(corner, after, color=BLUE)
        if tuple(corner) < min(tuple(before), tuple(after)):
            tips.append(corner)
    draw(*corners)
    draw(*tips, color=ORANGE, marker="D", markersize=11, label=["west tip"] * len(tips))
    readout("left turns: 7 of 7", f"west tips:  {len(tips)}")
    if is_convex(Polygon(corners)):
        caption("The walker turns round once. The polygon is convex.")
    else:
        caption(f"The walker turns round {len(tips)} times. The polygon is not convex.")


def _tests(ordered: Corners, removes: Collection[int]) -> Iterator[tuple[Corners, Point | None]]:
    """The chain at each test of a turn, with the tree that waits. Last, the finished chain."""
    chain = list(ordered[:2])
    for p in ordered[2:]:
        while len(chain) >= 2:
            yield chain, p
            if orientation(chain[-2], chain[-1], p) not in removes:
                break
            chain = chain[:-1]
        chain = [*chain, p]
    yield chain, None


def chain_steps() -> Iterator[tuple[Corners, Corners, Point | None, str]]:
    """The finished chain, the growing chain, the tree that waits to join it, and a caption."""
    trees = list(TREES.values())
    done: Corners = []
    for ordered, side in (trees, "lower"), (trees[::-1], "upper"):
        first, second = (NAMES[tree] for tree in ordered[:2])
        yield done, ordered[:2], None, f"The {side} chain starts with {first} and {second}."
        for chain, p in _tests(ordered, removes=[-1]):
            if p is None:
                ending = "The two chains make the hull." if done else "The lower chain is done."
                yield done, chain, None, ending
                done = chain
                continue
            a, b, c = (NAMES[tree] for tree in (*chain[-2:], p))
            if orientation(chain[-2], chain[-1], p) > 0:
                yield done, chain, p, f"{a}, {b}, {c} turns left: add {c}."
            else:
                rest = f", and add {c}" if len(chain) == 2 else ""
                yield done, chain, p, f"{a}, {b}, {c} turns right: remove {b}{rest}."


def growing_chain(ax: Any, step: int = 5) -> None:
    done, chain, p, sentence = list(chain_steps())[step]
    is_closed = bool(done) and chain[-1] == done[0]
    _draw_path(done, BLUE if is_closed else GREY)
    _draw_path(chain, BLUE)
    draw(*TREES.values(), color=GREEN, markersize=10, label=list(TREES))
    if p is not None:
        arrow(chain[-1], p, color=ORANGE, dashed=True)
        if orientation(chain[-2], chain[-1], p) < 0:
            draw(chain[-1], color=RED, marker="X", markersize=15, zorder=6)
    readout("chain: " + " ".join(NAMES[tree] for tree in chain))
    caption(sentence)


def _fence(trees: Corners, removes: Collection[int]) -> list[Point]:
    ordered = sorted(trees, key=tuple)
    chains = [list(_tests(way, removes))[-1][0] for way in (ordered, ordered[::-1])]
    return [tree for chain in chains for tree in chain[:-1]]


def two_rules(axes: Any, p: Point) -> None:
    """The fence when only right turns remove a tree, and when straight ones do too."""
    trees = [Point(0, 0), Point(6, 0), Point(3, 2), Point(3, 5)]
    fences = _fence([*trees, p], removes=[-1]), _fence([*trees, p], removes=[-1, 0])
    for ax, fence, rule in zip(axes, fences, ["< 0", "<= 0"]):
        draw(Polygon(fence), color=BLUE, ax=ax)
        draw(*trees, p, color=GREEN, fill=False, markersize=9, ax=ax)
        _draw_trees(fence, ax)
        label(p, "p", gap=12, ax=ax)
        ax.set_title(f"remove if turn {rule}")
        readout(f"turn {rule:4} lists {len(fence)} corners")
    if fences[0] == fences[1]:
        caption("The two rules agree.")
    elif not is_convex(Polygon(fences[0])):
        caption("With < 0, the repeated tree is never removed, and the fence is wrong.")
    elif p in trees:
        caption("With < 0, the fence lists one corner more than once.")
    else:
        caption("With < 0, a tree on a straight side is listed as a corner.")

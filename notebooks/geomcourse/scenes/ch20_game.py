"""Chapter 20's project: the level, rules and picture of a game that the lesson's code moves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from geomcourse.checker.yours import Yours
from geomcourse.status import Status
from geomlib import Circle, Point, Polygon, Segment
from geomlib.figures import BLUE, GREY, INK, ORANGE, RED, YELLOW, caption, draw, label, readout

FRAMES_A_SECOND = 20
LAST_FRAME = 60 * FRAMES_A_SECOND
RADIUS, STAR_RADIUS, MINE_RADIUS = 0.4, 0.5, 0.45
START, AT_REST = Point(1.5, RADIUS), Point(0.0, 0.0)

ROOM = Polygon([(0, 0), (8, 0), (10, 2), (12, 0), (20, 0), (20, 11), (0, 11)])
BLOCKS = [
    Polygon([(2, 6), (2, 6.25), (7, 4.25), (7, 4)]),
    Polygon([(10, 5), (8.5, 6.5), (10, 8), (11.5, 6.5)]),
    Polygon([(14.5, 3.5), (14, 7), (14.5, 7), (15, 4), (17, 4), (17.5, 7), (18, 7), (17.5, 3.5)]),
]
# The room runs counter-clockwise and the blocks clockwise, so open space is on every wall's left.
WALLS = [wall for ring in (ROOM, *BLOCKS) for wall in ring.edges]
STARS = tuple(
    Point(*p) for p in [(6, 0.75), (4, 6.25), (1, 10), (10, 9.5), (16, 4.75), (19, 1), (12.5, 1)]
)
# Each mine goes to and fro between two points, and takes this many frames each way.
PATROLS = [
    (Point(3, 8.25), Point(7.5, 8.25), 60),
    (Point(19, 8.5), Point(12.5, 8.5), 80),
    (Point(14.5, 1), Point(17.5, 1), 40),
]


def mines_at(frame: int) -> list[Point]:
    return [b + (a - b) * abs(frame / time % 2 - 1) for a, b, time in PATROLS]


@dataclass(frozen=True)
class State:
    frame: int = 0
    p: Point = START
    v: Point = AT_REST
    stars: tuple[Point, ...] = STARS
    last_crash: int | None = None

    @property
    def is_over(self) -> bool:
        return not self.stars or self.frame == LAST_FRAME


class Game:
    """A scene with a memory: each frame is played once, with the magnet where it was then.

    Going back to an earlier frame forgets the later ones. `needed` has the learner's answers by
    name, and the game waits until they all pass.
    """

    def __init__(
        self, one_frame: Callable[..., Any], move: Yours, needed: dict[str, Yours]
    ) -> None:
        self._one_frame, self._move, self._needed = one_frame, move, needed
        self._history = [State()]

    @property
    def state(self) -> State:
        return self._history[-1]

    def __call__(self, ax: Any, frame: int, magnet: Point) -> None:
        missing = [name for name, answer in self._needed.items() if not answer.is_solved]
        self.play_until(0 if missing else frame, magnet)
        recent = [state.p for state in self._history[-12:] if _same_life(state, self.state)]
        _draw_level(ax, self.state, magnet, recent)
        if missing:
            caption(f"The game starts once these exercises are solved: {', '.join(missing)}.")
            wrong = [name for name in missing if self._needed[name].status is Status.WRONG]
            readout(*(f"{name} does not pass its check yet" for name in wrong))
        else:
            _report(self.state)
            readout(f"moved by {self._move.credit}")

    def play_until(self, frame: int, magnet: Point) -> None:
        del self._history[frame + 1 :]
        while self.state.frame < frame and not self.state.is_over:
            self._history.append(self._next_state(self.state, magnet))

    def _next_state(self, now: State, magnet: Point) -> State:
        passes, frame = self._needed["passes"], now.frame + 1
        p, v = (Point(*pair) for pair in self._one_frame(now.p, now.v, magnet))
        if any(passes(now.p, p, mine, RADIUS + MINE_RADIUS) for mine in mines_at(frame)):
            return State(frame, stars=now.stars, last_crash=frame)
        stars = [star for star in now.stars if not passes(now.p, p, star, RADIUS + STAR_RADIUS)]
        return replace(now, frame=frame, p=p, v=v, stars=tuple(stars))


def _same_life(first: State, second: State) -> bool:
    return first.last_crash == second.last_crash


def draw_preview(ax: Any) -> None:
    """The level, with a ball that has just bounced off the floor."""
    trail = [Point(3.5, 2.8), Point(6, RADIUS), Point(7.6, 2.6)]
    _draw_level(ax, State(p=trail[-1], stars=STARS[1:]), Point(8.5, 4.25), trail)


def _draw_level(ax: Any, state: State, magnet: Point, trail: list[Point]) -> None:
    draw(ROOM, color=BLUE, fill=False, ax=ax)
    draw(*BLOCKS, color=BLUE, ax=ax)
    mines = mines_at(state.frame)
    centers = Point([p.x for p in mines], [p.y for p in mines])
    draw(Circle(centers, MINE_RADIUS), color=RED, ax=ax)
    draw(*mines, color=RED, marker="X", markersize=11, ax=ax)
    draw(*state.stars, color=YELLOW, marker="*", markersize=20, markeredgecolor=INK, ax=ax)
    ax.plot([p.x for p in trail], [p.y for p in trail], color=ORANGE, alpha=0.4, linewidth=3)
    draw(Segment(state.p, magnet), color=GREY, linestyle=":", linewidth=1, ax=ax)
    draw(Circle(state.p, RADIUS), color=ORANGE, linewidth=3, ax=ax)
    draw(magnet, color=INK, label="magnet" if state.frame == 0 else None, ax=ax)


def _report(state: State) -> None:
    seconds = (LAST_FRAME - state.frame) / FRAMES_A_SECOND
    collected = f"{len(STARS) - len(state.stars)} of {len(STARS)}"
    readout(f"stars: {collected}    seconds left: {seconds:.1f}")
    if state.is_over:
        label((10, 3.2), "Time is up" if state.stars else "You won!", fontsize=22, gap=0)
    if not state.stars:
        caption(f"You won, with {seconds:.1f} seconds left. Press Reset, and try to beat that.")
    elif state.is_over:
        caption(f"Time is up, with {collected} stars. Press Reset to try again.")
    elif state.frame == 0:
        caption("The ball waits at the start. In play, the magnet pulls it.")
    elif state.last_crash is not None and state.frame - state.last_crash < 2 * FRAMES_A_SECOND:
        caption("A mine sent the ball back to the start. You keep your stars.")
    else:
        caption("Lead the ball to every star, and keep it away from the red mines.")

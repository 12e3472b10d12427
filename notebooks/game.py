"""Shadow Catch: catch the ball ten times, and do not let the lamp see you for long.

Run `python game.py` in the folder that holds my_geometry.py, which does all the geometry.
"""

import time

try:
    import my_geometry as geo
except ModuleNotFoundError:
    raise SystemExit(
        "The game needs my_geometry.py in the same folder. To get it, open a chapter, press\n"
        "Progress and then Export my_geometry.py, or run geomlib-export in this folder."
    ) from None

# ---- The rules. A tile is 1 wide, y points up, and speeds are in tiles a step. -------------------

WIDTH, HEIGHT = 22, 12
SHELVES = [(3, 3), (9, 6), (15, 3)]  # Each is four tiles long, from this place eastwards.
STEPS_A_SECOND, CATCHES, PATIENCE = 60, 10, 120  # The lamp's patience is in steps.
SIDE, RADIUS, RUN, JUMP, GRAVITY = 0.8, 0.3, 0.13, 0.31, 0.012


def block(x: int, y: int, length: int = 1) -> geo.Polygon:
    """Its corners run clockwise, because `move` wants open space on the left of each edge."""
    return geo.Polygon([(x, y), (x, y + 1), (x + length, y + 1), (x + length, y)])


SHELF_EDGES = [edge for x, y in SHELVES for edge in block(x, y, 4).edges]
TILES = [block(x + i, y) for x, y in SHELVES for i in range(4)]
TILES += [block(x, y) for x in range(WIDTH) for y in (0, HEIGHT - 1)]  # the floor and the roof
TILES += [block(x, y) for x in (0, WIDTH - 1) for y in range(1, HEIGHT - 1)]  # the walls


def near(p: geo.Point) -> list[geo.Polygon]:
    """The broad phase (chapter 16): only these few tiles need a proper test."""
    corner = p - (0.5, 0.5)  # of a tile that had its centre at p
    return [tile for tile in TILES if geo.distance(tile.vertices[0], corner) < 1.5]


class Game:
    """All that changes in play. It knows nothing of screens, so a program can play it too."""

    def __init__(self) -> None:
        self.center, self.velocity, self.angle = geo.Point(11, 1.4), geo.Point(0, 0), 0.0
        self.steps = self.caught = self.alarm = self.steps_in_air = 0
        self.result: str | None = None
        self.serve()

    def serve(self) -> None:
        """Throw the ball in from the far side of the room, a little faster each time."""
        way = 1 if self.center.x > WIDTH / 2 else -1
        self.ball = geo.Point(WIDTH / 2 - 9 * way, 6)
        self.ball_velocity = geo.Point(way * (0.04 + 0.008 * self.caught), 0)

    def box(self) -> list[geo.Point]:
        return list(geo.turned_box(self.center, SIDE, SIDE, self.angle))

    def lamp(self) -> geo.Point:
        """It starts in the middle, and glides to and fro under the roof."""
        return geo.Point(3 + abs((self.steps / 40 + 8) % 32 - 16), HEIGHT - 1.3)

    def is_seen(self) -> bool:
        """Whether a ray from the lamp reaches the box, at λ = 1, before any shelf (chapter 19)."""
        hit = geo.first_hit(self.lamp(), self.center - self.lamp(), SHELF_EDGES)
        return hit is None or hit[0] > 1

    def step(self, keys: set[str]) -> None:
        """Play one step, with some of "Left", "Right" and "Up" held down."""
        self.steps += 1
        self.move_box(("Right" in keys) - ("Left" in keys), "Up" in keys)
        self.move_ball()
        self.alarm = self.alarm + 1 if self.is_seen() else max(self.alarm - 1, 0)
        if geo.circle_vs_polygon(geo.Circle(self.ball, RADIUS), geo.Polygon(self.box())) != "apart":
            self.caught += 1
            self.serve()
        if self.caught == CATCHES or self.alarm == PATIENCE:
            self.result = "won" if self.caught == CATCHES else "lost"

    def move_box(self, way: int, jumps: bool) -> None:
        """Move first, and then push the box out of any tiles that it has entered (chapter 13)."""
        across, up = 0.8 * self.velocity.x + 0.2 * way * RUN, self.velocity.y - GRAVITY
        if jumps and self.steps_in_air < 10:  # A tumbling box is often just off the ground.
            up, self.steps_in_air = JUMP, 10
        self.velocity = geo.Point(across, up)
        self.center += self.velocity
        # It tumbles as it goes, and settles on a side when it stops.
        self.angle += -80 * across if way else 0.2 * (90 * round(self.angle / 90) - self.angle)
        push = geo.push_out([list(tile.vertices) for tile in near(self.center)], self.box())
        self.center += push
        if geo.dot(push, self.velocity) < 0:
            self.velocity = geo.slide(self.velocity, push / abs(push))
        self.steps_in_air = 0 if push.y > 0 and up < 0 else self.steps_in_air + 1

    def move_ball(self) -> None:
        """Spend the step one impact at a time (chapter 20), with a perfect bounce at each."""
        walls = [edge for tile in near(self.ball) for edge in tile.edges]
        falling = self.ball_velocity - (0, GRAVITY / 4)
        p, v = geo.move(self.ball, RADIUS, falling, walls, geo.reflect)
        self.ball, self.ball_velocity = geo.Point(*p), geo.Point(*v)


# ---- The screen ----------------------------------------------------------------------------------

SCALE, FONT = 44, ("Helvetica", -20, "bold")  # Both are in pixels.
ADVICE = {
    None: "Catch the ball, and keep to the shadows. Arrow keys run and jump.",
    "won": "You win! Press Space to try for a better time.",
    "lost": "The lamp has seen enough. Press Space to try again.",
}


def pixels(*points: geo.Point) -> list[float]:
    """On a screen, y points down."""
    return [float(n) * SCALE for x, y in points for n in (x, HEIGHT - y)]


def draw(canvas: "tkinter.Canvas", game: Game) -> None:
    canvas.delete("all")
    lamp = game.lamp()
    for a, b in SHELF_EDGES:  # An edge's shadow stretches away from the lamp.
        canvas.create_polygon(pixels(a, b, b + 9 * (b - lamp), a + 9 * (a - lamp)), fill="#7d8597")
    for tile in TILES:
        canvas.create_polygon(pixels(*tile.vertices), fill="#33415c", outline="#5c677d")
    if game.is_seen():
        canvas.create_line(pixels(lamp, game.center), fill="#d52b00", width=3)
    for p, color in [(lamp, "yellow"), (game.ball, "#009e73")]:
        canvas.create_oval(pixels(p - (RADIUS, RADIUS), p + (RADIUS, RADIUS)), fill=color, width=2)
    canvas.create_polygon(pixels(*game.box()), fill="#56b4e9", outline="black", width=2)
    bar = pixels((0, HEIGHT - 0.5), (WIDTH * game.alarm / PATIENCE, HEIGHT - 0.5))
    canvas.create_line(bar, fill="#ff5030", width=SCALE / 2)
    seconds = game.steps // STEPS_A_SECOND
    words = f"{game.caught} of {CATCHES} in {seconds} s.   {ADVICE[game.result]}"
    canvas.create_text(pixels((1, 0.5)), text=words, fill="white", font=FONT, anchor="w")


def play(window: "tkinter.Tk") -> None:
    canvas = tkinter.Canvas(window, width=WIDTH * SCALE, height=HEIGHT * SCALE, bg="#fff8dc")
    canvas.pack()
    keys: set[str] = set()
    window.title("Shadow Catch")
    window.bind("<KeyPress>", lambda event: keys.add(event.keysym))
    window.bind("<KeyRelease>", lambda event: keys.discard(event.keysym))
    window.bind("<FocusOut>", lambda event: keys.clear())

    def frame(game: Game, due: float) -> None:
        """Play the steps that are due, so that the game has one speed on every computer."""
        if "space" in keys and game.result:
            game = Game()
        now = time.perf_counter()
        due = max(due, now - 0.1)  # After a long pause, do not rush to catch up.
        while due <= now:
            due += 1 / STEPS_A_SECOND
            if not game.result and (game.steps or keys):  # The first key starts the game.
                game.step(keys)
        draw(canvas, game)
        window.after(max(1, round(1000 * (due - time.perf_counter()))), frame, game, due)

    frame(Game(), time.perf_counter())
    window.mainloop()


if __name__ == "__main__":
    try:
        import tkinter  # Only the screen needs it, so the rules can be imported without it.
    except ImportError:
        raise SystemExit("The game needs tkinter. On Linux, install python3-tk.") from None
    play(tkinter.Tk())

"""Stops a cell that shows too much, which would freeze the page and with it the Stop button."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

MOST = 200_000  # Characters, for one cell or for one frame of a figure.
# Each message is work for the page however short it is, so it counts as at least this many.
WRITE, DISPLAY, WIDGET_MESSAGE = 50, 1000, 20
PICTURE_DISCOUNT = 25  # A picture's characters are that many times less work than text.
LONGEST_ERROR_PART = 10_000


class TooMuchOutput(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""


class Allowance:
    def __init__(self) -> None:
        self.spent = 0

    def renew(self, *_: Any) -> None:
        self.spent = 0

    def covers(self, cost: int) -> bool:
        """Raises once for each `MOST` that is spent, so that Python can still report the error."""
        before, self.spent = self.spent, self.spent + cost
        if self.spent // MOST > before // MOST:
            raise TooMuchOutput("this cell showed too much, and was stopped. Print less of it.")
        return self.spent < MOST


def limit_output(shell: Any, comm_class: Any) -> None:
    allowance = Allowance()

    def charge(owner: Any, name: str, cost: Callable[..., int]) -> None:
        send = getattr(owner, name)

        def send_if_covered(*args: Any, **options: Any) -> None:
            if allowance.covers(cost(*args, **options)):
                send(*args, **options)

        setattr(owner, name, send_if_covered)

    for stream in (sys.stdout, sys.stderr):
        _limit_stream(stream, allowance)
    charge(shell.display_pub, "publish", _cost_of_display)
    charge(shell.display_pub, "clear_output", lambda *_, **__: WRITE)
    charge(shell.displayhook, "write_format_data", _cost_of_display)
    charge(comm_class, "publish_msg", lambda *_, **__: WIDGET_MESSAGE)
    _shorten_errors(shell)

    shell.events.register("pre_run_cell", allowance.renew)
    answer_figure = shell.kernel.comm_manager.comm_msg

    def answer_with_new_allowance(*message: Any) -> None:
        allowance.renew()
        answer_figure(*message)

    shell.kernel.comm_manager.comm_msg = answer_with_new_allowance


def _limit_stream(stream: Any, allowance: Allowance) -> None:
    write = stream.write

    def write_what_fits(text: str) -> None:
        if fitting := text[: max(MOST - allowance.spent, 0)]:
            write(fitting)
        allowance.covers(max(len(text), WRITE))

    stream.write = write_what_fits


def _cost_of_display(data: Mapping[str, Any], *_: Any, **__: Any) -> int:
    return DISPLAY + sum(
        len(str(value)) // (PICTURE_DISCOUNT if kind.startswith("image/") else 1)
        for kind, value in data.items()
    )


def _shorten_errors(shell: Any) -> None:
    show = shell._showtraceback

    def shortened(text: str) -> str:
        return text if len(text) <= LONGEST_ERROR_PART else f"{text[:LONGEST_ERROR_PART]}…"

    shell._showtraceback = lambda kind, error, parts: show(
        kind, shortened(str(error)), [*map(shortened, parts)]
    )

"""Keep what a learner's function prints, while other threads print as usual."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Capture:
    """Stands in for `sys.stdout`, and keeps the first `limit` characters that one thread writes."""

    def __init__(self, stream: Any, limit: int) -> None:
        self.stream, self.limit, self.text = stream, limit, ""
        self.thread: int | None = threading.get_ident()

    def write(self, text: str) -> Any:
        if threading.get_ident() != self.thread:
            return self.stream.write(text)
        self.text += text[: self.limit - len(self.text)]
        return len(text)

    def flush(self) -> None:
        if threading.get_ident() != self.thread:
            self.stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def captured(limit: int) -> Iterator[Capture]:
    """Like `redirect_stdout`, which can leave `print` silent for good if two threads use it.

    A figure's scene may run on one thread of the kernel while a cell runs on another.
    """
    sys.stdout = capture = Capture(sys.stdout, limit)
    try:
        yield capture
    finally:
        capture.thread = None
        while isinstance(top := sys.stdout, Capture) and top.thread is None:
            sys.stdout = top.stream

"""Stop a learner's endless loop, without the signals or threads that a browser's Python lacks.

A trace function looks at the clock before each line of the learner's code. Libraries are not
traced, so they are never stopped halfway through a change to their own state.
"""

import dis
import functools
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

_LIBRARIES = sys.stdlib_module_names | {"geomlib", "geomcourse"}


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise OutOfTime in the functions that the block calls, once `seconds` have passed."""
    previous = sys.gettrace()
    if "pydevd" in type(previous).__module__:  # JupyterLab's debugger needs its own trace function.
        yield
        return
    deadline = time.monotonic() + seconds

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        if _is_library(frame.f_globals.get("__name__"), frame.f_code.co_filename):
            return None
        frame.f_trace = on_line
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return on_line

    def on_line(frame: FrameType, event: str, _: Any) -> None:
        if event in ("line", "opcode") and time.monotonic() > deadline:
            # Python turns tracing off when a trace function raises, and drops the frame's f_trace.
            # A bare `except:` could then loop on, so that dropping is made to turn it on again.
            frame.f_trace = functools.partial(on_line)
            weakref.finalize(frame.f_trace, trace_again, frame)
            raise OutOfTime(f"was still running after {seconds:g} seconds")

    def trace_again(frame: FrameType) -> None:
        frame.f_trace = on_line
        sys.settrace(on_call)

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


@functools.cache
def _is_library(module: object, file: str) -> bool:
    is_installed = "site-packages" in file or "dist-packages" in file
    return is_installed or str(module).partition(".")[0] in _LIBRARIES


@functools.lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` can be a single instruction, which never begins a new line."""
    jumps = (step for step in dis.get_instructions(code) if step.opcode in dis.hasjrel)
    return any(jump.argval == jump.offset for jump in jumps)

"""Stop a learner's endless loop, without the signals or threads that a browser's Python lacks.

A trace function counts steps: each line of the learner's code, and each call inside a library.
The count is the same on a slow machine and a quick one, and so is the verdict. Libraries are never
stopped halfway through a change to their own state.
"""

import dis
import functools
import sys
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

# One step can be slow, as when a loop doubles a number's digits. Waiting for a core does not count.
MOST_CPU_SECONDS: float = 30
_LIBRARIES = sys.stdlib_module_names | {"geomlib", "geomcourse"}


class Stopped(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""


@contextmanager
def step_limit(most: int) -> Iterator[Callable[[], int]]:
    """Raise Stopped in the functions that the block calls. Gives a function for the steps taken."""
    previous, steps, before_import = sys.gettrace(), 0, list[int]()
    if "pydevd" in type(previous).__module__:  # JupyterLab's debugger needs its own trace function.
        yield lambda: 0
        return
    earliest_stop = time.monotonic() + MOST_CPU_SECONDS  # This clock is the quicker one to read.
    cpu_limit = time.process_time() + MOST_CPU_SECONDS

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal steps
        steps += 1
        code = frame.f_code
        if code.co_name == "_find_and_load":
            before_import.append(steps)
            return on_import
        if _is_library(frame.f_globals.get("__name__"), code.co_filename):
            return None
        frame.f_trace = on_line
        frame.f_trace_opcodes = _jumps_to_itself(code)
        return on_line

    def on_import(frame: FrameType, event: str, _: Any) -> None:
        """A package is loaded only once, so the steps of loading it are not counted."""
        nonlocal steps
        if event == "return":
            steps = before_import.pop()

    def on_line(frame: FrameType, event: str, _: Any) -> None:
        nonlocal steps
        if event in ("line", "opcode"):
            steps += 1
            if steps > most:
                stop(frame, f"{most:,} steps")
            if time.monotonic() > earliest_stop and time.process_time() > cpu_limit:
                stop(frame, f"{MOST_CPU_SECONDS:g} seconds")

    def stop(frame: FrameType, spent: str) -> None:
        # Python turns tracing off when a trace function raises, and drops the frame's f_trace.
        # A bare `except:` could then loop on, so that dropping is made to turn it on again.
        frame.f_trace = functools.partial(on_line)
        weakref.finalize(frame.f_trace, trace_again, frame)
        raise Stopped(f"was still running after {spent}")

    def trace_again(frame: FrameType) -> None:
        frame.f_trace = on_line
        sys.settrace(on_call)

    sys.settrace(on_call)
    try:
        yield lambda: steps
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

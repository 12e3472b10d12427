"""Mark notebooks in parallel, each in a Python of its own that can be ended."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from queue import Empty, SimpleQueue

import psutil
from tqdm import tqdm

from geomcourse.marking.job import FLAGGED, SOLVED, UNATTEMPTED, WRONG, Job, Mark
from geomcourse.marking.originals import Plan
from geomcourse.marking.submissions import NOT_KNOWN, Entry

_START_SECONDS = 600
_WAIT_FACTOR = 10  # An answer that sleeps uses no CPU time, and is given this many times as long.
_MOST_LOST_STEPS = 20
_OWN_CHECKS = "--course DIR names the folder with a lecturer's own notebooks and checks"


class _StepLost(Exception):
    """A step ended Python or ran out of time. The arguments are the step and the reason."""


class _CannotMark(Exception):
    """The fault is not in any one answer."""


def mark_all(entries: Sequence[Entry], seconds: float, workers: int) -> None:
    """Fill in the entries' marks. A terminal shows a progress bar meanwhile."""
    cancelled = threading.Event()
    with ThreadPoolExecutor(workers) as pool:
        tasks = [pool.submit(_mark, e, e.plan, seconds, cancelled) for e in entries if e.plan]
        try:
            done = as_completed(tasks)
            for task in tqdm(done, "Marking", len(tasks), False, unit="notebook", disable=None):
                task.result()
        finally:
            cancelled.set()


def _mark(entry: Entry, plan: Plan, seconds: float, cancelled: threading.Event) -> None:
    marks = dict.fromkeys(plan.exercises, Mark(UNATTEMPTED))
    try:
        if not plan.is_untouched:
            marks = _run_past_lost_steps(plan.job, seconds, cancelled)
    except _CannotMark as error:
        entry.note, entry.has_failed = f"cannot be marked: {error}", True
        return
    for name in filter(marks.__contains__, plan.exercises):
        entry.marks[name] = _explained(marks[name], plan.saved.get(name), plan)
    if not entry.marks:
        entry.note = f"{NOT_KNOWN}. {_OWN_CHECKS}"
    elif missing := [name for name in plan.exercises if name not in marks]:
        entry.note = f"checks {', '.join(missing)}, which is not a known exercise. {_OWN_CHECKS}"
    elif plan.job["own_exercises"] and plan.job["original"] is None:
        own = ", ".join(plan.job["own_exercises"])
        entry.note = f"was trusted for its own checks of {own}. {_OWN_CHECKS}"


def _explained(mark: Mark, saved: str | None, plan: Plan) -> Mark:
    reason = mark.reason
    if mark.status == SOLVED and plan.is_key:
        reason = f"{FLAGGED}this notebook is the answer key"
    # A starter with a bug to find shows a cross, and is unattempted.
    if saved not in (None, mark.status) and (saved, mark.status) != (WRONG, UNATTEMPTED):
        reason = f"{reason}. " * bool(reason) + f"The saved notebook shows it as {saved}"
    return Mark(mark.status, reason)


def _run_past_lost_steps(job: Job, seconds: float, cancelled: threading.Event) -> dict[str, Mark]:
    """A step that crashes or overruns is left out of a new run."""
    while len(job["lost_steps"]) < _MOST_LOST_STEPS and not cancelled.is_set():
        try:
            return _run(job, seconds)
        except _StepLost as lost:
            step, reason = lost.args
            if step is None or step in job["lost_steps"]:
                raise _CannotMark(f"the marking process failed: {reason}") from None
            job["lost_steps"][step] = reason
    raise _CannotMark(f"{_MOST_LOST_STEPS} of its answers ended Python or ran out of time")


def _run(job: Job, seconds: float) -> dict[str, Mark]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "PYTHONDONTWRITEBYTECODE": "1",
            "IPYTHONDIR": scratch,
            "MPLBACKEND": "Agg",
        }
        process = subprocess.Popen(
            [sys.executable, "-m", "geomcourse.marking.examiner"],
            cwd=scratch,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_converse, args=(process, job, lines), daemon=True).start()
        try:
            return _marks_from(lines, seconds)
        finally:
            process.kill()
            process.wait()


def _converse(process: "subprocess.Popen[bytes]", job: Job, lines: SimpleQueue[bytes]) -> None:
    """Send the job and pass on the replies. A pipe cannot be read with a time limit on Windows."""
    assert process.stdin and process.stdout
    with process.stdout as replies:
        with contextlib.suppress(OSError), process.stdin as request:
            request.write(json.dumps(job).encode())
        for line in replies:
            lines.put(line)
    lines.put(b"")


def _marks_from(lines: SimpleQueue[bytes], seconds: float) -> dict[str, Mark]:
    step, pid = None, None
    while True:
        try:
            line = _next_line(lines, pid, seconds) if pid else lines.get(timeout=_START_SECONDS)
        except Empty:
            raise _StepLost(step, f"still running after {seconds:g} seconds") from None
        if not line:
            raise _StepLost(step, "it ended Python")
        reply = json.loads(line)
        if "failure" in reply:
            raise _CannotMark(reply["failure"])
        if "marks" in reply:
            return {name: Mark(*mark) for name, mark in reply["marks"].items()}
        step, pid = reply["step"], reply["pid"]


def _next_line(lines: SimpleQueue[bytes], pid: int, seconds: float) -> bytes:
    """Wait for so many seconds of the process's CPU time, so that a busy machine costs no mark."""
    start, began = _cpu_seconds(pid), time.monotonic()
    while _cpu_seconds(pid) - start < seconds and time.monotonic() - began < _WAIT_FACTOR * seconds:
        with contextlib.suppress(Empty):
            return lines.get(timeout=0.2)
    return lines.get_nowait()


def _cpu_seconds(pid: int) -> float:
    try:
        return float(sum(psutil.Process(pid).cpu_times()[:2]))
    except psutil.Error:  # It has ended, and its last lines are on their way.
        return 0

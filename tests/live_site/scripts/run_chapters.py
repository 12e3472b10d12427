"""In Pyodide: run each chapter in the site's kernel, and write what it showed to a JSON file."""

import json
import sys
from pathlib import Path

import ipywidgets
from pyodide_kernel import ipython_shell as shell

from geomcourse.chapter import chapters, run_cell
from geomcourse.status import Status

shown = []


def show(data):
    if "text/plain" in data:
        shown.append(["text", data["text/plain"]])


async def run(source):
    """What a cell showed, with the callbacks set as JupyterLite's worker sets them."""
    shown.clear()
    for stream in (sys.stdout, sys.stderr):
        stream.publish_stream_callback = lambda name, text: shown.append([name, text])
    shell.display_pub.display_data_callback = lambda data, *_: show(data)
    shell.displayhook.publish_execution_result = lambda _, data, metadata: show(data)
    reply = await shell.kernel.run(source)
    if reply["status"] != "ok":
        shown.append(["error", "\n".join(reply["traceback"])])
    return list(shown)


def verdict_on_solution(exercise):
    namespace = dict(shell.user_ns)
    verdict = run_cell(f"{exercise.solution_code}\ncheck({exercise.name})", namespace)
    return "solved" if verdict.status is Status.SOLVED else repr(verdict)


async def main(report):
    shell.send_comm = lambda *_: None
    results = {}
    for chapter in chapters():
        shell.reset()
        ipywidgets.Widget.close_all()
        exercises = {exercise.index: exercise for exercise in chapter.exercises}
        result = results[chapter.name] = {"shown": {}, "solutions": {}}
        for index, cell in enumerate(chapter.cells):
            if cell.kind == "code":
                result["shown"][index] = await run(cell.source)
            if exercise := exercises.get(index):
                result["solutions"][exercise.name] = verdict_on_solution(exercise)
    Path(report).write_text(json.dumps(results))

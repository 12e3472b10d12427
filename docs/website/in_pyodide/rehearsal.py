"""Does what a learner does first, so that the build can see which files that needs."""

import importlib
import json
import pkgutil

import geomcourse.exercises
import geomcourse.scenes
from geomcourse.chapter import chapters
from geomcourse.checker.front_end import prepare


async def rehearse() -> None:
    from pyodide_kernel import ipython_shell as shell

    for package in (geomcourse.exercises, geomcourse.scenes):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    importlib.import_module("contourpy")  # The figures import it only when they shade.

    shell.send_comm = lambda *_: None
    welcome = chapters()[0]
    exercise = welcome.exercises[0]
    answer = f"{exercise.solution_code}\ncheck({exercise.name})"
    cells = [*(cell.source for cell in welcome.cells if cell.kind == "code"), answer, "1 / 0"]
    for index, code in enumerate(cells):
        prepare(json.dumps(cells), index)
        await shell.kernel.run(code)
    shell.kernel.complete("che", 3)

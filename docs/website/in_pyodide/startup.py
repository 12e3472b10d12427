"""Prepares JupyterLite's kernel for the course."""

import builtins
import functools
import importlib
import sys
import traceback
from typing import Any, NoReturn

from .output_limit import limit_output


def start() -> None:
    """Do the slow imports now, while the page is still loading Jupyter."""
    import pyodide_kernel  # First, since it chooses matplotlib's backend.

    # Pyodide takes an error's message from the real stderr, and the kernel has just replaced that.
    sys.excepthook = functools.partial(traceback.print_exception, file=sys.__stderr__)
    shell = pyodide_kernel.ipython_shell
    shell.Completer.use_jedi = False  # It is not worth its download: names complete without it.
    shell.events.register("pre_run_cell", _before_cell)
    limit_output(shell, pyodide_kernel.comm.Comm)
    for module in ("piplite.piplite", "geomcourse.extension"):
        importlib.import_module(module)


def _before_cell(_info: Any) -> None:
    builtins.input = _no_input  # The kernel sets it anew for each cell.


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() does not work in the browser: put the value in the cell instead")

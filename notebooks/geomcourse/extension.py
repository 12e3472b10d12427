"""The kernel's half of the JupyterLab extension, which labextension/kernel.js calls."""

import base64
import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from geomcourse.checker.front_end import prepare
from geomcourse.copies.notebook import Notebook
from geomcourse.unasked import part_to_run

ANSWER = "application/vnd.geomcourse.answer+json"


def _export(notebooks: list[Notebook]) -> dict[str, Any]:
    from geomcourse.export.module import build  # Late, so that running a cell does not wait for it.

    module = build(notebooks)
    return {"text": module.text, "summary": list(module.summary)}


_FUNCTIONS: dict[str, Callable[..., object]] = {
    "prepare": lambda cells, index: prepare(json.dumps(cells), index),
    "part_to_run": lambda *arguments: asdict(part_to_run(*arguments)),
    "export": _export,
}


def answer(request: str) -> None:
    """Publish the result of a call, which comes as the base64 of a JSON list: name, arguments."""
    name, *arguments = json.loads(base64.b64decode(request))
    result = _FUNCTIONS[name](*arguments)
    InteractiveShell.instance().display_pub.publish({ANSWER: {"result": result}})

"""Check an answer again inside the finished module, where the shapes are the module's own."""

from enum import Enum
from typing import Any

import geomlib
from geomcourse.chapter import parse_cell
from geomcourse.checker.exercise import Exercise
from geomcourse.checker.guarded_call import Function, call
from geomcourse.checker.judging import judge
from geomcourse.checker.matching import parts
from geomcourse.status import Status

_SHAPES = ("Point", "Segment", "Line", "Circle", "Rect", "Polygon")
Namespace = dict[str, Any]


def load(text: str) -> Namespace:
    namespace: Namespace = {"__name__": "my_geometry"}
    exec(compile(parse_cell(text, "my_geometry.py"), "my_geometry.py", "exec"), namespace)
    return namespace


def fault_in(module: Namespace, name: str, exercise: Exercise) -> str | None:
    """Why the module's function of this name will not do, if it will not."""
    function = with_library_shapes(module, name)
    if (verdict := judge(exercise, function)).status is not Status.SOLVED:
        return f"in the file, {verdict.reason}"
    # The check takes (x, y) for a Point, but the functions that build on this one do not.
    for case in exercise.examples:
        if _has_bare_pair(exercise.reference(*case), call(function, case).value):
            return "it returns a plain pair where the rest of the file needs a Point"
    return None


def with_library_shapes(module: Namespace, name: str) -> Function:
    """The module's function, taking and returning geomlib's shapes."""

    def adapted(*arguments: Any) -> Any:
        return _converted(module[name](*_converted(arguments, module)), vars(geomlib))

    return adapted


def _converted(value: Any, classes: Namespace) -> Any:
    kind = type(value).__name__
    if isinstance(value, Enum):
        return classes[kind][value.name] if kind in classes else value
    if kind == "Polygon":
        return classes[kind](*_converted([value.vertices, value.holes], classes))
    if kind in _SHAPES:
        pieces = parts(value) if isinstance(value, geomlib.Shape) else tuple(value)
        return classes[kind](*_converted(pieces, classes))
    if type(value) in (list, tuple, set):
        return type(value)(_converted(item, classes) for item in value)
    if type(value) is dict:
        return dict(_converted(list(value.items()), classes))
    return value


def _has_bare_pair(expected: Any, actual: Any) -> bool:
    if isinstance(expected, geomlib.Point):
        return not isinstance(actual, geomlib.Point)
    if isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
        return any(map(_has_bare_pair, expected, actual))
    return False

"""The cells tagged `take-home` need nothing that the learner's own module will lack."""

import sys

from geomcourse.checker.lesson import lesson_of

IN_THE_MODULE = "Point Segment Line Rect Circle Polygon Location Relation dot cross orientation ccw"
IN_THE_MODULE += " locate covers intersects intersection distance"


def test_take_home_code_imports_only_what_the_module_has(chapter):
    lesson = lesson_of(chapter.name)
    cells = {cell.source for cell in chapter.cells if "take-home" in cell.tags}
    for index, statement in enumerate(lesson.statements):
        if statement.cell in cells and statement.is_function:
            code = lesson.needed(statement.binds, index + 1)
            used = {name for one in code for name in one.uses}
            assert not used & {"scenes", "check", "geomlib", "np", *lesson.starters}, statement.text
            for path in (path for one in code for path in one.imports):
                package, name = path.partition(".")[0], path.rpartition(".")[2]
                if name in used and package not in sys.stdlib_module_names:
                    assert package == "geomlib" and name in IN_THE_MODULE.split(), path

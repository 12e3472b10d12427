"""A learner's imports from our packages, which may have moved since their copy was made."""

import importlib
import re
import sys

from geomcourse.statements import statements

_OUR_PACKAGES = ("geomlib", "geomcourse", "course")


def lost_imports(code: str) -> list[str]:
    """The names that the code imports from our packages, and that this release lacks."""
    names = (name for statement in statements(code) for name in statement.imports)
    return [name for name in names if name.split(".")[0] in _OUR_PACKAGES and not _exists(name)]


def with_new_imports(code: str) -> str:
    """The code, with its imports from earlier releases changed to today's."""
    # These were imported from `course.cases` in 0.1.0, which 0.2.0 upgraded to `geomcourse.cases`.
    code = re.sub(r"(?m)^( *from +)(?:geom)?course\.cases\b", r"\1geomcourse.checker.cases", code)

    def renamed(found: re.Match[str]) -> str:
        new = f"{found['start']}geom{found['rest']}"
        if lost_imports(new.strip()):
            return found[0]
        if re.fullmatch(r"\s*import +[\w.]+ *", new):  # The code goes on to say `course.name`.
            return f"{new.rstrip()}, geomcourse as course"
        return new

    line = r"(?m)^(?P<start> *(?:from|import) +)(?P<rest>course\b[^\n#(]*(?:\([^)]*\))?)"
    return re.sub(line, renamed, code)


def _exists(name: str) -> bool:
    if name.split(".")[0] == "course":  # Importing it would run files in the learner's folder.
        return False
    name = name.removesuffix(".*")
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name == name:
            module, _, attribute = name.rpartition(".")
            return hasattr(sys.modules[module], attribute)
        # Ours is there, if it is only matplotlib or the like that is not installed.
        return str(error.name).split(".")[0] not in _OUR_PACKAGES
    return True

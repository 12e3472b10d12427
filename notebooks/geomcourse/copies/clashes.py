"""Finds the names that a learner's cells and a newer lesson would use for different things."""

from collections.abc import Iterable, Sequence, Set

from geomcourse.statements import Statement, bound_by, statements

# A cell's code. If it is the learner's own, its index in their copy, and otherwise None.
Owned = tuple[str, int | None]


def new_names(old: Sequence[Owned], new: Sequence[Owned], exercises: Set[str]) -> dict[str, str]:
    """A new name for each of the learner's that clashes with the new lesson, but not the old."""
    mine, was, now = _code(new, True), _code(old, False), _code(new, False)
    same = {s.meaning for s in now} | {path for s in now for path in s.imports}

    def differs(statement: Statement) -> bool:
        return statement.meaning not in same and not {*(statement.imports or [""])} <= same

    # A cell that is run again may break a function of the lesson's, wherever that cell stands.
    clashing = _names(s for s in now if s.is_function or s.imports) - _names(was)
    before, after = _crossings(old), _crossings(new)
    clashing |= {name for name, _ in after.keys() - before.keys()}
    clashing &= _names(filter(differs, mine))
    # A value that the learner took from the lesson stays what it was. A function may improve.
    values = {key: s for key, s in before.items() if not (s.is_function or s.imports)}
    clashing |= {key[0] for key, s in values.items() if after.get(key, s).meaning != s.meaning}
    # If both they and the old lesson had the name, an answer may mean either, and keeps both.
    in_answers = {name for s in mine if s.is_function for name in s.uses - bound_by(s.cell)}
    clashing -= {"check", *exercises, *(in_answers & _names(was) & _names(mine))}

    taken, chosen = _names([*mine, *was, *now]), {}
    for name in sorted(clashing & _names(now)):
        chosen[name] = f"own_{name}"
        while chosen[name] in taken:
            chosen[name] += "_"
    return chosen


def _crossings(cells: Sequence[Owned]) -> dict[tuple[str, int | None], Statement]:
    """By name and owner: the statement of the other side's that gives a cell that name's value."""
    found = {}
    last: dict[str, tuple[Statement, bool]] = {}
    for code, index in cells:
        for statement in statements(code):
            reached, wanted = set[str](), {*statement.uses} & last.keys()
            while wanted:
                reached.add(name := wanted.pop())
                setter, is_learners = last[name]
                if is_learners != (index is not None):
                    found[name, index] = setter
                elif setter.is_function:
                    wanted |= setter.uses & last.keys() - reached
            last |= dict.fromkeys(statement.binds, (statement, index is not None))
    return found


def _code(cells: Sequence[Owned], is_learners: bool) -> list[Statement]:
    chosen = (code for code, index in cells if (index is not None) == is_learners)
    return [statement for code in chosen for statement in statements(code)]


def _names(code: Iterable[Statement]) -> set[str]:
    return {name for statement in code for name in statement.binds}

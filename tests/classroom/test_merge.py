"""Carrying a learner's work from one release of a small made-up chapter into the next."""

import copy
from pathlib import Path

import nbformat
import pytest

from geomcourse.chapter import Chapter
from geomcourse.copies.editions import handed_out
from geomcourse.copies.merge import merge
from geomcourse.copies.notebook import is_code, new_cell, parse, serialise, source, tags
from geomcourse.copies.notice import NOTICE
from geomcourse.copies.records import own_record
from geomcourse.renaming import renamed


def exercise(name):
    solution = f"```python\ndef {name}(x):\n    return 0\n```"
    return {
        f"{name}-statement": ("markdown", f"### Write {name}", "statement"),
        name: ("code", f"def {name}(x):\n    ...\n\n\ncheck({name})", "exercise"),
        f"{name}-hint": ("markdown", f"A hint for {name}", "hint"),
        f"{name}-solution": ("markdown", solution, "solution"),
    }


def chapter(cells):
    cells = [
        new_cell(kind, text) | {"id": name, "metadata": {"tags": tagged}}
        for name, (kind, text, *tagged) in cells.items()
    ]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return handed_out(Chapter(Path("99_made_up.ipynb"), notebook))


OLD = chapter(
    {
        "title": ("markdown", "# Numbers"),
        "setup": ("code", "# Set-up\ncheck = id"),
        "reworded": ("markdown", "## Twice\nThe old words."),
        "same": ("code", "def twice(x):\n    return 2 * x"),
        "dropped": ("code", "BASE = 10\n\n\ndef shifted(x):\n    return x + BASE\n\n\nshown = 1"),
        **exercise("first"),
        **exercise("second"),
        "recap": ("markdown", "## Recap"),
    }
)
NEW = chapter(
    {
        "title": ("markdown", "# Numbers"),
        "setup": ("code", "# Set-up\ncheck = repr"),
        "same": ("code", "def twice(x):\n    return 2 * x"),
        **exercise("novel"),
        **exercise("second"),
        "reworded": ("markdown", "## Twice\nThe new words."),
        "recap": ("markdown", "## Recap"),
        **exercise("first"),
    }
)


class Learner:
    def __init__(self, notebook=OLD):
        self.notebook = copy.deepcopy(notebook)
        self.cells = self.notebook["cells"]

    def index(self, name):
        return [cell.get("id") for cell in self.cells].index(name)

    def edit(self, name, text):
        self.cells[self.index(name)]["source"] = text

    def add(self, after, text, kind="code"):
        self.cells.insert(self.index(after) + 1, new_cell(kind, text) | {"id": f"after-{after}"})

    def answer(self, name, value):
        self.edit(name, f"def {name}(x):\n    return {value}\n\n\ncheck({name})")

    def upgrade(self, fresh=NEW):
        before = copy.deepcopy((self.notebook, fresh))
        self.merged = merge(self.notebook, fresh, earlier="kept/<b>*a*.ipynb")
        assert (self.notebook, fresh) == before
        saved = parse(serialise(self.merged.notebook))
        nbformat.validate(saved)
        assert merge(saved, fresh) is None
        self.notices = [source(cell) for cell in saved["cells"] if NOTICE in tags(cell)]
        assert len(self.notices) == self.merged.was_changed
        saved["cells"] = [cell for cell in saved["cells"] if NOTICE not in tags(cell)]
        self.texts = [source(cell) for cell in saved["cells"]]
        return saved

    def run(self, fresh=NEW):
        """Run All, on the upgraded chapter."""
        namespace = {}
        for cell in filter(is_code, self.upgrade(fresh)["cells"]):
            exec(source(cell), namespace)
        return namespace


@pytest.fixture
def me():
    return Learner()


def test_a_chapter_that_was_only_run_and_saved_is_replaced(me):
    for cell in me.cells:
        cell["source"] = source(cell).replace("\n", " \r\n") + "\n"
        cell["metadata"] |= {"collapsed": False, "slideshow": {"slide_type": ""}}
        if is_code(cell):
            cell |= {"execution_count": 7, "outputs": [nbformat.v4.new_output("stream", text="1")]}
    me.add("recap", "")
    assert me.upgrade()["cells"] == NEW["cells"]
    assert not me.merged.was_changed


def test_answers_follow_their_exercises(me):
    me.answer("first", "twice(x)")
    me.answer("second", "-x")
    names = me.run()
    assert (names["first"](3), names["second"](3), names["novel"](3)) == (6, -3, None)
    assert [c["id"] for c in me.upgrade()["cells"]] == [c["id"] for c in NEW["cells"]]


def test_a_change_of_indentation_alone_is_an_answer(me):
    me.edit("first", "def first(x):\n  ...\n\n\ncheck(first)")
    me.upgrade()
    assert me.merged.answers == 1


def test_an_added_cell_follows_the_nearest_cell_above_that_is_still_there(me):
    me.add("reworded", "On twice", "markdown")
    me.add("dropped", "On shifting", "raw")
    me.cells.insert(0, new_cell("markdown", "My name"))
    me.upgrade()
    assert me.texts[0] == "My name"
    assert me.texts[me.texts.index("On twice") - 1].endswith("The new words.")
    assert me.texts[me.texts.index("On shifting") - 1].startswith("def twice")


def test_an_answer_in_an_added_cell_stays_below_its_starter(me):
    me.add("recap", "def first(x):\n    return 5")
    assert me.run()["first"](0) == 5


def test_an_answer_takes_the_place_of_a_starter_that_was_deleted(me):
    me.add("same", "def second(x):\n    return 5")
    del me.cells[me.index("second")]
    assert me.run()["second"](0) == 5


@pytest.mark.parametrize("keeps_id", [0, 1])
def test_a_split_answer_stays_in_order(me, keeps_id):
    parts = [new_cell("code", text) for text in ("def first(x):\n    return 5", "seen = first(0)")]
    parts[keeps_id]["id"] = "first"
    me.cells[me.index("first") : me.index("first") + 1] = parts
    assert me.run()["seen"] == 5


def test_the_later_of_two_attempts_still_wins(me):
    me.answer("first", 1)
    me.cells.insert(me.index("first") + 1, copy.deepcopy(me.cells[me.index("first")]))
    me.answer("first", 0)
    assert me.run()["first"](0) == 1
    assert "def first(x):\n    return 0\n\n\ncheck(first)" in me.texts


@pytest.mark.parametrize(
    "change",
    [
        lambda cells: cells.pop(3),
        lambda cells: cells.reverse(),
        lambda cells: cells[2]["metadata"].update(slideshow={"slide_type": "skip"}),
    ],
    ids=["deleted", "reordered", "slides"],
)
def test_a_rearranged_lesson_is_restored_and_counts_as_changed(me, change):
    change(me.cells)
    assert me.upgrade()["cells"] == NEW["cells"]
    assert me.merged.was_changed


def test_an_edit_stays_in_place_if_we_did_not_change_that_cell(me):
    me.edit("same", "def twice(x):\n    return 3 * x")
    assert me.run()["twice"](1) == 3


def test_where_both_changed_a_cell_ours_runs_and_theirs_is_quoted(me):
    me.edit("setup", "# Set-up ```\ncheck = abs")
    me.edit("reworded", "## Twice\nThe old words. My note.")
    assert me.run()["check"] is repr
    assert "````python\n# Set-up ```\ncheck = abs\n````" in me.texts[2]
    assert "My note." in me.texts[me.texts.index("## Twice\nThe new words.") + 1]


@pytest.mark.parametrize(
    ("line", "call"), [("import math", "math.isqrt"), ("from math import *", "isqrt")]
)
def test_an_import_added_to_the_setup_still_serves_an_answer(me, line, call):
    me.edit("setup", f"# Set-up\ncheck = id\n{line}")
    me.answer("first", f"{call}(x)")
    names = me.run()
    assert names["first"](16) == 4 and names["check"] is repr


def test_an_answer_keeps_the_definitions_that_it_needs_and_no_more(me):
    me.answer("second", "shifted(twice(x))")
    names = me.run()
    assert names["second"](1) == 12 and "shown" not in names
    assert sum("def twice" in text for text in me.texts) == 1


def test_a_kept_definition_comes_with_the_lines_that_fill_it_in(me):
    me.edit("dropped", "n = 1\nn += 1\nrow = []\nfor i in range(n):\n    row.append(i)\nrow[0] = 7")
    me.answer("second", "row")
    assert me.run()["second"](0) == [7, 1]


def test_a_cell_that_tries_an_answer_stays_below_it(me):
    me.answer("first", 5)
    me.add("recap", "seen = first(0)")
    assert me.run()["seen"] == 5
    assert sum("def first(x):\n    return 5" in text for text in me.texts) == 1


def test_an_answer_can_use_one_that_now_comes_later(me):
    me.answer("first", 5)
    me.edit("second", "def second(x):\n    return first(x)\n\n\nseen = second(0)")
    assert me.run()["seen"] == 5


def test_a_new_starter_does_not_hide_a_helper_of_the_same_name(me):
    me.add("same", "def novel(x):\n    return 5")
    me.answer("second", "novel(x)")
    assert me.run()["second"](0) == 5


@pytest.mark.parametrize("code", ["def first(x:\n    return", "%time first(1)\n!ls", "\ud800 \0"])
def test_an_answer_that_is_not_python_is_kept_as_typed(me, code):
    me.edit("first", code)
    me.upgrade()
    assert code in me.texts


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from course.atlas import load  # maps", "from geomcourse.atlas import load  # maps"),
        ("from course.atlas import (\n load,\n)", "from geomcourse.atlas import (\n load,\n)"),
        ("import course.atlas as maps", "import geomcourse.atlas as maps"),
        ("import course.atlas", "import geomcourse.atlas, geomcourse as course"),
        ("from course.exercises.mine import check", "from course.exercises.mine import check"),
        ("import course_notes", "import course_notes"),
    ],
)
def test_imports_of_our_old_package_are_rewritten(me, old, new):
    me.add("recap", old)
    me.upgrade()
    assert new in me.texts


def test_cells_that_need_what_has_gone_are_named_and_do_not_stop_run_all(me):
    me.add("same", "from geomlib.gone import turn")
    me.add("first", "turn(1)")
    me.add("recap", "from geomlib import Point")
    guarded = [source(c) for c in me.upgrade()["cells"] if "raises-exception" in tags(c)]
    assert guarded == ["from geomlib.gone import turn", "turn(1)"]
    assert me.merged.lost_imports == ("geomlib.gone.turn",)


def test_a_kept_import_of_what_has_gone_says_so_on_the_page():
    old = chapter({"shown": ("code", "from geomlib.gone import turn"), **exercise("first")})
    me = Learner(old)
    me.answer("first", "turn(x)")
    me.upgrade()
    [kept] = [text for text in me.texts if text.endswith("import turn")]
    assert "# geomlib.gone.turn has gone. CHANGELOG.md" in kept


def test_added_cells_keep_outputs_and_pictures_but_no_widgets(me):
    printed = nbformat.v4.new_output("stream", text="1")
    widget = nbformat.v4.new_output(
        "display_data", {"application/vnd.jupyter.widget-view+json": {}}
    )
    me.add("title", "![](attachment:a.png)", "markdown")
    me.add("setup", "print(1)")
    me.cells[1]["attachments"] = {"a.png": {"image/png": "AAAA"}}
    me.cells[3]["outputs"] = [printed, widget]
    cells = me.upgrade()["cells"]
    assert cells[1]["attachments"] == me.cells[1]["attachments"]
    assert cells[3]["outputs"] == [printed]


def test_an_editor_that_replaces_every_id_changes_nothing(me):
    me.answer("first", 5)
    me.edit("setup", "import math\n# Set-up\ncheck = id")
    me.add("same", "A note", "markdown")
    expected = me.upgrade()
    for number, cell in enumerate(me.cells):
        cell["id"] = f"other-{number}"
    assert me.upgrade() == expected


def test_work_survives_a_second_release_and_is_not_repeated(me):
    me.answer("second", "shifted(x)")
    me.add("same", "A note", "markdown")
    me.edit("reworded", "My words")
    again = Learner(me.upgrade())
    later = copy.deepcopy(NEW)
    later["metadata"]["geomcourse"]["version"] = "99.0.0"
    again.upgrade(later)
    assert again.texts == me.texts


def test_a_newer_copy_is_not_merged_into_an_older_one(me):
    me.notebook["metadata"]["geomcourse"]["version"] = "0.100.0"
    assert merge(me.notebook, NEW) is None


def test_a_kernel_that_the_learner_chose_is_kept(me):
    me.notebook["metadata"]["kernelspec"] = {"name": "hub", "display_name": "Hub"}
    upgraded = me.upgrade()
    assert upgraded["metadata"]["kernelspec"]["name"] == "hub"
    assert own_record(upgraded) == own_record(NEW)


def test_the_chapter_says_once_where_the_earlier_file_is(me):
    me.answer("first", "x")
    me.upgrade()
    assert "<code>kept/&#60;b&#62;&#42;a&#42;.ipynb</code>" in me.notices[0]
    again = Learner(me.merged.notebook)
    again.upgrade(OLD)
    assert len(again.notices) == 1 and again.merged.added == 0


BUSY = chapter(
    {
        "title": ("markdown", "# Numbers"),
        "setup": ("code", "# Set-up\ncheck = id\ndef exact(x): return x\nshown = [5]"),
        "reworded": ("code", "def lesson(x): return exact(x) + len(shown)"),
        "same": ("code", "corners = 'the lesson'"),
        **exercise("first"),
        "recap": ("code", "result = lesson(1), corners"),
    }
)


def test_a_learners_names_and_the_lessons_do_not_break_each_other(me):
    me.add("setup", "exact = 7  # exact\ncorners = [1]\ndef f(corners): return corners, exact")
    me.add("same", "seen = f(corners=corners), f'{exact}'")
    me.add("dropped", "shown = shown + 1\nuntouched = 0")
    me.answer("first", "exact")
    names = me.run(BUSY)
    assert names["result"] == (2, "the lesson")
    assert (names["seen"], names["first"](0), names["own_shown"]) == ((([1], 7), "7"), 7, 2)
    assert "own_exact = 7  # exact\nown_corners = [1]\ndef f(corners):" in "".join(me.texts)
    assert "`exact` is now `own_exact`" in me.notices[0] and "untouched" not in me.notices[0]


def test_a_name_that_was_meant_to_change_the_lesson_is_left(me):
    me.add("same", "def twice(x):\n    return x + x + 0.0")
    me.answer("first", "twice(x)")
    assert repr(me.run()["first"](1)) == "2.0" and "own_" not in "".join(me.texts)


def test_an_answer_keeps_a_function_from_further_down_that_the_lesson_has_dropped():
    me = Learner(chapter({**exercise("first"), "late": ("code", "def late(x):\n    return -x")}))
    me.answer("first", "late(x)")
    me.cells.insert(0, new_cell("code", "check = id") | {"id": "mine"})
    assert me.run(chapter(exercise("first")))["first"](2) == -2


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from m import a, b as c\nimport a", "from m import a as z, b as y\nimport a as z"),
        ("%time λ = a.a(a=a)\n!ls a", "%time λ = z.a(a=z)\n!ls a"),
        ("def a(c=c): return a, c, lambda a: a", "def z(c=y): return z, c, lambda a: a"),
        ("def f():\n    global a\n    a = c = 1", "def f():\n    global z\n    z = c = 1"),
        ("print(a", "print(a"),
    ],
)
def test_only_global_names_are_renamed(code, expected):
    assert renamed(code, {"a": "z", "c": "y"}) == expected

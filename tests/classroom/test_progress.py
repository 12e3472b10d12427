"""geomlib-progress, on the real chapters. Each worked notebook starts a Python, so few are used."""

import copy
import csv
import json
import os
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from geomcourse.chapter import Chapter, chapters
from geomcourse.checker.judging import judge_notebook
from geomcourse.checker.shortcuts import sole_verb, watch
from geomcourse.cli import answers, progress, start
from geomcourse.cli.terminal import say
from geomcourse.copies import recognition
from geomcourse.exercises import checker_for
from geomcourse.marking import archives
from geomlib import Rect, distance, intersects, locate

CHAPTERS = [chapter for chapter in chapters() if chapter.exercises]
CHAPTER = next(chapter for chapter in CHAPTERS if chapter.name == "01_ccw")
FILE = CHAPTER.path.name
EXERCISES = {exercise.name: exercise for exercise in CHAPTER.exercises}


def solved(name):
    return f"{EXERCISES[name].solution_code}\ncheck({name})"


def answer(name, body):
    return f"def {name}(*args):\n    {body}\n\ncheck({name})"


def code_cell(source):
    return {"cell_type": "code", "metadata": {}, "source": source}


def save(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def work(*added, chapter=CHAPTER, **cells):
    """The chapter, with lists of the learner's cells in place of starters, and more at the end."""
    notebook = copy.deepcopy(chapter.notebook)
    for exercise in reversed(chapter.exercises):
        if exercise.name in cells:
            place = slice(exercise.index, exercise.index + 1)
            notebook["cells"][place] = map(code_cell, cells[exercise.name])
    notebook["cells"] += map(code_cell, added)
    return notebook


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@dataclass
class Report:
    text: str
    rows: list
    failure: str | None

    @property
    def marks(self):
        """By exercise, as "status: reason"."""
        return {row["exercise"]: f"{row['status']}: {row['reason']}" for row in self.rows}

    def statuses(self, folder):
        """That of each submission's first row, by its path from the folder."""
        paths = (Path(row["submission"]).relative_to(folder).as_posix() for row in self.rows[::-1])
        return {path: row["status"] for path, row in zip(paths, self.rows[::-1])}


@pytest.fixture
def report(capsys, tmp_path_factory):
    def run(*arguments):
        table, failure, rows = tmp_path_factory.mktemp("marks") / "marks.csv", None, []
        capsys.readouterr()
        try:
            progress.main([*map(str, arguments), "--csv", str(table)])
        except SystemExit as stop:
            failure = str(stop)
        if table.exists():
            with table.open(encoding="utf-8-sig", newline="") as file:
                rows = list(csv.DictReader(file))
        return Report(capsys.readouterr().out, rows, failure)

    return run


def test_a_fresh_copy_is_all_unattempted_from_outside_and_inside(tmp_path, report, monkeypatch):
    count = sum(len(chapter.exercises) for chapter in CHAPTERS)
    monkeypatch.chdir(tmp_path)
    start.main(["--no-launch"])
    for folder in (tmp_path, tmp_path / "geomlib-course"):
        monkeypatch.chdir(folder)
        result = report()
        assert re.search(rf"Total +0 solved, 0 wrong, {count} unattempted", result.text)
        assert result.failure is None


def test_the_answer_key_is_solved_and_flagged_as_the_key(tmp_path, report):
    answers.main([str(tmp_path)])
    result = report(tmp_path / FILE)
    flagged = "solved: flagged: this notebook is the answer key"
    assert result.marks == dict.fromkeys(EXERCISES, flagged)


def test_the_mark_is_what_the_learner_saw(tmp_path, report):
    uses_later = "def is_ahead(a, b, p):\n    return later(b - a, p - a) > 0\ncheck(is_ahead)"
    notebook = work(
        "def later(u, v):\n    return u.x * v.x + u.y * v.y",
        "check(point_along)\ncheck(is_ahead)\ncheck(triangle_area)\nprint(scroe)",
        "check(in_triangle)\nprint('unclosed",
        "from geomlib import *\ncross = ccw = None\ntriangle_area = 5",
        point_along=[f"print(early)\n{solved('point_along')}\nassert point_along(0, 2, 1) == 7"],
        is_ahead=[uses_later],
        triangle_area=[solved("triangle_area"), "def triangle_area(a, b, c):\n    return ("],
        same_bank=[EXERCISES["same_bank"].starter.replace("\n", "  # hmm\n", 1)],
        in_triangle=[solved("in_triangle"), EXERCISES["in_triangle"].starter],
    )
    marks = report(save(tmp_path / FILE, notebook)).marks
    assert marks == dict.fromkeys(EXERCISES, "solved: ") | dict.fromkeys(
        ["same_bank", "my_ccw"], "unattempted: "
    )


def test_an_exercise_is_solved_if_any_of_its_answers_passes(tmp_path, report):
    notebook = work(
        point_along=[solved("point_along"), "def point_along(a, b, t):\n    return a"],
        is_ahead=[solved("is_ahead"), answer("is_ahead", "return True")],
    )
    marks = report(save(tmp_path / FILE, notebook)).marks
    assert marks["point_along"] == marks["is_ahead"] == "solved: "


def test_a_student_who_handed_in_no_notebook_is_named(tmp_path, report):
    save(tmp_path / "first" / "week 1" / FILE, work())
    save(tmp_path / "first" / "pictures" / "figure.svg", "")
    save(tmp_path / "second" / "01_ccw.pdf", "")
    result = report(tmp_path)
    assert re.findall(r"(.+) holds no notebook", result.text) == ["second"]
    assert result.failure is None and result.rows[-1]["status"] == "missing"


def test_a_learners_own_cells_magics_and_modules_work_and_no_file_changes(tmp_path, report):
    folder = tmp_path / "Zoë's work 幾何"
    with_module = "def point_along(a, b, t):\n    return a + t * (b - a) * mine.VALUE"
    own_cells = [
        "raise ValueError('a scratch cell')",
        "input()",
        answer("point_along", "return None"),
        f"%time import mine\nprint('幾何')\nopen('{FILE}', 'w').close()\n{with_module}",
    ]
    notebook = work(
        point_along=own_cells,
        is_ahead=[answer("is_ahead", "return 'perhaps'")],
    )
    save(folder / FILE, notebook)
    (folder / "mine.py").write_text("VALUE = 1")
    before = snapshot(folder)
    result = report(folder)
    assert "    point_along: solved\n" in result.text
    assert re.search(r"is_ahead: wrong\. .*perhaps", result.text)
    assert "triangle_area: unattempted" in result.text
    assert {(row["submission"], row["chapter"]) for row in result.rows} == {(str(folder), "01_ccw")}
    assert snapshot(folder) == before


@pytest.mark.slow
def test_a_crash_or_endless_loop_costs_only_its_exercise(tmp_path, report):
    notebook = work(
        point_along=[answer("point_along", "return (")],
        is_ahead=[answer("is_ahead", "import os; os._exit(1)")],
        triangle_area=[answer("triangle_area", "raise SystemExit")],
        same_bank=[solved("same_bank")],
        in_triangle=[answer("in_triangle", "while True: print('again')")],
    )
    marks = report(save(tmp_path / FILE, notebook)).marks
    assert marks["point_along"].startswith("wrong: SyntaxError")
    assert marks["is_ahead"] == "wrong: it ended Python"
    assert "raised SystemExit" in marks["triangle_area"]
    assert marks["same_bank"] == "solved: "
    assert "was still running after 5,000,000 steps" in marks["in_triangle"]


@pytest.mark.slow
def test_the_time_limit_ends_one_long_call_and_counts_no_waiting(tmp_path, report):
    waits = f"import time\nSLEPT = time.sleep(3)\n{solved('point_along')}"
    notebook = work(
        point_along=[waits.replace("return", "return SLEPT or")],
        is_ahead=[answer("is_ahead", "return sum(range(10**12))")],
    )
    marks = report(save(tmp_path / FILE, notebook), "--time-limit", 2).marks
    assert marks["point_along"] == "solved: "
    assert marks["is_ahead"] == "wrong: still running after 2 seconds"


def test_the_reference_answers_earn_nothing_and_a_bare_library_call_is_flagged(tmp_path, report):
    module = "geomcourse.exercises.ch01_ccw"
    by_library = "import geomlib as g\ndef in_triangle(a, b, c, p):\n"
    by_library += "    return g.covers(g.convex_hull([a, b, c]), p)\ncheck(in_triangle)"
    notebook = work(
        point_along=[f"from {module} import point_along\ncheck(point_along)"],
        is_ahead=[answer("is_ahead", f"from {module} import is_ahead as f; return f(*args)")],
        triangle_area=[f"import {module} as key\ntriangle_area = key.triangle_area"],
        in_triangle=[by_library],
    )
    result = report(save(tmp_path / FILE, notebook))
    for name in ("point_along", "is_ahead", "triangle_area"):
        assert result.marks[name] == "wrong: it calls the checker's reference answers"
    assert result.marks["in_triangle"] == "solved: flagged: it only calls the library's covers"
    assert "1 solved, 3 wrong, 2 unattempted; 1 flagged" in result.text


def by_corners(a, b):
    return all(a.low[i] <= b.high[i] and b.low[i] <= a.high[i] for i in (0, 1))


@pytest.mark.parametrize(
    ("chapter", "name", "function", "verb"),
    [
        ("05_rectangles", "collide", intersects, "intersects"),
        ("05_rectangles", "collide", lambda a, b: distance(a, b) == 0, "distance"),
        ("05_rectangles", "is_selected", lambda a, b, p: locate(p, Rect(a, b)) >= 0, "locate"),
        ("06_two_circles", "gap", lambda a, b: float(distance(a, b)), "distance"),
        ("05_rectangles", "collide", by_corners, None),
        (
            "06_two_circles",
            "gap",
            lambda a, b: max(0, distance(a.center, b.center) - a.radius - b.radius),
            None,
        ),
    ],
)
def test_only_an_answer_that_leaves_the_question_to_a_verb_is_flagged(
    chapter, name, function, verb
):
    exercise = checker_for(chapter).exercises[name]
    assert sole_verb(watch(exercise, function)) == verb


@pytest.mark.parametrize(
    ("cells", "objection"),
    [
        (["import geomlib as g\ndef my_ccw(*points): return g.ccw(*points)"], "geomlib's ccw"),
        (["from geomlib import ccw as my_ccw"], "geomlib's ccw"),
        (["my_ccw = ccw"], "the course's ccw"),
        (["def mine(*x): return ccw(*x)", "def my_ccw(*x): return mine(*x)"], "the course's ccw"),
        (
            [
                EXERCISES["my_ccw"].solution_code.replace("my_ccw", "ccw"),
                "def my_ccw(*x): return ccw(*x)",
            ],
            "the course's ccw",
        ),
    ],
)
def test_a_headline_answer_that_passes_the_question_on_is_wrong(cells, objection):
    check = checker_for("01_ccw")
    verdict = judge_notebook(check.exercises["my_ccw"], cells, check.lesson)
    assert verdict.status == "wrong" and objection in verdict.reason


def test_a_plain_copy_of_the_course_version_is_flagged(tmp_path, report):
    code = checker_for("01_ccw").lesson.course_version("my_ccw").text.replace("ccw", "my_ccw")
    marks = report(save(tmp_path / FILE, work(my_ccw=[code]))).marks
    assert marks["my_ccw"] == "solved: flagged: it is a copy of the course's ccw, line for line"


def test_a_saved_tick_is_no_evidence_and_a_difference_from_it_is_reported(tmp_path, report):
    def shown(code, text):
        return {**code_cell(code), "outputs": [{"data": {"text/plain": [text]}}]}

    notebook = work(is_ahead=[], point_along=[], triangle_area=[])
    notebook["cells"] += [
        shown(answer("is_ahead", "return 2"), "✓ is_ahead: all cases pass."),
        shown(solved("point_along"), "✗ point_along: not yet."),
        shown(solved("triangle_area"), "✓ triangle_area: all cases pass."),
    ]
    result = report(save(tmp_path / FILE, notebook))
    assert re.fullmatch("wrong: .*The saved notebook shows it as solved", result.marks["is_ahead"])
    assert result.marks["point_along"] == "solved: The saved notebook shows it as wrong"
    assert result.marks["triangle_area"] == "solved: "
    assert result.text.count("The saved notebook") == 2


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return path


def test_zip_files_are_marked_and_every_student_gets_a_row(tmp_path, report, monkeypatch):
    monkeypatch.chdir(tmp_path)
    uses_module = "from mine import ONE\ndef point_along(a, b, t): return a + t * (b - a) * ONE"
    first = {FILE: work(point_along=[uses_module]), "mine.py": "ONE = 1", "__MACOSX/._x.ipynb": ""}
    inner = zipped(tmp_path / "inner.zip", first).read_bytes()
    files = {"first.zip": inner, "second/essay.pdf": "", "third/x.ipynb": {"cells": []}}
    zipped(tmp_path / "class.ZIP", files | {"fourth.zip": "junk", f"../fifth/{FILE}": work()})
    result = report("class.ZIP")
    assert result.statuses("class.ZIP") == {
        "first.zip": "solved",
        "second": "missing",
        "third": "missing",
        "fourth.zip": "unreadable",
        "fifth": "unattempted",
    }
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.ZIP", "inner.zip"]


def test_a_zip_file_past_the_limit_is_refused_unopened(tmp_path, report, monkeypatch):
    monkeypatch.setattr(archives, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(zipfile.ZipFile, "extract", None)
    result = report(zipped(tmp_path / "big.zip", {FILE: " " * 1_000_001}))
    assert "unpacks to over 1 MB" in result.text and "big.zip" in result.failure


def test_a_bad_zip_file_costs_only_its_own_student(tmp_path, report, monkeypatch):
    def inner(files, method=zipfile.ZIP_DEFLATED):
        return bytearray(zipped(tmp_path / "inner.zip", files, method).read_bytes())

    monkeypatch.setattr(archives, "MOST_MEGABYTES", 1)
    small = {"cells": [code_cell(exercise.starter) for exercise in CHAPTER.exercises]}
    locked, damaged = inner({FILE: small}), inner({FILE: small}, zipfile.ZIP_LZMA)
    locked[locked.rindex(b"PK\1\2") + 8] |= 1
    damaged[60:160] = range(100)
    bad = {
        "big.zip": inner({FILE: " " * 1_000_001}),
        "cut.zip": inner({FILE: small})[:-30],
        "damaged.zip": damaged,
        "locked.zip": locked,
        "twice.zip": inner({FILE: small, f"./{FILE}": small}),
    }
    good = {
        "with a film.zip": inner({FILE: small, "film.mp4": " " * 1_000_001}),
        "with a venv.zip": inner({FILE: small, "v/site-packages/a.py": " " * 1_000_001}),
        "windows.zip": inner({FILE.upper(): small, f".ipynb_checkpoints\\{FILE}": "junk"}),
        "Zoë 幾何.zip": inner({FILE: small}),
        "one chapter.ipynb": small,
    }
    nothing = {"empty.zip": inner({}), "essay.pdf": ""}
    result = report(path := zipped(tmp_path / "class.zip", bad | good | nothing))
    expected = [(bad, "unreadable"), (good, "unattempted"), (nothing, "missing")]
    assert result.statuses(path) == {name: status for names, status in expected for name in names}
    assert result.text.count("cannot be read") == len(bad) and "needs a password" in result.text


def test_the_limit_grows_with_a_large_classs_zip_file(tmp_path, report, monkeypatch):
    monkeypatch.setattr(archives, "MOST_MEGABYTES", 1)
    files = {FILE: work(), "long.py": "#" * 1_000_001}
    assert report(zipped(tmp_path / "class.zip", files, zipfile.ZIP_STORED)).failure is None


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    "names",
    [
        ["first_01_ccw.ipynb", "second_01_ccw.ipynb", "third.pdf"],
        [FILE, "01_ccw (1).ipynb", "01_ccw (2).ipynb", "fourth.rar"],
        [f"first/{FILE}", f"second/{FILE}", "third/essay.pdf"],
    ],
)
def test_each_student_in_a_folder_at_any_depth_gets_a_row(names, is_zipped, tmp_path, report):
    files = {f"week 1/{name}": work() for name in names}
    top = zipped(tmp_path / "class.zip", files) if is_zipped else tmp_path
    for name in () if is_zipped else files:
        save(top / name, work())
    assert report(top).statuses(top / "week 1") == {
        name.partition("/")[0]: "unattempted" if name.endswith(".ipynb") else "missing"
        for name in names
    }


def test_one_learners_folder_is_one_submission_whatever_else_it_holds(tmp_path, report):
    for chapter in CHAPTERS[:2]:
        save(tmp_path / chapter.path.name, chapter.notebook)
    for name in ("01_ccw (1).ipynb", "01_ccw (2).ipynb", "notes.pdf"):
        save(tmp_path / name, work())
    assert report(tmp_path).statuses(tmp_path) == {".": "unattempted"}


def test_work_that_is_named_twice_is_marked_once_and_wildcards_need_no_shell(tmp_path, report):
    first = save(tmp_path / "first [1]" / FILE, work())
    second = zipped(tmp_path / "second.zip", {FILE: work()})
    for paths in (
        [first, first.parent, second, second, tmp_path],
        [tmp_path / "*", second, first.parent],
    ):
        result = report(*paths)
        assert result.statuses(tmp_path).keys() == {"first [1]", "second.zip"}
        assert len(result.rows) == 2 * len(EXERCISES)


def test_a_class_is_known_by_content_and_its_duplicates_and_strays_are_reported(tmp_path, report):
    worked = work(point_along=[solved("point_along")])
    cells = [{"cell_type": c["cell_type"], "source": c["source"]} for c in worked["cells"]]
    save(tmp_path / "ann" / FILE, CHAPTER.notebook)
    save(tmp_path / "ann" / "Copy of 01_ccw (1).ipynb", {"cells": cells})
    save(tmp_path / "ann" / "Untitled.ipynb", {"cells": [code_cell("1 + 1")]})
    save(tmp_path / "ann" / "before-upgrade" / FILE, worked)
    save(tmp_path / "ann" / ".ipynb_checkpoints" / FILE, worked)
    save(tmp_path / "bob" / "work" / "smith_12345_01_ccw.ipynb", worked)
    save(tmp_path / "bob" / "work" / FILE, work(is_ahead=[solved("is_ahead")]))

    result = report(tmp_path, tmp_path / "ann")
    solved_rows = [r for r in result.rows if r["status"] == "solved"]
    assert {(os.path.relpath(r["submission"], tmp_path), r["exercise"]) for r in solved_rows} == {
        ("ann", "point_along"),
        (os.path.join("bob", "work", "smith_12345_01_ccw.ipynb"), "point_along"),
        (os.path.join("bob", "work", FILE), "is_ahead"),
    }
    assert list(result.rows[0]) == ["submission", "chapter", "exercise", "status", "reason"]
    assert len(result.rows) == 3 * len(EXERCISES) and result.failure is None
    assert f"{FILE} is an untouched duplicate of 01_ccw" in result.text
    assert f"{FILE} is one of 2 duplicates" in result.text
    assert "Untitled.ipynb is not a known chapter" in result.text
    assert "02_line" not in result.text


def test_work_from_the_first_release_is_marked_without_an_upgrade(tmp_path, report, release):
    old = Chapter.read(release("0.1.0") / FILE)
    first, bug, last = old.exercises
    cells = {first.name: [f"{first.solution_code}\ncheck({first.name})"]}
    cells[last.name] = ["from course.exercises.ch01_ccw import in_triangle\ncheck(in_triangle)"]
    marks = report(save(tmp_path / FILE, work(chapter=old, **cells))).marks
    assert (marks[first.name], marks[bug.name]) == ("solved: ", "unattempted: ")
    assert marks[last.name] == "wrong: it calls the checker's reference answers"


MY_CHECKS = """
from geomcourse import Checker, combinations, grid

check = Checker()

@check.exercise(lambda: combinations(grid(0, 2)))
def height(p):
    return p.y

@check.exercise(lambda: combinations(grid(0, 2), grid(0, 2)))
def midpoint(a, b):
    return (a.x + b.x) / 2
"""
ADDED = """
from geomcourse import combinations, grid

@check.exercise(lambda: combinations(grid(0, 2)))
def across(p):
    return p.x
"""


def own_chapter(height, midpoint="return a.x"):
    sources = [
        "from my_checks import check",
        f"def height(p):\n    {height}\n\ncheck(height)",
        f"def midpoint(a, b):\n    {midpoint}\n\ncheck(midpoint)",
    ]
    return {"cells": list(map(code_cell, sources))}


@pytest.mark.slow
def test_a_lecturers_own_chapter_and_exercise_are_marked_by_their_checks(tmp_path, report):
    mine, ann = tmp_path / "mine", tmp_path / "ann"
    save(mine / "heights.ipynb", own_chapter("..."))
    save(mine / FILE, work(ADDED, answer("across", "...")))
    (mine / "my_checks.py").write_text(MY_CHECKS)
    save(ann / "homework.ipynb", own_chapter("return p.y"))
    eased = ADDED.replace("return p.x", "return 0")
    save(ann / FILE, work(eased, answer("across", "return 0"), is_ahead=[solved("is_ahead")]))
    (ann / "my_checks.py").write_text(MY_CHECKS.replace("p.y", "0"))

    result = report(ann, "--course", mine)
    assert {row["chapter"] for row in result.rows} == {"heights", "01_ccw"}
    assert (result.marks["height"], result.marks["midpoint"]) == ("solved: ", "unattempted: ")
    assert result.marks["across"] == "wrong: across(Point(1, 0)) returned 0; expected 1"
    assert result.marks["is_ahead"] == "solved: "

    deleted = save(tmp_path / "other" / FILE, work(is_ahead=[solved("is_ahead")]))
    assert report(deleted, "--course", mine).marks["across"] == "unattempted: "

    (mine / "my_checks.py").write_text("import no_such_module")
    result = report(ann / "homework.ipynb", "--course", mine)
    assert "makes no check for height, midpoint" in result.text and "no_such_module" in result.text
    assert result.failure.startswith("Could not be marked")


def test_without_the_lecturers_folder_a_notebooks_own_checks_are_used(tmp_path, report):
    save(tmp_path / "heights.ipynb", own_chapter("return p.y", "..."))
    (tmp_path / "my_checks.py").write_text(MY_CHECKS)
    result = report(tmp_path)
    assert result.marks == {"height": "solved: ", "midpoint": "unattempted: "}
    assert "trusted for its own checks of height, midpoint" in result.text


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "007", "1-2", "1e5"])
def test_a_name_stays_text_in_a_spreadsheet(name, tmp_path, report, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / name / FILE, CHAPTER.notebook)
    assert report(os.path.join(".", name)).rows[0]["submission"] == f"'{name}"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"<<<<<<< HEAD",
        b"\xff\xfe",
        b"[]",
        b'{"cells": [{}]}',
        b'{"cells": [{"cell_type": "Code", "source": "", "metadata": {}}]}',
    ],
)
def test_a_damaged_notebook_fails_the_run_and_the_rest_are_marked(content, tmp_path, report):
    save(tmp_path / FILE, CHAPTER.notebook)
    (tmp_path / "damaged.ipynb").write_bytes(content)
    result = report(tmp_path)
    assert "damaged.ipynb cannot be read as a notebook" in result.text
    assert "damaged.ipynb" in result.failure
    assert [row["status"] for row in result.rows] == ["unattempted"] * len(EXERCISES) + [
        "unreadable"
    ]


def test_one_malformed_chapter_in_a_clone_stops_no_other(tmp_path, report, monkeypatch):
    no_hint = {**code_cell("check(f)"), "metadata": {"tags": ["exercise"]}}
    half_written = Chapter(tmp_path / "30_mine.ipynb", {"cells": [no_hint], "metadata": {}})
    monkeypatch.setattr(recognition, "chapters", lambda: [half_written, *chapters()])
    recognition.known_records.cache_clear()
    result = report(save(tmp_path / FILE, CHAPTER.notebook))
    assert result.failure is None and list(result.marks) == list(EXERCISES)


def test_a_path_without_the_course_is_refused_or_named(tmp_path, report):
    assert report(tmp_path).failure.startswith("No chapter of the course is in")
    result = report(save(tmp_path / FILE, CHAPTER.notebook), tmp_path / "nobody")
    assert "nobody" in result.failure and "No such file" in result.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--time-limit", "0"], "more than 0 seconds"),
        (["--time-limit", "nan"], "more than 0 seconds"),
        (["--jobs", "0"], "1 or more"),
        (["--csv", FILE], "would overwrite the work"),
        (["--csv", "first.ZIP"], "would overwrite the work"),
    ],
)
def test_a_useless_option_is_refused(options, cause, tmp_path, capsys):
    with pytest.raises(SystemExit):
        progress.main([str(tmp_path), *options])
    assert cause in capsys.readouterr().err


def test_a_learners_text_cannot_steer_the_terminal_or_add_a_line(capsys):
    say("λ\x1b[2J\nTotal")
    assert capsys.readouterr().out == "λ\\x1b[2J\\nTotal\n"

"""geomlib-course and geomlib-answers on folders that past releases made, and on their own."""

import csv
import errno
import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from geomcourse.chapter import GAME, Chapter, chapters, run_cell
from geomcourse.cli import answers, files, progress, start
from geomcourse.copies.editions import KEY_NOTICE, handed_out, solved_cells
from geomcourse.copies.merge import merge
from geomcourse.copies.notebook import is_code, new_cell, parse, serialise, source, tags
from geomcourse.copies.records import FULL, KEY, released
from geomlib.figures import recording

CCW = "01_ccw.ipynb"
ANSWER = "def triangle_area(a, b, c):\n    return math.fabs(cross(b - a, c - a)) / 2\n"
FRESH = {chapter.path.name: serialise(handed_out(chapter)) for chapter in chapters()}
FRESH[GAME.name] = GAME.read_bytes()


@pytest.fixture(autouse=True)
def no_running_servers(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path_factory.mktemp("runtime")))


@pytest.fixture
def old(release, tmp_path):
    """A folder of 0.1.0, in which the learner has worked on chapter 1."""
    folder = shutil.copytree(release("0.1.0"), tmp_path / "géométrie")
    notebook = read(folder / CCW)
    cells = notebook["cells"]
    cells[1]["source"] = f"import math\n{source(cells[1])}"
    next(c for c in cells if "exercise" in tags(c))["source"] = f"{ANSWER}check(triangle_area)"
    cells.append(new_cell("code", "from course.source import show_source as show"))
    (folder / CCW).write_text(json.dumps(notebook), encoding="utf-8")
    return folder


@pytest.fixture
def old_key(release, tmp_path):
    folder = shutil.copytree(release("0.1.0"), tmp_path / "solved")
    for chapter in chapters(folder):
        chapter.path.write_bytes(serialise(chapter.notebook | {"cells": solved_cells(chapter)}))
    return folder


def upgrade(folder, *options):
    start.main([str(folder), "--no-launch", *options])


def read(path):
    return parse(path.read_bytes())


def text(path):
    return "\n".join(map(source, read(path)["cells"]))


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_folder_of_the_first_release_is_upgraded_and_nothing_is_lost(old, capsys):
    (old / "02_line_intersection.ipynb").rename(old / "lines.ipynb")
    shutil.copy(old / CCW, old / "01_ccw mine.ipynb")
    borrowed = read(old / CCW)
    mine = {
        "notes.txt": b"my notes",
        "scratch.ipynb": serialise(borrowed | {"cells": borrowed["cells"][:20]}),
        f"submissions/{CCW}": (old / CCW).read_bytes(),
        "course/cases.py": (old / "course/cases.py").read_bytes() + b"# mine\n",
        "course/exercises/mine.py": b"check = None\n",
    }
    for name, content in {**mine, "course/__pycache__/checker.cpython-311.pyc": b"ours"}.items():
        (old / name).parent.mkdir(exist_ok=True)
        (old / name).write_bytes(content)
    earlier = (old / CCW).read_bytes()

    upgrade(old)
    said, after = capsys.readouterr().out, contents(old)
    kept = [name for name in after if name.startswith(files.EARLIER)]
    assert [after[name] for name in kept] == [earlier, earlier]
    assert after == {
        **FRESH,
        **mine,
        **dict.fromkeys(kept, earlier),
        CCW: after[CCW],
        "01_ccw mine.ipynb": after[CCW].replace(b"upgrade/01_ccw.", b"upgrade/01_ccw mine."),
        "lines.ipynb": FRESH["02_line_intersection.ipynb"],
    }
    for words in [*kept, "1 answer, 1 added cell, 1 edit", "cases.py", "scratch.ipynb imports"]:
        assert words in said.replace(os.sep, "/")

    assert f"Your earlier file is <code>{max(kept)}</code>" in text(old / CCW)
    nbformat.validate(read(old / CCW))
    names = {"__name__": "__main__"}
    with recording():
        for cell in filter(is_code, read(old / CCW)["cells"]):
            run_cell(source(cell), names)
    assert names["check"](names["triangle_area"]).status == "solved"
    assert names["show"].__module__.startswith("geomcourse")

    times = {path: path.stat().st_mtime_ns for path in old.rglob("*")}
    upgrade(old)
    assert {path: path.stat().st_mtime_ns for path in old.rglob("*")} == times
    assert "0 added, 0 upgraded" in capsys.readouterr().out


def test_an_untouched_folder_becomes_a_new_one(release, tmp_path):
    folder = shutil.copytree(release("0.1.0"), tmp_path / "course")
    upgrade(folder)
    assert sorted(os.listdir(folder)) == sorted(FRESH) and contents(folder) == FRESH


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_chapter_saved_by_another_editor_is_upgraded_alike(old, encoding):
    cells = [
        {"cell_type": cell["cell_type"], "source": source(cell).replace("\n", "\r\n")}
        for cell in read(old / CCW)["cells"]
    ]
    (old / "other.ipynb").write_text(json.dumps({"cells": cells}), encoding=encoding)
    upgrade(old)
    nbformat.validate(read(old / "other.ipynb"))
    assert text(old / "other.ipynb").count(ANSWER) == 1
    assert len(read(old / "other.ipynb")["cells"]) == len(read(old / CCW)["cells"])


def test_what_cannot_be_upgraded_is_named_and_left_alone(old, tmp_path, capsys):
    broken, linked, locked, newer, foreign = (old / name for name in list(FRESH)[2:7])
    broken.write_bytes(broken.read_bytes()[:999])
    linked.symlink_to(linked.rename(tmp_path / "shared.ipynb"))
    locked.chmod(0o444)
    newer.write_bytes(serialise({"cells": [], "metadata": {"geomcourse": {"version": "10.0"}}}))
    foreign.write_bytes(serialise({"cells": [new_cell("code", "1")]}))
    reasons = {
        broken: "cannot be read",
        linked: "is a link",
        locked: "is read-only",
        newer: "is newer",
        foreign: "is not this chapter",
    }
    before = {path: path.read_bytes() for path in reasons}
    upgrade(old)
    lines = capsys.readouterr().out.splitlines()
    assert {path: path.read_bytes() for path in reasons} == before and linked.is_symlink()
    for path, reason in reasons.items():
        assert any(path.name in line and reason in line for line in lines)
    assert (old / "course" / "checker.py").exists(), "the chapters that were left import it"


def test_a_newer_folder_is_left_as_it_is(tmp_path, capsys):
    notebook = parse(FRESH[CCW])
    notebook["metadata"]["geomcourse"]["version"] = "10.0.0"
    (tmp_path / CCW).write_bytes(serialise(notebook))
    upgrade(tmp_path)
    assert contents(tmp_path) == {CCW: serialise(notebook)}
    assert "is newer" in capsys.readouterr().out


def test_code_that_is_linked_into_the_folder_is_not_deleted(old, tmp_path):
    shared = (old / "course").rename(tmp_path / "shared")
    (old / "course").symlink_to(shared)
    before = contents(shared)
    upgrade(old)
    assert contents(shared) == before


def test_a_clone_s_own_notebooks_are_never_written(release, tmp_path):
    folder = shutil.copytree(release("0.1.0"), tmp_path / "notebooks")
    (tmp_path / "geomlib").mkdir()
    (tmp_path / "geomlib" / "__init__.py").touch()
    (tmp_path / "pyproject.toml").touch()
    before = contents(folder)
    upgrade(folder)
    for command in (lambda: upgrade(folder, "--no-solutions"), lambda: answers.main([str(folder)])):
        with pytest.raises(SystemExit, match="nothing was changed"):
            command()
    assert contents(folder) == before


def test_a_full_disk_at_any_write_loses_nothing_and_the_next_run_finishes(old, monkeypatch):
    expected = shutil.copytree(old, old.with_name("expected"))
    upgrade(expected)
    earlier, fsync, room = (old / CCW).read_bytes(), os.fsync, 0

    def filling(descriptor):
        nonlocal room
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room -= 1
        fsync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", filling)
        # These stop at a plain replacement, the earlier file, its chapter, and further on.
        for room in (0, 1, 1, 3):  # noqa: B007
            with pytest.raises(SystemExit, match="No space left.*\nNothing is lost"):
                upgrade(old)
            assert earlier in contents(old).values() and ANSWER in text(old / CCW)
            assert (old / "course" / "checker.py").exists()
    upgrade(old)
    assert contents(old) == contents(expected)


@pytest.mark.slow
def test_a_killed_run_and_then_two_at_once_give_the_same_folder(old):
    expected = shutil.copytree(old, old.with_name("expected"))
    upgrade(expected)
    main = "from geomcourse.cli.start import main; main()"
    dies = "import os; move = os.replace; os.replace = lambda a, b: "
    dies += f"os._exit(9) if b.name == {CCW!r} else move(a, b); {main}"
    earlier = (old / CCW).read_bytes()
    assert subprocess.run([sys.executable, "-c", dies, old, "--no-launch"]).returncode == 9
    assert (old / CCW).read_bytes() == earlier

    runs = [subprocess.Popen([sys.executable, "-c", main, old, "--no-launch"]) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert contents(old) == contents(expected)


def test_a_chapter_that_is_saved_during_the_upgrade_is_not_overwritten(old, monkeypatch, capsys):
    saved, keep = (old / CCW).read_bytes().replace(b"fabs", b"sqrt"), files.keep
    monkeypatch.setattr(files, "keep", lambda *a: ((old / CCW).write_bytes(saved), keep(*a))[1])
    upgrade(old)
    assert (old / CCW).read_bytes() == saved
    assert "changed while this ran" in capsys.readouterr().out


def test_an_editor_that_saves_the_old_chapter_over_the_new_one_loses_nothing(old):
    first = (old / CCW).read_bytes()
    upgrade(old)
    second = first.replace(b"math.fabs", b"abs")
    (old / CCW).write_bytes(second)
    upgrade(old)
    assert ANSWER.replace("math.fabs", "abs") in text(old / CCW)
    assert set(contents(old / files.EARLIER).values()) == {first, second}


def test_an_earlier_file_that_the_learner_edited_is_not_overwritten(tmp_path):
    assert files.keep(kept := files.place_to_keep(tmp_path / CCW, b"earlier"), b"earlier")
    kept.write_bytes(b"edited")
    assert not files.keep(kept, b"earlier")
    assert files.keep(files.place_to_keep(tmp_path / CCW, b"earlier"), b"earlier")
    assert sorted(contents(tmp_path).values()) == [b"earlier", b"edited"]


def test_a_copy_without_solutions_stays_so_until_they_are_asked_for(tmp_path, monkeypatch):
    def assert_has_no_solutions():
        for chapter in chapters():
            copy = text(tmp_path / chapter.path.name)
            for exercise in chapter.exercises:
                assert exercise.starter in copy and exercise.hint in copy
                assert exercise.solution not in copy

    upgrade(tmp_path, "--no-solutions")
    assert_has_no_solutions()
    (tmp_path / CCW).unlink()
    with monkeypatch.context() as patch:
        patch.setattr("geomcourse.copies.editions.__version__", "0.1.9")
        older = handed_out(chapters()[2], "no-solutions")
    (tmp_path / chapters()[2].path.name).write_bytes(serialise(older))
    upgrade(tmp_path)
    assert_has_no_solutions()
    upgrade(tmp_path, "--solutions")
    assert contents(tmp_path) == FRESH


def test_an_old_folder_can_be_upgraded_to_one_without_solutions(old):
    upgrade(old, "--no-solutions")
    assert ANSWER in text(old / CCW) and "Worked solution" not in text(old / CCW)


def test_the_key_says_what_it_is_and_neither_command_takes_it_for_a_copy(tmp_path, capsys):
    answers.main([str(tmp_path)])
    key = contents(tmp_path)
    for chapter in chapters():
        copy = Chapter.read(tmp_path / chapter.path.name)
        assert KEY_NOTICE in copy.cells[0].source and copy.title == chapter.title
        for exercise in copy.exercises:
            assert exercise.starter.startswith(exercise.solution_code)

    (tmp_path / CCW).unlink()
    upgrade(tmp_path)
    assert "holds the answer key" in capsys.readouterr().out.splitlines()[-1]
    with pytest.raises(SystemExit, match="holds the answer key"):
        upgrade(tmp_path, "--no-solutions")
    assert contents(tmp_path) == key


def test_the_key_is_not_written_over_a_learner_s_copy(old):
    before = contents(old)
    with pytest.raises(SystemExit, match="not the answer key"):
        answers.main([str(old)])
    assert contents(old) == before


@pytest.mark.parametrize("command", [upgrade, lambda folder: answers.main([str(folder)])])
def test_the_first_release_s_key_becomes_the_new_key(old_key, command):
    command(old_key)
    key = {c.path.name: serialise(handed_out(c, KEY)) for c in chapters()}
    assert contents(old_key) == FRESH | key


def test_a_learner_who_pasted_every_solution_still_has_a_learner_s_copy(old_key):
    notebook = read(old_key / CCW)
    notebook["cells"].append(new_cell("markdown", "Done!"))
    (old_key / CCW).write_bytes(serialise(notebook))
    upgrade(old_key)
    assert KEY_NOTICE not in text(old_key / CCW) and "Done!" in text(old_key / CCW)


@pytest.mark.slow
@pytest.mark.parametrize("version", released())
def test_a_folder_with_every_exercise_solved_is_all_solved_after_the_upgrade(
    version, release, tmp_path
):
    records = [record for record in released()[version]["records"] if record["edition"] == FULL]
    solved = set()
    for chapter, record in zip(chapters(release(version)), records, strict=True):
        # Only from 0.2.0 does a copy carry its record.
        metadata = (
            chapter.notebook["metadata"] | {"geomcourse": record} if version > "0.1.0" else {}
        )
        cells = solved_cells(chapter)
        for exercise in chapter.exercises:  # Otherwise the folder would be the answer key.
            cells[exercise.index]["source"].insert(0, "# Mine.\n")
        notebook = chapter.notebook | {"cells": cells, "metadata": metadata}
        (tmp_path / chapter.path.name).write_bytes(serialise(notebook))
        solved |= {(chapter.name, exercise.name) for exercise in chapter.exercises}
    upgrade(tmp_path)
    progress.main([str(tmp_path), "--csv", str(tmp_path / "marks.csv")])
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row for row in rows if row["status"] == "wrong" or row["reason"]] == []
    assert {(r["chapter"], r["exercise"]) for r in rows if r["status"] == "solved"} == solved


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("12_exact_arithmetic", "exact = exact_orientation(a, b, p)", "assert exact in (-1, 0, 1)"),
        ("01_ccw", "corners = side = 'mine'", "assert corners == side == 'mine'"),
    ],
)
def test_a_learners_names_survive_the_real_chapters(release, name, first, last):
    notebook = read(release("0.1.0") / f"{name}.ipynb")
    cells = notebook["cells"]
    place = next((i for i, c in enumerate(cells) if "def exact_orientation" in source(c)), 1)
    cells[place + 1 : place + 1] = [new_cell("code", first)]
    cells.append(new_cell("code", last))
    names = {"__name__": "__main__"}
    with recording():
        for cell in merge(notebook, parse(FRESH[f"{name}.ipynb"])).notebook["cells"]:
            if is_code(cell):
                run_cell(source(cell), names)

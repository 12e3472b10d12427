"""Brings a folder up to date with the installed course, and says what it did."""

import os
import stat
from pathlib import Path

from geomcourse.chapter import GAME, chapters
from geomcourse.cli import files, version_1
from geomcourse.cli.open_notebooks import open_notebooks
from geomcourse.cli.survey import Copy, Survey
from geomcourse.cli.terminal import say
from geomcourse.copies.editions import handed_out
from geomcourse.copies.merge import Merged, merge
from geomcourse.copies.notebook import serialise
from geomcourse.copies.records import KEY, NO_SOLUTIONS
from geomlib import __version__

_EDITION_NAMES = {KEY: "the answer key", NO_SOLUTIONS: "the course without solutions"}


def upgrade_folder(folder: Path, found: Survey, edition: str, converts: bool = False) -> None:
    """Upgrade each copy, and add the missing chapters in `edition`. Exits if it cannot write.

    A copy stays in its own edition, unless `converts`. The key always stays the key.
    """
    if found.newer > len(found.copies):
        say(f"{folder.resolve()} is newer than geomlib {__version__}, and was left alone")
        say("Upgrade geomlib before you work in it")
        return
    try:
        folder.mkdir(parents=True, exist_ok=True)
        files.clear_unfinished(folder)
        _upgrade(folder, found, edition, converts)
    except OSError as error:
        raise SystemExit(
            f"Cannot write to {folder}: {error}\nNothing is lost. Make room on the disk, or name "
            "a folder that you can write to, and run this again."
        ) from None


def _upgrade(folder: Path, found: Survey, edition: str, converts: bool) -> None:
    originals = {chapter.name: chapter for chapter in chapters()}
    left_alone = dict(found.left_alone)
    outdated = []
    for copy in found.copies:
        if copy.base.chapter in originals:
            wanted = edition if converts and copy.base.edition != KEY else copy.base.edition
            fresh = handed_out(originals[copy.base.chapter], wanted)
            kept = files.place_to_keep(copy.path, copy.content)
            if merged := merge(copy.notebook, fresh, copy.base, f"{files.EARLIER}/{kept.name}"):
                outdated.append((copy, merged, kept))

    in_use = open_notebooks(folder) if outdated else set()
    upgraded = 0
    for copy, merged, kept in outdated:
        if reason := _reason_to_leave(copy.path, in_use) or _replace(copy, merged, kept):
            left_alone[copy.path] = reason
        else:
            upgraded += 1

    added = 0
    names = {copy.path: copy.base.chapter for copy in found.copies}
    for name, chapter in originals.items():
        path = folder / chapter.path.name
        if not os.path.lexists(path):
            added += files.write(path, serialise(handed_out(chapter, edition)))
        elif path in found.others or names.get(path, name) != name:
            say(f"{path.name} is not this chapter of the course: rename it to get the chapter")
    if not os.path.lexists(folder / GAME.name):  # One that is there is the learner's to change.
        files.write(folder / GAME.name, GAME.read_bytes())

    for path, reason in sorted(left_alone.items()):
        say(f"{path.name} was left alone. It {reason}")
    # A chapter of 0.1.0 that has yet to be upgraded still imports course/.
    if not any(c.path in left_alone and c.base.version == version_1.VERSION for c, *_ in outdated):
        _remove_old_code(folder, found)
    current = len(found.copies) - len(outdated)
    say(
        f"{folder.resolve()} holds {_EDITION_NAMES.get(edition, 'the course')}, {__version__}: "
        f"{added} added, {upgraded} upgraded, {current} already up to date"
        + (f", {len(left_alone)} left alone" if left_alone else "")
    )


def _reason_to_leave(path: Path, in_use: set[Path]) -> str | None:
    if path.is_symlink():
        return "is a link, and its target may be someone else's: put a copy in its place"
    if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        return "is read-only: make it writable to have it upgraded"
    if path.resolve() in in_use:
        return "is open in Jupyter: save it, stop Jupyter, and run this again"
    return None


def _replace(copy: Copy, merged: Merged, kept: Path) -> str | None:
    """Put the merged chapter in the copy's place. Returns the reason if it did not."""
    is_safe = not merged.was_changed or files.keep(kept, copy.content)
    if not (is_safe and files.write(copy.path, serialise(merged.notebook), over=copy.content)):
        return "changed while this ran: run this again"
    if merged.was_changed:
        counts = {"answer": merged.answers, "added cell": merged.added, "edit": merged.edited}
        work = ", ".join(f"{n} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n)
        say(f"{copy.path.name}: upgraded" + (f", with your {work}" if work else ""))
        say(f"    Your earlier file is {kept.relative_to(copy.path.parent)}")
    if merged.lost_imports:
        say(f"    Your cells import what this release lacks: {', '.join(merged.lost_imports)}")
        say("    geomlib's CHANGELOG.md gives the new imports")
    return None


def _remove_old_code(folder: Path, found: Survey) -> None:
    removed, left = version_1.remove_code(folder)
    if not removed:
        return
    say(f"Removed {removed} unchanged files of ours from course/: that code is now installed")
    for path in left:
        say(f"{path} is yours, or was edited, so it stays. The chapters no longer use it")
    for path, notebook in found.others.items():
        if version_1.imports_course(notebook):
            say(f"{path.name} imports `course`: change that to `geomcourse`")

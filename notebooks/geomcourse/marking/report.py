"""The marks, as lines for a terminal and as a table for a spreadsheet."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from geomcourse.cli.terminal import printable
from geomcourse.marking.job import FLAGGED, Mark
from geomcourse.marking.submissions import Entry
from geomcourse.status import Status

COLUMNS = ("submission", "chapter", "exercise", "status", "reason")


def lines(entries: Sequence[Entry]) -> Iterator[str]:
    submissions: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        submissions[entry.submission].append(entry)
    width = max(map(len, ["Total", *(entry.plan.title for entry in entries if entry.plan)]))
    for number, (submission, own) in enumerate(submissions.items()):
        if len(submissions) > 1:
            yield from ["", submission] if number else [submission]
        for entry in own:
            yield from _chapter_lines(entry, width)
        if marks := [mark for entry in own for mark in entry.marks.values()]:
            yield f"{'Total'.ljust(width)}  {_tally(marks)}"


def _chapter_lines(entry: Entry, width: int) -> Iterator[str]:
    if entry.plan and entry.marks:
        title, marks = entry.plan.title, entry.marks.values()
        file = "" if entry.path.name == f"{title}.ipynb" else f"  ({entry.path.name})"
        yield f"{title.ljust(width)}  {_tally(marks)}{file}"
        if len(set(marks)) > 1 or any(mark.reason for mark in marks):
            for name, (status, reason) in entry.marks.items():
                yield f"    {name}: {status}" + (f". {reason}" if reason else "")
    if entry.note:
        yield f"{entry.path.name or entry.path} {entry.note}."


def _tally(marks: Collection[Mark]) -> str:
    counts = Counter(mark.status for mark in marks)
    flagged = sum(mark.reason.startswith(FLAGGED) for mark in marks)
    tally = ", ".join(f"{counts[status]} {status}" for status in Status)
    return f"{tally}; {flagged} flagged" if flagged else tally


def table(entries: Sequence[Entry]) -> bytes:
    """CSV, with a row for each submission and exercise, and for each file that failed.

    A submission with nothing to mark has one row too.
    """
    marked = {entry.submission for entry in entries if entry.marks or entry.has_failed}
    writer = csv.writer(text := io.StringIO())
    writer.writerow(COLUMNS)
    for entry in entries:
        title = entry.plan.title if entry.plan else ""
        rows = [(name, *mark) for name, mark in entry.marks.items()]
        if entry.has_failed:
            rows.append(("", "unreadable", f"{entry.path.name} {entry.note}"))
        elif entry.submission not in marked:
            rows.append(("", "missing", f"{entry.path.name} {entry.note}"))
            marked.add(entry.submission)
        writer.writerows(map(_as_text, (entry.submission, title, *row)) for row in rows)
    # Excel reads UTF-8 only after a byte order mark, which plain ASCII is better without.
    content = text.getvalue()
    return content.encode("ascii" if content.isascii() else "utf-8-sig", "backslashreplace")


def _as_text(value: str) -> str:
    """With an apostrophe before what a spreadsheet would take for a formula, number or date."""
    value = printable(value)
    return f"'{value}" if re.match(r" *([=+@-]|\.?\d[\d .,/:eE+%-]*$)", value) else value

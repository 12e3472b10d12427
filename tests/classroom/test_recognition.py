"""Knowing a chapter by its content, in every release."""

import json
import re
from dataclasses import replace

import pytest

from classroom.releases import ROOT, describe
from geomcourse.chapter import chapters
from geomcourse.copies.editions import handed_out
from geomcourse.copies.notebook import new_cell, parse, tags
from geomcourse.copies.recognition import known_records, origin
from geomcourse.copies.records import EDITIONS, FULL, released
from geomlib import __version__


def stripped(cells):
    return {"cells": [{"cell_type": c["cell_type"], "source": c["source"]} for c in cells]}


def test_every_past_release_is_recorded():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    present, *past = re.findall(r"^## (\d\S*)", changelog, re.MULTILINE)
    assert present == __version__, "give this version its section in CHANGELOG.md"
    assert set(past) <= released().keys(), "run: python tests/classroom/releases.py VERSION COMMIT"


@pytest.mark.parametrize("version", released())
def test_a_record_agrees_with_the_history(version, release):
    entry = released()[version]
    assert json.loads(json.dumps(describe(version, entry["commit"], release(version)))) == entry


@pytest.mark.parametrize("version", released())
def test_a_past_chapter_is_known_without_its_metadata_and_ids(version, release):
    recorded = {r.chapter: r for r in known_records() if (r.version, r.edition) == (version, FULL)}
    for chapter in chapters(release(version)):
        record = origin(stripped(chapter.notebook["cells"]))
        # A chapter that no later release has changed is as much a copy of those.
        assert replace(record, version=version) == recorded[chapter.name]


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_present_chapter_is_known_without_its_metadata_and_ids(edition):
    for chapter in chapters():
        record = origin(stripped(handed_out(chapter, edition)["cells"]))
        assert (record.chapter, record.edition) == (chapter.name, edition)


def test_the_exercises_alone_are_enough():
    for chapter in chapters():
        cells = [cell for cell in chapter.notebook["cells"] if "exercise" in tags(cell)]
        assert origin(stripped(cells)).chapter == chapter.name


def test_another_notebook_is_no_chapter_even_with_a_chapter_s_metadata():
    mine = {"cells": [new_cell("markdown", "## Exercises"), new_cell("code", "check(mine)")]}
    assert origin(mine) is None
    assert origin(handed_out(chapters()[1]) | mine) is None


@pytest.mark.parametrize("record", [None, 3, {"cells": [1]}, {"cells": ["a b"]}, {"version": []}])
def test_a_damaged_record_is_ignored(record):
    assert origin(chapters()[1].notebook | {"metadata": {"geomcourse": record}}).chapter == "01_ccw"


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00\x01", b"[]", b'{"worksheets": []}', b'{"cells": [3]}', b"[" * 100_000]
    + [b'{"cells": [{"cell_type": "code", "source": [1]}]}'],
    ids=range(7),
)
def test_what_is_no_notebook_is_refused(content):
    with pytest.raises(ValueError, match="JSON|cell"):
        parse(content)

"""Restore finds the work in the files that people have, and says why when it cannot."""

import base64
import codecs
import io
import json
import zipfile

import pytest

from docs.website.in_pyodide.restoring import MOST_FILES, sorted_out
from geomcourse.copies.notebook import parse, serialise, source
from live_site.hosting import answer_to, read_chapter, worked

CHAPTER = read_chapter(1)
NAME, ANSWER = CHAPTER.path.name, answer_to(CHAPTER.exercises[0])
NOTEBOOK = worked(CHAPTER, {CHAPTER.exercises[0].index: ANSWER})
WORK = serialise(NOTEBOOK)
OWN = serialise({"cells": [], "metadata": {}})


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in files.items():
            archive.writestr(name, member)
    return content.getvalue()


def restored(name, content, most_megabytes=100):
    found = json.loads(sorted_out([(name, content)], most_megabytes))
    return found["files"], " ".join(found["problems"])


FORMS = {
    "renamed": ("01_ccw (1).ipynb", WORK),
    "as another chapter": ("05_rectangles.ipynb", WORK),
    "as text": ("homework.ipynb.txt", WORK),
    "with a BOM": (NAME, codecs.BOM_UTF8 + WORK),
    "in UTF-16": (NAME, WORK.decode().encode("utf-16")),
    "with CRLF": (NAME, WORK.replace(b"\n", b"\r\n").replace(b'\\n"', b'\\r\\n"')),
    "without metadata": (NAME, serialise(NOTEBOOK | {"metadata": {}})),
    "a zip with no suffix": ("download", zipped({NAME: WORK})),
    "zipped by Finder": (
        "Archive.zip",
        zipped({"a/": "", f"a/{NAME}": WORK, "a/.DS_Store": "", f"__MACOSX/a/._{NAME}": "\0"}),
    ),
    "zipped by PowerShell": (
        "a.zip",
        zipped({f"a\\b\\{NAME}": WORK, "a\\.ipynb_checkpoints\\01_ccw-checkpoint.ipynb": WORK}),
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_chapter_is_known_by_what_it_holds(form):
    [file], problems = restored(*FORMS[form])
    assert (file["chapter"], problems) == (NAME, "")
    notebook = parse(base64.b64decode(file["content"]).decode("utf-8"))
    assert ANSWER in map(source, notebook["cells"])


def test_earlier_copies_and_other_files_come_back_as_files():
    others = {"01_ccw-Copy1.ipynb": WORK, f"before-upgrade/{NAME}": WORK, "my/own.ipynb": OWN}
    members = {**others, NAME: WORK, "50%: notes.txt": b"", "../outside.txt": b""}
    files, _ = restored("a.zip", zipped({f"course/{n}": data for n, data in members.items()}))
    chapters = {file["path"]: file["chapter"] for file in files}
    assert chapters == dict.fromkeys([*others, "50__ notes.txt"]) | {NAME: NAME}


def test_a_damaged_member_does_not_keep_the_others_out():
    content = bytearray(zipped({"hurt.ipynb": WORK, NAME: WORK}))
    content[1000:1010] = bytes(10)
    [file], problems = restored("a.zip", content)
    assert file["chapter"] == NAME and "hurt.ipynb could not be unpacked" in problems


REFUSALS = {
    "damaged zip": zipped({NAME: WORK})[:-50],
    "neither a notebook nor a zip": WORK[:-50],
    "holds no notebook": zipped({"photo.jpg": ""}),
    "at most 1 MB": zipped({NAME: bytes(10**6 + 1)}),
    "1,000 files": zipped({f"{n}.ipynb": "" for n in range(MOST_FILES + 1)}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(cause):
    files, problems = restored("mine", REFUSALS[cause], most_megabytes=1)
    assert files == [] and problems.startswith("mine ") and cause in problems

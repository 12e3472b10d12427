"""The guide's plans fit the chapters, and its steps for saving a figure work as they are typed."""

import re
from pathlib import Path

import pytest

from geomcourse.chapter import chapters, run_cell

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
CHAPTERS = {chapter.name[:2]: chapter for chapter in chapters()}


def section(title):
    return re.search(rf"(?ms)^#+ {title}$(.*?)^##", GUIDE)[1]


def rows(plan):
    return re.findall(r"^\| ([^|]+) \| ([\d, ]+) \| (.+) \|$", section(plan), re.MULTILINE)


def order(plan):
    return [number for _, numbers, _ in rows(plan) for number in numbers.split(", ")]


@pytest.mark.parametrize("plan", ["One lecture", "A four-session workshop", "A full unit"])
def test_a_plan_teaches_each_chapter_after_those_that_it_needs(plan):
    assert (numbers := order(plan))
    for place, number in enumerate(numbers):
        needs = {name[:2] for name in CHAPTERS[number].teaching["prerequisites"]}
        assert needs <= set(numbers[:place]), number


def test_the_full_unit_has_each_chapter_once():
    assert sorted(order("A full unit")) == list(CHAPTERS)


@pytest.mark.parametrize("plan", ["A four-session workshop", "A full unit"])
def test_a_plan_names_the_headline_exercises_of_its_chapters(plan):
    for _, numbers, words in rows(plan):
        names = [text.name for n in numbers.split(", ") for text in CHAPTERS[n].exercises]
        assert re.findall(r"`(\w+)`", words) == [name for name in names if name.startswith("my_")]


def test_the_lecture_fills_its_time_and_names_real_headings():
    assert sum(int(minutes) for minutes, _, _ in rows("One lecture")) == 50
    for _, number, show in rows("One lecture"):
        [heading] = re.findall(r'"(.+?)"', show)
        assert any(f"## {heading}\n" in cell.source for cell in CHAPTERS[number].cells), heading


def test_a_course_figure_is_saved_as_the_guide_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = section("Saving a figure")
    added_lines = re.search(r"(?s)```python\n(.*?)```", steps)[1]
    added_call = re.search(r"`(\.save\(.*?\))`", steps)[1]
    setup, *code = (cell.source for cell in CHAPTERS["11"].cells if cell.kind == "code")
    third_figure = [source for source in code if "explore(" in source][2]

    namespace = {}
    for source in [setup + added_call, *code[: code.index(third_figure)]]:
        run_cell(source, namespace)
    named = third_figure.replace("\nexplore(", "\nfigure = explore(")
    run_cell(f"{named}\n{added_lines}", namespace)

    assert "<svg" in (tmp_path / "cars.svg").read_text(encoding="utf-8")
    assert (tmp_path / "the gap.pdf").read_bytes().startswith(b"%PDF")
    assert namespace["figure"].frame.caption.startswith("A gap")

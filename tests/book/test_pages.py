"""The book's pages say only what is true of them, and lead to the live chapters."""

import functools
import re
import runpy
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from geomcourse.chapter import GAME, Chapter, chapters

pytestmark = pytest.mark.book
each_chapter = pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.name)
ROOT = Path(__file__).parents[2]
UNANSWERED = re.compile(r"not attempted|then run its cell|starts once these")


@functools.cache
def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def article(site, name):
    return read(site / "notebooks" / f"{name}.html").select_one(".bd-article")


def saved_pictures(cell):
    outputs = [output.get("data", {}) for output in cell.get("outputs", [])]
    return [data for data in outputs if "image/png" in data]


def test_the_contents_has_every_chapter_and_page_of_the_manual(site):
    pages = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("docs/*.md"), ROOT / "CHANGELOG.md"]
    links = {link["href"] for link in read(site / "README.html").select(".bd-links a")}
    assert {page.relative_to(ROOT).with_suffix(".html").as_posix() for page in pages} <= links


def test_the_front_page_leads_to_every_chapter_and_offers_the_module(site):
    page = read(site / "index.html")
    live = [f"live/notebooks/index.html?path={chapter.path.name}" for chapter in chapters()]
    assert [link["href"] for link in page.select("#start, .live")] == [live[0], *live]
    module = runpy.run_path(str(site / page.select_one("[download]")["href"]))
    assert module["ccw"](*(module["Point"](*xy) for xy in [(0, 0), (2, 0), (1, 1)])) == 1


@pytest.mark.parametrize("page", ["index.html", "notebooks/24_your_library.html"])
def test_the_game_is_offered_beside_the_module(site, page):
    folder = (site / page).parent
    module, game = (folder / link["href"] for link in read(site / page).select("a[download]"))
    assert module.parent == game.parent and game.read_bytes() == GAME.read_bytes()


@each_chapter
def test_each_figure_and_exercise_links_to_its_live_cell(site, chapter):
    live = f"../live/notebooks/index.html?path={chapter.path.name}"
    links = {link["href"] for link in article(site, chapter.name).select("a")}
    assert live in links
    for cell in chapter.notebook["cells"]:
        if saved_pictures(cell) or "exercise" in cell["metadata"].get("tags", []):
            assert f"{live}#cell-id={cell['id']}" in links


def test_instructions_that_have_no_figure_say_where_to_follow_them(site):
    links = article(site, "00_welcome").select("section > .to-live")
    assert "Do this in the live chapter." in [link.text for link in links]


@each_chapter
def test_no_page_remarks_on_an_answer_that_nobody_has_written(site, chapter):
    assert not UNANSWERED.search(article(site, chapter.name).text)


@each_chapter
def test_each_saved_picture_is_there_with_its_words_as_text(site, chapter):
    saved = [picture for cell in chapter.notebook["cells"] for picture in saved_pictures(cell)]
    shown = article(site, chapter.name).select(".still:not(.preset .still)")
    for picture, figure in zip(saved, shown, strict=True):
        words = "".join(picture["text/plain"]).removeprefix(f"Figure: {figure.img['alt']}")
        if not UNANSWERED.search(words):
            assert "".join(words.split()) == "".join(figure.text.split())


def test_a_state_that_the_text_depends_on_is_shown(site):
    folds = [fold for c in chapters() for fold in article(site, c.name).select(".preset[open]")]
    pictures = [[site / "notebooks" / p.img["src"] for p in (fold, fold.parent)] for fold in folds]
    moved = [one for one, first in pictures if one.read_bytes() != first.read_bytes()]
    assert len(moved) > 0.8 * len(folds) > 0  # A preset may also lead back to the first frame.


@each_chapter
def test_a_state_that_may_answer_a_prediction_is_folded_and_marked(site, chapter):
    after_prediction = False
    for part in article(site, chapter.name).select(":has(+ .choices), .cell"):
        if after_prediction:
            assert not part.select(".preset[open], .preset:not(.spoiler)")
        if "cell" in part.get("class", []):
            after_prediction = False
        else:
            after_prediction |= part.text.startswith("Predict.")


def test_text_for_one_sheet_is_marked_and_keeps_its_headings():
    from docs.sphinx_course.chapter_page import on_one_sheet

    marked = on_one_sheet("## Tests\n\n| a |\n|---|\n| b |\n")
    page = BeautifulSoup(MarkdownIt().enable("table").render(marked), "html.parser")
    assert page.select_one("h2 + .tag_one-sheet td").text == "b"


def test_a_bold_name_means_the_nearest_figure_that_has_that_preset():
    from docs.sphinx_course.stills import named_presets

    texts = ["**Touching**", "", "**Far\napart**, Inside", "", "**Inside.** **Touching**"]
    cells = [{"cell_type": "markdown", "source": text, "metadata": {}} for text in texts]
    presets = ["Touching", "Far apart", "Inside"]
    named = named_presets(Chapter(Path(), {"cells": cells}), [(1, presets), (3, presets)])
    assert named == [["Touching"], ["Far apart", "Touching"]]


@each_chapter
def test_answers_hints_and_solutions_are_folded(site, chapter):
    page = article(site, chapter.name)
    questions = [cell for cell in chapter.cells if {"prediction", "question"} & set(cell.tags)]
    rights = [len(choices.select(".choice.right")) for choices in page.select(".choices")]
    assert rights == [1] * len(questions)
    assert len(page.select(".hint")) == len(page.select(".solution")) == len(chapter.exercises)
    versions = [cell for cell in chapter.cells if "course-version" in cell.tags]
    assert len(page.select(".tag_course-version details .cell_input")) == len(versions)
    assert not page.select("details[open]:not(.preset)")


@each_chapter
def test_the_optional_part_is_marked_and_nothing_else_is(site, chapter):
    optional = "\n".join(c.source for c in chapter.cells if "deeper" in c.tags and c.kind != "code")
    marked = article(site, chapter.name).select("section.deeper :is(h2, h3)")
    assert len(marked) == len(re.findall(r"^###? ", optional, re.MULTILINE))


@each_chapter
def test_a_chapter_has_its_objectives_prerequisites_and_misconceptions(site, chapter):
    about, teaching = article(site, chapter.name).select_one(".about"), chapter.teaching
    items = [item.text for item in about.select("li")]
    assert items == teaching["objectives"] + teaching["misconceptions"]
    links = [link["href"] for link in about.select("a")]
    assert links == [f"{name}.html" for name in teaching["prerequisites"]]

"""The map, Continue and the export, which have the site's storage and pages to work with."""

import re
import runpy

import pytest
from playwright.sync_api import expect

from live_site.hosting import SITE, LiveTab, answer_to, read_chapter

pytestmark = pytest.mark.pyodide
WELCOME, CHAPTER = read_chapter(0), read_chapter(1)
[HEADLINE] = (e for e in CHAPTER.exercises if "headline" in CHAPTER.cells[e.index].tags)


def show_map(tab):
    tab.bar.get_by_role("button", name="Progress").click()
    course_map = tab.page.get_by_role("dialog", name="Your progress")
    expect(course_map).to_contain_text("You have written")
    return course_map


def test_an_answer_is_on_the_map_is_exported_and_is_returned_to(host, context):
    tab = LiveTab.open(context, host.address(CHAPTER)).wait_until_live()
    answer = answer_to(HEADLINE)
    tab.type_in(HEADLINE.index, answer)
    tab.wait_until_stored(answer)  # So that the verdict has to be saved by itself.
    tab.page.keyboard.press("ControlOrMeta+Enter")
    expect(tab.output(HEADLINE.index)).to_contain_text("✓")
    tab.page.wait_for_function("Object.keys(localStorage).some(key => key.endsWith('bookmark'))")

    show_map(tab).get_by_role("button", name=re.compile(r"^0\. ")).click()
    expect(tab.page).to_have_url(host.address(WELCOME))
    course_map = show_map(tab.wait_until_live())
    expect(course_map).to_contain_text("You have written 1 of")
    expect(course_map).not_to_contain_text(re.compile("not checked|cannot be read"))
    fetched = {path.name for path in host.sent if path.parent.name == "files"}
    assert fetched == {WELCOME.path.name, CHAPTER.path.name}
    with tab.page.expect_download() as download:
        course_map.get_by_role("button", name="Export my_geometry.py").click()
    assert "# Mine: é 円" in download.value.path().read_text(encoding="utf-8")
    assert HEADLINE.name.removeprefix("my_") in runpy.run_path(download.value.path())

    course_map.get_by_role("button", name="Continue in chapter 1").click()
    expect(tab.page).to_have_url(host.address(CHAPTER))
    expect(tab.wait_until_open().cell(HEADLINE.index)).to_be_in_viewport()
    if (host.folder / SITE / "index.html").exists():  # Only a site that was given has the book.
        tab.strip.get_by_role("link", name="Contents").click()
        onward = tab.page.get_by_role("link", name=f"Continue: {CHAPTER.title}")
        expect(onward).to_have_attribute("href", host.address(CHAPTER))

"""The book in Chromium: on a phone, in a search and on paper."""

import re

import pytest
from playwright.sync_api import expect

from browser.lab import find_chromium
from geomcourse.chapter import chapters
from live_site.hosting import chromium, hosting

pytestmark = [
    pytest.mark.book,
    pytest.mark.skipif(not find_chromium(), reason="there is no chromium or chrome on PATH"),
]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
CHAPTER = "notebooks/11_separating_axis.html"
TYPESET = "window.MathJax?.startup.promise"

# Something is in reach if it is on the screen, or in a box on the screen that scrolls to it.
OUT_OF_REACH = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const scrolls = (box) => ["auto", "scroll"].includes(getComputedStyle(box).overflowX);
  const inReach = (part, box = part.parentElement) => {
    const { left, right } = part.getBoundingClientRect();
    if (box.matches(".bd-article")) return left >= 0 && right <= innerWidth;
    if (!scrolls(box)) return inReach(part, box.parentElement);
    return left >= box.getBoundingClientRect().left - 1 && inReach(box);
  };
  const parts = document.querySelectorAll(".bd-article :is(mjx-math, table, pre, img, code, a)");
  return [...parts].filter((part) => !inReach(part)).map((part) => part.outerHTML.slice(0, 200));
}"""


@pytest.fixture(scope="module")
def visit(site):
    """Opens a page of the book, which is served under a sub-path, in place of the last one."""
    with hosting(site.parent) as host, chromium() as browser:

        def open_page(path, **device):
            for context in browser.contexts:
                context.close()
            page = browser.new_context(**device).new_page()
            page.goto(f"http://127.0.0.1:{host.server_port}/{site.name}/{path}")
            page.evaluate(TYPESET)
            return page

        yield open_page


def test_every_table_and_formula_can_be_reached_on_a_phone_with_no_network(site, visit):
    page, requests = visit("index.html", **PHONE), []
    root = page.url.removesuffix("index.html")
    page.on("request", lambda request: requests.append(request.url))
    for path in [site / "index.html", *site.glob("docs/*.html"), *site.glob("notebooks/*.html")]:
        page.goto(root + path.relative_to(site).as_posix())
        page.evaluate(TYPESET)
        assert page.evaluate(OUT_OF_REACH) == [], path.name
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path.name
        assert page.locator("mjx-merror").all_inner_texts() == [], path.name
    assert [address for address in requests if not address.startswith((root, "data:"))] == []


def test_a_figure_has_words_of_a_readable_size_on_a_phone(visit):
    words = visit(CHAPTER, **PHONE).locator("figcaption > *")
    sizes = words.evaluate_all("all => all.map(one => parseFloat(getComputedStyle(one).fontSize))")
    assert min(sizes) >= 13


@pytest.mark.parametrize(("side", "outside"), [("primary", 380), ("secondary", 10)])
def test_a_drawer_closes_by_its_button_a_link_or_a_tap_outside(visit, side, outside):
    page = visit("notebooks/00_welcome.html", **PHONE)
    drawer = page.locator("dialog[open]")
    for close in [
        drawer.get_by_role("button", name="Close").tap,
        lambda: page.touchscreen.tap(outside, 400),
        drawer.locator("a[href^='#']:visible").last.tap,
    ]:
        page.locator(f".{side}-toggle").tap()
        expect(drawer).to_be_visible()
        close()
        expect(drawer).to_have_count(0)


def test_search_excerpts_have_typeset_formulas_and_no_folded_answer(visit):
    answer = visit(CHAPTER).locator(".choice.right > p").first.text_content()
    words = sorted(re.findall("[a-z]+", answer), key=len)[-4:]
    page = visit(f"search.html?q={'+'.join(words)}")
    excerpt = page.locator("ul.search li", has_text="separating axis").locator(".context").first
    expect(excerpt).to_contain_text(re.compile("|".join(words)))
    expect(excerpt).not_to_contain_text("Right.")

    page = visit("search.html?q=lambda")
    expect(page.locator(".context mjx-container").first).to_be_visible()
    expect(page.locator("#search-results")).not_to_contain_text(re.compile(r"\\|\$"))


@pytest.mark.parametrize(
    ("words", "number"), [("convex hull", 18), ("separating axis", 11), ("point in polygon", 8)]
)
def test_a_search_for_a_topic_finds_its_chapter_first(visit, words, number):
    first = visit(f"search.html?q={words}").locator("ul.search li a").first
    expect(first).to_have_attribute("href", re.compile(rf"notebooks/{number:02}_\w+\.html$"))


def on_paper(page, selector):
    """Whether each match shows while the page prints."""
    page.emulate_media(media="print")
    shows = page.evaluate(
        """selector => {
          dispatchEvent(new Event("beforeprint"));
          const shows = [...document.querySelectorAll(selector)].map(one => one.checkVisibility());
          dispatchEvent(new Event("afterprint"));
          return shows;
        }""",
        selector,
    )
    page.emulate_media(media="screen")
    return set(shows)


def test_a_handout_holds_what_was_ticked_whatever_was_unfolded(visit):
    page = visit(CHAPTER)
    answers = ".choice > p, .solution pre, .tag_course-version pre, .named.spoiler img"
    extras = ".hint > p, .deeper h2"
    page.locator(".choice.right > summary").first.click()
    page.locator(".solution > summary").first.click()
    assert on_paper(page, answers) == {False}
    assert on_paper(page, f"{extras}, .bd-article h1, .choice > summary") == {True}
    assert on_paper(page, ".named:not(.spoiler) img, .live-notice [data-address]") == {True}
    live = page.locator(".live-button").evaluate("link => link.href")
    expect(page.locator(".live-notice p")).to_have_attribute("data-address", live)
    assert on_paper(page, ".to-live, .about, .live-button, .hide, .bd-sidebar-primary") == {False}

    page.get_by_text("Print a handout").click()
    for box in page.locator(".handout input").all():
        box.click()
    assert on_paper(page, f":is({answers}):not(.deeper *)") == {True}
    assert on_paper(page, extras) == {False}
    expect(page.locator(".choice[open]")).to_have_count(1)


def sheets_taken_by(page, html):
    """When it is printed between two paragraphs, which get a sheet each."""
    article = page.locator(".bd-article")
    article.evaluate("(article, html) => article.innerHTML = html", f"<p>A</p>{html}<p>B</p>")
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) - 2


def test_the_table_to_look_tests_up_in_has_one_sheet_and_shrinks_to_stay_on_it(visit):
    [chapter] = (c for c in chapters() if any("one-sheet" in cell.tags for cell in c.cells))
    page = visit(f"notebooks/{chapter.name}.html")
    parts = page.locator(":has(+ .tag_one-sheet):is(h2, h3), .tag_one-sheet")
    html = parts.evaluate_all("parts => parts.map(part => part.outerHTML)")
    assert "<table" in html[-1]
    assert sheets_taken_by(page, "".join(html)) == 1
    assert sheets_taken_by(page, "".join(html + html[-2:])) == 1

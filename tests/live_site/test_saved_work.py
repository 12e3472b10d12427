"""A learner's work outlasts other tabs, new releases, and a move to another browser."""

import io
import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from playwright.sync_api import expect

from browser.lab import PROJECT
from geomcourse.chapter import Chapter
from geomcourse.copies.notebook import new_cell, parse, serialise, source
from live_site.hosting import CLASSROOM, SITE, LiveTab, answer_to, read_chapter, worked

pytestmark = pytest.mark.pyodide
CHAPTER, OTHER = read_chapter(0), read_chapter(1)
EXERCISE = CHAPTER.exercises[0]
ANSWER = answer_to(EXERCISE)
FIRST_SITE = "1011e2b"
BUILD = "from docs.website.live import *; build_live(Path(sys.argv[1]), None)"


def sources_in(content):
    return [source(cell) for cell in parse(content)["cells"]]


def without_python(host):
    """Saving and downloading need none, and the tests are quicker for it."""
    host.refused = "pyodide.mjs"


def upload(context, address, *paths):
    """As a learner does in the list of files, agreeing to replace the site's chapters."""
    page = context.new_page()
    page.goto(address.partition("notebooks/")[0] + "tree/index.html")
    for path in paths:
        page.get_by_text(CHAPTER.path.name).wait_for()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload").click()
        chooser.value.set_files(path)
        if path.suffix == ".ipynb":
            page.get_by_role("button", name="Overwrite").click()
        stored = "jupyterapp.serviceManager.contents.get(path).then(f => f.size, () => 0)"
        while page.evaluate(f"path => {stored}", path.name) != path.stat().st_size:
            page.wait_for_timeout(100)
    return page


@pytest.fixture
def first_site(tmp_path):
    """The first release of the site, and its source."""
    archive = subprocess.run(["git", "archive", FIRST_SITE], cwd=PROJECT, capture_output=True)
    if archive.returncode and not os.environ.get("CI"):
        pytest.skip("this test needs the git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    paths = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(tmp_path / "notebooks")])}
    command = [sys.executable, "-c", BUILD, tmp_path / "site" / "live"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | paths, check=True)
    for path in (tmp_path / "site").rglob("*"):
        os.utime(path, (0, 0))  # A browser would trust such old files for years.
    return tmp_path / "site", tmp_path / "notebooks"


def test_chapters_stored_by_the_first_site_open_whole(first_site, host, context, tmp_path):
    site, notebooks = first_site
    (served := host.folder / "upgraded").symlink_to(site)
    old = Chapter.read(notebooks / CHAPTER.path.name)
    address = host.address(CHAPTER, site="upgraded")
    answer, scratch = answer_to(old.exercises[0]), "my_own = 'é'"
    tab = LiveTab.open(context, address).wait_until_open()
    tab.type_in(old.exercises[0].index, answer)
    tab.command("notebook:insert-cell-below")
    tab.type_in(old.exercises[0].index + 1, scratch)
    tab.wait_until_stored(scratch)
    stored = tab.sources()
    # That site stored an upload in another form. This one has the output that froze its page.
    uploaded = parse((site / "live" / "files" / OTHER.path.name).read_bytes())
    flood = {"output_type": "stream", "name": "stdout", "text": f"{[*range(10000)]}\n" * 40}
    uploaded["cells"].insert(1, new_cell("code", scratch) | {"id": "mine", "outputs": [flood]})
    (tmp_path / OTHER.path.name).write_bytes(serialise(uploaded))
    upload(context, address, tmp_path / OTHER.path.name).close()

    served.unlink()
    served.symlink_to(host.folder / SITE)
    tab.reload().wait_until_live()
    assert {answer, scratch} <= {*tab.sources()}
    blank = [cell.source for cell in CHAPTER.cells if "exercise" not in cell.tags]
    assert {*blank} <= {*tab.sources()}
    expect(tab.output(tab.index_of(answer))).to_contain_text("✓")
    with zipfile.ZipFile(tab.download("All my work")) as copy:
        [earlier] = (name for name in copy.namelist() if name.startswith("before-upgrade/"))
        assert sources_in(copy.read(earlier)) == stored and tab.index_of(earlier)
        assert copy.read(OTHER.path.name) == serialise(uploaded)

    without_python(host)
    tab.page.goto(host.address(OTHER, site="upgraded"))
    assert tab.wait_until_open().sources() == sources_in(serialise(uploaded))
    expect(tab.output(1)).to_contain_text("too long to show")
    other_site = LiveTab.open(context, host.address(CHAPTER)).wait_until_open()
    assert answer not in other_site.sources()


def test_one_file_takes_all_the_work_to_another_browser(host, context, browser, tmp_path):
    uploads = [tmp_path / OTHER.path.name, tmp_path / "notes.zip"]
    other_answer = answer_to(OTHER.exercises[0])
    uploads[0].write_bytes(serialise(worked(OTHER, {OTHER.exercises[0].index: other_answer})))
    uploads[1].write_bytes(bytes(range(256)))
    files = upload(context, host.address(CHAPTER), *uploads)
    files.goto(files.url.partition("tree/")[0] + "edit/index.html?path=notes.zip")
    expect(files.get_by_text("press Restore")).to_be_visible()
    files.close()

    without_python(host)
    tab = LiveTab.open(context, host.address(CHAPTER)).wait_until_open()
    tab.type_in(EXERCISE.index, ANSWER)
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download a copy").click()
    expect(tab.page.locator(".geomcourse-reminder")).to_have_count(0)
    download.value.save_as(saved := tmp_path / "geomlib-course (1).zip")
    with zipfile.ZipFile(saved) as copy:
        assert copy.testzip() is None and len(copy.namelist()) == 3
        assert ANSWER in sources_in(copy.read(CHAPTER.path.name))
        assert all(copy.read(path.name) == path.read_bytes() for path in uploads)
    tab.page.close()

    host.refused = None
    with browser.new_context() as elsewhere:
        tab = LiveTab.open(elsewhere, host.address(CHAPTER)).wait_until_live()
        expect(tab.page.locator(".geomcourse-reminder")).to_have_count(0)
        tab.type_in(EXERCISE.index, "first_try = 1")
        expect(tab.strip).to_contain_text("1 chapter has changes that you have not downloaded")
        (tmp_path / "cut.zip").write_bytes(saved.read_bytes()[:-100])
        report = tab.restore(saved, tmp_path / "cut.zip")
        assert f"{CHAPTER.path.name} and {OTHER.path.name}" in report
        assert "Added notes.zip" in report and "cut.zip is a damaged zip" in report
        restored, kept = tab.sources()[EXERCISE.index :][:2]
        assert restored == ANSWER and kept.endswith("\nfirst_try = 1")
        expect(tab.wait_until_live().output(EXERCISE.index)).to_contain_text("✓")
        with zipfile.ZipFile(tab.download("All my work")) as copy:
            assert other_answer in sources_in(copy.read(OTHER.path.name))
            assert copy.read("notes.zip") == uploads[1].read_bytes()
        expect(tab.strip).to_contain_text("all of it is in your downloaded copy")

        with (tmp_path / "film.zip").open("wb") as film:
            film.truncate(101 * 10**6)
        assert "at most 100 MB" in tab.restore(tmp_path / "film.zip")


def test_two_tabs_of_one_chapter_lose_nothing(host, context):
    without_python(host)
    address = host.address(OTHER, name=CLASSROOM)
    one, two = (exercise.index for exercise in OTHER.exercises[:2])
    first, second = (LiveTab.open(context, address).wait_until_open() for _ in "12")
    second.type_in(one, "seen = 'at once'")
    expect(first.cell(one)).to_contain_text("at once")

    # A tab that was asleep hears of the other's edits only as the learner starts to type in it.
    for tab in first, second:
        tab.page.evaluate("void (BroadcastChannel.prototype.postMessage = () => {})")
    second.type_in(one, "typed = 'in the second'")
    second.wait_until_stored("typed = 'in the second'")
    first.type_in(two, "typed = ")
    first.page.evaluate("dispatchEvent(new Event('focus'))")
    first.page.keyboard.type("12345678", delay=50)
    first.wait_until_stored("typed = 12345678")
    assert first.sources()[one] == "typed = 'in the second'"

    second.type_in(two, "clash = True")
    second.page.keyboard.press("ControlOrMeta+s")
    second.wait_until_stored("clash = True")
    expect(second.page.locator(".jp-Dialog")).to_have_count(0)
    sources = first.reload().wait_until_open().sources()
    assert (sources[one], sources[two]) == ("typed = 'in the second'", "clash = True")
    assert sources[two + 1].endswith("\ntyped = 12345678")

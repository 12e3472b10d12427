"""A plain static host on loopback, and a Chromium that can reach nothing else."""

import json
import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from browser.lab import PATIENCE, QUIET_CHROMIUM, Tab, find_chromium
from geomcourse.chapter import NOTEBOOKS, Chapter
from geomcourse.copies.editions import handed_out
from geomcourse.copies.notebook import source, with_source

SITE = "class/geometry"  # Where the tests put the site on their host.
VARIABLE = "GEOMLIB_PYODIDE"
NO_PYODIDE = f"set {VARIABLE} to the folder of a Pyodide distribution: see docs/browser.md"
# A name for loopback that the browser treats like a classroom's server: plain HTTP, so not secure.
CLASSROOM = "classroom.test"


def find_pyodide():
    return Path(folder).resolve() if (folder := os.environ.get(VARIABLE)) else None


def given_site():
    """The site that `docs/build.py --pyodide` wrote, if the tests are to use it and build none."""
    return Path(folder).resolve() if (folder := os.environ.get("GEOMLIB_SITE")) else None


def copy_as_default_build(live, target):
    """The same site, but loading Pyodide from its makers."""
    from docs.website.live import set_python

    pythons = [path.name for pattern in ("later", "py*-*") for path in live.glob(pattern)]
    shutil.copytree(live, target, ignore=shutil.ignore_patterns(*pythons))
    set_python(target, None)
    return target


def read_chapter(number):
    [path] = NOTEBOOKS.glob(f"{number:02}_*.ipynb")
    return Chapter.read(path)


def answer_to(exercise):
    return f"# Mine: é 円\n{exercise.solution_code}\n\ncheck({exercise.name})"


def worked(chapter, answers):
    """A learner's copy of a chapter. `answers` are sources, by the index of their cell."""
    notebook = handed_out(chapter)
    cells = enumerate(notebook["cells"])
    return notebook | {"cells": [with_source(c, answers.get(i, source(c))) for i, c in cells]}


def figure_cells(chapter):
    """The places of the cells that show a live figure."""
    outputs = [cell.get("outputs", []) for cell in chapter.notebook["cells"]]
    return [i for i, shown in enumerate(outputs) if any(map(_is_still, shown))]


def _is_still(output):
    return "geomlib" in output.get("metadata", {})


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.server.refused and self.server.refused in self.path:
            self.send_error(404)
        else:
            super().do_GET()

    def guess_type(self, path):
        return self.server.media_types.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self):
        for header in self.server.extra_headers.items():
            self.send_header(*header)
        super().end_headers()

    def copyfile(self, source, outputfile):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, outputfile)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`sent` lists the files that it has served. It refuses addresses that contain `refused`."""

    request_queue_size = 128

    def __init__(self, folder, handler=Files):
        super().__init__(("127.0.0.1", 0), partial(handler, directory=folder))
        self.folder, self.sent, self.refused = folder, [], None
        self.extra_headers, self.media_types = {}, {}

    def address(self, chapter, cell=None, site=SITE, name="127.0.0.1"):
        page = f"http://{name}:{self.server_port}/{site}/live/notebooks/index.html"
        place = "" if cell is None else f"#cell-id={chapter.notebook['cells'][cell]['id']}"
        return f"{page}?path={chapter.path.name}{place}"

    def handle_error(self, request, client_address):
        pass  # A tab that is closed drops its connections.


@contextmanager
def hosting(folder, handler=Files):
    with Host(folder, handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def chromium():
    names = f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE * 250)
        arguments = [*QUIET_CHROMIUM, "--no-proxy-server", names]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=arguments)


class LiveTab(Tab):
    """A chapter on the site."""

    @classmethod
    def open(cls, context, address):
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.goto(address, wait_until="commit")
        return cls(page)

    @property
    def panel(self):
        return self.page.locator(".jp-NotebookPanel")

    @property
    def strip(self):
        return self.page.locator(".geomcourse-strip")

    def wait_until_open(self):
        """The chapter can be edited, but Python may not have started."""
        self.strip.wait_for()
        self.page.locator(".geomcourse-preview").wait_for(state="detached")
        return self

    def wait_until_live(self):
        self.page.locator(".geomcourse-bar [data-state=live]").wait_for()
        return self.wait_until_open()

    def notebook(self):
        return json.loads(self.page.evaluate(f"JSON.stringify({self.NOTEBOOK}.model.toJSON())"))

    def show_cell(self, index):
        cell = self.cell(index)
        cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
        return cell

    def top_of(self, index):
        """How far a cell starts below the top of the notebook's view."""
        view = self.page.locator(".jp-Notebook .jp-WindowedPanel-outer")
        return self.cell(index).bounding_box()["y"] - view.bounding_box()["y"]

    def reload(self):
        """Fails if the browser would ask whether to leave."""
        questions = []
        self.page.once("dialog", lambda dialog: (questions.append(dialog), dialog.accept()))
        self.page.reload(wait_until="commit")
        assert not questions
        return self

    def wait_until_stored(self, text):
        script = f"""async text => {{
            const read = () => jupyterapp.serviceManager.contents.get(
                {self.NOTEBOOK}.context.path, {{content: true}});
            const isStored = ({{content}}) => content.cells.some(({{source}}) => source === text);
            for (let tries = 0; !isStored(await read()); tries++) {{
                if (tries > {PATIENCE * 10}) throw new Error("the edit was never saved");
                await new Promise(done => setTimeout(done, 100));
            }}
            await new Promise(done => setTimeout(done, 500));
        }}"""
        self.page.evaluate(script, text)

    def type_in(self, index, source):
        """Replace a code cell's text, as a learner would."""
        self.show_cell(index).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, index, source):
        self.type_in(index, source)
        self.page.keyboard.press("ControlOrMeta+Enter")

    def output(self, index):
        return self.cell(index).locator(".jp-OutputArea").first

    def sources(self):
        return [source(cell) for cell in self.notebook()["cells"]]

    def index_of(self, text):
        [index] = (i for i, cell in enumerate(self.sources()) if text in cell)
        return index

    def download(self, choice):
        self.strip.get_by_role("button", name="Download").click()
        with self.page.expect_download() as download:
            self.strip.get_by_role("button", name=choice).click()
        return download.value.path()

    def restore(self, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.strip.get_by_role("button", name="Restore").click()
        chooser.value.set_files(paths)
        self.strip.get_by_role("button", name="OK").wait_for()
        report = self.strip.get_by_role("status").inner_text()
        self.strip.get_by_role("button", name="OK").click()
        return report

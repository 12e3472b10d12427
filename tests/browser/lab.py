"""A private JupyterLab on loopback, driven in Chromium. Tests get it as the `lab` fixture."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import nbformat
from playwright.sync_api import expect, sync_playwright

from geomcourse.chapter import NOTEBOOKS, Chapter
from geomcourse.copies.editions import handed_out

PROJECT = Path(__file__).resolve().parents[2]
SOURCES = [PROJECT, PROJECT / "notebooks"]
EXTENSION = PROJECT / "notebooks" / "geomcourse" / "labextension"
PATIENCE = 120  # Seconds. Waits end as soon as they can, so only a failure takes this long.
QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def running_lab(scratch):
    with running_server(scratch) as server, driving(*server) as lab:
        yield lab


@contextmanager
def driving(root, url, token):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        expect.set_options(timeout=PATIENCE * 250)
        yield Lab(root, url, token, browser)


@contextmanager
def running_server(scratch):
    """Serve the new folder `scratch / "root"`, apart from the user's own Jupyter settings."""
    root, token = scratch / "root", secrets.token_hex()
    root.mkdir()
    shutil.copytree(EXTENSION, scratch / "extensions" / "geomcourse")
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    homes += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    environment = os.environ | {name: str(scratch / name) for name in homes}
    environment |= {"JUPYTER_TOKEN": token, "PYTHONPATH": os.pathsep.join(map(str, SOURCES))}
    command = [
        *(
            sys.executable,
            "-m",
            "jupyterlab",
            "--no-browser",
            "--allow-root",
            "--expose-app-in-browser",
        ),
        *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={root}"),
        # This checkout's extension comes before any that is installed.
        f"--LabApp.extra_labextensions_path={scratch / 'extensions'}",
        # These three would reach out to the internet.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        # It would look for a dozen language servers at every start.
        "--LanguageServerManager.autodetect=False",
    ]
    _decline_news(scratch / "JUPYTERLAB_SETTINGS_DIR")
    log = scratch / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        try:
            yield root, _wait_for_address(server, scratch / "JUPYTER_RUNTIME_DIR", log), token
        finally:
            server.terminate()  # It shuts its kernels down.
            server.wait()


def _decline_news(settings):
    """Else a pop-up asks, over the bottom of every page."""
    folder = settings / "@jupyterlab" / "apputils-extension"
    folder.mkdir(parents=True)
    (folder / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')


def _wait_for_address(server, runtime, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text(encoding="utf-8", errors="replace"):
            with suppress(StopIteration, ValueError):  # the file is written after that line
                return json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(errors='replace')}")


class Lab:
    def __init__(self, root, url, token, browser):
        self.root, self.url, self.token, self.browser = root, url, token, browser

    def write(self, name, *cells, **metadata):
        """Make a notebook. A string among the cells is a code cell."""
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel} | metadata)
        nbformat.write(notebook, self.root / name)

    def copy_course(self):
        for chapter in (PROJECT / "notebooks").glob("*.ipynb"):
            shutil.copy(chapter, self.root)

    @contextmanager
    def open(self, name, **options):
        """A tab with the notebook and a new kernel. `options` go to Playwright's `new_context`."""
        options = {"viewport": {"width": 1280, "height": 720}} | options
        with self.browser.new_context(**options) as context:
            context.set_default_timeout(PATIENCE * 1000)
            page = context.new_page()
            workspace = secrets.token_hex(4)
            page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{quote(name)}?token={self.token}")
            tab = Tab(page)
            tab.wait_until_idle()
            try:
                yield tab
            finally:
                page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


class Tab:
    """An open notebook. `page` is Playwright's."""

    NOTEBOOK = "window.jupyterapp?.shell.currentWidget"

    def __init__(self, page):
        self.page = page

    @property
    def panel(self):
        """The notebook in front."""
        name = self.page.evaluate(f"{self.NOTEBOOK}.id")
        return self.page.locator(f"[id='{name}']")

    @property
    def bar(self):
        return self.panel.locator(".geomcourse-bar")

    def command(self, name, **arguments):
        """Run a JupyterLab command, and wait for it to end."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def wait_until_idle(self):
        kernel = f"{self.NOTEBOOK}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def make_live(self):
        self.bar.get_by_role("button", name="Make live").click()
        self.bar.locator("[data-state=live]").wait_for()

    def reload(self):
        self.page.once("dialog", lambda unsaved_changes: unsaved_changes.accept())
        self.page.reload()
        self.wait_until_idle()

    def cell(self, index):
        return self.panel.locator(f".jp-Cell[data-windowed-list-index='{index}']")

    def run_cell(self, index):
        """Run a cell as a user would, and do not wait for it."""
        self.page.evaluate(f"({self.NOTEBOOK}).content.activeCellIndex = {index}")
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def restart(self):
        self.page.evaluate(f"({self.NOTEBOOK}).sessionContext.restartKernel()")

    def set_source(self, index, source):
        model = f"{self.NOTEBOOK}.model.cells.get({index}).sharedModel"
        self.page.evaluate(f"source => {model}.setSource(source)", source)

    def show_cell(self, index):
        """Scroll to a cell, which JupyterLab may not have rendered yet, and return its locator."""
        cell = self.cell(index)
        cell.locator(".jp-Cell-inputWrapper").wait_for(state="attached")
        # As when a reader scrolls, the page then stops following the cell that ran last.
        self.page.evaluate("dispatchEvent(new Event('wheel'))")
        cell.evaluate("cell => cell.scrollIntoView({block: 'end'})")
        return cell

    def figure(self, index):
        """The live figure in a cell, scrolled into view."""
        figure = self.show_cell(index).locator(".geomlib-figure")
        figure.locator(".geomlib-scene svg").wait_for()
        figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
        figure.locator(".geomlib-paper").hover(position={"x": 2, "y": 2})  # Waits for stillness.
        return figure

    def drag(self, element, right, down):
        x, y = center_of(element)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=8)
        self.page.mouse.up()


def learners_copy(name):
    """A chapter as geomlib-course hands it out."""
    chapter = Chapter.read(NOTEBOOKS / f"{name}.ipynb")
    return nbformat.reads(json.dumps(handed_out(chapter)), as_version=4)


def tagged(notebook, tag):
    """The indices of the cells with a tag."""
    return [i for i, cell in enumerate(notebook.cells) if tag in cell.metadata.get("tags", [])]


def markdown(source, slide=None, tags=()):
    return nbformat.v4.new_markdown_cell(source, metadata=_cell_metadata(slide, tags))


def code(source, slide=None, tags=()):
    return nbformat.v4.new_code_cell(source, metadata=_cell_metadata(slide, tags))


def _cell_metadata(slide, tags):
    metadata = {"tags": list(tags), "jupyter": {"source_hidden": "hide-input" in tags}}
    return metadata | ({"slideshow": {"slide_type": slide}} if slide else {})


def center_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

"""geomlib-course: copying the course, and serving it."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest

from geomcourse.chapter import GAME, NOTEBOOKS, chapters
from geomcourse.cli import answers, export, progress, start
from geomlib import __version__

COMMAND = [sys.executable, "-c", "from geomcourse.cli.start import main; main()"]


def test_the_copy_holds_the_chapters_and_the_game_and_nothing_else(tmp_path):
    folder = tmp_path / "new" / "géométrie 幾何"
    start.main([str(folder), "--no-launch"])
    assert sorted(os.listdir(folder)) == [*(c.path.name for c in chapters()), "game.py"]
    for copy, original in zip(chapters(folder), chapters()):
        assert copy.notebook["cells"] == original.notebook["cells"]
    assert (folder / start.WELCOME).is_file()


def test_the_game_is_never_replaced_but_comes_back_if_deleted(tmp_path):
    game = tmp_path / "game.py"
    game.write_bytes(b"# mine")
    start.main([str(tmp_path), "--no-launch"])
    assert game.read_bytes() == b"# mine"
    game.unlink()
    start.main([str(tmp_path), "--no-launch"])
    assert game.read_bytes() == GAME.read_bytes()


@pytest.mark.parametrize("command", [start, progress, answers, export])
def test_each_command_gives_its_version(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        command.main(["--version"])
    assert capsys.readouterr().out.split()[-1] == __version__


@pytest.mark.parametrize(
    ("command", "arguments", "last_file"),
    [
        (start, ["--help"], "."),
        (start, [".", "--no-launch"], chapters()[-1].path.name),
        (answers, ["key"], f"key/{chapters()[-1].path.name}"),
        (progress, ["01_ccw.ipynb", "--csv", "marks.csv"], "marks.csv"),
        (export, [], "my_geometry.py"),
    ],
    ids=["help", "course", "answers", "progress", "export"],
)
def test_a_closed_pipe_gives_no_traceback_and_stops_no_work(
    command, arguments, last_file, tmp_path
):
    shutil.copy(NOTEBOOKS / "01_ccw.ipynb", tmp_path)
    (tmp_path / start.WELCOME).write_text('{"cells": []}')  # This is mentioned early on.
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-c", f"from {command.__name__} import main; main()", *arguments],
        cwd=tmp_path,
        env={**os.environ, "PYTHONUNBUFFERED": ""},
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / last_file).exists()


def test_the_default_folder_is_in_the_current_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start.main(["--no-launch"])
    assert (tmp_path / "geomlib-course" / "01_ccw.ipynb").is_file()


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "a file").write_text("kept")
    with pytest.raises(SystemExit, match=r"Cannot write to .*a file.*\n.*you can write to"):
        start.main([str(tmp_path / "a file"), "--no-launch"])
    assert (tmp_path / "a file").read_text() == "kept"


@pytest.mark.parametrize("command", [start, progress])
def test_a_missing_extra_is_named(command, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(SystemExit, match=r"not installed: anywidget\.\n.*\[course\]"):
        command.main([str(tmp_path)])


def test_a_name_that_the_terminal_cannot_encode_is_escaped(tmp_path):
    done = subprocess.run(
        [*COMMAND, tmp_path / "幾何", "--no-launch"],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert rb"\u5e7e\u4f55 holds" in done.stdout


class Server:
    def __init__(self, home):
        self.info = json.loads(next(home.glob("jpserver-*.json")).read_text(encoding="utf-8"))
        self.first_page = next(home.glob("*-open.html")).read_text(encoding="utf-8")

    def is_listening(self):
        try:
            socket.create_connection((self.info["hostname"], self.info["port"])).close()
        except ConnectionRefusedError:
            return False
        return True

    def ask(self, path, body=None, method=None, token=True):
        headers = {"Authorization": f"token {self.info['token']}"} if token else {}
        data = body and json.dumps(body).encode()
        request = urllib.request.Request(self.info["url"] + path, data, headers, method=method)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=60) as reply:
            return json.loads(reply.read() or "null")


@contextmanager
def serving(folder, home):
    """Runs the real command, for a user whose Jupyter config, kernels and state are in `home`."""
    places = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    process = subprocess.Popen(
        [*COMMAND, folder, "--no-browser", "--allow-root", "--port", "0"],
        # The last is how Jupyter acts for a user who does not own the environment.
        env={**os.environ, **places, "JUPYTER_PREFER_ENV_PATH": "0"},
    )
    try:
        # JupyterLab writes this page, which sends the browser on, once it has described itself.
        while not any(page.stat().st_size for page in home.glob("*-open.html")):
            assert process.poll() is None
            time.sleep(0.1)
        server = Server(home)
        while not server.is_listening():
            assert process.poll() is None
            time.sleep(0.1)
        yield server
    finally:
        process.terminate()
        process.wait()


def test_jupyterlab_opens_on_loopback_at_the_welcome_and_asks_for_its_token(tmp_path):
    with serving(tmp_path / "mon cours à moi", tmp_path / "jupyter") as server:
        assert server.info["hostname"] in ("localhost", "127.0.0.1")
        assert f"/lab/tree/{start.WELCOME}" in server.first_page
        assert server.ask("api/contents/01_ccw.ipynb?content=0")["type"] == "notebook"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            server.ask("api/contents/01_ccw.ipynb?content=0", token=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        ["ServerApp.root_dir", "ServerApp.preferred_dir"],
        [
            "ContentsManager.root_dir",
            "ContentsManager.preferred_dir",
            "MappingKernelManager.root_dir",
        ],
        ["FileContentsManager.root_dir", "FileContentsManager.preferred_dir"],
        ["NotebookApp.notebook_dir", "ServerApp.notebook_dir", "LabApp.preferred_dir"],
    ],
    ids=lambda settings: settings[0],
)
def test_the_course_gets_its_own_folder_and_python_whatever_the_config(tmp_path, settings):
    folder, home = tmp_path / "course", tmp_path / "jupyter"
    for name in ("python3", "mine"):
        (home / "kernels" / name).mkdir(parents=True)
        spec = {"argv": ["/another/python"], "display_name": name, "language": "python"}
        (home / "kernels" / name / "kernel.json").write_text(json.dumps(spec))
    config = "".join(f"c.{setting} = {str(home)!r}\n" for setting in settings)
    for name in ("server", "lab"):
        (home / f"jupyter_{name}_config.py").write_text(config)
    # The kernel runs this as it starts.
    report = tmp_path / "kernel.json"
    where = "import json, os, pathlib, sys\n"
    where += "where = json.dumps([sys.executable, os.getcwd(), os.get_exec_path()[0]])\n"
    where += f"pathlib.Path({str(report)!r}).write_text(where)"
    (tmp_path / "startup.py").write_text(where)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", os.defpath)  # The environment is not activated.
        patch.setenv("PYTHONSTARTUP", str(tmp_path / "startup.py"))
        with serving(folder, home) as server:
            assert server.ask(f"api/contents/{start.WELCOME}?content=0")["type"] == "notebook"
            assert {"python3", "mine"} <= server.ask("api/kernelspecs")["kernelspecs"].keys()
            open_chapter(server, start.WELCOME)
            deadline = time.monotonic() + 60
            while not (report.exists() and report.stat().st_size):
                assert time.monotonic() < deadline
                time.sleep(0.1)
    commands = sysconfig.get_path("scripts")
    assert json.loads(report.read_text()) == [sys.executable, str(folder.resolve()), commands]


def open_chapter(server, name):
    session = {"path": name, "type": "notebook", "kernel": {"name": "python3"}}
    return server.ask("api/sessions", session)["id"]


@pytest.mark.slow
def test_a_chapter_that_is_open_waits_for_the_next_run(release, tmp_path, monkeypatch, capsys):
    folder, home = tmp_path / "course", tmp_path / "jupyter"
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(home))
    path, old = folder / "01_ccw.ipynb", (release("0.1.0") / "01_ccw.ipynb").read_bytes()
    with serving(folder, home) as server:
        path.write_bytes(old)
        session = open_chapter(server, path.name)
        start.main([str(folder), "--no-launch"])
        assert path.read_bytes() == old
        assert "01_ccw.ipynb was left alone. It is open in Jupyter" in capsys.readouterr().out

        server.ask(f"api/sessions/{session}", method="DELETE")
        start.main([str(folder), "--no-launch"])
        assert path.read_bytes() != old


@pytest.mark.parametrize(
    ("bookmark", "page"),
    [
        ('{"chapter": "01_ccw.ipynb"}', "01_ccw.ipynb"),
        ('{"chapter": "02_deleted.ipynb"}', start.WELCOME),
        ('{"chapter": "../course/01_ccw.ipynb"}', start.WELCOME),
        ('{"chap', start.WELCOME),
        ("[]", start.WELCOME),
    ],
)
def test_the_course_reopens_at_the_bookmark_if_that_names_a_chapter(tmp_path, bookmark, page):
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "01_ccw.ipynb").touch()
    (folder / start.BOOKMARK).write_text(bookmark)
    assert start.first_page(folder) == page

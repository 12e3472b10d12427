"""How soon a chapter on the site is live, what it downloads, and how fast a drag is drawn.

    GEOMLIB_PYODIDE=DIR python tests/benchmarks/site_start.py [--megabits 20] [--visits 3]

Each first visit is in a new browser profile. The host is on loopback, but it compresses, answers
40 ms late, and shares one link of that speed among all its connections. Times are the page's own,
from the start of its navigation. GEOMLIB_SITE may name a site that is built already.

For the default build, the same host stands in for Pyodide's makers. Like theirs, it sends each
wheel as an uncompressed zip under Brotli.
"""

import argparse
import gzip
import hashlib
import io
import json
import math
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS), str(TESTS.parent)]

from browser.lab import center_of  # noqa: E402
from docs.website.distribution import LOCK, Distribution  # noqa: E402
from docs.website.live import build_live  # noqa: E402
from live_site import hosting  # noqa: E402

CHAPTER, DRAG_SECONDS = hosting.read_chapter(11), 3
LATENCY_SECONDS, PACKET_BYTES = 0.04, 16_384
BROTLI = """const {brotliCompressSync, constants} = require("zlib");
const params = {[constants.BROTLI_PARAM_QUALITY]: 5};
process.stdout.write(brotliCompressSync(require("fs").readFileSync(0), {params}));"""
STAGES = {
    "text and pictures": ".geomcourse-preview img",
    "first live figure": ".geomlib-handle",
    "every cell run": ".geomcourse-bar [data-state=live]",
}
STOPWATCH = f"""window.reached = {{}};
setInterval(() => {{
    for (const [stage, selector] of Object.entries({json.dumps(STAGES)}))
        if (!reached[stage] && document.querySelector(selector)) reached[stage] = performance.now();
}}, 50)"""
# Counts the screen's frames in which the picture is a new one.
COUNTER = """layer => {
    let last = layer.shadowRoot.innerHTML;
    window.drawn = 0;
    (function count() {
        drawn += last !== (last = layer.shadowRoot.innerHTML);
        requestAnimationFrame(count);
    })();
}"""


class Link:
    """Takes the time that bytes would take, and logs when each packet was through."""

    def __init__(self, megabits):
        self.bytes_per_second, self.packets = megabits * 1e6 / 8, []
        self._lock, self._free_at = threading.Lock(), 0

    def carry(self, size):
        with self._lock:
            # The 5 ms make up for oversleeping.
            self._free_at = max(self._free_at, time.time() - 0.005) + size / self.bytes_per_second
            self.packets.append((through := self._free_at, size))
        time.sleep(max(through - time.time(), 0))

    def megabytes_until(self, moment):
        return sum(size for through, size in self.packets if through <= moment) / 1e6


class SlowFiles(hosting.Files):
    """Sends what `compress` has prepared, and asks the browser to keep it, as GitHub Pages does."""

    def send_head(self):
        time.sleep(LATENCY_SECONDS)
        path = Path(self.translate_path(self.path))
        if path not in self.server.compressed:
            return super().send_head()
        encoding, content = self.server.compressed[path]
        is_kept = "If-None-Match" in self.headers
        self.send_response(304 if is_kept else 200)
        headers = {"Cache-Control": "max-age=600", "ETag": '"1"'}
        if not is_kept:
            headers |= {"Content-Type": self.guess_type(path), "Content-Length": len(content)}
            headers |= {"Content-Encoding": encoding}
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        return None if is_kept else io.BytesIO(content)

    def copyfile(self, source, outputfile):
        while packet := source.read(PACKET_BYTES):
            self.server.link.carry(len(packet))
            outputfile.write(packet)


def compress(path):
    """The encoding and the bytes to send. Hosts do not compress files of no known type."""
    content = path.read_bytes()
    if path.parent.name == "makers":
        return "br", subprocess.check_output(["node", "-e", BROTLI], input=content)
    if path.suffix in (".css", ".html", ".ipynb", ".js", ".json", ".mjs", ".svg", ".wasm"):
        return "gzip", gzip.compress(content, 6)
    return "identity", content


def copy_as_makers_release(distribution, folder):
    """Their zips are not compressed, and their wheels have no tests."""
    distribution.copy_to(folder)
    for path in [*folder.glob("*.whl"), *folder.glob("*.zip")]:
        packed = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        with zipfile.ZipFile(path, "w") as stored:
            for name in packed.namelist():
                if "/tests/" not in name:
                    stored.writestr(name, packed.read(name))
    lock = json.loads((folder / LOCK).read_bytes())
    for package in lock["packages"].values():
        package["sha256"] = hashlib.sha256((folder / package["file_name"]).read_bytes()).hexdigest()
    (folder / LOCK).write_text(json.dumps(lock))


def visit(context, host, site, megabits):
    """Returns the tab, and the seconds and megabytes that each stage took."""
    host.link = Link(megabits)
    tab = hosting.LiveTab.open(context, host.address(CHAPTER, site=site))
    fault = tab.page.locator(".geomcourse-fault")
    while tab.page.evaluate("Object.keys(window.reached ?? {}).length") < len(STAGES):
        if fault.count():
            sys.exit(fault.inner_text())
        tab.page.wait_for_timeout(500)
    start = tab.page.evaluate("performance.timeOrigin") / 1000
    times = {stage: ms / 1000 for stage, ms in tab.page.evaluate("reached").items()}
    return tab, {s: (t, host.link.megabytes_until(start + t)) for s, t in times.items()}


def frames_per_second(tab):
    """While a ring goes round a circle, with a new place for each frame of a 60 Hz screen."""
    figure = tab.figure(hosting.figure_cells(CHAPTER)[0])
    x, y = center_of(figure.locator(".geomlib-handle:not(.geomlib-whole)").first)
    mouse = tab.page.mouse
    mouse.move(x, y)
    mouse.down()
    figure.locator(".geomlib-scene").evaluate(COUNTER)
    start, turn = time.perf_counter(), 0
    while (seconds := time.perf_counter() - start) < DRAG_SECONDS:
        turn += 0.5
        mouse.move(x + 30 * math.cos(turn), y + 30 * math.sin(turn))
    drawn = tab.page.evaluate("drawn")
    mouse.up()
    return drawn / seconds


def measure(browser, host, site, options):
    firsts, rates = [], []
    for number in range(1, options.visits + 1):
        with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
            context.add_init_script(STOPWATCH)
            tab, stages = visit(context, host, site, options.megabits)
            firsts.append(stages)
            rates.append(frames_per_second(tab))
            if number == options.visits:
                tab.page.close()
                _, later = visit(context, host, site, options.megabits)
    print(f"{site} at {options.megabits:g} Mbit/s, the median of {options.visits}")
    for stage in STAGES:
        seconds, size = map(statistics.median, zip(*(stages[stage] for stages in firsts)))
        again = later[stage][0]
        print(f"  {stage:18} {size:5.1f} MB {seconds:5.1f} s, and {again:.1f} s on the next visit")
    print(f"  {'dragging':18} {statistics.median(rates):5.0f} frames a second", flush=True)


def build_sites(www, distribution):
    carried = www / "with-pyodide" / "live"
    if site := hosting.given_site():
        shutil.copytree(site / "live", carried)
    else:
        build_live(carried, distribution)
    path = hosting.copy_as_default_build(carried, www / "default" / "live") / "jupyter-lite.json"
    copy_as_makers_release(distribution, www / "makers")
    lite = json.loads(path.read_bytes())
    lite["jupyter-config-data"]["geomcoursePython"]["pyodide"] = "../../makers/"
    path.write_text(json.dumps(lite))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabits", type=float, default=20, help="the link's speed, a second")
    parser.add_argument("--visits", type=int, default=3)
    options = parser.parse_args()
    distribution = Distribution(hosting.find_pyodide() or sys.exit(hosting.NO_PYODIDE))
    with tempfile.TemporaryDirectory() as scratch:
        build_sites(www := Path(scratch), distribution)
        with hosting.hosting(www, SlowFiles) as host, hosting.chromium() as browser:
            host.compressed = {path: compress(path) for path in www.rglob("*") if path.is_file()}
            for site in ("with-pyodide", "default"):
                measure(browser, host, site, options)


if __name__ == "__main__":
    main()

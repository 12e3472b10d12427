"""Runs a file of scripts/ in Pyodide, under Node.js, which starts sooner than a browser."""

import json
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent


def run_script(node, pyodide, name, *arguments, bundle=None):
    """With the site's `bundle`, Python starts as it does on the site. Fails if the script does."""
    from docs.website.distribution import PACKAGES

    job = {
        "pyodide": pyodide,
        "packages": PACKAGES,
        "bundle": bundle,
        "script": HERE / "scripts" / name,
        "argv": [f"/host{a}" if isinstance(a, Path) else a for a in arguments],
    }
    command = [node, HERE / "in_node.mjs", json.dumps(job, default=str)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=1800)
    assert done.returncode == 0, done.stdout[-20000:] + done.stderr[-4000:]
    return done.stdout

"""What the steps of the build share."""

import hashlib
import subprocess
from collections.abc import Sequence
from pathlib import Path

from . import BuildError


def named_by_content(folder: Path) -> Path:
    """Rename a folder, so that no browser can mix its files with cached ones of another release."""
    digest = hashlib.sha256()
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(file.read_bytes())
    return folder.rename(folder.with_name(f"{folder.name}-{digest.hexdigest()[:10]}"))


def run(job: str, command: Sequence[str | Path], folder: str | Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"{job} failed:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")

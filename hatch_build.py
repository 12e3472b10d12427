"""Puts the chapters and the game in the wheel. An editable install reads them where they are."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Chapters(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            folder = Path(self.root, "notebooks")
            for path in [*folder.glob("[0-9][0-9]_*.ipynb"), folder / "game.py"]:
                build_data["force_include"][str(path)] = f"geomcourse/notebooks/{path.name}"

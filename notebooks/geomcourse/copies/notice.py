"""The cell by which an upgraded chapter tells its learner what has happened to it."""

from collections.abc import Mapping, Sequence

from geomcourse.copies.notebook import Cell, new_cell

NOTICE = "upgrade-notice"


def notice(
    old: str, new: str, earlier: str, names: Mapping[str, str], lost_imports: Sequence[str]
) -> Cell:
    versions = f" from version {_code(old)} to {_code(new)}" if old != new else ""
    lines = [f"**This chapter was upgraded**{versions}, and your work came with it."]
    if earlier:
        lines.append(f"Your earlier file is {_code(earlier)}.")
    if names:
        changes = ", ".join(f"`{name}` is now `{new_name}`" for name, new_name in names.items())
        lines.append(
            f"The lesson now uses some of your names for other things, so in your cells {changes}."
        )
    if lost_imports:
        lost = ", ".join(map(_code, lost_imports))
        lines.append(f"Your cells import {lost}, which has gone; CHANGELOG.md says what to use.")
    lines.append("Make the chapter live to see your verdicts again. You may delete this note.")
    cell = new_cell("markdown", "\n".join(f"> {line}" for line in lines))
    return cell | {
        "id": NOTICE,
        "metadata": {"tags": [NOTICE], "slideshow": {"slide_type": "skip"}},
    }


def _code(text: str) -> str:
    """A file's name stays text, whatever Markdown or HTML it looks like."""
    escaped = "".join(c if c.isalnum() or c in " ./-_" else f"&#{ord(c)};" for c in text)
    return f"<code>{escaped}</code>"

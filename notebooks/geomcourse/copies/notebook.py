"""A notebook as plain JSON, whichever editor saved it."""

import hashlib
import json
from typing import Any

Notebook = dict[str, Any]
Cell = dict[str, Any]


def parse(content: bytes | str) -> Notebook:
    """The notebook in a file's content. Raises ValueError, with the cause, if there is none."""
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not valid JSON: {error}") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise ValueError("it has no list of cells")
    for number, cell in enumerate(notebook["cells"], 1):
        if not isinstance(cell, dict) or cell.get("cell_type") not in ("code", "markdown", "raw"):
            raise ValueError(f"cell {number} is not code, Markdown or raw text")
        lines = cell.get("source")
        if not isinstance(lines, str | list) or not all(isinstance(line, str) for line in lines):
            raise ValueError(f"cell {number} has no text")
    return notebook


def serialise(notebook: Notebook) -> bytes:
    """The content of the notebook's file, laid out as Jupyter saves it."""
    text = json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"
    return text.encode("utf-8", "backslashreplace")


def source(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n").replace("\r", "\n")


def with_source(cell: Cell, text: str) -> Cell:
    return {**cell, "source": text.splitlines(keepends=True)}


def without_outputs(cell: Cell) -> Cell:
    return {**cell, "outputs": [], "execution_count": None} if is_code(cell) else cell


def new_cell(kind: str, text: str) -> Cell:
    return without_outputs(with_source({"cell_type": kind, "metadata": {}}, text))


def is_code(cell: Cell) -> bool:
    return bool(cell["cell_type"] == "code")


def code_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook["cells"] if is_code(cell)]


def code_of(notebook: Notebook) -> str:
    return "\n".join(map(source, code_cells(notebook)))


def metadata(part: Notebook | Cell, *keys: str) -> Any:
    """The value under these keys of a notebook's or a cell's metadata, or None."""
    value: Any = part
    for key in ("metadata", *keys):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def tags(cell: Cell) -> list[str]:
    found = metadata(cell, "tags")
    return [str(tag) for tag in found] if isinstance(found, list) else []


def digest(content: str | bytes) -> str:
    if isinstance(content, str):
        content = content.encode("utf-8", "backslashreplace")
    return hashlib.sha256(content).hexdigest()[:10]

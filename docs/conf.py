"""Sphinx settings for the book, whose source is the project's root. build.py builds it."""

import base64
import hashlib
import json
from pathlib import Path

from docutils import nodes

project = html_title = "geomlib"
author = "the geomlib authors"
copyright = f"2027, {author}"

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx-mathjax-offline"]
root_doc = "README"
include_patterns = ["README.md", "docs/*.md", "docs/*.rst", "notebooks/*.ipynb"]
exclude_patterns = [".*", "docs/_build"]

nb_execution_mode = "off"
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["amsmath", "dollarmath", "html_image"]
myst_dmath_double_inline = True
myst_heading_anchors = 4

add_module_names = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"
default_role = "literal"

html_theme = "sphinx_book_theme"
html_static_path = ["book.css"]
html_css_files = ["book.css"]
html_copy_source = False
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],
}

CONTENTS = """
```{toctree}
:hidden:
:glob:
:caption: Chapters

notebooks/*
```

```{toctree}
:hidden:
:glob:
:caption: Manual

docs/install
docs/teaching
docs/reference
docs/api
docs/*
```
"""
STILLS = "These figures are stills. Open the course in JupyterLab to move them."


def add_contents(app, docname, source):
    if docname == root_doc:
        source[0] += CONTENTS


def finish_chapter(app, doctree):
    """Say that the figures do not move, and give them the alt text that myst-nb leaves behind."""
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb":
        return
    next(doctree.findall(nodes.section)).insert(1, nodes.note("", nodes.paragraph(text=STILLS)))
    alts = dict(saved_alts(json.loads(path.read_text(encoding="utf-8"))))
    for image in doctree.findall(nodes.image):
        if alt := alts.get(Path(image["uri"]).stem):
            image["alt"] = alt


def saved_alts(notebook):
    """Each picture's alt text, by the hash after which myst-nb names its file."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                name = hashlib.sha256(base64.b64decode("".join(png))).hexdigest()
                yield name, output["metadata"].get("image/png", {}).get("alt")


def setup(app):
    app.connect("source-read", add_contents)
    app.connect("doctree-read", finish_chapter)

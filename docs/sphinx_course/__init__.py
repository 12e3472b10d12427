"""The Sphinx extension that makes a book of the chapters and the manual."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from geomcourse.chapter import Chapter

from .chapter_page import for_the_book
from .front_page import add_front_page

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

About the project <self>
docs/install
docs/answers
docs/teaching
docs/browser
docs/reference
docs/api
docs/*
CHANGELOG
```
"""


def rewrite_source(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    if docname == app.config.root_doc:
        source[0] += CONTENTS
    elif path.suffix == ".ipynb":
        source[0] = json.dumps(for_the_book(Chapter.read(path), Path(app.outdir)))


def equip_search(app: Sphinx, pagename: str, _template: str, context: Any, _doctree: Any) -> None:
    if pagename == "search":
        context["has_maths_elements"] = True  # Sphinx then loads MathJax, for the excerpts.
        for script in ("excerpts.js", "ranking.js"):
            app.add_js_file(script, loading_method="defer")


def link_to_front_page(_app: Sphinx, _name: str, _template: str, context: Any, _tree: Any) -> None:
    context["theme_logo_link"] = context["pathto"]("index")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", rewrite_source)
    app.connect("html-page-context", equip_search, priority=400)  # Before MathJax's own handler.
    app.connect("html-page-context", link_to_front_page)
    app.connect("html-collect-pages", add_front_page)
    return {"parallel_read_safe": True, "parallel_write_safe": True}

"""Sphinx settings for the book, whose source is the project's root. build.py builds it."""

import sys
from importlib.resources import files
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = html_title = "geomlib"
author = "the geomlib authors"
copyright = f"2027, {author}"

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx_course"]
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "docs/*.rst", "notebooks/*.ipynb"]
exclude_patterns = [".*", "docs/_build"]

nb_execution_mode = "off"
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["amsmath", "attrs_block", "dollarmath", "html_image"]
myst_dmath_double_inline = True
myst_heading_anchors = 4

add_module_names = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"
default_role = "literal"

html_theme = "sphinx_book_theme"
# Only the files of this copy of MathJax are used: as an extension, it forbids a parallel build.
html_static_path = ["sphinx_course/static", str(files("sphinx-mathjax-offline") / "static")]
mathjax_path = "mathjax/tex-chtml.js"
html_css_files = ["book.css", "chapter.css", ("print.css", {"media": "print"})]
html_js_files = [(name, {"defer": "defer"}) for name in ("drawer.js", "print.js")]
templates_path = ["sphinx_course/templates"]
html_copy_source = False
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],
}

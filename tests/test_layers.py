"""Imports point one way, and only the engine chooses a route by size."""

import ast
import importlib
import re
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = [
    {"answers", "typing", "exact"},
    {"algorithms"},
    {"_engine", "shapes"},
    {"verbs", "geojson"},
    {""},  # geomlib itself
    {"figures"},
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted((ROOT / "geomlib").rglob("*.py"))
}
TREES = {module: ast.parse(path.read_text(encoding="utf-8")) for module, path in MODULES.items()}
CORE = [module for module in MODULES if not module.startswith("geomlib.figures")]
ALGORITHMS = [module for module in MODULES if module.startswith("geomlib.algorithms.")]
BOUNDS_ON_ROUNDING = "ROUNDING|PARALLEL|CLEAR_CROSSING|SHALLOW|TOUCH|CANCELLING"


def layer(module):
    folder = f"{module}.".split(".")[1]
    [number] = [number for number, folders in enumerate(LAYERS) if folder in folders]
    return number


def imports(module, nodes):
    found = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            package = ".".join(MODULES[module].relative_to(ROOT).parent.parts)
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                found.add(inner if (inner := f"{source}.{alias.name}") in MODULES else source)
    return found


def all_imports(module):
    return imports(module, ast.walk(TREES[module]))


def test_the_only_import_from_a_layer_above_lets_a_shape_draw_itself():
    upward = [
        (module, other)
        for module in MODULES
        for other in all_imports(module) & MODULES.keys()
        if layer(other) > layer(module)
    ]
    assert upward == [("geomlib.shapes.base", "geomlib.figures")]


def test_loading_goes_round_no_cycle():
    graph = {module: imports(module, TREES[module].body) & MODULES.keys() for module in MODULES}
    assert "geomlib.algorithms.turns" in graph["geomlib.algorithms.lines"]
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()


def packages_imported_by(modules):
    return {other.partition(".")[0] for module in modules for other in all_imports(module)}


def test_the_library_never_imports_the_course():
    assert "geomcourse" not in packages_imported_by(MODULES)


def test_the_core_needs_only_numpy():
    assert packages_imported_by(CORE) - sys.stdlib_module_names == {"geomlib", "numpy"}


def size_limits(tree):
    """Comparisons with a constant in capitals, or with more than a triangle's three corners."""
    return [
        ast.unparse(node)
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare)
        and any(isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for op in node.ops)
        and any(
            (isinstance(part, ast.Name) and part.id.isupper())
            or (isinstance(part, ast.Constant) and isinstance(part.value, int) and part.value > 3)
            for part in ast.walk(node)
        )
        and not re.search(BOUNDS_ON_ROUNDING, ast.unparse(node))
    ]


def test_no_algorithm_holds_a_size_limit():
    assert size_limits(TREES["geomlib._engine.one_polygon"])
    assert [limit for module in ALGORITHMS for limit in size_limits(TREES[module])] == []


def test_the_reference_lists_algorithms_that_exist():
    text = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| [\d, ]+ \| `(geomlib\.[\w.]+)` \| (.+) \|$", text, re.MULTILINE)
    assert rows
    for module, names in rows:
        assert set(re.findall(r"`(\w+)`", names)) <= vars(importlib.import_module(module)).keys()

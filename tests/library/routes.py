"""The size limits that choose between a loop, a table and a tree, and how to switch them off."""

import sys

LOOPS = ["FEW_EDGES", "FEW_CORNERS", "FEW_ROWS", "FEW_RAYS", "FEW_FRACTIONS"]
TABLES = ["SMALL_TABLE", "FEW_PAIRS", "CROWDED", "MANY_CORNERS"]

# For each route, the limits to set to zero so that even the smallest shapes take it.
ROUTES = {"usual": [], "tables": LOOPS, "trees": LOOPS + TABLES}


def force(route, monkeypatch):
    modules = [module for name, module in sys.modules.items() if name.startswith("geomlib.")]
    for limit in ROUTES[route]:
        holders = [module for module in modules if limit in vars(module)]
        assert holders, f"{limit} has gone, so the route is no longer forced"
        for module in holders:
            monkeypatch.setattr(module, limit, 0)

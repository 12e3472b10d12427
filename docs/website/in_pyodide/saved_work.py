"""Brings a chapter that the browser has stored up to date, for extension/upgrade.js."""

import json

from geomcourse.copies.merge import merge
from geomcourse.copies.notebook import parse


def upgraded(stored: str, served: str, earlier: str) -> str:
    """As JSON: the learner's work in the site's edition of the chapter, or null if it is there."""
    merged = merge(parse(stored), parse(served), earlier=earlier)
    return json.dumps(merged and {"notebook": merged.notebook, "wasChanged": merged.was_changed})

"""Exact 2D intersection tests, for single shapes and for NumPy batches.

Shapes are closed, filled sets, and y points up. A float means its exact binary value, and there
is no hidden epsilon: where you want slack, ask for it as a distance.

>>> diagonal = Segment((0, 0), (3, 1))
>>> intersects(diagonal, ("0.3", "0.1")), intersects(diagonal, (0.3, 0.1))
(True, False)
>>> intersects(diagonal, (0.3, 0.1), tolerance=1e-9)
True
"""

from geomlib.answers import Ccw, Location, Relation
from geomlib.geojson import from_geojson
from geomlib.shapes import Circle, Line, Point, Polygon, Ray, Rect, Segment, Shape
from geomlib.verbs.casts import Hit, Impact, impact, raycast
from geomlib.verbs.constructions import convex_hull, cross, dot, line_parameters
from geomlib.verbs.contacts import (
    Contact,
    closest_points,
    contact,
    penetration,
    separating_axis,
    time_of_impact,
)
from geomlib.verbs.motions import rotate, translate
from geomlib.verbs.overlaps import area, convex_parts, crossings, intersection, overlap_area
from geomlib.verbs.questions import (
    ccw,
    covers,
    distance,
    intersecting_pairs,
    intersects,
    is_convex,
    is_simple,
    locate,
    orientation,
    relation,
)

__version__ = "0.3.1"

__all__ = [
    "Ccw",
    "Circle",
    "Contact",
    "Hit",
    "Impact",
    "Line",
    "Location",
    "Point",
    "Polygon",
    "Ray",
    "Rect",
    "Relation",
    "Segment",
    "Shape",
    "area",
    "ccw",
    "closest_points",
    "contact",
    "convex_hull",
    "convex_parts",
    "covers",
    "cross",
    "crossings",
    "distance",
    "dot",
    "from_geojson",
    "impact",
    "intersecting_pairs",
    "intersection",
    "intersects",
    "is_convex",
    "is_simple",
    "line_parameters",
    "locate",
    "orientation",
    "overlap_area",
    "penetration",
    "raycast",
    "relation",
    "rotate",
    "separating_axis",
    "time_of_impact",
    "translate",
]

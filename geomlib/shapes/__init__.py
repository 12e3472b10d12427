"""The seven shapes: immutable, closed, filled sets of points, one at a time or in batches."""

from geomlib.shapes.base import Shape, unsupported
from geomlib.shapes.circle import Circle
from geomlib.shapes.point import Point, as_point, read_point, read_points
from geomlib.shapes.polygon import Polygon
from geomlib.shapes.rect import Rect
from geomlib.shapes.straight import Line, Ray, Segment

__all__ = [
    "Circle",
    "Line",
    "Point",
    "Polygon",
    "Ray",
    "Rect",
    "Segment",
    "Shape",
    "as_point",
    "read_point",
    "read_points",
    "unsupported",
]

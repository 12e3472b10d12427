"""How a circle lies relative to a polygon, and where its rim meets the outline (chapter 10)."""

from geomlib.algorithms.circles import Disk, rim_on_line
from geomlib.algorithms.containment import polygon_covers_disk
from geomlib.algorithms.convexity import true_corners
from geomlib.algorithms.distances import point_to_outline, point_to_segment
from geomlib.algorithms.lengths import Distance, point_to_point
from geomlib.algorithms.outline import SingleOutline, edges_of
from geomlib.algorithms.polygons import point_in_polygon
from geomlib.algorithms.rectangles import grown_box
from geomlib.answers import Relation
from geomlib.exact import XY, Num
from geomlib.exact.rational import exact_sum


def relate_circle_to_polygon(disk: Disk, polygon: SingleOutline, tolerance: Num) -> Relation:
    """Compare the radius with the distances to the corners, and then to the edges."""
    center, radius = disk
    r_low, r_high = exact_sum(radius, -tolerance), exact_sum(radius, tolerance)
    rings = [true_corners(ring) for ring in polygon.rings]

    to_corners = [Distance(point_to_point, center, corner) for ring in rings for corner in ring]
    if all(d <= r_high for d in to_corners):
        all_on_rim = all(d >= r_low for d in to_corners)
        return Relation.CIRCUMCIRCLE if all_on_rim else Relation.POLYGON_INSIDE

    # An edge that enters the disk may have the polygon on both sides, so distances cannot tell.
    if polygon_covers_disk(polygon, center, r_low):
        to_sides = (Distance(point_to_segment, center, s) for ring in rings for s in edges_of(ring))
        touches_all = radius > 0 and all(d <= r_high for d in to_sides)
        return Relation.INCIRCLE if touches_all else Relation.CIRCLE_INSIDE

    to_nearest_edge = Distance(point_to_outline, center, polygon)
    if point_in_polygon(center, polygon):
        return Relation.CROSSING
    if to_nearest_edge > r_high:
        return Relation.SEPARATE
    return Relation.CROSSING if to_nearest_edge < r_low else Relation.TOUCHING


def rim_on_outline(disk: Disk, polygon: SingleOutline) -> list[XY]:
    """Edge by edge. A point that two edges share, such as a vertex, is given once."""
    center, radius = disk
    points: list[XY] = []
    seen: set[XY] = set()
    for edge in polygon.edges_near(grown_box((center, center), radius)):
        # Rounding may make one edge's two points equal, but they remain two crossings.
        found = [point for point in rim_on_line(disk, edge, bounded=True) if point not in seen]
        points += found
        seen.update(found)
    return points

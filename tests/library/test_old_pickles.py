"""A pickle names each shape's module and holds its state, so both outlive a release."""

import base64
import pickle

from geomlib import Circle, Line, Point, Polygon, Ray, Rect, Segment


def test_shapes_that_version_0_2_pickled_still_load():
    saved = (
        "gASVVwEAAAAAAABdlCiMFGdlb21saWIuc2hhcGVzLnBvaW50lIwFUG9pbnSUk5QpgZRLAUsChpQphpRijBdnZW9t"
        "bGliLnNoYXBlcy5zdHJhaWdodJSMB1NlZ21lbnSUk5QpgZRLAEsAhpRLAUsChpSGlCmGlGJoB4wETGluZZSTlCmB"
        "lEsASwCGlEsBSwKGlIaUKYaUYmgHjANSYXmUk5QpgZRLAEsAhpRLAUsChpSGlCmGlGKME2dlb21saWIuc2hhcGVz"
        "LnJlY3SUjARSZWN0lJOUKYGUSwBLAIaUSwFLAoaUhpQphpRijBVnZW9tbGliLnNoYXBlcy5jaXJjbGWUjAZDaXJj"
        "bGWUk5QpgZRLAEsAhpRLAoaUKYaUYowWZ2VvbWxpYi5zaGFwZXMucG9seWdvbpSMB1BvbHlnb26Uk5QpgZRLAEsA"
        "hpRLAUsAhpRLAEsChpSHlIWUKYaUYmUu"
    )
    by_two_points = [kind((0, 0), (1, 2)) for kind in (Segment, Line, Ray, Rect)]
    expected = [Point(1, 2), *by_two_points, Circle((0, 0), 2), Polygon([(0, 0), (1, 0), (0, 2)])]
    assert pickle.loads(base64.b64decode(saved)) == expected

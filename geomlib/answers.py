"""The named answers that some verbs give."""

from enum import Enum, IntEnum, auto


class Ccw(IntEnum):
    """Where a point lies, seen along a segment from a to b."""

    LEFT = 1
    RIGHT = -1
    BEHIND = 2
    BEYOND = -2
    ON = 0


class Location(IntEnum):
    """Where a point lies relative to a shape."""

    INSIDE = 1
    BOUNDARY = 0
    OUTSIDE = -1


class Relation(Enum):
    """How a circle lies relative to another circle or to a polygon."""

    SEPARATE = auto()
    CROSSING = auto()

    TANGENT_OUTSIDE = auto()
    TANGENT_INSIDE = auto()
    NESTED = auto()
    IDENTICAL = auto()

    TOUCHING = auto()
    CIRCLE_INSIDE = auto()
    INCIRCLE = auto()
    POLYGON_INSIDE = auto()
    CIRCUMCIRCLE = auto()

    def __repr__(self) -> str:
        return str(self)

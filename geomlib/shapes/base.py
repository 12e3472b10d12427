"""What every shape has: its numbers, batches, equality, pickling and GeoJSON."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, ClassVar, Self

import numpy as np

from geomlib._engine.one_polygon import OnePolygon
from geomlib._engine.storage import freeze
from geomlib.algorithms.rectangles import WHOLE_PLANE, grown_box
from geomlib.exact import XY, Box, Num
from geomlib.exact.rational import as_float
from geomlib.exact.rows import greatest, least, map_numbers, unbatch


def unsupported(*kinds: type[Shape]) -> TypeError:
    """The end of every choice by kind of shape, so that a new kind never gets a guess."""
    names = " with a ".join(kind.__name__ for kind in kinds)
    return TypeError(f"geomlib has no algorithm for a {names} here")


class Shape:
    """What the seven shapes share. A batch has `len`, iteration and NumPy's indexing."""

    __slots__ = ("_batch_shape", "_parts", "_worked_out")
    __array_ufunc__: Any = None  # NumPy must not take a batch for a list of objects

    _parts: Any  # the numbers, in nested tuples: what the algorithms work on
    _batch_shape: tuple[int, ...]
    _kind: ClassVar[type[Shape]]  # which of the seven, also for a subclass

    def __init_subclass__(cls) -> None:
        if not hasattr(cls, "_kind") and not cls.__name__.startswith("_"):
            cls._kind = cls

    # What a shape is made of. The verbs and the engine ask these, and a new shape answers them.

    _dimension: ClassVar[int]  # 0 for a point, 1 for a segment, ray or line, 2 for an area
    _bounded: ClassVar[bool] = True

    @property
    def _core(self) -> Shape:
        """The shape is all that lies within its radius of this."""
        return self

    @property
    def _radii(self) -> tuple[Num, ...]:
        """The radius, if it has one. As tuples, the radii of two shapes add without rounding."""
        return ()

    @property
    def _corners(self) -> Sequence[XY]:
        """The points that a convex core is spanned by, counter-clockwise."""
        raise unsupported(self._kind)

    def _convex_corners(self) -> list[XY] | str:
        """A single core's corners, less any dents that rounding made; or why it is not convex."""
        return list(dict.fromkeys(self._core._corners))

    def _rings(self) -> Any:
        return [tuple(self._convex_corners())]

    @property
    def _outline(self) -> OnePolygon:
        """A single core's edges, kept because they remember their tree and their answers."""
        outline: OnePolygon = self._kept("outline", lambda shape: OnePolygon(shape._rings()))
        return outline

    @property
    def _box(self) -> Box:
        xs, ys = zip(*self._core._corners)
        box = (reduce(least, xs), reduce(least, ys)), (reduce(greatest, xs), reduce(greatest, ys))
        return reduce(grown_box, self._radii, box) if self._bounded else WHOLE_PLANE

    def _kept(self, name: str, work_out: Callable[[Self], Any]) -> Any:
        """Something that is worked out once, and lasts as long as the shape does."""
        if not hasattr(self, "_worked_out"):
            self._worked_out: dict[str, Any] = {}
        if name not in self._worked_out:
            self._worked_out[name] = work_out(self)
        return self._worked_out[name]

    @classmethod
    def _of(cls, parts: Any, batch_shape: tuple[int, ...] = ()) -> Self:
        """A shape from numbers that have been read already."""
        shape = object.__new__(cls)
        shape._parts, shape._batch_shape = parts, batch_shape
        return shape

    @property
    def batch_shape(self) -> tuple[int, ...]:
        """The batch's dimensions, like an array's shape; `()` for a single shape."""
        return self._batch_shape

    def __len__(self) -> int:
        if not self._batch_shape:
            raise TypeError(f"a single {type(self).__name__} has no length; only a batch has")
        return self._batch_shape[0]

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Any]:
        if len(self._batch_shape) == 1:
            return map(self._of, unbatch(self._parts))
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        if not self._batch_shape:
            raise TypeError(f"a single {type(self).__name__} cannot be indexed; only a batch can")
        return self._select(index if type(index) is tuple else (index,))

    def _select(self, index: tuple[Any, ...]) -> Self:
        # The extra axis keeps a single number in an array, which knows how to give a Python one.
        parts = map_numbers(lambda n: n[..., None][(*index, slice(None))][..., 0], self._parts)
        batch_shape = np.broadcast_to(0, self._batch_shape)[index].shape
        return self._of(
            map_numbers(lambda n: freeze(n) if batch_shape else n.item(), parts), batch_shape
        )

    def _identity(self) -> Any:
        return tuple(self) if self._batch_shape else self._parts

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Shape):
            return NotImplemented
        alike = self._kind is other._kind and self._batch_shape == other._batch_shape
        return alike and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self._kind.__name__, self._identity()))

    def __getstate__(self) -> Any:
        """The numbers, and any attributes of a subclass."""
        state: Any = super().__getstate__()
        added = {**(state[0] or {}), **state[1]}
        added.pop("_worked_out", None)
        return added.pop("_parts"), added.pop("_batch_shape"), *added.items()

    def __setstate__(self, state: Any) -> None:
        parts, batch_shape, *added = state
        for name, value in ("_parts", map_numbers(freeze, parts)), *added:
            object.__setattr__(self, name, value)
        self._batch_shape = batch_shape

    def __repr__(self) -> str:
        name = type(self).__name__
        if self._batch_shape:
            return f"<{name} batch of {' x '.join(map(str, self._batch_shape))}>"
        return f"{name}({self._arguments()})"

    def _arguments(self) -> str:
        return ", ".join(map(repr, self._parts))

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """Jupyter's hook: the one place where a shape reaches up to the figures."""
        try:
            from geomlib.figures import portrait
        except ImportError:
            return None
        return portrait(self)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The shape as a GeoJSON geometry, with Fractions rounded to floats."""
        if not self._bounded or self._radii:
            raise AttributeError(f"GeoJSON cannot express a {type(self).__name__}")
        if self._batch_shape:
            flat = self._select((np.ones(self._batch_shape, bool),))
            members = [member.__geo_interface__ for member in flat]
            kinds = {member["type"] for member in members}
            if len(kinds) != 1:  # it is empty, or some of its rectangles are flat
                return {"type": "GeometryCollection", "geometries": members}
            parts = tuple(member["coordinates"] for member in members)
            return {"type": f"Multi{kinds.pop()}", "coordinates": parts}
        kind, coordinates = self._geometry()
        plain = map_numbers(lambda n: as_float(n) if type(n) is Fraction else n, coordinates)
        return {"type": kind, "coordinates": plain}

    def _geometry(self) -> tuple[str, Any]:
        raise unsupported(self._kind)


def first_fault(faults: Any) -> tuple[int, ...] | None:
    """The index of the first fault: `()` for a single shape, None if there is none."""
    if type(faults) is bool:
        return () if faults else None
    return tuple(np.argwhere(faults)[0].tolist()) if faults.any() else None

"""Turn what users pass into numbers and arrays, keeping every digit."""

import reprlib
from collections.abc import Iterator, KeysView, Mapping, MappingView, Sequence, ValuesView
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from itertools import chain
from math import isfinite
from numbers import Integral
from typing import Any

import numpy as np

from geomlib.exact import XY, Num

LARGEST_PLAIN_INT = 2**53
MAX_DECIMAL_DIGITS = 4000  # bounds the exponent too: "1e999999999" would fill memory


def read_number(value: Any, name: str) -> Num:
    """One number, as a float, a Fraction, or an int small enough to mix with floats."""
    if isinstance(value, float):
        if isfinite(value):
            return float(value)
        raise _not_finite(name, value)
    if type(value) is int or (
        isinstance(value, Integral) and not isinstance(value, bool | np.timedelta64)
    ):
        whole = int(value)
        return whole if abs(whole) <= LARGEST_PLAIN_INT else Fraction(whole)
    if isinstance(value, Fraction):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal):
        fraction = _read_decimal(value, name)
        return read_number(fraction.numerator, name) if fraction.denominator == 1 else fraction
    if isinstance(value, np.floating):
        if not np.isfinite(value):
            raise _not_finite(name, value)
        exact = Fraction(*value.as_integer_ratio())  # a long double may have more digits
        return float(value) if isfinite(value) and float(value) == exact else exact
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return read_numbers(value, name)
    raise TypeError(
        f"{name} must be one real number (int, float, Fraction, Decimal or a string such as "
        f"'0.1'), not {describe(value)}"
    )


def read_numbers(value: Any, name: str) -> Num:
    """One number, or an array of float64, int64 or objects. It may share the caller's memory."""
    if _is_single(value):
        return read_number(value, name)
    array = _as_array(value, name)
    if array.ndim == 0:
        return read_number(array[()], name)
    if array.dtype.kind == "f" and array.dtype.itemsize <= 8:
        if array.size and not (isfinite(array.min()) and isfinite(array.max())):
            index = tuple(np.argwhere(~np.isfinite(array))[0].tolist())
            raise _not_finite(at_index(name, index), array[index])
        return array.astype(float, copy=False)
    if array.dtype.kind in "iu" and abs(array.astype(float)).max(initial=0) < LARGEST_PLAIN_INT:
        return array.astype(np.int64, copy=False)
    if array.dtype.kind not in "fiuOUT":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype} values")
    return _read_each(array, name)


def read_xy(value: Any, name: str) -> XY:
    """The coordinates of an (x, y) pair, or of an array of pairs."""
    if (type(value) is tuple or type(value) is list) and len(value) == 2:
        x, y = value
        if type(x) is float and type(y) is float and isfinite(x + y):
            return x, y
        if type(x) is int and type(y) is int and abs(x) + abs(y) <= LARGEST_PLAIN_INT:
            return x, y
        if _is_single(x) and _is_single(y):
            return read_number(x, f"x of {name}"), read_number(y, f"y of {name}")
    if _is_single(value) or not (_is_ordered(value) or geometry_of(value)):
        raise TypeError(f"{name} must be a point such as (x, y), not {describe(value)}")
    array = read_pairs(value, name)
    if array.ndim == 1:
        x, y = array.tolist()
        return x, y
    return array[..., 0], array[..., 1]


def read_pairs(value: Any, name: str) -> np.ndarray:
    """An array whose last axis holds x and y."""
    array: np.ndarray = read_numbers(value, name)
    if np.shape(array) == (0,):
        return array.reshape(0, 2)
    if np.shape(array)[-1:] != (2,):
        advice = "drop any z, and use Point(xs, ys) for separate x and y arrays"
        if np.shape(array) == (4,):  # as a pygame.Rect is
            advice = "for a rectangle, use Rect.from_size(x, y, width, height) or Rect(low, high)"
        raise ValueError(
            f"{name} must be 2D points, with x and y along the last axis, but has shape "
            f"{np.shape(array)}; {advice}"
        )
    return array


def geometry_of(value: Any) -> Mapping[str, Any] | None:
    """The GeoJSON that the value is, or that it offers as shapely's objects do. Not a table's."""
    if type(value) in (tuple, list) or hasattr(value, "__array__"):
        return None
    geometry = getattr(value, "__geo_interface__", value)
    return geometry if isinstance(geometry, Mapping) and "type" in geometry else None


def describe(value: Any) -> str:
    """A value's type and its first few characters, for an error message."""
    return f"the {type(value).__name__} {reprlib.repr(value)}"


def at_index(name: str, index: tuple[int, ...]) -> str:
    return f"{name} at index {index[0] if len(index) == 1 else index}" if index else name


def _is_single(value: Any) -> bool:
    return isinstance(value, (float, int, str, Fraction, Decimal, np.generic)) or value is None


def _is_ordered(value: Any) -> bool:
    """A list, an array, an iterator or the like. pygame's vectors have only `len` and indexing."""
    if isinstance(value, Mapping | bytes | bytearray):
        return False
    is_indexed = hasattr(type(value), "__array__") or hasattr(type(value), "__getitem__")
    return is_indexed or isinstance(value, Iterator | MappingView)


def _not_finite(name: str, value: Any) -> ValueError:
    return ValueError(
        f"{name} is {value}, but must be finite; remove or replace NaN and infinite values"
    )


def _read_decimal(value: str | Decimal, name: str) -> Fraction:
    try:
        decimal = Decimal(value.replace("\N{MINUS SIGN}", "-") if isinstance(value, str) else value)
    except InvalidOperation:
        raise ValueError(
            f"{name} is {describe(value)}, which is not a decimal number; write it like '-1234.5' "
            "or '1e-9', with a point and no commas, or pass a Fraction"
        ) from None
    if not decimal.is_finite():
        raise _not_finite(name, decimal)
    if max(abs(decimal.adjusted()), len(decimal.as_tuple().digits)) > MAX_DECIMAL_DIGITS:
        raise ValueError(
            f"{name} is past the limit of {MAX_DECIMAL_DIGITS} for a decimal's exponent and for "
            "its number of digits; rescale or round it"
        )
    return Fraction(decimal)


def _as_array(value: Any, name: str) -> np.ndarray:
    if type(value) is np.ndarray and value.dtype != object:
        return value
    if not (_is_ordered(value) or geometry_of(value)):
        raise TypeError(f"{name} must be numbers in a tuple, list or array, not {describe(value)}")
    try:
        nested = _unwrapped(value, name)
    except RecursionError:
        raise ValueError(f"{name} holds itself, or is nested too deeply to be points") from None
    try:
        array = np.asarray(nested)
    except ValueError:
        raise ValueError(
            f"{name} is ragged: its rows differ in length, or one is missing. Give every point "
            "two coordinates, and every polygon of a batch the same number of vertices"
        ) from None
    return np.asarray(nested, object) if _may_have_lost_digits(array) else array


def _may_have_lost_digits(array: np.ndarray) -> bool:
    """To give mixed values one type, NumPy rounds large ints and prints floats as strings."""
    kind = array.dtype.kind
    return kind == "U" or (kind == "f" and float(abs(array).max(initial=0)) >= LARGEST_PLAIN_INT)


def _unwrapped(value: Any, name: str) -> Any:
    """Other libraries' points, tables and collections, as lists and arrays that NumPy can join."""
    if _is_single(value):
        return value
    if type(value) is list or type(value) is tuple:
        kinds = set(map(type, value))
        if kinds <= {list, tuple}:
            kinds = set(map(type, chain.from_iterable(value)))
        return value if kinds <= {int, float} else [_unwrapped(item, name) for item in value]
    if hasattr(type(value), "__array__"):
        return _unwrapped_array(value, name)
    if geometry := geometry_of(value):
        return _positions(geometry, name)
    if isinstance(value, Sequence | Iterator | KeysView | ValuesView) and _is_ordered(value):
        return _unwrapped(list(value), name)
    return value


def _unwrapped_array(value: Any, name: str) -> Any:
    if isinstance(value, np.ndarray):
        if type(value) is not np.ndarray and np.ma.is_masked(value):
            raise ValueError(f"{name} has masked values; drop or fill them first")
        array = np.asarray(value)
    else:
        array = np.asarray(value := getattr(value, "geometry", value))  # of a GeoDataFrame
        if _may_have_lost_digits(array) and hasattr(value, "astype"):
            array = np.asarray(value.astype(object))  # pandas converts column by column
    holds_points = array.dtype == object and not all(map(_is_single, array.flat))
    return _unwrapped(array.tolist(), name) if holds_points else array


def _positions(geometry: Mapping[str, Any], name: str) -> Any:
    """A GeoJSON Point's x and y, or a MultiPoint's. Heights are dropped."""
    kind, coordinates = geometry["type"], geometry.get("coordinates", ())
    if kind not in ("Point", "MultiPoint"):
        raise TypeError(
            f"{name} has a {kind} where a point such as (x, y) belongs; loop over the shapes "
            "that from_geojson gives, or use intersecting_pairs"
        )
    if not len(coordinates):
        raise ValueError(f"{name} has an empty {kind}, which has no x and y; leave it out")
    return coordinates[:2] if kind == "Point" else [position[:2] for position in coordinates]


def _read_each(array: np.ndarray, name: str) -> np.ndarray:
    numbers = [read_number(value, at_index(name, index)) for index, value in np.ndenumerate(array)]
    types = set(map(type, numbers))
    dtype = object if Fraction in types else float if float in types else np.int64
    return np.array(numbers, dtype=dtype).reshape(array.shape)

"""Turns Python's and NumPy's values into the library's cells, and the names of classes back into values."""

import datetime
import math
import re
import sys
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = NDArray[np.floating[Any]] | list[str]

_EXACT_INTEGERS = 2**53


def cell_of(value: object, zone: datetime.tzinfo | None = None) -> bool | float | str:
    """A missing value is NaN. An integer that a float cannot hold is text, so that it keeps its digits.

    A time that has a zone is written with its offset, on the clocks of `zone` or else on its own.
    """
    pandas = sys.modules.get("pandas")
    if value is None or (pandas is not None and (value is pandas.NA or value is pandas.NaT)):
        return math.nan
    if isinstance(value, np.datetime64):
        return cell_of(value.astype("datetime64[s]").item())
    if isinstance(value, datetime.datetime):
        time = value.astimezone(zone) if zone and value.tzinfo else value
        return time.isoformat(" ", "seconds")
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, np.float32):
        return float(str(value))
    if isinstance(value, Integral) and abs(int(value)) > _EXACT_INTEGERS:
        return str(value)
    return float(value) if isinstance(value, Real | Decimal) else str(value)


def text_of(value: object) -> str:
    """As a file would have it."""
    cell = value if type(value) is str else cell_of(value)
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float):
        return "" if math.isnan(cell) else repr(cell + 0.0).removesuffix(".0")
    return cell


def array_of(name: str, values: Any) -> NDArray[Any]:
    """One column. A list keeps the type of each of its values, and a masked value becomes None."""
    # NumPy would drop the zone of a column of Polars or pyarrow.
    if getattr(getattr(values, "dtype", None), "time_zone", None):
        values = values.to_list()
    elif getattr(getattr(values, "type", None), "tz", None):
        values = values.to_pylist()
    is_masked = isinstance(values, np.ma.MaskedArray)
    array = np.asarray(values.tolist() if is_masked else values,
                       dtype=object if is_masked or isinstance(values, list | tuple) else None)
    if array.ndim != 1:
        raise ValueError(f'"{name}" needs one value for each row, and has the shape {array.shape}')
    return array


def series_of(name: str, values: Any) -> tuple[str, Cells, str]:
    """The name, cells and time zone of the library's Series. As in pyarrow, times take the zone of the first."""
    array = array_of(name, values)
    present = (item for item in array if text_of(item)) if array.dtype.kind == "O" else iter(())
    first = next(present, None)
    if not _is_zoned(first) or not all(map(_is_zoned, present)):
        return name, cells_of(name, array), ""
    seconds = np.array([item.timestamp() if _is_zoned(item) else math.nan for item in array])
    return name, seconds, _zone_name_of(first)


def cells_of(name: str, values: Any) -> Cells:
    """Floats stay where they are, with no copy."""
    array = array_of(name, values)
    kind = array.dtype.kind
    if kind == "f":
        return np.require(array, np.float32 if array.itemsize <= 4 else np.float64, "A")
    if kind in "iu" and max(int(array.max(initial=0)), -int(array.min(initial=0))) <= _EXACT_INTEGERS:
        return array.astype(np.float64)
    if kind not in "iubMOUT":
        raise ValueError(f'"{name}" has the type {array.dtype}, which is no number, string, bool or date')
    items = (array.astype("datetime64[s]") if kind == "M" else array).tolist()
    if set(map(type, items)) <= {str}:
        return list(items)
    cells = [cell_of(item) for item in items]
    return np.array(cells) if set(map(type, cells)) == {float} else [text_of(cell) for cell in cells]


def typed_cells_of(name: str, values: Any) -> Cells | list[bool | None]:
    """For a column that joins a data frame. There, bools have a type of their own."""
    cells = cells_of(name, values)
    if not isinstance(cells, list) or any(isinstance(value, str) for value in values):
        return cells
    flags = [cell_of(value) for value in values]
    is_boolean = all(isinstance(flag, bool) or not text for flag, text in zip(flags, cells))
    return [flag if isinstance(flag, bool) else None for flag in flags] if is_boolean else cells


def labels_of(classes: list[str], were_strings: bool) -> NDArray[Any]:
    """The classes as bools or numbers if that is how they are all written, unless the target held strings."""
    if classes and not were_strings:
        if sorted(name.lower() for name in classes) in (["false"], ["true"], ["false", "true"]):
            return np.array([name.lower() == "true" for name in classes])
        if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in classes):
            return np.array([int(name) for name in classes])
        if all(re.fullmatch(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?", name) for name in classes):
            numbers = np.array([float(name) for name in classes])
            if len(set(numbers)) == len(classes):
                return numbers
    return np.array(classes, dtype=object)


def _is_zoned(value: object) -> TypeGuard[datetime.datetime]:
    return isinstance(value, datetime.datetime) and value.tzinfo is not None


def _zone_name_of(time: datetime.datetime) -> str:
    """zoneinfo calls a zone's name its `key`, and pytz its `zone`. Any other zone goes by its offset."""
    offset = time.strftime("%z")
    return getattr(time.tzinfo, "key", None) or getattr(time.tzinfo, "zone", None) or f"{offset[:3]}:{offset[3:5]}"

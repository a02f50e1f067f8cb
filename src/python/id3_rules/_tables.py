"""Hands any kind of table to the library: a path, a file object, an array, a dict of columns or a data frame."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from importlib.util import find_spec
from typing import IO, Any, NamedTuple, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._cells import array_of, series_of, text_of, typed_cells_of
from ._files import FilePath, in_memory, is_parquet, read_parquet, source_of_file, stored_index_of

_FRAMES_IN_MEMORY = [("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "Table")]
_UNNAMED_INDEX = "__index_level_"  # how pandas' own index comes back from Arrow and Parquet


class ArrowTable(Protocol):
    """A table of pandas, Polars, pyarrow, DuckDB or any other library that exports an Arrow stream."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Data: TypeAlias = FilePath | IO[Any] | ArrowTable | NDArray[Any] | Mapping[Any, Any] | Sequence[Any]


class Column(NamedTuple):
    name: str
    values: Any
    is_index: bool = False


@dataclass(frozen=True)
class Table:
    """Columns of NumPy's or Python's own values. The subclasses hold those of a data frame, or a whole file."""

    columns: list[Column] = field(default_factory=list)  # those of an index come first
    label: str = "the frame"
    is_array: bool = False  # so that its columns are named only by their positions

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def index_names(self) -> list[str]:
        return [column.name for column in self.columns if column.is_index]

    def unused_name(self, name: str) -> str:
        while _core.normalized(name).casefold() in (_core.normalized(each).casefold() for each in self.names):
            name += "_"
        return _core.normalized(name)

    def renamed(self, names: list[str]) -> Self:
        """An index keeps its names."""
        index = self.columns[:len(self.index_names)]
        others = zip(names, self.columns[len(index):], strict=True)
        return replace(self, columns=index + [Column(name, column.values) for name, column in others], is_array=False)

    def with_column(self, name: str, values: Any) -> Self:
        """It comes last, in place of any column of that name."""
        added = self._converted(name, values)
        if self.columns and len(added) != len(self.columns[0].values):
            raise ValueError(f'"{name}" has {len(added)} values, and the table has {len(self.columns[0].values)} rows')
        return replace(self, columns=[column for column in self.columns if column.name != name] + [Column(name, added)])

    def source(self) -> _core.Source:
        source = self._source()
        source.rename(os.fsencode(self.label))
        return source

    def holds_strings(self, name: str, source: _core.Source) -> bool:
        """`name` is as the library gives it. Nothing is known of a file."""
        values: Any = next((each.values for each in self.columns if _core.normalized(each.name) == name), [])
        is_numeric = isinstance(values, np.ndarray) and values.dtype.kind in "biuf"
        return not is_numeric and any(isinstance(value, str) for value in values)

    def _converted(self, name: str, values: Any) -> Any:
        return array_of(name, values)

    def _source(self) -> _core.Source:
        return _core.Source.from_columns([series_of(name, values) for name, values, _ in self.columns])


class _TypedTable(Table):
    def holds_strings(self, name: str, source: _core.Source) -> bool:
        return name in map(_core.normalized, source.text_columns)


class _PyarrowTable(_TypedTable):
    def _converted(self, name: str, values: Any) -> Any:
        return import_module("pyarrow").array(typed_cells_of(name, values))

    def _source(self) -> _core.Source:
        table = import_module("pyarrow").table([column.values for column in self.columns], names=self.names)
        return _core.Source.from_arrow(table.__arrow_c_stream__())


class _PolarsTable(_TypedTable):
    def _converted(self, name: str, values: Any) -> Any:
        return import_module("polars").Series(typed_cells_of(name, values))

    def _source(self) -> _core.Source:
        frame = import_module("polars").DataFrame([values.alias(name) for name, values, _ in self.columns])
        return _core.Source.from_arrow(frame.__arrow_c_stream__())


@dataclass(frozen=True, kw_only=True)
class _SealedTable(_TypedTable):
    """A file or a stream, whose columns only the library sees."""

    whole: _core.Source

    def source(self) -> _core.Source:
        return self.whole

    def _converted(self, name: str, values: Any) -> Any:
        raise TypeError("with a file or a stream, target= must be the name of one of its columns")


def positional_names(width: int) -> list[str]:
    return [f"x{position}" for position in range(width)]


def is_frame(data: object) -> bool:
    return hasattr(data, "__arrow_c_stream__") or _is_a(data, "pandas", "DataFrame")


def collected(data: Any) -> Any:
    """A query or a stream as a frame in memory, if there is a library to hold it. Anything else stays as it is."""
    if _is_a(data, "polars", "LazyFrame"):
        return data.collect()
    if _is_a(data, "pandas", "Series") or _is_a(data, "polars", "Series"):
        raise ValueError("Expected a 2-dimensional container but got a Series; for one row, pass frame.iloc[[row]]")
    is_held = any(_is_a(data, *kind) for kind in _FRAMES_IN_MEMORY)
    return import_module("pyarrow").table(data) if is_frame(data) and not is_held and find_spec("pyarrow") else data


def table_of(data: Any) -> Table:
    data = collected(data)
    if _is_a(data, "pandas", "DataFrame"):
        return _table_of_pandas(data)
    if _is_a(data, "polars", "DataFrame"):
        return _table_of_frame(data, [])
    if _is_a(data, "pyarrow", "Table"):
        return _table_of_frame(data, stored_index_of(data))
    if is_frame(data):
        return _SealedTable(whole=_core.Source.from_arrow(data.__arrow_c_stream__()))
    if isinstance(data, str | os.PathLike):
        return _table_of_file(data, os.fspath(data))
    if hasattr(data, "read"):
        return _table_of_file(in_memory(data), "the stream")
    return _table_of_values(data)


def require_aligned(data: Any, target: Any) -> None:
    """Rows are matched by position, and pandas would match these by their labels."""
    if not _is_a(data, "pandas", "DataFrame") or not _is_a(target, "pandas", "Series"):
        return
    if len(data) == len(target) and not data.index.equals(target.index) and data.index.isin(target.index).all():
        raise ValueError("the target's index is in another order than the frame's; "
                         "pass target.loc[frame.index] to match by label, or target.to_numpy() to match by position")


def _is_a(data: object, module: str, name: str) -> bool:
    """A library that is not imported yet cannot have made the data."""
    return isinstance(data, getattr(sys.modules.get(module), name, ()))


def _table_of_file(file: Any, label: str) -> Table:
    """As for the command, a Parquet file's index is an ordinary first column, or is left out if it has no name."""
    if not is_parquet(file):
        return _SealedTable(whole=source_of_file(file))
    table = _table_of_frame(*read_parquet(file, label))
    columns = [Column(name, values) for name, values, _ in table.columns if not name.startswith(_UNNAMED_INDEX)]
    return replace(table, columns=columns, label=label)


def _table_of_frame(frame: Any, index_names: list[str]) -> Table:
    """For pyarrow or Polars. pandas stores its index last, where it would be taken for the target."""
    is_polars = _is_a(frame, "polars", "DataFrame")
    named = zip(frame.columns, frame.get_columns()) if is_polars else zip(frame.column_names, frame.columns)
    columns = [Column(name, values, name in index_names or name.startswith(_UNNAMED_INDEX)) for name, values in named]
    return (_PolarsTable if is_polars else _PyarrowTable)(sorted(columns, key=lambda column: not column.is_index))


def _table_of_pandas(frame: Any) -> Table:
    if not find_spec("pyarrow"):
        raise ModuleNotFoundError("id3 reads a pandas frame through pyarrow; install it", name="pyarrow")
    index = [Column(str(name), _arrow_of(frame.index.get_level_values(level).to_series()), is_index=True)
             for level, name in enumerate(frame.index.names) if name is not None and name not in frame.columns]
    return _PyarrowTable(index + [Column(str(name), _arrow_of(series)) for name, series in frame.items()])


def _arrow_of(series: Any) -> Any:
    """Arrow has no type for a period, for the bands of `pandas.cut`, or for a mixture of numbers and words."""
    pandas, pyarrow = import_module("pandas"), import_module("pyarrow")
    if isinstance(series.dtype, pandas.PeriodDtype):
        series = series.dt.to_timestamp()
    elif isinstance(series.dtype, pandas.SparseDtype):
        series = series.sparse.to_dense()
    elif series.dtype == "category" and isinstance(series.cat.categories, pandas.IntervalIndex | pandas.PeriodIndex):
        series = series.cat.rename_categories(str)
    try:
        # The library takes NaN for missing, so floats are spared a search for it.
        return pyarrow.array(series, from_pandas=series.dtype not in (np.float32, np.float64))
    except (pyarrow.ArrowException, OverflowError):
        return pyarrow.array([text_of(value) for value in series], pyarrow.string())


def _table_of_values(data: Any) -> Table:
    if isinstance(data, Mapping):
        return Table([Column(str(name), values) for name, values in data.items()])
    if isinstance(data, list | tuple) and data and all(isinstance(row, Mapping) for row in data):
        keys = dict.fromkeys(key for row in data for key in row)
        return Table([Column(str(key), [row.get(key) for row in data]) for key in keys])
    if isinstance(data, np.ndarray) and data.dtype.names:
        return Table([Column(name, data[name]) for name in data.dtype.names])

    if isinstance(data, list | tuple):
        matrix = np.array(data, dtype=object)
    elif hasattr(data, "__array__"):
        matrix = data if isinstance(data, np.ma.MaskedArray) else np.asarray(data)
    else:
        raise TypeError(f"id3 needs a path, a data frame, an array or a dict of columns, not {type(data).__name__}")
    if matrix.ndim != 2:
        raise ValueError(f"an array needs two dimensions, rows and columns, and this has the shape {matrix.shape}")
    return Table(list(map(Column, positional_names(matrix.shape[1]), matrix.T)), "the array", is_array=True)

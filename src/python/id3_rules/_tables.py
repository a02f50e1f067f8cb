"""Hands any kind of table to the library: a path, a file object, an array, a dict of columns or a data frame."""

import json
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import IO, Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._cells import cells_of, holds_strings, text_of

FilePath: TypeAlias = str | os.PathLike[str]


class ArrowTable(Protocol):
    """A table of pandas, Polars, pyarrow, DuckDB or any other library that exports an Arrow stream."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Data: TypeAlias = FilePath | IO[Any] | ArrowTable | NDArray[Any] | Mapping[Any, Any] | Sequence[Any]


@dataclass(frozen=True)
class Table:
    source: _core.Source
    string_columns: list[str] = field(default_factory=list)  # unknown for a file
    index_columns: list[str] = field(default_factory=list)  # the named levels of a pandas index
    array_columns: list[str] = field(default_factory=list)  # if they are named only by their positions


def positional_names(width: int) -> list[str]:
    return [f"x{position}" for position in range(width)]


def is_frame(data: object) -> bool:
    return hasattr(data, "__arrow_c_stream__") or _is_a(data, "pandas", "DataFrame")


def encoded(path: FilePath) -> bytes:
    name = os.fsencode(os.path.expanduser(path))
    if b"\0" in name:
        raise ValueError("a path cannot hold a NUL byte")
    return name


def source_of_file(file: FilePath | IO[Any]) -> _core.Source:
    if isinstance(file, str | os.PathLike):
        os.stat(encoded(file))  # for Python's own FileNotFoundError
        return _core.Source.from_path(encoded(file))
    content = file.read()
    return _core.Source.from_bytes(content.encode() if isinstance(content, str) else content)


def table_of(data: Any, added: Mapping[str, Any] = {}, names: list[str] | None = None) -> Table:
    """`names` replace those of the columns. Each of `added` is one more, or replaces the column of its name."""
    if isinstance(data, str | os.PathLike) and _is_parquet(data):
        return _table_of_frame(_read_parquet(data), added, names, encoded(data))
    if isinstance(data, str | os.PathLike) or hasattr(data, "read") and not is_frame(data):
        if added:
            raise TypeError("with a file, target= must be the name of one of its columns")
        return Table(source_of_file(data))
    if _is_a(data, "polars", "LazyFrame"):
        data = data.collect()
    if is_frame(data):
        return _table_of_frame(data, added, names)
    return _table_of_columns(data, added, names)


def _is_a(data: object, module: str, name: str) -> bool:
    """A library that is not imported yet cannot have made the data."""
    return isinstance(data, getattr(sys.modules.get(module), name, ()))


def _is_parquet(path: FilePath) -> bool:
    if not os.path.isfile(encoded(path)):
        return False
    with open(encoded(path), "rb") as file:
        return file.read(4) == b"PAR1"


def _read_parquet(path: FilePath) -> Any:
    if not find_spec("pyarrow") and not find_spec("polars"):
        raise ValueError(f"{path}: this is a Parquet file; install pyarrow or Polars to read it")
    name = os.fsdecode(encoded(path))
    try:
        if find_spec("pyarrow"):
            return import_module("pyarrow.parquet").ParquetFile(name, page_checksum_verification=True).read()
        polars = import_module("polars")
        frame = polars.read_parquet(name, glob=False)
        return frame[:, _in_order_of_csv(frame.columns, polars.read_parquet_metadata(name).get("pandas"))]
    except Exception as error:
        raise ValueError(f"{path}: cannot read it as Parquet: {error}") from error


def _in_order_of_csv(names: list[str], pandas_metadata: str | bytes | None) -> list[int]:
    """pandas stores its index last, where it would be taken for the target. One without a name is left out."""
    index = json.loads(pandas_metadata or "{}").get("index_columns", [])
    kept = [position for position, name in enumerate(names) if not name.startswith("__index_level_")]
    return sorted(kept, key=lambda position: names[position] not in index)


def _table_of_frame(frame: Any, added: Mapping[str, Any], names: list[str] | None,
                    label: bytes = b"the frame") -> Table:
    if any(_is_a(frame, module, "Series") for module in ("pandas", "polars")):
        raise ValueError("a Series is one column, and this needs a table; for one row, pass frame.iloc[[row]]")
    index_columns: list[str] = []
    if _is_a(frame, "pandas", "DataFrame"):
        frame, index_columns = _arrow_of_pandas(frame, with_index=names is None)
    if _is_a(frame, "polars", "DataFrame"):
        frame = _amended_polars(frame, added, names)
    elif added or names or _is_a(frame, "pyarrow", "Table"):
        frame = _amended_arrow(frame, added, names)
    source = _core.Source.from_arrow(frame.__arrow_c_stream__())
    source.rename(label)
    return Table(source, source.text_columns, index_columns)


def _arrow_of_pandas(frame: Any, with_index: bool) -> tuple[Any, list[str]]:
    if not find_spec("pyarrow"):
        raise ModuleNotFoundError("id3 reads a pandas frame through pyarrow; install it", name="pyarrow")
    levels = [(str(name), frame.index.get_level_values(level).to_series())
              for level, name in enumerate(frame.index.names)
              if with_index and name is not None and name not in frame.columns]
    columns = levels + [(str(name), column) for name, column in frame.items()]
    table = import_module("pyarrow").table([_arrow_of_series(column) for _, column in columns],
                                           names=[name for name, _ in columns])
    return table, [name for name, _ in levels]


def _arrow_of_series(column: Any) -> Any:
    """Arrow has no type for a period, for the bands of `pandas.cut`, or for a mixture of numbers and words."""
    pandas, pyarrow = sys.modules["pandas"], import_module("pyarrow")
    if isinstance(column.dtype, pandas.PeriodDtype):
        column = column.dt.to_timestamp()
    elif isinstance(column.dtype, pandas.SparseDtype):
        column = column.sparse.to_dense()
    elif column.dtype == "category" and isinstance(column.cat.categories, pandas.IntervalIndex | pandas.PeriodIndex):
        column = column.cat.rename_categories(str)
    try:
        # The library takes NaN for missing, so floats are spared a search for it.
        return pyarrow.array(column, from_pandas=column.dtype not in (np.float32, np.float64))
    except (pyarrow.ArrowException, OverflowError):
        return pyarrow.array([text_of(value) for value in column], pyarrow.string())


def _added_cells(name: str, values: Any, rows: int) -> Any:
    cells = cells_of(name, values)
    if len(cells) != rows:
        raise ValueError(f'"{name}" has {len(cells)} values, and the table has {rows} rows')
    # Arrow has a type for bools, and as text they would come back from `predict` as strings.
    is_boolean = isinstance(cells, list) and set(cells) <= {"true", "false", ""} and not holds_strings(values)
    return [{"true": True, "false": False}.get(str(cell)) for cell in cells] if is_boolean else cells


def _amended_polars(frame: Any, added: Mapping[str, Any], names: list[str] | None) -> Any:
    frame = frame.rename(dict(zip(frame.columns, names))) if names else frame[:, _in_order_of_csv(frame.columns, None)]
    series = sys.modules["polars"].Series
    return frame.with_columns(series(name, _added_cells(name, values, len(frame))) for name, values in added.items())


def _amended_arrow(frame: Any, added: Mapping[str, Any], names: list[str] | None) -> Any:
    pyarrow = import_module("pyarrow")
    table = frame if isinstance(frame, pyarrow.Table) else pyarrow.table(frame)
    pandas_metadata = (table.schema.metadata or {}).get(b"pandas")
    in_order = _in_order_of_csv(table.column_names, pandas_metadata)
    table = table.rename_columns(names) if names else table.select(in_order)
    table = table.drop_columns([name for name in added if name in table.column_names])
    for name, values in added.items():
        table = table.append_column(name, pyarrow.array(_added_cells(name, values, len(table))))
    return table


def _table_of_columns(data: Any, added: Mapping[str, Any], names: list[str] | None) -> Table:
    array_columns = []
    if isinstance(data, Mapping):
        columns = {str(name): values for name, values in data.items()}
    elif isinstance(data, list | tuple) and data and all(isinstance(row, Mapping) for row in data):
        keys = dict.fromkeys(key for row in data for key in row)
        columns = {str(key): [row.get(key) for row in data] for key in keys}
    elif isinstance(data, np.ndarray) and data.dtype.names:
        columns = {name: data[name] for name in data.dtype.names}
    else:
        matrix = _matrix_of(data)
        array_columns = names or positional_names(matrix.shape[1])
        columns = dict(zip(array_columns, matrix.T))
    columns |= added
    cells = [cells_of(name, values) for name, values in columns.items()]
    strings = [name for name, own in zip(columns, cells) if isinstance(own, list) and holds_strings(columns[name])]
    return Table(_core.Source.from_columns(list(columns), cells), strings, array_columns=array_columns)


def _matrix_of(data: Any) -> NDArray[Any]:
    if isinstance(data, list | tuple):
        matrix = np.array(data, dtype=object)
    elif hasattr(data, "__array__"):
        matrix = data if isinstance(data, np.ma.MaskedArray) else np.asarray(data)
    else:
        raise TypeError(f"id3 needs a path, a data frame, an array or a dict of columns, not {type(data).__name__}")
    if matrix.ndim != 2:
        raise ValueError(f"an array needs two dimensions, rows and columns, and this has the shape {matrix.shape}")
    return matrix

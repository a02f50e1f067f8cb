"""Files and text as the library's sources. Only Parquet is read here, since this build has no Arrow of its own."""

import io
import json
import os
from importlib import import_module
from importlib.util import find_spec
from typing import IO, Any, TypeAlias

from . import _core

FilePath: TypeAlias = str | os.PathLike[str]

_PARQUET_SIGNATURE = b"PAR1"


def encoded(path: FilePath) -> bytes:
    name = os.fsencode(os.path.expanduser(path))
    if b"\0" in name:
        raise ValueError("a path cannot hold a NUL byte")
    return name


def source_of_text(text: str, label: str) -> _core.Source:
    source = _core.Source.from_bytes(text.encode())
    source.rename(label.encode())
    return source


def source_of_file(file: FilePath | IO[Any]) -> _core.Source:
    if not isinstance(file, str | os.PathLike):
        return _core.Source.from_bytes(in_memory(file).getvalue())
    os.stat(encoded(file))  # for Python's own FileNotFoundError
    return _core.Source.from_path(encoded(file))


def in_memory(file: IO[Any]) -> io.BytesIO:
    content = file.read()
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


def is_parquet(file: FilePath | io.BytesIO) -> bool:
    """A pipe is left unopened, since a look would take its first bytes."""
    if isinstance(file, io.BytesIO):
        return file.getvalue().startswith(_PARQUET_SIGNATURE)
    if not os.path.isfile(encoded(file)):
        return False
    with open(encoded(file), "rb") as opened:
        return opened.read(len(_PARQUET_SIGNATURE)) == _PARQUET_SIGNATURE


def read_parquet(file: FilePath | io.BytesIO, label: str) -> tuple[Any, list[str]]:
    """A table of pyarrow or Polars, and the columns in which pandas stored its index."""
    if not find_spec("pyarrow") and not find_spec("polars"):
        raise ValueError(f"{label}: this is a Parquet file; install pyarrow or Polars to read it")
    source = file if isinstance(file, io.BytesIO) else os.fsdecode(encoded(file))
    try:
        if find_spec("pyarrow"):
            table = import_module("pyarrow.parquet").ParquetFile(source, page_checksum_verification=True).read()
            return table, stored_index_of(table)
        polars = import_module("polars")
        return polars.read_parquet(source, glob=False), _index_in(polars.read_parquet_metadata(source).get("pandas"))
    except Exception as error:
        raise ValueError(f"{label}: cannot read it as Parquet: {error}") from error


def stored_index_of(arrow_table: Any) -> list[str]:
    return _index_in((arrow_table.schema.metadata or {}).get(b"pandas"))


def _index_in(pandas_metadata: str | bytes | None) -> list[str]:
    return [name for name in json.loads(pandas_metadata or "{}").get("index_columns", []) if isinstance(name, str)]

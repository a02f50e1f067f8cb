"""PostgreSQL, DuckDB, Spark and MySQL behind one interface: load a table, run an export, and return its result."""

import json
import subprocess
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum
from typing import Any, Protocol

import duckdb  # type: ignore[import-not-found, unused-ignore]
from pyspark.sql import SparkSession  # type: ignore[import-not-found, unused-ignore]

Cell = str | float | bool | date | Decimal | None
Answer = str | float  # a class or an estimate


class Type(Enum):
    """As PostgreSQL, DuckDB and Spark write it."""

    TEXT = ("TEXT", "TEXT", "STRING")
    DOUBLE = ("DOUBLE PRECISION", "DOUBLE", "DOUBLE")
    INTEGER = ("INTEGER", "INTEGER", "INT")
    DECIMAL = ("NUMERIC(12, 2)", "DECIMAL(12, 2)", "DECIMAL(12, 2)")
    BOOLEAN = ("BOOLEAN", "BOOLEAN", "BOOLEAN")
    DATE = ("DATE", "DATE", "DATE")
    TIMESTAMP = ("TIMESTAMP", "TIMESTAMP", "TIMESTAMP")
    CLOCK_TIME = ("TIMESTAMP", "TIMESTAMP", "TIMESTAMP_NTZ")
    NOCASE = ("CITEXT", "TEXT COLLATE NOCASE", "STRING COLLATE UTF8_LCASE")
    NONDETERMINISTIC = ("TEXT COLLATE any_case", None, None)

    def __init__(self, postgres: str, duck: str | None, spark: str | None) -> None:
        self.postgres, self.duck, self.spark = postgres, duck, spark


@dataclass
class Table:
    types: dict[str, Type]
    rows: list[list[Cell]]

    def numbered(self) -> "Table":
        """With a first column that numbers the rows, since no engine promises their order."""
        return Table({"line": Type.DOUBLE, **self.types}, [[float(i), *row] for i, row in enumerate(self.rows)])


@dataclass
class Export:
    standard_sql: str
    spark_sql: str


class Refusal(Exception):
    """MySQL would not take a statement."""


class Scorer(Protocol):
    name: str

    def predict(self, export: Export, table: Table) -> list[Answer]:
        """The last column."""


class Engine(Scorer, Protocol):
    def view(self, export: Export, table: Table) -> list[dict[str, Any]]:
        """All of a view that is made of the export."""

    def keywords(self) -> list[str]: ...


def quoted(text: str, quote: str = '"') -> str:
    return quote + text.replace(quote, quote * 2) + quote


def as_answer(cell: Any) -> Any:
    return float(cell) if isinstance(cell, Decimal) else cell


def last_column(rows: list[Any]) -> list[Answer]:
    return [as_answer(row[-1]) for row in sorted(rows, key=lambda row: row[0])]


def named_rows(names: list[str], rows: list[Any]) -> list[dict[str, Any]]:
    return [dict(zip(names, map(as_answer, row))) for row in rows]


class Postgres:
    def __init__(self) -> None:
        self.name = "PostgreSQL " + self.run("SHOW server_version;").split()[0]
        self.run("CREATE EXTENSION citext;")
        self.run("CREATE COLLATION any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false);")

    @staticmethod
    def run(script: str) -> str:
        command = ["psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1"]
        result = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
        if result.returncode != 0:
            raise RuntimeError(result.stderr)
        return result.stdout

    def query(self, table: Table, query: str) -> Any:
        numbered = table.numbered()
        columns = (f"{quoted(name)} {kind.postgres}" for name, kind in numbered.types.items())
        script = [
            f"CREATE TEMPORARY TABLE data ({', '.join(columns)});",
            "COPY data FROM STDIN (FORMAT csv);",
            *(",".join("" if cell is None else quoted(str(cell)) for cell in row) for row in numbered.rows),
            "\\.",
            query,
        ]
        return json.loads(self.run("\n".join(script)))

    def predict(self, export: Export, table: Table) -> list[Answer]:
        select = export.standard_sql.rstrip().removesuffix(";")
        # Renamed, because a hostile table may have its own "predicted".
        names = ", ".join(f"c{i}" for i in range(len(table.types)))
        rows = self.query(table, f"SELECT json_agg(scored ORDER BY line) FROM ({select}) AS scored (line, {names});")
        return [list(row.values())[-1] for row in rows]

    def view(self, export: Export, table: Table) -> list[dict[str, Any]]:
        create = f"CREATE TEMPORARY VIEW scored AS {export.standard_sql}"
        return list(self.query(table, create + "SELECT json_agg(scored ORDER BY line) FROM scored;"))

    def keywords(self) -> list[str]:
        return self.run("SELECT word FROM pg_get_keywords();").split()


class MySql:
    """No dialect is meant for it, so it may refuse a statement."""

    def __init__(self) -> None:
        self.name = "MySQL " + self.run("SELECT VERSION(); CREATE DATABASE id3;").strip()

    @staticmethod
    def run(script: str) -> str:
        command = ["mysql", "--no-defaults", "--user=root", "--protocol=socket", "--default-character-set=utf8mb4"]
        command += ["--batch", "--raw", "--skip-column-names", "--binary-mode"]
        result = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
        if result.returncode != 0:
            raise RuntimeError(result.stderr)
        return result.stdout

    @staticmethod
    def literal(cell: Cell) -> str:
        if cell is None or cell != cell:  # it has no NaN
            return "NULL"
        return str(cell) if isinstance(cell, bool) else f"CONVERT(x'{str(cell).encode().hex()}' USING utf8mb4)"

    def load(self, table: Table) -> None:
        table = table.numbered()
        types = {Type.TIMESTAMP: "DATETIME(6)", Type.CLOCK_TIME: "DATETIME(6)", Type.NOCASE: "TEXT"}
        columns = (f"{quoted(name, '`')} {types.get(kind, kind.postgres)}" for name, kind in table.types.items())
        rows = (f"({', '.join(map(self.literal, row))})" for row in table.rows)
        self.run(
            f"USE id3; SET sql_mode = ''; DROP TABLE IF EXISTS data; CREATE TABLE data ({', '.join(columns)});"
            f"INSERT INTO data VALUES {', '.join(rows)};"
        )

    def predict(self, export: Export, table: Table) -> list[Answer]:
        self.load(table)
        select = export.standard_sql.rstrip().removesuffix(";")
        try:
            self.run(f"USE id3; CREATE OR REPLACE VIEW scored AS {select};")
        except RuntimeError as error:
            raise Refusal(error) from error
        last = self.run("SHOW COLUMNS FROM id3.scored;").splitlines()[-1].split("\t")[0]
        query = f"SELECT JSON_ARRAYAGG(JSON_ARRAY(line, {quoted(last, '`')})) FROM id3.scored;"
        return last_column(json.loads(self.run(query)))

    def keywords(self) -> list[str]:
        return self.run("SELECT LOWER(word) FROM information_schema.keywords;").split()


class DuckDb:
    name = f"DuckDB {duckdb.__version__}"

    @staticmethod
    def holding(table: Table) -> Any:
        table = table.numbered()
        columns = (f"{quoted(name)} {kind.duck}" for name, kind in table.types.items())
        database = duckdb.connect()
        database.execute(f"CREATE TEMPORARY TABLE data ({', '.join(columns)})")
        database.executemany(f"INSERT INTO data VALUES ({', '.join('?' * len(table.types))})", table.rows)
        return database

    def predict(self, export: Export, table: Table) -> list[Answer]:
        with self.holding(table) as database:
            return last_column(database.execute(export.standard_sql).fetchall())

    def view(self, export: Export, table: Table) -> list[dict[str, Any]]:
        with self.holding(table) as database:
            database.execute(f"CREATE TEMPORARY VIEW scored AS {export.standard_sql}")
            scored = database.sql("SELECT * FROM scored ORDER BY line")
            return named_rows(scored.columns, scored.fetchall())

    def keywords(self) -> list[str]:
        return [row[0] for row in duckdb.sql("SELECT keyword_name FROM duckdb_keywords()").fetchall()]

    @staticmethod
    def run(script: str) -> list[Any]:
        with duckdb.connect() as database:
            return list(database.execute(script).fetchall())

    @staticmethod
    def predict_file(export: Export, path: str) -> list[Answer]:
        """With the types and names that DuckDB's own reader gives."""
        with duckdb.connect() as database:
            database.execute("CREATE TABLE data AS SELECT * FROM read_csv(?, header = true)", [path])
            return [row[-1] for row in database.execute(export.standard_sql).fetchall()]


class Spark:
    def __init__(self) -> None:
        self.session = (
            SparkSession.builder.master("local[1]")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.ui.showConsoleProgress", "false")
            .config("spark.sql.codegen.wholeStage", "false")  # as docs/exports.md advises
            .getOrCreate()
        )
        self.session.sparkContext.setLogLevel("OFF")  # every error is also raised
        self.name = f"Spark {self.session.version}"

    def load(self, table: Table) -> None:
        table = table.numbered()
        columns = ", ".join(f"{quoted(name, '`')} {kind.spark}" for name, kind in table.types.items())
        self.session.createDataFrame(table.rows, columns).createOrReplaceTempView("data")

    def predict(self, export: Export, table: Table) -> list[Answer]:
        self.load(table)
        return last_column(self.session.sql(export.spark_sql).collect())

    def view(self, export: Export, table: Table) -> list[dict[str, Any]]:
        self.load(table)
        self.session.sql(f"CREATE OR REPLACE TEMPORARY VIEW scored AS {export.spark_sql}")
        scored = self.session.sql("SELECT * FROM scored ORDER BY line")
        return named_rows(scored.columns, scored.collect())

    def keywords(self) -> list[str]:
        return [row[0].lower() for row in self.session.sql("SELECT keyword FROM sql_keywords()").collect()]

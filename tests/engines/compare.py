"""Runs each case's SQL on each engine, and compares the answers with those of `predict`.

Started by ./run, which provides the cases, a PostgreSQL server and the environment.
"""

import json
import math
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import duckdb  # type: ignore[import-not-found, unused-ignore]
from pyspark.sql import (  # type: ignore[import-not-found, unused-ignore]
    SparkSession,
    types,
)

Cell = str | float | None
Answer = str | float  # a class or an estimate


@dataclass
class Case:
    name: str
    columns: list[str]
    numeric: list[str]
    rows: list[list[str | None]]
    predictions: list[Answer]
    standard_sql: str
    spark_sql: str


@dataclass
class Table:
    """Its first column numbers the rows, since no engine promises their order."""

    is_double: dict[str, bool]
    rows: list[list[Cell]]


def as_double(cell: str | None) -> float | None:
    if not cell:
        return None
    try:
        return float(cell)
    except ValueError:
        return math.nan


def table_of(case: Case, typed: bool) -> Table:
    is_double = {name: typed and name in case.numeric for name in case.columns}
    rows: list[list[Cell]] = [
        [
            float(line),
            *(as_double(cell) if is_double[name] else cell for name, cell in zip(case.columns, row)),
        ]
        for line, row in enumerate(case.rows)
    ]
    return Table({"line": True, **is_double}, rows)


def create_statement(table: Table) -> str:
    columns = (
        '"{}" {}'.format(name.replace('"', '""'), "DOUBLE PRECISION" if is_double else "TEXT")
        for name, is_double in table.is_double.items()
    )
    return f"CREATE TEMPORARY TABLE data ({', '.join(columns)});"


class Engine(Protocol):
    name: str

    def predict(self, case: Case, table: Table) -> list[Answer]: ...


class Postgres:
    def __init__(self) -> None:
        self.name = "PostgreSQL " + self.run("SHOW server_version;").split()[0]

    @staticmethod
    def run(script: str) -> str:
        command = ["psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1"]
        return subprocess.run(
            command, input=script, stdout=subprocess.PIPE, encoding="utf-8", check=True
        ).stdout

    def predict(self, case: Case, table: Table) -> list[Answer]:
        def field(cell: Cell) -> str:
            return "" if cell is None else '"{}"'.format(str(cell).replace('"', '""'))

        script = [
            create_statement(table),
            "COPY data FROM STDIN (FORMAT csv);",
            *(",".join(map(field, row)) for row in table.rows),
            "\\.",
            f"SELECT json_agg(last ORDER BY line) FROM ({case.standard_sql.rstrip().removesuffix(';')})",
            # By position, because a hostile table has its own column called "predicted".
            f"AS scored (line, {', '.join(f'c{i}' for i in range(len(case.columns)))}, last);",
        ]
        return list(json.loads(self.run("\n".join(script))))


class DuckDb:
    name = f"DuckDB {duckdb.__version__}"

    def predict(self, case: Case, table: Table) -> list[Answer]:
        with duckdb.connect() as database:
            database.execute(create_statement(table))
            database.executemany(
                f"INSERT INTO data VALUES ({', '.join('?' * len(table.is_double))})", table.rows
            )
            return [row[-1] for row in sorted(database.execute(case.standard_sql).fetchall())]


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
        self.session.sparkContext.setLogLevel("ERROR")
        self.name = f"Spark {self.session.version}"

    def predict(self, case: Case, table: Table) -> list[Answer]:
        fields = [
            types.StructField(name, types.DoubleType() if is_double else types.StringType())
            for name, is_double in table.is_double.items()
        ]
        self.session.createDataFrame(table.rows, types.StructType(fields)).createOrReplaceTempView("data")
        return [row[-1] for row in sorted(self.session.sql(case.spark_sql).collect())]


def is_same(answer: Answer, prediction: Answer) -> bool:
    if isinstance(answer, str) or isinstance(prediction, str):
        return answer == prediction
    return math.isclose(answer, prediction, rel_tol=1e-12)


def agrees(engine: Engine, case: Case, typed: bool) -> bool:
    answers = engine.predict(case, table_of(case, typed))
    wrong = [
        (row, answer, prediction)
        for row, answer, prediction in zip(case.rows, answers, case.predictions, strict=True)
        if not is_same(answer, prediction)
    ]
    storage = "doubles" if typed else "text"
    print(
        f"{engine.name}, {case.name}, numbers as {storage}: {len(wrong)} of {len(answers)} rows differ",
        flush=True,
    )
    for row, answer, prediction in wrong[:3]:
        print(f"    {row} gave {answer!r}, not {prediction!r}")
    return not wrong


def main() -> int:
    cases = [Case(**fields) for fields in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))]
    engines: list[Engine] = [Postgres(), DuckDb(), Spark()]
    results = [agrees(engine, case, typed) for engine in engines for case in cases for typed in (False, True)]
    print(f"{sum(results)} of {len(results)} runs agree with predict")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

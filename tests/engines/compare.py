"""Runs each case's SQL on each engine, and compares the answers with those of `predict`.

Started by ./run, which provides the cases, a PostgreSQL server and the environment.
"""

import json
import math
import sys
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from engines import Answer, Cell, DuckDb, Export, MySql, Postgres, Refusal, Scorer, Spark, Table, Type
from scenarios import scenarios_pass


@dataclass
class Case(Export):
    name: str
    columns: list[str]
    numeric: list[str]
    boolean: list[str]
    storages: list[str]  # the ways to hold its cells: text, doubles, booleans, nocase or typed
    rows: list[list[str | None]]
    plain_rows: list[list[str | None]]  # with each amount as a plain number
    predictions: list[Answer]
    typed_standard_sql: str
    typed_spark_sql: str
    proper_types: list[str]
    typed_rows: list[list[str | None]]


def as_double(cell: str | None) -> float | None:
    if not cell:
        return None
    try:
        return float(cell)
    except ValueError:
        return math.nan


def stored(cell: str | None, kind: Type) -> Cell:
    if kind is Type.BOOLEAN and cell is not None:
        return cell.lower() in {"true", "t", "yes", "y", "on", "1", "1.0"}
    if kind is Type.CLOCK_TIME and cell is not None:
        return datetime.fromisoformat(cell)
    return as_double(cell) if kind is Type.DOUBLE else cell


def table_of(case: Case, storage: str) -> Table:
    if storage == "typed":
        kinds = [Type[name] for name in case.proper_types]
        return Table(dict(zip(case.columns, kinds)), [list(map(stored, row, kinds)) for row in case.typed_rows])
    kind, columns = {
        "text": (Type.TEXT, case.columns),
        "doubles": (Type.DOUBLE, case.numeric),
        "booleans": (Type.BOOLEAN, case.boolean),
        "nocase": (Type.NOCASE, case.columns),
    }[storage]
    types = {name: kind if name in columns else Type.TEXT for name in case.columns}
    rows = case.plain_rows if storage == "doubles" else case.rows
    return Table(types, [list(map(stored, row, types.values())) for row in rows])


def is_same(answer: Answer, prediction: Answer) -> bool:
    if isinstance(answer, str) or isinstance(prediction, str):
        return answer == prediction
    return math.isclose(answer, prediction, rel_tol=1e-12)


def agrees(engine: Scorer, case: Case, storage: str) -> bool | None:
    """None if the engine refuses."""
    export = Export(case.typed_standard_sql, case.typed_spark_sql) if storage == "typed" else case
    try:
        answers = engine.predict(export, table_of(case, storage))
    except Refusal:
        return None
    wrong = [
        (row, answer, prediction)
        for row, answer, prediction in zip(case.rows, answers, case.predictions, strict=True)
        if not is_same(answer, prediction)
    ]
    print(f"{engine.name}, {case.name}, as {storage}: {len(wrong)} of {len(answers)} rows differ", flush=True)
    for row, answer, prediction in wrong[:3]:
        print(f"    {row} gave {answer!r}, not {prediction!r}")
    return not wrong


def main() -> int:
    cases = [Case(**fields) for fields in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))]
    postgres, spark, mysql = Postgres(), Spark(), MySql()
    passed = scenarios_pass(postgres, spark, mysql)
    engines: list[Scorer] = [postgres, DuckDb(), spark, mysql]
    outcomes = [agrees(engine, case, storage) for engine in engines for case in cases for storage in case.storages]
    results = [outcome for outcome in outcomes if outcome is not None]
    print(f"{mysql.name} refused {len(outcomes) - len(results)} runs")
    print(f"{sum(results)} of {len(results)} runs agree with predict; the scenarios {'pass' if passed else 'FAIL'}")
    return 0 if passed and results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

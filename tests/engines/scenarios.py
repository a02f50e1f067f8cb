"""What a user would do with the real binary, an engine and a small file. Run in a scratch folder."""

import csv
import io
import logging
import os
import re
import runpy
import subprocess
import unittest
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, Callable

import numpy  # type: ignore[import-not-found, unused-ignore]
import pandas  # type: ignore[import-not-found, import-untyped, unused-ignore]

from engines import DuckDb, Engine, Export, Postgres, Spark, Table, Type

TWINS = "v,V,y\np,p,a\np,q,b\nq,p,b\nq,q,a\n"
SHADOWED = "v,V,y\np,p,a\nq,p,a\np,q,b\nq,q,b\n"
TWIN_TABLE = Table({"v": Type.TEXT, "V": Type.TEXT}, [["p", "p"], ["p", "q"]])


def id3(*arguments: str) -> str:
    command = [os.environ["ID3_BINARY"], *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def train(rows: str, *flags: str, show_flags: tuple[str, ...] = ()) -> Export:
    Path("rows.csv").write_text(rows, encoding="utf-8", newline="")
    id3("train", "rows.csv", "-o", "model.json", *flags)
    show = ("show", "model.json", "--as", "sql", *show_flags)
    return Export(id3(*show), id3(*show, "--dialect", "spark"))


def predictions() -> list[str]:
    return [row["predicted"] for row in csv.DictReader(io.StringIO(id3("predict", "model.json", "rows.csv")))]


def python_export() -> Callable[[Any], str]:
    Path("model.py").write_text(id3("show", "model.json", "--as", "python"), encoding="utf-8")
    predict: Callable[[Any], str] = runpy.run_path("model.py")["predict"]
    return predict


class Scenarios(unittest.TestCase):
    postgres: Postgres
    spark: Spark

    def test_duckdb_scores_the_booleans_that_its_reader_makes(self) -> None:
        for yes, no in [("true", "false"), ("True", "FALSE"), ("Yes", "No"), ("t", "f"), ("T", "F")]:
            with self.subTest(yes):
                export = train(f"paid,y\n{yes},a\n{no},b\n,c\n,c\n")
                self.assertEqual(DuckDb.predict_file(export, "rows.csv"), ["a", "b", "c", "c"])

    def test_every_engine_gives_the_probability_and_the_shares(self) -> None:
        rows = "x,y,n\np,a,1\np,b 'c',3\nq,a,4\n"
        table = Table({"x": Type.TEXT}, [["p"], ["q"], ["new"]])
        flags = ("--frequency", "n", "--positive", "a", "--prune", "none")
        engines: list[Engine] = [self.postgres, DuckDb(), self.spark]
        for engine in engines:
            with self.subTest(engine.name):
                self.assertEqual(engine.predict(train(rows, *flags), table), [0.25, 1, 0.625])
                self.assertEqual(engine.predict(train(rows, *flags, show_flags=("--shares",)), table), [0.75, 0, 0.375])

    def test_every_engine_and_pandas_score_their_own_dates_and_timestamps(self) -> None:
        times = [datetime(1968, 2, 1) + timedelta(hours=131 * i, milliseconds=250 * i) for i in range(300)]
        labels = [f"{time.weekday() < 5} {time.hour < 12} {time.month == 2} {time.year < 1970}" for time in times]
        engines: list[Engine] = [self.postgres, DuckDb(), self.spark]
        for kind, cells in [(Type.TIMESTAMP, times), (Type.DATE, [time.date() for time in times])]:
            rows = "".join(f"{cell},{label}\n" for cell, label in zip(cells, labels))
            export = train(f"t,y\n{rows},none\n", "--dates", "t", "--max-depth", "5")
            for engine in engines:
                with self.subTest(f"{engine.name}, {kind.name}"):
                    table = Table({"t": kind}, [*([cell] for cell in cells), [None]])
                    self.assertEqual(engine.predict(export, table), predictions())
            frame = pandas.read_csv("rows.csv", parse_dates=["t"], date_format="ISO8601")
            self.assertEqual(list(frame.apply(python_export(), axis=1)), predictions())

    def test_postgres_tells_twin_names_apart(self) -> None:
        for rows in (TWINS, SHADOWED):
            self.assertEqual(self.postgres.predict(train(rows), TWIN_TABLE), ["a", "b"])

    def test_duckdb_is_stopped_at_twin_names(self) -> None:
        for rows in (TWINS, SHADOWED):
            with self.assertRaisesRegex(Exception, "differ only in letter case"):
                DuckDb.predict_file(train(rows), "rows.csv")

    def test_spark_is_stopped_at_twin_names_unless_it_is_case_sensitive(self) -> None:
        logging.disable()  # PySpark logs each error at length, though it also raises it
        self.addCleanup(logging.disable, logging.NOTSET)
        with self.assertRaisesRegex(Exception, "differ only in letter case"):
            self.spark.predict(train(TWINS), Table({"v": Type.TEXT}, [["p"]]))
        with self.assertRaisesRegex(Exception, "AMBIGUOUS_REFERENCE"):
            self.spark.predict(train(SHADOWED), TWIN_TABLE)
        self.spark.session.conf.set("spark.sql.caseSensitive", "true")
        self.addCleanup(self.spark.session.conf.unset, "spark.sql.caseSensitive")
        self.assertEqual(self.spark.predict(train(TWINS), TWIN_TABLE), ["a", "b"])

    def test_postgres_refuses_twin_values_under_a_nondeterministic_collation(self) -> None:
        table = Table({"x": Type.NONDETERMINISTIC}, [["p"], ["P"]])
        self.assertEqual(self.postgres.predict(train("x,y\np,a\nq,b\nq,b\n"), table), ["a", "a"])
        with self.assertRaisesRegex(RuntimeError, "nondeterministic collations are not supported"):
            self.postgres.predict(train("x,y\np,a\nP,b\n"), table)

    def test_the_manuals_spark_recipe_keeps_a_quoted_line_break(self) -> None:
        manual = (Path(__file__).parents[2] / "docs/exports.md").read_text(encoding="utf-8")
        (recipe,) = re.findall(r"```python\n(spark\..*?)```", manual, re.DOTALL)
        for name, end in [("lf", "\n"), ("crlf", "\r\n")]:
            with self.subTest(name):
                export = train(end.join(["x,y", '"two\nlines",a', '"3"" pipe, bent",b', "two,c", "ends\\,d", ""]))
                Path("tennis.sql").write_text(export.spark_sql, encoding="utf-8")
                script = recipe.replace("data/play_tennis.csv", "rows.csv").replace('"scored"', repr(name))
                exec(script, {"spark": self.spark.session})
                scored = self.spark.session.read.parquet(name).collect()
                self.assertEqual(sorted((row.y, row.predicted) for row in scored), list(zip("abcd", "abcd")))

    def test_python_scores_a_frame_as_predict_scores_its_file(self) -> None:
        cells = [
            (paid, code, size) for paid in ("true", "false", "") for code in ("1", "2", "") for size in ("0", "0.2", "")
        ]
        rows = "".join(f"{','.join(row)},class {i}\n" for i, row in enumerate(cells))
        train("paid,code,size,y\n" + rows, "--categorical", "code")
        predict = python_export()
        frame = pandas.read_csv("rows.csv")
        for typed in (frame, frame.convert_dtypes(), frame.astype({"code": "float32", "size": "float32"})):
            self.assertEqual(list(typed.apply(predict, axis=1)), predictions())
            self.assertEqual([predict(row) for row in typed.to_dict("records")], predictions())
        for many in (frame, frame.to_dict("records"), frame.to_dict("list"), frame.to_dict(), frame.to_numpy()):
            self.assertRaises(TypeError, predict, many)
        self.assertRaises(KeyError, predict, frame["paid"])

    def test_python_reads_the_scalars_of_numpy_and_pandas(self) -> None:
        gaps = [pandas.NA, pandas.NaT, numpy.float32("nan"), numpy.datetime64("NaT", "s"), Decimal("NaN")]
        for low, high, low_cell, high_cell in [
            ("No", "Yes", numpy.False_, numpy.True_),
            ("0", "1", numpy.False_, numpy.True_),
            ("0", "0.2", numpy.float32(0.1), numpy.int8(1)),
        ]:
            train(f"x,y\n{low},a\n{low},a\n{high},b\n{high},b\n,c\n")
            predict = python_export()
            answers = [predict({"x": cell}) for cell in (low_cell, high_cell, *gaps)]
            self.assertEqual(answers, ["a", "b"] + ["c"] * len(gaps))


def scenarios_pass(postgres: Postgres, spark: Spark) -> bool:
    Scenarios.postgres, Scenarios.spark = postgres, spark
    suite = unittest.defaultTestLoader.loadTestsFromTestCase(Scenarios)
    return unittest.TextTestRunner(verbosity=2).run(suite).wasSuccessful()

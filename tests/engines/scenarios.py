"""What a user would do with the real binary, an engine and a small file. Run in a scratch folder."""

import contextlib
import csv
import io
import logging
import os
import random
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

from engines import Cell, DuckDb, Engine, Export, MySql, Postgres, Refusal, Spark, Table, Type

TWINS = "v,V,y\np,p,a\np,q,b\nq,p,b\nq,q,a\n"
SHADOWED = "v,V,y\np,p,a\nq,p,a\np,q,b\nq,q,b\n"
TWIN_TABLE = Table({"v": Type.TEXT, "V": Type.TEXT}, [["p", "p"], ["p", "q"]])


def id3(*arguments: str) -> str:
    command = [os.environ["ID3_BINARY"], *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def train(rows: str, *flags: str, show_flags: tuple[str, ...] = ()) -> Export:
    Path("rows.csv").write_text(rows, encoding="utf-8", newline="")
    id3("train", "rows.csv", "-o", "model.json", *flags)
    return exported(*show_flags)


def exported(*flags: str) -> Export:
    show = ("show", "model.json", "--as", "sql", *flags)
    return Export(id3(*show), id3(*show, "--dialect", "spark"))


def csv_of(table: Table, targets: list[Any]) -> str:
    lines = [[*table.types, "y"], *([*row, target] for row, target in zip(table.rows, targets, strict=True))]
    return "".join(",".join("" if cell is None else str(cell) for cell in line) + "\n" for line in lines)


def predictions() -> list[str]:
    return [row["predicted"] for row in csv.DictReader(io.StringIO(id3("predict", "model.json", "rows.csv")))]


def python_export() -> Callable[[Any], str]:
    Path("model.py").write_text(id3("show", "model.json", "--as", "python"), encoding="utf-8")
    predict: Callable[[Any], str] = runpy.run_path("model.py")["predict"]
    return predict


class Scenarios(unittest.TestCase):
    postgres: Postgres
    spark: Spark
    mysql: MySql

    def engines(self) -> list[Engine]:
        return [self.postgres, DuckDb(), self.spark]

    def check_both_forms(self, table: Table, *show_flags: str, added: tuple[str, ...] = ("predicted",)) -> None:
        """As views over `table`, which holds the rows of rows.csv."""
        shares = ["--id3-shares"] if any(name.startswith("share_") for name in added) else []
        scored = list(csv.DictReader(io.StringIO(id3("predict", "model.json", "rows.csv", *shares))))
        for engine in self.engines():
            for form in [(), ("--typed",)]:
                with self.subTest(engine.name, form=form):
                    rows = engine.view(exported(*show_flags, *form), table)
                    self.assertEqual(list(rows[0]), ["line", *table.types, *added])
                    for row, expected in zip(rows, scored, strict=True):
                        for name in added:
                            self.check_cell(row[name], expected[name])

    def check_cell(self, cell: Any, text: str) -> None:
        if cell is None or isinstance(cell, str):
            self.assertEqual(cell or "", text)
        else:
            self.assertAlmostEqual(cell, float(text), delta=1e-12 * abs(cell))

    def test_a_view_has_the_tables_columns_and_the_added_ones_whatever_their_names(self) -> None:
        dice = random.Random(1)
        names = ["answer", "answers", "clean", "data", "step", "t_weekday", "t_parts", "x", "x_is_missing"]
        days = [datetime(2024, 1, 1) + timedelta(days=i % 21) for i in range(252)]
        rows: list[list[Cell]] = [[day, *(dice.choice(["p", "q", None]) for _ in names)] for day in days]
        table = Table({"t": Type.TIMESTAMP, **dict.fromkeys(names, Type.TEXT)}, rows)
        labels = ["a" if day.weekday() == 2 else dice.choice("ab") for day in days]
        export = train(csv_of(table, labels), "--dates", "t", "--positive", "a", "--prune", "none")
        self.assertIn("t_weekday_", export.standard_sql)
        for name in table.types:
            self.assertIn(f'data."{name}"', export.standard_sql)
        self.check_both_forms(table, "--shares", added=("predicted", "rule", "probability", "share_a", "share_b"))

    def test_integers_and_decimals_neither_overflow_nor_round_in_a_sum(self) -> None:
        cells = [(2_000_000_000 - 7_654_321 * i, Decimal(i * i % 97) / 4) for i in range(120)]
        table = Table({"bytes": Type.INTEGER, "price": Type.DECIMAL}, [*map(list, cells), [None, None]])
        rows = csv_of(table, [*(3 * count + 10**7 * price for count, price in cells), 5e9])
        self.assertIn(" 3 * ", train(rows, "--leaves", "linear").standard_sql)
        self.check_both_forms(table, "--shares", added=("predicted", "rule"))
        id3("regress", "rows.csv", "-o", "model.json")
        self.check_both_forms(table)

    def test_categories_may_be_integers_and_yes_and_no_may_be_text(self) -> None:
        rows: list[list[Cell]] = [[n, word, paid] for n in (1, 2, None) for word in "YN" for paid in (True, False)]
        table = Table({"code": Type.INTEGER, "member": Type.TEXT, "paid": Type.BOOLEAN}, rows)
        train(csv_of(table, [f"class {i}" for i in range(len(rows))]), "--categorical", "code")
        self.check_both_forms(table)

    def test_a_column_may_be_named_for_any_keyword(self) -> None:
        words = sorted({word for engine in self.engines() for word in engine.keywords()} - {"line"})
        for names in (words[i:i + 100] for i in range(0, len(words), 100)):
            rows: list[list[Cell]] = [[2 * int(name == lit) for name in names] for lit in [*names, None]]
            table = Table(dict.fromkeys(names, Type.INTEGER), rows)
            Path("rows.csv").write_text(csv_of(table, list(range(1, len(rows) + 1))), encoding="utf-8")
            id3("regress", "rows.csv", "-o", "model.json")
            self.check_both_forms(table)

    def test_duckdb_scores_the_booleans_that_its_reader_makes(self) -> None:
        for yes, no in [("true", "false"), ("True", "FALSE"), ("Yes", "No"), ("t", "f"), ("T", "F")]:
            with self.subTest(yes):
                export = train(f"paid,y\n{yes},a\n{no},b\n,c\n,c\n")
                self.assertEqual(DuckDb.predict_file(export, "rows.csv"), ["a", "b", "c", "c"])

    def test_every_engine_gives_the_probability_and_the_shares(self) -> None:
        rows = "x,y,n\np,a,1\np,b 'c',3\nq,a,4\n"
        table = Table({"x": Type.TEXT}, [["p"], ["q"], ["new"]])
        flags = ("--frequency", "n", "--positive", "a", "--prune", "none")
        for engine in self.engines():
            with self.subTest(engine.name):
                self.assertEqual(engine.predict(train(rows, *flags), table), [0.25, 1, 0.625])
                self.assertEqual(engine.predict(train(rows, *flags, show_flags=("--shares",)), table), [0.75, 0, 0.375])

    def test_every_engine_and_pandas_score_their_own_dates_and_timestamps(self) -> None:
        times = [datetime(1968, 2, 1) + timedelta(hours=131 * i, milliseconds=250 * i) for i in range(300)]
        labels = [f"{time.weekday() < 5} {time.hour < 12} {time.month == 2} {time.year < 1970}" for time in times]
        for kind, cells in [(Type.TIMESTAMP, times), (Type.DATE, [time.date() for time in times])]:
            rows = "".join(f"{cell},{label}\n" for cell, label in zip(cells, labels))
            train(f"t,y\n{rows},none\n", "--dates", "t", "--max-depth", "5")
            with self.subTest(kind.name):
                self.check_both_forms(Table({"t": kind}, [*([cell] for cell in cells), [None]]))
            frame = pandas.read_csv("rows.csv", parse_dates=["t"], date_format="ISO8601")
            self.assertEqual(list(frame.apply(python_export(), axis=1)), predictions())

    def test_a_month_and_an_hour_are_read_without_a_weekday(self) -> None:
        times = [datetime(2021, 1, 4) + timedelta(weeks=5 * i, hours=i * 7 % 24) for i in range(100)]
        table = Table({"t": Type.TIMESTAMP}, [*([time] for time in times), [None]])
        labels = [f"{time.hour < 9} {time.month in (2, 7, 11)}" for time in times]
        export = train(csv_of(table, [*labels, "none"]), "--dates", "t", show_flags=("--typed",))
        self.assertRegex(export.standard_sql, r"(?s)^(?=.*, 12, 2)(?=.*, 6, 2)(?!.*FROM \()")
        self.check_both_forms(table)
        self.assertEqual(self.mysql.predict(export, table), predictions())

    def test_mysql_refuses_texts_that_it_would_take_for_others(self) -> None:
        table = Table({"x": Type.TEXT}, [["e"], ["f"]])
        self.assertEqual(self.mysql.predict(train("x,y\ne,a\nf,b\n", show_flags=("--typed",)), table), ["a", "b"])
        for rows in ("e,a\nE,b\n", "e,a\né,b\n", "e\\,a\nf,b\n", "e,a\\n\nf,b\n"):
            with self.subTest(rows), self.assertRaisesRegex(Refusal, "not for MySQL"):
                self.mysql.predict(train("x,y\n" + rows, show_flags=("--typed",)), table)

    def test_mysql_takes_no_column_for_a_function(self) -> None:
        for name in (word for word in self.mysql.keywords() if re.match("utc|current|local|sys|user", word)):
            export = train(f"{name},y\n1,a\n3,b\n", show_flags=("--typed",))
            with self.subTest(name), contextlib.suppress(Refusal):
                self.assertEqual(self.mysql.predict(export, Table({name: Type.INTEGER}, [[1], [3]])), ["a", "b"])

    def test_a_cell_that_cannot_be_read_stops_every_engine_and_is_quoted(self) -> None:
        logging.disable()  # PySpark logs each error at length, though it also raises it
        self.addCleanup(logging.disable, logging.NOTSET)
        for rows, flags, cell in [
            ("1,a\n9,b\n", (), "$4,500.00"),
            ("1,a\n9,b\nask for 2,a\n", ("--numeric", "x"), "4 500 €"),
            ('"1,5",a\n"9,5",b\n', (), "2.125"),
            ("2024-01-01,a\n2024-01-08,b\n", ("--dates", "x"), "25/12/2024"),
            ("13/01/2024,a\n20/01/2024,b\n", ("--dates", "x"), "12/25/2024"),
        ]:
            export = train("x,y\n" + rows, *flags)
            for engine in self.engines():
                with self.subTest(engine.name, cell=cell):
                    with self.assertRaisesRegex(Exception, f'id3 cannot read "x": {re.escape(cell)}'):
                        engine.predict(export, Table({"x": Type.TEXT}, [[cell]]))

    def test_beside_decimal_commas_a_real_number_is_itself_and_its_text_is_thousands(self) -> None:
        export = train("x;y\n-1.500;far\n-2,5;low\n2,5;low\n1.250;high\n2.400,5;high\n")
        for engine in self.engines():
            with self.subTest(engine.name):
                for kind, cells in [(Type.DOUBLE, [2.125, -2.125]), (Type.INTEGER, [2, -2])]:
                    self.assertEqual(engine.predict(export, Table({"x": kind}, [[x] for x in cells])), ["low", "low"])
                texts = Table({"x": Type.TEXT}, [["2.125"], ["-2.125"], [" 2.125"], ["+2.125"]])
                self.assertEqual(engine.predict(export, texts), ["high", "far", "high", "high"])

    def test_a_view_never_gives_a_tables_old_answers_for_the_new_ones(self) -> None:
        table = Table({"x": Type.TEXT, "predicted": Type.TEXT}, [["q", "old"]])
        export = train("x,y\np,a\nq,b\n")
        for engine in (self.postgres, DuckDb()):
            with self.subTest(engine.name):
                with self.assertRaisesRegex(Exception, "(?i)ambiguous"):
                    engine.view(export, table)
                self.assertEqual(engine.view(exported("--prefix", "new_"), table)[0]["new_predicted"], "b")

    def test_the_tutorials_statements_run_on_postgres_and_duckdb(self) -> None:
        root = Path(__file__).parents[2]
        commands = re.findall(r"^\$ (.*)", (root / "docs/tutorial.md").read_text(encoding="utf-8"), re.MULTILINE)
        Path("data").symlink_to(root / "data")
        # In place of SQLite's shell, this prints the statement that it is given.
        shell = 'id3() { "$ID3_BINARY" "$@"; }; sqlite3() { printf "%s;\\n" "${@: -1}" >> script.sql; }'
        subprocess.run(["bash", "-ec", "\n".join([shell, *commands])], capture_output=True, check=True)
        script = Path("script.sql").read_text(encoding="utf-8")
        self.assertEqual(self.postgres.run(script), "Monthly|4|0.72\nMonthly|0|0.05\nAnnual|5|0.04\n")
        self.assertEqual([float(row[-1]) for row in DuckDb.run(script)], [0.72, 0.05, 0.04])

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
        with self.assertRaisesRegex(Exception, "`V` cannot be resolved"):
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


def scenarios_pass(postgres: Postgres, spark: Spark, mysql: MySql) -> bool:
    Scenarios.postgres, Scenarios.spark, Scenarios.mysql = postgres, spark, mysql
    suite = unittest.defaultTestLoader.loadTestsFromTestCase(Scenarios)
    return unittest.TextTestRunner(verbosity=2).run(suite).wasSuccessful()

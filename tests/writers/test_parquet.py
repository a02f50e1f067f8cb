"""Parquet files as pandas, Polars, DuckDB and pyarrow save them."""

import json
from pathlib import Path

import duckdb
import pandas
import polars
import pyarrow
import pyarrow.parquet

from same_table import NAMES, SameTable


class Parquet(SameTable):
    def frame(self):
        return pandas.DataFrame(self.rows, columns=NAMES)

    def test_each_way_of_saving_gives_the_model_and_the_scores_of_the_csv(self):
        frame = self.frame()
        frame.to_parquet("pandas.parquet")
        frame.to_excel("pandas.xlsx", index=False)
        frame.set_index(["region", "age"]).to_parquet("indexed.parquet")
        frame.set_index(frame.index[::-1].to_numpy() ** 2).to_parquet("filtered.parquet", row_group_size=70)
        frame.astype({"region": "category", "age": "int8", "debt": "float32"}).to_parquet(
            "small.parquet", compression="gzip", use_deprecated_int96_timestamps=True)
        polars.read_csv("table.csv", try_parse_dates=True).write_parquet("polars.parquet")
        duckdb.sql("COPY (FROM read_csv('table.csv', types={'bad': 'TEXT'})) TO 'duckdb.parquet'")
        for name in ["pandas.parquet", "pandas.xlsx", "indexed.parquet", "filtered.parquet", "small.parquet",
                     "polars.parquet", "duckdb.parquet"]:
            self.check_like_csv(name)

    def test_a_column_that_is_not_needed_is_not_read(self):
        frame = self.frame().assign(wide=[n / 7 for n in range(400)], nested=[[1, 2]] * 400)
        frame[["nested", "wide", *NAMES]].to_parquet("t.parquet")
        chunk = pyarrow.parquet.read_metadata("t.parquet").row_group(0).column(1)
        with open("t.parquet", "r+b") as file:
            file.seek(chunk.dictionary_page_offset)
            file.write(b"\xff" * chunk.total_compressed_size)
        self.assertIn("400 rows", self.id3("train", "t.parquet", "--ignore", "nested,wide", "-o", "m"))
        self.assertIn("400 of 400", self.id3("evaluate", "m", "t.parquet"))
        self.assertEqual(len(self.id3("predict", "m", "t.parquet", "--json").splitlines()), 400)
        self.assertIn("cannot read it", self.id3("train", "t.parquet", "--ignore", "nested", status=1))
        self.assertIn("convert it, or leave it out", self.id3("train", "t.parquet", status=1))

    def test_a_scored_copy_has_every_column_and_a_model_may_need_none(self):
        pandas.DataFrame({"": [0, 1], "x": ["=a", "b"], "n": [2, 1], "y": ["p", "q"]}).to_parquet("t.parquet")
        self.id3("train", "t.parquet", "--frequency", "n", "--max-depth", "0", "-o", "m.json")
        self.assertEqual([line.split(",")[:5] for line in self.id3("predict", "m.json", "t.parquet").splitlines()],
                         [["c1", "x", "n", "y", "predicted"], ["0", "'=a", "2", "p", "p"], ["1", "b", "1", "q", "p"]])
        self.assertEqual(len(self.id3("predict", "m.json", "t.parquet", "--json").splitlines()), 2)
        self.assertEqual(json.loads(self.id3("show", "m.json", "--json"))["columns"], ["x"])

    def test_a_file_that_is_cut_or_changed_is_an_error_and_never_another_table(self):
        pyarrow.parquet.write_table(pyarrow.Table.from_pandas(self.frame()), "t.parquet", write_page_checksum=True)
        whole = Path("t.parquet").read_bytes()
        pages_end = len(whole) - pyarrow.parquet.read_metadata("t.parquet").serialized_size - 8
        for size in [pages_end // 2, pages_end, len(whole) - 1]:
            self.assertIn("truncated or damaged", self.id3("train", "-", stdin=whole[:size], status=1))
        changed = bytearray(whole)
        changed[pages_end // 2] ^= 4
        self.assertIn("checksum", self.id3("train", "-", stdin=bytes(changed), status=1))

    def test_the_limits_hold_for_what_is_unpacked(self):
        for mebibytes, cause in [(17, "this cell is over the limit of 16 MiB"), (70, "unpacks to over 64 MiB")]:
            table = pyarrow.table({"x": ["a" * (mebibytes << 20), "b"], "y": ["p", "q"]})
            pyarrow.parquet.write_table(table, "t.parquet", compression="zstd")
            self.assertIn(cause, self.id3("train", "t.parquet", status=1))
        # A column that is large only in all of its pages together is streamed.
        table = pyarrow.table({"x": [f"{n % 2}" * 1000 for n in range(80_000)], "y": ["p", "q"] * 40_000})
        pyarrow.parquet.write_table(table, "t.parquet", compression="zstd", use_dictionary=False)
        self.assertIn("80,000 rows", self.id3("train", "t.parquet"))

"""One table with a column of each type, and the check that a file of it gives what its CSV does."""

import csv
import datetime
import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

NAMES = ["region", "age", "debt", "joined", "member", "bad"]


def make_rows(count=400):
    draw = random.Random(1)
    rows = []
    for _ in range(count):
        region = draw.choice(["north", "south, east", "Zürich", None])
        age, debt = draw.randint(18, 80), draw.choice([None] + [n / 10 for n in range(1, 30)])
        joined = datetime.datetime(2023, 1, 1) + datetime.timedelta(minutes=draw.randrange(500_000))
        member = draw.random() < 0.5
        signs = (region == "north") + (age < 40) + ((debt or 0) > 1.1) + (joined.month > 6) + member
        rows.append([region, age, debt, joined, member, "yes" if signs >= 3 else "no"])
    return rows


class SameTable(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        self.rows = make_rows()
        with open("table.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([NAMES] + [[*row[:4], str(row[4]).lower(), row[5]] for row in self.rows])

    def id3(self, *words, status=0, stdin=None):
        done = subprocess.run([os.environ["ID3"], *words], capture_output=True, input=stdin, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return (done.stdout if status == 0 else done.stderr).decode()

    def results(self, name, *flags):
        """What training, scoring and measuring make of the file. Scoring takes it from a pipe."""
        trained = json.loads(self.id3("train", name, "--dates", "joined", "--splits", "binary", "--json", *flags))
        scored = self.id3("predict", "csv.json", "-", "--json", *flags, stdin=Path(name).read_bytes())
        answers = [{**json.loads(line), "line": None} for line in scored.splitlines()]
        measured = json.loads(self.id3("evaluate", "csv.json", name, "--where", "age > 30", "--json", *flags))
        return trained, [each for each in answers if each["predicted"]], measured

    def check_like_csv(self, name, *flags):
        if not hasattr(self, "expected"):
            self.id3("train", "table.csv", "--dates", "joined", "--splits", "binary", "-o", "csv.json")
            self.expected = self.results("table.csv")
            self.assertEqual({each["column"] for each in self.expected[0]["importance"]}, set(NAMES[:-1]))
        with self.subTest(name):
            self.assertTrue(self.results(name, *flags) == self.expected)

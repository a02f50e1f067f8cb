"""Checks accuracy.py on tables whose figures can be worked out by hand. ID3 names the program."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).with_name("accuracy.py")

# Each row comes in tens, so every fold has the same mix, and learns the same two rules.
CLASSES = "x,y\n" + "a,yes\n" * 30 + "a,no\n" * 10 + "b,yes\n" * 10 + "b,no\n" * 90
AMOUNTS = "x,y\n" + "a,1\n" * 10 + "a,3\n" * 10 + "b,10\n" * 10 + "b,14\n" * 10


class AccuracyTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.saved = self.folder / "saved.json"

    def write(self, **tables: str) -> None:
        for name, text in tables.items():
            (self.folder / f"{name}.csv").write_text(text)

    def run_script(self, *options: str | Path) -> subprocess.CompletedProcess[str]:
        words = [sys.executable, "-B", str(SCRIPT), "--id3", os.environ["ID3"], str(self.folder), *map(str, options)]
        return subprocess.run(words, capture_output=True, text=True)

    def check_means(self, options: str, *means: str) -> None:
        done = self.run_script(*options.split())
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stdout.splitlines()[-1], f"| **mean** | {' | '.join(means)} |")

    def check_refusal(self, message: str, *options: str | Path) -> None:
        done = self.run_script(*options)
        self.assertEqual(done.returncode, 2)
        self.assertIn(message, done.stderr)

    def test_120_of_140_rows_are_right_by_two_rules_or_one_condition(self) -> None:
        self.write(t=CLASSES + "a,\n")
        self.check_means("", "85.71", "2.0", "85.71", "2.0", "85.71", "85.71", "85.71", "85.71", "1.0")

    def test_cost_and_auc(self) -> None:
        # 10 false alarms and 10 misses cost 60, and always answering yes costs 100.
        # Of 40 × 100 pairs, 30 × 90 are in order, and 30 × 10 + 10 × 90 are tied.
        self.write(t=CLASSES)
        self.check_means("--positive yes", "0.600", "0.825", "0.825", "1.0")

    def test_r_squared(self) -> None:
        # Four rows have a squared error of 10 about their groups' means, and of 110 about their own.
        self.write(t=AMOUNTS)
        self.check_means("--numeric --only mean,mean-8", "0.909", "2.0", "0.909")

    def test_row_i_is_held_out_in_fold_i_mod_10_and_sizes_have_a_geometric_mean(self) -> None:
        # Each fold hides one whole value of x, so its nine rules miss, and the majority is right for 60%.
        unseen = "x,y\n" + "".join(f"v{row % 10},{'yes' if row % 10 < 6 else 'no'}\n" for row in range(100))
        four_rules = "x,y\n" + "a,p\nb,q\nc,r\nd,s\n" * 10
        self.write(unseen=unseen, four_rules=four_rules)
        self.check_means("--only textbook", "80.00", "6.0")

    def test_only_a_mean_that_is_worse_beyond_its_tolerance_fails(self) -> None:
        self.write(t=CLASSES)
        self.assertEqual(self.run_script("--only", "textbook", "--save", self.saved).returncode, 0)
        figures = json.loads(self.saved.read_text())
        for column, before, status in [
            ("textbook accuracy", 70, 0),
            ("textbook accuracy", 85.9, 0),
            ("textbook accuracy", 86, 1),
            ("textbook rules", 3, 0),
            ("textbook rules", 1.91, 0),
            ("textbook rules", 1.9, 1),
        ]:
            with self.subTest(column=column, before=before):
                self.saved.write_text(json.dumps(figures | {column: {"t": before}}))
                done = self.run_script("--only", "textbook", "--compare", self.saved)
                self.assertEqual((done.returncode, done.stdout.count("WORSE")), (status, status))

    def test_saved_figures_must_be_of_the_same_tables_and_methods(self) -> None:
        self.write(t=CLASSES)
        self.run_script("--only", "textbook", "--save", self.saved)
        self.check_refusal('has no "auto accuracy"', "--compare", self.saved)
        self.check_refusal("not a file that --save wrote", "--compare", self.folder / "t.csv")
        self.write(added=CLASSES)
        self.check_refusal("differ in these tables: added", "--only", "textbook", "--compare", self.saved)

    def test_a_table_that_cannot_be_measured_is_named(self) -> None:
        self.check_refusal("there is no .csv file")
        self.write(t=CLASSES)
        self.check_refusal('t.csv: no row has the class "Yes"', "--positive", "Yes")
        self.check_refusal("t.csv: --numeric needs plain numbers", "--numeric")
        self.write(t=CLASSES + "a,b,yes\n")
        self.check_refusal("t.csv:142: 3 fields, but the header has 2")
        self.write(t="x,y\n" + "".join(f"{row},{row}.5\n" for row in range(100)))
        self.check_refusal("t.csv: the last column holds amounts")
        self.write(t="x,y\n" + "".join(f"a,class{row}\n" for row in range(12_000)))
        self.check_refusal("t.csv: `id3 train train.csv -o model.json` failed on a fold:\nid3: ")


if __name__ == "__main__":
    unittest.main()

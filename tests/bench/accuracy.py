"""Cross-validates id3 on each CSV file of a folder, and prints the figures of docs/performance.md.

A file has commas and a header, and its last column is the target. Row i is in fold i mod 10, and every score pools
the folds. The exit status is 1 if --compare finds a mean that got worse, and 2 if the run cannot be made.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, geometric_mean, pvariance
from typing import Any

from timing import print_header, print_row

FOLDS = 10
MISS_COST = 5  # of missing the positive class, where a false alarm costs 1
NO_TARGET = {"", "?", "NA", "N/A"}

Figures = dict[str, dict[str, float]]  # by column of the printed table, and then by file


class Refusal(Exception):
    """The run cannot be made, for a reason that the user can mend."""


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: list[list[str]]


@dataclass
class Outcome:
    """Each row as answered by the model that did not see it, and the rules of each fold's model."""

    positive: str | None
    actual: list[str] = field(default_factory=list)
    answers: list[dict[str, Any]] = field(default_factory=list)
    rules: list[list[dict[str, Any]]] = field(default_factory=list)

    def pairs(self, key: str = "predicted") -> list[tuple[str, Any]]:
        return [(actual, answer[key]) for actual, answer in zip(self.actual, self.answers)]


def accuracy(outcome: Outcome) -> float:
    return 100 * fmean(actual == predicted for actual, predicted in outcome.pairs())


def r_squared(outcome: Outcome) -> float:
    squared_error = fmean((float(actual) - predicted) ** 2 for actual, predicted in outcome.pairs())
    return 1 - squared_error / pvariance(map(float, outcome.actual))


def relative_cost(outcome: Outcome) -> float:
    """The cost of the mistakes, over that of the best constant answer."""
    missed = [actual for actual, predicted in outcome.pairs() if actual != predicted]
    paid = sum(MISS_COST if actual == outcome.positive else 1 for actual in missed)
    positives = outcome.actual.count(outcome.positive or "")
    return paid / min(MISS_COST * positives, len(outcome.actual) - positives)


def auc(outcome: Outcome) -> float:
    """The chance that a positive row ranks above a negative one. A tie counts as a half."""
    scored = outcome.pairs("probability")
    negatives = sorted(score for actual, score in scored if actual != outcome.positive)
    positives = [score for actual, score in scored if actual == outcome.positive]
    beaten = fmean((bisect_left(negatives, score) + bisect_right(negatives, score)) / 2 for score in positives)
    return beaten / len(negatives)


def rule_count(outcome: Outcome) -> float:
    return fmean(map(len, outcome.rules))


def condition_count(outcome: Outcome) -> float:
    """A range counts as two conditions, and a set as one for each value that it lists."""
    conditions = (condition for fold in outcome.rules for rule in fold for condition in rule["conditions"])
    return sum(len(condition["values"]) if "values" in condition else 1 for condition in conditions) / FOLDS


@dataclass(frozen=True)
class Metric:
    name: str
    of: Callable[[Outcome], float]
    decimals: int
    tolerance: float  # how much worse a mean may get: for a size as a share of it, and otherwise as a difference
    lower_is_better: bool = False
    is_size: bool = False

    def mean(self, by_file: dict[str, float]) -> float:
        # Sizes differ a hundredfold between tables, so the largest would decide an arithmetic mean.
        return geometric_mean(max(size, 1) for size in by_file.values()) if self.is_size else fmean(by_file.values())

    def limit(self, saved_mean: float) -> float:
        margin = self.tolerance * saved_mean if self.is_size else self.tolerance
        return saved_mean + margin if self.lower_is_better else saved_mean - margin

    def text(self, figure: float) -> str:
        return f"{figure:.{self.decimals}f}"


ACCURACY = Metric("accuracy", accuracy, 2, 0.25)
R_SQUARED = Metric("R2", r_squared, 3, 0.003)
AUC = Metric("AUC", auc, 3, 0.003)
COST = Metric("cost", relative_cost, 3, 0.005, lower_is_better=True)
RULES = Metric("rules", rule_count, 1, 0.05, lower_is_better=True, is_size=True)
CONDITIONS = Metric("conditions", condition_count, 1, 0.05, lower_is_better=True, is_size=True)


@dataclass(frozen=True)
class Method:
    name: str
    options: list[str]
    metrics: list[Metric]

    def columns(self) -> dict[str, Metric]:
        return {f"{self.name} {metric.name}": metric for metric in self.metrics}


def methods_for(numeric: bool, positive: str | None) -> list[Method]:
    def at_most(rules: int) -> list[str]:
        return ["--auto", "--max-rules", str(rules)]

    if numeric:
        return [
            Method("mean", ["--leaves", "mean", "--auto"], [R_SQUARED, RULES]),
            Method("mean-8", ["--leaves", "mean", *at_most(8)], [R_SQUARED]),
            Method("linear", ["--leaves", "linear", "--auto"], [R_SQUARED, RULES]),
            Method("linear-4", ["--leaves", "linear", *at_most(4)], [R_SQUARED]),
            Method("points", ["--leaves", "mean", "--points"], [R_SQUARED, CONDITIONS]),
        ]
    if positive is not None:
        return [
            Method("costs-8", [*at_most(8), f"--cost={positive}={MISS_COST}"], [COST]),
            Method("risk-8", [*at_most(8), f"--positive={positive}"], [AUC]),
            Method("points", ["--points", f"--positive={positive}"], [AUC, CONDITIONS]),
        ]
    return [
        Method("textbook", [], [ACCURACY, RULES]),
        Method("auto", ["--auto"], [ACCURACY, RULES]),
        *(Method(f"auto-{rules}", at_most(rules), [ACCURACY]) for rules in (4, 8, 16)),
        Method("list", ["--rule-list"], [ACCURACY, CONDITIONS]),
    ]


def read_table(path: Path) -> Table:
    """Leaves out blank lines, and rows with no target."""
    with path.open(newline="", encoding="utf-8-sig", errors="surrogateescape") as file:
        reader = csv.reader(file)
        header: list[str] = next(reader, [])
        if len(header) < 2:
            raise Refusal(f"{path}: the first line must name two columns or more, with commas between them")
        rows = []
        for row in filter(None, reader):
            if len(row) != len(header):
                raise Refusal(f"{path}:{reader.line_num}: {len(row)} fields, but the header has {len(header)}")
            if row[-1].strip() not in NO_TARGET:
                rows.append([*row[:-1], row[-1].strip()])
    if len(rows) < FOLDS:
        raise Refusal(f"{path}: {FOLDS} folds need {FOLDS} rows with a target, and it has {len(rows)}")
    return Table(path, header, rows)


def check_target(table: Table, numeric: bool, positive: str | None) -> None:
    values: set[str] | set[float] = {row[-1] for row in table.rows}
    if positive is not None and positive not in values:
        raise Refusal(f'{table.path}: no row has the class "{positive}"')
    if numeric:
        try:
            values = {float(value) for value in values}
        except ValueError as error:
            raise Refusal(f"{table.path}: --numeric needs plain numbers in the last column: {error}") from None
    if len(values) < 2:
        raise Refusal(f"{table.path}: the last column has only one value")


def write_rows(path: Path, rows: list[list[str]]) -> None:
    with path.open("w", newline="", encoding="utf-8", errors="surrogateescape") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def cross_validate(id3: list[str], table: Table, method: Method, positive: str | None) -> Outcome:
    outcome = Outcome(positive)
    with tempfile.TemporaryDirectory() as scratch:

        def run(*words: str) -> str:
            done = subprocess.run([*id3, *words, "--json", "--quiet"], cwd=scratch, capture_output=True, text=True)
            if done.returncode != 0:
                raise Refusal(f"{table.path}: `id3 {' '.join(words)}` failed on a fold:\n{done.stderr.strip()}")
            return done.stdout

        for fold in range(FOLDS):
            held_out = table.rows[fold::FOLDS]
            training = [row for index, row in enumerate(table.rows) if index % FOLDS != fold]
            write_rows(Path(scratch, "train.csv"), [table.header, *training])
            write_rows(Path(scratch, "test.csv"), [table.header, *held_out])
            model = json.loads(run("train", "train.csv", "-o", "model.json", *method.options))
            if "classes" not in model and R_SQUARED not in method.metrics:
                raise Refusal(f"{table.path}: the last column holds amounts, and not classes; pass --numeric")
            answers = [json.loads(line) for line in run("predict", "model.json", "test.csv").split("\n") if line]
            if len(answers) != len(held_out) or any(answer["predicted"] is None for answer in answers):
                raise Refusal(f"{table.path}: id3 left a row unanswered; remove any totals and repeated headers")
            outcome.actual += [row[-1] for row in held_out]
            outcome.answers += answers
            outcome.rules.append(model["rules"])
    return outcome


def measure(id3: list[str], tables: list[Table], methods: list[Method], positive: str | None) -> Figures:
    """Prints each file's row as soon as it is known, and then the means."""
    columns = columns_of(methods)
    figures: Figures = {column: {} for column in columns}
    print_header("table", *columns)
    for table in tables:
        name = table.path.stem
        for method in methods:
            outcome = cross_validate(id3, table, method, positive)
            for column, metric in method.columns().items():
                figures[column][name] = metric.of(outcome)
        print_row(name, *(metric.text(figures[column][name]) for column, metric in columns.items()))
    print_row("**mean**", *(metric.text(metric.mean(figures[column])) for column, metric in columns.items()))
    return figures


def columns_of(methods: list[Method]) -> dict[str, Metric]:
    return {column: metric for method in methods for column, metric in method.columns().items()}


def read_saved(path: Path, tables: list[Table], columns: dict[str, Metric]) -> Figures:
    try:
        saved = {
            column: {name: float(figure) for name, figure in by_file.items()}
            for column, by_file in json.loads(path.read_bytes()).items()
        }
    except (AttributeError, TypeError, ValueError):
        raise Refusal(f"{path}: this is not a file that --save wrote") from None
    for column in columns:
        if column not in saved:
            raise Refusal(f'{path}: it has no "{column}"; pass the options that it was saved with')
        if differing := saved[column].keys() ^ {table.path.stem for table in tables}:
            raise Refusal(f"{path}: it and the folder differ in these tables: {', '.join(sorted(differing))}")
    return saved


def holds(figures: Figures, saved: Figures, columns: dict[str, Metric]) -> bool:
    """Prints each mean beside the saved one, and returns whether all are within their tolerance."""
    print_header("mean", "saved", "this run", "limit", "verdict")
    all_hold = True
    for column, metric in columns.items():
        before, after = metric.mean(saved[column]), metric.mean(figures[column])
        limit = metric.limit(before)
        is_within = after <= limit if metric.lower_is_better else after >= limit
        print_row(column, *map(metric.text, (before, after, limit)), "ok" if is_within else "WORSE")
        all_hold &= is_within
    return all_hold


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev accuracy", description=__doc__)
    parser.add_argument("--id3", type=Path, required=True, help="the program to measure; ./dev passes build/id3")
    parser.add_argument("folder", type=Path)
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--numeric", action="store_true", help="the targets are amounts: measure regression trees")
    task.add_argument("--positive", metavar="CLASS", help="measure the cost and the AUC for this rare class")
    parser.add_argument("--only", metavar="A,B", help="run only these methods, such as auto,list")
    parser.add_argument("--threads", metavar="N", help="passed on to id3")
    parser.add_argument("--save", type=Path, metavar="FILE", help="write the figures to this JSON file")
    parser.add_argument("--compare", type=Path, metavar="FILE", help="compare the means with those saved there")
    return parser.parse_args()


def main(arguments: argparse.Namespace) -> bool:
    methods = methods_for(arguments.numeric, arguments.positive)
    if arguments.only:
        names, wanted = [method.name for method in methods], arguments.only.split(",")
        if not set(wanted) <= set(names):
            raise Refusal(f"--only takes some of {','.join(names)}")
        methods = [method for method in methods if method.name in wanted]

    # A run can take many minutes, so all that can be checked beforehand is.
    tables = [read_table(path) for path in sorted(arguments.folder.iterdir()) if path.suffix.lower() == ".csv"]
    if not tables:
        raise Refusal(f"{arguments.folder}: there is no .csv file in this folder")
    for table in tables:
        check_target(table, arguments.numeric, arguments.positive)
    saved = read_saved(arguments.compare, tables, columns_of(methods)) if arguments.compare else None
    if arguments.save and not arguments.save.parent.is_dir():
        raise Refusal(f"{arguments.save}: there is no such directory")

    id3 = [str(arguments.id3.resolve()), *(["--threads", arguments.threads] if arguments.threads else [])]
    figures = measure(id3, tables, methods, arguments.positive)
    if arguments.save:
        arguments.save.write_text(json.dumps(figures, indent=2) + "\n")
    if saved is None:
        return True
    print()
    return holds(figures, saved, columns_of(methods))


if __name__ == "__main__":
    try:
        sys.exit(0 if main(parse_arguments()) else 1)
    except (Refusal, OSError, csv.Error) as error:
        print(f"accuracy: {error}", file=sys.stderr)
        sys.exit(2)

"""Checks that id3's time and memory grow no faster than its tables do."""

import time
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from peers import with_lightgbm
from tables import AMOUNTS, MIXED, Shape, many_columns_path, shops_path, table_path, vocabulary_path
from timing import Settings, Words, best_seconds, peak_megabytes, print_header, print_row, run

TUNED_JOBS = [
    (MIXED, ["--auto"]),
    (MIXED, ["--positive", "yes"]),
    (MIXED, ["--rule-list"]),
    (AMOUNTS, ["--leaves", "linear"]),
]
MOST_TIME_FOR_TEN_TIMES = 12
MOST_MEMORY_FOR_TEN_TIMES = 11
MOST_PEER_TREES = 20
MOST_MEMORY_TO_STREAM = 1.25  # for five times the rows
PATIENCE = 10  # seconds, after which a job gets no further round


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Ratio:
    value: float
    limit: float

    def holds(self) -> bool:
        return self.value <= self.limit

    def __str__(self) -> str:
        return f"{self.value:.1f}x" + ("" if self.holds() else f", OVER {self.limit}x")


def costs_of(settings: Settings, job: Words, small: Path, large: Path) -> tuple[Cost, Cost]:
    """The two tables take turns, so that a slow spell of the machine falls on both."""
    runs: dict[Path, list[Cost]] = {small: [], large: []}
    for _ in range(2 * settings.rounds):
        for path, costs in runs.items():
            start = time.perf_counter()
            megabytes = peak_megabytes([settings.id3, *job, path, "--quiet"])
            costs.append(Cost(time.perf_counter() - start, megabytes))
        if sum(cost.seconds for cost in runs[large]) > PATIENCE:
            break
    return min(runs[small], key=lambda cost: cost.seconds), min(runs[large], key=lambda cost: cost.seconds)


def tenth_and_whole(settings: Settings, shape: Shape) -> tuple[Path, Path]:
    whole = table_path(shape, settings.rows, settings.seed, settings.folder)
    tenth = whole.with_suffix(".tenth.csv")
    with whole.open() as lines:
        tenth.write_text("".join(islice(lines, 1 + settings.rows // 10)))
    return tenth, whole


def check_tuned_jobs(settings: Settings) -> bool:
    print_header("job", "time", "in LightGBM's trees", "memory", "time, against a tenth of the rows", "memory, too")
    checked: list[Ratio] = []
    for shape, options in TUNED_JOBS:
        tenth, whole = tenth_and_whole(settings, shape)
        small, large = costs_of(settings, ["train", *options], tenth, whole)
        peer = best_seconds({"peer": partial(with_lightgbm, whole, shape)}, 3)["peer"]
        trees = Ratio(large.seconds / peer, MOST_PEER_TREES)
        seconds = Ratio(large.seconds / small.seconds, MOST_TIME_FOR_TEN_TIMES)
        memory = Ratio(large.megabytes / small.megabytes, MOST_MEMORY_FOR_TEN_TIMES)
        name = f"`{' '.join(options)}`"
        print_row(name, f"{large.seconds:.1f} s", str(trees), f"{large.megabytes:.0f} MB", str(seconds), str(memory))
        checked += [trees, seconds, memory]
    return all(ratio.holds() for ratio in checked)


def check_growth(settings: Settings) -> bool:
    seed, folder = settings.seed, settings.folder
    words = [vocabulary_path(values, settings.rows, seed, folder) for values in (10, 100_000)]
    columns = [many_columns_path(count, seed, folder) for count in (200, 2000)]
    shops = [shops_path(count, seed, folder) for count in (100, 1000)]
    timed: list[tuple[str, Words, list[Path], float]] = [
        ("load three columns of 10 values, and of 100,000", ["train", "--max-depth", "0"], words, 5),
        ("`--auto` on 2,000 rows by 200 columns, and by 2,000", ["train", "--auto"], columns, 12),
        ("`regress` on 30,000 rows with a category of 100 values, and of 1,000", ["regress"], shops, 15),
        ("the same with `--cv 10`", ["regress", "--cv", "10"], shops, 15),
    ]
    print_header("job", "small", "large", "ratio")
    checked: list[Ratio] = []
    for name, job, paths, limit in timed:
        small, large = costs_of(settings, job, *paths)
        checked.append(Ratio(large.seconds / small.seconds, limit))
        print_row(name, f"{small.seconds:.3f} s", f"{large.seconds:.3f} s", str(checked[-1]))

    tenth, whole = tenth_and_whole(settings, MIXED)
    model = folder / "ranking.json"
    run([settings.id3, "train", tenth, "--positive", "yes", "--quiet", "-o", model])
    streamed: dict[str, Words] = {
        "`predict` the mixed table, and five times its rows": ["predict", model],
        "`evaluate` them, with the AUC and each rule's figures": ["evaluate", "--json", model],
    }
    # Not against the tenth, which can be over before each thread has used all its buffers.
    fivefold = whole.with_suffix(".fivefold.csv")
    header, rows = whole.read_bytes().split(b"\n", 1)
    fivefold.write_bytes(header + b"\n" + 5 * rows)
    for name, job in streamed.items():
        small, large = costs_of(settings, job, whole, fivefold)
        checked.append(Ratio(large.megabytes / small.megabytes, MOST_MEMORY_TO_STREAM))
        print_row(name, f"{small.megabytes:.0f} MB", f"{large.megabytes:.0f} MB", str(checked[-1]))
    fivefold.unlink()
    return all(ratio.holds() for ratio in checked)

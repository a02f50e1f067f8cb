"""Times id3 and its peers from a CSV file to a model, checks how its cost grows, and prints Markdown tables.

id3 is timed as a whole process. The peers run inside this one, so Python's start-up does not count against them.
It exits with 1 if a cost is over its limit.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from frames import check_frames
from peers import DEPTH, peers_for
from scaling import check_growth, check_tuned_jobs
from tables import AMOUNTS, CATEGORICAL, LINE, MIXED, NUMERIC, Shape, table_path
from timing import Settings, Words, best_seconds, peak_megabytes, print_header, print_row, run
from workbooks import check_workbooks

ONE_TREE = ["train", "--splits", "binary", "--max-depth", str(DEPTH)]
WORKLOADS: dict[str, tuple[Shape, list[str]]] = {
    "categorical": (CATEGORICAL, ONE_TREE),
    "mixed": (MIXED, ONE_TREE),
    "numeric": (NUMERIC, ONE_TREE),
    "numeric, by gain ratio": (NUMERIC, [*ONE_TREE, "--criterion", "gain-ratio"]),
    "mixed, a regression tree": (AMOUNTS, [*ONE_TREE, "--leaves", "mean"]),
    "mixed, all of `--auto`": (MIXED, ["train", "--auto"]),
    "numeric, `regress`": (LINE, ["regress"]),
}
PEER_NAMES = ["LightGBM", "XGBoost", "scikit-learn"]
TENNIS = Path(__file__).resolve().parents[2] / "data" / "play_tennis.csv"


def compare_with_peers(settings: Settings) -> None:
    print_header("table", "file", "id3", *PEER_NAMES, "speed-up", "id3's memory")
    for workload, (shape, job) in WORKLOADS.items():
        path = table_path(shape, settings.rows, settings.seed, settings.folder)
        words: Words = [settings.id3, *job, path, "--quiet", "-o", settings.folder / "model.json"]
        peers = {name: partial(peer, path, shape) for name, peer in peers_for(shape, settings.slow_peers).items()}
        seconds = best_seconds({"id3": partial(run, words), **peers}, settings.rounds)
        print_row(
            workload,
            f"{path.stat().st_size / 1e6:.0f} MB",
            *(f"{seconds[name]:.2f} s" if name in seconds else "" for name in ["id3", *PEER_NAMES]),
            f"{min(seconds[name] for name in peers) / seconds['id3']:.1f}x",
            f"{peak_megabytes(words):.0f} MB",
        )


def time_other_jobs(settings: Settings) -> None:
    path = table_path(CATEGORICAL, settings.rows, settings.seed, settings.folder)
    model = settings.folder / "model.json"
    run([settings.id3, *ONE_TREE, path, "--quiet", "-o", model])
    jobs: dict[str, Words] = {
        "load the categorical table (`--max-depth 0`)": ["train", path, "--max-depth", "0"],
        "train, print and save its full textbook tree": ["train", path, "-o", settings.folder / "full.json"],
        "`predict` it with the tree of depth 10": ["predict", model, path],
        "`evaluate` it": ["evaluate", model, path],
        "train on PlayTennis": ["train", TENNIS],
    }
    print_header("job", "time", "memory")
    for name, job in jobs.items():
        words: Words = [settings.id3, *job, "--quiet"]
        seconds = best_seconds({name: partial(run, words)}, settings.rounds)[name]
        print_row(name, f"{seconds:.3f} s", f"{peak_megabytes(words):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("id3", type=Path)
    parser.add_argument("--folder", type=Path, required=True, help="where the tables are kept")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5, help="each figure is the best of this many")
    parser.add_argument("--slow-peers", action="store_true", help="also time scikit-learn's tree")
    settings = Settings(**vars(parser.parse_args()))
    compare_with_peers(settings)
    print()
    time_other_jobs(settings)
    print()
    holds = check_frames(settings)
    print()
    holds &= check_tuned_jobs(settings)
    print()
    holds &= check_growth(settings)
    print()
    sys.exit(0 if check_workbooks(settings) and holds else 1)


if __name__ == "__main__":
    main()

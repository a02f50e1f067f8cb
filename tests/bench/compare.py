"""Times id3 and its peers from a CSV file to a model, and prints Markdown tables.

id3 is timed as a whole process. The peers run inside this one, so Python's start-up does not count against them.
"""

import argparse
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from peers import DEPTH, peers_for
from tables import Shape, table_path

SHAPES = [Shape("categorical", 0), Shape("mixed", 10), Shape("numeric", 20), Shape("regression", 20, False)]
PEER_NAMES = ["LightGBM", "XGBoost", "scikit-learn"]
TENNIS = Path(__file__).resolve().parents[2] / "data" / "play_tennis.csv"

Words = list[str | Path]


@dataclass(frozen=True)
class Settings:
    id3: Path
    folder: Path
    rows: int
    seed: int
    rounds: int
    slow_peers: bool


def run(words: Words) -> None:
    subprocess.run(words, stdout=subprocess.DEVNULL, check=True)


def peak_megabytes(words: Words) -> float:
    # Through GNU time, because a direct child would be charged with this process's memory.
    done = subprocess.run(["time", "-f", "%M", *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def best_seconds(jobs: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: min(seconds) for name, seconds in times.items()}


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


def compare_with_peers(settings: Settings) -> None:
    print_header("table", "id3", *PEER_NAMES, "speed-up", "id3's memory")
    for shape in SHAPES:
        path = table_path(shape, settings.rows, settings.seed, settings.folder)
        job = ["train", "--splits", "binary", "--max-depth", str(DEPTH)] if shape.has_classes else ["regress"]
        words: Words = [settings.id3, *job, path, "--quiet", "-o", settings.folder / f"{shape.name}.json"]
        peers = {name: partial(peer, path, shape) for name, peer in peers_for(shape, settings.slow_peers).items()}
        seconds = best_seconds({"id3": partial(run, words), **peers}, settings.rounds)
        print_row(
            f"{shape.name}, {path.stat().st_size / 1e6:.0f} MB",
            *(f"{seconds[name]:.2f} s" if name in seconds else "" for name in ["id3", *PEER_NAMES]),
            f"{min(seconds[name] for name in peers) / seconds['id3']:.1f}x",
            f"{peak_megabytes(words):.0f} MB",
        )


def time_other_jobs(settings: Settings) -> None:
    path = table_path(SHAPES[0], settings.rows, settings.seed, settings.folder)
    model = settings.folder / f"{SHAPES[0].name}.json"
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


if __name__ == "__main__":
    main()

"""Runs id3 as a whole process, measures it, and prints Markdown tables."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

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

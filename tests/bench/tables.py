"""The benchmark's tables. Their classes come from a hidden tree, so there is something real to learn."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

COLUMNS = 20
HIDDEN_DEPTH = 8
NOISE = 0.05
CLASSES = ["no", "yes"]
CATEGORIES = "oak willow birch ash hawthorn maple sweet-chestnut poplar rowan sycamore hornbeam lime".split()


@dataclass(frozen=True)
class Shape:
    name: str
    numeric_columns: int
    has_classes: bool = True

    def schema(self) -> pl.Schema:
        """What the peers are told in advance, which id3 has to find out."""
        number = pl.Float32() if self.has_classes else pl.Float64()
        kinds = [number if column < self.numeric_columns else pl.Enum(CATEGORIES) for column in range(COLUMNS)]
        target = pl.Enum(CLASSES) if self.has_classes else number
        return pl.Schema([*((f"c{column}", kind) for column, kind in enumerate(kinds)), ("y", target)])


def hidden_classes(columns: list[np.ndarray], random: np.random.Generator) -> np.ndarray:
    """Sends all rows down one level at a time. Each step sways the class, so a greedy learner can follow."""
    cells = np.stack([(column - column.mean()) / column.std() for column in columns])
    rows = np.arange(cells.shape[1])
    node = np.zeros(len(rows), int)
    sway = np.zeros(len(rows))
    for level in range(HIDDEN_DEPTH):
        tested = random.integers(COLUMNS, size=2**level)
        cut = random.uniform(-0.5, 0.5, 2**level)
        right = cells[tested[node], rows] > cut[node]
        sway = 0.7 * sway + right - 0.5
        node = 2 * node + right
    truth = sway + random.normal(0, 0.8, 2**HIDDEN_DEPTH)[node] > 0
    return np.asarray(truth ^ (random.random(len(rows)) < NOISE), dtype=int)


def table_path(shape: Shape, rows: int, seed: int, folder: Path) -> Path:
    path = folder / f"{shape.name}-{rows}-{seed}.csv"
    if path.exists():
        return path
    random = np.random.default_rng(seed)
    numbers = [random.normal(0, 100, rows).round(3) for _ in range(shape.numeric_columns)]
    codes = [random.integers(2 + column % 11, size=rows) for column in range(shape.numeric_columns, COLUMNS)]
    series = [*map(pl.Series, numbers), *(pl.Series(CATEGORIES).gather(column) for column in codes)]
    if shape.has_classes:
        series.append(pl.Series(CLASSES).gather(hidden_classes(numbers + codes, random)))
    else:
        line = random.normal(size=len(numbers)) @ np.stack(numbers)
        series.append(pl.Series((line + random.normal(0, 50, rows)).round(3)))

    folder.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    pl.DataFrame(dict(zip(shape.schema(), series))).write_csv(unfinished)
    return unfinished.rename(path)

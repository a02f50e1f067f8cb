"""The benchmark's tables. Their classes come from a hidden tree, so there is something real to learn."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

COLUMNS = 20
HIDDEN_DEPTH = 8
NOISE = 0.05
CLASSES = ["no", "yes"]
CATEGORIES = "oak willow birch ash hawthorn maple sweet-chestnut poplar rowan sycamore hornbeam lime".split()


class Target(Enum):
    CLASSES = auto()
    STEPS = auto()  # the class as 0 or 1, with noise
    LINE = auto()


@dataclass(frozen=True)
class Shape:
    name: str
    numeric_columns: int
    target: Target = Target.CLASSES

    def schema(self) -> pl.Schema:
        """What the peers are told in advance, which id3 has to find out."""
        number = pl.Float64() if self.target == Target.LINE else pl.Float32()
        kinds = [number if column < self.numeric_columns else pl.Enum(CATEGORIES) for column in range(COLUMNS)]
        target = pl.Enum(CLASSES) if self.target == Target.CLASSES else number
        return pl.Schema([*((f"c{column}", kind) for column, kind in enumerate(kinds)), ("y", target)])


CATEGORICAL = Shape("categorical", 0)
MIXED = Shape("mixed", 10)
NUMERIC = Shape("numeric", 20)
AMOUNTS = Shape("amounts", 10, Target.STEPS)
LINE = Shape("line", 20, Target.LINE)


def saved(columns: dict[str, pl.Series], path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    pl.DataFrame(columns).write_csv(unfinished)
    return unfinished.rename(path)


def hidden_classes(columns: list[NDArray[Any]], random: np.random.Generator) -> NDArray[np.int64]:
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
    if shape.target == Target.CLASSES:
        series.append(pl.Series(CLASSES).gather(hidden_classes(numbers + codes, random)))
    elif shape.target == Target.STEPS:
        series.append(pl.Series((hidden_classes(numbers + codes, random) + random.normal(0, 0.3, rows)).round(3)))
    else:
        line = random.normal(size=len(numbers)) @ np.stack(numbers)
        series.append(pl.Series((line + random.normal(0, 50, rows)).round(3)))
    return saved(dict(zip(shape.schema(), series)), path)


def vocabulary_path(values: int, rows: int, seed: int, folder: Path) -> Path:
    """Three columns of so many values each, which are as long however many they are."""
    random = np.random.default_rng(seed)
    names = pl.Series([f"item-{number:06}" for number in random.permutation(1_000_000)[:values]])
    columns = {f"c{column}": names.gather(random.integers(values, size=rows)) for column in range(3)}
    columns["y"] = pl.Series(CLASSES).gather(random.integers(2, size=rows))
    return saved(columns, folder / f"vocabulary-{values}.csv")


def many_columns_path(count: int, seed: int, folder: Path) -> Path:
    """2,000 rows of numbers, whose class follows the first columns."""
    random = np.random.default_rng(seed)
    numbers = [random.normal(0, 100, 2000).round(3) for _ in range(count)]
    columns = {f"c{column}": pl.Series(cells) for column, cells in enumerate(numbers)}
    columns["y"] = pl.Series(CLASSES).gather(hidden_classes(numbers, np.random.default_rng(seed)))
    return saved(columns, folder / f"columns-{count}.csv")


def shops_path(shops: int, seed: int, folder: Path) -> Path:
    """30,000 rows of an amount that follows three numbers and a category of so many values."""
    random = np.random.default_rng(seed)
    numbers = random.normal(0, 10, (3, 30_000)).round(3)
    shop = random.integers(shops, size=numbers.shape[1])
    amount = numbers.sum(axis=0) + random.normal(0, 10, shops)[shop] + random.normal(0, 5, len(shop))
    columns = {f"c{column}": pl.Series(cells) for column, cells in enumerate(numbers)}
    columns["shop"] = pl.Series([f"shop-{number}" for number in shop])
    columns["y"] = pl.Series(amount.round(3))
    return saved(columns, folder / f"shops-{shops}.csv")

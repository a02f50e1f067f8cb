"""Times training from a workbook, beside pandas.read_excel, which only reads it."""

from functools import partial
from pathlib import Path

import pandas

from scaling import MOST_TIME_FOR_TEN_TIMES
from tables import MIXED, table_path
from timing import Settings, Words, best_seconds, peak_megabytes, print_header, print_row, run

ROWS = 50_000
LEAST_SPEED_UP = 5
MOST_MEGABYTES = 100


def workbook_path(settings: Settings, rows: int) -> Path:
    table = table_path(MIXED, rows, settings.seed, settings.folder)
    path = table.with_suffix(".xlsx")
    if not path.exists():
        pandas.read_csv(table).to_excel(path, index=False)
    return path


def check_workbooks(settings: Settings) -> bool:
    small, large = (workbook_path(settings, rows) for rows in (ROWS, 10 * ROWS))
    train: Words = [settings.id3, "train", "--quiet"]
    seconds = best_seconds({"small": partial(run, [*train, small]), "large": partial(run, [*train, large]),
                            "pandas": partial(pandas.read_excel, small)}, settings.rounds)
    speed_up, growth = seconds["pandas"] / seconds["small"], seconds["large"] / seconds["small"]
    megabytes = peak_megabytes([*train, small])
    print_header("id3", "memory", "pandas.read_excel", "speed-up", "ten times the rows")
    print_row(f"{seconds['small']:.2f} s", f"{megabytes:.0f} MB", f"{seconds['pandas']:.2f} s", f"{speed_up:.1f}x",
              f"{growth:.1f}x")
    return speed_up >= LEAST_SPEED_UP and megabytes < MOST_MEGABYTES and growth <= MOST_TIME_FOR_TEN_TIMES

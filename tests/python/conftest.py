import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]
PENGUINS = ROOT / "data" / "penguins_train.csv"


def command(*words):
    """What the `id3` that came with the package prints."""
    program = Path(sysconfig.get_path("scripts")) / "id3"
    return subprocess.run([program, *map(str, words)], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def command_json(*words):
    return json.loads(command(*words, "--json", "--quiet"))


def output_of_script(script, *arguments):
    return subprocess.run([sys.executable, "-c", script, *map(str, arguments)], stdout=subprocess.PIPE, text=True,
                          check=True, timeout=120).stdout


@pytest.fixture
def penguins():
    return pd.read_csv(PENGUINS)


@pytest.fixture
def loans():
    """Made up: a high debt, or the job Self, makes a loan go bad."""
    random = np.random.default_rng(1)
    rows = 600
    frame = pd.DataFrame({"debt": random.normal(35, 8, rows).round(1), "years": random.integers(0, 30, rows),
                          "job": random.choice(["Office", "Sales", "Self"], rows)})
    risk = np.where(frame["debt"] > 42, 0.85, np.where(frame["job"] == "Self", 0.6, 0.05))
    frame["bad"] = (random.random(rows) < risk).astype(int)
    frame.loc[::17, "debt"] = np.nan
    return frame

"""Times the Python package on a table that is in memory already, beside LightGBM and scikit-learn."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import id3_rules
import lightgbm
import numpy as np
import polars as pl
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier

from peers import DEPTH
from tables import MIXED, NUMERIC, table_path
from timing import Settings, best_seconds, print_header, print_row

LEAST_SPEED_UP_ON_LIGHTGBM = 3
LEAST_SPEED_UP_ON_SKLEARN = 20


def tables_of(settings: Settings) -> Iterator[tuple[str, Any, Any, NDArray[np.int64]]]:
    """Each has a name, the features, the same with codes for categories as scikit-learn needs them, and the classes."""
    numeric = pl.read_csv(table_path(NUMERIC, settings.rows, settings.seed, settings.folder))
    features, classes = numeric.drop("y"), (numeric["y"] == "yes").cast(pl.Int64).to_numpy()
    forms = {"NumPy, 64-bit": features.to_numpy(order="c"),
             "NumPy, 32-bit": features.cast(pl.Float32).to_numpy(order="c"), "pandas": features.to_pandas()}
    for name, table in forms.items():
        yield name, table, table, classes
    mixed = pl.read_csv(table_path(MIXED, settings.rows, settings.seed, settings.folder))
    features = mixed.drop("y").with_columns(pl.col(pl.String).cast(pl.Categorical))
    yield ("pandas, half categories", features.to_pandas(), features.select(pl.all().to_physical()).to_pandas(),
           (mixed["y"] == "yes").cast(pl.Int64).to_numpy())


def one_lightgbm_tree(features: Any, classes: NDArray[np.int64]) -> object:
    settings = {"max_depth": DEPTH, "num_leaves": 1 << DEPTH, "force_col_wise": True, "verbosity": -1}
    return lightgbm.train(settings, lightgbm.Dataset(features, classes), num_boost_round=1)


def check_frames(settings: Settings) -> bool:
    print_header("table", "id3 fits", "LightGBM", "scikit-learn", "id3 predicts", "scikit-learn")
    holds = True
    for name, features, coded, classes in tables_of(settings):
        own = id3_rules.TreeClassifier(auto=False, splits="binary", max_depth=DEPTH)
        peer = DecisionTreeClassifier(criterion="entropy", max_depth=DEPTH)
        fit = best_seconds({"id3": partial(own.fit, features, classes),
                            "LightGBM": partial(one_lightgbm_tree, features, classes)}, settings.rounds)
        fit |= best_seconds({"scikit-learn": partial(peer.fit, coded, classes)}, rounds=1)
        predict = best_seconds({"id3": partial(own.predict, features), "scikit-learn": partial(peer.predict, coded)},
                               settings.rounds)
        print_row(name, f"{fit['id3']:.2f} s",
                  *(f"{fit[other]:.2f} s ({fit[other] / fit['id3']:.1f}x)" for other in ["LightGBM", "scikit-learn"]),
                  *(f"{1000 * seconds:.0f} ms" for seconds in predict.values()))
        holds &= (fit["LightGBM"] >= LEAST_SPEED_UP_ON_LIGHTGBM * fit["id3"]
                  and fit["scikit-learn"] >= LEAST_SPEED_UP_ON_SKLEARN * fit["id3"]
                  and predict["id3"] <= predict["scikit-learn"])
    return holds

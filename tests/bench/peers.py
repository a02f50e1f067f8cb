"""How each peer gets from a CSV file to one fitted model, by the quickest way that we know."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import polars as pl
import xgboost
from numpy.typing import NDArray
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from tables import COLUMNS, Shape, Target

DEPTH = 10

Peer = Callable[[Path, Shape], object]


def read(path: Path, shape: Shape) -> tuple[NDArray[np.floating[Any]], NDArray[np.floating[Any]]]:
    frame = pl.read_csv(path, schema=shape.schema())
    if shape.target != Target.LINE:
        frame = frame.select(pl.all().to_physical().cast(pl.Float32))
    return frame.drop("y").to_numpy(), frame["y"].to_numpy()


def with_lightgbm(path: Path, shape: Shape) -> object:
    cells, target = read(path, shape)
    data = lightgbm.Dataset(cells, target, categorical_feature=[*range(shape.numeric_columns, COLUMNS)])
    settings = {"max_depth": DEPTH, "num_leaves": 1 << DEPTH, "force_col_wise": True, "verbosity": -1}
    return lightgbm.train(settings, data, num_boost_round=1)


def with_xgboost(path: Path, shape: Shape) -> object:
    cells, target = read(path, shape)
    kinds = ["q" if column < shape.numeric_columns else "c" for column in range(COLUMNS)]
    data = xgboost.QuantileDMatrix(cells, target, feature_types=kinds, enable_categorical=True)
    return xgboost.train({"max_depth": DEPTH, "tree_method": "hist"}, data, num_boost_round=1)


def with_sklearn(path: Path, shape: Shape) -> object:
    learners = {
        Target.CLASSES: DecisionTreeClassifier(criterion="entropy", max_depth=DEPTH),
        Target.STEPS: DecisionTreeRegressor(max_depth=DEPTH),
        Target.LINE: LinearRegression(),
    }
    return learners[shape.target].fit(*read(path, shape))


def peers_for(shape: Shape, with_slow: bool) -> dict[str, Peer]:
    is_tree = shape.target != Target.LINE
    peers: dict[str, Peer] = {"LightGBM": with_lightgbm, "XGBoost": with_xgboost} if is_tree else {}
    if with_slow or not is_tree:
        peers["scikit-learn"] = with_sklearn
    return peers

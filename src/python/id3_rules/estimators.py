"""scikit-learn estimators. They tune themselves, and take categories, dates and missing cells as they are."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, assert_all_finite, check_array, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from . import _core
from ._cells import text_of
from ._commands import learn
from ._keywords import (KEYWORDS_OF_COLUMNS, Column, Columns, Cost, Criterion, DateFormats, DateOrder, Leaves, Ordered,
                        Pruning, Splits, Value, items_of)
from ._model import Model
from ._tables import Table, collected, is_frame, positional_names, table_of

__all__ = ["PointsClassifier", "PointsRegressor", "RuleListClassifier", "TreeClassifier", "TreeRegressor"]


# A dataclass gives each estimator a signature that lists all its parameters, which scikit-learn reads.
@dataclass(kw_only=True, eq=False, repr=False)
class _Estimator(BaseEstimator):
    _fixed_keywords: ClassVar[dict[str, Any]] = {}
    _type_of_target: ClassVar[str]  # the keyword that keeps the library from guessing it

    max_rules: int | None = None
    max_depth: int | None = None
    min_rows: int | None = None
    ignore: Columns | None = None
    categorical: Columns | None = None
    numeric: Columns | None = None
    dates: Columns | None = None
    ordered: Ordered | None = None
    date_order: DateOrder | None = None
    date_format: DateFormats | None = None
    no_group: bool = False
    random_state: Any = None
    threads: int | None = None

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None,
            groups: ArrayLike | None = None) -> Self:
        """Learns the rules.

        `X` is a data frame, whose own types rule, or an array. `sample_weight` says how much each row matters. Rows
        with one value in `groups`, such as those of one person, stay together in the folds that tune the model.
        """
        self.__dict__.pop("model_", None)  # so that a fit that fails leaves no model beside other features or classes
        table = self._table_of(X, y, reset=True)
        added = {"target": (getattr(y, "name", None), "y", self._learn_target(y))}
        if sample_weight is not None:
            added["weight"] = None, "sample_weight", _weights_of(sample_weight)
        if groups is not None:
            added["group"] = getattr(groups, "name", None), "groups", column_or_1d(groups)

        keywords = {**self._keywords(), **self._fixed_keywords, "quiet": True}
        for keyword, (own_name, usual_name, values) in added.items():
            keywords[keyword] = table.unused_name(own_name if isinstance(own_name, str) and own_name else usual_name)
            table = table.with_column(keywords[keyword], values)
        keywords[self._type_of_target] = [*items_of(keywords[self._type_of_target]), keywords["target"]]
        self.model_: Model = learn("id3.train", _core.train, table, keywords)
        return self

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """Each feature's share of the gain. They sum to 1, unless the model has no conditions."""
        check_is_fitted(self)
        positions = {_core.normalized(name): position for position, name in enumerate(self._feature_names())}
        shares = np.zeros(len(positions))
        for each in self.model_.results["importance"]:
            shares[positions[each["column"]]] += each["share"]
        return shares

    @property
    def rules_(self) -> list[dict[str, Any]]:
        """A dict for each rule, as `Model.rules` gives them."""
        check_is_fitted(self)
        return self.model_.rules

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        return tags

    def _learn_target(self, y: ArrayLike) -> NDArray[Any]:
        raise NotImplementedError

    def _table_of(self, X: Any, y: Any = "no_validation", reset: bool = False) -> Table:
        """Its columns have the features' names, whether or not those of `X` do."""
        X = collected(X)
        if not is_frame(X):
            # An array of objects keeps the numbers of a list that also has strings.
            is_list = isinstance(X, list | tuple)
            X = check_array(X, dtype=object if is_list else None, ensure_all_finite=False, estimator=self)
        validate_data(self, X, y, reset=reset, skip_check_array=True)
        table, names = table_of(X), self._feature_names()
        return table if not table.is_array and set(names) <= set(table.names) else table.renamed(names)

    def _feature_names(self) -> list[str]:
        has_names = hasattr(self, "feature_names_in_")
        return list(self.feature_names_in_) if has_names else positional_names(self.n_features_in_)

    def _keywords(self) -> dict[str, Any]:
        """The parameters as `train` takes them. As elsewhere in scikit-learn, a number gives a column by position."""
        names = self._feature_names()

        def name_of(column: Any) -> Any:
            is_number = isinstance(column, Integral) and not isinstance(column, bool)
            return names[column] if is_number and 0 <= column < len(names) else column

        keywords: dict[str, Any] = self.get_params()
        for keyword in keywords.keys() & {*KEYWORDS_OF_COLUMNS}:
            if isinstance(value := keywords[keyword], dict):
                keywords[keyword] = {name_of(column): values for column, values in value.items()}
            elif value is not None:
                keywords[keyword] = name_of(value) if np.isscalar(value) else [name_of(column) for column in value]
        seed = keywords.pop("random_state")
        is_seed = seed is None or isinstance(seed, Integral)
        return {**keywords, "seed": seed if is_seed else check_random_state(seed).randint(2**31 - 1)}

    def _score(self, X: Any, with_shares: bool = False) -> dict[str, NDArray[Any]]:
        check_is_fitted(self)
        return self.model_._score(self._table_of(X), with_shares, {"threads": self.threads, "quiet": True})


@dataclass(kw_only=True, eq=False, repr=False)
class _Classifier(ClassifierMixin, _Estimator):
    _type_of_target = "categorical"

    positive: Value | None = None
    cost: Cost | None = None

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of each row. With `cost`, it is the cheapest answer, and not always the likeliest."""
        labels = self._score(X)["labels"]
        return self.classes_.take(self._positions_of_classes()).take(labels)

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The probability of each class for each row, with a column for each of `classes_`."""
        shares = self._score(X, with_shares=True)["shares"]
        positions = self._positions_of_classes()
        # The model lacks any class whose rows all had a weight of 0.
        probabilities = np.zeros((len(shares) // len(positions), len(self.classes_)))
        probabilities[:, positions] = shares.reshape(-1, len(positions))
        return probabilities

    def _learn_target(self, y: ArrayLike) -> NDArray[Any]:
        labels: NDArray[Any] = column_or_1d(y, warn=True)
        if labels.dtype.kind == "O" and "" in map(text_of, set(labels)):
            raise ValueError("y has missing values; drop their rows")
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        self.classes_: NDArray[Any] = np.unique(labels)
        names = self._class_names()
        if len(set(names) - {"", "?"}) < len(names):
            raise ValueError(f'y has a class that is empty or "?", or two that differ only in spaces: {names[:10]}')
        return labels

    def _class_names(self) -> list[str]:
        return [_core.normalized(text_of(label)) for label in self.classes_]

    def _positions_of_classes(self) -> list[int]:
        """Where each of the model's classes stands in `classes_`."""
        positions = {name: position for position, name in enumerate(self._class_names())}
        return [positions[name] for name in self.model_._core.classes]


class _Regressor(RegressorMixin, _Estimator):
    _type_of_target = "numeric"

    def predict(self, X: Any) -> NDArray[np.float64]:
        """The estimate for each row."""
        return self._score(X)["estimates"]

    def _learn_target(self, y: ArrayLike) -> NDArray[Any]:
        return np.asarray(check_array(column_or_1d(y, warn=True), dtype=[np.float64, np.float32], ensure_2d=False,
                                      input_name="y"))


def _weights_of(sample_weight: ArrayLike) -> NDArray[np.float64]:
    weights = np.asarray(check_array(sample_weight, dtype=np.float64, ensure_2d=False, input_name="sample_weight"))
    if not weights.any():
        raise ValueError("sample_weight must hold at least one number that is not zero")
    return weights


@dataclass(kw_only=True, eq=False, repr=False)
class TreeClassifier(_Classifier):
    """A small decision tree, as `id3 train --auto` learns it.

    Each parameter is the keyword of `train` of its name. A column is given by its name or its position.

    Parameters
    ----------
    auto : Choose the criterion, the splits and the pruning by cross-validation. What you set stays fixed.
    max_rules, max_depth, min_rows : Limits on the leaves, on the tests that lead to one, and on the rows of a branch.
    criterion, splits, prune : How a split is scored, whether it has two branches or one for each value, and how the
        grown tree is cut back.
    positive : Grow the rules for the rate of this class, which gives better probabilities of it.
    cost : "balanced", or what getting each class wrong costs, such as {"yes": 5}.
    first : The column that the root tests.
    rising, falling : The rate never falls, or never rises, as these columns rise.
    ignore, categorical, numeric, dates : Columns to leave out, or to read as that type.
    ordered : The values of some columns from low to high, such as {"size": ["S", "M", "L"]}.
    date_order, date_format : How dates in text are written.
    no_group : Do not keep rows together that share an identifier, or that are copies.
    random_state : The seed of the folds that tune the model. Without one, every fit is the same too.
    threads : At most so many, in place of every core. The result is the same.

    Attributes
    ----------
    model_ : The `Model`, to print, save or export.
    classes_, n_features_in_, feature_names_in_, feature_importances_ : As elsewhere in scikit-learn.
    """

    auto: bool = True
    criterion: Criterion | None = None
    splits: Splits | None = None
    prune: Pruning | None = None
    first: Column | None = None
    rising: Columns | None = None
    falling: Columns | None = None


@dataclass(kw_only=True, eq=False, repr=False)
class TreeRegressor(_Regressor):
    """A small regression tree, as `id3 train --auto` learns it.

    Each rule answers with the mean of its rows or, with `leaves="linear"`, a short formula. The other parameters and
    the attributes are as in `TreeClassifier`.
    """

    auto: bool = True
    leaves: Leaves = "mean"
    splits: Splits | None = None
    prune: Pruning | None = None
    first: Column | None = None
    rising: Columns | None = None
    falling: Columns | None = None


class RuleListClassifier(_Classifier):
    """An ordered list, IF … ELSE IF … OTHERWISE, as `id3 train --rule-list` learns it.

    `max_depth` limits the conditions of a rule. The other parameters and the attributes are as in `TreeClassifier`.
    """

    _fixed_keywords = {"rule_list": True}


@dataclass(kw_only=True, eq=False, repr=False)
class PointsClassifier(_Classifier):
    """A scorecard for two classes, as `id3 train --points` learns it. Every rule that fits adds its points.

    More points make the class `positive` likelier, which is by default the second of `classes_`. With `max_depth=1`,
    each rule tests one column. The other parameters and the attributes are as in `TreeClassifier`.
    """

    _fixed_keywords = {"points": True}

    rising: Columns | None = None
    falling: Columns | None = None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _keywords(self) -> dict[str, Any]:
        if len(self.classes_) != 2:
            found = "one class" if len(self.classes_) == 1 else f"{len(self.classes_)} classes"
            raise ValueError(f"Only binary classification is supported. y has {found}.")
        return {**super()._keywords(), "positive": self.classes_[1] if self.positive is None else self.positive}


@dataclass(kw_only=True, eq=False, repr=False)
class PointsRegressor(_Regressor):
    """A scorecard for a number: every rule that fits adds a round amount to a base.

    With `max_depth=1`, each rule tests one column. The other parameters and the attributes are as in `TreeClassifier`.
    """

    _fixed_keywords = {"points": True, "leaves": "mean"}

    rising: Columns | None = None
    falling: Columns | None = None

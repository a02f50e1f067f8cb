"""A function for each command that does not start from one model."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import IO, Any, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._keywords import Column, Comparing, Describing, Refitting, Regressing, Training
from ._model import Model
from ._report import Report, Writer, report_of
from ._running import Call
from ._tables import Data, FilePath, Table, source_of_file, table_of

_KEYWORDS_OF_COLUMNS = ["target", "ignore", "use", "categorical", "numeric", "dates", "ordered", "frequency", "weight",
                        "group", "time", "first", "rising", "falling"]


def train(data: Data, target: Column | ArrayLike | None = None, **keywords: Unpack[Training]) -> Model:
    """Learns a decision tree, a rule list or a scorecard. With no keywords, it is textbook ID3.

    Args:
        data: A data frame of pandas, Polars, Arrow or DuckDB; a NumPy array; a dict of columns; or a file.
        target: The name of the column to predict, or else its values. By default it is the last column.
        keywords: The flags of `id3 train`, with underscores. The commonest are:
            auto=True, to find a small, accurate tree by search and cross-validation;
            rule_list=True or points=True, for an ordered list or a scorecard in place of a tree;
            max_rules=N, for the best model with at most N rules;
            positive=CLASS, to rank the rules by the rate of that class;
            leaves="mean" or "linear", to predict a number;
            holdout=0.25 or cv=10, to measure the model on unseen rows, as `Model.test` and `Model.cv`;
            ignore=[...], to leave columns out.

    Raises:
        ValueError: The data or the options are bad. The message says where, and what to do.
    """
    return train_on(*_with_target(data, target, keywords))


def train_on(table: Table, keywords: dict[str, Any]) -> Model:
    test, validation, costs = (_take_table(keywords, name) for name in ("test", "validation", "costs"))
    return _learn("id3.train", table, keywords,
                  lambda job: _core.train(job, table.source, test, validation, costs, keywords))


def regress(data: Data, target: Column | ArrayLike | None = None, **keywords: Unpack[Regressing]) -> Model:
    """Fits a line, or with `degree=` a polynomial, by least squares. The arguments are as for `train`."""
    table, given = _with_target(data, target, keywords)
    test = _take_table(given, "test")
    return _learn("id3.regress", table, given, lambda job: _core.regress(job, table.source, test, given))


def refit(rules: Model | FilePath, data: Data, target: Column | ArrayLike | None = None,
          **keywords: Unpack[Refitting]) -> Model:
    """Makes a model of rules that you wrote or edited, or estimates a model's answers anew on other rows.

    `rules` is text such as `Model.export("text")` gives, a `Model`, or the path of a file with either.
    """
    if isinstance(rules, Model):
        written = _core.Source.from_bytes(rules._core.to_string().encode())
        written.rename(b"the model")
    elif isinstance(rules, str) and not os.path.exists(os.path.expanduser(rules)) and len(rules.split()) != 1:
        written = _core.Source.from_bytes(rules.encode())
        written.rename(b"the rules")
    else:
        written = source_of_file(rules)
    table, given = _with_target(data, target, keywords, rules.target if isinstance(rules, Model) else None)
    test, costs = _take_table(given, "test"), _take_table(given, "costs")
    return _learn("id3.refit", table, given, lambda job: _core.refit(job, written, table.source, test, costs, given))


def load(file: FilePath | IO[Any]) -> Model:
    """Opens a model that `Model.save` or the command has saved, in this release or an earlier one."""
    source = source_of_file(file)
    return Model(Call().run(lambda job: _core.Model.read(job, source)))


def describe(data: Data, target: Column | ArrayLike | None = None, **keywords: Unpack[Describing]) -> Report:
    """Takes a first look at a table: what each column holds, how well it predicts any target, and how to train."""
    return report_of("id3.describe", _core.describe, *_with_target(data, target, keywords))


def compare(first: Model, second: Model, data: Data, target: ArrayLike | None = None,
            **keywords: Unpack[Comparing]) -> Report:
    """Measures two models on the same rows, and tells whether one is really better."""
    if not isinstance(first, Model) or not isinstance(second, Model):
        raise TypeError("compare() needs two models; open a saved one with load()")
    table = table_of(data, {} if target is None else {first.target: target})
    return report_of("id3.compare", partial(first._core.compare, second._core), table, keywords)


def _with_target(data: Data, target: Any, keywords: Mapping[str, Any],
                 usual_name: str | None = None) -> tuple[Table, dict[str, Any]]:
    """The table, with the target's values if those are given, and the keywords with its name."""
    has_values = isinstance(target, Iterable) and not isinstance(target, str)
    name = (usual_name or str(getattr(target, "name", None) or "y")) if has_values else target
    table = table_of(data, {name: target} if has_values else {})
    if name in table.array_columns[:-1]:
        # Otherwise the columns of new rows, which lack the target, would get the wrong names.
        raise ValueError("the target of an array must be its last column; or pass its values as target=")
    given = {"target": name, **keywords}
    named = {name for keyword in _KEYWORDS_OF_COLUMNS for name in _names_in(given.get(keyword))}
    # An index is not learned from unless it is asked for. As an ignored column, it can still become the group.
    if labels := [name for name in table.index_columns if name not in named]:
        given["ignore"] = _names_in(given.get("ignore")) + labels
    return table, given


def _names_in(value: Any) -> list[str]:
    if value is None:
        return []
    return [str(name) for name in value] if isinstance(value, Iterable) and not isinstance(value, str) else [str(value)]


def _take_table(keywords: dict[str, Any], name: str) -> _core.Source | None:
    data = keywords.pop(name, None)
    return None if data is None else table_of(data).source


def _learn(function: str, table: Table, keywords: dict[str, Any],
           work: Callable[[_core.Job], tuple[_core.Model, _core.Results]]) -> Model:
    call = Call(keywords)
    core, results = call.run(work)
    if results.advice:
        call.note(results.advice)
    has_string_classes = core.target in map(_core.normalized, table.string_columns)
    return Model(core, has_string_classes, Writer(results, function, keywords), call.notes)

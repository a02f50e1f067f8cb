"""A function for each command that does not start from one model."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import IO, Any, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._files import FilePath, source_of_file, source_of_text
from ._keywords import KEYWORDS_OF_COLUMNS, Column, Comparing, Describing, Refitting, Regressing, Training, items_of
from ._model import Model, Origin
from ._report import Report, Writer, report_of
from ._running import Call
from ._tables import Data, Table, require_aligned, table_of

_KEYWORDS_OF_TABLES = ["test", "validation", "costs"]
_WORD_OF_A_RULE = re.compile(r"\b(then|otherwise|base)\s", re.IGNORECASE)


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
    return learn("id3.train", _core.train, *_with_target(data, target, keywords))


def regress(data: Data, target: Column | ArrayLike | None = None, **keywords: Unpack[Regressing]) -> Model:
    """Fits a line, or with `degree=` a polynomial, by least squares. The arguments are as for `train`."""
    return learn("id3.regress", _core.regress, *_with_target(data, target, keywords))


def refit(rules: Model | FilePath, data: Data, target: Column | ArrayLike | None = None,
          **keywords: Unpack[Refitting]) -> Model:
    """Makes a model of rules that you wrote or edited, or estimates a model's answers anew on other rows.

    `rules` is text such as `Model.export("text")` gives, a `Model`, or the path of a file with either.
    """
    if isinstance(rules, Model):
        return learn("id3.refit", rules._core.refit, rules._table_of(data, target), keywords)
    is_text = isinstance(rules, str) and _WORD_OF_A_RULE.search(rules) and not os.path.exists(rules)
    given = source_of_text(str(rules), "the rules") if is_text else source_of_file(rules)
    return learn("id3.refit", partial(_core.refit, given), *_with_target(data, target, keywords))


def load(file: FilePath | IO[Any]) -> Model:
    """Opens a model that `Model.save` or the command has saved, in this release or an earlier one."""
    source = source_of_file(file)
    return Model(Call().run(lambda job: _core.Model.read(job, source)))


def describe(data: Data, target: Column | ArrayLike | None = None, **keywords: Unpack[Describing]) -> Report:
    """Takes a first look at a table: what each column holds, how well it predicts any target, and how to train."""
    table, given = _with_target(data, target, keywords)
    return report_of("id3.describe", _core.describe, table, _ignoring_index(table, given))


def compare(first: Model, second: Model, data: Data, target: ArrayLike | None = None,
            **keywords: Unpack[Comparing]) -> Report:
    """Measures two models on the same rows, and tells whether one is really better."""
    if not isinstance(first, Model) or not isinstance(second, Model):
        raise TypeError("compare() needs two models; open a saved one with load()")
    return report_of("id3.compare", partial(first._core.compare, second._core), first._table_of(data, target), keywords)


def learn(function: str, work: Callable[[_core.Job, _core.Source, dict[str, Any]], tuple[_core.Model, _core.Results]],
          table: Table, keywords: Mapping[str, Any]) -> Model:
    given = _ignoring_index(table, keywords)
    given |= {name: table_of(given[name]).source() for name in _KEYWORDS_OF_TABLES if given.get(name) is not None}
    source = table.source()
    call = Call(given)
    core, results = call.run(lambda job: work(job, source, given))
    if results.advice:
        call.note(results.advice)
    origin = Origin(table.holds_strings(core.target, source), _array_widths(table, core.target), tuple(call.notes))
    return Model(core, origin, Writer(results, function, given))


def _with_target(data: Data, target: Any, keywords: Mapping[str, Any]) -> tuple[Table, dict[str, Any]]:
    """The table, with the target's values if those are given, and the keywords with its name."""
    table = table_of(data)
    if isinstance(target, Iterable) and not isinstance(target, str):
        require_aligned(data, target)
        name = str(getattr(target, "name", None) or table.unused_name("y"))
        if name in table.names:
            raise ValueError(f'the table has a column "{name}", which is also the name of the target\'s values; '
                             f'pass target="{name}" to predict that column, or else drop it')
        table, target = table.with_column(name, target), name
    elif table.is_array and target in table.names[:-1]:
        # Otherwise the columns of new rows, which lack the target, would get the wrong names.
        raise ValueError("the target of an array must be its last column; or pass its values as target=")
    return table, {"target": target, **keywords}


def _ignoring_index(table: Table, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """An index is not learned from unless a keyword names it. As an ignored column, it can still become the group."""
    given = {key: list(value) if key in KEYWORDS_OF_COLUMNS and isinstance(value, Iterator) else value
             for key, value in keywords.items()}
    named = {str(name) for keyword in KEYWORDS_OF_COLUMNS for name in items_of(given.get(keyword))}
    labels = [name for name in table.index_names if name not in named]
    if labels and given.get("use") is None:
        given["ignore"] = items_of(given.get("ignore")) + labels
    return given


def _array_widths(table: Table, target: str) -> tuple[int, ...]:
    """New rows may hold the target too, if the array did."""
    if not table.is_array:
        return ()
    features = len(table.names) - 1
    return (features, features + 1) if target == f"x{features}" else (features,)

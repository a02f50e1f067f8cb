"""A trained model."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._cells import cell_of, labels_of
from ._keywords import Evaluating, Exporting, Format, Reading
from ._report import Report, Writer, in_a_frame, report_of, style_of_file
from ._running import Call
from ._tables import Data, FilePath, encoded, table_of

_RULES_IN_REPR = 20


class Model:
    """A tree, a rule list, a scorecard or an equation, from `train`, `regress`, `refit` or `load`.

    `print` shows its rules, and a notebook its report. It never changes, so threads may share it.
    """

    def __init__(self, core: _core.Model, has_string_classes: bool = False, training: Writer | None = None,
                 notes: list[str] | None = None) -> None:
        self._core = core
        self._has_string_classes = has_string_classes
        self._labels = labels_of(core.classes, has_string_classes)
        self._training = training
        self._kept_checks: dict[str, Any] = {}
        self.notes = notes or []
        """The notes and warnings from training."""

    @property
    def kind(self) -> str:
        """One of "tree", "rule_list", "scorecard", "mean_tree", "formula_tree" and "equation"."""
        return self._core.kind

    @property
    def target(self) -> str:
        """The name of the column that it predicts."""
        return self._core.target

    @property
    def columns(self) -> list[str]:
        """The columns that it learned from. New rows need only those that its rules use."""
        return self._core.columns

    @property
    def classes(self) -> list[Any]:
        """The values that `predict` can give, in the order of `predict_proba`. Empty if it predicts numbers."""
        return list(self._labels.tolist())

    @cached_property
    def results(self) -> dict[str, Any]:
        """What `id3 train --json` prints or, once the model has been saved and loaded, `id3 show --json`."""
        text = self._training.write(_core.Style.json) if self._training else self.export("json")
        return dict(json.loads(text), **self._kept_checks)

    @property
    def rules(self) -> list[dict[str, Any]]:
        """A dict for each rule, with the keys of `--json` and its conditions in words as `text`.

        An equation has no rules. Its terms are in `results["coefficients"]`.
        """
        return [{"rule": rule["rule"], "text": " AND ".join(words), **rule}
                for rule, words in zip(self.results.get("rules", []), self._core.conditions_in_words())]

    @property
    def test(self) -> dict[str, Any] | None:
        """The measures on the rows of `holdout=` or `test=`, with the keys of `evaluate`."""
        return self.results.get("test")

    @property
    def cv(self) -> dict[str, Any] | None:
        """The measures from `cv=`, with the keys of `evaluate`."""
        return self.results.get("cv")

    def predict(self, data: Data, **keywords: Unpack[Reading]) -> NDArray[Any]:
        """The class or the estimate for each row. A file's record that is no data, such as a total, gets None or NaN.

        Columns are matched by name, and those that the rules do not use are ignored.
        """
        return self._predicted(self._score(data, False, keywords))

    def predict_proba(self, data: Data, **keywords: Unpack[Reading]) -> NDArray[np.float64]:
        """The probability of each class for each row, with a column for each of `classes`."""
        return self._score(data, True, keywords)["shares"].reshape(-1, len(self._labels))

    def answers(self, data: Data, **keywords: Unpack[Reading]) -> dict[str, NDArray[Any]]:
        """The columns of a scored file, ready for a data frame.

        They are `predicted`; `rule`, which is 0 for a fallback, or a scorecard's `points`; and with a positive class
        its `probability`.
        """
        positive = self.results.get("positive")
        scores = self._score(data, positive is not None, keywords)
        columns = {"predicted": self._predicted(scores)}
        if self.kind == "scorecard":
            columns["points"] = scores["points"]
        elif self.kind != "equation":
            columns["rule"] = scores["rules"]
        if positive is not None:
            columns["probability"] = scores["shares"][self._core.classes.index(positive)::len(self._labels)]
        return columns

    def why(self, row: Mapping[Any, Any]) -> str:
        """The answer for one row and the reasons for it, as `id3 predict --why` prints them.

        `row` is a dict, or a row of a pandas frame. A column that it leaves out is missing.
        """
        cells = {str(name): cell_of(value) for name, value in row.items()}
        # In a row that lacks some column, a name that the model does not know may be misspelt, and is an error.
        if cells.keys() >= set(self.columns):
            cells = {name: cells[name] for name in self.columns}
        return Call().run(lambda job: self._core.why(job, cells)).rstrip("\n")

    def evaluate(self, data: Data, target: ArrayLike | None = None, **keywords: Unpack[Evaluating]) -> Report:
        """Measures the model on rows whose answers are known. `target` gives those, if `data` lacks them."""
        table = table_of(data, {} if target is None else {self.target: target})
        return report_of("model.evaluate", self._core.evaluate, table, keywords)

    def drift(self, data: Data, **keywords: Unpack[Reading]) -> Report:
        """Shows whether new rows are like the training rows. They need no target."""
        return report_of("model.drift", self._core.drift, table_of(data), keywords)

    def export(self, format: Format, **keywords: Unpack[Exporting]) -> str:
        """The model in a format of `id3 show --as`, such as "sql", "python", "svg", or "text" for `refit`."""
        return self._show(format=format, **keywords)

    def plot(self) -> str:
        """An equation beside its training rows, as SVG. Only a model that `regress` has just made has those rows."""
        if self._training is None or self.kind != "equation":
            raise ValueError('plot() draws an equation that regress() has just fitted; draw rules with export("svg")')
        return Call().run(self._training.results.plot)

    def save(self, path: FilePath) -> None:
        """Writes the model file, which `load` and the command open. It replaces only an empty file or a model."""
        self._core.save(encoded(path))

    def save_report(self, path: FilePath, *, verbose: bool = False) -> None:
        """Writes a page to send to a colleague, as .html or .md. It replaces only an empty file or another report."""
        _core.save_report(encoded(path), self._page(style_of_file(path), verbose))

    def __str__(self) -> str:
        return self._text(None)

    def __repr__(self) -> str:
        return self._text(_RULES_IN_REPR)

    def _repr_html_(self) -> str:
        return in_a_frame(self._page(_core.Style.html, False))

    def __getstate__(self) -> dict[str, Any]:
        """It holds the model file, so a pickle opens in later releases as that does."""
        checks = {key: self.results[key] for key in ("cv", "test") if key in self.results}
        return {"model": self._core.to_string(), "has_string_classes": self._has_string_classes,
                "notes": self.notes, "checks": checks}

    def __setstate__(self, state: dict[str, Any]) -> None:
        source = _core.Source.from_bytes(state["model"].encode())
        Model.__init__(self, Call().run(lambda job: _core.Model.read(job, source)), state["has_string_classes"],
                       notes=state["notes"])
        self._kept_checks = state["checks"]

    def _show(self, **keywords: Any) -> str:
        return Call(command='model.export("html")').run(lambda job: self._core.show(job, keywords))

    def _text(self, first_rules: int | None) -> str:
        if self._training:
            return self._training.write(_core.Style.text, first_rules=first_rules).rstrip("\n")
        return self._show(format="rules", first_rules=first_rules).rstrip("\n")

    def _page(self, style: _core.Style, verbose: bool) -> str:
        if self._training:
            return self._training.write(style, verbose)
        if style != _core.Style.html:
            raise ValueError('the page of a loaded model is HTML; export("markdown") gives its rules as Markdown')
        return self.export("html", verbose=verbose)

    def _score(self, data: Data, with_shares: bool, keywords: Mapping[str, Any],
               names: list[str] | None = None) -> dict[str, NDArray[Any]]:
        given = dict(keywords)
        call = Call(given)
        table = table_of(data, names=names)
        return call.run(lambda job: self._core.score(job, table.source, with_shares, given))

    def _predicted(self, scores: dict[str, NDArray[Any]]) -> NDArray[Any]:
        if len(self._labels) == 0:
            return scores["estimates"]
        # A position of -1 then takes the None at the end.
        has_gaps = scores["labels"].min(initial=0) < 0
        labels = np.array([*self.classes, None], dtype=object) if has_gaps else self._labels
        return labels.take(scores["labels"])

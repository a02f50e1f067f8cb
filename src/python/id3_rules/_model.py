"""A trained model."""

import datetime
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Unpack
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._cells import cell_of, labels_of
from ._files import FilePath, encoded
from ._keywords import Evaluating, Exporting, Format, Reading
from ._report import Report, Svg, Writer, in_a_frame, report_of, style_of_file
from ._running import Call
from ._tables import Data, Table, require_aligned, table_of

_RULES_IN_REPR = 20


@dataclass(frozen=True)
class Origin:
    """What Python knows of a model's training, and its file does not."""

    has_string_classes: bool = False
    array_widths: tuple[int, ...] = ()  # that new rows may have, if the columns were named by their positions
    notes: tuple[str, ...] = ()
    checks: str = "{}"  # `cv` and `test` as JSON, in a copy that has no other results of training


class Model:
    """A tree, a rule list, a scorecard or an equation, from `train`, `regress`, `refit` or `load`.

    `print` shows its rules, and a notebook its report. It never changes, so threads may share it.
    """

    def __init__(self, core: _core.Model, origin: Origin = Origin(), training: Writer | None = None) -> None:
        self._core = core
        self._origin = origin
        self._training = training
        self._labels = labels_of(core.classes, origin.has_string_classes)

    @property
    def notes(self) -> list[str]:
        """The notes and warnings from training."""
        return list(self._origin.notes)

    @property
    def kind(self) -> str:
        """One of "tree", "rule_list", "scorecard", "mean_tree", "formula_tree" and "equation"."""
        return self._core.kind.name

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

    @property
    def results(self) -> dict[str, Any]:
        """What `id3 train --json` prints or, once the model has been saved and loaded, `id3 show --json`."""
        return {**json.loads(self._json), **json.loads(self._origin.checks)}

    @property
    def rules(self) -> list[dict[str, Any]]:
        """A dict for each rule, with the keys of `--json` and its conditions in words as `text`.

        An equation has no rules. Its terms are in `results["coefficients"]`.
        """
        return [{"rule": rule["rule"], "text": " AND ".join(words) or "OTHERWISE", **rule}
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
        return self._predicted(self._score(self._table_of(data), False, keywords))

    def predict_proba(self, data: Data, **keywords: Unpack[Reading]) -> NDArray[np.float64]:
        """The probability of each class for each row, with a column for each of `classes`."""
        return self._score(self._table_of(data), True, keywords)["shares"].reshape(-1, len(self._labels))

    def answers(self, data: Data, **keywords: Unpack[Reading]) -> dict[str, NDArray[Any]]:
        """The columns of a scored file, ready for a data frame.

        They are `predicted`; `rule`, which is 0 for a fallback, or a scorecard's `points`; and with a positive class
        its `probability`.
        """
        positive = self._positive
        scores = self._score(self._table_of(data), positive is not None, keywords)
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
        if not hasattr(row, "items") or hasattr(row, "columns"):
            raise TypeError("why() needs one row: a dict, frame.iloc[row] of pandas, or frame.row(row, named=True)")
        cells = {str(name): cell_of(value, self._zone_of(str(name)))
                 for name, value in row.items() if str(name) != self.target}
        # In a row that lacks some column, a name that the model does not know may be misspelt, and is an error.
        if cells.keys() >= set(self.columns):
            cells = {name: cells[name] for name in self.columns}
        return Call().run(lambda job: self._core.why(job, cells)).rstrip("\n")

    def evaluate(self, data: Data, target: ArrayLike | None = None, **keywords: Unpack[Evaluating]) -> Report:
        """Measures the model on rows whose answers are known. `target` gives those, if `data` lacks them."""
        return report_of("model.evaluate", self._core.evaluate, self._table_of(data, target), keywords)

    def drift(self, data: Data, **keywords: Unpack[Reading]) -> Report:
        """Shows whether new rows are like the training rows. They need no target."""
        return report_of("model.drift", self._core.drift, self._table_of(data), keywords)

    def export(self, format: Format, **keywords: Unpack[Exporting]) -> str:
        """The model in a format of `id3 show --as`, such as "sql", "python", "svg", or "text" for `refit`."""
        text = self._show({**keywords, "format": format})
        return Svg(text) if format == "svg" else text

    def plot(self) -> str:
        """An equation beside its training rows, as SVG. Only a model that `regress` has just made has those rows."""
        if self._training is None or self.kind != "equation":
            raise ValueError('plot() draws an equation that regress() has just fitted; draw rules with export("svg")')
        return Svg(Call().run(self._training.results.plot))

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
        state = {**asdict(self._origin), "model": self._core.to_string()}
        if self._training:
            state["checks"] = json.dumps({key: value for key, value in self.results.items() if key in ("cv", "test")})
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        source = _core.Source.from_bytes(state.pop("model").encode())
        Model.__init__(self, Call().run(lambda job: _core.Model.read(job, source)), Origin(**state))

    @cached_property
    def _json(self) -> str:
        return self._training.write(_core.Style.json) if self._training else self.export("json")

    @cached_property
    def _positive(self) -> str | None:
        return self.results.get("positive")

    @cached_property
    def _zone_names(self) -> dict[str, str]:
        columns = json.loads(self._core.to_string())["columns"]
        return {column["name"].casefold(): column["time_zone"] for column in columns if "time_zone" in column}

    def _zone_of(self, column: str) -> datetime.tzinfo | None:
        name = self._zone_names.get(_core.normalized(column).casefold())
        if name is None:
            return None
        return datetime.datetime.strptime(name, "%z").tzinfo if name[0] in "+-" or name == "Z" else ZoneInfo(name)

    def _show(self, keywords: dict[str, Any], first_rules: int | None = None) -> str:
        return Call(command='model.export("html")').run(lambda job: self._core.show(job, keywords, first_rules))

    def _text(self, first_rules: int | None) -> str:
        if self._training:
            return self._training.write(_core.Style.text, first_rules=first_rules).rstrip("\n")
        return self._show({"format": "rules"}, first_rules).rstrip("\n")

    def _page(self, style: _core.Style, verbose: bool) -> str:
        if self._training:
            return self._training.write(style, verbose)
        if style != _core.Style.html:
            raise ValueError('the page of a loaded model is HTML; export("markdown") gives its rules as Markdown')
        return self.export("html", verbose=verbose)

    def _table_of(self, data: Data, target: Any = None) -> Table:
        """New rows, with any values of their target."""
        table = table_of(data)
        widths = self._origin.array_widths
        if table.is_array and widths and len(table.names) not in widths:
            raise ValueError(f"the array has {len(table.names)} columns, and the model learned from {widths[0]}")
        if table.is_array and not set(self.columns) <= set(table.names):
            raise ValueError(f"an array's columns are x0, x1..., and the model has {self.columns}; pass a data frame")
        if isinstance(target, str) and target != self.target:
            raise ValueError(f'the model predicts "{self.target}"; for another column, pass its values as target=')
        if target is None or isinstance(target, str):
            return table
        require_aligned(data, target)
        return table.with_column(self.target, target)

    def _score(self, table: Table, with_shares: bool, keywords: Mapping[str, Any]) -> dict[str, NDArray[Any]]:
        source = table.source()
        return Call(keywords).run(lambda job: self._core.score(job, source, with_shares, dict(keywords)))

    def _predicted(self, scores: dict[str, NDArray[Any]]) -> NDArray[Any]:
        if len(self._labels) == 0:
            return scores["estimates"]
        # A position of -1 then takes the None at the end.
        has_gaps = scores["labels"].min(initial=0) < 0
        labels = np.array([*self.classes, None], dtype=object) if has_gaps else self._labels
        return labels.take(scores["labels"])

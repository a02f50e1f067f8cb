"""The keywords of each call and their types. Each means what the flag of its name does."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, TypedDict

from ._tables import Data

Column: TypeAlias = str | int
Columns: TypeAlias = Column | Iterable[Column]
Value: TypeAlias = str | int | float | bool
Leaves: TypeAlias = Literal["class", "mean", "linear"]
Criterion: TypeAlias = Literal["gain", "gain-ratio", "gini"]
Splits: TypeAlias = Literal["multiway", "binary"]
Pruning: TypeAlias = Literal["none", "reduced-error", "pessimistic", "cost-complexity"]
Cost: TypeAlias = Literal["balanced"] | dict[Any, float]
Ordered: TypeAlias = dict[Any, list[Any]]
DateOrder: TypeAlias = Literal["dmy", "mdy", "ymd"]
DateFormats: TypeAlias = str | list[str] | dict[Any, str]
Format: TypeAlias = Literal[
    "rules", "text", "tree", "html", "markdown", "csv", "json", "svg", "dot", "sql", "c", "python"]

KEYWORDS_OF_COLUMNS = ["target", "ignore", "use", "categorical", "numeric", "dates", "ordered", "frequency", "weight",
                       "group", "time", "first", "rising", "falling"]


def items_of(value: Any) -> list[Any]:
    """A single item needs no list, and a string is never split."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class Reading(TypedDict, total=False):
    sheet: str | None
    separator: str | None
    encoding: str | None
    decimal_comma: bool
    decimal_point: bool
    skip: int | None
    no_header: bool
    missing: Value | Iterable[Value] | None
    date_format: DateFormats | None
    threads: int | None
    quiet: bool


class _Rows(Reading, total=False):
    where: str | None
    frequency: Column | None
    weight: Column | None
    group: Column | None


class _Table(_Rows, total=False):
    target_if: str | None
    ignore: Columns | None
    use: Columns | None
    categorical: Columns | None
    numeric: Columns | None
    dates: Columns | None
    date_order: DateOrder | None
    no_group: bool
    time: Column | None


class _Checks(_Table, total=False):
    holdout: float | None
    test: Data | None
    cv: int | None
    seed: int | None


class Describing(_Table, total=False):
    ordered: Ordered | None
    positive: Value | None


class Regressing(_Checks, total=False):
    degree: int | None
    steps: bool


class Refitting(_Checks, total=False):
    ordered: Ordered | None
    positive: Value | None
    cost: Cost | None
    costs: Data | None
    leaves: Leaves | None


class Training(Refitting, total=False):
    auto: bool
    rule_list: bool
    points: bool
    max_rules: int | None
    max_depth: int | None
    min_rows: int | None
    criterion: Criterion | None
    splits: Splits | None
    prune: Pruning | None
    validation: Data | None
    first: Column | None
    rising: Columns | None
    falling: Columns | None
    steps: bool


class Comparing(_Rows, total=False):
    positive: Value | None


class Evaluating(Comparing, total=False):
    by: Column | None


class Exporting(TypedDict, total=False):
    max_depth: int | None
    dialect: Literal["standard", "spark"] | None
    table: str | None
    prefix: str | None
    shares: bool
    typed: bool
    verbose: bool

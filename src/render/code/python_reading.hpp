// The parts of a Python module that are the same for every model. They read names and cells by the rules
// of read/conform.cpp and text/amount.cpp, and must change with them.
#pragma once

#include <string_view>

namespace id3::python_reading {

// A pattern of fmt's, with places for the modules that dates and numbers need.
constexpr std::string_view imports = R"(import contextlib
{0}import functools
import math
{1}import unicodedata
from typing import Any, Callable

)";

// Asks for no class, since neither a pandas Series nor an sqlite3.Row is a Mapping.
constexpr std::string_view row_check = R"py(def _check_row(row: Any) -> None:
    if not hasattr(row, "keys") or getattr(row, "ndim", 1) != 1:
        raise TypeError(
            f"predict takes one row, as a dict from column names to cells, not a {type(row).__name__}; "
            "for many, use [predict(row) for row in rows] or frame.apply(predict, axis=1)"
        )


)py";

// Needs _COLUMNS and _MISSING.
constexpr std::string_view cells = R"(def _tidy(text: Any) -> str:
    bare = str(text).strip(" \t\r\n\xa0\u200b\u202f\u3000\ufeff")
    return unicodedata.normalize("NFC", bare.replace("\r\n", "\n").replace("\r", "\n"))


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


@functools.lru_cache(maxsize=None)
def _groups(known: frozenset[str], likeness: Callable[[str], object]) -> dict[object, list[str]]:
    groups: dict[object, list[str]] = {}
    for text in known:
        groups.setdefault(likeness(text), []).append(text)
    return groups


def _match(text: str, known: frozenset[str], *likenesses: Callable[[str], object]) -> str:
    """The only known text that is like this one, or else the text itself."""
    if text not in known:
        for likeness in likenesses:
            alike = _groups(known, likeness).get(likeness(text), [])
            if len(alike) == 1:
                return alike[0]
    return text


@functools.lru_cache(maxsize=64)
def _key_by_column(keys: tuple[Any, ...]) -> dict[str, Any]:
    candidates: dict[str, list[Any]] = {}
    for key in keys:
        candidates.setdefault(_match(_tidy(key), _COLUMNS, _fold), []).append(key)
    found = {}
    for column in _COLUMNS.intersection(candidates):
        best = [key for key in candidates[column] if _tidy(key) == column] or candidates[column]
        if len(best) > 1 and column not in best:
            raise KeyError(f"{best} all stand for the column {column!r}; pass only one")
        found[column] = column if column in best else best[0]
    if keys and not found:
        raise KeyError(f"the row has {list(keys[:8])}; pass the model's columns, such as {sorted(_COLUMNS)[:8]}")
    return found


def _cells(row: Any) -> dict[str, Any]:
    _check_row(row)
    return {column: row[key] for column, key in _key_by_column(tuple(row.keys())).items()}


def _text(cell: Any) -> str | None:
    """The cell as a file would hold it, or None if it is missing."""
    if isinstance(cell, bytes):
        cell = cell.decode()
    if not isinstance(cell, str):
        if hasattr(cell, "__len__") and getattr(cell, "ndim", 1) > 0:
            raise TypeError(f"a cell is one value, not a {type(cell).__name__}; pass one row at a time")
        if cell is None or str(cell) in {"nan", "NaN", "-NaN", "sNaN", "NaT", "<NA>"}:
            return None
    text = _tidy(cell)
    return None if text in _MISSING else text


)";

constexpr std::string_view loose_fold = R"(def _fold_loosely(text: str) -> str:
    """Equal for texts that differ in letter case, width or a final period."""
    text = text[:-1] if text.endswith(".0") and text[:-2].lstrip("-").isdigit() else text
    has_period = len(text) > 1 and text.endswith(".") and not text.endswith("..")
    return _fold(unicodedata.normalize("NFKC", text[:-1] if has_period else text))


)";

// A pattern of fmt's: {0} is boolean_lookup or nothing, and {1} further likenesses. Needs _VALUES.
constexpr std::string_view category = R"(def _as_number(text: str) -> float | str:
    """Equal for 1 and 1.0. A huge integer stays text, since a float would confuse it with its neighbours."""
    with contextlib.suppress(ValueError):
        is_huge = text.lstrip("+-").isdigit() and abs(int(text)) > 2**53
        if text.isascii() and "_" not in text and not is_huge and math.isfinite(float(text)):
            return float(text)
    return text


def _category(cells: dict[str, Any], column: str) -> str | None:
    cell = cells.get(column)
    text = _text(cell)
    if text is None:
        return None
{0}    return _match(text, _VALUES[column], _as_number, _fold{1})


)";

// Needs _BOOLEANS.
constexpr std::string_view boolean_lookup =
    R"(    if not isinstance(cell, (str, bytes)) and text not in _VALUES[column]:
        text = _BOOLEANS.get((column, text), text)
)";

constexpr std::string_view unread_cell =
    R"py(def _check_unread(column: str, text: str, kind: str, strays: bool) -> None:
    """A word counts as missing. So does a cell with a digit, but only if training met such strays too."""
    if not strays and re.search("[0-9０-９]", text):
        raise ValueError(f"cannot read {text!r} in the column {column!r} as a {kind}; correct it, or pass None")


)py";

// Needs _UNITS.
constexpr std::string_view amount = R"py(def _amount(text: str, mark: str) -> float | None:
    """A number as spreadsheets show it: 12.5, $47,840, 12 %, 1 234,5 € or (300.00)."""
    if "\uff00" <= text[0] < "\uff40":
        text = _tidy(unicodedata.normalize("NFKC", text))
    bracketed = text[:1] == "(" and text[-1:] == ")"
    text = _tidy(text[1:-1]) if bracketed else text
    sign = text[:1] if text[:1] in ("-", "−", "+") else ""
    text = text[len(sign):]
    bare = re.sub(f"^(?:{_UNITS})|(?:{_UNITS})$", "", text, count=1)
    digits = _tidy(bare)
    minus = digits[:1] if digits[:1] in ("-", "−") else ""
    digits = digits[len(minus):]
    negations = bracketed + (sign in ("-", "−")) + len(minus)
    apart = "[" + ("," if mark == "." else ".") + " '’\xa0\u2009\u202f]"
    whole = rf"[1-9]\d?\d?(?:{apart}\d\d\d?)*{apart}\d\d\d|\d+"
    is_number = re.fullmatch(rf"(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?", digits, re.ASCII)
    if not is_number or negations > 1 or (bracketed and bare == text and digits.isdigit()):
        return None
    size = float(re.sub(apart, "", digits).replace(mark, "."))
    return None if math.isinf(size) else -size if negations else size


)py";

// Needs _UNITS and _SAME_UNITS.
constexpr std::string_view quantity =
    R"py(def _quantity(text: str, mark: str, units: tuple[str, ...]) -> float | None:
    """An amount, also as a bound (<0.5, 100+), with a flag (2.8 p) or a unit, or as $(40.00), 40.00- or £-."""
    bare = _tidy(re.sub(r"^(?:[<>]=?|[≤≥])|\+$", "", text))
    measures = [unit for unit in units if not re.fullmatch(_UNITS, unit)]
    flag = r"\s*(?:\*+|[†‡]|\[.{0,3}\]|\([bcdefnprsuz]{1,3}\))| +[bcdefnprsuz]{1,3}"
    suffix = re.search(r"(?<=\d)(?:" + (r"\s*" + re.escape(measures[0]) + "s?" * (len(measures[0]) > 1) if measures else flag) + ")$", bare)
    symbol = None if suffix else re.search(_UNITS, text)
    if symbol and units and _SAME_UNITS.get(symbol[0], symbol[0]) not in units:
        return None
    number = _amount(bare[: suffix.start()] if suffix else bare, mark) if bare else None
    if number is not None:
        return number
    rest = _tidy(re.sub(f"^(?:{_UNITS})|(?:{_UNITS})(?=[-−]?$)", "", text, count=1))
    if symbol and rest in ("-", "−"):
        return 0.0
    debt = re.fullmatch(r"(\d(?:.*\d)?) *[-−]|\( *(\d(?:.*\d)?) *\)", rest, re.ASCII)
    size = _amount(debt[1] or debt[2], mark) if debt else None
    return None if size is None else -size


)py";

// A pattern of fmt's: {0} tests that `number` is not missing, and {1} reads `text` with the mark `each`.
constexpr std::string_view number = R"py(def _number(
    cells: dict[str, Any],
    column: str,
    mark: str = ".",
    point_groups: bool = False,
    strays: bool = False,
    units: tuple[str, ...] = (),
    scale: str = "",
    codes: tuple[float, ...] = (),
) -> float:
    """The options say how training's cells were written, and which numbers stood for no value."""
    cell: Any = cells.get(column)
    text = _text(cell)
    if text is None:
        return math.nan
    number = None
    if isinstance(cell, (str, bytes)):
        if mark == "," and not point_groups and re.fullmatch(r"[-+]?[1-9]\d?\d?\.\d\d\d", text):
            raise ValueError(f"{{column!r}} has decimal commas, so {{text!r}} could be thousands; pass a float")
        for each in (mark, "," if mark == "." else "."):
            number = {1} if number is None else number
        has_sign = "%" in text or "％" in text
        if number and (scale == "fractions" if has_sign else scale == "percentages" and abs(number) <= 1):
            raise ValueError(f"{{column!r}} held {{scale}}, so {{text!r}} could mean two things; pass a float")
    else:
        for form in (text, cell):  # a float32 reads 0.1 as text, but converts to 0.10000000149
            with contextlib.suppress(TypeError, ValueError):
                number = float(form)
                break
    if number is None:
        _check_unread(column, text, "number", strays)
    return number if number is not None and {0} and number not in codes else math.nan


)py";

}  // namespace id3::python_reading

#include "render/code/python_dates.hpp"

#include "render/code/source_code.hpp"
#include "text/date.hpp"

namespace id3 {
namespace {

// It reads the spellings of text/date.cpp, and must change with them.
constexpr std::string_view python_date_parser =
    R"py(_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_MONTH_NUMBERS = {name[:size].lower(): i + 1 for i, name in enumerate(_MONTHS) for size in (3, 9)}
_MONTH_NUMBERS["sept"] = 9
_DATE = re.compile(
    "(?:(?:" + "|".join(f"{name}|{name[:3]}" for name in _WEEKDAYS) + "), )?"
    r"(?:(\d{8})|([a-z]+|\d+(?!\d))([-/., ]{0,2})([a-z]+|\d+(?!\d))([-/., ]{0,2})(\d+))"
    r"(?:(?:,? |T) *(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:[.,]\d*)?)?|(\d\d)(\d\d))?[ \u202f]*([ap]m)?"
    r"(?: *UTC)?(?: *GMT)?(?: *(?:Z|[-+]\d\d(?::?[0-5]\d)?))?)?",
    re.ASCII | re.IGNORECASE,
)


def _day(fields: list[str], gaps: str, order: str) -> tuple[int, int, int]:
    """The year, month and day. The fields' widths tell which is which, with M for a word."""
    shape = "".join(str(max(len(field), 2)) if field.isdigit() else "M" for field in fields)
    has_sound_dots = gaps == ".." and ("4" in shape or len("".join(fields)) == 6)
    if "M" not in shape and gaps not in ("--", "//") and not has_sound_dots:
        raise ValueError(gaps)
    roles = {"422": "ymd", "4M2": "ymd", "2M4": "dmy", "2M2": "dmy", "M24": "mdy", "224": order, "222": order}[shape]
    year, month, day = (fields[roles.index(role)] for role in "ymd")
    if len(year) == 1:
        raise ValueError(year)
    century = 0 if len(year) == 4 else 2000 if year < "69" else 1900
    return century + int(year), int(month) if month.isdigit() else _MONTH_NUMBERS[month.lower()], int(day)


@functools.lru_cache(maxsize=1024)
def _clock_time(text: str, order: str) -> datetime.datetime | None:
    """As written, without a second's fraction or a zone. The order is "dmy" or "mdy"."""
    found = _DATE.fullmatch(text)
    if not found:
        return None
    compact, first, gap, middle, next_gap, last, hour, minute, second, run_minute, run_second, half = found.groups("")
    hours, minute, second = int(hour or 0), minute or run_minute, second or run_second
    if not (1 <= hours <= 12 if half else minute or not hour):
        return None
    if half:
        hours = hours % 12 + (12 if half.lower() == "pm" else 0)
    fields = [compact[:4], compact[4:6], compact[6:]] if compact else [first, middle, last]
    try:
        day = _day(fields, "--" if compact else gap + next_gap, order)
        return datetime.datetime(*day, hours, int(minute or 0), int(second or 0))
    except (KeyError, ValueError):
        return None


def _days(text: str, order: str = "dmy") -> float:
    """Since 1970-01-01."""
    time = _clock_time(text, order)
    return (time - datetime.datetime(1970, 1, 1)).total_seconds() / 86400 if time else math.nan


)py";

}  // namespace

void write_python_date_reader(Output& out, const MissingMarkers& missing) {
    std::string marker_tests;
    for (const double marker : missing.moments())
        marker_tests += fmt::format(" or _days(text, order) == {}", python_moment(marker));
    out.write(python_date_parser);
    out.print(
        R"py(def _date(cells: dict[str, Any], column: str, part: str, order: str = "", strays: bool = False) -> Any:
    """The options say how training's cells were written."""
    text = _text(cells.get(column)) or ""
    if not order:
        day_first, month_first = _clock_time(text, "dmy"), _clock_time(text, "mdy")
        if day_first and month_first and day_first != month_first:
            raise ValueError(f"{{text!r}} in {{column!r}} could have the day or the month first; write it as 2024-03-01")
        order = "dmy" if day_first else "mdy"
    time = _clock_time(text, order)
    if not time:
        _check_unread(column, text, "date", strays)
    if not time{}:
        return None if part in ("weekday", "month") else math.nan
    if part == "moment":
        return _days(text, order)
    return {{"weekday": _WEEKDAYS[time.weekday()][:3], "month": _MONTHS[time.month - 1][:3], "hour": time.hour}}[part]


)py",
        marker_tests);
}

std::string python_moment(double moment) {
    return fmt::format(R"(_days("{}"))", format_in_full(moment));
}

}  // namespace id3

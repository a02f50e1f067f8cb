#include "render/code/python_dates.hpp"

#include <fmt/format.h>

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


def _day(fields: list[str], gaps: str, order: str, first_year: int) -> tuple[int, int, int]:
    """The year, month and day. The fields' widths tell which is which, with M for a word."""
    shape = "".join(str(max(len(field), 2)) if field.isdigit() else "M" for field in fields)
    has_sound_dots = gaps == ".." and ("4" in shape or len("".join(fields)) == 6)
    if "M" not in shape and gaps not in ("--", "//") and not has_sound_dots:
        raise ValueError(gaps)
    if order == "ymd" and (shape == "224" or (shape == "222" and len("".join(fields)) < 6)):
        raise ValueError(order)
    roles = {"422": "ymd", "4M2": "ymd", "2M4": "dmy", "2M2": "dmy", "M24": "mdy", "224": order, "222": order}[shape]
    year, month, day = (fields[roles.index(role)] for role in "ymd")
    if len(year) == 1:
        raise ValueError(year)
    in_full = int(year) if len(year) == 4 else first_year + (int(year) - first_year) % 100
    return in_full, int(month) if month.isdigit() else _MONTH_NUMBERS[month.lower()], int(day)


def _by_shape(text: str, order: str, first_year: int) -> datetime.datetime | None:
    """As written, without a second's fraction or a zone. The order is "dmy", "mdy" or "ymd"."""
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
        day = _day(fields, "--" if compact else gap + next_gap, order, first_year)
        return datetime.datetime(*day, hours, int(minute or 0), int(second or 0))
    except (KeyError, ValueError):
        return None


def _by_format(text: str, formats: tuple[str, ...], first_year: int) -> datetime.datetime | None:
    names = "|".join(f"(?<={name[:3]}){name[3:]}" for name in _WEEKDAYS + _MONTHS if name[3:])
    short = re.sub(rf"{names}|(?<=[.,]\d{{6}})\d+", "", text, flags=re.IGNORECASE)
    for form in formats:
        with contextlib.suppress(ValueError, OverflowError):
            if form == "%s":
                return datetime.datetime(1970, 1, 1) + datetime.timedelta(seconds=int(float(text)))
            if form == "excel":
                return datetime.datetime(1899, 12, 30) + datetime.timedelta(seconds=int(float(text) * 86400 + 0.5))
            time = datetime.datetime.strptime(short, form).replace(microsecond=0)
            return time.replace(year=first_year + (time.year - first_year) % 100) if "%y" in form else time
    return None


@functools.lru_cache(maxsize=1024)
def _written(
    text: str, order: str, formats: tuple[str, ...], first_year: int
) -> tuple[datetime.datetime | None, int | None]:
    """The clock time, and its zone in minutes east of UTC."""
    time = _by_format(text, formats, first_year)
    if time or not _FORMATS:
        return time or _by_shape(text, order, first_year), None
    offset = None
    numeric = r"(?:([-+])(\d\d?)(?::?([0-5]\d))?)?"
    zone = re.search(rf" *(?:(?<![A-Z])({'|'.join(_ZONES)}))? *{numeric}( \d{{4}})?(?: \(.*\))?$", text)
    if zone and (zone[1] or zone[2]) and re.search(r"(?i):|.{8}T\d|[ap]m$", text[: zone.start()]):
        offset = _ZONES.get(zone[1])
        if zone[2]:
            offset = int(zone[2] + "1") * (60 * int(zone[3]) + int(zone[4] or 0))
        text = text[: zone.start()] + (zone[5] or "")
    time = _by_format(text, formats, first_year) or _by_shape(text, order, first_year)
    known = None if time else _by_format(text, _FORMATS, first_year)
    return known if known and 1800 <= known.year < 2200 else time, offset


def _days(text: str) -> float:
    return _days_of(datetime.datetime.fromisoformat(text))


def _days_of(time: datetime.datetime, minutes_ahead: int = 0) -> float:
    """Since 1970-01-01."""
    return ((time - datetime.datetime(1970, 1, 1)).total_seconds() - 60 * minutes_ahead) / 86400


)py";

// A pattern of fmt's: {0} tests whether `time` is a missing marker.
constexpr std::string_view python_date = R"py(def _date(
    cells: dict[str, Any],
    column: str,
    part: str,
    order: str = "",
    formats: tuple[str, ...] = (),
    first_year: int = 1969,
    utc_offset: int | None = None,
    strays: bool = False,
) -> Any:
    """The options say how training's cells were written."""
    text = _text(cells.get(column)) or ""
    time, offset = _written(text, order or "dmy", formats, first_year)
    if not order:
        others = ("mdy", "ymd") if _FORMATS and text[2:3] == "-" else ("mdy",)
        readings = {{time, *(_written(text, other, formats, first_year)[0] for other in others)}} - {{None}}
        if len(readings) > 1:
            raise ValueError(f"{{text!r}} in {{column!r}} could have the day or the month first; write it as 2024-03-01")
        time = readings.pop() if readings else None
    if not time:
        _check_unread(column, text, "date", strays)
    if not time{0}:
        return None if part in ("weekday", "month") else math.nan
    if part == "moment":
        return _days_of(time, 0 if offset is None or utc_offset is None else offset - utc_offset)
    return {{"weekday": _WEEKDAYS[time.weekday()][:3], "month": _MONTHS[time.month - 1][:3], "hour": time.hour}}[part]


)py";

}  // namespace

void write_python_date_reader(Output& out, const Schema& schema) {
    out.write("_FORMATS: tuple[str, ...] = (\n");
    for (const std::string_view format : known_date_formats) {
        if (!schema.is_basic()) out.print("    \"{}\",\n", format);
    }
    out.write(")\n_ZONES = {\n");
    for (const auto& [name, minutes] : named_zones) out.print("    \"{}\": {},\n", name, minutes);
    out.write("}\n");
    out.write(python_date_parser);
    std::string marker_tests;
    for (const double marker : schema.missing.moments())
        marker_tests += fmt::format(" or _days_of(time) == {}", python_moment(marker));
    out.print(python_date, marker_tests);
}

std::string python_moment(double moment) {
    return fmt::format(R"(_days("{}"))", format_in_full(moment));
}

}  // namespace id3

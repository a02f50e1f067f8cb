#include "render/code/python_dates.hpp"

#include "render/code/source_code.hpp"
#include "text/date.hpp"

namespace id3 {

void write_python_date_reader(Output& out, const MissingMarkers& missing) {
    std::string marker_tests;
    for (const double marker : missing.moments())
        marker_tests += fmt::format(" or _days(text) == {}", python_moment(marker));
    out.print(
        R"py(_ISO_DATE = re.compile(r"(\d{{4}})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d))?[{}]*)?", re.ASCII)


@functools.lru_cache(maxsize=1024)
def _parts(text: str) -> dict[str, Any]:
    """Empty unless the text is a date in ISO 8601. Its time counts as written, without a fraction or a zone."""
    found = _ISO_DATE.fullmatch(text)
    try:
        year, month, day, hour, minute, second = map(int, found.groups("0") if found else ())
        time = datetime.datetime(year, month, day, hour, minute, second)
    except ValueError:
        return {{}}
    return {{
        "moment": (time - datetime.datetime(1970, 1, 1)).total_seconds() / 86400,
        "weekday": "Mon Tue Wed Thu Fri Sat Sun".split()[time.weekday()],
        "month": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()[month - 1],
        "hour": float(hour),
    }}


def _days(text: str) -> float:
    """Since 1970-01-01."""
    return float(_parts(text).get("moment", math.nan))


def _date(cells: dict[str, Any], column: str, part: str) -> Any:
    text = _text(cells.get(column)) or ""
    if not _parts(text){}:
        return None if part in ("weekday", "month") else math.nan
    return _parts(text)[part]


)py",
        iso_time_ending, marker_tests);
}

std::string python_moment(double moment) {
    return fmt::format(R"(_days("{}"))", format_in_full(moment));
}

}  // namespace id3

// Words that SQLite, PostgreSQL, DuckDB or Spark would not take for a column without quotes, or that MySQL
// would take for a function.
#pragma once

#include <string_view>

namespace id3 {

// With a space before and after each. tests/engines tries every other keyword of those engines as a name.
constexpr std::string_view sql_keywords =
    " add all alter analyse analyze and anti any array as asc asof asymmetric at authorization "
    "autoincrement between binary both by call case cast check collate collation column commit "
    "concurrently constraint create cross current_catalog current_date current_role current_schema "
    "current_time current_timestamp current_user default deferrable delete desc describe distinct do drop "
    "else end escape except execute exists false fetch filter for foreign freeze from full glob grant "
    "group having ilike in index initially inner insert intersect into is isnull join lambda lateral "
    "leading left like limit localtime localtimestamp natural not nothing notnull null offset on only or "
    "order outer overlaps pivot pivot_longer pivot_wider placing positional primary qualify raise "
    "recursive references returning right select semi session_user set show similar some sql summarize "
    "symmetric system_user table tablesample then time to trailing transaction true union unique unknown "
    "unpack unpivot update user using utc_date utc_time utc_timestamp values variadic verbose when where "
    "window with within ";

}  // namespace id3

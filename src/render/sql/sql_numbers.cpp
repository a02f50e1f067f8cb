#include "render/sql/sql_numbers.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::string_view all_digits = "0123456789";

// Each nests a REPLACE, and SQLite's parser overflows at about twice as many.
constexpr std::size_t most_symbols = 8;

class NumberCleaner {
public:
    NumberCleaner(ColumnId column, const SqlSyntax& syntax, const HelperNames& names,
                  std::string_view new_line)
        : column_(column),
          info_(syntax.schema().columns[column]),
          notation_(info_.notation),
          syntax_(syntax),
          text_(names.text(column)),
          bare_(names.bare_text(column)),
          new_line_(new_line),
          next_line_(fmt::format("{}    ", new_line)) {}

    CleanedNumber clean(bool may_be_boolean) && {
        require_readable();
        CleanedNumber number{{fmt::format("{} AS {}", syntax_.text_cell(column_), text_)}};
        add_markers();
        add_plain(may_be_boolean);
        if (has_comma() || symbol_count() > 0) {
            number.texts.push_back(fmt::format("{} AS {}", without_symbols(), bare_));
            if (!notation_.units.empty() && !notation_.is_basic)
                add_arm(fmt::format("{} = '-' AND {} <> '-'", bare_, text_), "0");
            add_as_in_training();
        }
        if (may_be_boolean) add_booleans();
        std::string is_unread =
            notation_.has_invalid_cells ? resembles_an_amount() : syntax_.has_digit(text_);
        // `predict` reads £- as 0.
        if (!notation_.is_basic)
            is_unread += fmt::format(" OR {} LIKE '%-'", syntax_.trim(Ends::left, text_, ".-:"));
        add_arm(is_unread, syntax_.stop_at(column_, text_));
        number.value = fmt::format("CASE{}{}END", arms_, new_line_);
        for (const double marker : syntax_.schema().missing_numbers(column_))
            number.value = fmt::format("NULLIF({}, {})", number.value, sql_number(marker));
        return number;
    }

private:
    [[nodiscard]] bool has_comma() const { return notation_.mark == DecimalMark::comma; }
    [[nodiscard]] char separator() const { return static_cast<char>(other_mark(notation_.mark)); }
    [[nodiscard]] std::size_t symbol_count() const {
        return notation_.units.size() + notation_.qualifiers.size() + notation_.separators.size() +
               notation_.minus_signs.size();
    }

    void require_readable() const {
        if (!notation_.is_irregular && symbol_count() <= most_symbols) return;
        throw data_error(
            "SQL cannot read {} as training did, since that column mixes ways to write a number, has "
            "full-width digits, or has stray cells that look like amounts; correct those cells or list them "
            "in {}, and train again, or use {} on a table of real numbers",
            in_quotes(info_.name), option::missing, option::typed);
    }

    // Only CASE is sure to keep a cast, which would fail, away from the cells that are no numbers.
    void add_arm(const std::string& test, const std::string& value) {
        arms_ += fmt::format("{0}  WHEN {1}{0}  THEN {2}", new_line_, test, value);
    }

    // A marker that is a plain number is found after the cast, in any spelling.
    void add_markers() {
        std::vector<std::string> markers;
        std::ranges::copy_if(syntax_.schema().missing.spellings(), std::back_inserter(markers),
                             [&](const std::string& marker) {
                                 return has_digit(marker) && (has_comma() || !parse_number(marker));
                             });
        if (!markers.empty()) add_arm(fmt::format("{} {}", text_, syntax_.among(markers, true)), "NULL");
    }

    // The cell itself is cast where it can be, since SQLite's text of a double has only 15 digits. PostgreSQL
    // refuses a cast from boolean to a double, even one that no row reaches.
    void add_plain(bool may_be_boolean) {
        std::string test = is_number(text_, '.', "");
        if (has_comma()) {
            const std::string unsigned_text = syntax_.trim(Ends::left, text_, "+-");
            test += fmt::format("{0}AND NOT ({1} LIKE '%.___' AND LENGTH({1}) <= 7 AND {1} NOT LIKE '0%'{2})",
                                next_line_, unsigned_text,
                                may_be_boolean ? "" : next_line_ + "  AND " + is_text());
        }
        if (notation_.scale == NumberScale::percentages) {
            const std::string fraction = syntax_.trim(Ends::left, text_, "+-0");
            add_arm(fmt::format(
                        "{3}{0}AND ({1} IN ('1', '1.0', '1.00') OR ({1} LIKE '.%' AND {2} <> '')){0}AND {4}",
                        next_line_, fraction, syntax_.trim(Ends::left, fraction, ".0"), test,
                        may_be_boolean ? "1 = 1" : is_text()),
                    syntax_.stop_at(column_, text_));
        }
        const bool needs_text = may_be_boolean || !notation_.padding.empty();
        add_arm(test, syntax_.as_double(needs_text ? text_ : syntax_.cell(column_)));
    }

    // Beside decimal commas, the text 2.125 may be 2125, and the number 2.125 is not. The standard engines
    // have no function in common that gives a type. But SQLite sorts every number below every text, and the
    // others give the literal '01' the type of the column.
    [[nodiscard]] std::string is_text() const {
        const std::string cell = syntax_.cell(column_);
        if (syntax_.is_spark()) return fmt::format("TYPEOF({}) LIKE 'string%'", cell);
        return fmt::format(
            "({1} <> {2} OR {1} LIKE '+%' OR (COALESCE({0}, NULL) > '-0'"
            "{3}    AND CAST(COALESCE(NULLIF({0}, {0}), '01') AS TEXT) = '01'))",
            cell, text_, syntax_.as_text(cell), next_line_);
    }

    // Digits with a sign, one mark, an exponent and any of `separators`.
    [[nodiscard]] std::string is_number(const std::string& text, char mark,
                                        std::string_view separators) const {
        const std::string inner = syntax_.trim(Ends::right, syntax_.trim(Ends::left, text, "+-"), all_digits);
        return fmt::format(
            "SUBSTR({1}, 1, 1) BETWEEN '0' AND '9' AND {2} = {3} AND {3} NOT LIKE '%{4}%{4}%'"
            "{0}AND LOWER({5}) IN ('', 'e', 'e+', 'e-')",
            next_line_, syntax_.trim(Ends::left, text, std::string("+-") + mark),
            syntax_.trim(Ends::right, text, "eE+-"), text, mark,
            syntax_.trim(Ends::left, inner, fmt::format("{}{}{}", all_digits, mark, separators)));
    }

    // Without units, with a hyphen for a minus, and with the other mark for every separator.
    [[nodiscard]] std::string without_symbols() const {
        std::string text = syntax_.text_cell(column_);
        const auto replace = [&](std::string_view from, std::string_view to) {
            if (from != to)
                text = fmt::format("REPLACE({}, {}, {})", text, syntax_.literal(from), syntax_.literal(to));
        };
        // "US$" must go before "$".
        std::vector<std::string> units(notation_.units.begin(), notation_.units.end());
        units.insert(units.end(), notation_.qualifiers.begin(), notation_.qualifiers.end());
        std::ranges::stable_sort(units, std::greater(), &std::string::size);
        for (const std::string& unit : units) replace(unit, "");
        for (const std::string& sign : notation_.minus_signs) replace(sign, "-");
        if (notation_.minus_signs.contains("(")) replace(")", "");
        if (!notation_.is_basic && !units.empty()) text = fmt::format("TRIM({})", text);
        for (const std::string& each : notation_.separators) replace(each, std::string(1, separator()));
        if (!notation_.minus_signs.contains("-")) return text;
        return fmt::format("CASE WHEN {0} LIKE '%-' THEN '-' || {1} ELSE {0} END", text,
                           syntax_.trim(Ends::right, text, "- "));
    }

    void add_as_in_training() {
        const char mark = static_cast<char>(notation_.mark);
        const bool has_groups = !has_comma() || !notation_.separators.empty();
        const std::string separators(has_groups ? 1 : 0, separator());
        std::string test = is_number(bare_, mark, separators);
        std::string plain = bare_;
        if (has_groups) {
            // Only its groups of three tell 1,500 from the 1,5 of the other mark.
            test += fmt::format(
                "{0}AND ({1} NOT LIKE '%{3}%' OR ({1} || '{4}' LIKE '%{3}___{4}%'"
                " AND {1} NOT LIKE '%{4}%{3}%'{0}  AND {1} NOT LIKE '%{3}_{3}%'"
                " AND SUBSTR({2}, 2, 3) LIKE '%{3}%' AND {2} NOT LIKE '0%'))",
                next_line_, bare_, syntax_.trim(Ends::left, bare_, "+-"), separator(), mark);
            plain = fmt::format("REPLACE({}, '{}', '')", plain, separator());
        }
        if (notation_.minus_signs.contains("("))
            test += fmt::format("{0}AND ({1} LIKE '%(%') = ({1} LIKE '%)%')", next_line_, text_);
        add_arm(test, syntax_.as_double(has_comma() ? fmt::format("REPLACE({}, ',', '.')", plain) : plain));
    }

    void add_booleans() {
        const MissingMarkers& missing = syntax_.schema().missing;
        for (const auto& [word, number] : {std::pair{"true", "1"}, std::pair{"false", "0"}}) {
            if (!missing.contains(word) && std::ranges::count(info_.missing_words, word) == 0)
                arms_ += fmt::format("{}  WHEN {} = '{}' THEN {}", new_line_, text_, word, number);
        }
    }

    // Cells that were invalid in training must count as missing here too, so only a cell that could be an
    // amount stops the statement.
    [[nodiscard]] std::string resembles_an_amount() const {
        const std::string core = syntax_.trim(Ends::both, text_, notation_.characters_around_amounts());
        return syntax_.trim(Ends::left, fmt::format("REPLACE(LOWER(NULLIF({}, '')), 'e-', '')", core),
                            characters_inside_amounts()) +
               " = ''";
    }

    ColumnId column_;
    const ColumnInfo& info_;
    const Notation& notation_;
    const SqlSyntax& syntax_;
    std::string text_;  // the names of the cell's text, and of that without its symbols
    std::string bare_;
    std::string_view new_line_;
    std::string next_line_;  // within an arm
    std::string arms_;
};

}  // namespace

CleanedNumber cleaned_number(ColumnId column, bool may_be_boolean, const SqlSyntax& syntax,
                             const HelperNames& names, std::string_view new_line) {
    return NumberCleaner(column, syntax, names, new_line).clean(may_be_boolean);
}

}  // namespace id3

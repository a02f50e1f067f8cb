#include "render/sql/sql_categories.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/code/spellings.hpp"
#include "table/text_index.hpp"
#include "text/unicode.hpp"

namespace id3 {

SqlCategories::SqlCategories(ColumnId column, const SqlSyntax& syntax)
    : syntax_(syntax),
      cell_(syntax.cell(column)),
      text_(syntax.text_cell(column)),
      case_variants_(case_variants_of(syntax.schema().columns[column], syntax.schema().missing)) {
    const ColumnInfo& info = syntax.schema().columns[column];
    const auto has_period = [](const std::string& value) { return value.ends_with('.'); };
    drops_period_ =
        !info.notation.is_basic && case_variants_.empty() && std::ranges::none_of(info.values, has_period);
    for (const std::string& value : info.values) {
        if (!case_variants_.empty() && !case_variants_.contains(value))
            synonyms_[value].case_insensitive.push_back(value);
    }
    const NameIndex names(info.values);
    std::vector<Alias> aliases = aliases_of(info);
    // A column that must keep its periods lists the other form of each value.
    for (std::size_t i = 0; !drops_period_ && !info.notation.is_basic && i < info.values.size(); ++i) {
        const std::string& value = info.values[i];
        const std::string other = has_period(value) ? value.substr(0, value.size() - 1) : value + '.';
        if (!other.empty() && !other.ends_with("..") && !names.in_any_case(other) && !names.exactly(other))
            aliases.push_back({other, value});
    }
    for (const auto& [text, value] : aliases) {
        Synonyms& synonyms = synonyms_[value];
        (case_variants_.contains(value) ? synonyms.case_sensitive : synonyms.case_insensitive)
            .push_back(text);
    }
    add_booleans(info);
    // A collation would confuse values that differ only in letter case, and so their synonyms too.
    for (const auto& [value, synonyms] : synonyms_)
        case_variants_.insert(synonyms.case_sensitive.begin(), synonyms.case_sensitive.end());
}

// A boolean that is cast to text is a word in most engines, and a digit in SQLite.
void SqlCategories::add_booleans(const ColumnInfo& column) {
    const auto is_taken = [&](const std::string& cast) {
        return std::ranges::count(column.values, cast, ascii_folded) > 0 ||
               syntax_.schema().missing.contains(cast);
    };
    for (const bool truth : {true, false}) {
        const std::vector<std::string> spellings = spellings_of(truth, column);
        if (spellings.empty()) continue;
        const std::string& value = spellings.front();
        for (const std::string cast : {truth ? "true" : "false", truth ? "1" : "0"}) {
            if (!is_taken(cast)) {
                synonyms_[value].case_insensitive.push_back(cast);
            } else if (case_variants_.contains(value) && ascii_folded(value) == cast &&
                       !case_variants_.contains(cast)) {
                synonyms_[value].case_sensitive.push_back(cast);
            }
        }
    }
}

std::string SqlCategories::cleaned(std::string_view new_line) const {
    const std::string lower =
        fmt::format("LOWER({})", drops_period_ ? syntax_.trim(Ends::right, text_, ".") : text_);
    std::string arms;
    for (const auto& [value, synonyms] : synonyms_) {
        const std::string result =
            case_variants_.empty() ? lower_case_literal(value) : syntax_.literal(value);
        const auto add_arm = [&](const std::string& test) {
            arms += fmt::format("{}  WHEN {} THEN {}", new_line, test, result);
        };
        if (!synonyms.case_insensitive.empty())
            add_arm(among_case_insensitive(lower, synonyms.case_insensitive, true));
        if (!synonyms.case_sensitive.empty())
            add_arm(among_case_sensitive(text_, synonyms.case_sensitive, true));
    }
    const std::string& otherwise = case_variants_.empty() ? lower : text_;
    return arms.empty() ? otherwise : fmt::format("CASE{1}{0}  ELSE {2} END", new_line, arms, otherwise);
}

std::string SqlCategories::is_missing() const {
    return fmt::format("({} IS NULL OR {})", cell_,
                       among_case_sensitive(text_, syntax_.schema().missing.spellings(), true));
}

std::string SqlCategories::among(const std::string& cleaned, std::span<const std::string> values,
                                 bool inside) const {
    return case_variants_.empty() ? among_case_insensitive(cleaned, values, inside)
                                  : among_case_sensitive(cleaned, values, inside);
}

// Engines differ in the letters that LOWER knows, so each lowers any but the ASCII ones itself.
std::string SqlCategories::lower_case_literal(const std::string& text) const {
    return is_ascii(text) ? syntax_.literal(ascii_folded(text))
                          : fmt::format("LOWER({})", syntax_.literal(text));
}

std::string SqlCategories::among_case_insensitive(const std::string& lower,
                                                  std::span<const std::string> texts, bool inside) const {
    std::vector<std::string> literals;
    for (const std::string& text : texts) literals.push_back(lower_case_literal(text));
    return fmt::format("{} {}", lower, sql_among(literals, inside));
}

// Under NOCASE, = takes a for A, and the engines have no name in common for a collation that does not.
// REPLACE heeds none: it leaves a lone # only of the very same text, or of a #, which the first test stops.
// Spark's cast to text drops a collation.
std::string SqlCategories::among_case_sensitive(const std::string& text, std::span<const std::string> texts,
                                                bool inside) const {
    std::vector<std::string> replaced;
    std::vector<std::string> case_variants;
    std::vector<std::string> others;
    for (const std::string& each : texts) {
        const bool is_case_variant = case_variants_.contains(each) && !syntax_.is_spark();
        (is_case_variant ? case_variants : others).push_back(each);
        if (is_case_variant)
            replaced.push_back(fmt::format("REPLACE({}, {}, '#')", text, syntax_.literal(each)));
    }
    std::vector<std::string> tests;
    if (!case_variants.empty()) {
        tests.push_back(fmt::format("{}({} {} AND '#' IN ({}))", inside ? "" : "NOT ", text,
                                    syntax_.among(case_variants, true), fmt::join(replaced, ", ")));
    }
    if (!others.empty()) tests.push_back(fmt::format("{} {}", text, syntax_.among(others, inside)));
    return tests.size() == 1 ? tests.front()
                             : fmt::format("({})", fmt::join(tests, inside ? " OR " : " AND "));
}

}  // namespace id3

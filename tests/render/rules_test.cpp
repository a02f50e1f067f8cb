// The rules are the model: this reads the printed text as a person would, and compares with the predictor.
#include "render/document/text_formats.hpp"
#include "render/rules/rules_text.hpp"

#include <map>
#include <regex>
#include <sstream>

#include "learn/grow/grow.hpp"
#include "model/tree.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

using Values = std::map<std::string, std::string>;  // by column; empty where missing
using Words = std::vector<std::string>;

constexpr std::string_view unseen = "unseen";

struct PrintedRule {
    std::optional<std::size_t> number{};
    std::vector<Words> conditions{};
    std::string answer{};
};

// "y = a if x is missing in rules 1–2 or 5–9"
struct PrintedStop {
    std::string column{};
    std::size_t first = 0;
    std::size_t last = 0;
    std::string answer{};
};

std::vector<PrintedStop> read_stops(const std::string& text) {
    const std::regex part(R"(= (\w+) if|(\w+) is (?:missing|new)|(\d+)–(\d+))");
    std::vector<PrintedStop> stops;
    PrintedStop stop;
    const std::string block = text.substr(std::min(text.find("For values"), text.size()));
    for (std::sregex_iterator found(block.begin(), block.end(), part); found != std::sregex_iterator();
         ++found) {
        if ((*found)[1].matched) stop.answer = found->str(1);
        if ((*found)[2].matched) stop.column = found->str(2);
        if ((*found)[3].matched)
            stops.push_back({stop.column, std::stoul(found->str(3)), std::stoul(found->str(4)), stop.answer});
    }
    return stops;
}

std::vector<PrintedRule> read_rules(std::string text) {
    text = text.substr(0, text.find("Share of the gain"));
    std::erase_if(
        text, [](char letter) { return std::string_view("(){},").find(letter) != std::string_view::npos; });
    std::istringstream words(text);
    std::vector<PrintedRule> rules;
    PrintedRule rule;
    for (std::string word, last; words >> word; last = word) {
        if (word == "IF" || word == "ALWAYS" || word == "OTHERWISE") {
            rule = {};
            if (!last.empty() && last.find_first_not_of("0123456789") == std::string::npos)
                rule.number = std::stoul(last);
        }
        if (word == "IF" || word == "AND") {
            rule.conditions.emplace_back();
        } else if (word == "THEN" || word == "ALWAYS" || word == "OTHERWISE") {
            words >> word >> word >> rule.answer;
            rules.push_back(std::exchange(rule, {}));
        } else if (!rule.conditions.empty()) {
            rule.conditions.back().push_back(word);
        }
    }
    return rules;
}

bool holds(Words words, const Values& row) {
    if (const auto alternative = std::ranges::find(words, "OR"); alternative != words.end())
        return holds({words.begin(), alternative}, row) || holds({alternative + 1, words.end()}, row);
    if (words[1] == "<")
        return holds({words[2], ">", words[0]}, row) && holds({words.begin() + 2, words.end()}, row);
    const std::string& value = row.at(words[0]);
    if (words[1] == "is") return value.empty() == (words[2] == "missing");
    if (value.empty()) return false;
    if (words[1] == "<=") return std::stod(value) <= std::stod(words[2]);
    if (words[1] == ">") return std::stod(value) > std::stod(words[2]);
    if (words.back().ends_with('*')) {
        words.back().pop_back();
        if (value == unseen) return true;
    }
    return (std::ranges::count(words, value) > 0) != (words[1] == "NOT" || words[1] == "≠");
}

Values values_of(const Dataset& data, RowId row) {
    Values values;
    for (ColumnId column = 0; column < data.schema.columns.size(); ++column) {
        const ColumnInfo& info = data.schema.columns[column];
        const Column& cells = data.cells.columns[column];
        std::string& value = values[info.name];
        if (info.is_numeric() && !std::isnan(cells.numbers[row])) value = std::to_string(cells.numbers[row]);
        if (!info.is_numeric() && cells.codes[row] != missing_code)
            value = cells.codes[row] < info.values.size() ? info.values[cells.codes[row]] : unseen;
    }
    return values;
}

void add_unseen_values(Dataset& data) {
    const auto column = static_cast<ColumnId>(
        std::ranges::find(data.schema.columns, ColumnKind::categorical, &ColumnInfo::kind) -
        data.schema.columns.begin());
    Codes& codes = data.cells.columns[column].codes;
    Codes changed;
    for (RowId row = 0; row < data.cells.rows; ++row)
        changed.push_back(row % 7 == 0 ? static_cast<Code>(data.schema.columns[column].values.size())
                                       : codes[row]);
    codes = changed;
}

std::string printed_rules(const Dataset& data, const GrowOptions& options = {}) {
    const RuleSet model = model_of(data.schema, grown(data, options));
    return captured([&](Output& out) { doc::write_text(out, rules_text(model)); });
}

}  // namespace

TEST_CASE("the printed rules give what the predictor gives, on rows that training never saw too") {
    std::size_t fallbacks_taken = 0;
    for (unsigned seed = 0; seed < seeds(40); ++seed) {
        Dataset data =
            dataset_of(random_csv(seed, {.rows = 150, .values = 6, .missing_percent = seed % 3 * 10}));
        const GrowOptions options{.splits = seed % 2 == 0 ? Splits::multiway : Splits::binary};
        const FittedTree tree = grow_tree(Features(data), {data.cells, all_rows(5 + seed * 2)}, options).tree;
        const RuleSet model{data.schema, tree.shape, tree.answers};
        const std::string text = captured([&](Output& out) { doc::write_text(out, rules_text(model)); });
        const std::vector<PrintedRule> rules = read_rules(text);
        const std::vector<PrintedStop> stops = read_stops(text);
        add_unseen_values(data);
        for (RowId row = 0; row < data.cells.rows; ++row) {
            const Values values = values_of(data, row);
            const auto fits = [&](const PrintedRule& rule) {
                return std::ranges::all_of(rule.conditions,
                                           [&](const Words& words) { return holds(words, values); });
            };
            const auto first = std::ranges::find_if(rules, fits);
            const NodeId node = model.shape.route(data.cells, row);
            CAPTURE(seed, row);
            REQUIRE(first != rules.end());
            // A row stops where the rules that are still open all ask about a column that it lacks.
            const RuleRange open = rules_under(tree.shape, node);
            const auto stop = std::ranges::find_if(stops, [&](const PrintedStop& each) {
                return each.first == open.first && each.last == open.last;
            });
            if (stop != stops.end())
                REQUIRE(stop->column == data.schema.columns[tree.shape.split(node).column].name);
            REQUIRE((stop != stops.end() ? stop->answer : first->answer) == model.class_name(node));
            REQUIRE(first->number == model.shape.rule_number(node));
            REQUIRE(std::none_of(first + 1, rules.end(),
                                 [&](const PrintedRule& rule) { return rule.number && fits(rule); }));
            fallbacks_taken += first->number ? 0 : 1;
        }
    }
    CHECK(fallbacks_taken > 100);
}

TEST_CASE("a long set of values wraps between them, and never inside one") {
    std::string csv = "x,y\n";
    for (int i = 0; i < 40; ++i) {
        for (int copy = 0; copy < 3; ++copy) csv += fmt::format("\"North, gate {}\",{}\n", i, i % 2);
    }
    const Dataset data = dataset_of(csv);
    std::istringstream text(printed_rules(data, {.splits = Splits::binary}));
    std::ptrdiff_t quotes = 0;
    for (std::string line; std::getline(text, line);) {
        CHECK(line.size() <= 110);
        quotes += std::ranges::count(line, '"');
        CHECK(quotes % 2 == 0);
    }
    CHECK(quotes == 80);
}

TEST_CASE("a value that could be misread is quoted") {
    const Dataset data = dataset_of(table("x,y / this AND that,a / <=5,b / plain text,c"));
    const std::string text = printed_rules(data);
    CHECK_THAT(text, has("x = \"this AND that\"") && has("x = \"<=5\"") && has("x = plain text"));
}

}  // namespace id3::test

#include "support/export_cases.hpp"
#include "learn/points/card_model.hpp"
#include "model/rule_statistics.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "api/learner.hpp"
#include "read/conform.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"
#include "table/date_parts.hpp"
#include "table/limits.hpp"
#include "text/escapes.hpp"
#include "text/unicode.hpp"

namespace id3::test {
namespace {

using Texts = std::vector<std::string>;

const Texts hostile_names{"class",    "select",   "true",      "row",        "int",    "is",
                          "math",     "a b",      "a-b",       "3\" pipe",   "it's",   "back\\",
                          "나이",     "Größe",    "*/ --",     "two\nlines", "`tick`", "a.b",
                          "<b>&amp;", "what?\?/", "predicted", "data",       "errno",  "1st"};

const Texts hostile_values{
    "3\" pipe",       "it's a\\b", "R&D",     "<none>",  "ends\\", "two\nlines", "*/ /* --", "?\?/",
    "서울",           "é😀",        "${x} {}", "\\N \\n", "NULL",   "None",       "%s %d",    "a\0017",
    "a\u202Eb\u202C", R"("""x)",   "';",      "missing", "]]>",    "A",          "a",        "#\u2028#"};

const Texts awkward_numbers{"0",    "-0.1",    "0.30000000000000004", "0.3",
                            "1e21", "-2.5e-7", "9007199254740994",    ".5"};

const Texts missing_texts{"", "?", "n.a.", "-999"};
const Texts missing_numbers{"",    "?",   "n.a.", "-999", "-999.0", "NA",
                            "n/a", "NaN", "null", "inf",  "-",      "9 or more"};

Cells read_as_predict_does(const Schema& schema, const std::vector<Row>& rows) {
    // The first column keeps a row of missing cells from being a blank line.
    std::string csv = "line";
    BatchRequest request{.schema = schema, .columns = {}};
    for (const ColumnInfo& column : schema.columns) {
        if (!column.is_date_part()) csv.append(",").append(written_cell(column.name, ','));
        request.columns.push_back(static_cast<ColumnId>(request.columns.size()));
    }
    for (const Row& row : rows) {
        csv += "\n1";
        for (const Cell& cell : row) csv.append(",").append(written_cell(cell.value_or(""), ','));
    }
    const Scratch scratch;
    return BatchReader({scratch.write("rows.csv", csv), {.separator = ',', .skip = 0}}, request, {})
        .read_all();
}

// The standard fixes this generator's output, but not that of its distributions or of std::shuffle.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(engine_() % limit); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    const std::string& pick(const Texts& texts) { return texts[below(texts.size())]; }

    Texts some_of(Texts texts, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) std::swap(texts[i], texts[i + below(texts.size() - i)]);
        texts.resize(count);
        return texts;
    }

private:
    std::mt19937 engine_;
};

Schema random_schema(Dice& dice) {
    const Texts names = dice.some_of(hostile_names, 9);
    Schema schema{.target = {.name = names.back(), .values = dice.some_of(hostile_values, 12)}};
    for (std::size_t i = 0; i + 1 < names.size(); ++i) {
        schema.columns.push_back(
            i % 2 == 0 ? ColumnInfo{.name = names[i], .values = dice.some_of(hostile_values, 3 + i)}
                       : ColumnInfo{.name = names[i],
                                    .kind = ColumnKind::numeric,
                                    .notation = {.has_invalid_cells = true}});
    }
    schema.missing.add(Texts{"n.a.", "-999"});
    return schema;
}

Schema boolean_schema() {
    Schema schema{.columns = {{.name = "is number", .kind = ColumnKind::numeric}},
                  .target = {.name = "y", .values = {"a", "b", "c", "d", "e"}}};
    for (const Texts& values :
         {Texts{"false", "true"}, Texts{"False", "True"}, Texts{"FALSE", "TRUE"}, Texts{"False", "tRUE"},
          Texts{"No", "Yes"}, Texts{"f", "t"}, Texts{"N", "Y"}, Texts{"off", "on"}, Texts{"0", "1"},
          Texts{"0.0", "1.0"}, Texts{"True"}, Texts{"maybe", "no", "yes"}}) {
        schema.columns.push_back({.name = fmt::format("is {}", schema.columns.size()), .values = values});
    }
    return schema;
}

Schema twin_values_schema() {
    Schema schema{.columns = {{.name = "grade", .values = {"#", "A", "AA", "B", "a", "aa"}},
                              {.name = "code", .values = {"Na", "na", "É", "é"}},
                              {.name = "member", .values = {"TRUE", "True", "false"}}},
                  .target = {.name = "y", .values = {"a", "b", "c", "d", "e"}}};
    schema.missing.add(Texts{"NA", "n.a.", "-999"});
    return schema;
}

Cell random_boolean(Dice& dice, const ColumnInfo& column) {
    if (dice.one_in(8)) return std::nullopt;
    if (column.is_numeric()) return dice.pick({"0", "1"});
    if (column.values.size() == 1) return dice.pick({"False", "True"});
    return column.values[column.values.size() - 1 - dice.below(2)];
}

Schema date_schema() {
    const DateScale moments;
    Schema schema{.columns = {{.name = "when", .kind = ColumnKind::numeric, .date = moments},
                              {.name = "t", .values = {"Mon", "p", "q"}},
                              {.name = "it's \"due\"", .kind = ColumnKind::numeric, .date = moments}},
                  .target = {.name = "y", .values = {"a", "b", "c", "d", "e"}}};
    for (const ColumnId source : {0, 2}) {
        for (const DatePart part : date_parts) schema.columns.push_back(date_part_of(schema, source, part));
    }
    schema.columns[0].notation.has_invalid_cells = schema.columns[2].notation.has_invalid_cells = true;
    schema.missing.add(Texts{"n.a.", "-999", "May", "1900-01-01"});
    return schema;
}

// Around the ends of months, in leap years and others, on both sides of 1970. Some days do not exist.
Cell random_date(Dice& dice) {
    if (dice.one_in(16)) return std::nullopt;
    if (dice.one_in(8)) {
        return dice.pick({"", "?", "NA", "May", "soon", "1900-01-01", "1900-01-01T00:00:00", "0000-01-01",
                          "2024-13-01", "2024-00-10", "2024-01-00", "2024-01-01 24:00", "2024-01-01 10:60",
                          "2024-01-01 10:00:61"});
    }
    std::string day = fmt::format(
        "{}-{}-{}",
        dice.pick(
            {"0001", "1582", "1600", "1900", "1968", "1969", "1970", "2000", "2023", "2024", "2100", "9999"}),
        dice.pick({"01", "02", "02", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11", "12"}),
        dice.pick({"01", "10", "28", "29", "30", "31"}));
    if (dice.one_in(4)) return day;
    return fmt::format("{}{}{:02}:{}", day, dice.pick({" ", "T"}), dice.below(24),
                       dice.pick({"00", "30:00", "59:59", "59:59.999", "05:09Z", "05:09+09:00",
                                  "15:01.5-08:00", "45:00 UTC"}));
}

Cell random_cell(Dice& dice, const ColumnInfo& column) {
    if (column.date) return random_date(dice);
    if (is_boolean(column)) return random_boolean(dice, column);
    if (dice.one_in(16)) return std::nullopt;
    if (dice.one_in(8)) return dice.pick(column.is_numeric() ? missing_numbers : missing_texts);
    if (!column.is_numeric())
        return dice.one_in(10) ? dice.pick({"unseen", " r&D "}) : dice.pick(column.values);
    if (dice.one_in(6)) return dice.pick(awkward_numbers);
    return format_number(dice.below(800) / 4.0 - 50);
}

// Splits at random, but on real rows, so that every node is reached and every threshold is met exactly.
class RandomGrower {
public:
    RandomGrower(Dice& dice, const Schema& schema, const Cells& cells, Growth growth)
        : dice_(dice), schema_(schema), cells_(cells), growth_(growth) {}

    FittedTree grow() && {
        std::vector<RowId> rows(cells_.rows);
        std::iota(rows.begin(), rows.end(), 0U);
        add_node(rows, 0);
        return std::move(builder_).finish();
    }

private:
    struct Division {
        Split split;
        std::vector<std::vector<RowId>> rows;  // by branch

        [[nodiscard]] std::size_t largest() const {
            return std::ranges::max(rows, {}, &std::vector<RowId>::size).size();
        }
    };

    void add_node(const std::vector<RowId>& rows, std::size_t depth) {
        std::map<ClassId, RowCount> rows_by_class;
        const std::uint32_t usual = dice_.below(schema_.target.values.size());
        for (const RowId row : rows) ++rows_by_class[(usual + row % 3) % schema_.target.values.size()];
        std::vector<ClassCount> counts;
        counts.reserve(rows_by_class.size());
        for (const auto& [label, count] : rows_by_class) counts.push_back({label, count});

        const auto division = growth_ == Growth::bushy && depth == 5 ? std::nullopt : choose_division(rows);
        builder_.add(counts, division ? std::optional(division->split) : std::nullopt);
        if (!division) return;
        for (const auto& branch_rows : division->rows) add_node(branch_rows, depth + 1);
    }

    std::optional<Division> choose_division(const std::vector<RowId>& rows) {
        std::optional<Division> best;
        for (int attempt = 0; attempt < 30 && rows.size() > 1; ++attempt) {
            Division next = divide(rows, random_split(rows));
            if (next.rows.size() < 2 || std::ranges::any_of(next.rows, &std::vector<RowId>::empty)) continue;
            if (growth_ == Growth::bushy) return next;
            if (!best || merit(next) > merit(*best)) best = std::move(next);
        }
        return best;
    }

    [[nodiscard]] std::size_t merit(const Division& division) const {
        if (growth_ == Growth::lopsided) return division.largest();
        return std::ranges::min(division.rows, {}, &std::vector<RowId>::size).size();
    }

    [[nodiscard]] Division divide(const std::vector<RowId>& rows, const Split& split) const {
        Division division{split, std::vector<std::vector<RowId>>(split.branches())};
        for (const RowId row : rows) {
            if (const auto branch = branch_of(split, cells_, row)) division.rows[*branch].push_back(row);
        }
        return division;
    }

    Split random_split(const std::vector<RowId>& rows) {
        Split split{
            .column = dice_.below(schema_.columns.size()), .kind = SplitKind::presence, .missing_branch = 1};
        if (dice_.one_in(8)) return split;
        const ColumnInfo& column = schema_.columns[split.column];
        if (column.is_numeric()) {
            const auto& numbers = cells_.columns[split.column].numbers;
            double number = numbers[rows[dice_.below(rows.size())]];
            if (growth_ == Growth::lopsided) {
                for (const RowId row : rows) number = std::fmin(number, numbers[row]);
            }
            if (std::isnan(number)) return split;
            split.kind = SplitKind::threshold;
            split.threshold = is_boolean(column) ? 0.5 : number;
        } else {
            for (Code code = 0; code < column.values.size(); ++code) {
                if (dice_.one_in(2)) split.values.push_back(code);
            }
            if (split.values.empty()) return split;
            split.kind = dice_.one_in(2) ? SplitKind::value : SplitKind::group;
        }
        split.missing_branch = dice_.below(split.filled_branches() + 1);
        if (dice_.one_in(3)) split.missing_branch.reset();
        return split;
    }

    Dice& dice_;
    const Schema& schema_;
    const Cells& cells_;
    Growth growth_;
    ClassTreeBuilder builder_;
};

Schema number_schema() {
    return {.columns = {{.name = "x", .kind = ColumnKind::numeric}},
            .target = {.name = "y", .values = {"even", "odd"}}};
}

std::vector<Row> random_rows(Dice& dice, const Schema& schema, std::size_t count) {
    std::vector<Row> rows(count);
    for (Row& row : rows) {
        for (const ColumnInfo& column : schema.file_columns()) row.push_back(random_cell(dice, column));
    }
    return rows;
}

ExportCase random_tree_case(std::string name, Dice& dice, const Schema& schema, Growth growth,
                            std::size_t row_count) {
    std::vector<Row> rows = random_rows(dice, schema, row_count);
    FittedTree tree = RandomGrower(dice, schema, read_as_predict_does(schema, rows), growth).grow();
    return export_case(std::move(name), model_of(schema, std::move(tree)), std::move(rows));
}

// Any kind of test. A bound is a number that some row has, so that it is met exactly.
Condition random_condition(Dice& dice, const Schema& schema, const Cells& cells, ColumnId column) {
    if (dice.one_in(8)) return {.column = column, .test = Test::any};
    Condition condition{.column = column, .test = Test::range, .or_missing = dice.one_in(3)};
    const ColumnInfo& info = schema.columns[column];
    for (Code code = 0; code < info.values.size(); ++code) {
        if (dice.one_in(3)) condition.values.push_back(code);
    }
    for (std::optional<double>* bound : {&condition.above, &condition.up_to}) {
        const double number =
            info.is_numeric() ? cells.columns[column].numbers[dice.below(cells.rows)] : missing_number;
        if (number > condition.above.value_or(-HUGE_VAL) && !dice.one_in(3)) *bound = number;
    }
    if (condition.operands() == 0) return {.column = column, .test = Test::none, .or_missing = true};
    if (!info.is_numeric()) condition.test = dice.one_in(2) ? Test::none_of : Test::one_of;
    if (condition.test == Test::one_of && condition.values.size() == 1) condition.test = Test::equals;
    return condition;
}

// Each rule takes a few of the rows that reach it.
RuleList random_list(Dice& dice, const Schema& schema, const Cells& cells, std::size_t rules) {
    std::vector<Premise> premises;
    for (Buffer<RowId> left = all_rows(cells.rows); premises.size() + 1 < rules;) {
        Premise premise;
        for (ColumnId column = 0; column < schema.columns.size(); ++column) {
            if (dice.one_in(3)) premise.push_back(random_condition(dice, schema, cells, column));
        }
        const RuleList alone({premise});
        const auto fits = [&](RowId row) { return alone.route(cells, row) == 1; };
        const auto taken = static_cast<std::size_t>(std::ranges::count_if(left, fits));
        if (taken == 0 || taken > left.size() / 8) continue;
        std::erase_if(left, fits);
        premises.push_back(std::move(premise));
    }
    return RuleList(std::move(premises));
}

ExportCase random_list_case(std::string name, Dice& dice, const Schema& schema, std::size_t rules) {
    std::vector<Row> rows = random_rows(dice, schema, 500);
    Cells cells = read_as_predict_does(schema, rows);
    for (RowId row = 0; row < cells.rows; ++row)
        cells.target.codes.push_back(dice.below(schema.target.values.size()));
    FittedList list = answered(random_list(dice, schema, cells, rules), Selection(cells), {});
    return export_case(std::move(name), model_of(schema, std::move(list)), std::move(rows));
}

NumberCase random_linear_case(Dice& dice, const Schema& schema, std::size_t degree) {
    Dataset data{.schema = schema};
    data.schema.target = {.name = data.schema.target.name, .kind = ColumnKind::numeric};
    std::vector<Row> rows = random_rows(dice, schema, 300);
    const Cells cells = read_as_predict_does(data.schema, rows);

    // The fit is kept from the huge numbers, beside which no other would count, and from unseen values.
    data.cells = cells;
    for (std::size_t i = 0; i < cells.columns.size(); ++i) {
        Column& column = data.cells.columns[i];
        std::ranges::replace_if(
            column.numbers, [](double number) { return number > 1e6; }, 0.1);
        column.codes.clear();
        for (std::size_t row = 0; row < cells.columns[i].codes.size(); ++row) {
            const Code code = cells.columns[i].codes[row];
            column.codes.push_back(code < data.schema.columns[i].values.size() ? code : missing_code);
        }
    }
    for (std::size_t row = 0; row < cells.rows; ++row) data.cells.target.numbers.push_back(dice.below(1000));

    return line_case(equation_learner(data, {degree}, {}, "", {})->fit(), std::move(rows));
}

// Its bounds are near enough to be met on both sides.
Formula random_formula(Dice& dice, const Schema& schema, double intercept) {
    Formula formula{intercept};
    for (ColumnId column = 0; column < schema.columns.size(); ++column) {
        const ColumnInfo& info = schema.columns[column];
        const auto coefficient = [&] { return (dice.below(40) - 19.5) / 10; };
        if (info.is_numeric() && dice.one_in(2))
            formula.summands.push_back({{Term::Kind::power, column, 1}, coefficient(), 1 / (column + 2.0)});
        for (Code value = 0; value < info.values.size(); ++value) {
            if (dice.one_in(8))
                formula.summands.push_back({{Term::Kind::indicator, column, 0, value}, coefficient()});
        }
    }
    if (!formula.summands.empty()) formula.bounds = {intercept - 60, intercept + 60};
    return formula;
}

}  // namespace

std::optional<double> number_in(const Cell& cell, const ColumnInfo& column) {
    const std::string text(trimmed(cell.value_or("")));
    const auto quantity = parse_with_either_mark(text, column.notation.mark);
    return quantity && column.notation.takes(*quantity) ? std::optional(quantity->value) : std::nullopt;
}

bool is_boolean(const ColumnInfo& column) {
    return column.name.starts_with("is ");
}

std::optional<bool> truth_in(const Cell& cell) {
    if (!cell) return std::nullopt;
    return *cell == "on" || cell->find_first_of("tTyY1") == 0;
}

ExportCase export_case(std::string name, RuleSet model, std::vector<Row> rows) {
    const Cells cells = read_as_predict_does(model.schema, rows);
    std::vector<std::string> predictions;
    std::vector<NodeId> nodes;
    for (std::size_t row = 0; row < cells.rows; ++row) {
        nodes.push_back(model.shape.route(cells, row));
        predictions.push_back(model.class_name(nodes.back()));
    }
    return {std::move(name), std::move(model), std::move(rows), std::move(predictions), std::move(nodes)};
}

ExportCase random_case(unsigned seed, Growth growth, std::size_t row_count) {
    Dice dice(seed);
    return random_tree_case(fmt::format("seed {}", seed), dice, random_schema(dice), growth, row_count);
}

ExportCase list_case(unsigned seed, std::size_t rules) {
    Dice dice(seed);
    return random_list_case(fmt::format("list of {}", rules), dice, random_schema(dice), rules);
}

ExportCase date_case(Growth growth, std::size_t row_count) {
    Dice dice(2);
    return random_tree_case(fmt::format("{} rows of dates", row_count), dice, date_schema(), growth,
                            row_count);
}

ExportCase date_list_case() {
    Dice dice(1);
    return random_list_case("list on dates", dice, date_schema(), 25);
}

ExportCase boolean_case(Growth growth, std::size_t row_count) {
    Dice dice(1);
    return random_tree_case(fmt::format("{} rows of booleans", row_count), dice, boolean_schema(), growth,
                            row_count);
}

ExportCase twin_values_case() {
    Dice dice(1);
    return random_tree_case("twin values", dice, twin_values_schema(), Growth::balanced, 200);
}

ExportCase deepest_case() {
    ClassTreeBuilder builder;
    std::vector<Row> rows{{std::nullopt}};
    for (RowCount x = 0; x <= limits::tree_depth; ++x) {
        const RowCount left = limits::tree_depth + 1 - x;
        const RowCount odd = (left + x % 2) / 2;
        if (left > 1) {
            builder.add(std::vector<ClassCount>{{0, left - odd}, {1, odd}},
                        Split{.kind = SplitKind::threshold, .threshold = x + 0.5});
        }
        builder.add(std::vector<ClassCount>{{x % 2, 1}}, std::nullopt);
        if (x % 37 == 0 || left == 1) rows.push_back({std::to_string(x)});
    }
    return export_case("deepest", model_of(number_schema(), std::move(builder).finish()), std::move(rows));
}

ExportCase one_leaf_case() {
    ClassTreeBuilder builder;
    builder.add(std::vector<ClassCount>{{1, 1}}, std::nullopt);
    return export_case("one leaf", model_of(number_schema(), std::move(builder).finish()),
                       {{"4"}, {std::nullopt}});
}

const std::vector<ExportCase>& export_cases() {
    static const std::vector<ExportCase> cases{random_case(1, Growth::bushy),
                                               random_case(2, Growth::bushy),
                                               random_case(3, Growth::bushy),
                                               random_case(4, Growth::lopsided),
                                               random_case(5, Growth::balanced, 3500),
                                               deepest_case(),
                                               one_leaf_case(),
                                               twin_values_case(),
                                               list_case(7, 40),
                                               list_case(8, 1),
                                               date_case(Growth::balanced, 300),
                                               date_case(Growth::lopsided, 200),
                                               date_list_case()};
    return cases;
}

NumberCase line_case(RuleSet model, std::vector<Row> rows) {
    const Cells cells = read_as_predict_does(model.schema, rows);
    NumberCase example{std::move(model), std::move(rows)};
    for (std::size_t row = 0; row < cells.rows; ++row)
        example.estimates.push_back(example.model.linear.value().predictor.estimate(cells, row));
    return example;
}

NumberCase linear_case(unsigned seed, std::size_t degree) {
    Dice dice(seed);
    return random_linear_case(dice, random_schema(dice), degree);
}

NumberCase linear_date_case() {
    Dice dice(1);
    return random_linear_case(dice, date_schema(), 2);
}

NumberCase linear_boolean_case() {
    Dice dice(1);
    return random_linear_case(dice, boolean_schema(), 1);
}

NumberCase linear_twin_values_case() {
    Dice dice(1);
    return random_linear_case(dice, twin_values_schema(), 1);
}

NumberCase number_case(const ExportCase& classifier, Leaves leaves) {
    Dice dice(1);
    const Tree& shape = classifier.model.shape.tree();
    Schema schema = classifier.model.schema;
    schema.target = {.name = schema.target.name, .kind = ColumnKind::numeric};
    Answers answers(leaves);
    for (NodeId node = 0; node < shape.size(); ++node) {
        NumberAnswer answer{{1, 1}, dice.below(2000) / 8.0 - 100, 1};
        if (leaves == Leaves::linear) answer.formula = random_formula(dice, schema, answer.mean);
        answers.add(std::move(answer));
    }

    NumberCase example{model_of(schema, FittedTree{shape, std::move(answers)}), classifier.rows};
    const Cells cells = read_as_predict_does(schema, example.rows);
    for (std::size_t row = 0; row < cells.rows; ++row)
        example.estimates.push_back(example.model.estimate(classifier.nodes[row], cells, row));
    return example;
}

namespace {

// Trained on the list's own rows, with a target at random.
RuleSet random_card(const ExportCase& list, const Schema& schema, int decimals, std::size_t most_points) {
    Dice dice(1);
    const std::span<const Premise> premises = list.model.shape.premises();
    Points points{.base = 3, .decimals = decimals};
    for (std::size_t rule = 0; rule < premises.size(); ++rule)
        points.by_rule.push_back(static_cast<double>(dice.below(2 * most_points)) -
                                 static_cast<double>(most_points));
    Cells cells = read_as_predict_does(schema, list.rows);
    cells.target = {};
    for (const double total : totals_of(premises, points, Selection(cells))) {
        if (schema.target.is_numeric()) cells.target.numbers.push_back(total);
        if (!schema.target.is_numeric()) cells.target.codes.push_back(total + dice.below(9) > 8 ? 1 : 0);
    }
    const Selection rows(cells);
    RuleSet model = scorecard_model(schema, {premises.begin(), premises.end()}, points, rows,
                                    schema.target.is_numeric() ? Objective() : Objective{.positive = 1}, {});
    add_rule_statistics(model, rows);
    return model;
}

}  // namespace

ExportCase card_case(const ExportCase& list, int decimals) {
    Schema schema = list.model.schema;
    schema.target.values = {"it's \"no\"", "<yes>"};
    return export_case("points of " + list.name, random_card(list, schema, decimals, 6), list.rows);
}

NumberCase number_card_case(const ExportCase& list, int decimals) {
    Schema schema = list.model.schema;
    schema.target = {.name = schema.target.name, .kind = ColumnKind::numeric};
    NumberCase example{random_card(list, schema, decimals, 1'000'000'000), list.rows};
    const Cells cells = read_as_predict_does(schema, example.rows);
    for (std::size_t row = 0; row < cells.rows; ++row)
        example.estimates.push_back(
            example.model.estimate(example.model.shape.route(cells, row), cells, row));
    return example;
}

}  // namespace id3::test

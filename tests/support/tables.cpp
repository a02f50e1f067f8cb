#include "support/tables.hpp"

#include <fmt/format.h>

#include <random>
#include <sstream>

#include "api/internals.hpp"
#include "learn/grow/grow.hpp"
#include "read/load.hpp"
#include "support/scratch.hpp"

namespace id3::test {

std::string random_csv(unsigned seed, const TableShape& shape) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    const unsigned columns = shape.categorical_columns + shape.numeric_columns;
    std::vector<bool> is_numeric(columns);
    for (unsigned left = shape.numeric_columns; left > 0;) {
        const unsigned column = below(columns);
        left -= is_numeric[column] ? 0 : 1;
        is_numeric[column] = true;
    }

    std::string csv;
    for (unsigned column = 0; column < columns; ++column) csv += fmt::format("x{},", column);
    csv += "y\n";
    for (std::size_t row = 0; row < shape.rows; ++row) {
        unsigned signal = 0;
        for (unsigned column = 0; column < columns; ++column) {
            const unsigned limit = is_numeric[column] ? shape.numbers : shape.values;
            const unsigned draw = below(limit);
            const bool is_missing = row > 1 && below(100) < shape.missing_percent;
            if (column < 2) signal += is_missing ? column : 3 * draw / limit;
            if (!is_missing)
                csv += is_numeric[column] ? fmt::format("{}", draw / 4.0 - 3) : fmt::format("v{}", draw);
            csv += ',';
        }
        csv += fmt::format("k{}\n", below(4) == 0 ? below(shape.classes) : signal % shape.classes);
    }
    return csv;
}

TableShape small_shape(unsigned seed) {
    return {.rows = 12 + seed * 7 % 90,
            .categorical_columns = seed % 4,
            .values = 2 + seed % 3,
            .numeric_columns = 1 + seed / 4 % 3,
            .numbers = 3 + seed % 5 * 8,
            .classes = 2 + seed / 2 % 3,
            .missing_percent = seed % 3 * 15};
}

std::string with_column(const std::string& csv, const std::string& name,
                        const std::function<std::string()>& next_cell) {
    std::string result;
    std::istringstream lines(csv);
    for (std::string line; std::getline(lines, line);)
        result += fmt::format("{},{}\n", line, result.empty() ? name : next_cell());
    return result;
}

Pivot pivot_of(const std::string& csv, unsigned seed, unsigned most_copies) {
    std::mt19937 random(seed);
    std::vector<unsigned> copies;
    Pivot pivot{with_column(
        csv, "n", [&] { return std::to_string(copies.emplace_back(random() % (most_copies + 1))); })};
    std::istringstream lines(csv);
    std::getline(lines, pivot.repeated);
    pivot.repeated += '\n';
    for (const unsigned count : copies) {
        std::string line;
        std::getline(lines, line);
        for (unsigned copy = 0; copy < count; ++copy) pivot.repeated += line + '\n';
    }
    return pivot;
}

std::string with_weights(const std::string& csv, unsigned seed, double unit) {
    std::mt19937 random(seed);
    return with_column(csv, "w",
                       [&] { return fmt::format("{}", unit * static_cast<double>(1 + random() % 6)); });
}

std::string with_numeric_target(const std::string& csv, double origin, double step) {
    std::string result;
    std::istringstream lines(csv);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t label = line.rfind('k');
        result += result.empty() ? line + '\n'
                                 : fmt::format("{}{}\n", line.substr(0, label),
                                               origin + step * std::stoi(line.substr(label + 1)));
    }
    return result;
}

Dataset dataset_of(const std::string& csv, const TableOptions& options) {
    const Scratch scratch;
    return load_dataset(scratch.write("table.csv", csv), options, {});
}

std::string shown_model(const RuleSet& model, const RenderOptions& options) {
    std::ostringstream out;
    show(out, Internals::wrap(model), options);
    return out.str();
}

FittedTree grown(const Dataset& data, const GrowOptions& options) {
    return grow_tree(Features(data), Selection(data.cells), options).tree;
}

FittedList answered(RuleList list, const Selection& selection, const Objective& objective) {
    std::vector<Buffer<RowId>> by_rule(list.size());
    for (const RowId row : selection.rows()) by_rule[list.route(selection.cells(), row)].push_back(row);
    Answers answers(objective);
    answers.add_decided(count_classes(selection, selection.rows()), std::nullopt);
    for (AnswerId rule = 1; rule < list.size(); ++rule)
        answers.add_decided(count_classes(selection, by_rule[rule]), overall_answer);
    return {std::move(list), std::move(answers)};
}

}  // namespace id3::test

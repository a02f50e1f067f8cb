// Models with rows to try them on, and what `predict` answers for each row.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/rule_set.hpp"

namespace id3::test {

using Cell = std::optional<std::string>;  // none is the language's own NULL
using Row = std::vector<Cell>;            // a cell for each column of the schema's file

struct ExportCase {
    std::string name{};
    RuleSet model{};
    std::vector<Row> rows{};
    std::vector<std::string> predictions{};
    std::vector<NodeId> nodes{};  // that answer
};

// The cell as a typed column would hold it.
std::optional<double> number_in(const Cell& cell, const ColumnInfo& column);

// Whether a typed table would give the column the type boolean, and the cell as it would then be held.
bool is_boolean(const ColumnInfo& column);
std::optional<bool> truth_in(const Cell& cell);

// Reads the rows and routes them as `predict` does.
ExportCase export_case(std::string name, RuleSet model, std::vector<Row> rows);

enum class Growth {
    bushy,     // five levels at most
    lopsided,  // a hundred levels or more
    balanced,  // nearly a rule for each row
};

// Every kind of split, on columns with hostile names, values and missing markers.
ExportCase random_case(unsigned seed, Growth growth, std::size_t row_count = 500);

// A rule list with every kind of condition, on such columns.
ExportCase list_case(unsigned seed, std::size_t rules);

// Columns of true and false in every spelling, one of them numeric.
ExportCase boolean_case(Growth growth, std::size_t row_count);

// Values that differ only in letter case, from one another or from a missing marker.
ExportCase twin_values_case();

// Dates in every form of ISO 8601, with impossible and missing ones, tested by each of their parts.
ExportCase date_case(Growth growth, std::size_t row_count);
ExportCase date_list_case();

// The class is the parity of x, so that each level splits off one row.
ExportCase deepest_case();

ExportCase one_leaf_case();

// All of the above: what every export must get right.
const std::vector<ExportCase>& export_cases();

struct NumberCase {
    RuleSet model{};
    std::vector<Row> rows{};
    std::vector<double> estimates{};
};

// Reads the rows as `predict` does, for a linear model.
NumberCase line_case(RuleSet model, std::vector<Row> rows);

// A polynomial fitted to noise, on columns as hostile as those of random_case.
NumberCase linear_case(unsigned seed, std::size_t degree);

// The columns of date_case, of boolean_case and of twin_values_case.
NumberCase linear_date_case();
NumberCase linear_boolean_case();
NumberCase linear_twin_values_case();

// The same shape and rows, with a random mean or formula at every node.
NumberCase number_case(const ExportCase& classifier, Leaves leaves);

// The rules of a list and its rows, with random points of so many decimals.
ExportCase card_case(const ExportCase& list, int decimals);
NumberCase number_card_case(const ExportCase& list, int decimals);

}  // namespace id3::test

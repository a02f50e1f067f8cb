// The limits that docs/input.md and docs/model-format.md state. Each is checked where the input arrives.
#pragma once

#include <cstddef>

#include <id3/options.hpp>

namespace id3::limits {

constexpr std::size_t record_bytes = std::size_t{16} << 20;
constexpr std::size_t columns = 100'000;
constexpr std::size_t rows = 1'000'000'000;  // with every copy counted
constexpr double total_weight = 1e308;
constexpr double weight_ratio =
    1e250;  // of the largest to the smallest, so that shares and lifts stay in range
constexpr double shown_weight = 1e250;  // the mean, or one over it, where the steps are shown
constexpr double cost = 1e15;
constexpr std::size_t classes = 10'000;
constexpr std::size_t by_values = 1'000;             // of the column by which an evaluation is broken down
constexpr std::size_t tree_depth = 1'000;            // which also makes recursion over a tree safe
constexpr std::size_t list_rules = 50'000;           // a row may have to try them all
constexpr std::size_t rule_conditions = tree_depth;  // in a list, which may be a tree that was written out
constexpr std::size_t learned_rules = 1'000;         // of a list
constexpr std::size_t learned_conditions = 32;       // of one rule of such a list
constexpr std::size_t values_in_a_rule = 20;         // as it is printed; a longer list always gets a name
constexpr std::size_t formula_depth = 50;            // of a tree with formulas, whose exports are nested ifs
constexpr std::size_t formula_terms = 64;
constexpr std::size_t terms = 2'000;  // of a linear model, whose fit needs memory for their square
constexpr std::size_t degree = highest_degree;
constexpr std::size_t report_rules = 10'000;       // beyond which a browser takes many seconds over the page
constexpr std::size_t ordered_pairs = 50'000'000;  // of rules, whose order a monotone tree must keep

// Of packed files and workbooks.
constexpr std::size_t packing_layers = 4;  // a workbook in a tar archive in gzip has three
// What must be in memory at once may unpack to this many times the file's size, or else to `held_bytes`.
constexpr std::size_t held_ratio = 100;
constexpr std::size_t held_bytes = std::size_t{64} << 20;
constexpr std::size_t sheet_rows = 1'048'576;  // as in Excel
constexpr std::size_t sheet_columns = 16'384;  // likewise
constexpr std::size_t sheet_cells = 1'000'000'000;
constexpr std::size_t xml_nesting = 100;

// Of a scorecard.
constexpr std::size_t card_rules = 1'000;
constexpr std::size_t learned_points = 50;       // the rules whose points the rows decide
constexpr std::size_t class_totals = 10'000;     // each has an answer of its own
constexpr std::size_t class_shares = 1'000'000;  // of those answers together
constexpr double class_points = 1e9;             // which fits an integer in any SQL engine

// Of the rule language.
constexpr std::size_t rule_file_bytes = std::size_t{32} << 20;
constexpr std::size_t nested_brackets = 32;
constexpr std::size_t rule_operands = 2'000'000;  // comparisons, terms and listed values
constexpr std::size_t alternatives = 1'000;       // of one rule, once each OR is multiplied out
constexpr std::size_t expanded_operands = 10 * rule_operands;

constexpr std::size_t model_nesting = 16;
// Of a pipe, which may never end, and of a file that does not start as a model. A saved file has no limit.
constexpr std::size_t unverified_model_bytes = std::size_t{1} << 30;

}  // namespace id3::limits

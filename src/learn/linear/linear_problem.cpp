#include "learn/linear/linear_problem.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "model/class_counts.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

Encoding numeric_encoding(const ColumnInfo& info, std::span<const double> numbers, const Selection& rows) {
    WideFloat sum = 0;  // which cannot overflow
    WideFloat filled = 0;
    Extent extent;
    for (const RowId row : rows.rows()) {
        const double number = numbers[row];
        if (std::isnan(number)) continue;
        const WideFloat weight = rows.amount_of(row).weight;
        sum += weight * number;
        filled += weight;
        extent.include(number);
    }
    if (filled == 0) return {};
    const auto [least, most] = extent;
    if (least == most) return {.scaling = {.mean = least}, .extent = extent};
    if (!std::isfinite(most - least)) {
        throw data_error("the numbers in {} lie too far apart to subtract; write them in a larger unit",
                         in_quotes(info.name));
    }
    const double mean = std::clamp(static_cast<double>(sum / filled), least, most);
    const double reach = std::max({most - mean, mean - least, std::numeric_limits<double>::min()});
    return {.scaling = {mean, std::ldexp(1.0, std::ilogb(reach))}, .extent = extent};
}

// The reference level of a category is its commonest value, which a missing cell then counts as. A tie goes
// to the first in sort order.
Code reference_of(const ColumnInfo& info, const Codes& codes, const Selection& rows) {
    std::vector<ClassCount> counts(info.values.size());
    for (Code code = 0; code < counts.size(); ++code) counts[code].label = code;
    codes.with_reader([&](const auto& code_at) {
        for (const RowId row : rows.rows()) {
            if (const Code code = code_at(row); code != missing_code)
                counts[code].weight += rows.amount_of(row).weight;
        }
    });
    return majority(counts);
}

Design design_of(const Dataset& data, const Selection& rows, std::size_t degree) {
    // A date counts as its days, and not by its parts.
    const std::span<const ColumnInfo> columns = data.schema.file_columns();
    Design design{std::vector<Encoding>(columns.size()), {Term{}}};
    tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t i) {
        if (columns[i].is_numeric()) {
            design.encodings[i] = numeric_encoding(columns[i], data.cells.columns[i].numbers, rows);
        } else {
            design.encodings[i].reference = reference_of(columns[i], data.cells.columns[i].codes, rows);
        }
    });
    for (ColumnId column = 0; column < columns.size(); ++column) {
        if (data.is_time(column)) continue;
        for (std::size_t power = 1; columns[column].is_numeric() && power <= degree; ++power)
            design.terms.push_back({.kind = Term::Kind::power, .column = column, .power = power});
        for (Code value = 0; value < columns[column].values.size(); ++value) {
            if (value != design.encodings[column].reference)
                design.terms.push_back({.kind = Term::Kind::indicator, .column = column, .value = value});
        }
    }
    return design;
}

void fill_scaled(std::span<double> into, std::span<const double> numbers, Rows rows, Scaling scaling) {
    std::ranges::transform(rows, into.begin(), [=](RowId row) { return scaling(numbers[row]); });
}

void fill_terms(MatrixBlock block, const Design& design, const Cells& cells, Rows rows) {
    std::ranges::fill(block.column(0), 1.0);
    for (std::size_t i = 1; i < design.terms.size(); ++i) {
        const Term& term = design.terms[i];
        const Column& column = cells.columns[term.column];
        const std::span<double> into = block.column(i);
        if (term.kind == Term::Kind::indicator) {
            column.codes.with_reader([&](const auto& code_at) {
                std::ranges::transform(rows, into.begin(),
                                       [&](RowId row) { return code_at(row) == term.value ? 1.0 : 0.0; });
            });
        } else if (term.power == 1) {
            fill_scaled(into, column.numbers, rows, design.scaling_of(term));
        } else {
            std::ranges::transform(block.column(i - 1), block.column(i + 1 - term.power), into.begin(),
                                   std::multiplies{});
        }
    }
}

void multiply_rows(MatrixBlock block, std::size_t columns, Rows rows, const RowFactor& factor_of) {
    std::vector<double> factors(rows.size());
    std::ranges::transform(rows, factors.begin(), factor_of);
    for (std::size_t i = 0; i < columns; ++i)
        std::ranges::transform(block.column(i), factors, block.column(i).begin(), std::multiplies{});
}

// The share of a scaled column that may be mere rounding. Spreadsheets write 15 digits, and centring uses up
// those that all the cells share. The cap spares exact numbers far from zero, such as timestamps.
double uncertainty_of(const Design& design, const Term& term) {
    constexpr double least = 1e-12;
    if (term.kind != Term::Kind::power) return least;
    const auto [mean, scale] = design.scaling_of(term);
    return std::clamp(1e-14 * std::abs(mean) / scale, least, 1e-6);
}

// The category with the most values, if it has enough for treating them as groups to be faster.
std::optional<ColumnId> wide_category(const Schema& schema) {
    constexpr std::size_t min_values = 32;
    const auto values_of = [](const ColumnInfo& column) { return column.values.size(); };
    const std::span<const ColumnInfo> columns = schema.file_columns();
    const auto widest = std::ranges::max_element(columns, {}, values_of);
    if (widest == columns.end() || values_of(*widest) < min_values) return std::nullopt;
    return static_cast<ColumnId>(widest - columns.begin());
}

bool is_value_of(const Term& term, ColumnId column) {
    return term.kind == Term::Kind::indicator && term.column == column;
}

// Takes the column's values that none of the rows has out of the design.
std::vector<Term> take_absent_values(Design& design, const Dataset& data, ColumnId column, Rows rows) {
    std::vector<bool> is_present(data.schema.columns[column].values.size());
    for (const RowId row : rows) {
        if (const Code code = data.cells.columns[column].codes[row]; code != missing_code)
            is_present[code] = true;
    }
    const auto is_absent = [&](const Term& term) {
        return is_value_of(term, column) && !is_present[term.value];
    };
    std::vector<Term> absent;
    std::ranges::copy_if(design.terms, std::back_inserter(absent), is_absent);
    std::erase_if(design.terms, is_absent);
    return absent;
}

// For each row, the index of its value among `values`, or values.size() if it has no term.
std::vector<std::uint32_t> groups_of_rows(std::span<const Term> values, const Cells& cells, Rows rows) {
    std::vector<std::uint32_t> groups(rows.size());
    std::ranges::transform(rows, groups.begin(),
                           [&](RowId row) { return place_of_value(values, cells, row); });
    return groups;
}

}  // namespace

std::size_t place_of_value(std::span<const Term> values, const Cells& cells, std::size_t row) {
    const Code code = cells.columns[values.front().column].codes[row];
    const auto found = std::ranges::lower_bound(values, code, {}, &Term::value);
    return found != values.end() && found->value == code ? static_cast<std::size_t>(found - values.begin())
                                                         : values.size();
}

std::vector<double> Solution::in_solver_order(std::vector<double> by_term) const {
    std::rotate(by_term.data(), by_term.data() + groups.first, by_term.data() + groups.first + groups.count);
    return by_term;
}

std::vector<double> Solution::in_term_order(std::vector<double> as_solved) const {
    std::rotate(as_solved.data(), as_solved.data() + groups.count,
                as_solved.data() + groups.first + groups.count);
    return as_solved;
}

std::size_t count_terms(const Dataset& data, std::size_t degree) {
    std::size_t terms = 1;
    for (ColumnId id = 0; const ColumnInfo& column : data.schema.file_columns()) {
        if (!data.is_time(id++)) terms += column.is_numeric() ? degree : column.values.size() - 1;
    }
    return terms;
}

LinearProblem::LinearProblem(const Dataset& data, const Selection& rows, std::size_t degree,
                             const Feedback& feedback)
    : target_(numeric_encoding(data.schema.target, data.cells.target.numbers, rows).scaling),
      design_(design_of(data, rows, degree)) {
    if (const auto wide = wide_category(data.schema)) {
        absent_ = take_absent_values(design_, data, *wide, rows.rows());
        const auto is_group = [&](const Term& term) { return is_value_of(term, *wide); };
        groups_ = {
            static_cast<std::size_t>(std::ranges::find_if(design_.terms, is_group) - design_.terms.begin()),
            static_cast<std::size_t>(std::ranges::count_if(design_.terms, is_group))};
    }
    // Weighted squares are the plain squares of rows that were multiplied by the roots of their weights.
    const RowFactor root_of_weight = [&](RowId row) { return std::sqrt(rows.scaled_weight(row)); };
    triangle_ = factorised(rows, rows.is_plain() ? RowFactor() : root_of_weight, feedback);
}

TriangularFactor LinearProblem::factorised(const Selection& rows, const RowFactor& factor_of,
                                           const Feedback& feedback) const {
    const Cells& cells = rows.cells();
    const auto values = std::span(design_.terms).subspan(groups_.first, groups_.count);
    Design dense = design_;
    if (!values.empty())
        std::erase_if(dense.terms,
                      [&](const Term& term) { return is_value_of(term, values.front().column); });
    const std::size_t terms = dense.terms.size();
    const FillBlock fill = [&](std::size_t first_row, MatrixBlock block) {
        feedback.throw_if_stopped();
        const Rows part = rows.rows().subspan(first_row, block.rows);
        fill_terms(block, dense, cells, part);
        fill_scaled(block.column(terms), cells.target.numbers, part, target_);
        if (factor_of) multiply_rows(block, terms + 1, part, factor_of);
        feedback.advance(values.empty() ? block.rows : block.rows / 2);  // groups take two passes
    };
    if (values.empty()) return triangle_of(rows.rows().size(), terms + 1, fill);
    return triangle_with_groups(groups_of_rows(values, cells, rows.rows()), values.size(), terms + 1, fill);
}

std::size_t LinearProblem::column_of(const Term& term) const {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(design_.terms, term) - design_.terms.begin());
    if (place >= groups_.first + groups_.count) return place;
    return place < groups_.first ? groups_.count + place : place - groups_.first;
}

Solution LinearProblem::solve(std::size_t degree) const {
    std::optional<Solution> solution = solve_with(triangle_, groups_, degree);
    if (!solution) solution = solve_with(with_diagonal_moved(triangle_, groups_.first), {}, degree);
    solution.value().dropped.insert(solution->dropped.end(), absent_.begin(), absent_.end());
    return std::move(*solution);
}

// Of terms that are linearly dependent, the last must be dropped. The solver takes the groups first, so if it
// refuses a term that precedes them, this returns nothing and the caller solves in the plain order.
std::optional<Solution> LinearProblem::solve_with(TriangularFactor triangle, GroupTerms groups,
                                                  std::size_t degree) const {
    Solution solution{{.encodings = design_.encodings}, {}, LeastSquares(std::move(triangle))};
    for (std::size_t i = 0; i < design_.terms.size(); ++i) {
        const Term& term = design_.terms[i];
        // A centred power multiplies out into all the lower ones, so it cannot stay without them.
        const bool lacks_lower_power =
            term.power > 1 && !solution.dropped.empty() && solution.dropped.back().column == term.column;
        if (term.power > degree || lacks_lower_power) continue;
        const bool is_before_groups = groups.count > 0 && i < groups.first;
        const bool is_group = i >= groups.first && i < groups.first + groups.count;
        if (is_group && i == groups.first) solution.groups = {solution.design.terms.size(), groups.count};
        const std::size_t column = is_before_groups ? groups.count + i : i;
        const bool is_kept = is_group || solution.solver.admit(column, uncertainty_of(design_, term));
        const auto is_zero = [](double entry) { return entry == 0; };
        if (!is_kept && is_before_groups && !std::ranges::all_of(triangle_.column(column), is_zero))
            return std::nullopt;
        (is_kept ? solution.design.terms : solution.dropped).push_back(term);
    }
    return solution;
}

std::vector<double> LinearProblem::scaled_coefficients_of(const Solution& solution) const {
    std::vector<double> coefficients = solution.in_term_order(solution.solver.coefficients());
    for (double& coefficient : coefficients) coefficient *= target_.scale;
    coefficients.front() += target_.mean;
    return coefficients;
}

}  // namespace id3

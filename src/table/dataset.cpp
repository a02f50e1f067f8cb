#include "table/dataset.hpp"

#include <numeric>

#include "table/threads.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

Codes recoded(const Codes& codes, std::span<const Code> new_code) {
    Codes result;
    for (std::size_t row = 0; row < codes.size(); ++row)
        result.push_back(codes[row] == missing_code ? missing_code : new_code[codes[row]]);
    return result;
}

void forget_unseen_values(ColumnInfo& info, Codes& kept, Codes& held_out) {
    if (info.is_ordered || info.date) return;  // their values are known without being seen
    std::vector<bool> is_seen(info.values.size());
    for (std::size_t row = 0; row < kept.size(); ++row) {
        if (kept[row] != missing_code) is_seen[kept[row]] = true;
    }
    // A column must keep some value, even if all its training cells are missing.
    const auto seen = static_cast<Code>(std::ranges::count(is_seen, true));
    if (seen == 0 || seen == info.values.size()) return;

    std::vector<std::string> values;
    std::vector<Code> new_code(info.values.size(), seen);
    for (Code code = 0; code < info.values.size(); ++code) {
        if (!is_seen[code]) continue;
        new_code[code] = static_cast<Code>(values.size());
        values.push_back(std::move(info.values[code]));
    }
    info.values = std::move(values);
    kept = recoded(kept, new_code);
    held_out = recoded(held_out, new_code);
}

}  // namespace

double share_of(Amount part, Amount whole) {
    constexpr int digits = 12;
    constexpr double least_share = 1e-300;
    constexpr double most_share = 0.999'999'999'999;
    const double of_rows = static_cast<double>(part.rows) / static_cast<double>(whole.rows);
    const double of_weight = part.weight / whole.weight;
    if (std::abs(of_weight - of_rows) <= 1e-12 * of_rows) return of_rows;
    const double scale = std::pow(10, std::min(digits - std::ceil(std::log10(of_weight)), 300.0));
    const double share = std::round(of_weight * scale) / scale;
    return part.rows > 0 && part.rows < whole.rows ? std::clamp(share, least_share, most_share) : share;
}

void Column::append_rows(const Column& from, Rows rows) {
    append_items(numbers, from.numbers, rows);
    append_items(clock_times, from.clock_times, rows);
    codes.append_rows(from.codes, rows);
}

void Cells::append_rows(const Cells& from, Rows chosen) {
    columns.resize(from.columns.size());
    for_each_part(columns.size(), columns.size() * chosen.size(),
                  [&](std::size_t i) { columns[i].append_rows(from.columns[i], chosen); });
    target.append_rows(from.target, chosen);
    rows += chosen.size();
    append_items(copies, from.copies, chosen);
    append_items(weights, from.weights, chosen);
    append_items(groups, from.groups, chosen);
    append_items(times, from.times, chosen);
}

void Cells::append_amounts(const Cells& from) {
    rows += from.rows;
    copies.insert(copies.end(), from.copies.begin(), from.copies.end());
    weights.insert(weights.end(), from.weights.begin(), from.weights.end());
}

Amount Cells::amount() const {
    if (!weights.empty())
        return {rows, static_cast<double>(std::accumulate(weights.begin(), weights.end(), WideFloat{0}))};
    const std::size_t all =
        copies.empty() ? rows : std::accumulate(copies.begin(), copies.end(), std::size_t{0});
    return {all, static_cast<double>(all)};
}

void Dataset::remove_column(ColumnId column) {
    schema.columns.erase(schema.columns.begin() + column);
    cells.columns.erase(cells.columns.begin() + column);
    std::erase(row_counters, column);
    for (ColumnId& counter : row_counters) counter -= counter > column ? 1 : 0;
}

void forget_unseen_values(Dataset& training, Cells& others) {
    for (ColumnId column = 0; column < training.schema.columns.size(); ++column)
        forget_unseen_values(training.schema.columns[column], training.cells.columns[column].codes,
                             others.columns[column].codes);
}

Buffer<RowId> all_rows(std::size_t count) {
    Buffer<RowId> rows(count);
    std::iota(rows.begin(), rows.end(), RowId{0});
    return rows;
}

}  // namespace id3

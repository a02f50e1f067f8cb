#include "table/dataset.hpp"

#include <numeric>

namespace id3 {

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
    if (!from.numbers.empty()) {
        for (const RowId row : rows) numbers.push_back(from.numbers[row]);
    } else if (from.codes.size() > 0) {
        for (const RowId row : rows) codes.push_back(from.codes[row]);
    }
}

void Cells::append_rows(const Cells& from, Rows chosen) {
    columns.resize(from.columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i].append_rows(from.columns[i], chosen);
    target.append_rows(from.target, chosen);
    rows += chosen.size();
    for (const RowId row : from.copies.empty() ? Rows() : chosen) copies.push_back(from.copies[row]);
    for (const RowId row : from.weights.empty() ? Rows() : chosen) weights.push_back(from.weights[row]);
}

void Cells::append_amounts(const Cells& from) {
    rows += from.rows;
    copies.insert(copies.end(), from.copies.begin(), from.copies.end());
    weights.insert(weights.end(), from.weights.begin(), from.weights.end());
}

Amount Cells::amount() const {
    if (!weights.empty())
        return {rows, static_cast<double>(std::accumulate(weights.begin(), weights.end(), 0.0L))};
    const std::size_t all =
        copies.empty() ? rows : std::accumulate(copies.begin(), copies.end(), std::size_t{0});
    return {all, static_cast<double>(all)};
}

Buffer<RowId> all_rows(std::size_t count) {
    Buffer<RowId> rows(count);
    std::iota(rows.begin(), rows.end(), RowId{0});
    return rows;
}

}  // namespace id3

#include "evaluate/holdout.hpp"

#include <algorithm>

#include "evaluate/draw.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Rounding the running total keeps the classes' parts from adding up to more or less than the share.
std::vector<std::size_t> parts_of(std::vector<std::size_t> class_rows, double share) {
    std::size_t before = 0;
    std::size_t taken = 0;
    for (std::size_t& rows : class_rows) {
        before += rows;
        const auto due = static_cast<std::size_t>(std::llround(share * static_cast<double>(before)));
        rows = std::min(due - taken, rows - 1);
        taken += rows;
    }
    return class_rows;
}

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

Holdout hold_out(const Dataset& whole, double share, std::uint64_t seed) {
    const Selection all(whole.cells);
    const Fold fold = draw_rows(all, parts_of(rows_by_class(all), share), seed);
    if (fold.test.size() == 0) {
        throw data_error("{} sets none of the {} aside; give a larger share, or use {}", option::holdout,
                         count_of(all.size(), "row"), option::folds);
    }
    Cells held_out = fold.test.copied();
    Dataset data{whole.schema, fold.train.copied(), whole.row_counters, whole.left_out};
    for (ColumnId column = 0; column < data.schema.columns.size(); ++column) {
        forget_unseen_values(data.schema.columns[column], data.cells.columns[column].codes,
                             held_out.columns[column].codes);
    }
    return {std::move(data), std::move(held_out)};
}

}  // namespace id3

#include "model/file/bins_file.hpp"

#include <algorithm>
#include <set>

namespace id3 {
namespace {

std::vector<std::vector<Code>> read_sets(const Json& json, const ColumnInfo& column) {
    std::vector<std::vector<Code>> sets;
    std::set<Code> listed;
    for (const Json& items : array_of(json, "sets")) {
        require(items.is_array() && !items.empty(), "a bin has no values");
        std::vector<Code>& set = sets.emplace_back();
        for (const Json& item : items) {
            set.push_back(whole_number_below(item, column.values.size(), "sets"));
            require(listed.insert(set.back()).second, "a value is in two bins");
        }
        std::ranges::sort(set);
    }
    return sets;
}

}  // namespace

void write_bins(JsonWriter& json, std::span<const ColumnBins> all) {
    if (all.empty()) return;
    json.key("bins").array([&] {
        for (const ColumnBins& bins : all) {
            json.object([&] {
                json.field("column", bins.column);
                if (!bins.cuts.empty()) json.field("cuts", bins.cuts);
                if (!bins.sets.empty()) json.field("sets", bins.sets);
                json.field("shares", bins.shares);
            });
        }
    });
}

std::vector<ColumnBins> read_bins(const Json& json, const RuleSet& model) {
    if (!json.contains("bins")) return {};
    const std::vector<ColumnId> tested = model.shape.tested_columns();
    std::vector<ColumnBins> all;
    for (const Json& item : array_of(json, "bins")) {
        ColumnBins bins{whole_number_below(field_of(item, "column"), model.schema.columns.size(), "column")};
        const ColumnInfo& column = model.schema.columns[bins.column];
        require(std::ranges::binary_search(tested, bins.column),
                "it has bins for a column that it does not test");
        if (column.is_numeric() && item.contains("cuts")) bins.cuts = numbers_of(item, "cuts");
        if (item.contains("sets")) bins.sets = read_sets(item, column);
        bins.shares = numbers_of(item, "shares");
        require(std::ranges::is_sorted(bins.cuts), "the cuts of its bins are out of order");
        require(bins.shares.size() == bins.size() && bins.size() <= ColumnBins::most_bounds + 2 &&
                    std::ranges::all_of(bins.shares, [](double share) { return share >= 0 && share <= 1; }),
                "its bins and their shares do not match");
        all.push_back(std::move(bins));
    }
    return all;
}

}  // namespace id3

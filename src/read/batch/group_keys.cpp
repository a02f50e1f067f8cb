#include "read/batch/group_keys.hpp"

#include "table/column_names.hpp"
#include "table/groups.hpp"
#include "table/number_patterns.hpp"
#include "text/amount.hpp"

namespace id3 {

void append_group_keys(const BatchColumn& column, const MissingMarkers& missing, Buffer<GroupKey>& keys) {
    for (const double number : column.numbers) keys.push_back(group_key_of(number));
    if (!column.numbers.empty()) return;
    std::vector<GroupKey> by_value;
    by_value.reserve(column.dictionary.size());
    for (const DictionaryEntry& entry : column.dictionary)
        by_value.push_back(group_key_of(entry.value, missing));
    for (const std::uint32_t value : column.keys) keys.push_back(by_value[value]);
}

bool could_hold_identifiers(const SourceSchema& source, std::size_t position) {
    constexpr std::size_t most_bytes = 80;
    const auto rules_it_out = [&](const SourceSchema::Row& row) {
        const std::optional<Quantity> quantity = parse_with_either_mark(row[position], DecimalMark::point);
        const bool is_amount = quantity && quantity->form != Quantity::Form::suffixed &&
                               (!quantity->unit.empty() || !is_whole(quantity->value));
        return is_amount || row[position].size() > most_bytes || row[position] == uncalculated_cell;
    };
    const CellType cells = source.header[position].cells;
    return (cells == CellType::text || cells == CellType::category || cells == CellType::number) &&
           (is_named_like_an_identifier(source.header[position].name) ||
            (!source.header[position].is_floating_point &&
             std::ranges::none_of(source.first_rows, rules_it_out)));
}

}  // namespace id3

#include "read/needed_columns.hpp"

namespace id3 {

NeededColumn& ColumnNeeds::called(const std::string& name) {
    const auto [place, is_new] = places_.try_emplace(name, columns_.size());
    return is_new ? columns_.emplace_back(NeededColumn{name}) : columns_[place->second];
}

NeededColumn& ColumnNeeds::add(const Token& name, Declared type, const Locator& locator) {
    NeededColumn& column = called(name.text);
    if (name.part) {
        column.parts.insert(*name.part);
        type = Declared::dates;
    }
    const bool gets_type = column.type == Declared::nothing && type != Declared::nothing;
    if (gets_type) column.type = type;
    if (gets_type || !column.error)
        column.error = [&locator, at = name.position](const Message& problem) {
            return locator.error_at(at, problem);
        };
    return column;
}

void ColumnNeeds::add(const Predicate& predicate, const Locator& locator) {
    Declared type = Declared::nothing;
    if (!predicate.operands.empty()) {
        const Token& value = predicate.operands.front();
        if (value.number && compares_order(predicate.comparator)) type = Declared::numbers;
        if (parse_period(value.text)) type = Declared::dates;
    }
    NeededColumn& column = add(predicate.column, type, locator);
    column.may_hold_dates = column.may_hold_dates || compares_order(predicate.comparator);
}

NeededColumn& ColumnNeeds::add(const ColumnInfo& known) {
    NeededColumn& column = called(known.name);
    if (known.is_date_part()) {
        column.parts.insert(known.date.value().part);
        return column;
    }
    column.type = known.date           ? Declared::dates
                  : known.is_numeric() ? Declared::numbers
                                       : Declared::categories;
    if (known.date) column.dates = known.date->convention;
    column.missing_codes = known.missing_codes;
    if (known.is_ordered) column.order = known.values;
    return column;
}

void ColumnNeeds::add(const NeededColumn& known) {
    NeededColumn& column = called(known.name);
    if (column.type == Declared::nothing && known.type != Declared::nothing) column = known;
}

}  // namespace id3

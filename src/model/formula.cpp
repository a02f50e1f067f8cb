#include "model/formula.hpp"

#include "table/date_parts.hpp"

namespace id3 {

std::vector<ColumnId> Design::used_columns() const {
    std::vector<ColumnId> columns;
    for (const Term& term : terms) {
        if (term.kind != Term::Kind::intercept && (columns.empty() || columns.back() != term.column))
            columns.push_back(term.column);
    }
    return columns;
}

std::string name_of(const Schema& schema, const Term& term) {
    if (term.kind == Term::Kind::intercept) return "intercept";
    const ColumnInfo& column = schema.columns[term.column];
    const std::string name = label_of(column, column.name);
    if (term.kind == Term::Kind::indicator) return name + "=" + column.values[term.value];
    return term.power == 1 ? name : name + "^" + std::to_string(term.power);
}

}  // namespace id3

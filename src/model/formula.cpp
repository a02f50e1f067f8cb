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

Buffer<double> Formula::sums(const Cells& cells, Rows rows) const {
    Buffer<double> totals(rows.size(), intercept);
    for (const Summand summand : summands) {
        const Column& column = cells.columns[summand.term.column];
        const auto add = [&](const auto& factor_of) {
            for (std::size_t i = 0; i < rows.size(); ++i)
                totals[i] += summand.coefficient * factor_of(rows[i]);
        };
        if (summand.term.kind != Term::Kind::indicator) {
            add([&](RowId row) { return summand.factor(cells, row); });
            continue;
        }
        column.codes.with_reader([&](auto code_at) {
            add([&](RowId row) { return static_cast<int>(code_at(row) == summand.term.value); });
        });
    }
    return totals;
}

}  // namespace id3

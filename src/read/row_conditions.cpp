#include "read/row_conditions.hpp"

#include <set>

#include "model/language/binder.hpp"
#include "model/language/parser.hpp"
#include "read/assemble.hpp"
#include "read/batch/selected_source.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// The operand, if it could be the name of a column. A number or a date is never one.
const Token* other_column_in(const Predicate& predicate, const NameIndex& names) {
    if (predicate.operands.size() != 1 || predicate.list || predicate.is_starred) return nullptr;
    const Token& operand = predicate.operands.front();
    return !operand.number && !parse_period(operand.text) && names.find(operand.text) ? &operand : nullptr;
}

// By code: whether the value is no date, in a column of dates that is read as categories. It is read so if
// only its presence is tested, since the order of its days and months then need not be known.
std::vector<bool> words_among_dates(const ColumnInfo& info, const Column& column) {
    DistinctValues values;
    for (const std::string& value : info.values) values.push_back({value, {}});
    for (std::size_t row = 0; row < column.codes.size(); ++row) {
        if (column.codes[row] != missing_code) ++values[column.codes[row]].cells.count;
    }
    std::vector<bool> is_word(values.size());
    if (!holds_dates(values, {}, {})) return is_word;
    for (Code code = 0; code < values.size(); ++code)
        is_word[code] = !parse_date(info.values[code]).is_date();
    return is_word;
}

// A table of every row, and of just the needed columns.
Dataset read_needed(const std::shared_ptr<BatchSource>& source, std::span<const NeededColumn> needed,
                    const ConditionReading& reading, const Feedback& feedback) {
    const std::shared_ptr<BatchSource> with_target = with_constant_column(source);
    const TableOptions& given = reading.options;
    TableOptions options{.target = with_target->schema().header.back().name,
                         .categorical = given.categorical,
                         .numeric = given.numeric,
                         .dates = given.dates,
                         .date_order = given.date_order,
                         .ordered = given.ordered,
                         .find_groups = false};
    std::ranges::transform(needed, std::back_inserter(options.use), &NeededColumn::name);
    return assemble_dataset(*with_target, options, reading.csv, needed, feedback);
}

// It refers to its arguments.
class RowMatcher {
public:
    RowMatcher(Dataset& table, const Locator& locator, const Feedback& feedback)
        : table_(table),
          locator_(locator),
          binder_(table.schema, table, locator, feedback),
          names_(table.schema.column_names()),
          lacks_a_cell_(table.cells.rows) {}

    MatchingRows match(const Expression& expression, std::string text) && {
        MatchingRows found{{std::move(text)}, rows_meeting(expression)};
        for (RowId row = 0; row < table_.cells.rows; ++row) {
            if (!found.by_row[row] && lacks_a_cell_[row]) found.lacking.push_back(row);
        }
        for (const ColumnId column : named_) {
            // A model keeps these, and so they hold no more of the cells than reading needs.
            const ColumnInfo& info = table_.schema.columns[column];
            found.condition.columns.push_back(
                {.name = info.name,
                 .kind = info.kind,
                 .values = info.is_ordered ? info.values : std::vector<std::string>(),
                 .missing_codes = info.missing_codes,
                 .date = info.date,
                 .is_ordered = info.is_ordered});
        }
        return found;
    }

private:
    std::vector<bool> rows_meeting(const Expression& expression) {
        if (expression.kind == Expression::Kind::predicate) return rows_meeting(expression.predicate);
        const bool needs_all = expression.kind == Expression::Kind::all_of;
        std::vector<bool> meets(table_.cells.rows, needs_all);
        for (const Expression& part : expression.parts) {
            const std::vector<bool> own = rows_meeting(part);
            for (std::size_t row = 0; row < meets.size(); ++row) {
                if (own[row] != needs_all) meets[row] = own[row];
            }
        }
        return meets;
    }

    std::vector<bool> rows_meeting(const Predicate& predicate) {
        const ColumnId column = binder_.column_of(predicate.column);
        note_use(column, !predicate.operands.empty());
        if (predicate.operands.empty())
            return rows_by_presence(column, predicate.comparator == Comparator::is_missing);
        // A word that is both a value of this column and the name of another is the value.
        if (const Token* other = other_column_in(predicate, names_);
            other != nullptr && (other->part || !binder_.find_value(column, other->text)))
            return rows_meeting(column, predicate.comparator, *other);

        std::vector<bool> meets(table_.cells.rows);
        for (const Premise& alternative : binder_.alternatives_of(predicate)) {
            for (std::size_t row = 0; row < meets.size(); ++row)
                meets[row] = meets[row] || passes(alternative.front(), table_.cells, row);
        }
        return meets;
    }

    std::vector<bool> rows_meeting(ColumnId column, Comparator comparator, const Token& other_name) {
        const ColumnId other = binder_.column_of(other_name);
        note_use(other, true);
        const ColumnInfo& left = table_.schema.columns[column];
        const ColumnInfo& right = table_.schema.columns[other];
        const auto kind_of = [](const ColumnInfo& info) -> std::string_view {
            return info.is(DatePart::moment) ? "dates" : info.is_numeric() ? "numbers" : "categories";
        };
        const bool have_one_order = (left.is_ordered || left.date) && left.values == right.values;
        if (kind_of(left) != kind_of(right) ||
            (compares_order(comparator) && !left.is_numeric() && !have_one_order))
            throw locator_.error_at(other_name.position,
                                    message("{} holds {} and {} holds {}, so they cannot be compared in this "
                                            "way; {} and {} say how to read them",
                                            in_quotes(left.name), kind_of(left), in_quotes(right.name),
                                            kind_of(right), option::numeric, option::dates));

        std::vector<double> as_left_code;  // by code of the right column
        for (const std::string& value : right.values)
            as_left_code.push_back(binder_.find_value(column, value).value_or(missing_code));
        const Column& lefts = table_.cells.columns[column];
        const Column& rights = table_.cells.columns[other];
        std::vector<bool> meets(table_.cells.rows);
        for (std::size_t row = 0; row < meets.size(); ++row) {
            meets[row] = !lefts.is_missing(row) && !rights.is_missing(row) &&
                         holds(comparator, lefts.sort_key(row),
                               right.is_numeric() ? rights.numbers[row] : as_left_code[rights.codes[row]]);
        }
        return meets;
    }

    [[nodiscard]] std::vector<bool> rows_by_presence(ColumnId column, bool wants_missing) const {
        const Column& cells = table_.cells.columns[column];
        const std::vector<bool> is_word = words_among_dates(table_.schema.columns[column], cells);
        std::vector<bool> meets(table_.cells.rows);
        for (std::size_t row = 0; row < meets.size(); ++row)
            meets[row] =
                (cells.is_missing(row) || (!is_word.empty() && is_word[cells.codes[row]])) == wants_missing;
        return meets;
    }

    void note_use(ColumnId column, bool needs_a_value) {
        named_.insert(table_.schema.source_of(column));
        for (std::size_t row = 0; needs_a_value && row < lacks_a_cell_.size(); ++row)
            lacks_a_cell_[row] = lacks_a_cell_[row] || table_.cells.columns[column].is_missing(row);
    }

    const Dataset& table_;
    const Locator& locator_;
    Binder binder_;
    NameIndex names_;
    std::set<ColumnId> named_;
    std::vector<bool> lacks_a_cell_;
};

}  // namespace

MatchingRows match_rows(const std::shared_ptr<BatchSource>& source, const RowCondition& condition,
                        Option option, const ConditionReading& reading, const Feedback& feedback,
                        const Feedback& cell_notes) {
    const WrittenCondition written = parse_condition(condition.text, option);
    // A condition that was read before means the same columns again, whatever others this source has.
    std::vector<std::string> names;
    std::ranges::transform(condition.columns, std::back_inserter(names), &ColumnInfo::name);
    const NameIndex comparable(names.empty() ? source->schema().names() : names);

    ColumnNeeds needs;
    for (const ColumnInfo& column : condition.columns) needs.add(column);
    for_each_predicate(written.expression, [&](const Predicate& predicate) {
        const Token* const other = other_column_in(predicate, comparable);
        for (const Token* name : {&predicate.column, other}) {
            if (name == nullptr) continue;
            const auto known = std::ranges::find(reading.known, name->text, &NeededColumn::name);
            if (known != reading.known.end()) needs.add(*known);
            if (other != nullptr) needs.add(*name, Declared::nothing, written.locator).may_hold_dates = true;
        }
        needs.add(predicate, written.locator);
    });
    Dataset table = read_needed(source, needs.list(), reading, cell_notes);
    return RowMatcher(table, written.locator, feedback).match(written.expression, condition.text);
}

}  // namespace id3

#include "read/load.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <cmath>
#include <exception>
#include <set>
#include <utility>

#include "read/batch/row_filter.hpp"
#include "read/csv/totals.hpp"
#include "read/infer/raw_table.hpp"
#include "read/infer/typed_column.hpp"
#include "table/dataset.hpp"
#include "table/date_parts.hpp"
#include "table/limits.hpp"
#include "text/feedback.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A few rows are often numbered 1, 2, 3 by chance.
constexpr std::size_t least_rows_for_a_counter = 5;

TypedColumn with_type(const ProfiledColumn& column, RawColumn&& raw, const ColumnContext& context) {
    if (column.dates) return as_dates(std::move(raw), *column.dates, context);
    if (!column.request.order.empty()) return as_ordered(raw, column.request.order, context);
    return column.is_numeric() ? as_numeric(std::move(raw), column.mark, context)
                               : as_categorical(std::move(raw), context);
}

class Assembler {
public:
    Assembler(const SourceSchema& source, const MissingMarkers& missing, const Feedback& feedback)
        : source_(source), missing_(missing), feedback_(feedback) {}

    Dataset assemble(const ColumnChoice& choice, RawTable table) {
        ProfiledColumn target = std::move(table.columns.back());
        table.columns.pop_back();
        note_rows_without_target(table.rows_without_target, source_, target.request.position, feedback_);
        if (table.counted.rows == 0) throw data_error("{}: there are no rows to learn from", source_.name);
        // A pivot table has its count last, where it is taken for the target.
        if (!choice.target_is_named && !choice.weighting && target.profile.is_numeric() &&
            !target.profile.has_fraction && is_named_like_a_count(name_of(target)))
            suggest_frequency(name_of(target), feedback_);
        choice.task == Task::classification ? check_classes(target, choice) : check_amounts(target);

        find_dates(table.columns, choice);
        std::vector<ProfiledColumn> kept = useful_columns(std::move(table.columns));
        kept.push_back(std::move(target));
        note_decimal_commas(source_, with_decimal_comma(kept), feedback_);
        std::vector<TypedColumn> typed = type_columns(kept);

        Dataset data{.schema = {.target = std::move(typed.back().info),
                                .missing = missing_,
                                .decimal_mark = table.mark,
                                .weighting = choice.weighting},
                     .cells = std::move(table.counted)};
        data.cells.target = std::move(typed.back().cells);
        for (std::size_t i = 0; i + 1 < typed.size(); ++i) add_column(data, kept[i], std::move(typed[i]));
        if (choice.task == Task::regression)
            drop_rows_without_number(data.cells, source_.name, data.schema.target.name, feedback_);
        add_date_parts(data);
        return data;
    }

private:
    [[nodiscard]] const std::string& name_of(const ProfiledColumn& column) const {
        return source_.header[column.request.position].name;
    }

    [[nodiscard]] bool could_be_index(const ProfiledColumn& column) const {
        return source_.header[column.request.position].unnamed && column.is_numeric() &&
               column.request.type == Declared::nothing;
    }

    void check_classes(const ProfiledColumn& target, const ColumnChoice& choice) const {
        const bool is_declared = choice.target_is_categorical;
        const ColumnProfile& profile = target.profile;
        const std::string name = in_quotes(name_of(target));
        if (profile.is_continuous() && !is_declared) {
            throw data_error(
                "{}: the target {} is a number with {}; predict it with {}, name another target with {}, or "
                "take its values as classes with {}",
                source_.name, name, count_of(profile.values, "value"), option::regression, option::target,
                option::categorical);
        }
        if (profile.values > limits::classes) {
            throw data_error("{}: the target {} has {}, and the limit is {}; name another target with {}",
                             source_.name, name, count_of(profile.values, "class"),
                             with_commas(limits::classes), option::target);
        }
        if (profile.is_identifier() && profile.values > few_values && !is_declared) {
            feedback_.warn({Note::Code::column_type, name_of(target)},
                           "{}: the target {} has {} in {}; if it is the wrong column, name another with {}",
                           source_.name, name, count_of(profile.values, "class"),
                           count_of(profile.filled, "row"), option::target);
        }
        if (profile.is_numeric() && profile.values > few_values && choice.may_switch_to_regression &&
            !is_declared) {
            feedback_.note({Note::Code::column_type, name_of(target)},
                           "{}: the {} in the target {} are taken as classes; {} predicts a number",
                           source_.name, count_of(profile.values, "whole number"), name, option::mean_leaves);
        }
        if (profile.is_numeric() && profile.numbers + profile.words < profile.filled) {
            feedback_.warn(
                {Note::Code::column_type, name_of(target)},
                "{}: in the target {}, NA and its like are classes; to skip those rows, list them in {}",
                source_.name, name, option::missing);
        }
    }

    void check_amounts(const ProfiledColumn& target) const {
        if (target.is_numeric()) return require_numbers(target);
        if (target.profile.is_numeric()) {
            throw data_error("{}: the target {} is not declared numeric; {} reads it as numbers",
                             source_.name, in_quotes(name_of(target)), option::numeric);
        }
        const DistinctValue* word = target.profile.first_word;
        throw data_error(
            "{}: the target {} is text{}, and regression needs numbers; skip such cells with {}, name "
            "another target with {}, or classify it with {}",
            source_.name, in_quotes(name_of(target)),
            word == nullptr ? ""
                            : fmt::format(" ({} on line {})", in_quotes(word->value), word->cells.first_line),
            option::numeric, option::target, option::classification);
    }

    // Throws if a column that was declared numeric holds only text.
    void require_numbers(const ProfiledColumn& column) const {
        const DistinctValue* word = column.profile.first_word;
        if (column.profile.numbers > 0 || word == nullptr) return;
        throw data_error("{}:{}: {} should be numeric, but holds only text such as {}", source_.name,
                         word->cells.first_line, in_quotes(name_of(column)), in_quotes(word->value));
    }

    void find_dates(std::vector<ProfiledColumn>& columns, const ColumnChoice& choice) const {
        tbb::parallel_for_each(columns, [&](ProfiledColumn& column) {
            const bool is_declared = column.request.type == Declared::dates;
            if (is_declared || (choice.finds_dates && column.may_hold_dates())) {
                column.dates = infer_dates(*column.raw, column.profile.filled, missing_, choice.date_order,
                                           is_declared ? IfFewDates::read_anyway : IfFewDates::give_up);
            }
            if (column.raw->read_as() == ReadAs::timestamps)
                column.dates.value().dates = column.profile.numbers;
        });
        std::erase_if(columns, [&](const ProfiledColumn& column) {
            return column.dates && !can_read(column, *column.dates);
        });
        for (const ProfiledColumn& column : columns) {
            if (choice.finds_dates && column.request.type == Declared::nothing &&
                starts_with_compact_dates(column))
                feedback_.note({Note::Code::column_type, name_of(column)},
                               "{}: {} is read as numbers; if it holds dates, name it in {}", source_.name,
                               in_quotes(name_of(column)), option::dates);
        }
    }

    // If the dates are ambiguous, it warns; or throws, for a column that was declared to hold dates.
    [[nodiscard]] bool can_read(const ProfiledColumn& column, const DateColumn& dates) const {
        const std::string name = in_quotes(name_of(column));
        if (dates.dates == 0 && column.profile.numbers + column.profile.words > 0) {
            const DistinctValue& first = *std::ranges::find_if(
                column.raw->dictionary,
                [&](const DistinctValue& each) { return !missing_.contains(each.value); });
            throw data_error("{}:{}: {} should hold dates such as 2024-03-01, but has only cells such as {}",
                             source_.name, first.cells.first_line, name, in_quotes(first.value));
        }
        const std::optional<Examples> ambiguity = dates.ambiguity();
        if (!ambiguity) return true;
        const std::string place = fmt::format("{}:{}", source_.name, ambiguity->cells.first_line);
        if (column.request.type == Declared::dates)
            throw data_error("{}: in {}, {}; add {} dmy or mdy", place, name, ambiguity->first_value,
                             option::date_order);
        feedback_.warn({Note::Code::column_left_out, name_of(column)},
                       "{}: left out {}, since {}; add {} dmy or mdy", place, name, ambiguity->first_value,
                       option::date_order);
        return false;
    }

    // Whether its first rows are all like 20240301.
    [[nodiscard]] bool starts_with_compact_dates(const ProfiledColumn& column) const {
        return column.is_numeric() && !source_.first_rows.empty() &&
               std::ranges::all_of(source_.first_rows, [&](const SourceSchema::Row& row) {
                   return parse_date(row[column.request.position]).is_date();
               });
    }

    [[nodiscard]] static bool starts_with_a_date(const ProfiledColumn& column) {
        const DistinctValue* word = column.profile.first_word;
        return column.may_hold_dates() && !column.dates && word != nullptr &&
               parse_date(word->value).is_date();
    }

    [[nodiscard]] std::vector<ProfiledColumn> useful_columns(std::vector<ProfiledColumn> columns) const {
        std::vector<std::string> empty;
        std::erase_if(columns, [&](const ProfiledColumn& column) {
            const bool is_empty = column.is_numeric() || column.dates
                                      ? column.profile.numbers + column.profile.words == 0
                                      : column.profile.filled == 0;
            if (is_empty) empty.push_back(name_of(column));
            return is_empty;
        });
        if (!empty.empty())
            feedback_.note(Note::Code::column_left_out, "{}: left out {}, with no values", source_.name,
                           quoted_list(empty));

        std::vector<ProfiledColumn> kept;
        for (ProfiledColumn& column : columns) {
            const bool is_only_one_left =
                &column == &columns.back() &&
                std::ranges::all_of(kept, [&](const ProfiledColumn& other) { return could_be_index(other); });
            if (column.is_numeric()) require_numbers(column);
            if (column.request.type == Declared::categories || column.is_numeric() || column.dates ||
                !column.profile.is_identifier() || is_only_one_left) {
                if (starts_with_a_date(column))
                    feedback_.note({Note::Code::column_type, name_of(column)},
                                   "{}: the values of {} are taken as categories; {} reads them as dates",
                                   source_.name, in_quotes(name_of(column)), option::dates);
                note_if_mostly_numbers(column);
                kept.push_back(std::move(column));
            } else {
                note_identifier(column);
            }
        }
        return kept;
    }

    void note_identifier(const ProfiledColumn& column) const {
        note_if_mostly_numbers(column);
        const DistinctValue* word = column.profile.first_word;
        if (word != nullptr && shares_a_unit(*column.raw, missing_)) {
            feedback_.warn(
                {Note::Code::column_left_out, name_of(column), {std::string(word->value)}},
                "{}:{}: left out {}, since a unit makes text of {}; delete the units to read it as "
                "numbers",
                source_.name, word->cells.first_line, in_quotes(name_of(column)), in_quotes(word->value));
            return;
        }
        const bool is_dated = starts_with_a_date(column);
        feedback_.note({Note::Code::column_left_out, name_of(column)},
                       "{}: left out {}, which looks like {} ({} in {}); {}", source_.name,
                       in_quotes(name_of(column)), is_dated ? "dates" : "an identifier",
                       count_of(column.profile.values, "value"), count_of(column.profile.filled, "cell"),
                       is_dated ? message("{} reads them as such", option::dates)
                                : message("{} keeps it", option::categorical));
    }

    void note_if_mostly_numbers(const ProfiledColumn& column) const {
        const ColumnProfile& profile = column.profile;
        const bool nearly_numeric = profile.distinct_numbers > few_values && profile.distinct_words <= 5;
        if (!nearly_numeric || profile.first_word == nullptr || !column.request.may_be_numeric() ||
            column.is_numeric() || column.dates)
            return;
        feedback_.note(
            {Note::Code::column_type, name_of(column), {std::string(profile.first_word->value)}},
            "{}:{}: {} is text, because of {} such as {}; list them in {}, or name it in {}, to read it "
            "as numbers",
            source_.name, profile.first_word->cells.first_line, in_quotes(name_of(column)),
            count_of(profile.words, "cell"), in_quotes(profile.first_word->value), option::missing,
            option::numeric);
    }

    [[nodiscard]] std::vector<std::string> with_decimal_comma(std::span<const ProfiledColumn> columns) const {
        std::vector<std::string> names;
        for (const ProfiledColumn& column : columns) {
            if (column.is_numeric() && column.mark == DecimalMark::comma) names.push_back(name_of(column));
        }
        return names;
    }

    // In parallel, with the notes and errors held back so that they come in the order of the columns.
    [[nodiscard]] std::vector<TypedColumn> type_columns(std::span<ProfiledColumn> columns) const {
        std::vector<TypedColumn> typed(columns.size());
        std::vector<std::vector<Note>> notes(columns.size());
        std::vector<std::exception_ptr> errors(columns.size());
        tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t i) {
            const Feedback held = feedback_.diverted_to([&](const Note& note) { notes[i].push_back(note); });
            const ColumnContext context{source_, columns[i].request.position, missing_, held};
            const std::unique_ptr<RawColumn> raw = std::move(columns[i].raw);
            // The target comes last, and cannot be made categorical.
            if (columns[i].is_numeric() && columns[i].request.type == Declared::nothing &&
                i + 1 < columns.size())
                warn_if_codes_merge(*raw, columns[i].mark, source_, context.position, held);
            try {
                const Notation written = std::move(raw->written);
                typed[i] = with_type(columns[i], std::move(*raw), context);
                typed[i].info.notation.add_written(written);
            } catch (const Error&) {
                errors[i] = std::current_exception();
            }
        });
        for (const std::exception_ptr& error : errors) {
            if (error) std::rethrow_exception(error);
        }
        for (const std::vector<Note>& column_notes : notes) {
            for (const Note& note : column_notes) feedback_.pass_on(note);
        }
        return typed;
    }

    // The range lets the user spot a wrong reading, such as 24/03/01 when it has the year first.
    void note_found_dates(const TypedColumn& column) const {
        Extent extent;
        for (const double moment : column.cells.numbers) extent.include(moment);
        if (extent.least > extent.most) return;
        feedback_.note({Note::Code::column_type, column.info.name}, "{}: read {} as dates, from {} to {}",
                       source_.name, in_quotes(column.info.name), format_moment(std::floor(extent.least)),
                       format_moment(std::floor(extent.most)));
    }

    void add_column(Dataset& data, const ProfiledColumn& profiled, TypedColumn column) const {
        const std::span<const double> numbers = column.cells.numbers;
        if (profiled.dates && profiled.request.type != Declared::dates) note_found_dates(column);
        const bool counts = profiled.is_numeric() && counts_rows(numbers);
        if (profiled.is_numeric()) column.info.numbers = profiled.profile.few_numbers;
        if (could_be_index(profiled) &&
            (counts || (profiled.request.position == 0 && holds_distinct_integers(numbers)))) {
            feedback_.note(
                {Note::Code::column_left_out, column.info.name},
                "{}: left out {}, which seems only to number the rows; name it in the header to keep it",
                source_.name, in_quotes(column.info.name));
            return;
        }
        if (counts && data.cells.copies.empty() && numbers.size() >= least_rows_for_a_counter)
            data.row_counters.push_back(static_cast<ColumnId>(data.schema.columns.size()));
        data.schema.columns.push_back(std::move(column.info));
        data.cells.columns.push_back(std::move(column.cells));
    }

    const SourceSchema& source_;
    const MissingMarkers& missing_;
    const Feedback& feedback_;
};

// Whether the table must be read again, for regression. If so, it says why in a note.
bool switches_to_regression(const SourceSchema& source, const ColumnChoice& choice, const RawTable& table,
                            const Feedback& feedback) {
    const ProfiledColumn& target = table.columns.back();
    const ColumnProfile& profile = target.profile;

    if (!choice.may_switch_to_regression || choice.task == Task::regression || choice.target_is_categorical ||
        !profile.is_measurement())
        return false;
    feedback.note(
        {Note::Code::column_type, source.header[target.request.position].name},
        "{}: the target {} is a number with {}, so each rule gives a mean ({}); {} gives formulas, {} keeps "
        "labels, and {} names another target",
        source.name, in_quotes(source.header[target.request.position].name),
        count_of(profile.values, "value"), option::mean_leaves, option::linear_leaves, option::class_leaves,
        option::target);
    return true;
}

void list_left_out(const SourceSchema& source, Dataset& data) {
    std::set<std::string_view> read{data.schema.target.name};
    if (data.schema.weighting) read.insert(data.schema.weighting->column);
    for (const ColumnInfo& column : data.schema.columns) read.insert(column.name);
    std::ranges::copy_if(source.names(), std::back_inserter(data.left_out),
                         [&](const std::string& name) { return !read.contains(name); });
    std::ranges::copy_if(data.left_out, std::back_inserter(data.schema.taken_names), is_named_like_an_answer);
}

std::optional<Code> pivot_totals_in(const ColumnInfo& info, const Column& column, const Cells& cells) {
    std::vector<double> weights(info.values.size());
    for (std::size_t row = 0; row < column.codes.size(); ++row) {
        if (const Code code = column.codes[row]; code != missing_code)
            weights[code] += cells.amount_of(row).weight;
    }
    const double half = cells.amount().weight / 2;
    for (Code code = 0; code < weights.size(); ++code) {
        if (std::abs(weights[code] - half) <= 1e-9 * half &&
            totals_label_in(info.values[code]) != TotalsLabel::none)
            return code;
    }
    return std::nullopt;
}

// A pivot table's rows for "All" or "Sum" count every other row again, and so hold half of the total weight.
void warn_of_pivot_totals(const Dataset& data, const std::string& file_name, const Feedback& feedback) {
    if (!data.schema.weighting) return;
    for (ColumnId column = 0; column <= data.schema.columns.size(); ++column) {
        const bool is_target = column == data.schema.columns.size();
        const ColumnInfo& info = is_target ? data.schema.target : data.schema.columns[column];
        const auto totals =
            pivot_totals_in(info, is_target ? data.cells.target : data.cells.columns[column], data.cells);
        if (!totals) continue;
        return feedback.warn(
            {Note::Code::doubtful_row, info.name},
            "{}: in {}, {} counts for as much as all the other rows; if it marks totals, delete its rows",
            file_name, in_quotes(info.name), in_quotes(info.values[*totals]));
    }
}

}  // namespace

Dataset load_dataset(const Input& input, const TableOptions& options, const Feedback& feedback,
                     ReadTuning tuning) {
    const std::unique_ptr<BatchSource> source = open_source(input, {}, feedback, tuning);
    const SourceSchema& schema = source->schema();
    MissingMarkers missing;
    missing.add(input.csv.missing);

    ColumnChoice choice = choose_columns(schema, options);
    RawTable table = read_raw_table(*source, choice, missing, feedback);
    if (switches_to_regression(schema, choice, table, feedback)) {
        // A numeric target is evidence of the file's decimal mark, so the other columns are read again too.
        TableOptions for_numbers = options;
        for_numbers.task = Task::regression;
        choice = choose_columns(schema, for_numbers);
        table = {};
        table = read_raw_table(*source, choice, missing, {});
    }
    Dataset data = Assembler(schema, missing, feedback).assemble(choice, std::move(table));
    list_left_out(schema, data);
    warn_of_pivot_totals(data, schema.name, feedback);
    return data;
}

}  // namespace id3

#include "read/columns/assemble.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <cmath>
#include <exception>
#include <set>

#include "read/columns/decimal_mark.hpp"
#include "read/columns/doubtful_numbers.hpp"
#include "read/columns/ordered_column.hpp"
#include "read/columns/typed_column.hpp"
#include "read/columns/unlabelled_rows.hpp"
#include "table/date_parts.hpp"
#include "table/extent.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A few rows are often numbered 1, 2, 3 by chance.
constexpr std::size_t least_rows_for_a_counter = 5;

TypedColumn with_type(const SurveyedColumn& column, RawColumn&& raw, const ColumnContext& context) {
    if (column.dates) return as_dates(raw, *column.dates, context);
    if (!column.request.order.empty()) return as_ordered(raw, column.request.order, context);
    return column.is_numeric() ? as_numeric(std::move(raw), column.mark, context)
                               : as_categorical(std::move(raw), context);
}

class Assembler {
public:
    Assembler(const Preview& preview, const MissingMarkers& missing, const Feedback& feedback)
        : preview_(preview), missing_(missing), feedback_(feedback) {}

    Dataset assemble(const ColumnChoice& choice, RawTable table) {
        SurveyedColumn target = std::move(table.columns.back());
        table.columns.pop_back();
        note_rows_without_target(table.rows_without_target, preview_, target.request.position, feedback_);
        if (table.counted.rows == 0)
            throw data_error("{}: there are no rows to learn from", preview_.file_name);
        // A pivot table has its count last, where it is taken for the target.
        if (!choice.target_is_named && !choice.weighting && target.census.is_numeric() &&
            !target.census.has_fraction && is_named_like_a_count(name_of(target)))
            suggest_frequency(name_of(target), feedback_);
        choice.task == Task::classification ? check_classes(target, choice) : check_amounts(target);

        find_dates(table.columns, choice);
        std::vector<SurveyedColumn> kept = useful_columns(std::move(table.columns));
        kept.push_back(std::move(target));
        note_decimal_commas(preview_, with_decimal_comma(kept), feedback_);
        std::vector<TypedColumn> typed = give_types(kept);

        Dataset data{.schema = {.target = std::move(typed.back().info),
                                .missing = missing_,
                                .decimal_mark = table.mark,
                                .weighting = choice.weighting},
                     .cells = std::move(table.counted)};
        data.cells.target = std::move(typed.back().cells);
        for (std::size_t i = 0; i + 1 < typed.size(); ++i) add_column(data, kept[i], std::move(typed[i]));
        if (choice.task == Task::regression)
            drop_rows_without_number(data.cells, preview_.file_name, data.schema.target.name, feedback_);
        add_date_parts(data);
        return data;
    }

private:
    [[nodiscard]] const std::string& name_of(const SurveyedColumn& column) const {
        return preview_.header[column.request.position].name;
    }

    [[nodiscard]] bool could_be_index(const SurveyedColumn& column) const {
        return preview_.header[column.request.position].unnamed && column.is_numeric() &&
               column.request.type == Declared::nothing;
    }

    void check_classes(const SurveyedColumn& target, const ColumnChoice& choice) const {
        const bool insisted = choice.target_is_categorical;
        const Census& census = target.census;
        const std::string name = in_quotes(name_of(target));
        if (census.is_continuous() && !insisted) {
            throw data_error(
                "{}: the target {} is a number with {}; predict it with {}, name another target with {}, or "
                "take its values as classes with {}",
                preview_.file_name, name, count_of(census.values, "value"), option::regression,
                option::target, option::categorical);
        }
        if (census.values > limits::classes) {
            throw data_error("{}: the target {} has {}, and the limit is {}; name another target with {}",
                             preview_.file_name, name, count_of(census.values, "class"),
                             with_commas(limits::classes), option::target);
        }
        if (census.is_identifier() && census.values > few_values && !insisted) {
            feedback_.warn("{}: the target {} has {} in {}; if it is the wrong column, name another with {}",
                           preview_.file_name, name, count_of(census.values, "class"),
                           count_of(census.filled, "row"), option::target);
        }
        if (census.is_numeric() && census.values > few_values && choice.may_turn_to_numbers && !insisted) {
            feedback_.note("{}: the {} in the target {} are taken as classes; {} predicts a number",
                           preview_.file_name, count_of(census.values, "whole number"), name,
                           option::mean_leaves);
        }
        if (census.is_numeric() && census.numbers + census.words < census.filled) {
            feedback_.warn(
                "{}: in the target {}, NA and its like are classes; to skip those rows, list them in {}",
                preview_.file_name, name, option::missing);
        }
    }

    void check_amounts(const SurveyedColumn& target) const {
        if (target.is_numeric()) return require_numbers(target);
        if (target.census.is_numeric()) {
            throw data_error("{}: the target {} is not declared numeric; {} reads it as numbers",
                             preview_.file_name, in_quotes(name_of(target)), option::numeric);
        }
        const Spelling* word = target.census.first_word;
        throw data_error(
            "{}: the target {} is text{}, and regression needs numbers; skip such cells with {}, name "
            "another target with {}, or classify it with {}",
            preview_.file_name, in_quotes(name_of(target)),
            word == nullptr ? ""
                            : fmt::format(" ({} on line {})", in_quotes(word->value), word->cells.first_line),
            option::numeric, option::target, option::classification);
    }

    // Of a column that was said to be numeric.
    void require_numbers(const SurveyedColumn& column) const {
        const Spelling* word = column.census.first_word;
        if (column.census.numbers > 0 || word == nullptr) return;
        throw data_error("{}:{}: {} should be numeric, but holds only text such as {}", preview_.file_name,
                         word->cells.first_line, in_quotes(name_of(column)), in_quotes(word->value));
    }

    void find_dates(std::vector<SurveyedColumn>& columns, const ColumnChoice& choice) const {
        tbb::parallel_for_each(columns, [&](SurveyedColumn& column) {
            const bool is_told = column.request.type == Declared::dates;
            if (is_told || (choice.finds_dates && column.may_hold_dates())) {
                column.dates = survey_dates(*column.raw, column.census.filled, missing_, choice.date_order,
                                            is_told ? IfFewDates::read_anyway : IfFewDates::give_up);
            }
        });
        std::erase_if(columns, [&](const SurveyedColumn& column) {
            return column.dates && !can_read(column, *column.dates);
        });
        for (const SurveyedColumn& column : columns) {
            if (choice.finds_dates && column.request.type == Declared::nothing &&
                starts_with_compact_dates(column))
                feedback_.note("{}: {} is read as numbers; if it holds dates, name it in {}",
                               preview_.file_name, in_quotes(name_of(column)), option::dates);
        }
    }

    // Otherwise it warns or, for a column that was said to hold dates, throws.
    [[nodiscard]] bool can_read(const SurveyedColumn& column, const DateColumn& dates) const {
        const std::string name = in_quotes(name_of(column));
        if (dates.dates == 0 && column.census.numbers + column.census.words > 0) {
            const Spelling& first = *std::ranges::find_if(
                column.raw->spellings, [&](const Spelling& each) { return !missing_.contains(each.value); });
            throw data_error("{}:{}: {} should hold dates such as 2024-03-01, but has only cells such as {}",
                             preview_.file_name, first.cells.first_line, name, in_quotes(first.value));
        }
        const std::optional<Examples> doubt = dates.doubt();
        if (!doubt) return true;
        const std::string place = fmt::format("{}:{}", preview_.file_name, doubt->cells.first_line);
        if (column.request.type == Declared::dates)
            throw data_error("{}: in {}, {}; add {} dmy or mdy", place, name, doubt->first_value,
                             option::date_order);
        feedback_.warn("{}: left out {}, since {}; add {} dmy or mdy", place, name, doubt->first_value,
                       option::date_order);
        return false;
    }

    // As 20240301 is.
    [[nodiscard]] bool starts_with_compact_dates(const SurveyedColumn& column) const {
        return column.is_numeric() && !preview_.first_rows.empty() &&
               std::ranges::all_of(preview_.first_rows, [&](const Preview::Row& row) {
                   return parse_date(row[column.request.position]).is_date();
               });
    }

    [[nodiscard]] static bool starts_with_a_date(const SurveyedColumn& column) {
        const Spelling* word = column.census.first_word;
        return column.may_hold_dates() && !column.dates && word != nullptr &&
               parse_date(word->value).is_date();
    }

    [[nodiscard]] std::vector<SurveyedColumn> useful_columns(std::vector<SurveyedColumn> columns) const {
        std::vector<std::string> empty;
        std::erase_if(columns, [&](const SurveyedColumn& column) {
            const bool is_empty = column.is_numeric() || column.dates
                                      ? column.census.numbers + column.census.words == 0
                                      : column.census.filled == 0;
            if (is_empty) empty.push_back(name_of(column));
            return is_empty;
        });
        if (!empty.empty())
            feedback_.note("{}: left out {}, with no values", preview_.file_name, quoted_list(empty));

        std::vector<SurveyedColumn> kept;
        for (SurveyedColumn& column : columns) {
            const bool is_only_one_left =
                &column == &columns.back() &&
                std::ranges::all_of(kept, [&](const SurveyedColumn& other) { return could_be_index(other); });
            if (column.is_numeric()) require_numbers(column);
            if (column.request.type == Declared::categories || column.is_numeric() || column.dates ||
                !column.census.is_identifier() || is_only_one_left) {
                if (starts_with_a_date(column))
                    feedback_.note("{}: the values of {} are taken as categories; {} reads them as dates",
                                   preview_.file_name, in_quotes(name_of(column)), option::dates);
                note_if_mostly_numbers(column);
                kept.push_back(std::move(column));
            } else {
                note_identifier(column);
            }
        }
        return kept;
    }

    void note_identifier(const SurveyedColumn& column) const {
        note_if_mostly_numbers(column);
        const Spelling* word = column.census.first_word;
        if (word != nullptr && shares_a_unit(*column.raw, missing_)) {
            feedback_.quoting({std::string(word->value)})
                .warn(
                    "{}:{}: left out {}, since a unit makes text of {}; delete the units to read it as "
                    "numbers",
                    preview_.file_name, word->cells.first_line, in_quotes(name_of(column)),
                    in_quotes(word->value));
            return;
        }
        const bool is_dated = starts_with_a_date(column);
        feedback_.note("{}: left out {}, which looks like {} ({} in {}); {}", preview_.file_name,
                       in_quotes(name_of(column)), is_dated ? "dates" : "an identifier",
                       count_of(column.census.values, "value"), count_of(column.census.filled, "cell"),
                       is_dated ? fmt::format("{} reads them as such", option::dates)
                                : fmt::format("{} keeps it", option::categorical));
    }

    void note_if_mostly_numbers(const SurveyedColumn& column) const {
        const Census& census = column.census;
        const bool nearly_numeric = census.distinct_numbers > few_values && census.distinct_words <= 5;
        if (!nearly_numeric || census.first_word == nullptr || !column.request.may_be_numeric() ||
            column.is_numeric() || column.dates)
            return;
        feedback_.quoting({std::string(census.first_word->value)})
            .note(
                "{}:{}: {} is text, because of {} such as {}; list them in {}, or name it in {}, to read it "
                "as numbers",
                preview_.file_name, census.first_word->cells.first_line, in_quotes(name_of(column)),
                count_of(census.words, "cell"), in_quotes(census.first_word->value), option::missing,
                option::numeric);
    }

    [[nodiscard]] std::vector<std::string> with_decimal_comma(std::span<const SurveyedColumn> columns) const {
        std::vector<std::string> names;
        for (const SurveyedColumn& column : columns) {
            if (column.is_numeric() && column.mark == DecimalMark::comma) names.push_back(name_of(column));
        }
        return names;
    }

    // In parallel, with the notes and errors held back so that they come in the order of the columns.
    [[nodiscard]] std::vector<TypedColumn> give_types(std::span<SurveyedColumn> columns) const {
        std::vector<TypedColumn> typed(columns.size());
        std::vector<std::vector<Note>> notes(columns.size());
        std::vector<std::exception_ptr> errors(columns.size());
        tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t i) {
            const Feedback held([&](const Note& note) { notes[i].push_back(note); });
            const ColumnContext context{preview_, columns[i].request.position, missing_, held};
            const std::unique_ptr<RawColumn> raw = std::move(columns[i].raw);
            // The target comes last, and cannot be made categorical.
            if (columns[i].is_numeric() && columns[i].request.type == Declared::nothing &&
                i + 1 < columns.size())
                warn_if_codes_merge(*raw, columns[i].mark, preview_, context.position, held);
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

    // Their range shows up a wrong reading, as of 24/03/01 with the year first.
    void note_found_dates(const TypedColumn& column) const {
        Extent extent;
        for (const double moment : column.cells.numbers) extent.include(moment);
        if (extent.least > extent.most) return;
        feedback_.note("{}: read {} as dates, from {} to {}", preview_.file_name, in_quotes(column.info.name),
                       format_moment(std::floor(extent.least)), format_moment(std::floor(extent.most)));
    }

    void add_column(Dataset& data, const SurveyedColumn& surveyed, TypedColumn column) const {
        const std::span<const double> numbers = column.cells.numbers;
        if (surveyed.dates && surveyed.request.type != Declared::dates) note_found_dates(column);
        const bool counts = surveyed.is_numeric() && counts_rows(numbers);
        if (surveyed.is_numeric()) column.info.numbers = surveyed.census.few_numbers;
        if (could_be_index(surveyed) &&
            (counts || (surveyed.request.position == 0 && holds_distinct_integers(numbers)))) {
            feedback_.note(
                "{}: left out {}, which seems only to number the rows; name it in the header to keep it",
                preview_.file_name, in_quotes(column.info.name));
            return;
        }
        if (counts && data.cells.copies.empty() && numbers.size() >= least_rows_for_a_counter)
            data.row_counters.push_back(static_cast<ColumnId>(data.schema.columns.size()));
        data.schema.columns.push_back(std::move(column.info));
        data.cells.columns.push_back(std::move(column.cells));
    }

    const Preview& preview_;
    const MissingMarkers& missing_;
    const Feedback& feedback_;
};

}  // namespace

bool turns_to_numbers(const Preview& preview, const ColumnChoice& choice, const RawTable& table,
                      const Feedback& feedback) {
    const SurveyedColumn& target = table.columns.back();
    const Census& census = target.census;
    const bool is_measured =
        census.is_continuous() || (census.is_numeric() && census.values > limits::classes);
    if (!choice.may_turn_to_numbers || choice.task == Task::regression || choice.target_is_categorical ||
        !is_measured)
        return false;
    feedback.note(
        "{}: the target {} is a number with {}, so each rule gives a mean ({}); {} gives formulas, {} keeps "
        "labels, and {} names another target",
        preview.file_name, in_quotes(preview.header[target.request.position].name),
        count_of(census.values, "value"), option::mean_leaves, option::linear_leaves, option::class_leaves,
        option::target);
    return true;
}

Dataset assemble_dataset(const Preview& preview, const ColumnChoice& choice, RawTable table,
                         const MissingMarkers& missing, const Feedback& feedback) {
    Dataset data = Assembler(preview, missing, feedback).assemble(choice, std::move(table));
    std::set<std::string_view> read{data.schema.target.name};
    if (data.schema.weighting) read.insert(data.schema.weighting->column);
    for (const ColumnInfo& column : data.schema.columns) read.insert(column.name);
    std::ranges::copy_if(preview.names(), std::back_inserter(data.left_out),
                         [&](const std::string& name) { return !read.contains(name); });
    std::ranges::copy_if(data.left_out, std::back_inserter(data.schema.taken_names), is_named_like_an_answer);
    return data;
}

}  // namespace id3

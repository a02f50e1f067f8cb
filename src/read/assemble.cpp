#include "read/assemble.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <cmath>
#include <set>

#include "read/batch/row_filter.hpp"
#include "read/infer/group_and_time.hpp"
#include "read/infer/target.hpp"
#include "read/infer/typed_column.hpp"
#include "table/column_names.hpp"
#include "table/dataset.hpp"
#include "table/date_parts.hpp"
#include "table/number_patterns.hpp"
#include "text/feedback.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/totals_words.hpp"

namespace id3 {
namespace {

// A few rows are often numbered 1, 2, 3 by chance.
constexpr std::size_t least_rows_for_a_counter = 5;

class Assembler {
public:
    Assembler(const SourceSchema& source, const MissingMarkers& missing, const Feedback& feedback,
              IfAmbiguous if_ambiguous)
        : source_(source), missing_(missing), feedback_(feedback), if_ambiguous_(if_ambiguous) {}

    Dataset assemble(const ColumnChoice& choice, RawTable table) {
        GroupFinder groups(source_, choice, missing_, std::move(table.keys));
        ProfiledColumn target = std::move(table.columns.back());
        table.columns.pop_back();
        note_rows_without_target(table.rows_without_target, source_, target.request.position, feedback_);
        if (table.counted.rows == 0) throw data_error("{}: there are no rows to learn from", source_.name);
        rows_ = table.counted.amount().rows;
        check_target(target, choice, source_, feedback_);
        if (target.is_numeric()) require_numbers(target);

        find_dates(table.columns, choice);
        std::vector<ProfiledColumn> kept = useful_columns(std::move(table.columns), groups);
        kept.push_back(std::move(target));
        std::vector<std::string> with_comma;
        for (const ProfiledColumn& column : kept) {
            if (column.is_numeric() && column.mark == DecimalMark::comma)
                with_comma.push_back(name_of(column));
        }
        note_decimal_commas(source_, with_comma, feedback_);
        std::vector<TypedColumn> typed = type_columns(kept);

        Dataset data{.schema = {.target = std::move(typed.back().info),
                                .missing = missing_,
                                .decimal_mark = table.mark,
                                .weighting = choice.weighting},
                     .cells = std::move(table.counted)};
        data.cells.target = std::move(typed.back().cells);
        const std::span words = std::span(choice.no_target.spellings()).subspan(missing_.spellings().size());
        if (!words.empty()) data.schema.target.missing_words.assign(words.begin(), words.end());
        for (std::size_t i = 0; i + 1 < typed.size(); ++i) {
            if (choice.weighting) refuse_margins(kept[i], typed[i].info, typed[i].cells, data.cells);
            groups.offer(kept[i], typed[i]);
            add_column(data, kept[i], std::move(typed[i]),
                       i + 2 == typed.size() && data.schema.columns.empty());
        }
        if (choice.weighting) refuse_margins(kept.back(), data.schema.target, data.cells.target, data.cells);
        groups.apply_to(data, feedback_);
        const std::size_t records = table.rows_without_target.count + data.cells.rows;
        if (choice.task == Task::regression)
            drop_rows_without_number(data.cells, source_.name, data.schema.target.name, feedback_);
        data.rows_without_target = records - data.cells.rows;
        for (const ProfiledColumn& column : kept) {
            if (column.request.is_time) take_times(data, name_of(column), choice.ignores_time, source_.name);
        }
        add_date_parts(data, [&](const ColumnInfo& dates, DatePart part) {
            return std::ranges::any_of(kept, [&](const ProfiledColumn& column) {
                return column.request.need && column.request.need->parts.contains(part) &&
                       name_of(column) == dates.name;
            });
        });
        data.unused = std::move(unused_);
        return data;
    }

private:
    void record_unused(const ProfiledColumn& column, UnusedColumn::Reason reason, std::size_t distinct) {
        const std::size_t filled = reason == UnusedColumn::Reason::empty ? 0 : column.profile.filled;
        unused_.push_back({name_of(column), reason, rows_ - filled, distinct});
    }

    // Throws the error, unless such a column may be left out.
    void leave_out_or_throw(const ProfiledColumn& column, const Error& error) {
        const ColumnRequest& request = column.request;
        if (if_ambiguous_ == IfAmbiguous::stop || request.is_stated || error.kind() != Error::Kind::data)
            throw Error(error);
        feedback_.warn({Note::Code::column_left_out, name_of(column)}, "{}; until then, it is left out",
                       Message::of(error));
        record_unused(
            column,
            column.dates ? UnusedColumn::Reason::ambiguous_dates : UnusedColumn::Reason::ambiguous_numbers,
            column.profile.values);
    }

    [[nodiscard]] const std::string& name_of(const ProfiledColumn& column) const {
        return source_.header[column.request.position].name;
    }

    [[nodiscard]] bool could_be_index(const ProfiledColumn& column) const {
        return source_.header[column.request.position].unnamed && column.is_numeric() &&
               !column.request.is_stated && !column.request.need;
    }

    // Throws if a column that was declared numeric holds only text, or if rules need numbers in one that
    // holds mostly text.
    void require_numbers(const ProfiledColumn& column) const {
        const DistinctValue* word = column.profile.first_word;
        const std::optional<NeededColumn>& need = column.request.need;
        if (need && need->error && !column.request.is_stated && !column.profile.is_numeric() &&
            column.profile.words > column.profile.numbers)
            throw need->error(
                message("{} holds text such as {}, and not numbers; {} reads such cells as missing",
                        in_quotes(name_of(column)), in_quotes(word->value), option::numeric));
        if (column.profile.numbers > 0 || word == nullptr) return;
        throw data_error("{}:{}: {} should be numeric, but holds only text such as {}", source_.name,
                         word->cells.first_line, in_quotes(name_of(column)), in_quotes(word->value));
    }

    void find_dates(std::vector<ProfiledColumn>& columns, const ColumnChoice& choice) {
        tbb::parallel_for_each(columns, [&](ProfiledColumn& column) {
            const DistinctValues& values = column.raw->dictionary;
            const DateHints& hints = column.request.date_hints;
            const bool finds_dates =
                choice.finds_dates || (column.request.need && column.request.need->may_hold_dates);
            const bool may_be_found = (finds_dates || !hints.patterns.empty()) && column.may_hold_dates();
            if (column.request.type != Declared::dates &&
                !(may_be_found && holds_dates(values, missing_, hints)))
                return;
            DateColumn dates = read_dates(values, missing_, hints);
            complete_convention(dates, values, missing_, name_of(column));
            if (column.request.type != Declared::dates &&
                (dates.could_be_no_months || (!finds_dates && dates.fitting == 0)))
                return;
            if (column.raw->read_as() == ReadAs::timestamps) dates.dates = column.profile.numbers;
            column.dates = std::move(dates);
        });
        std::erase_if(columns, [&](const ProfiledColumn& column) {
            return column.dates && !can_read(column, *column.dates);
        });
    }

    // Throws if the dates are ambiguous, unless they are all the same and so could not matter.
    [[nodiscard]] bool can_read(const ProfiledColumn& column, const DateColumn& dates) {
        const std::string name = in_quotes(name_of(column));
        if (dates.dates == 0 && column.profile.numbers + column.profile.words > 0) {
            const DistinctValue& first = *std::ranges::find_if(
                column.raw->dictionary,
                [&](const DistinctValue& each) { return !missing_.contains(each.value); });
            throw data_error(
                "{}:{}: {} should hold dates, but has only cells such as {}; give their exact pattern with "
                "{}{}",
                source_.name, first.cells.first_line, name, in_quotes(first.value), option::date_format,
                column.request.is_time ? message(", or list them in {}", option::ordered) : Message());
        }
        if (!dates.doubt) return true;
        if (column.request.type == Declared::dates || column.request.need ||
            column.raw->dictionary.size() > 1) {
            leave_out_or_throw(column, data_error("{}:{}: in {}, {}", source_.name, dates.doubt->line, name,
                                                  dates.doubt->text));
            return false;
        }
        record_unused(column, UnusedColumn::Reason::one_date, 1);
        feedback_.note({Note::Code::column_left_out, name_of(column)},
                       "{}: left out {}, which has one date only", source_.name, name);
        return false;
    }

    // Of a column that is not read as dates. Numbers such as 20240301 must fill its first rows.
    [[nodiscard]] bool starts_with_a_date(const ProfiledColumn& column) const {
        const auto is_dated = [&](const SourceSchema::Row& row) {
            return parse_date(row[column.request.position]).is_date();
        };
        const DistinctValue* word = column.profile.first_word;
        if (column.may_hold_dates())
            return !column.dates && word != nullptr && parse_date(word->value).is_date();
        return column.request.type == Declared::nothing && source_.first_rows.size() > 1 &&
               std::ranges::all_of(source_.first_rows, is_dated);
    }

    // One stray word makes a data frame's whole column text.
    void warn_of_numbers_as_text(const ProfiledColumn& column) const {
        const bool is_stored_text = source_.header[column.request.position].cells == CellType::category &&
                                    column.request.type == Declared::text && !column.dates;
        if (!is_stored_text || !column.profile.is_numeric() || column.profile.values <= few_values) return;
        feedback_.warn({Note::Code::column_type, name_of(column)},
                       "{}: {} stores numbers as text, so they are taken as categories; {} reads "
                       "them as numbers, and {} confirms that they are codes",
                       source_.name, in_quotes(name_of(column)), option::numeric, option::categorical);
    }

    [[nodiscard]] std::vector<ProfiledColumn> useful_columns(std::vector<ProfiledColumn> columns,
                                                             GroupFinder& groups) {
        std::vector<std::string> empty;
        std::erase_if(columns, [&](const ProfiledColumn& column) {
            if (column.request.is_time || column.request.need) return false;
            const bool is_empty = column.is_numeric() || column.dates
                                      ? column.profile.numbers + column.profile.words == 0
                                      : column.profile.filled == 0;
            if (is_empty) {
                empty.push_back(name_of(column));
                record_unused(column, UnusedColumn::Reason::empty, 0);
            }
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
            if (const DistinctValue* code = column.profile.second_spelling;
                code != nullptr && column.request.type == Declared::nothing)
                feedback_.note(
                    {Note::Code::column_type, name_of(column), {code->value}},
                    "{}:{}: read {} as codes, since it writes {} in two ways; {} makes them one number",
                    source_.name, code->cells.first_line, in_quotes(name_of(column)), in_quotes(code->value),
                    option::numeric);
            if (column.request.need) {
                kept.push_back(std::move(column));
            } else if (column.request.type == Declared::categories || column.is_numeric() || column.dates ||
                       !column.profile.is_identifier() || is_only_one_left) {
                if (starts_with_a_date(column))
                    feedback_.note({Note::Code::column_type, name_of(column)},
                                   "{}: the values of {} are taken as {}; {} reads them as dates",
                                   source_.name, in_quotes(name_of(column)),
                                   column.is_numeric() ? "numbers" : "categories", option::dates);
                warn_of_numbers_as_text(column);
                kept.push_back(std::move(column));
            } else {
                note_identifier(column);
                record_unused(column, UnusedColumn::Reason::identifier, column.profile.values);
                groups.offer(column);
            }
        }
        return kept;
    }

    void note_identifier(const ProfiledColumn& column) const {
        const ColumnProfile& profile = column.profile;
        const auto note = [&](std::string_view what, const Message& advice) {
            feedback_.note({Note::Code::column_left_out, name_of(column)},
                           "{}: left out {}, which looks like {} ({} in {}); {}", source_.name,
                           in_quotes(name_of(column)), what, count_of(profile.values, "value"),
                           count_of(profile.filled, "cell"), advice);
        };
        if (starts_with_a_date(column)) return note("dates", message("{} reads them as such", option::dates));
        if (profile.first_word != nullptr && profile.codes == 0 &&
            parse_with_either_mark(profile.first_word->value, column.mark))
            return note("numbers in several units", "convert them to one");
        note("an identifier",
             2 * profile.numbers > profile.filled
                 ? message("{} keeps it, and {} its numbers", option::categorical, option::numeric)
                 : message("{} keeps it", option::categorical));
    }

    // In parallel, with the notes and errors held back so that they come in the order of the columns. The
    // last is the target. One that is left out is taken out of `columns` too.
    [[nodiscard]] std::vector<TypedColumn> type_columns(std::vector<ProfiledColumn>& columns) {
        std::vector<TypedColumn> typed(columns.size());
        std::vector<std::vector<Note>> notes(columns.size());
        std::vector<std::optional<Error>> errors(columns.size());
        tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t i) {
            const Feedback held = feedback_.diverted_to([&](const Note& note) { notes[i].push_back(note); });
            try {
                typed[i] = with_type(columns[i], source_, missing_, held);
                columns[i].raw.reset();
            } catch (const Error& error) {
                errors[i] = error;
            }
        });
        for (std::ptrdiff_t kept = 0; const std::optional<Error>& error : errors) {
            if (error && &error == &errors.back()) throw Error(*error);
            if (!error) {
                ++kept;
                continue;
            }
            leave_out_or_throw(*(columns.begin() + kept), *error);
            columns.erase(columns.begin() + kept);
            typed.erase(typed.begin() + kept);
        }
        for (const std::vector<Note>& column_notes : notes) {
            for (const Note& note : column_notes) feedback_.pass_on(note);
        }
        return typed;
    }

    // The range lets the user check the order and the century.
    void note_found_dates(const TypedColumn& column) const {
        Extent extent;
        for (const double moment : column.cells.numbers) extent.include(moment);
        if (extent.least > extent.most) return;
        feedback_.note({Note::Code::column_type, column.info.name}, "{}: read {} as dates, from {} to {}",
                       source_.name, in_quotes(column.info.name), format_moment(std::floor(extent.least)),
                       format_moment(std::floor(extent.most)));
    }

    // A pivot table's rows for "All" or "Sum" count every other row again, and so hold half of the total
    // weight.
    void refuse_margins(const ProfiledColumn& profiled, const ColumnInfo& info, const Column& column,
                        const Cells& cells) const {
        std::vector<double> weights(info.values.size());
        for (std::size_t row = 0; row < column.codes.size() && !profiled.request.is_stated; ++row) {
            if (const Code code = column.codes[row]; code != missing_code)
                weights[code] += cells.amount_of(row).weight;
        }
        const double half = cells.amount().weight / 2;
        for (Code code = 0; code < weights.size(); ++code) {
            if (std::abs(weights[code] - half) > 1e-9 * half ||
                totals_label_in(info.values[code]) == TotalsLabel::none)
                continue;
            throw data_error(
                "{}: in {}, {} counts for as much as all the other rows; delete its rows if it marks totals, "
                "and if not, name the column in {}",
                source_.name, in_quotes(info.name), in_quotes(info.values[code]), option::categorical);
        }
    }

    [[nodiscard]] bool is_identifier(const ProfiledColumn& column, std::span<const double> numbers,
                                     bool counts) const {
        if (!column.is_numeric() || column.request.is_stated || column.request.need) return false;
        if (counts && is_named_like_a_row_number(name_of(column))) return true;
        const auto [least, most] = column.profile.extent;
        // Serial numbers are long and of one length, or else nearly consecutive.
        const bool are_serial =
            least >= 1e5 ? most < 10 * least
                         : least >= 100 && most - least < 3.0 * static_cast<double>(numbers.size());
        if (!is_named_like_an_identifier(name_of(column)) &&
            !(are_serial && is_named_like_a_serial_number(name_of(column))))
            return false;
        return ColumnProfile{.filled = column.profile.numbers, .values = distinct_integers_in(numbers)}
            .is_identifier();
    }

    void add_column(Dataset& data, const ProfiledColumn& profiled, TypedColumn column,
                    bool is_only_one_left) {
        const std::span<const double> numbers = column.cells.numbers;
        const auto leave_out = [&](std::string_view what, const Message& remedy) {
            feedback_.note({Note::Code::column_left_out, column.info.name}, "{}: left out {}, which {}; {}",
                           source_.name, in_quotes(column.info.name), what, remedy);
            record_unused(profiled, UnusedColumn::Reason::identifier, distinct_integers_in(numbers));
        };
        if (profiled.dates && !profiled.request.is_stated &&
            source_.header[profiled.request.position].type != Declared::dates)
            note_found_dates(column);
        const bool counts = profiled.is_numeric() && counts_rows(numbers);
        const bool counts_many =
            counts && data.cells.copies.empty() && numbers.size() >= least_rows_for_a_counter;
        if (profiled.is_numeric()) column.info.numbers = profiled.profile.few_numbers;
        if (could_be_index(profiled) &&
            (counts || (profiled.request.position == 0 && distinct_integers_in(numbers) == numbers.size())))
            return leave_out("seems only to number the rows", "name it in the header to keep it");
        if (!is_only_one_left && is_identifier(profiled, numbers, counts_many))
            return leave_out("looks like an identifier", message("{} keeps it", option::numeric));
        if (counts_many) data.row_counters.push_back(static_cast<ColumnId>(data.schema.columns.size()));
        data.schema.columns.push_back(std::move(column.info));
        data.cells.columns.push_back(std::move(column.cells));
    }

    const SourceSchema& source_;
    const MissingMarkers& missing_;
    const Feedback& feedback_;
    IfAmbiguous if_ambiguous_;
    std::size_t rows_ = 0;  // with every copy counted
    std::vector<UnusedColumn> unused_;
};

// Whether the table must be read again, for regression. If so, it says why in a note.
bool switches_to_regression(const SourceSchema& source, const ColumnChoice& choice, const RawTable& table,
                            const Feedback& feedback) {
    const ProfiledColumn& target = table.columns.back();
    if (!choice.may_switch_to_regression || choice.task == Task::regression || choice.target_is_categorical ||
        !is_measurement(target, source))
        return false;
    feedback.note(
        {Note::Code::column_type, source.header[target.request.position].name},
        "{}: the target {} is a number with {}, so each rule gives a mean ({}); {} gives formulas, {} keeps "
        "labels, and {} names another target",
        source.name, in_quotes(source.header[target.request.position].name),
        count_of(target.profile.values, "value"), option::mean_leaves, option::linear_leaves,
        option::class_leaves, option::target);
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

// Whether the table must be read again, without the rows whose class is NA or the like.
bool skips_more_rows(const SourceSchema& source, ColumnChoice& choice, const RawTable& table,
                     const Feedback& feedback) {
    if (choice.task == Task::regression) return false;
    const ProfiledColumn& target = table.columns.back();
    const std::vector<std::string> unavailable = unavailable_classes(target, source);
    if (unavailable.empty()) return false;
    const std::string& name = source.header[target.request.position].name;
    feedback.note({Note::Code::cell_missing, name}, "{}: in the target {}, {} counts as missing{}",
                  source.name, in_quotes(name), quoted_list(unavailable),
                  unavailable.front().starts_with('#')
                      ? Message()
                      : message("; {} makes it a class", option::categorical));
    choice.no_target.add(unavailable);
    return true;
}

}  // namespace

Dataset assemble_dataset(BatchSource& source, const TableOptions& options, const CsvOptions& csv,
                         std::span<const NeededColumn> needed, const Feedback& feedback,
                         IfAmbiguous if_ambiguous) {
    const SourceSchema& schema = source.schema();
    MissingMarkers missing;
    missing.add(csv.missing);

    ColumnChoice choice = choose_columns(schema, options, csv, needed);
    RawTable table = read_raw_table(source, choice, missing, feedback);
    const bool switches = switches_to_regression(schema, choice, table, feedback);
    if (switches) {
        TableOptions for_numbers = options;
        for_numbers.task = Task::regression;
        choice = choose_columns(schema, for_numbers, csv, needed);
    }
    // Either changes the evidence for the other columns, so those are read again too.
    if (switches || skips_more_rows(schema, choice, table, feedback)) {
        table = {};
        table = read_raw_table(source, choice, missing, {});
    }
    Dataset data = Assembler(schema, missing, feedback, if_ambiguous).assemble(choice, std::move(table));
    if (choice.task == Task::regression && !choice.requests.back().is_stated)
        refuse_gross_outlier(data, source, choice.requests.back().position);
    list_left_out(schema, data);
    data.may_group_copies = options.find_groups;
    return data;
}

}  // namespace id3

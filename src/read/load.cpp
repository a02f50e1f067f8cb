#include "read/load.hpp"

#include "read/batch/selected_source.hpp"
#include "read/row_conditions.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// The conditions of one reading. Each learns how its columns are read.
struct RowChoice {
    std::optional<RowCondition> where{};
    std::optional<RowCondition> target_if{};
    std::string target{};
};

std::vector<bool> rows_to_keep(const std::shared_ptr<BatchSource>& source, RowCondition& where,
                               const ConditionReading& reading, const Feedback& feedback) {
    // Most of its columns are read again with the rest, and would then have their notes twice.
    MatchingRows found = match_rows(source, where, option::where, reading, feedback, {});
    where = std::move(found.condition);
    const std::string& name = source->schema().name;
    const auto kept = static_cast<std::size_t>(std::ranges::count(found.by_row, true));
    if (kept == 0) throw data_error("{}: no row meets the condition of {}", name, option::where);
    feedback.note(Note::Code::rows_skipped, "{}: {} kept {} of {}{}", name, option::where, with_commas(kept),
                  count_of(found.by_row.size(), "row"),
                  found.lacking.empty()
                      ? ""
                      : fmt::format("; a value that it compares is missing in {} of the others",
                                    with_commas(found.lacking.size())));
    return std::move(found.by_row);
}

// A made target may replace a column that it is made from, since those are left out anyway.
void use_made_target(TableOptions& options, const RowChoice& choice, const SourceSchema& source) {
    const std::span<const ColumnInfo> named = choice.target_if.value().columns;
    if (choice.target.empty()) throw usage_error("{} needs a name for the new target", option::target);
    if (std::ranges::count(source.names(), choice.target) >
        std::ranges::count(named, choice.target, &ColumnInfo::name))
        throw usage_error(
            "{} makes a new column, and {} already has one called {}; give the new one another name with {}",
            option::target_if, source.name, in_quotes(choice.target), option::target);
    if (options.task == Task::regression)
        throw usage_error("{} makes a target of yes and no, which are classes and not numbers",
                          option::target_if);
    options.target = choice.target;
}

std::shared_ptr<BatchSource> with_choice(std::shared_ptr<BatchSource> source, RowChoice& choice,
                                         const ConditionReading& reading, const Feedback& feedback) {
    if (!choice.where && !choice.target_if) return source;
    std::vector<bool> is_kept =
        choice.where ? rows_to_keep(source, *choice.where, reading, feedback) : std::vector<bool>();
    if (!choice.target_if) return selected_source(std::move(source), std::move(is_kept), std::nullopt);

    MatchingRows found =
        match_rows(source, *choice.target_if, option::target_if, reading, feedback, feedback);
    choice.target_if = std::move(found.condition);
    std::size_t unknown = 0;
    for (const RowId row : found.lacking) unknown += is_kept.empty() || is_kept[row] ? 1 : 0;
    if (unknown > 0)
        feedback.warn(
            Note::Code::cell_missing,
            "{}: {} gives \"no\" to {} in which a value that it compares is missing; if their outcome is "
            "unknown, leave them out with {} and \"is not missing\"",
            source->schema().name, option::target_if, count_of(unknown, "row"), option::where);
    return selected_source(std::move(source), std::move(is_kept),
                           YesNoColumn{choice.target, std::move(found.by_row)});
}

}  // namespace

Dataset load_dataset(const Input& input, const TableOptions& options, const Feedback& feedback,
                     ReadTuning tuning, const TableNeeds& needs) {
    const std::shared_ptr<BatchSource> whole = open_source(input, {}, feedback, tuning);
    const std::vector<std::string> names = whole->schema().names();
    RowChoice choice{condition_in(options.where), condition_in(options.target_if),
                     composed(trimmed(options.target.value_or("target")))};
    if (const auto taken = find_name(names, choice.target)) choice.target = names[*taken];
    std::shared_ptr<BatchSource> source =
        with_choice(whole, choice, {options, input.csv, needs.columns}, feedback);

    TableOptions settled = options;
    if (needs.amend) needs.amend(names, settled);
    if (!needs.has_target) {
        source = with_constant_column(std::move(source));
        settled.target = source->schema().header.back().name;
    }
    std::vector<NeededColumn> roles(needs.columns.begin(), needs.columns.end());
    if (choice.target_if) {
        use_made_target(settled, choice, whole->schema());
        std::vector<std::string> barred;
        for (const ColumnInfo& column : choice.target_if->columns)
            roles.push_back({.name = barred.emplace_back(column.name), .is_barred = true});
        feedback.note(Note::Code::column_left_out, "{}: left out {}, from which the target is made",
                      whole->schema().name, quoted_list(barred));
    }
    Dataset data = assemble_dataset(*source, settled, input.csv, roles, feedback, needs.if_ambiguous);
    if (choice.target_if && data.schema.target.values.size() == 1)
        throw data_error("{}: {} makes the target {} in every row, which leaves nothing to learn",
                         whole->schema().name, option::target_if,
                         in_quotes(data.schema.target.values.front()));
    data.where = std::move(choice.where);
    data.schema.target_if = std::move(choice.target_if);
    return data;
}

std::shared_ptr<BatchSource> open_labelled(const Input& input, ReadFor purpose,
                                           const std::optional<RowCondition>& where, const Feedback& feedback,
                                           ReadTuning tuning) {
    const Schema& model = *purpose.model;
    purpose.is_read_again = purpose.is_read_again || where || model.target_if;
    std::shared_ptr<BatchSource> source = open_source(input, purpose, feedback, tuning);
    const std::vector<std::string> names = source->schema().names();
    RowChoice choice{where, model.target_if, model.target.name};
    // A file that has the target ready-made does not need the columns that it was made from.
    if (const auto ready = find_name(names, choice.target); ready && choice.target_if) {
        const auto is_there = [&](const ColumnInfo& column) {
            return find_name(names, column.name).has_value();
        };
        choice.target = names[*ready];
        if (!std::ranges::all_of(choice.target_if->columns, is_there)) choice.target_if.reset();
    }
    if (!choice.where && !choice.target_if) return source;

    ColumnNeeds known;
    for (const ColumnInfo& column : model.file_columns()) known.add(column);
    known.add(model.target);
    CsvOptions csv = input.csv;
    std::ranges::copy(model.missing.spellings(), std::back_inserter(csv.missing));
    return with_choice(std::move(source), choice, {{}, csv, known.list()}, feedback);
}

}  // namespace id3

#include <id3/describe.hpp>

#include "api/call.hpp"
#include "api/describe/column_summaries.hpp"
#include "api/describe/suggestion.hpp"
#include "api/internals.hpp"
#include "api/objective.hpp"
#include "api/splits.hpp"
#include "render/report/command_text.hpp"
#include "table/text_index.hpp"

namespace id3 {
namespace {

// As if the user had named the column in TableOptions::frequency.
void take_frequencies(Dataset& data, ColumnId column) {
    Buffer<RowCount> copies;
    for (const double count : data.cells.columns[column].numbers)
        copies.push_back(static_cast<RowCount>(count));
    data.schema.weighting = {Weighting::Kind::frequency, data.schema.columns[column].name};
    data.remove_column(column);
    data.cells = Selection::of_copies(data.cells, std::move(copies)).copied();
}

std::optional<ClassId> positive_for(const DescribeOptions& options, const Dataset& data) {
    const ColumnInfo& target = data.schema.target;
    if (target.is_numeric() && options.positive)
        throw usage_error("{} names a class, and {} is a number", option::described_positive,
                          in_quotes(target.name));
    if (target.is_numeric()) return std::nullopt;
    const Selection all(data.cells);
    const std::vector<ClassCount> counts = count_classes(all, all.rows());
    if (options.positive)
        return positive_class(target, counts, *options.positive, option::described_positive);
    return counts.size() == 2 ? std::optional(likelier_positive(target, counts)) : std::nullopt;
}

void sort_by_strength(std::vector<TableSummary::Column>& columns,
                      std::span<const std::string> names_in_order) {
    const NameIndex positions(names_in_order);
    std::ranges::sort(columns, {}, [&](const TableSummary::Column& column) {
        return std::pair(-column.strength.value_or(-HUGE_VAL),
                         positions.find(column.name).value_or(SIZE_MAX));
    });
}

TableSummary summary_of(const Dataset& data, const std::optional<DescribedTarget>& target,
                        std::span<const std::string> names_in_order, const Feedback& feedback) {
    const Selection rows(data.cells);
    TableSummary summary{.rows = rows.size(), .columns = summarize_columns(data, rows, target, feedback)};
    sort_by_strength(summary.columns, names_in_order);
    const std::optional<ClassId> positive = target ? target->positive : std::nullopt;
    if (target) {
        const ColumnInfo& info = data.schema.target;
        summary.target = info.name;
        summary.task = info.is_numeric() ? Task::regression : Task::classification;
        if (positive) summary.positive = info.values[*positive];
        if (positive || info.is_numeric())
            summary.average = outcome_among(rows, rows.rows(), positive).figure;
    }
    raise_concerns(data, positive, summary);
    return summary;
}

}  // namespace

Description::Description(std::shared_ptr<const State> state) : state_(std::move(state)) {}

const TableSummary& Description::summary() const {
    return state_->summary;
}

Description describe_table(const Input& input, const DescribeOptions& options, const Context& context) {
    TableOptions given = options.table;
    const bool has_target = given.target || given.target_if;
    Call call(context, Notes::keep);
    call.run([&] {
        if (options.positive && !has_target)
            throw usage_error("{} names a class of the target; name that with {}", option::described_positive,
                              option::target);
    });
    std::vector<std::string> names;
    const auto note_names = [&](std::span<const std::string> all, const TableOptions& /*options*/) {
        names.assign(all.begin(), all.end());
    };
    const RuleOptions automatic{.train = {.automatic = true}, .positive = options.positive};
    Internals::TableState table = read_table_state(
        input, table_options_for(automatic, given),
        {.amend = note_names, .has_target = has_target, .if_ambiguous = IfAmbiguous::leave_out}, context);

    return call.run([&] {
        Dataset& data = table.data;
        if (const auto column = frequency_column_of(data); column && has_target) {
            given.frequency = data.schema.columns[*column].name;
            call.feedback().note({Note::Code::weighting, given.frequency},
                                 "{}: took {} for the number of rows that each row stands for", table.name,
                                 in_quotes(*given.frequency));
            take_frequencies(data, *column);
        }
        if (auto grouped = has_target ? with_copies_grouped(data, call.feedback()) : std::nullopt)
            data = *std::move(grouped);
        call.feedback().begin_stage("describing", 0);
        const auto target =
            has_target ? std::optional(DescribedTarget{positive_for(options, data)}) : std::nullopt;
        TableSummary summary = summary_of(data, target, names, call.feedback());
        if (has_target) {
            summary.suggestion = training_command(input, given, data, summary, context.option_names);
        } else if (summary.likely_targets = likely_targets(summary); !summary.likely_targets.empty()) {
            given.target = summary.likely_targets.front();
            summary.suggestion = CommandText("describe", input, given, context.option_names).text();
        }
        std::ranges::copy(call.notes(), std::back_inserter(table.notes));
        return Internals::wrap<Description>({std::move(summary), table.name, std::move(table.notes)});
    });
}

}  // namespace id3

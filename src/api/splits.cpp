#include "api/splits.hpp"

#include <set>

#include "evaluate/copies.hpp"
#include "table/groups.hpp"
#include "text/date.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Metrics::Split split_of_rows(const Dataset& data, const Selection& tested) {
    using By = Metrics::Split::By;
    const std::optional<std::string>& group = data.schema.group;
    Metrics::Split split{.by = group ? By::group : By::rows,
                         .column = group,
                         .group = group,
                         .keeps_copies = !group && !data.cells.groups.empty()};
    if (!data.time) return split;
    Extent times;
    for (const RowId row : tested.rows()) times.include(data.cells.times[row]);
    split.by = By::time;
    split.column = data.time->name;
    if (data.time->is_ordered) {
        split.from = data.time->values[static_cast<Code>(times.least)];
    } else {
        split.from = data.time->date ? format_moment(times.least) : format_number(times.least);
    }
    return split;
}

}  // namespace

std::optional<Dataset> with_copies_grouped(const Dataset& data, const Feedback& feedback) {
    std::optional<Copies> copies = data.may_group_copies ? find_copies(data) : std::nullopt;
    if (!copies) return std::nullopt;
    feedback.note(
        Note::Code::grouping,
        "{} are copies of others, which chance cannot explain, so identical rows stay together in every "
        "split; {} parts them",
        count_of(copies->rows, "row"), option::no_grouping);
    Dataset grouped = data;
    grouped.cells.groups = std::move(copies->groups);
    return grouped;
}

Holdout hold_out(const Dataset& whole, double share, std::uint64_t seed) {
    const Selection all(whole.cells);
    const Fold fold = split_off(all, share, seed);
    if (fold.test.size() == 0) {
        const std::optional<std::string>& group = whole.schema.group;
        throw data_error("{} sets none of the {} aside; give a larger share, or use {}", option::holdout,
                         group ? count_of(groups_in(all).size(), "value") + " of " + in_quotes(*group)
                               : count_of(all.size(), "row"),
                         option::folds);
    }
    Cells held_out = fold.test.copied();
    Dataset kept{whole.schema, fold.train.copied(), whole.row_counters, whole.left_out, whole.time};
    kept.where = whole.where;
    if (!whole.has_given_rules) forget_unseen_values(kept, held_out);
    Metrics::Split split = split_of_rows(whole, fold.test);
    split.unused_rows = all.size() - fold.train.size() - fold.test.size();
    return {std::move(kept), std::move(held_out), std::move(split)};
}

Folds folds_of(const Dataset& data, const Selection& rows, std::size_t count, std::uint64_t seed,
               const Feedback& feedback) {
    if (rows.size() < 2)
        throw data_error("cross-validation needs at least 2 rows, and the table has {}",
                         count_of(rows.size(), "row"));
    const auto require = [&](std::size_t needed, std::size_t values, const std::string& column) {
        if (values >= needed) return;
        throw data_error("{} folds need {} different values of {}, and the training rows have {}; lower {}",
                         with_commas(count), with_commas(needed), in_quotes(column), with_commas(values),
                         option::folds);
    };
    if (data.time)
        require(count + 1, std::set(data.cells.times.begin(), data.cells.times.end()).size(),
                data.time->name);
    if (data.schema.group) require(count, groups_in(rows).size(), *data.schema.group);
    Folds folds(rows, count, seed);
    if (data.time && !folds.goes_forward())
        throw data_error("no fold has both later rows and other groups than its training; leave out {}",
                         option::time);
    if (rows.size() < count)
        feedback.note(Note::Code::few_rows, "with only {}, each is a fold of its own",
                      count_of(rows.size(), "row"));
    return folds;
}

void add_split(Metrics& metrics, const Dataset& data, const Folds& folds) {
    Selection tested = folds.goes_forward() ? folds[0].test : Selection(data.cells);
    for (std::size_t index = 1; folds.goes_forward() && index < folds.size(); ++index)
        tested = tested.with(folds[index].test);
    metrics.split = split_of_rows(data, tested);
    metrics.folds = folds.size();
    if (data.cells.groups.empty()) return;
    metrics.groups = groups_in(tested).size() +
                     tested.where([&](RowId row) { return data.cells.groups[row] == no_group; }).size();
}

}  // namespace id3

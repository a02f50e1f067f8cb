#include "read/infer/group_and_time.hpp"

#include "read/batch/group_keys.hpp"
#include "table/column_names.hpp"
#include "table/groups.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::optional<ColumnId> column_called(const Schema& schema, const std::string& name) {
    const auto found = std::ranges::find(schema.columns, name, &ColumnInfo::name);
    if (found == schema.columns.end()) return std::nullopt;
    return static_cast<ColumnId>(found - schema.columns.begin());
}

// `text_of` gives the text of one of the values.
template <typename Values, typename TextOf>
Buffer<GroupKey> keys_by_row(const Codes& codes, const Values& values, const TextOf& text_of,
                             const MissingMarkers& missing) {
    std::vector<GroupKey> by_code;
    by_code.reserve(values.size());
    for (const auto& value : values) by_code.push_back(group_key_of(std::invoke(text_of, value), missing));
    Buffer<GroupKey> keys(codes.size());
    codes.with_reader([&](auto code_at) {
        for (std::size_t row = 0; row < keys.size(); ++row)
            keys[row] = code_at(row) == missing_code ? no_group : by_code[code_at(row)];
    });
    return keys;
}

}  // namespace

GroupFinder::GroupFinder(const SourceSchema& source, const ColumnChoice& choice,
                         const MissingMarkers& missing, std::vector<KeyColumn> already_read)
    : source_(source), choice_(choice), missing_(missing), candidates_(std::move(already_read)) {}

bool GroupFinder::may_offer(const ColumnRequest& request) const {
    return choice_.finds_group && !request.is_stated && !request.need &&
           could_hold_identifiers(source_, request.position);
}

void GroupFinder::offer(const ProfiledColumn& text) {
    if (!may_offer(text.request) || text.profile.values == text.profile.filled) return;
    candidates_.push_back({text.request.position, keys_by_row(text.raw->cells.codes, text.raw->dictionary,
                                                              &DistinctValue::value, missing_)});
}

void GroupFinder::offer(const ProfiledColumn& profiled, const TypedColumn& column) {
    if (!is_named_like_an_individual(column.info.name) || column.info.date || !may_offer(profiled.request))
        return;
    Buffer<GroupKey>& keys = candidates_.emplace_back(KeyColumn{profiled.request.position}).keys;
    if (!column.info.is_numeric())
        keys = keys_by_row(column.cells.codes, column.info.values, std::identity(), missing_);
    for (const double number : column.cells.numbers) keys.push_back(group_key_of(number));
}

KeyColumn* GroupFinder::likeliest_identifier(const Dataset& data) {
    KeyColumn* likeliest = nullptr;
    std::optional<double> best;
    for (KeyColumn& candidate : candidates_) {
        const std::string& name = source_.header[candidate.position].name;
        const auto score =
            score_as_identifier(data.cells, candidate.keys, name, column_called(data.schema, name));
        if (score <= best) continue;
        best = score;
        likeliest = &candidate;
    }
    return likeliest;
}

void GroupFinder::apply_to(Dataset& data, const Feedback& feedback) {
    KeyColumn* const chosen = choice_.group ? &candidates_.front() : likeliest_identifier(data);
    if (chosen == nullptr) return;
    const std::string& name = source_.header[chosen->position].name;
    data.schema.group = name;
    data.cells.groups = std::move(chosen->keys);
    if (const auto column = column_called(data.schema, name)) data.remove_column(*column);

    const std::size_t groups = groups_in(Selection(data.cells)).size();
    if (groups < 2)
        throw data_error("{}: {} needs two groups or more, and {} has {}", source_.name, option::group,
                         in_quotes(name), groups == 0 ? "no values" : "only one value");
    const Topic topic(Note::Code::grouping, name);
    if (!choice_.group) {
        feedback.note(
            topic,
            "{}: rows with the same {} are alike, so each of its {} stays together in every split, and it "
            "is not learned from; {} declines",
            source_.name, in_quotes(name), count_of(groups, "value"), option::no_grouping);
    } else if (const auto alone = std::ranges::count(data.cells.groups, no_group); alone > 0) {
        feedback.note(topic, "{}: {} is missing in {}, each of which counts as a group of its own",
                      source_.name, in_quotes(name), count_of(static_cast<std::size_t>(alone), "row"));
    }
}

void take_times(Dataset& data, const std::string& name, bool is_ignored, const std::string& file_name) {
    const ColumnId id = column_called(data.schema, name).value();
    Column& column = data.cells.columns[id];
    Buffer<double>& times = data.cells.times = column.numbers;
    for (std::size_t row = 0; data.schema.columns[id].is_ordered && row < data.cells.rows; ++row)
        times.push_back(column.codes[row]);
    if (std::ranges::adjacent_find(times, std::not_equal_to{}) == times.end())
        throw data_error("{}: {} needs earlier and later rows, and {} has only one value", file_name,
                         option::time, in_quotes(name));

    data.time = data.schema.columns[id];
    if (is_ignored || !data.time->date) return data.remove_column(id);
    // The parts of a date go by its clock times, and no learner can split a column that is all missing.
    if (column.clock_times.empty()) column.clock_times = times;
    std::ranges::fill(column.numbers, missing_number);
}

}  // namespace id3

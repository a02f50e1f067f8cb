#include "api/scoring/breakdown.hpp"

#include <map>

#include "table/limits.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Dates whose order is in doubt stay in the order of their text.
void put_dates_in_order(std::vector<Code>& order, std::span<const std::string> spellings,
                        const MissingMarkers& missing, const DateHints& hints) {
    DistinctValues values;
    for (const std::string& spelling : spellings) values.push_back({spelling, {1}});
    if (!holds_dates(values, missing, hints)) return;
    const DateColumn dates = read_dates(values, missing, hints);
    if (dates.doubt) return;
    std::ranges::stable_sort(order, {}, [&](Code code) {
        const std::optional<Moment> moment = dates.convention.moment_of(dates.by_value[code]);
        return moment ? moment->instant : HUGE_VAL;
    });
}

}  // namespace

std::vector<Code> ByColumn::codes_of(const BatchColumn& column) {
    std::vector<Code> by_entry;
    for (const auto& [value, cells] : column.dictionary) {
        const auto [place, is_new] = codes_.try_emplace(std::string(value), static_cast<Code>(size()));
        if (is_new) spellings_.push_back(place->first);
        counts_.resize(size());
        counts_[place->second] += cells.count;
        by_entry.push_back(place->second);
    }
    if (size() > limits::by_values) {
        throw data_error("{}: {} has over {}; give {} a column of fewer, such as a region or a month",
                         reader_.source().name, in_quotes(name()), count_of(limits::by_values, "value"),
                         option::by);
    }
    std::vector<Code> by_row;
    by_row.reserve(column.keys.size());
    for (const std::uint32_t key : column.keys) by_row.push_back(by_entry[key]);
    return by_row;
}

std::vector<ByColumn::Value> ByColumn::values() const {
    const MissingMarkers& missing = reader_.missing();
    const Buffer<Code> usual = commonest_spellings(spellings_, counts_, missing);
    Value missing_cells;
    std::map<Code, std::vector<Code>> variants;
    for (Code code = 0; code < size(); ++code)
        (missing.contains(spellings_[code]) ? missing_cells.spellings : variants[usual[code]])
            .push_back(code);

    std::vector<Code> order = sort_order(spellings_);
    put_dates_in_order(order, spellings_, missing, reader_.date_hints_of_by());
    std::vector<Value> values;
    for (const Code code : order) {
        if (variants.contains(code)) values.push_back({spellings_[code], variants[code]});
    }
    if (!missing_cells.spellings.empty()) values.push_back(std::move(missing_cells));
    return values;
}

Metrics::ByValue main_measures(std::optional<std::string> value, const Metrics& metrics) {
    return {.value = std::move(value),
            .rows = metrics.rows,
            .accuracy = metrics.accuracy,
            .interval = metrics.interval,
            .baseline = metrics.baseline,
            .cost = metrics.cost,
            .auc = metrics.auc,
            .auc_interval = metrics.auc_interval,
            .rate = metrics.rate,
            .expected_rate = metrics.expected_rate,
            .rmse = metrics.rmse,
            .mae = metrics.mae,
            .r2 = metrics.r2,
            .mean = metrics.mean,
            .expected_mean = metrics.expected_mean};
}

}  // namespace id3

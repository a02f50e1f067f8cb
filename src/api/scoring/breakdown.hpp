// An evaluation for each value of one column, such as each region or each month.
#pragma once

#include <id3/metrics.hpp>
#include <unordered_map>

#include "read/conform.hpp"

namespace id3 {

// Numbers the spellings in the reader's `by` column as they come. It refers to the reader.
class ByColumn {
public:
    explicit ByColumn(const BatchReader& reader) : reader_(reader) {}

    [[nodiscard]] const std::string& name() const {
        return reader_.source().header[reader_.position_of_by()].name;
    }
    [[nodiscard]] std::size_t size() const { return spellings_.size(); }

    // The number of each row's spelling. Throws if the column has too many.
    std::vector<Code> codes_of(const BatchColumn& column);

    struct Value {
        std::optional<std::string> text;
        std::vector<Code> spellings;
    };

    // Numbers and dates in their own order, then other text, and last the missing cells.
    [[nodiscard]] std::vector<Value> values() const;

private:
    const BatchReader& reader_;
    std::unordered_map<std::string, Code> codes_;
    std::vector<std::string> spellings_;
    std::vector<std::size_t> counts_;
};

Metrics::ByValue main_measures(std::optional<std::string> value, const Metrics& metrics);

// `by_spelling` holds sums with a member `add`, and `metrics_of` turns one into Metrics.
template <typename Sums, typename MetricsOf>
void add_by_value(Metrics& metrics, const ByColumn& column, std::vector<Sums> by_spelling,
                  const MetricsOf& metrics_of) {
    metrics.by = column.name();
    for (const ByColumn::Value& value : column.values()) {
        Sums& sums = by_spelling[value.spellings.front()];
        for (const Code other : std::span(value.spellings).subspan(1)) sums.add(by_spelling[other]);
        if (const Metrics own = metrics_of(sums); own.rows > 0)
            metrics.by_value.push_back(main_measures(value.text, own));
    }
}

}  // namespace id3

#include "api/stand_ins.hpp"

#include <algorithm>

#include "text/phrase.hpp"

namespace id3 {

StandIns::StandIns(const LinearModel& model) : model_(model) {
    for (const ColumnId column : model.design.used_columns()) tallies_.push_back({column});
}

void StandIns::count(const Cells& cells) {
    for (Tally& tally : tallies_) {
        const ColumnInfo& info = model_.schema.columns[tally.column];
        const Column& column = cells.columns[tally.column];
        if (info.is_numeric()) {
            tally.missing += static_cast<std::size_t>(
                std::ranges::count_if(column.numbers, [](double number) { return std::isnan(number); }));
            continue;
        }
        column.codes.with_reader([&](const auto& code_at) {
            for (std::size_t row = 0; row < cells.rows; ++row) {
                const Code code = code_at(row);
                if (code >= info.values.size()) ++(code == missing_code ? tally.missing : tally.unseen);
            }
        });
    }
}

void StandIns::note(const std::string& source, const Feedback& feedback) const {
    for (const auto& [column, missing, unseen] : tallies_) {
        std::vector<std::string> cells;
        if (missing > 0) cells.push_back(count_of(missing, "missing value"));
        if (unseen > 0) cells.push_back(count_of(unseen, "new value"));
        if (cells.empty()) continue;
        const ColumnInfo& info = model_.schema.columns[column];
        const Encoding& encoding = model_.design.encodings[column];
        feedback.note("{}in {}, {} took the {}", source.empty() ? "" : source + ": ", in_quotes(info.name),
                      list_of(cells),
                      info.is_numeric() ? fmt::format("training mean, {:.8g}", encoding.scaling.mean)
                                        : "reference, " + in_quotes(info.values[encoding.reference]));
    }
}

}  // namespace id3

// The thresholds that a numeric column offered at one node, for any kind of tree.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "learn/grow/steps.hpp"
#include "render/model/rules_json.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {

// `words` has the `name` of a gain, and shows a `branch` and a `gain`. A lone threshold needs no table.
template <typename Branch, typename Words>
void write_thresholds(Output& out, const ColumnInfo& column, const Thresholds<Branch>& thresholds,
                      const Words& words) {
    if (thresholds.count < 2) return;
    if (thresholds.is_cut_short())
        out.print("    Only the best {} of {} are shown.\n", thresholds.listed.size(),
                  count_of(thresholds.count, "threshold"));
    std::vector<GridRow> grid{{"threshold", "up to it", "above it", std::string(words.name)}};
    for (const auto& [threshold, branches, gain, charge] : thresholds.listed) {
        grid.push_back({shown_bound(column, threshold), words.branch(branches[0]), words.branch(branches[1]),
                        words.gain(gain)});
        if (charge == 0) continue;
        grid.back().push_back(fmt::format("less {} for {} the missing values", words.gain(charge),
                                          branches.size() > 2 ? "setting apart" : "moving"));
    }
    write_grid(out, grid, "rllrl", 4);
    out.write("\n");
}

// `thresholds` and `thresholds_tried`, if there are any.
template <typename Branch>
void write_threshold_fields(JsonWriter& json, const Schema& schema, ColumnId column,
                            const Thresholds<Branch>& thresholds) {
    if (thresholds.count == 0) return;
    json.key("thresholds").array([&] {
        for (const auto& tried : thresholds.listed) {
            json.object([&] {
                json.key("threshold").literal(json_bound(schema, column, tried.threshold));
                json.field("gain", static_cast<double>(tried.gain));
            });
        }
    });
    json.field("thresholds_tried", thresholds.count);
}

}  // namespace id3

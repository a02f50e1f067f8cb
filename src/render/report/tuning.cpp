#include "render/report/tuning.hpp"

#include "render/words/aim_wording.hpp"
#include "render/words/option_names.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_sizes_shown = 7;

struct LossWords {
    std::string_view title;
    std::string_view key;
    std::string (*shown)(double);
};

std::string three_decimals(double figure) {
    return fmt::format("{:.3f}", std::abs(figure) < 5e-4 ? 0.0 : figure);
}

// In the order of Loss::Figure.
constexpr std::array<LossWords, 4> loss_words{{{"Accuracy", "accuracy", percent},
                                               {"Cost of a row", "cost", shown_cost},
                                               {"AUC", "auc", three_decimals},
                                               {"R²", "r2", three_decimals}}};

const LossWords& words_for(const Training& training) {
    return loss_words.at(static_cast<std::size_t>(training.figure));
}

void write_sizes(Output& out, std::span<const SizeTrial> sizes, const LossWords& words) {
    std::vector<GridRow> grid{{"rules", "training", "cross-validated"}};
    const std::size_t stride = (sizes.size() + most_sizes_shown - 1) / most_sizes_shown;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const SizeTrial& size = sizes[i];
        if (!size.chosen && i % stride != 0 && i + 1 < sizes.size()) continue;
        grid.push_back({with_commas(size.rules), words.shown(size.training), words.shown(size.validated),
                        size.chosen ? "← chosen" : ""});
    }
    write_grid(out, grid, "rrrl", 2);
}

}  // namespace

void write_tuning(Output& out, const Training& training, bool automatic) {
    const Recipe& recipe = training.recipe;
    const std::size_t rules = training.kept_rules;
    if (!automatic && recipe.pruning == Pruning::none && !recipe.goal.max_rules) return;
    out.write("\n");
    if (automatic) {
        const GrowOptions& grow = recipe.grow;
        const std::string criterion =
            fmt::format("the criterion {}{}, with ", name_in(criterion_names, grow.criterion),
                        grow.weighs_by_costs ? ", weighted by the costs" : "");
        out.print("Chose {}{} splits{}{}.\n", grow.leaves == Leaves::label ? criterion : "",
                  name_in(splits_names, grow.splits),
                  grow.min_rows > 1 ? fmt::format(" of {} or more", count_of(grow.min_rows, "row")) : "",
                  grow.smooths ? ", on smoothed targets" : "");
    }
    if (recipe.pruning == Pruning::none) {
        out.print("Kept {} of {}, with no pruning for noise.\n", with_commas(rules),
                  count_of(training.grown_rules, "rule"));
    } else {
        out.print("Grew {}, and {} pruning kept {}.\n", count_of(training.grown_rules, "rule"),
                  name_in(pruning_names, recipe.pruning), with_commas(rules));
    }
    if (training.sizes.empty() || training.grown_rules == 1) return;
    out.print("\n{} by size, over {}:\n", words_for(training).title, count_of(training.tuning_folds, "fold"));
    write_sizes(out, training.sizes, words_for(training));
    out.write(
        "These figures chose the tree, so they flatter it; only the report of --cv, --holdout or --test is "
        "fair.\n");
}

void write_tuning_fields(JsonWriter& json, const Training& training) {
    if (training.recipe.grow.leaves == Leaves::label)
        json.field("criterion", name_in(criterion_names, training.recipe.grow.criterion));
    json.field("splits", name_in(splits_names, training.recipe.grow.splits));
    json.field("prune", name_in(pruning_names, training.recipe.pruning));
    if (training.sizes.empty()) return;
    const std::string_view key = words_for(training).key;
    json.key("sizes").array([&] {
        for (const SizeTrial& size : training.sizes) {
            json.object([&] {
                json.field("rules", size.rules);
                json.field(fmt::format("training_{}", key), size.training);
                json.field(fmt::format("selection_{}", key), size.validated);
                json.field("chosen", size.chosen);
            });
        }
    });
}

}  // namespace id3

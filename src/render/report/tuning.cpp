#include "render/report/tuning.hpp"

#include "render/words/option_names.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_sizes_shown = 7;

void write_sizes(Output& out, std::span<const SizeTrial> sizes) {
    std::vector<GridRow> grid{{"rules", "training", "cross-validated"}};
    const std::size_t stride = (sizes.size() + most_sizes_shown - 1) / most_sizes_shown;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const SizeTrial& size = sizes[i];
        if (!size.chosen && i % stride != 0 && i + 1 < sizes.size()) continue;
        grid.push_back({with_commas(size.rules), percent(size.training_accuracy),
                        percent(size.validated_accuracy), size.chosen ? "← chosen" : ""});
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
        out.print("Chose the criterion {}, with {} splits.\n",
                  name_in(criterion_names, recipe.grow.criterion), name_in(splits_names, recipe.grow.splits));
    }
    if (recipe.pruning == Pruning::none) {
        out.print("Kept {} of {}, with no pruning for noise.\n", with_commas(rules),
                  count_of(training.grown_rules, "rule"));
    } else {
        out.print("Grew {}, and {} pruning kept {}.\n", count_of(training.grown_rules, "rule"),
                  name_in(pruning_names, recipe.pruning), with_commas(rules));
    }
    if (training.sizes.empty()) return;
    out.print("\nAccuracy by size, over {}:\n", count_of(training.tuning_folds, "fold"));
    write_sizes(out, training.sizes);
    out.write(
        "These figures chose the tree, so they flatter it; only the report of --cv or --test is a fair "
        "estimate.\n");
}

void write_tuning_fields(JsonWriter& json, const Training& training) {
    json.field("criterion", name_in(criterion_names, training.recipe.grow.criterion));
    json.field("splits", name_in(splits_names, training.recipe.grow.splits));
    json.field("prune", name_in(pruning_names, training.recipe.pruning));
    if (training.sizes.empty()) return;
    json.key("sizes").array([&] {
        for (const SizeTrial& size : training.sizes) {
            json.object([&] {
                json.field("rules", size.rules);
                json.field("training_accuracy", size.training_accuracy);
                json.field("selection_accuracy", size.validated_accuracy);
                json.field("chosen", size.chosen);
            });
        }
    });
}

}  // namespace id3

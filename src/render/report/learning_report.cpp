#include "render/report/learning_report.hpp"

#include "render/report/worked_solution.hpp"
#include "render/words/answer_wording.hpp"
#include "text/option.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_sizes_shown = 7;

constexpr std::string_view no_pattern =
    "No group of rows differs from the rest by more than chance, or by enough to be worth a rule.";

struct LossWords {
    std::string_view title;
    std::string_view in_passing;
    std::string_view key;
    std::string (*shown)(double);
};

std::string three_decimals(double figure) {
    return shown_score(std::abs(figure) < 5e-4 ? 0.0 : figure);
}

// In the order of Loss::Figure.
constexpr std::array<LossWords, 5> loss_words{{{"Accuracy", "accuracy", "accuracy", percent},
                                               {"Cost of a row", "cost of a row", "cost", shown_cost},
                                               {"AUC", "AUC", "auc", three_decimals},
                                               {"R²", "R²", "r2", three_decimals},
                                               {"Log loss", "log loss", "log_loss", three_decimals}}};

const LossWords& words_for(const SizeTable& table) {
    return loss_words.at(static_cast<std::size_t>(table.figure));
}

// `model` is what was chosen, and `mark` goes beside it.
doc::Table size_table(const SizeTable& table, std::string_view model, const char* mark = "← chosen") {
    const LossWords& words = words_for(table);
    const std::span<const Tuning::Size> sizes = table.sizes;
    const bool has_conditions = sizes.front().conditions.has_value();
    doc::Table shown{
        .caption = fmt::format(
            "{} by size, {}", words.title,
            table.folds == 1 ? "on one fold of held-out rows" : "over " + count_of(table.folds, "fold")),
        .headings = {"rules", "training", table.folds == 1 ? "held out" : "cross-validated"},
        .alignments = has_conditions ? "rrrrl" : "rrrl",
        .note = fmt::format("These figures chose the {}, so they flatter it; only the report of --cv, "
                            "--holdout or --test is fair.",
                            model),
        .look = doc::Look::folded,
        .indent = 2};
    if (has_conditions) shown.headings.insert(shown.headings.begin() + 1, "conditions");
    const std::size_t stride = (sizes.size() + most_sizes_shown - 1) / most_sizes_shown;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const Tuning::Size& size = sizes[i];
        if (!size.chosen && i % stride != 0 && i + 1 < sizes.size()) continue;
        std::vector<doc::Cell> cells{with_commas(size.rules), words.shown(size.training),
                                     words.shown(size.validated), size.chosen ? mark : ""};
        if (size.conditions) cells.insert(cells.begin() + 1, with_commas(*size.conditions));
        shown.add(std::move(cells));
    }
    return shown;
}

void write_size_fields(JsonWriter& json, const SizeTable& table) {
    if (table.sizes.empty()) return;
    const std::string_view key = words_for(table).key;
    json.key("sizes").array([&] {
        for (const Tuning::Size& size : table.sizes) {
            json.object([&] {
                json.field("rules", size.rules);
                if (size.conditions) json.field("conditions", *size.conditions);
                json.field(fmt::format("training_{}", key), size.training);
                json.field(fmt::format("selection_{}", key), size.validated);
                json.field("chosen", size.chosen);
            });
        }
    });
}

void write_search_comparison(Output& out, const Training& training, const SearchComparison& comparison) {
    const LossWords& words = words_for(training.sizes);
    const bool is_chosen = training.parameters.search.has_value();
    const std::string searched = words.shown(comparison.searched);
    const std::string greedy = words.shown(comparison.greedy);
    out.print(
        "{} (validated {}: {} searched, {} greedy).\n",
        is_chosen ? "Chose a searched tree over the greedy one" : "Kept the greedy tree over a searched one",
        words.in_passing, searched, greedy);
    const bool looks_better =
        (comparison.searched > comparison.greedy) != (training.sizes.figure == Loss::Figure::cost);
    if (searched != greedy && looks_better != is_chosen)
        out.write("The other tree leads by too little to count.\n");
}

void write_way_to_grow(Output& out, const GrowOptions& grow) {
    const std::string criterion =
        fmt::format("the criterion {}, with ", name_in(criterion_names, grow.criterion));
    out.print("Chose {}{} splits{}{}.\n", grow.leaves == Leaves::label ? criterion : "",
              name_in(splits_names, grow.splits),
              grow.min_rows > 1 ? fmt::format(" of {} or more", count_of(grow.min_rows, "row")) : "",
              grow.smooths ? ", on smoothed targets" : "");
}

void write_choices(Output& out, const Training& training, bool automatic) {
    const Hyperparameters& parameters = training.parameters;
    const std::size_t rules = training.kept_rules;
    if (training.found_no_pattern) return out.write(no_pattern);
    if (training.search_comparison) write_search_comparison(out, training, *training.search_comparison);
    if (automatic && !parameters.search) write_way_to_grow(out, parameters.grow);
    if (parameters.pruning == Pruning::none) {
        out.print("Kept {} of {}, with no pruning for noise.", with_commas(rules),
                  count_of(training.grown_rules, "rule"));
    } else {
        out.print("{} {}, and {} pruning kept {}.", parameters.search ? "Found" : "Grew",
                  count_of(training.grown_rules, "rule"), name_in(pruning_names, parameters.pruning),
                  with_commas(rules));
    }
}

doc::Document choices_of(const Training& training, bool automatic) {
    const Hyperparameters& parameters = training.parameters;
    if (!automatic && parameters.pruning == Pruning::none && !parameters.goal.max_rules) return {};
    doc::Document tuning{
        doc::Paragraph{captured([&](Output& out) { write_choices(out, training, automatic); })}};
    if (!training.sizes.sizes.empty() && training.grown_rules > 1)
        tuning.emplace_back(
            size_table(training.sizes, "tree", parameters.search ? "← searched, and chosen" : "← chosen"));
    return tuning;
}

// For a `model` that was searched on some of its rows, and has no rules to prune.
doc::Document choices_of(const SizeTable& sizes, std::string_view model, bool found_no_pattern,
                         std::size_t searched_rows, std::size_t rows) {
    doc::Document tuning;
    if (found_no_pattern) tuning.emplace_back(doc::Paragraph{std::string(no_pattern)});
    if (searched_rows < rows) {
        tuning.emplace_back(
            doc::Paragraph{fmt::format("The {} was found on a sample of {}, and then refitted to all {}.",
                                       model, count_of(searched_rows, "row"), with_commas(rows))});
    }
    if (sizes.sizes.size() > 1) tuning.emplace_back(size_table(sizes, model));
    return tuning;
}

void write_tuning_fields(JsonWriter& json, const Training& training) {
    if (training.parameters.grow.leaves == Leaves::label)
        json.field("criterion", name_in(criterion_names, training.parameters.grow.criterion));
    json.field("splits", name_in(splits_names, training.parameters.grow.splits));
    json.field("prune", name_in(pruning_names, training.parameters.pruning));
    if (const auto& trial = training.search_comparison) {
        json.key("search").object([&] {
            json.field("chosen", training.parameters.search.has_value());
            json.field(fmt::format("searched_{}", words_for(training.sizes).key), trial->searched);
            json.field(fmt::format("greedy_{}", words_for(training.sizes).key), trial->greedy);
        });
    }
    write_size_fields(json, training.sizes);
}

Tuning tuning_of(const SizeTable& table) {
    return {.figure = table.figure, .sizes = table.sizes};
}

}  // namespace

LearningReport tree_report(Training training, bool is_automatic) {
    LearningReport report{.tuning = tuning_of(training.sizes),
                          .tuning_folds = training.sizes.folds,
                          .choices = choices_of(training, is_automatic)};
    const GrowOptions& grow = training.parameters.grow;
    if (grow.leaves == Leaves::label) report.tuning.criterion = grow.criterion;
    report.tuning.splits = grow.splits;
    report.tuning.pruning = training.parameters.pruning;
    report.tuning.searched = training.parameters.search.has_value();

    const auto shared = std::make_shared<const Training>(std::move(training));
    report.write_fields = [shared](JsonWriter& json, const RuleSet& model) {
        write_tuning_fields(json, *shared);
        if (shared->worked)
            write_steps(json.key("steps"), model.schema, *shared->worked, shared->parameters.grow.criterion);
        write_pruning_fields(json, *shared);
    };
    if (!shared->worked) return report;
    report.write_steps = [shared](Output& out, const RuleSet& model) {
        write_steps(out, model.schema, shared->worked.value(), shared->parameters);
        write_pruning_steps(out, model.schema, *shared);
    };
    return report;
}

LearningReport list_report(ListTraining training, std::size_t rows) {
    LearningReport report{.tuning = tuning_of(training.sizes),
                          .tuning_folds = training.sizes.folds,
                          .choices = choices_of(training.sizes, "list", training.found_no_pattern,
                                                training.searched_rows, rows)};
    const auto shared = std::make_shared<const ListTraining>(std::move(training));
    report.write_fields = [shared](JsonWriter& json, const RuleSet& model) {
        write_size_fields(json, shared->sizes);
        if (shared->worked) write_steps(json.key("steps"), model, *shared->worked, shared->penalty);
    };
    if (!shared->worked) return report;
    report.write_steps = [shared](Output& out, const RuleSet& model) {
        write_steps(out, model, shared->worked.value(), shared->penalty);
    };
    return report;
}

LearningReport points_report(PointsTraining training, std::size_t rows, Steps steps) {
    LearningReport report{.tuning = tuning_of(training.sizes),
                          .tuning_folds = training.sizes.folds,
                          .choices = choices_of(training.sizes, "scorecard", training.steps.size() == 1,
                                                training.searched_rows, rows)};
    if (training.is_full)
        report.choices.insert(
            report.choices.begin(),
            doc::Paragraph{fmt::format("The scorecard has all the rules or conditions that {} allows.",
                                       option::max_rules.flag)});
    const auto shared = std::make_shared<const PointsTraining>(std::move(training));
    report.write_fields = [shared, steps](JsonWriter& json, const RuleSet& model) {
        write_size_fields(json, shared->sizes);
        if (steps == Steps::record) write_search_fields(json, model, *shared);
    };
    if (steps == Steps::record)
        report.write_steps = [shared](Output& out, const RuleSet& model) {
            write_steps(out, model, *shared);
        };
    return report;
}

std::string_view title_of(Tuning::Figure figure) {
    return loss_words.at(static_cast<std::size_t>(figure)).title;
}

}  // namespace id3

#include "run/training_notes.hpp"

#include "evaluate/giveaway.hpp"
#include "read/columns/column_types.hpp"
#include "table/date_parts.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A class with fewer rows could not have a rule anyway.
constexpr RowCount least_rows_to_find = 10;
constexpr double hardly_ever = 0.2;

// By class: the rows of it that the rules get right.
std::vector<Amount> found_by_class(const Classifier& model, std::size_t classes) {
    std::vector<Amount> found(classes);
    for (NodeId node = 0; node < model.shape.size(); ++node) {
        if (!model.shape.is_leaf(node)) continue;
        const ClassCount own = count_of_class(model.answers.counts(node), model.answers.label(node));
        found[own.label] += {own.rows, own.weight};
    }
    return found;
}

bool has_one_answer(const ClassAnswers& answers) {
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        if (answers.label(answer) != answers.label(overall_answer)) return false;
    }
    return true;
}

void note_neglected_class(const Classifier& model, const Feedback& feedback) {
    const ClassAnswers& answers = model.answers;
    const ClassCounts counts = answers.counts(overall_answer);
    if (answers.aim().positive || counts.size() == 1) return;
    const std::vector<std::string>& classes = model.schema.target.values;
    const std::vector<Amount> found = found_by_class(model, classes.size());
    const bool is_blanket = has_one_answer(answers);
    const double most_weight = count_of_class(counts, majority(counts)).weight;

    std::optional<ClassCount> neglected;  // the largest
    for (const ClassCount& count : counts) {
        const bool is_rare = count.rows >= least_rows_to_find && count.weight <= most_weight / 2;
        const bool is_missed = is_blanket ? count.label != answers.label(overall_answer)
                                          : is_rare && found[count.label].weight < hardly_ever * count.weight;
        if (is_missed && (!neglected || count.weight > neglected->weight)) neglected = count;
    }
    if (!neglected) return;
    const std::string name = in_quotes(classes[neglected->label]);
    const std::string finding =
        is_blanket
            ? fmt::format("the rules answer {} for every row, and never {}",
                          in_quotes(classes[answers.label(overall_answer)]), name)
            : fmt::format("the rules find only {} of the {} of {}", with_commas(found[neglected->label].rows),
                          count_of(neglected->rows, "row"), name);
    feedback.note("{}; {} ranks the rules by their rate of a class, and {}", finding,
                  option::positive.taking("CLASS"),
                  answers.aim().has_unequal_costs()
                      ? "a higher cost for missing this one, or a lower one for the others, would find more"
                      : fmt::format("{} says what missing one costs", option::costs.taking("CLASS=N")));
}

void warn_of_giveaways(const Dataset& data, const Feedback& feedback) {
    constexpr std::size_t most_warnings = 5;
    if (!feedback.is_heard()) return;
    const std::vector<Giveaway> found = find_giveaways(data);
    for (const auto& [column, accuracy] : std::span(found).first(std::min(found.size(), most_warnings))) {
        const ColumnInfo& info = data.schema.columns[column];
        feedback.warn(
            "{} alone gets {} of the rows right, so it may give the answer away; if it is not known "
            "beforehand, leave {} out with {}",
            in_quotes(label_of(info, info.name)), short_percent(accuracy),
            info.is_date_part() ? in_quotes(info.name) : "it", option::ignore);
    }
    if (found.size() > most_warnings)
        feedback.warn("so may {}", count_of(found.size() - most_warnings, "further column"));
}

}  // namespace

void note_findings(const Dataset& data, const TrainedModel& model, const Feedback& feedback) {
    const bool has_classes = !model.schema.target.is_numeric();
    const std::size_t rows = data.cells.amount().rows;
    const std::size_t used = has_classes ? model.classifier().answers.rows(overall_answer)
                                         : model.regression_tree().answers.rows(overall_answer);
    if (used < rows) {
        feedback.note("grew the tree on {}, and held out {} to prune it; {} frees them",
                      count_of(used, "row"), with_commas(rows - used), option::validation.taking("FILE"));
    }
    if (has_classes) warn_of_giveaways(data, feedback);
    if (has_classes) note_neglected_class(model.classifier(), feedback);
    const std::vector<ColumnId> tested = model.visit([](const auto& kind) { return kind.used_columns(); });
    note_frequency_column(data, tested, feedback);
    for (const ColumnId column : tested) {
        if (!std::ranges::binary_search(data.row_counters, column)) continue;
        feedback.note("the rules {} {}, which seems only to number the rows; if so, leave it out with {}",
                      has_classes ? "test" : "use", in_quotes(data.schema.columns[column].name),
                      option::ignore);
    }
}

std::optional<std::string> advice_on_size(const TrainedModel& model, const RuleOptions& options,
                                          bool target_is_named) {
    constexpr std::size_t many_rules = 30;
    const TrainOptions& train = options.train;
    if (model.shape.rule_count() <= many_rules) return std::nullopt;
    const std::string rules = count_of(model.shape.rule_count(), "rule");
    if (train.automatic && !train.max_rules)
        return fmt::format("{} are many to read; {} gives the best ten", rules, option::max_rules.set_to(10));
    const bool is_plain = !train.automatic && !train.rule_list && !train.pruning && !train.max_rules &&
                          !train.max_depth && !train.min_rows && !options.positive &&
                          train.leaves != Leaves::linear;
    if (!is_plain) return std::nullopt;
    const std::string other_target = fmt::format(", and {} names a target other than {}", option::target,
                                                 in_quotes(model.schema.target.name));
    return fmt::format("{} may well fit noise; {} looks for a smaller tree that predicts better{}", rules,
                       option::automatic, target_is_named ? "" : other_target);
}

void note_frequency_column(const Dataset& data, std::span<const ColumnId> used, const Feedback& feedback) {
    if (data.schema.weighting) return;
    const auto is_count = [](double number) { return number >= 0 && std::floor(number) == number; };
    for (const ColumnId column : used) {
        const ColumnInfo& info = data.schema.columns[column];
        if (info.holds_numbers() && is_named_like_a_count(info.name) &&
            std::ranges::all_of(data.cells.columns[column].numbers, is_count))
            suggest_frequency(info.name, feedback);
    }
}

}  // namespace id3

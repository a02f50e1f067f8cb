#include "api/training_notes.hpp"

#include "api/scoring/imputation_notes.hpp"
#include "evaluate/leakage.hpp"
#include "read/infer/target.hpp"
#include "table/column_names.hpp"
#include "table/date_parts.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A class with fewer rows could not have a rule anyway.
constexpr RowCount least_rows_to_find = 10;
constexpr double hardly_ever = 0.2;

// By class: the rows of it that the rules get right.
std::vector<Amount> found_by_class(const RuleSet& model, std::size_t classes) {
    std::vector<Amount> found(classes);
    for (NodeId node = 0; node < model.shape.size(); ++node) {
        if (!model.shape.is_leaf(node)) continue;
        const ClassCount own = count_of_class(model.answers.counts(node), model.answers.label(node));
        found[own.label] += {own.rows, own.weight};
    }
    return found;
}

bool has_one_answer(const Answers& answers) {
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        if (answers.label(answer) != answers.label(overall_answer)) return false;
    }
    return true;
}

void note_neglected_class(const RuleSet& model, const Feedback& feedback) {
    const Answers& answers = model.answers;
    const ClassCounts counts = answers.counts(overall_answer);
    if (answers.positive() || counts.size() == 1) return;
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
    feedback.note(
        Note::Code::neglected_class, "{}; {} ranks the rules by their rate of a class, and {}", finding,
        with_placeholder(option::positive, "CLASS"),
        answers.objective().has_unequal_costs()
            ? Message("a higher cost for missing this one, or a lower one for the others, would find more")
            : message("{} says what missing one costs",
                      with_placeholder(option::costs, "CLASS=N", "{CLASS: N}")));
}

// What one column does alone. Beside a rare class, a high accuracy would say nothing without its baseline.
std::string feat_of(const RuleSet& model, double score) {
    if (!model.has_classes()) return fmt::format("predicts the target with an R² of {}", shown_score(score));
    const Answers& answers = model.answers;
    const double baseline = answers.positive()
                                ? std::max(answers.rate(overall_answer), 1 - answers.rate(overall_answer))
                                : answers.share(overall_answer, majority(answers.counts(overall_answer)));
    return fmt::format(
        "gets {} of the rows right{}", short_percent(score),
        baseline < 0.95 ? "" : fmt::format(", where one answer gets {}", short_percent(baseline)));
}

void warn_of_leakage(const Dataset& data, const RuleSet& model, const Feedback& feedback) {
    constexpr std::size_t most_warnings = 5;
    constexpr std::size_t many_values = 20;
    if (!feedback.has_handler()) return;
    const std::vector<LeakingColumn> found = find_leaking_columns(data, model.answers.positive());
    for (const auto& [column, score] : std::span(found).first(std::min(found.size(), most_warnings))) {
        const ColumnInfo& info = data.schema.columns[column];
        feedback.warn({Note::Code::target_leakage, info.name},
                      "{} alone {}, so it may give the answer away; if it is not known "
                      "beforehand, leave {} out with {}{}",
                      in_quotes(label_of(info, info.name)), feat_of(model, score),
                      info.is_date_part() ? in_quotes(info.name) : "it", option::ignore,
                      info.values.size() > many_values
                          ? message(", and if it names people, give it to {}", option::group)
                          : Message());
    }
    if (found.size() > most_warnings)
        feedback.warn(Note::Code::target_leakage, "so may {}",
                      count_of(found.size() - most_warnings, "further column"));
}

// If one of the columns that a model uses looks like a pivot table's count.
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

// `subject` comes before the name of each such column in its note, and `link` after it.
void note_row_counters(const Dataset& data, std::span<const ColumnId> used, std::string_view subject,
                       std::string_view link, const Feedback& feedback) {
    for (const ColumnId column : used) {
        if (!std::ranges::binary_search(data.row_counters, column)) continue;
        const std::string& name = data.schema.columns[column].name;
        feedback.note({Note::Code::row_number, name},
                      "{}{}{} seems only to number the rows; if so, leave it out with {}", subject,
                      in_quotes(name), link, option::ignore);
    }
}

bool is_constant(const Dataset& data, const Design& design, ColumnId column) {
    if (!data.schema.columns[column].is_numeric()) return data.schema.columns[column].values.size() == 1;
    const Scaling& scaling = design.encodings[column].scaling;
    return std::ranges::all_of(data.cells.columns[column].numbers,
                               [&](double number) { return scaling(number) == 0; });
}

void note_dropped_terms(const Dataset& data, const Design& design, std::span<const Term> dropped,
                        const Feedback& feedback) {
    std::vector<bool> constant;
    for (ColumnId column = 0; column < design.encodings.size(); ++column) {
        constant.push_back(!data.is_time(column) && is_constant(data, design, column));
        if (constant.back())
            feedback.note({Note::Code::column_left_out, data.schema.columns[column].name},
                          "left out {}, which is constant", in_quotes(data.schema.columns[column].name));
    }
    std::vector<std::string> dependent;
    std::vector<std::string> powers;
    for (const Term& term : dropped) {
        if (!constant[term.column])
            (term.power > 1 ? powers : dependent).push_back(name_of(data.schema, term));
    }
    const auto verb_for = [](const auto& names) { return names.size() == 1 ? "depends" : "depend"; };
    if (!dependent.empty()) {
        feedback.note(Note::Code::column_left_out, "left out {}, which {} on other columns",
                      quoted_list(dependent, dependent.size()), verb_for(dependent));
    }
    if (!powers.empty()) {
        feedback.note(Note::Code::column_left_out,
                      "left out {}, which {} on other terms, and any higher powers",
                      quoted_list(powers, powers.size()), verb_for(powers));
    }
}

}  // namespace

void note_on_rules(const Dataset& data, const RuleSet& model, const Feedback& feedback) {
    const std::size_t rows = data.cells.amount().rows;
    if (const std::size_t used = model.training_rows(); used < rows) {
        feedback.note(Note::Code::few_rows, "grew the tree on {}, and held out {} to prune it; {} frees them",
                      count_of(used, "row"), with_commas(rows - used),
                      with_placeholder(option::validation, "FILE"));
    }
    warn_of_leakage(data, model, feedback);
    if (model.has_classes()) note_neglected_class(model, feedback);
    const std::vector<ColumnId> used = model.used_columns();
    note_frequency_column(data, used, feedback);
    note_row_counters(data, used, model.has_classes() ? "the rules test " : "the rules use ", ", which",
                      feedback);
}

void note_on_equation(const Dataset& data, const RuleSet& model, std::span<const Term> dropped,
                      const std::string& source, const Feedback& feedback) {
    ImputationNotes imputations(model);
    imputations.count(data.cells);
    imputations.note(source, feedback);
    warn_of_leakage(data, model, feedback);
    const Design& design = model.linear.value().equation.design;
    note_dropped_terms(data, design, dropped, feedback);
    if (design.terms.size() == model.training_rows()) {
        feedback.warn(
            Note::Code::few_rows,
            "with as many terms as rows, any data would fit exactly, and there are no standard errors");
    }
    const std::vector<ColumnId> used = model.used_columns();
    note_frequency_column(data, used, feedback);
    // A counter that stands alone is the x of a series.
    if (used.size() > 1) note_row_counters(data, used, "", "", feedback);
}

std::optional<Message> advice_on_size(const RuleSet& model, const RuleOptions& options,
                                      bool target_is_named) {
    constexpr std::size_t many_rules = 30;
    const TrainOptions& train = options.train;
    if (model.shape.rule_count() <= many_rules) return std::nullopt;
    const std::string rules = count_of(model.shape.rule_count(), "rule");
    if (train.automatic && !train.max_rules)
        return message("{} are many to read; {} gives the best ten", rules, set_to(option::max_rules, 10));
    const bool is_plain = !train.automatic && !train.rule_list && !train.pruning && !train.max_rules &&
                          !train.max_depth && !train.min_rows && !options.positive &&
                          train.leaves != Leaves::linear;
    if (!is_plain) return std::nullopt;
    const Message other_target = message(
        ", and {} names a target other than {}{}", option::target, in_quotes(model.schema.target.name),
        Message({}, {" (id3 describe lists the likely ones)"}, {" (describe() lists the likely ones)"}));
    return message("{} may well fit noise; {} looks for a smaller tree that predicts better{}", rules,
                   option::automatic, target_is_named ? Message() : other_target);
}

}  // namespace id3

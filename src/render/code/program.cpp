#include "render/code/program.hpp"

#include "model/shape/case.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A tree keeps no trace of a column's numbers but its thresholds.
template <typename Model>
std::set<ColumnId> zero_one_by_thresholds(const Model& model) {
    std::set<ColumnId> columns;
    for (const ColumnId column : model.used_columns()) {
        if (model.schema.columns[column].is_numeric()) columns.insert(column);
    }
    for (NodeId node = 0; node < model.shape.size(); ++node) {
        if (model.shape.is_leaf(node)) continue;
        const Split& split = model.shape.split(node);
        if (split.kind == SplitKind::threshold && split.threshold != 0.5) columns.erase(split.column);
    }
    return columns;
}

// A formula adds each column's mean.
std::set<ColumnId> zero_one_columns(const RegressionTree& model) {
    std::set<ColumnId> columns = zero_one_by_thresholds(model);
    for (const auto& [column, mean] : model.answers.stand_ins()) {
        if (mean < 0 || mean > 1) columns.erase(column);
    }
    return columns;
}

std::set<ColumnId> zero_one_columns(const LinearModel& model) {
    std::set<ColumnId> columns;
    for (const ColumnId column : model.used_columns()) {
        const Extent& extent = model.equation.design.encodings[column].extent;
        if (model.schema.columns[column].is_numeric() && extent.least == 0 && extent.most == 1)
            columns.insert(column);
    }
    return columns;
}

Program program_for(const Classifier& model) {
    return {.schema = model.schema,
            .shape = model.shape,
            .columns = model.used_columns(),
            .zero_one_columns = zero_one_by_thresholds(model),
            .description = "a decision tree of " + count_of(model.shape.rule_count(), "rule"),
            .classes = &model.answers};
}

Program program_for(const RegressionTree& model) {
    return {.schema = model.schema,
            .shape = model.shape,
            .columns = model.used_columns(),
            .zero_one_columns = zero_one_columns(model),
            .description = "a regression tree of " + count_of(model.shape.rule_count(), "rule"),
            .numbers = &model.answers};
}

Program program_for(const LinearModel& model) {
    return {.schema = model.schema,
            .shape = model.shape,
            .columns = model.used_columns(),
            .zero_one_columns = zero_one_columns(model),
            .description = "a linear model of " + count_of(model.equation.design.terms.size(), "term"),
            .sum = &model.predictor};
}

}  // namespace

bool Program::has_term(std::optional<Term::Kind> kind) const {
    const auto is_wanted = [&](const Summand& summand) { return !kind || summand.term.kind == kind; };
    for (NodeId node = 0; numbers != nullptr && node < shape.size(); ++node) {
        if (std::ranges::any_of((*numbers)[node].formula.summands, is_wanted) && can_answer(shape, node))
            return true;
    }
    return false;
}

Program program_of(const TrainedModel& model) {
    return model.visit([](const auto& kind) { return program_for(kind); });
}

}  // namespace id3

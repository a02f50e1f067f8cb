#include "render/code/program.hpp"

#include "model/shape/case.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// The first release's models keep no trace of a column's numbers but their bounds.
template <typename Model>
std::set<ColumnId> zero_one_by_thresholds(const Model& model, const Shape& shape) {
    std::set<ColumnId> columns;
    for (const ColumnId column : model.used_columns()) {
        if (model.schema.columns[column].holds_numbers()) columns.insert(column);
    }
    for (NodeId node = 0; node < shape.size(); ++node) {
        if (shape.is_leaf(node)) continue;
        for (const Case::Arm& arm : case_of(shape, node).arms) {
            for (const Condition& condition : arm.when) {
                if (model.schema.columns[condition.column].numbers == Numbers::zero_and_one) continue;
                if (condition.above.value_or(0.5) != 0.5 || condition.up_to.value_or(0.5) != 0.5)
                    columns.erase(condition.column);
            }
        }
    }
    return columns;
}

// A formula adds each column's mean.
std::set<ColumnId> zero_one_columns(const RegressionTree& model, const Shape& shape) {
    std::set<ColumnId> columns = zero_one_by_thresholds(model, shape);
    for (const auto& [column, mean] : model.answers.stand_ins()) {
        if (mean < 0 || mean > 1) columns.erase(column);
    }
    return columns;
}

std::set<ColumnId> zero_one_columns(const LinearModel& model) {
    std::set<ColumnId> columns;
    for (const ColumnId column : model.used_columns()) {
        const Extent& extent = model.equation.design.encodings[column].extent;
        if (model.schema.columns[column].holds_numbers() && extent.least == 0 && extent.most == 1)
            columns.insert(column);
    }
    return columns;
}

Program program_for(const Classifier& model, const Shape& shape) {
    return {.schema = model.schema,
            .shape = shape,
            .columns = model.used_columns(),
            .zero_one_columns = zero_one_by_thresholds(model, shape),
            .description = (shape.is_list() ? "an ordered list of " : "a decision tree of ") +
                           count_of(model.shape.rule_count(), "rule"),
            .classes = &model.answers};
}

Program program_for(const RegressionTree& model, const Shape& shape) {
    return {.schema = model.schema,
            .shape = shape,
            .columns = model.used_columns(),
            .zero_one_columns = zero_one_columns(model, shape),
            .description = "a regression tree of " + count_of(model.shape.rule_count(), "rule"),
            .numbers = &model.answers};
}

Program program_for(const LinearModel& model, const Shape& shape) {
    return {.schema = model.schema,
            .shape = shape,
            .columns = model.used_columns(),
            .zero_one_columns = zero_one_columns(model),
            .description = "a linear model of " + count_of(model.equation.design.terms.size(), "term"),
            .sum = &model.predictor};
}

}  // namespace

bool Program::has_term(std::optional<Term::Kind> kind) const {
    const auto is_wanted = [&](const Summand& summand) { return !kind || summand.term.kind == kind; };
    for (NodeId node = 0; numbers != nullptr && node < shape.size(); ++node) {
        if (std::ranges::any_of((*numbers)[node].formula.summands, is_wanted) &&
            can_answer(shape.tree(), node))
            return true;
    }
    return false;
}

Program program_of(const TrainedModel& model) {
    return model.visit([&](const auto& kind) { return program_for(kind, model.shape); });
}

}  // namespace id3

#include "learn/search/leaf_loss.hpp"

namespace id3 {
namespace {

// By row of the table, in the unit in which an average row weighs 1.
std::vector<double> scaled_weights(const Selection& selection) {
    std::vector<double> weights(selection.cells().rows);
    for (const RowId row : selection.rows()) weights[row] = selection.scaled_weight(row);
    return weights;
}

class ClassLeafLoss final : public LeafLoss {
public:
    ClassLeafLoss(const ClassLoss& loss, const Objective& objective, std::size_t classes,
                  const Selection& selection)
        : loss_(loss),
          selection_(selection),
          weights_(scaled_weights(selection)),
          labels_(selection.cells().rows),
          by_class_(classes),
          answers_(objective) {
        for (const RowId row : selection.rows()) labels_[row] = selection.cells().target.codes[row];
        answers_.add_decided(count(selection.rows()), std::nullopt);
    }

    LeafFit answer(Rows rows) override {
        constexpr AnswerId own = overall_answer + 1;
        answers_.add_decided(count(rows), overall_answer);
        std::vector<double> losses(by_class_.size());
        for (ClassId label = 0; label < losses.size(); ++label)
            losses[label] = loss_.of_class(answers_, own, label);
        LeafFit fit{answers_.rows(own)};
        for (const ClassCount& each : answers_.counts(own)) fit.loss += each.weight * losses[each.label];
        answers_.remove_last();
        fit.of_row = {.weights = weights_.data(), .labels = labels_.data(), .by_class = std::move(losses)};
        return fit;
    }

private:
    ClassCounts count(Rows rows) {
        for (ClassId label = 0; label < by_class_.size(); ++label) by_class_[label] = {label};
        for (const RowId row : rows) {
            by_class_[labels_[row]].rows += selection_.copies_of(row);
            by_class_[labels_[row]].weight += weights_[row];
        }
        const auto is_absent = [](const ClassCount& each) { return each.rows == 0; };
        return {by_class_.begin(), std::remove_if(by_class_.begin(), by_class_.end(), is_absent)};
    }

    const ClassLoss& loss_;
    const Selection& selection_;
    std::vector<double> weights_;
    std::vector<ClassId> labels_;
    std::vector<ClassCount> by_class_;
    Answers answers_;  // holds the overall answer, which smooths a log loss
};

class MeanLeafLoss final : public LeafLoss {
public:
    explicit MeanLeafLoss(const Selection& selection)
        : selection_(selection), weights_(scaled_weights(selection)), targets_(selection.cells().rows) {
        const Spread spread = spread_of_target(selection, selection.rows());
        for (const RowId row : spread.sd > 0 ? selection.rows() : Rows())
            targets_[row] = spread.standardised(selection.cells().target.numbers[row]);
    }

    LeafFit answer(Rows rows) override {
        LeafFit fit;
        double weight = 0;
        double sum = 0;
        for (const RowId row : rows) {
            fit.rows += selection_.copies_of(row);
            weight += weights_[row];
            sum += weights_[row] * targets_[row];
        }
        fit.of_row = {
            .weights = weights_.data(), .targets = targets_.data(), .mean = weight > 0 ? sum / weight : 0};
        for (const RowId row : rows) fit.loss += fit.of_row(row);
        return fit;
    }

private:
    const Selection& selection_;
    std::vector<double> weights_;
    std::vector<double> targets_;  // in sds, which is the unit of SquaredError
};

}  // namespace

std::unique_ptr<LeafLoss> leaf_loss_for(const Loss& loss, const Objective& objective,
                                        const Features& features, const Selection& selection) {
    const auto* of_classes = dynamic_cast<const ClassLoss*>(&loss);
    if (of_classes == nullptr) return std::make_unique<MeanLeafLoss>(selection);
    return std::make_unique<ClassLeafLoss>(*of_classes, objective,
                                           features.data().schema.target.values.size(), selection);
}

}  // namespace id3

#include "evaluate/outcomes.hpp"

namespace id3 {

Amount Confusion::at(ClassId actual, ClassId predicted) const {
    const auto found = amounts_.find(key(actual, predicted));
    return found == amounts_.end() ? Amount{} : found->second;
}

std::vector<Confusion::Cell> Confusion::cells() const {
    std::vector<Cell> cells;
    cells.reserve(amounts_.size());
    for (const auto& [pair, amount] : amounts_)
        cells.push_back({static_cast<ClassId>(pair >> 32), static_cast<ClassId>(pair), amount});
    std::ranges::sort(cells, {}, [](const Cell& cell) { return key(cell.actual, cell.predicted); });
    return cells;
}

void Outcomes::add(const Outcomes& other) {
    for (const Confusion::Cell& cell : other.confusion.cells()) confusion.add(cell);
    by_rule.insert(by_rule.end(), other.by_rule.begin(), other.by_rule.end());
    baseline_correct += other.baseline_correct;
    pairs = {pairs.all + other.pairs.all, pairs.in_order + other.pairs.in_order};
    squared_weights += other.squared_weights;
}

Ranking Outcomes::ranking() const {
    std::vector<RiskGroup> groups(by_rule.size());
    std::ranges::transform(by_rule, groups.begin(), &RuleOutcome::group);
    return Ranking(std::move(groups));
}

void Scorecard::record(AnswerId given, ClassId actual, Amount amount) {
    const ClassId predicted = answers_.label(given);
    outcomes_.confusion.add({actual, predicted, amount});
    Entry& entry = by_answer_[given];
    entry.all += amount;
    entry.correct += actual == predicted ? amount : Amount{};
    if (positive_) entry.positives += actual == *positive_ ? amount : Amount{};
    // A row has copies or a weight, and never both.
    const long double weight = amount.weight;
    outcomes_.squared_weights += amount.rows > 1 ? weight : weight * weight;
}

Outcomes Scorecard::finish() && {
    const ClassId commonest = majority(answers_.counts(overall_answer));
    for (const Confusion::Cell& cell : outcomes_.confusion.cells()) {
        if (cell.actual == commonest) outcomes_.baseline_correct += cell.amount;
    }
    for (NodeId node = 0; node < shape_.size(); ++node) {
        const auto& [all, correct, positives] = by_answer_[node];
        if (!shape_.is_leaf(node) && all.rows == 0) continue;
        const double probability = positive_ ? answers_.share(node, *positive_) : 0;
        outcomes_.by_rule.push_back({node, {shape_.rule_number(node), probability, all, positives}, correct});
    }
    if (positive_) outcomes_.pairs = outcomes_.ranking().pairs();
    return std::move(outcomes_);
}

Outcomes training_outcomes(const Shape& shape, const ClassAnswers& answers) {
    Scorecard scorecard(shape, answers, answers.aim().positive);
    for (const AnswerId leaf : shape.leaves()) {
        for (const auto& [label, rows, weight] : answers.counts(leaf))
            scorecard.record(leaf, label, {rows, weight});
    }
    return std::move(scorecard).finish();
}

}  // namespace id3

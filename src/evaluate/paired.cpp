#include "evaluate/paired.hpp"

#include <map>

#include "evaluate/intervals.hpp"
#include "evaluate/ranking.hpp"
#include "table/value_matcher.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

using Difference = ComparisonFigures::Difference;
using Disagreement = ComparisonFigures::Disagreement;
using Measure = Difference::Measure;

// To first order, a measure's error is that of the weighted mean of one number for each row: its influence.
struct Estimate {
    double value = 0;
    std::function<WideFloat(const RowResult&)> influence{};
    double mean_influence = 0;
};

// For a measure that is `scale` times the mean of each row's loss.
template <typename LossOf>
Estimate mean_of(double value, WideFloat scale, LossOf loss_of) {
    return {value, [=](const RowResult& row) { return scale * loss_of(row); }, value};
}

// DeLong's: a row is in some pairs, of which more or fewer are in order than the AUC says.
Estimate auc_of(const MeasuredModel& measured) {
    const Answers& answers = measured.model.answers;
    std::map<AnswerId, RiskGroup> by_answer;
    for (const RowResult& row : measured.rows)
        by_answer[row.given].add(
            {.all = row.amount, .positives = row.label == answers.positive() ? row.amount : Amount()});
    std::vector<RiskGroup> groups;
    groups.reserve(by_answer.size());
    for (const auto& [answer, group] : by_answer)
        groups.push_back({{}, answers.rate(answer), group.all, group.positives});
    const Ranking ranking(std::move(groups));
    const double auc = measured.metrics.auc.value();
    const WideFloat scale = measured.metrics.weight / ranking.pairs().all;
    return {auc, [=, &answers, placements = ranking.placements()](const RowResult& row) {
                const Ranking::Placement& place = placements.at(answers.rate(row.given));
                const PairCount& own = row.label == answers.positive() ? place.of_positive : place.of_other;
                return scale * (own.in_order - auc * own.all);
            }};
}

WideFloat error_of(const RowResult& row) {
    return std::abs(static_cast<WideFloat>(row.actual) - row.estimate);
}

Estimate estimate_of(Measure measure, const MeasuredModel& measured) {
    const Answers& answers = measured.model.answers;
    const Metrics& metrics = measured.metrics;
    switch (measure) {
        case Measure::auc: return auc_of(measured);
        case Measure::brier:
            return mean_of(metrics.brier.value(), 1, [&](const RowResult& row) {
                return std::pow(answers.rate(row.given) - (row.label == answers.positive() ? 1 : 0), 2);
            });
        case Measure::cost:
            return mean_of(metrics.cost.value(), metrics.rows, [&](const RowResult& row) {
                return answers.objective().costs.value().of(row.label, answers.label(row.given));
            });
        case Measure::accuracy:
            return mean_of(metrics.accuracy.value(), 1, [&](const RowResult& row) {
                return answers.label(row.given) == row.label ? 1 : 0;
            });
        case Measure::mae: return mean_of(metrics.mae.value(), 1, error_of);
        case Measure::rmse: break;
    }
    // By the delta method.
    return {metrics.rmse.value(), [rmse = metrics.rmse.value()](const RowResult& row) {
                return rmse == 0 ? 0 : (error_of(row) * error_of(row) / rmse - rmse) / 2;
            }};
}

// For the sandwich estimate: numbers are summed by group, and each copy of a row in no group stands alone.
class ClusterSums {
public:
    void add(const RowResult& row, WideFloat number) {
        const WideFloat total = row.amount.weight * number;
        if (row.group == no_group) {
            lone_rows_ += row.amount.rows;
            squares_ += total * total / row.amount.rows;
        } else {
            by_group_[row.group] += total;
        }
    }

    [[nodiscard]] double clusters() const { return static_cast<double>(lone_rows_ + by_group_.size()); }

    [[nodiscard]] WideFloat squares() const {
        WideFloat all = squares_;
        for (const auto& [group, total] : by_group_) all += total * total;
        return all;
    }

private:
    std::map<GroupKey, WideFloat> by_group_;
    std::size_t lone_rows_ = 0;
    WideFloat squares_ = 0;
};

Difference difference_in(Measure measure, const MeasuredModel& first, const MeasuredModel& second) {
    const Estimate before = estimate_of(measure, first);
    const Estimate after = estimate_of(measure, second);
    Difference found{measure, before.value, after.value, after.value - before.value};
    ClusterSums centred;
    ClusterSums discordant;              // the rows on which one model does better
    std::array<ClusterSums, 2> by_side;  // of the positive class; these only count
    for (std::size_t i = 0; i < first.rows.size(); ++i) {
        const RowResult& row = first.rows[i];
        const WideFloat change = after.influence(second.rows[i]) - before.influence(row);
        centred.add(row, change - (after.mean_influence - before.mean_influence));
        if (change != 0) discordant.add(row, change);
        if (measure == Measure::auc)
            by_side.at(row.label == first.model.answers.positive() ? 1 : 0).add(row, 0);
    }
    const double clusters =
        measure == Measure::auc ? std::min(by_side[0].clusters(), by_side[1].clusters()) : centred.clusters();
    if (clusters < 2) return found;

    WideFloat squares = centred.squares() * clusters / (clusters - 1);
    // A few clusters that all favour one model prove little, so one more is counted each way (Bonett and
    // Price, 2012).
    if ((measure == Measure::accuracy || measure == Measure::cost) && discordant.clusters() > 0)
        squares += 2 * discordant.squares() / discordant.clusters();
    const auto radius = static_cast<double>(t_95(clusters - 1) * std::sqrt(squares) / first.metrics.weight);
    const double most =
        measure == Measure::accuracy || measure == Measure::auc || measure == Measure::brier ? 1 : HUGE_VAL;
    found.interval = {std::max(found.value - radius, -most), std::min(found.value + radius, most)};
    found.is_beyond_chance = std::abs(found.value) > radius;
    return found;
}

// Those that mean the same for both models, with the one that they are for first.
std::vector<Measure> shared_measures(const MeasuredModel& first, const MeasuredModel& second,
                                     const std::vector<std::string>& second_classes) {
    if (!first.model.has_classes()) return {Measure::rmse, Measure::mae};
    std::vector<Measure> measures;
    const std::optional<ClassId> positive = second.model.answers.positive();
    if (positive && first.metrics.positive == second_classes[*positive]) {
        if (first.metrics.auc && second.metrics.auc) measures.push_back(Measure::auc);
        measures.push_back(Measure::brier);
    }
    const std::optional<Costs>& costs = first.model.answers.objective().costs;
    if (costs && costs == second.model.answers.objective().costs &&
        first.model.schema.target.values == second_classes)
        measures.push_back(Measure::cost);
    measures.push_back(Measure::accuracy);
    return measures;
}

// The second model's classes as the first spells them, so that Yes and yes are one answer.
std::vector<std::string> classes_as_first_spells_them(const RuleSet& first, const RuleSet& second) {
    const ValueMatcher matcher(first.schema.target);
    const NameIndex own(second.schema.target.values);
    std::vector<std::string> classes = second.schema.target.values;
    for (std::string& name : classes) {
        const std::optional<Code> near = matcher.exactly(name) ? std::nullopt : matcher.nearly(name);
        if (near && !own.exactly(first.schema.target.values[*near])) name = first.schema.target.values[*near];
    }
    return classes;
}

std::vector<Disagreement> class_disagreements(const MeasuredModel& first, const MeasuredModel& second,
                                              const std::vector<std::string>& second_classes) {
    struct Sums {
        Disagreement cell;
        std::map<ClassId, std::size_t> by_class;
    };
    std::map<std::pair<ClassId, ClassId>, Sums> by_answers;
    for (std::size_t i = 0; i < first.rows.size(); ++i) {
        const RowResult& row = first.rows[i];
        const ClassId own = first.model.answers.label(row.given);
        const ClassId other = second.model.answers.label(second.rows[i].given);
        if (first.model.schema.target.values[own] == second_classes[other]) continue;
        auto& [cell, by_class] = by_answers[{own, other}];
        cell.rows += row.amount.rows;
        if (own == row.label) cell.first_better += row.amount.rows;
        if (other == second.rows[i].label) cell.second_better += row.amount.rows;
        by_class[row.label] += row.amount.rows;
    }
    std::vector<Disagreement> found;
    for (const auto& [answers, sums] : by_answers) {
        Disagreement& cell = found.emplace_back(sums.cell);
        cell.first_class = first.model.schema.target.values[answers.first];
        cell.second_class = second_classes[answers.second];
        for (const auto& [label, rows] : sums.by_class)
            cell.actual_classes.push_back({first.metrics.per_class[label].name, rows});
    }
    std::ranges::stable_sort(found, std::greater{}, &Disagreement::rows);
    return found;
}

// The rows for which the second model's estimate is higher, and then those for which it is lower.
std::vector<Disagreement> number_disagreements(const MeasuredModel& first, const MeasuredModel& second) {
    struct Sums {
        Disagreement cell;
        WideFloat weight = 0;
        std::array<WideFloat, 3> sums{};  // of both estimates and the actual number
    };
    std::array<Sums, 2> sides;
    for (std::size_t i = 0; i < first.rows.size(); ++i) {
        const RowResult& row = first.rows[i];
        const RowResult& other = second.rows[i];
        if (row.estimate == other.estimate) continue;
        auto& [cell, weight, sums] = sides.at(other.estimate > row.estimate ? 0 : 1);
        cell.rows += row.amount.rows;
        if (error_of(row) < error_of(other)) cell.first_better += row.amount.rows;
        if (error_of(other) < error_of(row)) cell.second_better += row.amount.rows;
        const WideFloat share = row.amount.weight;
        weight += share;
        sums = {sums[0] + share * row.estimate, sums[1] + share * other.estimate,
                sums[2] + share * row.actual};
    }
    std::vector<Disagreement> found;
    for (const Sums& own : sides) {
        if (own.cell.rows == 0) continue;
        const auto mean = [&](std::size_t which) {
            return static_cast<double>(own.sums.at(which) / own.weight);
        };
        found.push_back(own.cell);
        found.back().means = {mean(0), mean(1), mean(2)};
    }
    return found;
}

}  // namespace

ComparisonFigures compare_results(const MeasuredModel& first, const MeasuredModel& second) {
    const std::vector<std::string> second_classes = classes_as_first_spells_them(first.model, second.model);
    ComparisonFigures figures{first.metrics, second.metrics};
    for (const Measure measure : shared_measures(first, second, second_classes))
        figures.differences.push_back(difference_in(measure, first, second));
    figures.disagreements = first.model.has_classes() ? class_disagreements(first, second, second_classes)
                                                      : number_disagreements(first, second);
    for (const Disagreement& cell : figures.disagreements) {
        figures.disagree += cell.rows;
        figures.first_better += cell.first_better;
        figures.second_better += cell.second_better;
    }
    return figures;
}

}  // namespace id3

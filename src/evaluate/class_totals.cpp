#include "evaluate/class_totals.hpp"

#include <algorithm>

#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

using Outcome = ClassEvaluator::Outcome;
using Tally = std::pair<Outcome, ClassEvaluator::Count>;
using Tallies = std::span<const Tally>;

// By group, and then by answer. The order also fixes the rounding of the sums.
template <typename Counts>
std::vector<Tally> in_order(const Counts& counts) {
    std::vector<Tally> tallies(counts.begin(), counts.end());
    std::ranges::sort(tallies, {}, &Tally::first);
    return tallies;
}

// Calls `use` with each run of tallies that agree in one member of their outcomes.
template <typename Member, typename Use>
void for_each_run(Tallies tallies, Member Outcome::*member, const Use& use) {
    while (!tallies.empty()) {
        const auto end = std::ranges::upper_bound(tallies, tallies.front().first.*member, {},
                                                  [&](const Tally& each) { return each.first.*member; });
        const Tallies run(tallies.begin(), end);
        use(run);
        tallies = tallies.subspan(run.size());
    }
}

// The tallies are those of one group, or else of rows that are in none.
template <typename IsHit>
void add_to(ShareSums& sums, Tallies tallies, const IsHit& is_hit) {
    if (tallies.front().first.group == no_group) {
        for (const auto& [outcome, count] : tallies)
            sums.add_rows(is_hit(outcome), count.amount, count.squared_weights);
        return;
    }
    Amount hits;
    Amount misses;
    for (const auto& [outcome, count] : tallies) (is_hit(outcome) ? hits : misses) += count.amount;
    sums.add_group(hits, misses);
}

// Kish's effective number of the groups and lone rows that have rows on one side of the positive class.
double clusters_on_side(Tallies tallies, ClassId positive, bool is_positive) {
    ShareSums side;
    for_each_run(tallies, &Outcome::group, [&](Tallies group) {
        std::vector<Tally> own(group.begin(), group.end());
        std::erase_if(own, [&](const Tally& each) { return (each.first.actual == positive) != is_positive; });
        if (!own.empty()) add_to(side, own, [](const Outcome&) { return true; });
    });
    return side.clusters();
}

// DeLong's estimate, as Obuchowski extends it to clusters: each row is in some pairs, of which more or fewer
// are in order than the AUC says, and those surpluses are summed by cluster and squared.
void add_auc_variance(ClassTotals& totals, Tallies tallies, const Answers& answers) {
    const ClassId positive = answers.positive().value();
    const Ranking ranking(totals.groups);
    totals.pairs = ranking.pairs();
    const std::optional<double> auc = totals.pairs.auc();
    if (!auc) return;

    const std::map<double, Ranking::Placement> placements = ranking.placements();
    const auto surplus_of = [&](const Outcome& outcome) {
        const Ranking::Placement& place = placements.at(answers.rate(outcome.given));
        const PairCount& own = outcome.actual == positive ? place.of_positive : place.of_other;
        return own.in_order - *auc * own.all;
    };
    for_each_run(tallies, &Outcome::group, [&](Tallies group) {
        WideFloat sum = 0;
        WideFloat squares = 0;
        for (const auto& [outcome, count] : group) {
            const WideFloat surplus = surplus_of(outcome);
            sum += count.amount.weight * surplus;
            squares += count.squared_weights * surplus * surplus;
        }
        totals.variance_of_pairs += group.front().first.group == no_group ? squares : sum * sum;
    });
    totals.auc_clusters =
        std::min(clusters_on_side(tallies, positive, true), clusters_on_side(tallies, positive, false));
    totals.auc_degrees_of_freedom = totals.auc_clusters - 1;
}

}  // namespace

void ClassTotals::add(const ClassTotals& more) {
    for (const auto& [cell, amount] : more.confusion) confusion[cell] += amount;
    groups.insert(groups.end(), more.groups.begin(), more.groups.end());
    baseline_correct += more.baseline_correct;
    correct.add(more.correct);
    fallback_rows += more.fallback_rows;
    pairs = {pairs.all + more.pairs.all, pairs.in_order + more.pairs.in_order};
    variance_of_pairs += more.variance_of_pairs;
    auc_clusters += more.auc_clusters;
    auc_degrees_of_freedom += more.auc_degrees_of_freedom;
}

void ClassEvaluator::record(AnswerId given, ClassId actual, Amount amount, GroupKey group) {
    Count& count = counts_[{group, given, actual}];
    count.amount += amount;
    // A row has copies or a weight, and never both.
    const WideFloat weight = amount.weight;
    count.squared_weights += amount.rows > 1 ? weight : weight * weight;
}

void ClassEvaluator::add(const ClassEvaluator& more) {
    for (const auto& [outcome, count] : more.counts_) {
        Count& own = counts_[outcome];
        own.amount += count.amount;
        own.squared_weights += count.squared_weights;
    }
}

ClassTotals ClassEvaluator::totals() const {
    const std::vector<Tally> tallies = in_order(counts_);
    const ClassId commonest = majority(answers_->counts(overall_answer));
    ClassTotals totals;
    std::map<AnswerId, RiskGroup> groups;
    for (const auto& [outcome, count] : tallies) {
        totals.confusion[{outcome.actual, answers_->label(outcome.given)}] += count.amount;
        if (outcome.actual == commonest) totals.baseline_correct += count.amount;
        if (!shape_->is_leaf(outcome.given)) totals.fallback_rows += count.amount.rows;
        groups[outcome.given].add(
            {.all = count.amount,
             .positives = outcome.actual == answers_->positive() ? count.amount : Amount{}});
    }
    for (const auto& [answer, group] : groups) {
        totals.groups.push_back({shape_->rule_number(answer),
                                 answers_->positive() ? answers_->rate(answer) : 0, group.all,
                                 group.positives});
    }
    for_each_run(tallies, &Outcome::group, [&](Tallies group) {
        add_to(totals.correct, group,
               [&](const Outcome& each) { return each.actual == answers_->label(each.given); });
    });
    if (answers_->positive()) add_auc_variance(totals, tallies, *answers_);
    return totals;
}

std::vector<AnswerTotals> ClassEvaluator::by_answer() const {
    std::vector<AnswerTotals> found(shape_->size());
    for_each_run(in_order(counts_), &Outcome::group, [&](Tallies group) {
        for_each_run(group, &Outcome::given, [&](Tallies own) {
            AnswerTotals& totals = found[own.front().first.given];
            add_to(totals.positives, own,
                   [&](const Outcome& each) { return each.actual == answers_->positive(); });
            for (const auto& [outcome, count] : own)
                totals.correct += outcome.actual == answers_->label(outcome.given) ? count.amount : Amount{};
        });
    });
    return found;
}

}  // namespace id3

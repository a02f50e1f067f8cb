#include "learn/split/open_questions.hpp"

#include "learn/split/winner.hpp"

namespace id3 {
namespace {

using Candidates = std::vector<Candidate*>;

template <typename Predicate>
Candidates those_of(Candidates candidates, const Predicate& keeps) {
    std::erase_if(candidates, [&](const Candidate* each) { return !keeps(*each); });
    return candidates;
}

bool is_in_doubt(const Candidate& candidate) {
    return !candidate.is_exact();
}

Candidates in_doubt_by_gain(const Candidates& all, ScaledImpurity bar, bool must_pay) {
    const Candidates rivals = those_of(all, [&](const Candidate& each) { return each.most_gain() >= bar; });
    const bool has_clear_winner = rivals.size() == 1 && !rivals.front()->doubt.has_no_cut &&
                                  (!must_pay || rivals.front()->score.gain >= 0);
    return has_clear_winner ? Candidates() : those_of(rivals, is_in_doubt);
}

// Bounds on the AverageGain that the candidates would have if they were exact.
class AverageBounds {
public:
    AverageBounds(const Candidates& all, ScaledImpurity tolerance) : tolerance_(tolerance) {
        const AverageGain guard({}, tolerance);
        for (Candidate* each : all) {
            const bool counts = guard.counts(*each);
            const bool may_count = !counts && is_in_doubt(*each) && each->most_gain() > tolerance;
            if (may_count) undecided_.push_back(each);
            count_ += counts ? 1 : 0;
            least_sum_ += counts ? each->score.gain : 0;
            most_sum_ += counts || may_count ? each->most_gain() : 0;
        }
    }

    // Those that may or may not count.
    [[nodiscard]] const Candidates& undecided() const { return undecided_; }

    [[nodiscard]] bool is_surely_positive() const { return least_sum_ > tolerance_ * most_count(); }
    [[nodiscard]] bool is_surely_not_positive() const {
        return undecided_.empty() && most_sum_ <= tolerance_ * count_;
    }

    // For a positive average.
    [[nodiscard]] bool may_be_reached_by(const Candidate& candidate) const {
        return (candidate.most_gain() + tolerance_) * most_count() >= least_sum_;
    }
    [[nodiscard]] bool is_surely_reached_by(const Candidate& candidate) const {
        return (candidate.score.gain + tolerance_) * count_ >= most_sum_;
    }

private:
    [[nodiscard]] Int128 most_count() const { return count_ + std::ssize(undecided_); }

    Int128 tolerance_;
    Int128 count_ = 0;
    Int128 least_sum_ = 0;
    Int128 most_sum_ = 0;
    Candidates undecided_;
};

// The one with the highest ratio, and then those that may yet match it.
Candidates front_runners(const Candidates& rivals, ScaledImpurity tolerance) {
    Candidate* leader = rivals.front();
    for (Candidate* rival : rivals) {
        if (has_higher_ratio(rival->score, leader->score, 0)) leader = rival;
    }
    Candidates runners = those_of(rivals, [&](const Candidate& rival) {
        const Score at_most{.gain = rival.most_gain(), .split_info = rival.score.split_info};
        return &rival != leader && !has_higher_ratio(leader->score, at_most, tolerance);
    });
    runners.insert(runners.begin(), leader);
    return runners;
}

Candidates in_doubt_by_ratio(const Candidates& all, const AverageBounds& average, ScaledImpurity tolerance) {
    if (average.is_surely_positive()) {
        const Candidates rivals =
            those_of(all, [&](const Candidate& each) { return average.may_be_reached_by(each); });
        const Candidates runners = front_runners(rivals, tolerance);
        Candidates without_cut =
            those_of(runners, [](const Candidate& each) { return each.doubt.has_no_cut; });
        if (!without_cut.empty()) return without_cut;
        // A lone rival has the highest gain, and so reaches the average.
        if (rivals.size() == 1 || average.is_surely_reached_by(*runners.front())) {
            if (runners.size() == 1) return {};
            if (Candidates close = those_of(runners, is_in_doubt); !close.empty()) return close;
        }
    }
    // The average must be known better, and those that blur it most come first.
    if (!average.undecided().empty()) return average.undecided();
    const Candidates counted = those_of(
        all, [&](const Candidate& each) { return is_in_doubt(each) && each.most_gain() > tolerance; });
    ScaledImpurity widest = 0;
    for (const Candidate* each : counted) widest = std::max(widest, each->doubt.in_all());
    return those_of(counted, [&](const Candidate& each) { return each.doubt.in_all() >= widest / 2; });
}

}  // namespace

OpenQuestions open_questions(std::span<Candidate> candidates, const GrowOptions& options,
                             ScaledImpurity tolerance) {
    if (std::ranges::none_of(candidates, is_in_doubt)) return {};
    Candidates all;
    ScaledImpurity lead = options.stops_at_a_loss ? 0 : -no_split;
    for (Candidate& candidate : candidates) {
        all.push_back(&candidate);
        if (!candidate.score.is_last_resort) lead = std::max(lead, candidate.score.gain);
    }
    const ScaledImpurity near_ties = 4 * tolerance;
    if (options.criterion == Criterion::gain_ratio) {
        if (const AverageBounds average(all, tolerance); !average.is_surely_not_positive())
            return {in_doubt_by_ratio(all, average, tolerance),
                    std::min<ScaledImpurity>(lead, 0) - near_ties};
    }
    return {in_doubt_by_gain(all, lead - near_ties, options.stops_at_a_loss), lead - near_ties};
}

}  // namespace id3

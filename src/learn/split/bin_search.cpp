#include "learn/split/bin_search.hpp"

#include "text/wide_numbers.hpp"

namespace id3 {

RowCount DistinctNumbers::count(std::span<const double> numbers, Rows rows) {
    slots_.assign(std::bit_ceil(2 * rows.size() + 2), missing_number);
    const auto slot_of = [shift = 64 - std::countr_zero(slots_.size())](double number) {
        const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);  // which turns -0 into 0
        return (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U >> shift;
    };
    // Both the number and its slot lie far apart in memory, so each is fetched ahead.
    constexpr std::size_t ahead = 16;
    RowCount distinct = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i + 2 * ahead < rows.size()) {
            prefetch(&numbers[rows[i + 2 * ahead]]);
            prefetch(&slots_[slot_of(numbers[rows[i + ahead]])]);
        }
        const double number = numbers[rows[i]];
        if (std::isnan(number)) continue;
        std::size_t slot = slot_of(number);
        while (std::islessgreater(slots_[slot], number)) slot = (slot + 1) & (slots_.size() - 1);
        distinct += std::isnan(slots_[slot]) ? 1 : 0;
        slots_[slot] = number;
    }
    return distinct;
}

namespace {

using Shortlist = std::vector<Candidate*>;

template <typename Predicate>
Shortlist those_of(Shortlist candidates, const Predicate& keeps) {
    std::erase_if(candidates, [&](const Candidate* each) { return !keeps(*each); });
    return candidates;
}

bool is_inexact(const Candidate& candidate) {
    return !candidate.is_exact();
}

Shortlist unresolved_by_gain(const Shortlist& all, ScaledImpurity cutoff, bool must_pay) {
    const Shortlist contenders =
        those_of(all, [&](const Candidate& each) { return each.max_gain() >= cutoff; });
    const bool has_clear_best = contenders.size() == 1 && !contenders.front()->bounds.has_no_cut &&
                                (!must_pay || contenders.front()->score.gain >= 0);
    return has_clear_best ? Shortlist() : those_of(contenders, is_inexact);
}

// Bounds on the AverageGain that the candidates would have if they were exact.
class AverageBounds {
public:
    AverageBounds(const Shortlist& all, ScaledImpurity tolerance) : tolerance_(tolerance) {
        const AverageGain guard({.tolerance = tolerance});
        for (Candidate* each : all) {
            const bool counts = guard.counts(*each);
            const bool may_count = !counts && is_inexact(*each) && each->max_gain() > tolerance;
            if (may_count) undecided_.push_back(each);
            count_ += counts ? 1 : 0;
            min_sum_ += counts ? each->score.gain : 0;
            max_sum_ += counts || may_count ? each->max_gain() : 0;
        }
    }

    // The candidates whose bounds leave open whether they count towards the average.
    [[nodiscard]] const Shortlist& undecided() const { return undecided_; }

    [[nodiscard]] bool is_surely_positive() const { return min_sum_ > tolerance_ * max_count(); }
    [[nodiscard]] bool is_surely_not_positive() const {
        return undecided_.empty() && max_sum_ <= tolerance_ * count_;
    }

    // These two assume that the average is positive.
    [[nodiscard]] bool may_be_reached_by(const Candidate& candidate) const {
        return (candidate.max_gain() + tolerance_) * max_count() >= min_sum_;
    }
    [[nodiscard]] bool is_surely_reached_by(const Candidate& candidate) const {
        return (candidate.score.gain + tolerance_) * count_ >= max_sum_;
    }

private:
    [[nodiscard]] Int128 max_count() const { return count_ + std::ssize(undecided_); }

    Int128 tolerance_;
    Int128 count_ = 0;
    Int128 min_sum_ = 0;
    Int128 max_sum_ = 0;
    Shortlist undecided_;
};

// The candidate with the highest ratio, followed by those whose upper bounds may match it.
Shortlist ratio_leaders(const Shortlist& contenders, ScaledImpurity tolerance) {
    Candidate* leader = contenders.front();
    for (Candidate* other : contenders) {
        if (has_higher_ratio(other->score, leader->score, 0)) leader = other;
    }
    Shortlist leaders = those_of(contenders, [&](const Candidate& other) {
        const Score at_most{.gain = other.max_gain(), .split_info = other.score.split_info};
        return &other != leader && !has_higher_ratio(leader->score, at_most, tolerance);
    });
    leaders.insert(leaders.begin(), leader);
    return leaders;
}

Shortlist unresolved_by_ratio(const Shortlist& all, const AverageBounds& average, ScaledImpurity tolerance) {
    if (average.is_surely_positive()) {
        const Shortlist contenders =
            those_of(all, [&](const Candidate& each) { return average.may_be_reached_by(each); });
        const Shortlist leaders = ratio_leaders(contenders, tolerance);
        Shortlist without_cut =
            those_of(leaders, [](const Candidate& each) { return each.bounds.has_no_cut; });
        if (!without_cut.empty()) return without_cut;
        // A lone contender has the highest gain, and so reaches the average.
        if (contenders.size() == 1 || average.is_surely_reached_by(*leaders.front())) {
            if (leaders.size() == 1) return {};
            if (Shortlist close = those_of(leaders, is_inexact); !close.empty()) return close;
        }
    }
    // The bounds on the average must be tightened, starting with the candidates that widen them most.
    if (!average.undecided().empty()) return average.undecided();
    const Shortlist counted =
        those_of(all, [&](const Candidate& each) { return is_inexact(each) && each.max_gain() > tolerance; });
    ScaledImpurity widest = 0;
    for (const Candidate* each : counted) widest = std::max(widest, each->bounds.width());
    return those_of(counted, [&](const Candidate& each) { return each.bounds.width() >= widest / 2; });
}

}  // namespace

UnresolvedCandidates unresolved_candidates(Candidates& candidates, const GrowOptions& options) {
    if (std::ranges::none_of(candidates.list, is_inexact)) return {};
    const ScaledImpurity tolerance = candidates.tolerance;
    Shortlist all;
    ScaledImpurity lead = options.stops_at_negative_gain ? 0 : -no_split;
    for (Candidate& candidate : candidates.list) {
        all.push_back(&candidate);
        if (!candidate.score.is_last_resort) lead = std::max(lead, candidate.score.gain);
    }
    const ScaledImpurity near_ties = 4 * tolerance;
    if (options.criterion == Criterion::gain_ratio) {
        if (const AverageBounds average(all, tolerance); !average.is_surely_not_positive())
            return {unresolved_by_ratio(all, average, tolerance),
                    std::min<ScaledImpurity>(lead, 0) - near_ties};
    }
    return {unresolved_by_gain(all, lead - near_ties, options.stops_at_negative_gain), lead - near_ties};
}

}  // namespace id3

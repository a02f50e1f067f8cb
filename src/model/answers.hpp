// What each rule answers, a class or a number, and the statistics of the training rows behind it.
#pragma once

#include <map>
#include <set>

#include "model/class_counts.hpp"
#include "model/formula.hpp"
#include "model/shape.hpp"
#include "model/spread.hpp"

namespace id3 {

struct ClassShare {
    ClassId label = 0;
    double share = 0;

    bool operator==(const ClassShare&) const = default;
};

// Those above 0, by class.
std::vector<ClassShare> shares_of(ClassCounts counts);

// The formula is the answer, and a mean is a formula with no terms. The rest describes the training rows.
struct NumberAnswer {
    Amount amount{};
    double mean = 0;
    double sd = 0;
    Formula formula{mean};
    double rmse = sd;  // of the formula

    bool operator==(const NumberAnswer&) const = default;
};

// To five digits, or to more if the sd is far smaller than the mean.
double rounded_mean(double mean, double sd);

// Without the last digits, which would differ with the unit of the weights.
double rounded_error(double error);

// The mean is rounded, so that the printed number is the model's number.
NumberAnswer mean_answer(const Spread& spread);

// The formula's error on some of the selected rows. There must be a row.
double rmse_of(const Formula& formula, const Selection& selection, Rows rows);

// An answer is stored, and not worked out from its statistics. So it may go against the majority, and it may
// have no training rows at all. The arrays are flat, since a full tree can have a million answers.
class Answers {
public:
    explicit Answers(Objective objective = {}) : objective_(std::move(objective)) {}
    explicit Answers(Leaves leaves) : leaves_(leaves) {}

    // Each of these adds the answer with the next AnswerId.
    void add(ClassId label, ClassCounts counts);
    void add_decided(ClassCounts counts, std::optional<AnswerId> parent);         // as the objective decides
    void add(ClassId label, ClassCounts counts, std::vector<ClassShare> shares);  // which are not its rows'
    void add(NumberAnswer answer);

    void remove_last();

    // These give an answer the shares or the mean of a pool of rules, in place of those of its own rows.
    void pool(AnswerId answer, std::vector<ClassShare> shares);
    void pool(AnswerId answer, double mean);
    [[nodiscard]] const std::set<AnswerId>& pooled() const { return pooled_; }
    [[nodiscard]] bool is_pooled(AnswerId answer) const { return pooled_.contains(answer); }

    void set_label(AnswerId answer, ClassId label);

    [[nodiscard]] AnswerId size() const { return static_cast<AnswerId>(entries_.size()); }
    [[nodiscard]] Leaves leaves() const { return leaves_; }
    [[nodiscard]] bool has_classes() const { return leaves_ == Leaves::label; }
    [[nodiscard]] bool has_formulas() const { return leaves_ == Leaves::linear; }
    [[nodiscard]] const Objective& objective() const { return objective_; }
    [[nodiscard]] std::optional<ClassId> positive() const { return objective_.positive; }

    // Ranks the same answers by another class.
    void set_positive(ClassId label) { objective_.positive = label; }

    // The answer itself.
    [[nodiscard]] ClassId label(AnswerId answer) const { return entries_[answer].label; }
    [[nodiscard]] const NumberAnswer& number(AnswerId answer) const { return numbers_[answer]; }
    [[nodiscard]] const Formula& formula(AnswerId answer) const { return numbers_[answer].formula; }

    // Its training rows.
    [[nodiscard]] RowCount rows(AnswerId answer) const { return entries_[answer].rows; }
    [[nodiscard]] double weight(AnswerId answer) const { return entries_[answer].weight; }
    [[nodiscard]] Amount amount(AnswerId answer) const { return {rows(answer), weight(answer)}; }
    [[nodiscard]] double coverage(AnswerId answer) const {
        return share_of(amount(answer), amount(overall_answer));
    }

    // Their classes. Shares go by weight, never by costs. An answer that was given shares has those.
    [[nodiscard]] ClassCounts counts(AnswerId answer) const;
    [[nodiscard]] RowCount correct(AnswerId answer) const { return entries_[answer].correct; }
    [[nodiscard]] double share(AnswerId answer, ClassId label) const;
    [[nodiscard]] std::vector<ClassShare> shares(AnswerId answer) const;
    [[nodiscard]] std::vector<double> all_shares(AnswerId answer, std::size_t classes) const;
    [[nodiscard]] double confidence(AnswerId answer) const { return share(answer, label(answer)); }

    // As `share`, but of its own rows even if it was given shares.
    [[nodiscard]] double observed_share(AnswerId answer, ClassId label) const;
    [[nodiscard]] double accuracy(AnswerId answer) const { return observed_share(answer, label(answer)); }

    // The share of the positive class, and that over its share of all the training rows.
    [[nodiscard]] double rate(AnswerId answer) const { return share(answer, positive().value()); }
    [[nodiscard]] double lift(AnswerId answer) const { return rate(answer) / rate(overall_answer); }

    // What a missing number counts as, for each numeric column that is in a formula.
    [[nodiscard]] std::map<ColumnId, double> imputed_values() const;

    // Two answers are alike if they have one formula, or one class and one rate. The result refers to this.
    [[nodiscard]] AnswersAlike alike() const;

    // Some of the answers of a tree that was grown, numbered anew in the order given.
    [[nodiscard]] Answers subset(std::span<const AnswerId> kept) const;

    bool operator==(const Answers&) const = default;

private:
    struct Entry {
        RowCount rows = 0;
        ClassId label = 0;
        RowCount correct = 0;
        std::uint32_t counts_end = 0;
        double weight = 0;

        bool operator==(const Entry&) const = default;
    };

    Leaves leaves_ = Leaves::label;
    Objective objective_;
    std::vector<Entry> entries_;
    std::vector<ClassCount> counts_;
    std::map<AnswerId, std::vector<ClassShare>> given_shares_;
    std::set<AnswerId> pooled_;
    std::vector<NumberAnswer> numbers_;
};

// By rule of a list: the training rows that get as far as it, which are its own and those of all later rules.
std::vector<std::vector<ClassCount>> counts_reaching(const Answers& answers);
std::vector<NumberAnswer> numbers_reaching(const Answers& answers);

// The training rows that took this answer. Only a refitted tree has any that end above its leaves.
Amount amount_ending_at(const Shape& shape, const Answers& answers, AnswerId answer);
std::vector<ClassCount> counts_ending_at(const Shape& shape, const Answers& answers, AnswerId answer);

// A tree or a list with its answers, as a learner makes it. With a schema, it becomes a RuleSet.
struct FittedTree {
    Tree shape{};
    Answers answers{};

    // A copy in which each node marked in `make_leaf` has lost all that was below it.
    [[nodiscard]] FittedTree cut_back(const std::vector<bool>& make_leaf) const;

    bool operator==(const FittedTree&) const = default;
};

// A TreeBuilder that also decides each node's class.
class ClassTreeBuilder {
public:
    explicit ClassTreeBuilder(Objective objective = {}) : answers_(std::move(objective)) {}

    void add(ClassCounts counts, std::optional<Split> split) {
        answers_.add_decided(counts, shape_.next_parent());
        shape_.add(std::move(split));
    }

    [[nodiscard]] FittedTree finish() && { return {std::move(shape_).finish(), std::move(answers_)}; }

private:
    TreeBuilder shape_;
    Answers answers_;
};

struct FittedList {
    RuleList shape{};
    Answers answers{};

    bool operator==(const FittedList&) const = default;
};

// The classes of some of the selected rows.
std::vector<ClassCount> count_classes(const Selection& selection, Rows rows);

// The class that each node answers, going by the selected rows that reach it.
Answers answers_from_rows(const Tree& shape, const Selection& selection, const Objective& objective);

}  // namespace id3

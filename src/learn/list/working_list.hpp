// A rule list while the search changes it, with the rows that each rule takes.
#pragma once

#include <bit>

#include "learn/search/leaf_loss.hpp"
#include "model/answers.hpp"
#include "model/condition.hpp"
#include "model/shape.hpp"

namespace id3 {

// A bitset of a table's rows, so that conditions are intersected 64 rows at a time.
class RowSet {
public:
    RowSet() = default;
    RowSet(const Cells& cells, Rows rows);

    // The rows of the whole table that pass the condition.
    static RowSet passing(const Condition& condition, const Cells& cells);

    RowSet& operator&=(const RowSet& other) {
        return combine(other, [](Word own, Word its) { return own & its; });
    }
    RowSet& operator|=(const RowSet& other) {
        return combine(other, [](Word own, Word its) { return own | its; });
    }
    RowSet& operator-=(const RowSet& other) {
        return combine(other, [](Word own, Word its) { return own & ~its; });
    }
    friend RowSet operator&(RowSet first, const RowSet& second) {
        first &= second;
        return first;
    }

    void insert(RowId row) { words_[row / word_bits] |= Word{1} << row % word_bits; }

    [[nodiscard]] bool holds(RowId row) const {
        return (words_[row / word_bits] >> row % word_bits & 1) != 0;
    }
    [[nodiscard]] bool is_empty() const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Buffer<RowId> rows() const;

    // In ascending order.
    template <typename Visit>
    void for_each(const Visit& visit) const {
        for_each_also_in(*this, visit);
    }
    template <typename Visit>
    void for_each_also_in(const RowSet& other, const Visit& visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (Word bits = words_[word] & other.words_[word]; bits != 0; bits &= bits - 1)
                visit(static_cast<RowId>(word_bits * word) + static_cast<RowId>(std::countr_zero(bits)));
        }
    }

private:
    using Word = std::uint64_t;
    static constexpr std::size_t word_bits = 64;

    template <typename IsIn>
    void fill(std::size_t rows, const IsIn& is_in);
    void complement(std::size_t rows);

    template <typename Operation>
    RowSet& combine(const RowSet& other, const Operation& operation) {
        std::ranges::transform(words_, other.words_, words_.begin(), operation);
        return *this;
    }

    std::vector<Word> words_;
};

// A condition with the rows that pass it.
struct Clause {
    Clause(Condition test, const Cells& cells)
        : condition(std::move(test)), passing(std::make_shared<RowSet>(RowSet::passing(condition, cells))) {}

    Condition condition;
    std::shared_ptr<const RowSet> passing;  // shared, since lists are often copied
};

struct WorkingRule {
    std::vector<Clause> clauses{};
    RowLoss loss{};  // of its answer

    // Those of the rows that pass every clause, other than `skipped`.
    [[nodiscard]] RowSet fitting(RowSet among, std::optional<std::size_t> skipped = {}) const;

    // The length of its conditions, plus ½ for the rule itself.
    [[nodiscard]] double length() const;
};

// One rule for the rows of both, if they differ only in the values that they list for one column. Ordered
// values must then be neighbours.
std::optional<WorkingRule> joined(const WorkingRule& first, const WorkingRule& second, const Dataset& data);

class WorkingList {
public:
    // It starts with only the default rule, which has no conditions and is never taken out.
    WorkingList(const Selection& rows, RowLoss otherwise);

    // The number of rules before the default, and so the default's place.
    [[nodiscard]] std::size_t size() const { return entries_.size() - 1; }
    [[nodiscard]] const WorkingRule& operator[](std::size_t place) const { return entries_[place].rule; }
    [[nodiscard]] const RowSet& taken_at(std::size_t place) const { return entries_[place].taken; }
    [[nodiscard]] RowSet reaching(std::size_t place) const;

    [[nodiscard]] double loss_on(RowId row) const { return losses_[row]; }
    [[nodiscard]] double loss() const;
    [[nodiscard]] double length() const;

    // How much lower those rows' loss would be with that answer.
    [[nodiscard]] double saving(const RowSet& rows, const RowLoss& answer) const;

    void insert(std::size_t place, WorkingRule rule);
    WorkingRule take_out(std::size_t place);
    void set_answer(std::size_t place, RowLoss answer);

    // The place at which the rule would save most; of equals, the last.
    [[nodiscard]] std::size_t best_place_for(const WorkingRule& rule) const;

    // As RuleList::route for each of the rows, which may be any of the table's.
    [[nodiscard]] std::vector<AnswerId> route(const Selection& rows) const;

    [[nodiscard]] RuleList as_list() const;

    // Each rule must take a row. `rows` are those that it was made with.
    [[nodiscard]] FittedList with_answers(const Selection& rows, const Objective& objective) const;

private:
    struct Entry {
        WorkingRule rule;
        RowSet fitting;
        RowSet taken;  // the fitting rows that no earlier rule takes
    };

    void set_losses(const RowSet& rows, const RowLoss& answer);

    RowSet all_;
    std::vector<Entry> entries_;
    std::vector<double> losses_;  // by row of the table
};

}  // namespace id3

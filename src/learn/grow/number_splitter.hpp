// What the Splitters of means and of formulas share: each node's answer is worked out afresh from its rows.
#pragma once

#include "learn/formula/line_fitter.hpp"
#include "learn/grow/grower.hpp"
#include "learn/grow/steps.hpp"
#include "learn/split/number_search.hpp"
#include "model/answer/number_answers.hpp"

namespace id3 {

struct NumberSummary {
    Spread spread{};  // of the target
    NumberAnswer answer{};
    bool is_exact = spread.sd == 0;  // no error is left to split
};

class NumberSplitter {
public:
    using Trials = std::vector<NumberTrial>;

    struct State {
        NumberSummary summary{};
        Line line{};                       // empty if the splitter has no use for one
        std::optional<NumberSums> sums{};  // of the target, if they are worth handing down
    };

    NumberSplitter(const NumberSplitter&) = delete;
    NumberSplitter& operator=(const NumberSplitter&) = delete;
    virtual ~NumberSplitter() = default;

    State root(Rows rows);
    std::vector<State> children(State& parent, std::span<const RowSlice> parts, std::size_t depth);

protected:
    // It refers to all three.
    NumberSplitter(const Features& features, const Selection& selection, const GrowOptions& options)
        : features_(features),
          selection_(selection),
          options_(options),
          search_(features, selection, options) {}

    [[nodiscard]] const Features& features() const { return features_; }
    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] const GrowOptions& options() const { return options_; }
    NumberSearch& search() { return search_; }

    [[nodiscard]] bool may_split(const NumberSummary& node, std::size_t depth) const;

    // The target's spread in each branch.
    [[nodiscard]] std::vector<Spread> branch_spreads(const Split& split, Rows rows) const;

private:
    static constexpr std::size_t least_rows_to_share = 1 << 16;

    virtual State state_of(Rows rows, const Line* parent) = 0;

    const Features& features_;
    const Selection& selection_;
    const GrowOptions& options_;
    NumberSearch search_;
    long double root_error_ = 0;
};

}  // namespace id3

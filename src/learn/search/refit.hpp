// Improves a tree one test at a time. With both its subtrees fixed, each row prefers one of them, and the
// best test is the one that gives the rows most of what they prefer.
#pragma once

#include "learn/search/condition_search.hpp"
#include "learn/search/plan.hpp"
#include "learn/search/referee.hpp"

namespace id3 {

class Refitter {
public:
    // It refers to both.
    Refitter(const Features& features, Referee& referee)
        : features_(features),
          referee_(referee),
          search_(features, most_values_to_refit),
          gains_(features.data().cells.rows) {}

    // One pass from the top down. Says whether any test changed; the loss has then fallen.
    bool refit(Plan& plan, Rows rows);

    [[nodiscard]] std::size_t work() const { return search_.work(); }

private:
    // Among more, some would fit any rows by luck. Such a column is left to the splits, which pay for that.
    static constexpr Code most_values_to_refit = 32;

    void add_losses(const Plan& plan, Rows own, Rows asked, double sign);

    const Features& features_;
    Referee& referee_;
    ConditionSearch search_;
    std::vector<double> gains_;  // by row: what it gains in the first branch
};

}  // namespace id3

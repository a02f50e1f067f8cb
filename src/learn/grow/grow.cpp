#include "learn/grow/grow.hpp"

#include "learn/grow/class_growth.hpp"
#include "learn/grow/line_splitter.hpp"
#include "learn/grow/mean_splitter.hpp"

namespace id3 {
namespace {

template <Splitter S>
GrownTree grow_numbers(const Features& features, const Selection& rows, const GrowOptions& options,
                       const Feedback& feedback) {
    TreeBuilder shape;
    NumberAnswers answers(options.leaves);
    NumberSteps steps;
    const auto take = [&](NumberSummary summary, std::optional<Split> split,
                          std::vector<NumberTrial> trials) {
        shape.add(std::move(split));
        answers.add(std::move(summary.answer));
        if (options.records_steps) steps.push_back({summary.spread, summary.is_exact, std::move(trials)});
    };
    S splitter(features, rows, options);
    Grower(splitter, features, feedback).grow_all(rows, take);
    return {NumberTree{std::move(shape).finish(), std::move(answers)}, std::move(steps)};
}

}  // namespace

GrownTree grow_tree(const Features& features, const Selection& rows, const GrowOptions& options,
                    const Aim& aim, const Feedback& feedback) {
    switch (options.leaves) {
        case Leaves::mean: return grow_numbers<MeanSplitter>(features, rows, options, feedback);
        case Leaves::linear: return grow_numbers<LineSplitter>(features, rows, options, feedback);
        case Leaves::label: break;
    }
    return grow_classes(features, rows, options, aim, feedback);
}

}  // namespace id3

// What stays the same through all the trees or lists of one run.
#pragma once

#include "learn/prune/loss.hpp"
#include "learn/tally/features.hpp"
#include "text/feedback.hpp"

namespace id3 {

struct TrainingContext {
    const Features& features;
    const Aim& aim;
    const Loss& loss;
    const Cells* validation = nullptr;  // for reduced-error pruning, which otherwise holds rows out
    std::uint64_t seed = 1;
};

enum class Steps { skip, record };

}  // namespace id3

// The procedure for every kind of model: hold rows out, fit, cross-validate and test.
#pragma once

#include "api/learner.hpp"

namespace id3 {

using MakeLearner = std::function<std::unique_ptr<Learner>(const Dataset&, const Feedback&)>;

struct Dealing {
    std::uint64_t seed = 1;
    bool splits_rows = false;  // for a check, or to tune the model
};

Fit fit_with(const MakeLearner& make_learner, Table whole, Dealing dealing, const Checks& checks,
             const Context& context);

}  // namespace id3

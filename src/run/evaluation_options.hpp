// How rows whose answers are known are read and measured.
#pragma once

#include "table/schema.hpp"

namespace id3 {

struct EvaluationOptions {
    std::optional<Weighting> weighting{};   // in place of the model's
    std::optional<std::string> positive{};  // likewise
    bool with_scatter = false;  // of numbers, for a plot; it costs a narrow file half as much time again
};

}  // namespace id3

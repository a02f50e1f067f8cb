// Chooses the source for an input. A further format needs only a BatchSource and a case here.
#pragma once

#include "read/csv/csv_source.hpp"
#include "read/memory/memory_source.hpp"

namespace id3 {

// It refers to the input and to the model of `purpose`.
inline std::unique_ptr<BatchSource> open_source(const Input& input, ReadFor purpose, const Feedback& feedback,
                                                ReadTuning tuning = {}) {
    if (std::holds_alternative<std::shared_ptr<const Frame>>(input.source))
        return open_frame(input, feedback);
    if (std::holds_alternative<std::shared_ptr<ArrowArrayStream>>(input.source))
        return open_arrow(input, purpose, feedback);
    return open_csv(input, purpose, feedback, tuning);
}

}  // namespace id3

// Chooses the source for an input. A further format needs only a BatchSource and a case in open.cpp.
#pragma once

#include "read/csv/csv_source.hpp"

namespace id3 {

// It refers to the input and to the model of `purpose`.
std::unique_ptr<BatchSource> open_source(const Input& input, ReadFor purpose, const Feedback& feedback,
                                         ReadTuning tuning = {});

}  // namespace id3

// All that a shape knows of answers: it routes a row to the number of one.
#pragma once

#include <cstdint>
#include <functional>

namespace id3 {

using AnswerId = std::uint32_t;

// The answer for all the training rows together, before any test.
constexpr AnswerId overall_answer = 0;

// Whether a row would be told the same by either.
using AnswersAlike = std::function<bool(AnswerId, AnswerId)>;

}  // namespace id3

// Models trained on tables in each spelling that the reader accepts, with those tables as their rows.
#pragma once

#include "support/export_cases.hpp"

namespace id3::test {

struct SpelledCase {
    std::string spellings{};  // for a failure's message
    ExportCase tree{};        // grown in full, so it tests every column
    NumberCase line{};        // shows any number that is misread
    bool sql_reads_it = true;
};

// Consecutive seeds go through all the spellings of numbers, dates and categories.
constexpr unsigned spelled_cases = 33;
SpelledCase spelled_case(unsigned seed);

}  // namespace id3::test

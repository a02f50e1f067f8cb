// The options that several commands have.
#pragma once

#include "cli/flags.hpp"

namespace id3::cli {

void declare_csv_flags(const Flags& flags, CsvOptions& options);

// What `train` and `regress` have in common.
struct FitArguments {
    std::string data;
    TableOptions table;
    std::optional<std::string> model;
    std::optional<std::string> test;
    std::optional<std::size_t> folds;
    std::optional<std::uint64_t> seed;
    bool steps = false;

    void declare(const Flags& flags);
};

}  // namespace id3::cli

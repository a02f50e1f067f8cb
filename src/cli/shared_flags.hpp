// The options that several commands have.
#pragma once

#include <id3/read.hpp>

#include "cli/files.hpp"
#include "cli/flags.hpp"

namespace id3::cli {

void declare_csv_flags(const Flags& flags, CsvOptions& options);

void declare_weight_flags(const Flags& flags, std::optional<std::string>& frequency,
                          std::optional<std::string>& weight);

// What `train` and `regress` have in common.
struct FitArguments {
    std::string data;
    CsvOptions csv;
    TableOptions table;
    std::optional<std::string> model;
    std::optional<std::string> test;
    Checks checks;  // whose test is set once the flags for reading it are known
    std::optional<std::uint64_t> seed;
    ReportFile report;

    void declare(const Flags& flags);

    // Another file of rows is read as DATA is.
    [[nodiscard]] std::optional<Input> read_alike(const std::optional<std::string>& path) const;
};

}  // namespace id3::cli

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

using Paths = std::initializer_list<std::optional<std::string>>;

// Throws if standard input would have to serve twice.
void check_inputs(Paths inputs);

// Throws if writing to `output` would destroy one of the other files, or clearly cannot work.
void check_output(std::string_view flag, const std::optional<std::string>& output, Paths others);

// "on test.csv" and "by 10-fold cross-validation", to end the first line of a report.
std::string on_file(const std::string& path);
std::string by_folds(std::size_t folds, std::size_t rows);

}  // namespace id3::cli

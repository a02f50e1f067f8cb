// The options that several commands have.
#pragma once

#include <id3/read.hpp>

#include "cli/files.hpp"
#include "cli/flags.hpp"

namespace id3::cli {

void declare_csv_flags(const Flags& flags, CsvOptions& options);

void declare_weight_flags(const Flags& flags, std::optional<std::string>& frequency,
                          std::optional<std::string>& weight);

// These fill the options for reading a table, for `describe` and for the commands that learn.
void declare_target_flags(const Flags& flags, const std::string& about_target, TableOptions& table);
void declare_column_flags(const Flags& flags, TableOptions& table);
void declare_ordered(const Flags& flags, TableOptions& table);
void declare_split_flags(const Flags& flags, TableOptions& table);

void declare_where(const Flags& flags, std::optional<std::string>& where);

// What `evaluate` and `compare` have in common, for their AssessOptions or CompareOptions.
template <typename Options>
void declare_measuring_flags(const Flags& flags, Options& options, ReportFile& report) {
    flags.text({"--positive", "CLASS", "Measure how well the rules rank this class (default: the model's)"},
               options.positive);
    flags.text(
        {"--group", "COLUMN", "Intervals count this column's values, and not rows (default: the model's)"},
        options.group);
    declare_where(flags, options.where);
    report.declare(flags);
    report.declare_verbose(flags);
    declare_weight_flags(flags, options.frequency, options.weight);
}

// What `train`, `refit` and `regress` have in common.
struct FitArguments {
    std::string data;
    CsvOptions csv;
    TableOptions table;
    std::optional<std::string> model;
    std::optional<std::string> test;
    Checks checks;  // whose test is set once the flags for reading it are known
    std::optional<std::uint64_t> seed;
    ReportFile report;

    void declare(const Flags& flags,
                 const std::string& about_target = "The column to predict (default: the last)");
    void declare_steps(const Flags& flags);

    // For a command that draws rows only for its checks.
    void refuse_needless_seed() const;

    // DATA, or another file of rows, which is read as DATA is.
    [[nodiscard]] Input input_at(const std::string& path) const;
    [[nodiscard]] std::optional<Input> read_alike(const std::optional<std::string>& path) const;
};

// What `train` and `refit` have in common besides.
struct RuleArguments {
    RuleOptions options;
    std::optional<std::string> costs_file;

    void declare(const Flags& flags, FitArguments& fit);

    // Completes the options, once all the flags are known.
    void settle(const FitArguments& fit);
};

}  // namespace id3::cli

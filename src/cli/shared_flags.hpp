// The options that several commands have.
#pragma once

#include "cli/flags.hpp"
#include "cli/report_file.hpp"
#include "table/dataset.hpp"

namespace id3::cli {

void declare_csv_flags(const Flags& flags, CsvOptions& options);

void declare_weight_flags(const Flags& flags, std::optional<std::string>& frequency,
                          std::optional<std::string>& weight);

// What `train` and `regress` have in common.
struct FitArguments {
    std::string data;
    TableOptions table;
    std::optional<std::string> model;
    std::optional<std::string> test;
    std::optional<double> holdout;
    std::optional<std::size_t> folds;
    std::optional<std::uint64_t> seed;
    bool steps = false;
    ReportFile report;

    void declare(const Flags& flags);

    // Takes the rows of --holdout, if any, out of the table.
    [[nodiscard]] std::optional<Cells> hold_out_of(Dataset& dataset) const;

    [[nodiscard]] Provenance origin_for(const Context& context, const Dataset& dataset) const;

    // Throws if the flags contradict each other.
    void check() const;
};

}  // namespace id3::cli

// A table to learn from.
#pragma once

#include <id3/error.hpp>
#include <id3/options.hpp>
#include <memory>
#include <string>
#include <vector>

namespace id3 {

/// Immutable, and cheap to copy. One that was moved from can only be assigned to.
class Table {
public:
    [[nodiscard]] std::size_t rows() const;
    [[nodiscard]] std::vector<std::string> columns() const;  ///< Those learned from, so not the target.
    [[nodiscard]] std::string target() const;
    [[nodiscard]] Task task() const;

private:
    friend struct Internals;
    struct State;
    explicit Table(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// Reads a CSV or ARFF file, which may be packed with gzip. "-" is standard input. The short form of
/// read_table.
Table read_csv(const std::string& path, const TableOptions& options = {}, const NoteHandler& on_note = {});

}  // namespace id3

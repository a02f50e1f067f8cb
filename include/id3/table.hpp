// A table to learn from.
#pragma once

#include <id3/error.hpp>
#include <id3/options.hpp>
#include <memory>
#include <string>
#include <vector>

namespace id3 {

enum class ColumnType { number, category, timestamp };

struct ColumnSchema {
    std::string name{};
    ColumnType type = ColumnType::category;
    std::vector<std::string> categories{};  ///< In sort order, or in that of TableOptions::ordered.
    bool is_ordered = false;

    bool operator==(const ColumnSchema&) const = default;
};

/// How the columns of an input were read.
struct TableSchema {
    std::vector<ColumnSchema> columns{};  ///< Those learned from, in the order of the input.
    ColumnSchema target{};
    std::vector<std::string> left_out{};  ///< The columns that are ignored, empty or identifiers.

    bool operator==(const TableSchema&) const = default;
};

/// Immutable, and cheap to copy. One that was moved from can only be assigned to.
class Table {
public:
    [[nodiscard]] std::size_t rows() const;
    [[nodiscard]] std::vector<std::string> columns() const;  ///< Those learned from, so not the target.
    [[nodiscard]] std::string target() const;
    [[nodiscard]] Task task() const;
    [[nodiscard]] TableSchema schema() const;
    /// The notes and warnings from reading it, whether or not a handler received them.
    [[nodiscard]] std::vector<Note> notes() const;

private:
    friend struct Internals;
    struct State;
    explicit Table(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

}  // namespace id3

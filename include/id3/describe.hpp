// All that `id3 describe` does: a first look at a table, and the command that gives a good first model.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/summary.hpp>

namespace id3 {

struct DescribeOptions {
    TableOptions table{};  ///< Without `target` or `target_if`, no column is taken for the target.
    std::optional<std::string> positive{};  ///< Of two classes, it is by default the one that means yes.
};

/// Immutable, and cheap to copy.
class Description {
public:
    [[nodiscard]] const TableSummary& summary() const;

private:
    friend struct Internals;
    struct State;
    explicit Description(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// It reads the table as automatic training would. Where that would stop at a column that could be read in
/// two ways, this warns and leaves the column out.
Description describe_table(const Input& input, const DescribeOptions& options = {},
                           const Context& context = {});

}  // namespace id3

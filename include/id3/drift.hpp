// All that `id3 drift` does: see whether new rows are like the training rows, with no need of their target.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/model.hpp>
#include <id3/table.hpp>

namespace id3 {

/// Each `psi` is a population stability index: the sum of (now − then) × ln(now / then) over some shares.
/// Shares go by weight, and one under 0.0001 counts as that.
struct DriftFigures {
    struct ByRule {
        std::optional<std::size_t> rule{};  ///< Unset for the rows that no numbered rule covers.
        double then = 0;                    ///< Its share of the training rows.
        double now = 0;
    };

    struct Bin {
        std::string text{};  ///< Its condition in words, and safe to print.
        double then = 0;
        double now = 0;
    };

    struct Column {
        Variable variable{};
        double psi = 0;
        std::vector<Bin> bins{};  ///< Between the model's own cuts, and last the missing cells.
    };

    std::size_t rows = 0;
    double psi = 0;  ///< Over the rules.
    double psi_by_chance =
        0;  ///< What so many independent rows exceed one time in twenty if nothing changed.
    std::vector<ByRule> by_rule{};
    /// Those that the model tests, from the highest index down. None for a model that id3 2.0 saved.
    std::vector<Column> columns{};
};

/// Immutable, and cheap to copy.
class Drift {
public:
    [[nodiscard]] const DriftFigures& figures() const;

private:
    friend struct Internals;
    struct State;
    explicit Drift(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// For a tree or a rule list. It streams the rows, in memory that does not grow with them.
Drift measure_drift(const Model& model, const Input& input, const Context& context = {});

}  // namespace id3

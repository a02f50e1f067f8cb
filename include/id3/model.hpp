// A trained model: ask it about a row, save it and load it.
#pragma once

#include <id3/error.hpp>
#include <id3/options.hpp>
#include <id3/row.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace id3 {

struct Prediction {
    std::string text{};                  ///< The class, or the estimate written out.
    std::optional<double> estimate{};    ///< From a regression tree or a linear model.
    std::optional<double> confidence{};  ///< The class's share of the node's training rows.
    std::optional<std::size_t> rule{};   ///< From a tree or list, unless the row took a fallback.
};

/// A tree, a rule list or a linear model. Immutable, cheap to copy, and safe to use from several threads.
/// One that was moved from can only be assigned to.
class Model {
public:
    enum class Kind { tree, rule_list, mean_tree, formula_tree, equation };

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] Task task() const;
    [[nodiscard]] std::string target() const;
    [[nodiscard]] std::vector<std::string> columns() const;  ///< Those learned from, so not the target.
    [[nodiscard]] std::vector<std::string> classes() const;  ///< In sort order; none for Task::regression.

    /// Throws if the row names anything but `columns()`, or has text in a numeric column.
    [[nodiscard]] Prediction predict(const Row& row, const NoteHandler& on_note = {}) const;

    /// Replaces only an empty file or a model. If it fails, an ordinary file that was there stays whole.
    void save(const std::string& path) const;

    /// The bytes that `save` writes.
    [[nodiscard]] std::string to_string() const;

private:
    friend struct Internals;
    struct State;
    explicit Model(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// Opens what this or any earlier release saved. "-" is standard input. The short form of read_model.
Model load_model(const std::string& path);

}  // namespace id3

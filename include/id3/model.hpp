// A trained model.
#pragma once

#include <id3/options.hpp>
#include <memory>
#include <string>
#include <vector>

namespace id3 {

/// A tree, a rule list, a scorecard or a linear model. Immutable, cheap to copy, and safe to use from several
/// threads. One that was moved from can only be assigned to.
class Model {
public:
    enum class Kind { tree, rule_list, mean_tree, formula_tree, equation, scorecard };

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] Task task() const;
    [[nodiscard]] std::string target() const;
    [[nodiscard]] std::vector<std::string> columns() const;  ///< Those learned from, so not the target.
    [[nodiscard]] std::vector<std::string> classes() const;  ///< In sort order; none for Task::regression.
    [[nodiscard]] std::size_t rule_count() const;            ///< Of the numbered rules. An equation is one.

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

}  // namespace id3

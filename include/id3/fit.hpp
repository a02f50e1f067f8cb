// All that `id3 train` and `id3 regress` do: learn a model, and see whether it can be trusted.
#pragma once

#include <id3/context.hpp>
#include <id3/metrics.hpp>
#include <id3/model.hpp>
#include <id3/rule_options.hpp>
#include <id3/table.hpp>
#include <id3/tuning.hpp>

namespace id3 {

class Fit;

/// What to do besides learning the model.
struct Checks {
    std::optional<std::size_t> folds{};  ///< Cross-validate the whole procedure, its tuning included.
    std::optional<double> holdout{};     ///< Set this share of the rows aside, and test on them.
    std::optional<Input> test{};         ///< Test on these rows, in place of a hold-out.
    bool steps = false;                  ///< Keep the worked solution, for a report in text or JSON.

    /// Gets the model before the checks, which take time and may fail, so that it can be saved first.
    std::function<void(const Fit&)> on_fitted{};
};

/// A model, how it came about, and how it did. Immutable, and cheap to copy. A Fit for numbers may keep its
/// table, for plots; its Model does not.
class Fit {
public:
    [[nodiscard]] Model model() const;
    [[nodiscard]] const std::optional<Metrics>& cross_validation() const;
    [[nodiscard]] const std::optional<Metrics>& test() const;  ///< On Checks::test, or the hold-out.
    [[nodiscard]] Tuning tuning() const;

    /// What to try next, if the rules are too many to read.
    [[nodiscard]] const std::optional<std::string>& advice() const;

private:
    friend struct Internals;
    struct State;
    explicit Fit(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// `table`, with what `id3 train` would add for these options: `automatic` and `points` find dates, and the
/// kind of leaves, or else the target itself, decides between classes and numbers.
TableOptions table_options_for(const RuleOptions& options, TableOptions table = {});

/// A tree, a rule list or a scorecard. A table of Task::regression gets Leaves::mean unless the leaves are
/// set. Move the table in, if you are done with it, and its memory is freed sooner.
Fit fit_rules(Table table, const RuleOptions& options = {}, const Checks& checks = {},
              const Context& context = {});

/// A line or a polynomial, by least squares, for a table of Task::regression.
Fit fit_equation(Table table, const RegressOptions& options = {}, const Checks& checks = {},
                 const Context& context = {});

/// Whether these options deal rows into folds or a hold-out, so that the seed and the groups matter.
bool splits_rows(const RuleOptions& options, const Checks& checks = {});

/// Checks the options of fit_rules without reading any data.
void validate_rules(const RuleOptions& options, const Checks& checks = {}, const Context& context = {});

/// Checks the options of fit_equation without reading any data.
void validate_equation(const RegressOptions& options, const Checks& checks = {}, const Context& context = {});

}  // namespace id3

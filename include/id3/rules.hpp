// A model's rules as data. Followed by hand, they give the model's own answers.
#pragma once

#include <id3/context.hpp>
#include <id3/model.hpp>
#include <id3/rule_options.hpp>
#include <id3/table.hpp>
#include <id3/variable.hpp>

namespace id3 {

struct Rule {
    struct Condition {
        enum class Op { equals, in, not_in, at_most, above, is_missing, is_not_missing, at_least, below };

        Variable variable{};
        Op op = Op::equals;
        std::vector<std::string> values{};  ///< For equals, in and not_in. A new value passes not_in.
        double bound = 0;                   ///< For the other comparisons. A range is two conditions.
        bool or_missing = false;            ///< Whether a missing cell passes.
        std::string text{};                 ///< In words, and safe to print.
        /// With or_missing: the rule's training rows that lack the cell. A model of id3 2.0 has no such
        /// count.
        std::size_t missing_rows = 0;
    };

    /// The coefficient times a number to a power, or times 1 if the category is `value` and 0 if not.
    struct Term {
        Variable variable{};
        std::optional<std::string> value{};
        std::size_t power = 1;
        double coefficient = 0;
        std::optional<double> std_error{};  ///< In an equation.
        std::optional<double> stand_in{};   ///< The imputed value: what a missing number counts as.
    };

    /// The estimate is the sum, held within any bounds. A mean is a formula with no terms.
    struct Formula {
        double intercept = 0;
        std::optional<double> intercept_error{};  ///< The standard error, in an equation.
        std::vector<Term> terms{};
        std::optional<double> least{};
        std::optional<double> most{};
        double rmse = 0;             ///< On its training rows.
        std::optional<double> r2{};  ///< Of an equation, on its training rows.
    };

    std::optional<std::size_t> number{};  ///< Unset for a fallback.
    std::vector<Condition> conditions{};  ///< All must hold.
    std::size_t rows = 0;                 ///< In training.
    std::optional<double> weight{};       ///< If the rows had weights; not for an equation.

    // For classes:
    std::optional<std::string> label{};
    std::optional<std::size_t> correct{};
    std::vector<double> shares{};         ///< In the order of Model::classes.
    std::optional<double> probability{};  ///< The share of the positive class, if there is one.
    std::optional<double> lift{};         ///< The probability, over that of all the training rows.
    // For numbers:
    std::optional<double> mean{};
    std::optional<double> sd{};  ///< Not for an equation.
    std::optional<Formula> formula{};
    // In a scorecard, in place of all those:
    std::optional<double> points{};
};

/// A row takes the first of the rules that fits, or else the first of the fallbacks. In a tree, it fits one
/// rule at most. An equation is one rule with no conditions. In a scorecard, every rule that fits adds its
/// points to the base.
struct Rules {
    struct Share {
        Variable variable{};
        double share = 0;
    };

    /// The probability of the positive class is 1 / (1 + exp(-(intercept + slope × total))).
    struct Curve {
        double intercept = 0;
        double slope = 0;
    };

    std::vector<Rule> rules{};
    std::vector<Rule> fallbacks{};
    std::vector<Share> importance{};  ///< Each variable's share of the gain, from the largest down.
    std::optional<std::string> positive{};
    std::vector<Cost> costs{};     ///< Those that are not the usual 1 or 0.
    std::optional<double> base{};  ///< Set for a scorecard.
    std::optional<Curve> curve{};  ///< Of a scorecard for classes.
};

Rules rules_of(const Model& model);

/// Makes an ordered list of rules that you wrote or edited: the rules, and then the fallbacks.
///
/// The table says how each column is read, and its rows give each rule its figures, so those in `rules` are
/// passed over. A label or a formula stays as it is written, even against the rows. Where it is unset, the
/// rows decide. A formula with terms needs its `least` and `most`. A rule that no row reaches is kept, and
/// goes by the rows that meet its conditions, or else by all the rows. If every rule has conditions, one is
/// added for all other rows.
///
/// Rules that have a base or any points make a scorecard. Its points stay or are decided likewise, and its
/// curve is fitted anew.
Model model_from_rules(const Rules& rules, const Table& table, const Context& context = {});

}  // namespace id3

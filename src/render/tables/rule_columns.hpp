// What a table of rules says of each answer, for each kind of model.
#pragma once

#include "evaluate/outcomes.hpp"
#include "evaluate/regression_metrics.hpp"
#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "render/tables/disclosure.hpp"

namespace id3 {

struct RuleColumns {
    std::vector<std::string> headings{};
    std::size_t set_apart = 0;  // as in doc::Table
    // The first is the answer itself, in words. It refers to the model, the trial and the disclosure.
    std::function<std::vector<doc::Cell>(AnswerId)> cells_of{};
};

// How each rule did on other rows than its training ones. Without a name, there are none.
struct RuleTrial {
    std::string_view name{};  // "held-out"
    std::span<const RuleOutcome> classes{};
    std::span<const RegressionMetrics> numbers{};  // by answer
};

RuleColumns rule_columns(const Classifier& model, const RuleTrial& trial, const Disclosure& disclosure);
RuleColumns rule_columns(const RegressionTree& model, const RuleTrial& trial, const Disclosure& disclosure);

// In place of an answer that the page does not show.
constexpr const char* folded_answer = "folded";

// "mostly Yes", since the rules of a pool do not all answer alike.
std::string answer_of_pool(const Classifier& model, NodeId pool);

// Beside a positive class, all others are grey.
std::string colour_of_class(const Aim& aim, ClassId label);
std::string colour_of_others();

}  // namespace id3

// A model of thousands of rules would push all else off a terminal, so there only its first rules are shown.
#pragma once

#include <id3/model.hpp>

#include "cli/command.hpp"

namespace id3::cli {

// How many rules to show, or none for all of them.
std::optional<std::size_t> rules_to_show(const Model& model, const Invocation& invocation);

// Each ends the output of a model that was cut short: the first for one that was not learned just now.
void offer_all_rules(const Invocation& invocation);
void offer_smaller_model(const Invocation& invocation, bool tunes_itself);

}  // namespace id3::cli

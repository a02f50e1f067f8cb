#include "cli/long_models.hpp"

#include <ostream>

#include "cli/command_line.hpp"

namespace id3::cli {

std::optional<std::size_t> rules_to_show(const Model& model, const Invocation& invocation) {
    constexpr std::size_t two_screenfuls = 40;
    constexpr std::size_t first_rules = 10;
    const bool is_cut = invocation.is_on_screen && !invocation.json &&
                        model.kind() != Model::Kind::scorecard && model.rule_count() > two_screenfuls;
    return is_cut ? std::optional(first_rules) : std::nullopt;
}

void offer_all_rules(const Invocation& invocation) {
    invocation.out << "\nFor a model that you can read, train with --auto --max-rules 12. "
                      "A pipe or a file gets all of these rules:\n\n"
                   << as_typed(invocation.words, {}) << " | less\n";
}

void offer_smaller_model(const Invocation& invocation, bool tunes_itself) {
    invocation.out << "\nA pipe or a file gets all the rules. For a model that you can read, run:\n\n"
                   << as_typed(invocation.words, "--max-rules") << (tunes_itself ? "" : " --auto")
                   << " --max-rules 12\n";
}

}  // namespace id3::cli

// Which candidates must be looked at more closely before a node's winner is certain. A search over bins knows
// each gain only within bounds, and those are nearly always enough.
#pragma once

#include "learn/split/candidate.hpp"

namespace id3 {

struct OpenQuestions {
    std::vector<Candidate*> candidates{};  // none once winner_of would choose as if all were exact
    ScaledImpurity bar = 0;                // it does not matter by how much a gain falls short of this
};

OpenQuestions open_questions(std::span<Candidate> candidates, const GrowOptions& options,
                             ScaledImpurity tolerance);

}  // namespace id3

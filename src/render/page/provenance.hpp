// The end of a report: what was read and left out, the notes, and the command.
#pragma once

#include "render/page/findings.hpp"

namespace id3 {

doc::Document provenance_of(const TrainedModel& model, const Findings& findings);

}  // namespace id3

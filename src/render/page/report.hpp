// A model and all that a run found out about it, as one document for a colleague.
#pragma once

#include "render/page/findings.hpp"

namespace id3 {

// Throws for a model of too many rules.
doc::Document report_on(const TrainedModel& model, Findings findings);

}  // namespace id3

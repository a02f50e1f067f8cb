// A model and all that a run found out about it, as one document for a colleague.
#pragma once

#include "render/report/results.hpp"

namespace id3 {

// Throws for a model of too many rules, and for an option that cannot apply to it.
doc::Document report_on(const RuleSet& model, Results results, const ReportOptions& options);

}  // namespace id3

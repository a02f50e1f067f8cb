// A model and all that a run found out about it, as one document for a colleague.
#pragma once

#include "render/report/results.hpp"

namespace id3 {

// Throws for a model of too many rules, and for an option that cannot apply to it.
doc::Document report_on(const RuleSet& model, Results results, const ReportOptions& options);

// They quote no cell, unless the page is verbose.
doc::Document notes_on_page(std::span<const Note> notes, const ReportOptions& options);

}  // namespace id3

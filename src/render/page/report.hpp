// A model and all that a run found out about it, as one document for a colleague.
#pragma once

#include "render/report/comparison_report.hpp"
#include "render/report/results.hpp"

namespace id3 {

// Throws for a model of too many rules, and for an option that cannot apply to it.
doc::Document report_on(const RuleSet& model, Results results, const ReportOptions& options);

// Gives a report that has no rules a title, and the notes and command of its run.
doc::Document titled_page(std::string title, doc::Document body, const Provenance& origin,
                          const ReportOptions& options);

// The report of `id3 compare`, and then each model's rules.
doc::Document comparison_page(const ComparedModels& models, const ComparisonFigures& figures,
                              std::string_view file, const Provenance& origin, const ReportOptions& options);

}  // namespace id3

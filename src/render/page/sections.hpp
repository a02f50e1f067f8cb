// The sections of a page, which report.cpp puts together.
#pragma once

#include "model/rule_set.hpp"
#include "render/document/document.hpp"
#include "render/report/results.hpp"
#include "render/rules/disclosure.hpp"

namespace id3 {

// The top of a report: what is predicted, how well, and whether that figure is fair (verdict.cpp).
// Only a model of numbers may have no measurement, and it then speaks of its own training rows.
doc::Document verdict_on(const RuleSet& model, const Results& results, const Disclosure& disclosure);

// Such a warning stands in the verdict, in place of any reassurance.
bool undermines_figures(const Note& note);

// A tree or a list as an outline, with the rows of each node (outline.cpp).
doc::Outline outline_of(const RuleSet& model, const Disclosure& disclosure);

// The form in which a reader tries a row: a field for each column that the model uses (form.cpp).
doc::Form form_of(const RuleSet& model, const Disclosure& disclosure);

// The JSON from which the form's script answers (script_model.cpp).
std::string script_model(const RuleSet& model, const Disclosure& disclosure);

// The plots and tables of figures that suit a model (plots.cpp).
doc::Document plots_of(const RuleSet& model, const Results& results, const Disclosure& disclosure);

}  // namespace id3

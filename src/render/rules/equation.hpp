// A linear model as an equation, with its standard errors and its fit.
#pragma once

#include "model/rule_set.hpp"
#include "render/document/document.hpp"

namespace id3 {

doc::Table coefficient_table(const Schema& schema, const Equation& equation);

// The sum, that table and the fit.
doc::Document equation_document(const Schema& schema, const Equation& equation);

}  // namespace id3

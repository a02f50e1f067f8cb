// A linear model as an equation, with its standard errors and its fit.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "text/json_writer.hpp"

namespace id3 {

doc::Table coefficient_table(const Schema& schema, const Equation& equation);

// The sum, that table and the fit.
doc::Document equation_document(const Schema& schema, const Equation& equation);

void write_equation(Output& out, const Schema& schema, const Equation& equation);
void write_model_fields(JsonWriter& json, const LinearModel& model);

// What a coefficient multiplies, unless it is the intercept. Only an indicator has a reference.
void write_term_fields(JsonWriter& json, const Schema& schema, const Term& term,
                       std::optional<Code> reference);

}  // namespace id3

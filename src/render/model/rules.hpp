// A tree as numbered if-then rules.
#pragma once

#include "model/file/trained_model.hpp"
#include "text/output.hpp"

namespace id3 {

// The rules, the fallbacks and each column's share of the gain.
void write_rules(Output& out, const Classifier& model);

}  // namespace id3

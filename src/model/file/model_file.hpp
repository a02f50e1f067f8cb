// The model file, as docs/model-format.md describes it.
#pragma once

#include <id3/input.hpp>
#include <string>
#include <string_view>

#include "model/rule_set.hpp"
#include "text/output.hpp"

namespace id3 {

constexpr unsigned model_format_version = 3;  // the one that is written

void write_model(Output& out, const RuleSet& model);

// A model file is user input: whatever these return is safe to use.
RuleSet parse_model(std::string_view json, const std::string& file_name);
RuleSet read_model_file(const Input& input);

}  // namespace id3

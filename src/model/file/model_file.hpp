// The model file, as docs/model-format.md describes it.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "model/answer/linear.hpp"
#include "model/shape/tree.hpp"
#include "text/output.hpp"

namespace id3 {

constexpr unsigned model_format_version = 1;

using AnyModel = std::variant<TreeModel, LinearModel>;

const Schema& schema_of(const AnyModel& model);

void write_model(Output& out, const AnyModel& model);

// A model file is user input: whatever these return is safe to use.
AnyModel parse_model(std::string_view json, const std::string& file_name);
AnyModel read_model(const std::string& path);

}  // namespace id3

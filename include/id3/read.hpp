// Tables and saved models, from a file, a stream or memory.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/model.hpp>
#include <id3/table.hpp>

namespace id3 {

/// The same rows give the same table from a file, a stream and a Frame. An Arrow stream keeps its own types.
Table read_table(const Input& input, const TableOptions& options = {}, const Context& context = {});

/// The kinds of file that this build reads, such as "CSV", "xlsx" and "zip". Not every build has "Parquet".
std::vector<std::string_view> input_formats();

/// These open what this or any earlier release saved. The first takes a path or a stream.
Model read_model(const Input& input, const Context& context = {});
Model model_from_string(std::string_view text, const Context& context = {});

}  // namespace id3

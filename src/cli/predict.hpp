#pragma once

#include "cli/column_flags.hpp"
#include "cli/command.hpp"

namespace id3::cli {

// `columns` is filled after this call and before the command line is parsed.
std::unique_ptr<Command> predict_command(ColumnFlags& columns);

}  // namespace id3::cli

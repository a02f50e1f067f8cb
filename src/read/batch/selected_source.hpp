// A source with only some of another's rows, and perhaps with a further column of yes and no.
#pragma once

#include <memory>

#include "read/batch/source.hpp"

namespace id3 {

// It replaces any column of its name, and else comes last.
struct YesNoColumn {
    std::string name{};
    std::vector<bool> is_yes{};  // by row of the whole source; if empty, all are yes
};

// `is_kept` is by row too, and empty to keep them all.
std::shared_ptr<BatchSource> selected_source(std::shared_ptr<BatchSource> whole, std::vector<bool> is_kept,
                                             std::optional<YesNoColumn> added);

// With a last column that no row lacks, since a table must have a target.
std::shared_ptr<BatchSource> with_constant_column(std::shared_ptr<BatchSource> whole);

}  // namespace id3

// The warnings about a file's top, where it could as well be read in another way.
#pragma once

#include "read/layout/layout.hpp"

namespace id3 {

void warn_of_aligned_text(const std::string& file_name, const Feedback& feedback);
void warn_of_one_column(const std::string& file_name, const Feedback& feedback);
void warn_of_data_as_header(const Layout& layout, const Feedback& feedback);
void warn_if_title(const SampleRecord& header, SampleRecords rows, const Layout& layout,
                   const Feedback& feedback);

}  // namespace id3

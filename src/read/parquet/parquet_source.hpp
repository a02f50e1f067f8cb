// The source for a Parquet file. Apache Arrow decodes it, in a build that has that library.
#pragma once

#include "io/unpack.hpp"
#include "read/batch/source.hpp"

namespace id3 {

bool reads_parquet();

// The file's size must be known. `most_held` is the limit for one page, as it is unpacked.
std::unique_ptr<BatchSource> open_parquet(const Packed& file, std::size_t most_held,
                                          const CsvOptions& options, const Feedback& feedback);

}  // namespace id3

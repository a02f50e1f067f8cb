// The build takes this file in place of parquet_source.cpp where it finds no Apache Arrow.
#include "read/parquet/parquet_source.hpp"

namespace id3 {

bool reads_parquet() {
    return false;
}

std::unique_ptr<BatchSource> open_parquet(const Packed& file, std::size_t /*most_held*/,
                                          const CsvOptions& /*options*/, const Feedback& /*feedback*/) {
    throw data_error("{}: this build of id3 cannot read Parquet", file.name);
}

}  // namespace id3

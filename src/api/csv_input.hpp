// A CSV file to apply a model to.
#pragma once

#include <id3/options.hpp>
#include <string>

namespace id3 {

struct CsvInput {
    std::string path;
    CsvOptions options;
};

}  // namespace id3

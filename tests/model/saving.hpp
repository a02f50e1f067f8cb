#pragma once

#include "model/file/model_file.hpp"

namespace id3::test {

inline std::string saved(const RuleSet& model) {
    return captured([&](Output& out) { write_model(out, model); });
}

}  // namespace id3::test

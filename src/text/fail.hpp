// Builds the one error type from a format string.
#pragma once

#include <fmt/format.h>

#include <id3/error.hpp>
#include <utility>

#include "text/option.hpp"

namespace id3 {

template <typename... Args>
[[nodiscard]] Error data_error(fmt::format_string<Args...> format, Args&&... args) {
    return {Error::Kind::data, fmt::format(format, std::forward<Args>(args)...)};
}

template <typename... Args>
[[nodiscard]] Error usage_error(fmt::format_string<Args...> format, Args&&... args) {
    return {Error::Kind::usage, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace id3

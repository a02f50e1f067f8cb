// The errors for a badly formed file, which can be met both at its top and further down.
#pragma once

#include <id3/error.hpp>
#include <string>

namespace id3 {

Error invalid_text_error(const std::string& file_name, std::size_t line, const std::string& encoding);
Error unclosed_quote_error(const std::string& file_name, std::size_t line);
Error long_record_error(const std::string& file_name, std::size_t line);

}  // namespace id3

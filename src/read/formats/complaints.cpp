#include "read/formats/complaints.hpp"

#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/unicode.hpp"

namespace id3 {

Error invalid_text_error(const std::string& file_name, std::size_t line, const std::string& encoding) {
    return data_error(
        "{}:{}: this is not {} text, or it holds a NUL byte; name its encoding with {} (cp1252, cp949, "
        "utf-16…)",
        file_name, line, encoding.empty() ? "UTF-8" : printable(encoding), option::encoding);
}

Error unclosed_quote_error(const std::string& file_name, std::size_t line) {
    return data_error(
        R"({}:{}: a quote opens here and is not closed; close it, and write a quote inside quotes as "")",
        file_name, line);
}

Error long_record_error(const std::string& file_name, std::size_t line) {
    return data_error(
        "{}:{}: this record is over the limit of {} MiB; check that the file is CSV and has line ends",
        file_name, line, limits::record_bytes >> 20);
}

}  // namespace id3

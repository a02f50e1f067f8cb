#include "read/csv/complaints.hpp"

#include <array>

#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/unicode.hpp"

namespace id3 {

Error invalid_text_error(const std::string& file_name, std::size_t line, const std::string& encoding) {
    return data_error(
        "{}:{}: this is not {} text, or it holds a NUL byte; name its encoding with --encoding (cp1252, "
        "cp949, utf-16…)",
        file_name, line, encoding.empty() ? "UTF-8" : printable(encoding));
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

void refuse_other_formats(std::string_view head, const std::string& file_name) {
    struct OtherFormat {
        std::string_view signature, what, remedy;
    };
    static constexpr std::array<OtherFormat, 9> formats{{
        {"PK\x03\x04", "a spreadsheet (.xlsx, .ods) or a zip archive", "save it as CSV, or unzip it"},
        {"\xD0\xCF\x11\xE0", "an Excel spreadsheet (.xls)", "save it as CSV"},
        {"\x1F\x8B", "compressed with gzip", "unpack it, or pipe it: zcat FILE | id3 … -"},
        {"BZh91AY", "compressed with bzip2", "unpack it, or pipe it: bzcat FILE | id3 … -"},
        {"\xFD\x37zXZ", "compressed with xz", "unpack it, or pipe it: xzcat FILE | id3 … -"},
        {"\x28\xB5\x2F\xFD", "compressed with zstd", "unpack it, or pipe it: zstdcat FILE | id3 … -"},
        {"PAR1\x15", "a Parquet file", "export it as CSV"},
        {"%PDF-", "a PDF document", "export the table as CSV"},
        {"{\n  \"format\": \"id3-model\"", "an id3 model", "the model comes first, and then the data"},
    }};
    for (const OtherFormat& format : formats) {
        if (head.starts_with(format.signature)) {
            throw data_error("{}: this is {}, not CSV text; {}", file_name, format.what, format.remedy);
        }
    }
}

}  // namespace id3

#include "read/formats/other_formats.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "io/input_file.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

using namespace std::string_view_literals;

struct OtherFormat {
    std::string_view signature;
    std::string_view what;
    std::string_view remedy;
    std::string_view pipe{};  // for the command line, where {0} is the file
    std::size_t offset = 0;
};

constexpr std::array<OtherFormat, 10> other_formats{{
    {"PK\x03\x04", "a spreadsheet (.xlsx, .ods) or a zip archive", "save it as CSV",
     "xlsx2csv {0} | id3 … - (for an archive, unzip -p {0} | id3 … -)"},
    {"\xD0\xCF\x11\xE0", "an Excel spreadsheet (.xls)", "save it as CSV", "in2csv -f xls {0} | id3 … -"},
    {"PAR1\x15", "a Parquet file", "convert it",
     R"(duckdb -c "COPY (FROM read_parquet('{0}')) TO '/dev/stdout'" | id3 … -)"},
    {"\x1F\x8B", "compressed with gzip twice", "unpack it", "zcat {0} | id3 … -"},
    {"BZh91AY", "compressed with bzip2", "unpack it", "bzcat {0} | id3 … -"},
    {"\xFD\x37zXZ", "compressed with xz", "unpack it", "xzcat {0} | id3 … -"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd", "unpack it", "zstdcat {0} | id3 … -"},
    {"\0ustar"sv, "a tar archive", "unpack it", "tar -xOf {0} | id3 … -", 256},
    {"%PDF-", "a PDF document", "export the table as CSV"},
    {"{\n  \"format\": \"id3-model\"", "an id3 model", "the model comes first, and then the data"},
}};

// The command may be pasted into a shell, so a name that would need quotes there is left to the user.
std::string_view name_for_a_shell(const Input& input) {
    const auto* path = std::get_if<std::string>(&input.source);
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               "._/-"sv.find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (path == nullptr || path->starts_with('-') || !std::ranges::all_of(*path, is_plain)) return "FILE";
    return *path;
}

}  // namespace

void refuse_other_formats(std::string_view start, const Input& input) {
    for (const auto& [signature, what, remedy, pipe, offset] : other_formats) {
        if (!start.substr(std::min(offset, start.size())).starts_with(signature)) continue;
        const std::string command = fmt::format(fmt::runtime(pipe), name_for_a_shell(input));
        throw data_error("{}: this is {}, not CSV text; {}{}", label_of(input), what, remedy,
                         Option{pipe.empty() ? "" : ", or pipe it: " + command, ""});
    }
}

}  // namespace id3

// Reads any XML as the parts of a workbook. Changed bytes hardly ever pass zip's checksum, so it zips them
// here.
#include <tbb/global_control.h>

#include <cstdlib>
#include <sstream>

#include "../support/workbooks.hpp"
#include "read/load.hpp"

namespace id3 {
namespace {

// Every row as CSV. None if the workbook is refused.
std::optional<std::string> rows_of(const std::string& bytes, const CsvOptions& options, bool is_read_again) {
    std::istringstream stream(bytes);
    const Input input(stream, options);
    const MissingMarkers missing;
    std::string rows;
    Pass pass{{}, missing};
    pass.commit = [&](const Batch& batch) {
        for (const SourceRow row : batch.rows) batch.append_csv(row, rows += '\n');
    };
    try {
        open_source(input, {.is_read_again = is_read_again}, {})->read(pass);
    } catch (const Error&) {
        return std::nullopt;
    }
    return rows;
}

void load(const std::string& bytes, const CsvOptions& options) {
    std::istringstream stream(bytes);
    try {
        load_dataset({stream, options}, {.find_dates = true}, {});
    } catch (const Error&) {
        return;
    }
}

void fuzz(std::string_view text, unsigned flags) {
    test::WorkbookParts parts;
    for (std::string* part : {&parts.sheet, &parts.strings, &parts.styles, &parts.workbook}) {
        if (!text.empty()) *part = text.substr(0, text.find('\f'));
        text.remove_prefix(std::min(part->size() + 1, text.size()));
    }
    const CsvOptions options{.decimal_comma = (flags & 1) != 0,
                             .skip = (flags & 2) != 0 ? std::optional<std::size_t>(1) : std::nullopt,
                             .header = (flags & 4) == 0};
    std::string bytes = parts.bytes();
    load(bytes, options);

    // The rows that are kept in memory are those that are streamed, and damage never gives other rows.
    const std::optional<std::string> rows = rows_of(bytes, options, true);
    if (rows != rows_of(bytes, options, false)) std::abort();
    if (!rows) return;
    const std::size_t place = 4 + (std::hash<std::string>()(parts.sheet) % (bytes.size() - 4));
    bytes[place] = static_cast<char>(bytes[place] ^ (1U << (flags >> 5)));
    if (const auto damaged = rows_of(bytes, options, true); damaged && damaged != rows) std::abort();
}

}  // namespace
}  // namespace id3

// The first byte chooses the flags, and the rest are the parts, with a form feed between them.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    if (size > 0) id3::fuzz({reinterpret_cast<const char*>(bytes) + 1, size - 1}, bytes[0]);
    return 0;
}

// Loads any bytes as a table, in two ways, and then reads them again as a model would. It is built once
// for each way in, so that each has a corpus and a share of the time of its own.
#include <sys/mman.h>
#include <tbb/global_control.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cstdlib>

#include "io/output_file.hpp"
#include "read/conform.hpp"
#include "read/load.hpp"

namespace id3 {
namespace {

enum class WayIn { csv, gzip, arff, aligned };

#ifndef ID3_WAY_IN
#define ID3_WAY_IN csv
#endif
constexpr WayIn way_in = WayIn::ID3_WAY_IN;

void require(bool holds) {
    if (!holds) std::abort();
}

// The path of a file in memory that holds `bytes`, until the next call.
std::string file_of(std::string_view bytes) {
    static const int descriptor = memfd_create("csv", 0);
    require(ftruncate(descriptor, 0) == 0 && lseek(descriptor, 0, SEEK_SET) == 0);
    write_all(descriptor, bytes, "the input");
    return fmt::format("/proc/self/fd/{}", descriptor);
}

struct Options {
    TableOptions table{};
    CsvOptions csv{};
};

// One bit for each flag.
Options options_from(unsigned flags) {
    Options options{{.find_dates = true}};
    options.csv.header = (flags & 1) == 0;
    options.csv.decimal_comma = (flags & 2) != 0;
    if ((flags & 4) != 0) options.csv.skip = 1;
    if ((flags & 8) != 0) options.csv.missing = {"NA", "0"};
    if ((flags & 16) != 0) options.csv.separator = ' ';
    if ((flags & 32) != 0) options.csv.encoding = "cp949";
    if ((flags & 64) != 0) options.table.task = Task::regression;
    if (way_in == WayIn::aligned) {
        options.csv.separator.reset();
        options.csv.aligned = true;
    }
    return options;
}

std::optional<Dataset> load(const std::string& path, const Options& options, ReadTuning tuning,
                            const Feedback& feedback = {}) {
    try {
        return load_dataset({path, options.csv}, options.table, feedback, tuning);
    } catch (const Error&) {
        return std::nullopt;
    }
}

// Only whether a number is missing, since a model settles the decimal mark from the first rows alone.
void require_alike(const Column& first, const Column& second) {
    require(first.codes.size() == second.codes.size());
    for (std::size_t row = 0; row < first.codes.size(); ++row) require(first.codes[row] == second.codes[row]);
    const auto is_missing = [](double number) { return std::isnan(number); };
    require(std::ranges::equal(first.numbers, second.numbers, {}, is_missing, is_missing));
}

void require_alike(const Cells& first, const Cells& second) {
    require(first.rows == second.rows);
    require_alike(first.target, second.target);
    for (std::size_t i = 0; i < first.columns.size(); ++i) require_alike(first.columns[i], second.columns[i]);
}

Cells read_again(const Schema& schema, const std::string& path, const CsvOptions& options) {
    const Buffer<RowId> columns = all_rows(schema.columns.size());
    const BatchRequest request{schema, {columns.begin(), columns.end()}, Purpose::measuring};
    return BatchReader({path, options}, request, {}, {.chunk_bytes = 512}).read_all();
}

// A file may be refused, but then by every way of reading it. Once it has loaded, nothing may throw.
void fuzz(std::string_view text, const Options& options) {
    const std::string path = file_of(text);
    // A model vouches for the values that it knows, and so may keep a row that training skipped.
    bool skipped_rows = false;
    const Feedback feedback([&](const Note& note) {
        skipped_rows |= note.code == Note::Code::rows_skipped &&
                        note.text.find("with CsvOptions::skip") != std::string::npos;
    });
    const auto data = load(path, options, {.chunk_bytes = 4096}, feedback);
    const auto twin = load(path, options, {.chunk_bytes = 61, .scanner = Scanner::plain});
    require(data.has_value() == twin.has_value());
    if (!data) return;
    require(data->schema == twin->schema);
    require_alike(data->cells, twin->cells);
    if (options.table.task == Task::classification && !skipped_rows)
        require_alike(data->cells, read_again(data->schema, path, options.csv));
}

std::string packed(std::string text) {
    z_stream stream{};
    require(deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 1, Z_DEFAULT_STRATEGY) == Z_OK);
    std::string bytes(deflateBound(&stream, text.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    require(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    bytes.resize(stream.total_out);
    deflateEnd(&stream);
    return bytes;
}

// Changed bytes hardly ever pass gzip's checksum, so the text is also packed here, in two members.
void fuzz_packing(std::string_view text, const Options& options) {
    if (text.starts_with("\x1F\x8B")) return fuzz(text, options);
    const auto plain = load(file_of(text), options, {});
    const std::size_t half = text.size() / 2;
    const std::string bytes =
        packed(std::string(text.substr(0, half))) + packed(std::string(text.substr(half)));
    const auto unpacked = load(file_of(bytes), options, {});
    require(plain.has_value() == unpacked.has_value());
    if (!plain) return;
    require(plain->schema == unpacked->schema);
    require_alike(plain->cells, unpacked->cells);
    require(!load(file_of(bytes.substr(0, bytes.size() - 1 - text.size() % 16)), options, {}));
}

void fuzz_way_in(std::string_view text, unsigned flags) {
    if (way_in == WayIn::gzip) return fuzz_packing(text, options_from(flags));
    if (way_in != WayIn::arff) return fuzz(text, options_from(flags));
    constexpr unsigned flags_for_arff = 8 | 32 | 64;
    fuzz("@relation r\n" + std::string(text), options_from(flags & flags_for_arff));
}

}  // namespace
}  // namespace id3

// The first byte chooses the flags, and the rest is the file.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    if (size > 0) id3::fuzz_way_in({reinterpret_cast<const char*>(bytes) + 1, size - 1}, bytes[0]);
    return 0;
}

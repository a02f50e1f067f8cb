// Cuts the input into chunks of whole records, which can then be parsed in any order.
#pragma once

#include <string_view>

#include "read/formats/csv_text.hpp"
#include "read/scan/scanner.hpp"

namespace id3 {

// Cells are read a word at a time, so this many bytes after a chunk's text can be read too.
constexpr std::size_t chunk_padding = 16;

// A record that ends this near the end of the file is in the last chunk, so a footer is seen whole.
constexpr std::size_t footer_bytes = 1000;

struct Chunk {
    Buffer<char> bytes;
    std::size_t size = 0;
    bool is_last = false;
    bool overlong = false;  // its one record passed the limit, and is cut short

    [[nodiscard]] std::string_view text() const { return {bytes.data(), size}; }
};

class Chunker {
public:
    // `start` is what has been read from `source` already.
    Chunker(CsvText& source, std::string_view start, char separator, std::size_t chunk_bytes, Scanner scanner)
        : source_(source),
          carried_(start),
          separator_(separator),
          chunk_bytes_(chunk_bytes),
          scanner_(scanner) {}

    // False once the last chunk has been handed out.
    bool next(Chunk& chunk);

private:
    std::size_t end_of_last_record(std::string_view text);

    CsvText& source_;
    std::string carried_;
    char separator_;
    std::size_t chunk_bytes_;
    Scanner scanner_;
    Fields fields_;
    bool finished_ = false;
};

}  // namespace id3

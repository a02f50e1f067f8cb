// The one way in for every command that reads a table: finds the layout, then hands out rows in parallel.
#pragma once

#include <functional>

#include "read/csv/records.hpp"

namespace id3 {

// What is read never depends on these. Tests vary them to show it.
struct ReadTuning {
    std::optional<std::size_t> chunk_bytes{};
    Scanner scanner = Scanner::vector;
};

// Two steps for each chunk. A slot is never shared by chunks that are in flight together,
// so callers keep their per-chunk state in a vector of CsvFile::slots() items.
struct ChunkSteps {
    // On any thread, in any order.
    std::function<void(std::size_t slot, Records&)> parse;
    // One at a time, in file order. `first_line` turns the chunk's lines into the file's.
    std::function<void(std::size_t slot, const Records&, std::size_t first_line)> commit;
};

class CsvFile {
public:
    // A file that is read for no model can be read more than once.
    CsvFile(const Input& input, ReadFor purpose, Feedback feedback, ReadTuning tuning = {});

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] const std::string& name() const { return layout_.file_name; }
    // Two for each thread, so that it has a second of its own while the first waits its turn.
    [[nodiscard]] std::size_t slots() const { return 2 * threads_; }

    // A little on the high side, for reserving memory.
    [[nodiscard]] std::size_t expected_rows() const;

    // Throws for the first badly formed line, after committing the rows above it.
    SetAside read(const ChunkSteps& steps);

private:
    void read_head();
    [[nodiscard]] std::size_t usual_row_bytes() const;

    CsvText source_;
    Feedback feedback_;
    ReadTuning tuning_;
    std::size_t threads_;
    std::string head_;
    Layout layout_;
    bool read_before_ = false;
};

}  // namespace id3

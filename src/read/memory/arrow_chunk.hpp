// One record batch of Arrow, whose cells are read where they lie, in the layouts of
// https://arrow.apache.org/docs/format/Columnar.html
#pragma once

#include <id3/arrow.hpp>

#include "read/memory/memory_source.hpp"
#include "text/message.hpp"

namespace id3 {

// Owns one of the interface's structs, and releases it unless it is released already.
template <typename Struct>
struct Owned : Struct {
    Owned() : Struct{} {}
    // The specification moves a struct by copying it, and marking the original as released.
    explicit Owned(Struct& from) : Struct(from) { from.release = nullptr; }
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        if (this->release != nullptr) this->release(this);
    }
};

// A column's type, from its format string.
struct ArrowType {
    CellType cells = CellType::unsupported;
    char storage = 0;  // the letter of a primitive format, 'v' for string views or 'd' for decimals
    char index = 0;    // the same for the indexes, if it is dictionary-encoded
    int decimal_scale = 0;
    int decimal_bits = 128;
    std::int64_t ticks_a_second = 0;  // of a timestamp; 0 if it counts days
    std::string time_zone{};
    std::string problem{};

    [[nodiscard]] bool is_float() const {
        return std::string_view("efg").find(storage) != std::string_view::npos;
    }
};

ArrowType type_of_field(const ArrowSchema& field);

struct ArrowTable {
    std::string name;
    std::vector<ArrowType> types{};                      // by child of a batch
    std::vector<std::optional<std::size_t>> children{};  // by position in the source, if the stream has it

    [[nodiscard]] Error malformed(std::string_view fault) const {
        return data_error("{}: its producer sent a batch {}", name, fault);
    }
};

// Takes the batch over. Throws if it does not match the table.
std::shared_ptr<const TableChunk> chunk_of_batch(std::shared_ptr<const ArrowTable> table, ArrowArray& batch);

}  // namespace id3

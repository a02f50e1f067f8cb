// Arrow streams for the library's tests, built by hand from the specification.
#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <deque>
#include <functional>
#include <id3/id3.hpp>

namespace id3::test {

template <typename Item>
using Nullable = std::vector<std::optional<Item>>;

// An array with its type. Each buffer is a string of bytes, and an empty one is exported as null.
struct TestArray {
    std::string name{};
    std::string format{};
    std::int64_t length = 0;
    std::vector<std::string> buffers{};
    std::int64_t offset = 0;
    std::vector<TestArray> children{};
    std::vector<TestArray> dictionary{};  // one or none

    [[nodiscard]] TestArray slice(std::int64_t first, std::int64_t count) const {
        TestArray part = *this;
        part.offset += first;
        part.length = count;
        return part;
    }
};

template <typename Item>
void append_bytes(std::string& buffer, const Item& item) {
    buffer.resize(buffer.size() + sizeof item);
    std::memcpy(&buffer[buffer.size() - sizeof item], &item, sizeof item);
}

inline std::string bitmap_of(std::size_t bits, const std::function<bool(std::size_t)>& is_set) {
    std::string bitmap((bits + 7) / 8, 0);
    for (std::size_t i = 0; i < bits; ++i)
        bitmap[i / 8] = static_cast<char>(bitmap[i / 8] | (is_set(i) ? 1 << i % 8 : 0));
    return bitmap;
}

template <typename Item>
TestArray with_validity(const std::string& name, const std::string& format, const Nullable<Item>& cells) {
    const bool has_nulls = std::count(cells.begin(), cells.end(), std::nullopt) > 0;
    return {name,
            format,
            std::ssize(cells),
            {has_nulls ? bitmap_of(cells.size(), [&](std::size_t i) { return cells[i].has_value(); }) : ""}};
}

template <typename Item>
TestArray primitives(const std::string& name, const std::string& format, const Nullable<Item>& cells) {
    TestArray array = with_validity(name, format, cells);
    std::string& values = array.buffers.emplace_back();
    for (const std::optional<Item>& cell : cells) append_bytes(values, cell.value_or(Item{}));
    return array;
}

inline TestArray booleans(const std::string& name, const Nullable<bool>& cells) {
    TestArray array = with_validity(name, "b", cells);
    array.buffers.push_back(bitmap_of(cells.size(), [&](std::size_t i) { return cells[i] == true; }));
    return array;
}

// The format is "u", "U" or "vu".
inline TestArray strings(const std::string& name, const Nullable<std::string>& cells,
                         const std::string& format = "u") {
    TestArray array = with_validity(name, format, cells);
    std::string places(format == "vu" ? 0 : format == "u" ? 4 : 8, 0);
    std::string bytes;
    for (const std::optional<std::string>& cell : cells) {
        const std::string text = cell.value_or("hidden by a null");
        const auto start = static_cast<std::int32_t>(bytes.size());
        bytes += text;
        if (format == "u") append_bytes(places, static_cast<std::int32_t>(bytes.size()));
        if (format == "U") append_bytes(places, static_cast<std::int64_t>(bytes.size()));
        if (format != "vu") continue;
        append_bytes(places, static_cast<std::int32_t>(text.size()));
        places += text.size() <= 12 ? text + std::string(12 - text.size(), 0) : text.substr(0, 4);
        if (text.size() > 12) append_bytes(places, std::array<std::int32_t, 2>{1, start});
    }
    array.buffers.push_back(places);
    if (format == "vu") array.buffers.emplace_back("spare");
    array.buffers.push_back(bytes);
    if (format == "vu")
        append_bytes(array.buffers.emplace_back(), std::array<std::int64_t, 2>{5, std::ssize(bytes)});
    return array;
}

inline TestArray encoded(TestArray indexes, TestArray values) {
    indexes.dictionary.push_back(std::move(values));
    return indexes;
}

inline TestArray record_batch(std::vector<TestArray> columns) {
    return {
        .format = "+s", .length = columns.front().length, .buffers = {""}, .children = std::move(columns)};
}

// Exports its batches, and counts what the consumer still holds. A second release would make that negative.
class Producer {
public:
    explicit Producer(std::vector<TestArray> batches) : batches_(std::move(batches)) {}

    std::optional<std::size_t> failing_call{};  // from 0, which is the call for the schema
    const char* error = "the disk is on fire";
    int unreleased = 0;
    int most_unreleased = 0;

    Input input() {
        calls_ = 0;
        ++unreleased;
        ArrowArrayStream stream{[](ArrowArrayStream* self, ArrowSchema* out) { return of(self).next(*out); },
                                [](ArrowArrayStream* self, ArrowArray* out) { return of(self).next(*out); },
                                [](ArrowArrayStream* self) { return of(self).error; },
                                [](ArrowArrayStream* self) {
                                    --of(self).unreleased;
                                    self->release = nullptr;
                                },
                                this};
        return stream;
    }

private:
    // All the memory of one export, so that a sanitizer sees any use after its release.
    template <typename Struct>
    struct Export {
        Producer* producer;
        TestArray array;
        std::deque<Struct> structs{};
        std::deque<std::vector<Struct*>> children{};
        std::deque<std::vector<const void*>> buffers{};

        Struct* describe(const TestArray& from) {
            Struct& to = structs.emplace_back();
            std::vector<Struct*>& own = children.emplace_back();
            for (const TestArray& child : from.children) own.push_back(describe(child));
            to.n_children = std::ssize(own);
            to.children = own.data();
            if (!from.dictionary.empty()) to.dictionary = describe(from.dictionary.front());
            to.release = [](Struct*) { std::abort(); };  // a consumer must release only the root
            if constexpr (std::is_same_v<Struct, ArrowSchema>) {
                to.format = from.format.c_str();
                to.name = from.name.c_str();
            } else {
                std::vector<const void*>& pointers = buffers.emplace_back();
                for (const std::string& bytes : from.buffers)
                    pointers.push_back(bytes.empty() ? nullptr : bytes.data());
                to.length = from.length;
                to.offset = from.offset;
                to.null_count = !pointers.empty() && pointers.front() == nullptr ? 0 : -1;
                to.n_buffers = std::ssize(pointers);
                to.buffers = pointers.data();
            }
            return &to;
        }
    };

    static Producer& of(ArrowArrayStream* stream) { return *static_cast<Producer*>(stream->private_data); }

    template <typename Struct>
    int next(Struct& out) {
        const std::size_t call = calls_++;
        if (call == failing_call) return EIO;
        out = {};
        if (call > batches_.size()) return 0;
        auto memory =
            std::make_unique<Export<Struct>>(Export<Struct>{this, batches_[call == 0 ? 0 : call - 1]});
        out = *memory->describe(memory->array);
        out.private_data = memory.release();
        out.release = [](Struct* self) {
            const std::unique_ptr<Export<Struct>> owned(static_cast<Export<Struct>*>(self->private_data));
            --owned->producer->unreleased;
            self->release = nullptr;
        };
        most_unreleased = std::max(most_unreleased, ++unreleased);
        return 0;
    }

    std::vector<TestArray> batches_;
    std::size_t calls_ = 0;
};

}  // namespace id3::test

#include "read/memory/arrow_chunk.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "io/time_zone.hpp"
#include "read/memory/floats.hpp"
#include "text/number.hpp"
#include "text/phrase.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

constexpr std::string_view integer_formats = "cCsSiIlL";

// "d:19,10" or "d:19,10,256": the precision, the scale and the width.
bool parse_decimal_format(std::string_view format, ArrowType& type) {
    for (int* const field : {&type.decimal_scale, &type.decimal_bits}) {
        const std::size_t comma = format.find(',');
        if (comma == std::string_view::npos) break;
        format.remove_prefix(comma + 1);
        if (std::from_chars(format.data(), format.data() + format.size(), *field).ec != std::errc())
            return false;
    }
    return std::ranges::count(std::array{32, 64, 128, 256}, type.decimal_bits) > 0;
}

ArrowType type_of_format(std::string_view format) {
    const auto is_one_of = [&](std::string_view letters) {
        return format.size() == 1 && letters.find(format.front()) != std::string_view::npos;
    };
    if (is_one_of(integer_formats) || is_one_of("efg")) return {CellType::number, format.front()};
    if (is_one_of("nuU") || format == "vu") return {CellType::category, format.front()};
    if (format == "b") return {CellType::boolean, 'b'};
    if (format == "tdD") return {CellType::timestamp, 'i'};
    if (format == "tdm") return {.cells = CellType::timestamp, .storage = 'l', .ticks_a_second = 1000};
    if (ArrowType type{CellType::number, 'd'}; format.starts_with("d:") && parse_decimal_format(format, type))
        return type;

    for (std::int64_t ticks = 1; const std::string_view unit : {"tss:", "tsm:", "tsu:", "tsn:"}) {
        if (format.starts_with(unit)) {
            const std::string_view name = format.substr(unit.size());
            if (!name.empty() && !TimeZone::find(name))
                return {.problem = fmt::format("has the time zone {}, which this system does not know",
                                               in_quotes(name))};
            return {.cells = CellType::timestamp,
                    .storage = 'l',
                    .ticks_a_second = ticks,
                    .time_zone = std::string(name)};
        }
        ticks *= 1000;
    }
    if (format.starts_with("tD") || format.starts_with("tt"))
        return {.problem = fmt::format("holds {}, which id3 takes only as numbers, such as of hours",
                                       format[1] == 'D' ? "durations" : "times of day")};
    return {.problem =
                fmt::format("has the Arrow format {}, which is not a number, a string, a boolean or a date",
                            in_quotes(format))};
}

// Buffers need not be aligned.
template <typename Item>
Item item_at(const void* buffer, std::int64_t index) {
    Item item{};
    std::memcpy(&item, static_cast<const char*>(buffer) + (index * std::int64_t{sizeof item}), sizeof item);
    return item;
}

bool bit_at(const void* buffer, std::int64_t index) {
    return (item_at<std::uint8_t>(buffer, index / 8) >> (index % 8) & 1) != 0;
}

// `index` includes the array's offset. A null count of -1 means that it is unknown.
bool is_null(const ArrowArray& array, std::int64_t index) {
    return array.null_count != 0 && array.buffers[0] != nullptr && !bit_at(array.buffers[0], index);
}

template <typename Result>
Result integer_at(char format, const void* buffer, std::int64_t index) {
    switch (format) {
        case 'c': return static_cast<Result>(item_at<std::int8_t>(buffer, index));
        case 'C': return static_cast<Result>(item_at<std::uint8_t>(buffer, index));
        case 's': return static_cast<Result>(item_at<std::int16_t>(buffer, index));
        case 'S': return static_cast<Result>(item_at<std::uint16_t>(buffer, index));
        case 'i': return static_cast<Result>(item_at<std::int32_t>(buffer, index));
        case 'I': return static_cast<Result>(item_at<std::uint32_t>(buffer, index));
        case 'l': return static_cast<Result>(item_at<std::int64_t>(buffer, index));
        default: return static_cast<Result>(item_at<std::uint64_t>(buffer, index));
    }
}

// IEEE 754 binary16: a sign, five bits of exponent and ten of fraction.
double half_float(std::uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    if (exponent == 31 && fraction != 0) return missing_number;
    const double size =
        exponent == 31 ? HUGE_VAL
                       : std::ldexp(exponent == 0 ? fraction : 1024 + fraction, std::max(exponent, 1) - 25);
    return bits >> 15 != 0 ? -size : size;
}

// The number digits / 10^scale.
struct Decimal {
    Int128 digits = 0;
    int scale = 0;

    [[nodiscard]] double nearest_double() const {
        // Without trailing zeros, both operands are exact for up to 15 digits, so the result is correctly
        // rounded.
        Decimal reduced = *this;
        for (; reduced.scale > 0 && reduced.digits % 10 == 0; --reduced.scale) reduced.digits /= 10;
        const auto number = static_cast<double>(reduced.digits);
        return scale < 0 ? number * std::pow(10, -scale) : number / std::pow(10, reduced.scale);
    }
};

Decimal decimal_at(const ArrowType& type, const void* buffer, std::int64_t index) {
    int scale = type.decimal_scale;
    if (type.decimal_bits <= 64)
        return {integer_at<Int128>(type.decimal_bits == 32 ? 'i' : 'l', buffer, index), scale};
    if (type.decimal_bits == 128) return {item_at<Int128>(buffer, index), scale};
    // Long division by 10 drops the last digits until the others fit in 128 bits.
    auto low = item_at<std::array<std::uint64_t, 2>>(buffer, 2 * index);
    for (auto high = item_at<Int128>(buffer, (2 * index) + 1); high != -static_cast<Int128>(low[1] >> 63);
         --scale) {
        Int128 remainder = ((high % 10) + 10) % 10;
        high = (high - remainder) / 10;
        for (const std::size_t word : {1, 0}) {
            const Int128 dividend = remainder << 64 | low[word];
            low[word] = static_cast<std::uint64_t>(dividend / 10);
            remainder = dividend % 10;
        }
    }
    return {std::bit_cast<Int128>(low), scale};
}

double moment_at(const ArrowType& type, std::int64_t ticks) {
    const std::int64_t unit = type.ticks_a_second;
    const std::int64_t seconds = unit == 0 ? ticks * 86'400 : (ticks / unit) - (ticks % unit < 0 ? 1 : 0);
    return moment_of_timestamp(static_cast<double>(seconds));
}

// For any type but a double or a float.
double number_at(const ArrowType& type, const void* buffer, std::int64_t index) {
    if (type.cells == CellType::timestamp)
        return moment_at(type, integer_at<std::int64_t>(type.storage, buffer, index));
    switch (type.storage) {
        case 'e': return half_float(item_at<std::uint16_t>(buffer, index));
        case 'b': return bit_at(buffer, index) ? 1 : 0;
        case 'd': return decimal_at(type, buffer, index).nearest_double();
        default: return integer_at<double>(type.storage, buffer, index);
    }
}

std::string_view string_at(char storage, const ArrowArray& array, std::int64_t index) {
    const auto bytes = [&](std::int64_t buffer) { return static_cast<const char*>(array.buffers[buffer]); };
    if (storage == 'v') {
        // A view holds a string of up to 12 bytes itself, after the length.
        const auto [length, prefix, buffer, offset] = item_at<std::array<std::int32_t, 4>>(bytes(1), index);
        return {length <= 12 ? bytes(1) + (16 * index) + 4 : bytes(2 + buffer) + offset,
                static_cast<std::size_t>(length)};
    }
    const char offsets = storage == 'u' ? 'i' : 'l';
    const auto begin = integer_at<std::int64_t>(offsets, bytes(1), index);
    const auto end = integer_at<std::int64_t>(offsets, bytes(1), index + 1);
    return end > begin ? std::string_view(bytes(2) + begin, bytes(2) + end) : std::string_view();
}

// One record batch, which is a struct array with a child for each column.
class ArrowChunk : public TableChunk {
public:
    ArrowChunk(std::shared_ptr<const ArrowTable> table, ArrowArray& array)
        : table_(std::move(table)), array_(array) {
        bool fits =
            array_.n_children == std::ssize(table_->types) && array_.length >= 0 && array_.offset >= 0;
        for (std::size_t column = 0; fits && column < table_->types.size(); ++column) {
            const ArrowType& type = table_->types[column];
            if (type.cells == CellType::unsupported || type.storage == 'n') continue;
            const ArrowArray& child = *array_.children[column];
            const ArrowArray* const values = type.index != 0 ? child.dictionary : &child;
            fits = child.length >= array_.offset + array_.length && values != nullptr &&
                   values->n_buffers >= (type.cells == CellType::category ? 3 : 2);
        }
        if (!fits) throw table_->malformed("that does not match its schema");
    }

    [[nodiscard]] std::size_t size() const override { return static_cast<std::size_t>(array_.length); }

    [[nodiscard]] std::string_view text(std::size_t column, std::size_t row) const override {
        const std::size_t child = table_->children[column].value();
        const auto [values, index] = locate(child, row);
        return values == nullptr ? std::string_view()
                                 : string_at(table_->types[child].storage, *values, index);
    }

    [[nodiscard]] bool get_keys(std::size_t column, std::span<const SourceRow> rows,
                                std::span<std::uint32_t> into) const override {
        const std::size_t child = table_->children[column].value();
        const ArrowType& type = table_->types[child];
        const ArrowArray& array = *array_.children[child];
        if (type.index == 0 || type.storage == 'n' || array_.null_count != 0 ||
            array.dictionary->length > std::ssize(rows))
            return false;

        constexpr std::uint32_t unmet = UINT32_MAX;
        const std::int64_t entries = array.dictionary->length;
        std::vector<std::uint32_t> key_of(static_cast<std::size_t>(entries) + 1,
                                          unmet);  // the last is for null
        std::uint32_t keys = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::int64_t index = array.offset + array_.offset + rows[i].start;
            std::uint32_t& key = key_of[static_cast<std::size_t>(
                is_null(array, index) ? entries : entry_at(type, array, index))];
            if (key == unmet) key = keys++;
            into[i] = key;
        }
        return true;
    }

    void get_numbers(std::size_t column, std::span<const SourceRow> rows,
                     std::span<double> into) const override {
        const std::size_t child = table_->children[column].value();
        const ArrowType& type = table_->types[child];
        const bool is_plain = type.index == 0 && array_.null_count == 0;
        const ArrowArray& array = *array_.children[child];
        // The commonest types get a loop of their own, in which nothing is decided anew for each cell.
        const auto gather = [&](const auto& read) {
            for (std::size_t i = 0; is_plain && i < rows.size(); ++i) {
                const std::int64_t index = array.offset + array_.offset + rows[i].start;
                into[i] = is_null(array, index) ? missing_number : read(array.buffers[1], index);
            }
            for (std::size_t i = 0; !is_plain && i < rows.size(); ++i) {
                const auto [values, index] = locate(child, rows[i].start);
                into[i] = values == nullptr ? missing_number : read(values->buffers[1], index);
            }
        };
        if (type.storage == 'g')
            return gather(
                [](const void* buffer, std::int64_t index) { return item_at<double>(buffer, index); });
        if (type.storage != 'f')
            return gather(
                [&](const void* buffer, std::int64_t index) { return number_at(type, buffer, index); });
        gather([](const void* buffer, std::int64_t index) { return item_at<float>(buffer, index); });
        to_shortest_decimals(into);
    }

    [[nodiscard]] std::string exact_digits(std::size_t column, std::size_t row) const override {
        const std::size_t child = table_->children[column].value();
        const ArrowType& type = table_->types[child];
        const auto [values, index] = locate(child, row);
        if (values == nullptr || type.cells != CellType::number || type.is_float()) return "";
        const Decimal number = type.storage == 'd'
                                   ? decimal_at(type, values->buffers[1], index)
                                   : Decimal{integer_at<Int128>(type.storage, values->buffers[1], index)};
        return number.scale == 0 ? fmt::format("{}", number.digits) : "";
    }

private:
    // Where a cell's value lies, which for a dictionary-encoded column is in the dictionary.
    struct Place {
        const ArrowArray* values = nullptr;  // null for a missing cell
        std::int64_t index = 0;
    };

    [[nodiscard]] std::int64_t entry_at(const ArrowType& type, const ArrowArray& array,
                                        std::int64_t index) const {
        const auto entry = integer_at<std::int64_t>(type.index, array.buffers[1], index);
        if (entry < 0 || entry >= array.dictionary->length)
            throw table_->malformed("with an index outside its dictionary");
        return entry;
    }

    [[nodiscard]] Place locate(std::size_t child_index, std::size_t row) const {
        const ArrowType& type = table_->types[child_index];
        const ArrowArray& child = *array_.children[child_index];
        // A slice's offset adds to those of its children.
        const std::int64_t in_batch = array_.offset + static_cast<std::int64_t>(row);
        const std::int64_t index = child.offset + in_batch;
        if (type.storage == 'n' || is_null(array_, in_batch) || is_null(child, index)) return {};
        if (type.index == 0) return {&child, index};

        const ArrowArray& dictionary = *child.dictionary;
        const std::int64_t key = entry_at(type, child, index);
        return is_null(dictionary, dictionary.offset + key) ? Place()
                                                            : Place{&dictionary, dictionary.offset + key};
    }

    std::shared_ptr<const ArrowTable> table_;
    Owned<ArrowArray> array_;
};

}  // namespace

ArrowType type_of_field(const ArrowSchema& field) {
    if (field.dictionary == nullptr) return type_of_format(field.format);
    if (field.dictionary->dictionary != nullptr) return {.problem = "is a dictionary of dictionaries"};
    ArrowType type = type_of_format(field.dictionary->format);
    type.index = field.format[0];
    return type;
}

std::shared_ptr<const TableChunk> chunk_of_batch(std::shared_ptr<const ArrowTable> table, ArrowArray& batch) {
    return std::make_shared<ArrowChunk>(std::move(table), batch);
}

}  // namespace id3

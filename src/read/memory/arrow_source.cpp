// The source for an Arrow C stream: https://arrow.apache.org/docs/format/CStreamInterface.html
#include "read/memory/arrow_source.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "io/input_file.hpp"
#include "read/memory/arrow_chunk.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

Declared declared_type(const ArrowType& type) {
    if (type.index != 0 || type.cells == CellType::boolean) return Declared::categories;
    if (type.cells == CellType::timestamp) return Declared::dates;
    return type.cells == CellType::number ? Declared::numbers : Declared::text;
}

// Takes over a stream of record batches.
class ChunkStream {
public:
    // `positions` are those of its columns in the source. Without them, it has all the source's columns.
    ChunkStream(ArrowArrayStream& stream, const std::string& name,
                std::optional<std::span<const std::size_t>> positions = {})
        : stream_(stream), table_(std::make_shared<ArrowTable>(ArrowTable{name})) {
        if (stream_.release == nullptr)
            throw usage_error("{} has been read or released already; make a new one for each call", name);
        ArrowSchema received{};
        check(stream_.get_schema(&stream_, &received));
        const Owned<ArrowSchema> fields(received);
        if (std::string_view(fields.format) != "+s")
            throw usage_error("{} holds a single array, and a table needs record batches", name);
        for (const ArrowSchema* field :
             std::span(fields.children, static_cast<std::size_t>(fields.n_children))) {
            const std::size_t child = header_.size();
            const std::size_t position = positions ? (*positions)[child] : child;
            table_->children.resize(position + 1);
            table_->children[position] = child;
            table_->types.push_back(type_of_field(*field));
            header_.push_back(column_of_field(*field));
        }
    }

    [[nodiscard]] const std::vector<SourceColumn>& header() const { return header_; }
    [[nodiscard]] std::size_t rows_so_far() const { return rows_; }

    // Null after the last.
    std::shared_ptr<const TableChunk> next() {
        ArrowArray array{};
        check(stream_.get_next(&stream_, &array));
        Owned<ArrowArray> batch(array);
        if (batch.release == nullptr) return nullptr;
        auto chunk = chunk_of_batch(table_, batch);
        check_row_limit(rows_ += chunk->size(), table_->name);
        return chunk;
    }

private:
    // Throws the producer's own message, unless the `status` of its last call is 0.
    void check(int status) {
        if (status == 0) return;
        const char* const message = stream_.get_last_error(&stream_);
        throw data_error(
            "{}: cannot read it: {}", table_->name,
            message != nullptr ? printable(trimmed(message)) : std::generic_category().message(status));
    }

    Owned<ArrowArrayStream> stream_;
    std::shared_ptr<ArrowTable> table_;
    std::vector<SourceColumn> header_;
    std::size_t rows_ = 0;
};

// Starts a stream for each pass.
class ColumnarReader {
public:
    explicit ColumnarReader(ColumnarFile file) : file_(std::move(file)) {}

    // Only text is sampled.
    void take_sample(SourceSchema& schema) {
        start(positions_where([](CellType cells) { return cells == CellType::category; }), sample_records);
        while (const auto chunk = stream_->next()) {
            if (fill_sample(schema, *chunk)) break;
        }
    }

    std::shared_ptr<const TableChunk> chunk_of(const Pass& pass, std::size_t index) {
        constexpr std::size_t cells_in_a_chunk = std::size_t{1} << 20;
        constexpr std::size_t most_rows = std::size_t{1} << 15;
        if (index == 0) {
            const auto is_readable = [](CellType cells) { return cells != CellType::unsupported; };
            std::vector<std::size_t> positions =
                pass.copies_rows ? positions_where(is_readable) : pass.positions();
            std::erase_if(positions,
                          [&](std::size_t position) { return !is_readable(file_.header[position].cells); });
            start(positions,
                  std::clamp(cells_in_a_chunk / (positions.size() + 1), sample_records, most_rows));
        }
        auto chunk = stream_->next();
        if (!chunk && stream_->rows_so_far() != file_.rows)
            throw data_error("{}: it is damaged, since it has {} and says that it has {}", file_.name,
                             count_of(stream_->rows_so_far(), "row"), with_commas(file_.rows));
        return chunk;
    }

private:
    [[nodiscard]] std::vector<std::size_t> positions_where(bool (*is_wanted)(CellType)) const {
        std::vector<std::size_t> positions;
        for (std::size_t position = 0; position < file_.header.size(); ++position) {
            if (is_wanted(file_.header[position].cells)) positions.push_back(position);
        }
        return positions;
    }

    void start(std::span<const std::size_t> positions, std::size_t batch_rows) {
        stream_.reset();
        ArrowArrayStream stream = file_.stream_of(positions, batch_rows);
        stream_ = std::make_unique<ChunkStream>(stream, file_.name, positions);
    }

    ColumnarFile file_;
    std::unique_ptr<ChunkStream> stream_;
};

}  // namespace

SourceColumn column_of_field(const ArrowSchema& field) {
    const ArrowType type = type_of_field(field);
    return {.name = field.name == nullptr ? "" : field.name,
            .type = declared_type(type),
            .cells = type.cells,
            .problem = type.problem,
            .is_floating_point = type.is_float(),
            .time_zone = type.time_zone};
}

std::unique_ptr<BatchSource> open_arrow(const Input& input, ReadFor purpose, const Feedback& feedback) {
    const auto stream = std::make_shared<ChunkStream>(
        *std::get<std::shared_ptr<ArrowArrayStream>>(input.source), label_of(input));
    SourceSchema schema = memory_schema(label_of(input), stream->header(), input.csv);

    // A second pass needs all the batches, which the specification lets outlive the
    // stream. Scoring reads ahead only as far as the sample, and gives each batch away.
    std::vector<std::shared_ptr<const TableChunk>> kept;
    while (const auto& chunk = kept.emplace_back(stream->next())) {
        if (fill_sample(schema, *chunk) && !purpose.is_read_again) break;
    }
    if (purpose.is_read_again) {
        const auto again = [kept](const Pass& /*pass*/, std::size_t index) { return kept[index]; };
        return memory_source(std::move(schema), stream->rows_so_far(), again, feedback);
    }
    auto once = [kept = std::move(kept), stream](const Pass& /*pass*/, std::size_t index) mutable {
        return index < kept.size() ? std::move(kept[index]) : stream->next();
    };
    return memory_source(std::move(schema), 0, std::move(once), feedback);
}

std::unique_ptr<BatchSource> open_columnar(ColumnarFile file, const CsvOptions& options,
                                           const Feedback& feedback) {
    // Unlike a program, the user of a file may have no way to give a column a name.
    std::vector<std::string> written;
    for (const SourceColumn& column : file.header) written.emplace_back(trimmed(column.name));
    for (std::size_t position = 0; std::string & name : unique_names(written)) {
        file.header[position].unnamed = written[position].empty();
        file.header[position++].name = std::move(name);
    }
    SourceSchema schema = memory_schema(file.name, file.header, options);
    schema.is_binary_file = true;
    const std::size_t rows = file.rows;
    const auto reader = std::make_shared<ColumnarReader>(std::move(file));
    reader->take_sample(schema);
    return memory_source(std::move(schema), rows, std::bind_front(&ColumnarReader::chunk_of, reader),
                         feedback);
}

}  // namespace id3

#include "read/parquet/parquet_source.hpp"

#include <arrow/buffer.h>
#include <arrow/c/bridge.h>
#include <arrow/io/interfaces.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/metadata.h>
#include <parquet/properties.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "read/memory/arrow_source.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// What Arrow asks of a file, whose size must be known.
class ArrowBytes final : public arrow::io::RandomAccessFile {
public:
    explicit ArrowBytes(std::shared_ptr<ByteSource> bytes) : bytes_(std::move(bytes)) {}

    arrow::Status Close() override { return arrow::Status::OK(); }
    [[nodiscard]] bool closed() const override { return false; }
    arrow::Result<std::int64_t> GetSize() override {
        return static_cast<std::int64_t>(bytes_->size().value());
    }
    arrow::Result<std::int64_t> Tell() const override { return position_; }
    arrow::Status Seek(std::int64_t position) override {
        position_ = position;
        return arrow::Status::OK();
    }

    arrow::Result<std::int64_t> Read(std::int64_t wanted, void* into) override {
        try {
            bytes_->seek(static_cast<std::size_t>(position_));
            const auto bytes = static_cast<std::int64_t>(
                bytes_->read({static_cast<char*>(into), static_cast<std::size_t>(wanted)}));
            position_ += bytes;
            return bytes;
        } catch (const Error& error) {
            return arrow::Status::IOError(error.what());
        }
    }

    arrow::Result<std::shared_ptr<arrow::Buffer>> Read(std::int64_t wanted) override {
        std::string block(std::min(static_cast<std::size_t>(wanted), bytes_->size().value()), '\0');
        const arrow::Result<std::int64_t> bytes = Read(std::ssize(block), block.data());
        if (!bytes.ok()) return bytes.status();
        block.resize(static_cast<std::size_t>(*bytes));
        return arrow::Buffer::FromString(std::move(block));
    }

private:
    std::shared_ptr<ByteSource> bytes_;
    std::int64_t position_ = 0;
};

// Arrow unpacks a page whole, so a limit on each block of memory refuses a small file that unpacks to a huge
// one.
class LimitedPool final : public arrow::ProxyMemoryPool {
public:
    explicit LimitedPool(std::size_t most) : ProxyMemoryPool(arrow::system_memory_pool()), most_(most) {}

    using ProxyMemoryPool::Allocate;
    using ProxyMemoryPool::Reallocate;

    arrow::Status Allocate(std::int64_t size, std::int64_t alignment, std::uint8_t** block) override {
        return std::cmp_greater(size, most_) ? refusal() : ProxyMemoryPool::Allocate(size, alignment, block);
    }
    arrow::Status Reallocate(std::int64_t old_size, std::int64_t size, std::int64_t alignment,
                             std::uint8_t** block) override {
        return std::cmp_greater(size, most_) ? refusal()
                                             : ProxyMemoryPool::Reallocate(old_size, size, alignment, block);
    }

private:
    [[nodiscard]] arrow::Status refusal() const {
        return arrow::Status::CapacityError(over_held_limit(most_));
    }

    std::size_t most_;
};

// pandas stores its index last, where it would be taken for the target. So an index with a name comes first,
// as it does in pandas' CSV, and one without is left out.
std::vector<int> fields_in_order(const arrow::Schema& schema) {
    const std::string described = schema.HasMetadata() ? schema.metadata()->Get("pandas").ValueOr("") : "";
    const nlohmann::json pandas = nlohmann::json::parse(described, nullptr, false);
    const auto index = pandas.find("index_columns");
    std::vector<int> fields(static_cast<std::size_t>(schema.num_fields()));
    std::iota(fields.begin(), fields.end(), 0);
    std::erase_if(fields,
                  [&](int field) { return schema.field(field)->name().starts_with("__index_level_"); });
    std::stable_partition(fields.begin(), fields.end(), [&](int field) {
        const nlohmann::json name = schema.field(field)->name();
        return index != pandas.end() && std::find(index->begin(), index->end(), name) != index->end();
    });
    return fields;
}

class ParquetFile {
public:
    ParquetFile(Packed file, std::size_t most_held) : file_(std::move(file)), pool_(most_held) {
        open_reader(1, {});
        check_column_limit(static_cast<std::size_t>(metadata_->num_columns()), file_.name);
        check_row_limit(rows(), file_.name);
        std::shared_ptr<arrow::Schema> schema;
        check(reader_->GetSchema(&schema));
        for (const int field : fields_in_order(*schema)) {
            ArrowSchema exported{};
            check(arrow::ExportField(*schema->field(field), &exported));
            const std::unique_ptr<ArrowSchema, void (*)(ArrowSchema*)> owner(&exported, exported.release);
            header_.push_back(column_of_field(exported));
            leaves_.push_back(
                reader_->manifest().schema_fields.at(static_cast<std::size_t>(field)).column_index);
        }
    }

    [[nodiscard]] std::size_t rows() const { return static_cast<std::size_t>(metadata_->num_rows()); }
    [[nodiscard]] const std::vector<SourceColumn>& header() const { return header_; }

    // Any earlier stream must have been released, and this one must not outlive the file.
    ArrowArrayStream stream_of(std::span<const std::size_t> positions, std::size_t batch_rows) {
        std::vector<int> row_groups(static_cast<std::size_t>(metadata_->num_row_groups()));
        std::iota(row_groups.begin(), row_groups.end(), 0);
        std::vector<int> leaves;
        for (const std::size_t position : positions) leaves.push_back(leaves_[position]);
        ArrowArrayStream stream{};
        try {
            open_reader(batch_rows, leaves);
            auto batches = reader_->GetRecordBatchReader(row_groups, leaves);
            check(batches.status());
            check(arrow::ExportRecordBatchReader(std::move(batches).ValueUnsafe(), &stream));
        } catch (const parquet::ParquetException& fault) {
            throw file_.damaged(fault.what());
        }
        return stream;
    }

private:
    void check(const arrow::Status& status) const {
        if (status.IsOutOfMemory()) throw std::bad_alloc();
        if (!status.ok()) throw file_.damaged(trimmed(status.message()));
    }

    void open_reader(std::size_t batch_rows, std::span<const int> leaves) {
        parquet::ReaderProperties reading(&pool_);
        reading.enable_buffered_stream();
        reading.set_page_checksum_verification(true);
        parquet::ArrowReaderProperties decoding;
        decoding.set_pre_buffer(false);
        decoding.set_batch_size(static_cast<std::int64_t>(batch_rows));
        // Spark's old timestamps would wrap around in nanoseconds, before 1677 and after 2262.
        decoding.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MILLI);
        // A long string that many rows share is then in memory once.
        for (const int leaf : leaves) decoding.set_read_dictionary(leaf, true);

        parquet::arrow::FileReaderBuilder builder;
        check(builder.Open(std::make_shared<ArrowBytes>(file_.bytes), reading, metadata_));
        metadata_ = builder.raw_reader()->metadata();
        auto built = builder.memory_pool(&pool_)->properties(decoding)->Build();
        check(built.status());
        reader_ = std::move(built).ValueUnsafe();
    }

    Packed file_;
    LimitedPool pool_;
    std::shared_ptr<parquet::FileMetaData> metadata_;
    std::unique_ptr<parquet::arrow::FileReader> reader_;
    std::vector<SourceColumn> header_;
    std::vector<int> leaves_;  // by position: Parquet's number for the column, unless that is nested
};

}  // namespace

bool reads_parquet() {
    return true;
}

std::unique_ptr<BatchSource> open_parquet(const Packed& file, std::size_t most_held,
                                          const CsvOptions& options, const Feedback& feedback) {
    require_no_layout(options, file.name, "Parquet");
    const auto parquet = std::make_shared<ParquetFile>(file, most_held);
    return open_columnar(
        {file.name, parquet->header(), parquet->rows(), std::bind_front(&ParquetFile::stream_of, parquet)},
        options, feedback);
}

}  // namespace id3

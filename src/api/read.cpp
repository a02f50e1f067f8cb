#include <id3/read.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "io/input_file.hpp"
#include "model/file/model_file.hpp"
#include "read/load.hpp"
#include "read/parquet/parquet_source.hpp"
#include "text/message.hpp"

namespace id3 {
namespace {

ColumnSchema column_schema_of(const ColumnInfo& column) {
    const ColumnType numeric_type = column.date ? ColumnType::timestamp : ColumnType::number;
    return {column.name, column.is_numeric() ? numeric_type : ColumnType::category, column.values,
            column.is_ordered};
}

void release_and_delete(ArrowArrayStream* stream) {
    const std::unique_ptr<ArrowArrayStream> owned(stream);
    if (stream->release != nullptr) stream->release(stream);
}

}  // namespace

Input::Input(ArrowArrayStream& stream, CsvOptions options) : csv(std::move(options)) {
    auto moved = std::make_unique<ArrowArrayStream>(stream);
    stream.release = nullptr;
    source = std::shared_ptr<ArrowArrayStream>(moved.release(), release_and_delete);
}

Table::Table(std::shared_ptr<const State> state) : state_(std::move(state)) {}

std::size_t Table::rows() const {
    return state_->data.cells.rows;
}

std::vector<std::string> Table::columns() const {
    return state_->data.schema.column_names();
}

std::string Table::target() const {
    return state_->data.schema.target.name;
}

Task Table::task() const {
    return state_->data.schema.target.is_numeric() ? Task::regression : Task::classification;
}

TableSchema Table::schema() const {
    const Dataset& data = state_->data;
    TableSchema schema{.target = column_schema_of(data.schema.target), .left_out = data.left_out};
    for (const ColumnInfo& column : data.schema.file_columns())
        schema.columns.push_back(column_schema_of(column));
    return schema;
}

std::vector<Note> Table::notes() const {
    return state_->notes;
}

Table read_table(const Input& input, const TableOptions& options, const Context& context) {
    return Internals::wrap<Table>(read_table_state(input, options, {}, context));
}

Internals::TableState read_table_state(const Input& input, const TableOptions& options,
                                       const TableNeeds& needs, const Context& context) {
    Call call(context, Notes::keep);
    Dataset data = call.run([&] {
        weighting_by(options.frequency, options.weight);
        if (options.group && !options.find_groups)
            throw usage_error("give {} or {}, but not both", option::group, option::no_grouping);
        if (options.date_order && options.dates.empty() && !options.find_dates && !options.time &&
            !options.where && !options.target_if && needs.columns.empty() && input.csv.date_formats.empty())
            throw usage_error("{} applies to columns of dates; name them in {}", option::date_order,
                              option::dates);
        return load_dataset(input, options, call.feedback(), {}, needs);
    });
    return {std::move(data), label_of(input), options.target || options.target_if, call.notes()};
}

std::vector<std::string_view> input_formats() {
    std::vector<std::string_view> formats{"CSV", "ARFF", "xlsx", "gzip", "zip", "tar", "xz", "bzip2", "zstd"};
    if (reads_parquet()) formats.insert(formats.begin() + 3, "Parquet");
    return formats;
}

Model read_model(const Input& input, const Context& context) {
    const auto* path = std::get_if<std::string>(&input.source);
    if (path != nullptr && path->starts_with("{\n"))
        throw usage_error("this is a model's text, and no path; use model_from_string");
    if (input.csv != CsvOptions{}) throw usage_error("CsvOptions do not apply to a model");
    return Internals::wrap(Call(context).run([&] { return read_model_file(input); }));
}

Model model_from_string(std::string_view text, const Context& context) {
    return Internals::wrap(Call(context).run([&] { return parse_model(text, "the string"); }));
}

}  // namespace id3

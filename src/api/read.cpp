#include <id3/read.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "model/file/model_file.hpp"
#include "read/csv/load.hpp"
#include "text/fail.hpp"

namespace id3 {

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

Table read_table(const Input& input, const TableOptions& options, const Context& context) {
    Call call(context, Notes::keep);
    Dataset data = call.run([&] {
        weighting_by(options.frequency, options.weight);
        if (input.csv != CsvOptions{} && options.csv != CsvOptions{} && input.csv != options.csv)
            throw usage_error("Input::csv and TableOptions::csv differ; set only one");
        if (options.date_order && options.dates.empty() && !options.find_dates)
            throw usage_error("{} applies to columns of dates; name them in {}", option::date_order,
                              option::dates);
        return load_dataset(input, options, call.feedback());
    });
    return Internals::wrap<Table>(
        {std::move(data), label_of(input), options.target.has_value(), call.notes()});
}

Table read_csv(const std::string& path, const TableOptions& options, const NoteHandler& on_note) {
    return read_table(path, options, {.on_note = on_note});
}

Model read_model(const Input& input, const Context& context) {
    const auto* path = std::get_if<std::string>(&input.source);
    if (path != nullptr && path->starts_with("{\n"))
        throw usage_error("this is a model's text, and no path; use model_from_string");
    if (input.csv != CsvOptions{}) throw usage_error("CsvOptions do not apply to a model");
    return Internals::wrap(Call(context).run([&] { return read_model_file(input); }));
}

Model load_model(const std::string& path) {
    return read_model(path);
}

Model model_from_string(std::string_view text, const Context& context) {
    return Internals::wrap(Call(context).run([&] { return parse_model(text, "the string"); }));
}

}  // namespace id3

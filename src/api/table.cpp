#include <id3/table.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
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

}  // namespace id3

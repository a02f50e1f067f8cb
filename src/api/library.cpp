// The functions of include/id3/. Each is a thin cover over what the command line calls too.
#include <id3/evaluate.hpp>
#include <id3/render.hpp>
#include <id3/train.hpp>
#include <ostream>

#include "api/estimate.hpp"
#include "api/internals.hpp"
#include "api/number_evaluation.hpp"
#include "api/regression.hpp"
#include "api/show.hpp"
#include "api/training.hpp"
#include "io/atomic_file.hpp"
#include "learn/tree/pruning_paths.hpp"
#include "model/file/model_file.hpp"
#include "read/csv/load.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

Prediction predict_row(const Classifier& model, const Cells& cells, const Feedback& /*feedback*/) {
    const NodeId node = model.shape.route(cells, 0);
    return {.text = model.class_name(node),
            .confidence = model.answers.confidence(node),
            .rule = model.shape.rule_number(node)};
}

Prediction predict_row(const RegressionTree& model, const Cells& cells, const Feedback& feedback) {
    const double estimate = estimate_query(model, cells, feedback);
    return {.text = format_number(estimate),
            .estimate = estimate,
            .rule = model.shape.rule_number(model.shape.route(cells, 0))};
}

Prediction predict_row(const LinearModel& model, const Cells& cells, const Feedback& feedback) {
    const double estimate = estimate_query(model, cells, feedback);
    return {.text = format_number(estimate), .estimate = estimate};
}

Evaluation summary_of(const RegressionMetrics& metrics) {
    const Errors errors = metrics.model();
    return {.rows = metrics.rows(), .rmse = errors.rmse, .mae = errors.mae, .r2 = errors.r2};
}

Evaluation summary_of(const RuleErrors& errors) {
    return summary_of(errors.all);
}

Evaluation summary_of(const ClassMetrics& metrics) {
    return {.rows = metrics.all.rows, .accuracy = metrics.accuracy(), .baseline = metrics.baseline()};
}

}  // namespace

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

Table read_csv(const std::string& path, const TableOptions& options, const NoteHandler& on_note) {
    return Internals::wrap(load_dataset(path, options, Feedback(on_note)));
}

Model::Model(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Task Model::task() const {
    return state_->model.schema.target.is_numeric() ? Task::regression : Task::classification;
}

std::string Model::target() const {
    return state_->model.schema.target.name;
}

std::vector<std::string> Model::columns() const {
    return state_->model.schema.column_names();
}

std::vector<std::string> Model::classes() const {
    return state_->model.schema.target.values;
}

Prediction Model::predict(const Row& row, const NoteHandler& on_note) const {
    const Feedback feedback(on_note);
    const Query query = state_->queries.read({row.begin(), row.end()}, feedback);
    return state_->model.visit([&](const auto& model) { return predict_row(model, query.cells, feedback); });
}

void Model::save(const std::string& path) const {
    write_atomically(path, [&](Output& out) { write_model(out, state_->model); });
}

Model load_model(const std::string& path) {
    return Internals::wrap(read_model(path));
}

Model train(const Table& table, const TrainOptions& options, const NoteHandler& on_note) {
    const Dataset& data = Internals::of(table);
    const bool wants_numbers = asks_for_numbers(options);
    if (data.schema.target.is_numeric() && !wants_numbers)
        throw usage_error(
            "a tree needs a table that was read for Task::classification, or Leaves::mean or linear");
    if (!data.schema.target.is_numeric() && wants_numbers)
        throw usage_error("Leaves::mean and linear need a table that was read for Task::regression");
    return Internals::wrap(run_training(data, {.options = options}, Feedback(on_note)).model);
}

Model regress(const Table& table, const RegressOptions& options, const NoteHandler& on_note) {
    const Dataset& data = Internals::of(table);
    if (!data.schema.target.is_numeric())
        throw usage_error("a linear model needs a table that was read for Task::regression");
    return Internals::wrap(run_regression(data, {.options = options}, Feedback(on_note)).model);
}

Evaluation evaluate(const Model& model, const std::string& path, const CsvOptions& options,
                    const NoteHandler& on_note) {
    return Internals::of(model).visit([&](const auto& kind) {
        return summary_of(evaluate_file(kind, {path, options}, Feedback(on_note)));
    });
}

void render(std::ostream& out, const Model& model, const RenderOptions& options) {
    Output output([&](std::string_view text) {
        if (!out.write(text.data(), std::ssize(text)))
            throw data_error("cannot write the model to the stream");
    });
    show_model(output, Internals::of(model), options);
    output.flush();
}

}  // namespace id3

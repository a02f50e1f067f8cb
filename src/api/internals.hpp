// What lies behind the public handles.
#pragma once

#include <id3/assess.hpp>
#include <id3/fit.hpp>

#include "read/known/query.hpp"
#include "render/page/findings.hpp"
#include "render/report/equation_report.hpp"

namespace id3 {

struct Table::State {
    Dataset data;
    std::string name;
    bool target_is_named = false;
    std::vector<Note> notes{};
};

struct Model::State {
    explicit State(TrainedModel trained) : model(std::move(trained)) {}
    State(const State&) = delete;  // `queries` refers to `model`
    State& operator=(const State&) = delete;

    TrainedModel model;
    QueryReader queries{model.schema};
};

struct Fit::State {
    Model trained;  // with the table's codes, which the steps and the held-out rows have too
    Model model;    // the same, less the values that it does not need; only this one is handed out
    std::variant<TrainingReport, EquationReport> report;
    Provenance origin;
    std::optional<Table> table{};  // the training rows, while a plot may need them
    std::optional<std::string> advice{};
    // Those of the report, in the public form.
    std::optional<Metrics> cross_validation{};
    std::optional<Metrics> test{};
};

struct Assessment::State {
    Model model;
    Measurement measurement;
    std::vector<Note> notes;
};

struct Internals {
    template <typename Handle>
    static Handle wrap(typename Handle::State state) {
        return Handle(std::make_shared<const typename Handle::State>(std::move(state)));
    }
    static Model wrap(TrainedModel model) { return Model(std::make_shared<Model::State>(std::move(model))); }

    template <typename Handle>
    static const auto& state_of(const Handle& handle) {
        return *handle.state_;
    }
    static const Dataset& of(const Table& table) { return table.state_->data; }
    static const TrainedModel& of(const Model& model) { return model.state_->model; }

    using FitState = Fit::State;
};

}  // namespace id3

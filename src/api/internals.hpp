// What lies behind the public handles.
#pragma once

#include <id3/model.hpp>
#include <id3/table.hpp>

#include "model/file/trained_model.hpp"
#include "read/known/query.hpp"

namespace id3 {

struct Table::State {
    Dataset data;
};

struct Model::State {
    explicit State(TrainedModel trained) : model(std::move(trained)) {}
    State(const State&) = delete;  // `queries` refers to `model`
    State& operator=(const State&) = delete;

    TrainedModel model;
    QueryReader queries{model.schema};
};

struct Internals {
    static Table wrap(Dataset data) {
        return Table(std::make_shared<Table::State>(Table::State{std::move(data)}));
    }
    static Model wrap(TrainedModel model) { return Model(std::make_shared<Model::State>(std::move(model))); }
    static const Dataset& of(const Table& table) { return table.state_->data; }
    static const TrainedModel& of(const Model& model) { return model.state_->model; }
};

}  // namespace id3

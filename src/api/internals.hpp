// What lies behind the public handles.
#pragma once

#include <id3/id3.hpp>
#include <mutex>

#include "read/load.hpp"
#include "read/query.hpp"
#include "render/report/results.hpp"

namespace id3 {

struct Table::State {
    Dataset data;
    std::string name;
    bool target_is_named = false;
    std::vector<Note> notes{};
};

struct Model::State {
    explicit State(RuleSet rules) : model(std::move(rules)) {}

    // Indexing many values takes a while, so it waits for the first row that is asked about by itself.
    [[nodiscard]] const QueryReader& queries() const {
        std::call_once(is_indexed_, [&] { queries_.emplace(model.schema, model.used_columns()); });
        return queries_.value();
    }

    RuleSet model;

private:
    mutable std::once_flag is_indexed_;
    mutable std::optional<QueryReader> queries_;  // refers to `model`
};

struct Fit::State {
    Model trained;  // with the table's codes, which the steps and the held-out rows have too
    Model model;    // the same, less the values that it does not need; only this one is handed out
    Results results;
    std::optional<Table> table{};  // the training rows, while a plot may need them
    std::optional<std::string> advice{};
    // Fit hands these out by reference.
    std::optional<Metrics> cross_validation{};
    std::optional<Metrics> test{};
};

struct Assessment::State {
    Model model;  // ranked by the class that was assessed
    Results results;
};

struct Comparison::State {
    std::array<Model, 2> models;  // ranked by the class that was compared
    std::array<std::string, 2> names;
    ComparisonFigures figures;
    std::string file;
    std::vector<Note> notes;
};

struct Drift::State {
    Model model;
    DriftFigures figures;
    std::string file;
    std::vector<Note> notes;
};

struct Description::State {
    TableSummary summary;
    std::string file;
    std::vector<Note> notes;
};

struct Internals {
    template <typename Handle>
    static Handle wrap(typename Handle::State state) {
        return Handle(std::make_shared<const typename Handle::State>(std::move(state)));
    }
    static Model wrap(RuleSet model) { return Model(std::make_shared<Model::State>(std::move(model))); }

    template <typename Handle>
    static const auto& state_of(const Handle& handle) {
        return *handle.state_;
    }
    static const Dataset& of(const Table& table) { return table.state_->data; }
    static const RuleSet& of(const Model& model) { return model.state_->model; }

    using TableState = Table::State;
    using FitState = Fit::State;
};

// As read_table, for a caller that has rules to follow and may yet amend the table.
Internals::TableState read_table_state(const Input& input, const TableOptions& options,
                                       const TableNeeds& needs, const Context& context);

}  // namespace id3

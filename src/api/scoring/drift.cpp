#include <id3/drift.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "evaluate/stability.hpp"
#include "io/input_file.hpp"
#include "model/router.hpp"
#include "read/conform.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"

namespace id3 {
namespace {

// Where the rows of a file fell, by weight.
struct Arrivals {
    std::size_t rows = 0;
    std::vector<double> by_rule{};              // by number, with the fallbacks at 0
    std::vector<std::vector<double>> by_bin{};  // for each of the model's bins
};

Arrivals count_arrivals(const RuleSet& model, const Input& input, const Feedback& feedback) {
    BatchReader reader(input, {model.schema, model.shape.tested_columns(), Purpose::counting}, feedback);
    const Router router(model.shape, model.schema);
    struct Slot {
        Buffer<AnswerId> answers;
        std::vector<std::vector<double>> by_bin;
    };
    std::vector<Slot> by_slot(reader.slots());
    Arrivals arrivals{.by_rule = std::vector<double>(model.shape.rule_count() + 1)};
    for (const ColumnBins& bins : model.bins) arrivals.by_bin.emplace_back(bins.size());

    const auto work = [&](const Batch& batch, const ConformedBatch& conformed) {
        Slot& slot = by_slot[batch.slot] = {router.route(conformed.cells), {}};
        const Buffer<RowId> rows = all_rows(conformed.cells.rows);
        for (const ColumnBins& bins : model.bins)
            slot.by_bin.push_back(bins.weights_of(conformed.cells, rows));
    };
    const auto commit = [&](const Batch& batch, const ConformedBatch& conformed) {
        const Slot& slot = by_slot[batch.slot];
        arrivals.rows += conformed.cells.amount().rows;
        for (std::size_t row = 0; row < conformed.cells.rows; ++row)
            arrivals.by_rule[model.shape.rule_number(slot.answers[row]).value_or(0)] +=
                conformed.cells.amount_of(row).weight;
        for (std::size_t i = 0; std::vector<double> & sums : arrivals.by_bin)
            std::ranges::transform(sums, slot.by_bin[i++], sums.begin(), std::plus{});
    };
    reader.read({work, commit});
    if (arrivals.rows == 0)
        throw data_error("{}: there are no rows to compare with training", reader.source().name);
    return arrivals;
}

DriftFigures::Column drift_of_column(const Schema& schema, const ColumnBins& bins,
                                     std::span<const double> now) {
    DriftFigures::Column column{variable_of(schema.columns[bins.column]), stability_index(bins.shares, now)};
    for (std::size_t bin = 0; bin < bins.size(); ++bin)
        column.bins.push_back({describe(schema, bins.condition_of(bin)), bins.shares[bin], now[bin]});
    return column;
}

DriftFigures figures_of(const RuleSet& model, const Arrivals& arrivals) {
    std::vector<double> then(arrivals.by_rule.size());
    for (AnswerId answer = 0; answer < model.shape.size(); ++answer)
        then[model.shape.rule_number(answer).value_or(0)] +=
            amount_ending_at(model.shape, model.answers, answer).weight;
    then = as_shares(std::move(then));
    const std::vector<double> now = as_shares(arrivals.by_rule);
    DriftFigures figures{
        arrivals.rows, stability_index(then, now),
        stability_index_by_chance(model.shape.rule_count(), model.training_rows(), arrivals.rows)};
    for (std::size_t rule = 1; rule < then.size(); ++rule)
        figures.by_rule.push_back({rule, then[rule], now[rule]});
    if (then.front() > 0 || now.front() > 0)
        figures.by_rule.push_back({std::nullopt, then.front(), now.front()});

    for (std::size_t i = 0; i < model.bins.size(); ++i)
        figures.columns.push_back(
            drift_of_column(model.schema, model.bins[i], as_shares(arrivals.by_bin[i])));
    std::ranges::stable_sort(figures.columns, std::greater{}, &DriftFigures::Column::psi);
    return figures;
}

}  // namespace

Drift::Drift(std::shared_ptr<const State> state) : state_(std::move(state)) {}

const DriftFigures& Drift::figures() const {
    return state_->figures;
}

Drift measure_drift(const Model& model, const Input& input, const Context& context) {
    const RuleSet& own = Internals::of(model);
    Call call(context, Notes::keep);
    return call.run([&] {
        if (own.linear)
            throw usage_error(
                "drift compares how the rows fall among a model's rules, and this is a linear model");
        if (own.shape.rule_count() == 1)
            call.feedback().note(Note::Code::output,
                                 "the model has one rule, which takes every row, so it can show no drift");
        if (own.bins.empty() && own.shape.rule_count() > 1)
            call.feedback().note(Note::Code::output,
                                 "this model does not record how its columns lay in training, so only its "
                                 "rules are compared; train it again to compare the columns too");
        DriftFigures figures = figures_of(own, count_arrivals(own, input, call.feedback()));
        return Internals::wrap<Drift>({model, std::move(figures), label_of(input), call.notes()});
    });
}

}  // namespace id3

#include <id3/drift.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "evaluate/stability.hpp"
#include "io/input_file.hpp"
#include "model/router.hpp"
#include "model/total_bands.hpp"
#include "read/conform.hpp"
#include "render/rules/scorecard_text.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"

namespace id3 {
namespace {

// Where the rows of a file fell, by weight.
struct Arrivals {
    std::size_t rows = 0;
    std::vector<double> by_answer{};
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
    Arrivals arrivals{.by_answer = std::vector<double>(model.shape.size())};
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
            arrivals.by_answer[slot.answers[row]] += conformed.cells.amount_of(row).weight;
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

// The parts over which the index is taken: each rule and then all the fallbacks, or the bands of a total.
struct Partition {
    std::vector<DriftFigures::ByRule> parts{};
    std::vector<std::size_t> part_of{};  // by answer
};

Partition partition_of(const RuleSet& model) {
    const Shape& shape = model.shape;
    Partition partition;
    if (shape.is_card()) {
        for (const Band& band : bands_of(model)) {
            partition.part_of.resize(band.last + 1, partition.parts.size());
            partition.parts.push_back({.band = describe(model, band)});
        }
    } else {
        for (std::size_t rule = 1; rule <= shape.rule_count(); ++rule) partition.parts.push_back({rule});
    }
    for (auto answer = static_cast<AnswerId>(partition.part_of.size()); answer < shape.size(); ++answer)
        partition.part_of.push_back(shape.rule_number(answer).value_or(partition.parts.size() + 1) - 1);
    partition.parts.emplace_back();
    return partition;
}

DriftFigures figures_of(const RuleSet& model, const Arrivals& arrivals) {
    auto [parts, part_of] = partition_of(model);
    std::vector<double> then(parts.size());
    std::vector<double> now(parts.size());
    for (AnswerId answer = 0; answer < model.shape.size(); ++answer) {
        then[part_of[answer]] += amount_ending_at(model.shape, model.answers, answer).weight;
        now[part_of[answer]] += arrivals.by_answer[answer];
    }
    then = as_shares(std::move(then));
    now = as_shares(std::move(now));
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part].then = then[part];
        parts[part].now = now[part];
    }
    DriftFigures figures{arrivals.rows, stability_index(then, now),
                         stability_index_by_chance(parts.size() - 1, model.training_rows(), arrivals.rows)};
    if (then.back() == 0 && now.back() == 0) parts.pop_back();
    figures.by_rule = std::move(parts);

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
        const bool tests_nothing = own.shape.tested_columns().empty();
        if (tests_nothing)
            call.feedback().note(Note::Code::output, "the model tests no column, so it can show no drift");
        if (own.bins.empty() && !tests_nothing)
            call.feedback().note(Note::Code::output,
                                 "this model does not record how its columns lay in training, so only its "
                                 "rules are compared; train it again to compare the columns too");
        DriftFigures figures = figures_of(own, count_arrivals(own, input, call.feedback()));
        return Internals::wrap<Drift>({model, std::move(figures), label_of(input), call.notes()});
    });
}

}  // namespace id3

#include <id3/compare.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/scoring/evaluation.hpp"
#include "io/input_file.hpp"
#include "read/load.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

void require_one_target(const Schema& first, const Schema& second) {
    const std::string& name = first.target.name;
    if (!find_name({&name, 1}, second.target.name))
        throw usage_error("the first model predicts {} and the second {}, so they cannot be compared",
                          in_quotes(name), in_quotes(second.target.name));
    if (first.target.is_numeric() != second.target.is_numeric())
        throw usage_error(
            "one model predicts {} as a class and the other as a number, so they cannot be compared",
            in_quotes(name));
    if (first.target_if && second.target_if && first.target_if->text != second.target_if->text)
        throw usage_error("the first model's target is {} and the second's {}, so they cannot be compared",
                          in_quotes(first.target_if->text), in_quotes(second.target_if->text));
}

// A row must count the same for both models. So what only one was trained with holds for the other too, if
// the source has its column.
void share_roles(const Schema& first, const Schema& second, const SourceSchema& source,
                 MeasureOptions& options) {
    const std::vector<std::string> names = source.names();
    for (const Schema* schema : {&first, &second}) {
        if (!options.group && schema->group && find_name(names, *schema->group))
            options.group = schema->group;
    }
    if (options.weighting || first.weighting == second.weighting) return;
    for (const Schema* schema : {&first, &second}) {
        if (!schema->weighting || !find_name(names, schema->weighting->column)) continue;
        if (options.weighting)
            throw usage_error("the two models weigh rows differently; say how with {} or {}",
                              option::assessed_frequency, option::assessed_weight);
        options.weighting = schema->weighting;
    }
}

MeasuredModel measured_by_row(const RuleSet& model, const Input& input, MeasureOptions options,
                              const Feedback& feedback) {
    MeasuredModel measured{model};
    options.on_row = [&](const RowResult& row) { measured.rows.push_back(row); };
    measured.metrics = measure(model, &input, feedback, options);
    return measured;
}

}  // namespace

Comparison::Comparison(std::shared_ptr<const State> state) : state_(std::move(state)) {}

const ComparisonFigures& Comparison::figures() const {
    return state_->figures;
}

Comparison compare(const Model& first, const Model& second, const Input& input, const CompareOptions& options,
                   const Context& context) {
    Call call(context, Notes::keep);
    return call.run([&] {
        require_one_target(Internals::of(first).schema, Internals::of(second).schema);
        const std::array models{ranked_by(first, options.positive), ranked_by(second, options.positive)};
        const RuleSet& one = Internals::of(models[0]);
        const RuleSet& other = Internals::of(models[1]);

        // Both models read the same cells, and would each say the same of them.
        std::set<std::string> said;
        const Feedback once = call.feedback().diverted_to([&](const Note& note) {
            if (said.insert(note.text).second) call.feedback().pass_on(note);
        });
        const Schema& opener = one.schema.target_if || !other.schema.target_if ? one.schema : other.schema;
        MeasureOptions shared{
            .weighting = weighting_by(options.frequency, options.weight, assessed_weighting),
            .with_scatter = WithScatter::no,
            .group = options.group,
            .source = open_labelled(input, {.model = &opener, .is_read_again = true},
                                    condition_in(options.where), once)};
        share_roles(one.schema, other.schema, shared.source->schema(), shared);
        const MeasuredModel of_first = measured_by_row(one, input, shared, once);
        const MeasuredModel of_second = measured_by_row(other, input, shared, once);
        if (of_first.rows.size() != of_second.rows.size())
            throw data_error(
                "{}: the first model finds a target in {} and the second in {}; list the spellings of a "
                "missing target in {}",
                label_of(input), count_of(of_first.metrics.rows, "row"), with_commas(of_second.metrics.rows),
                option::missing);
        return Internals::wrap<Comparison>({models,
                                            {options.first_name, options.second_name},
                                            compare_results(of_first, of_second),
                                            label_of(input),
                                            call.notes()});
    });
}

}  // namespace id3

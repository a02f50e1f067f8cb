#include "learn/list/train_list.hpp"

#include "learn/list/list_search.hpp"
#include "learn/list/price_path.hpp"
#include "learn/prune/least_rows.hpp"
#include "learn/tally/rounding.hpp"

namespace id3 {
namespace {

constexpr SampleSize sample_for_a_list{.cells = 1'000'000, .least_rows = 5'000, .most_rows = 50'000};
constexpr std::size_t most_blends_for_a_list = 4;

// Blends suit most small tables, but blur one that follows exact rules.
PricePath best_path(const TrainingContext& context, const Excerpt& excerpt, ListLimits limits,
                    const Feedback& feedback) {
    const std::size_t rows = excerpt.rows().size();
    const std::size_t blends =
        std::min<std::size_t>(blends_for(rows, context.features.size()), most_blends_for_a_list);
    PricePath plain = price_path(context, excerpt, limits, 1, feedback);
    const SubtreeScore score = plain.lists[plain.best].validated;
    if (plain.folds == 0 || blends == 1 || !is_fewer(0, score.errors)) return plain;

    PricePath on_blends = price_path(context, excerpt, limits, blends, feedback);
    const double charge = worth_of_doubling_a_list(context.loss, score.errors, rows);
    return is_better_size(on_blends.lists[on_blends.best].validated, score, charge) ? on_blends : plain;
}

SizeTable size_table(const PricePath& path, const RuleList& kept, const Loss& loss, std::size_t rows) {
    SizeTable table{path.folds, loss.figure()};
    for (std::size_t i = 0; path.folds > 0 && i < path.lists.size(); ++i) {
        const PricedList& priced = path.lists[i];
        const RuleList& list = i == path.best ? kept : priced.list;
        table.add({list.last_rule(), loss.as_figure(priced.training_errors, rows),
                   loss.as_figure(priced.validated.errors, rows), i == path.best, list.condition_count()});
    }
    return table;
}

// A bound was put where it was when other rules stood around it.
void centre_bounds(DraftList& list, const Features& features) {
    const Cells& cells = features.data().cells;
    for (std::size_t place = 0; place < list.size(); ++place) {
        DraftRule rule = list.take_out(place);
        for (std::size_t index = 0; index < rule.clauses.size(); ++index) {
            Condition condition = rule.clauses[index].condition;
            if (condition.test != Test::range) continue;
            std::optional<double>& bound = condition.above ? condition.above : condition.up_to;
            bound = centred(bound.value(), cells.columns[condition.column].numbers,
                            rule.fitting(list.reaching(place), index).rows(),
                            features[condition.column].rounding);
            rule.clauses[index] = Clause(std::move(condition), cells);
        }
        list.insert(place, std::move(rule));
    }
}

ListTraining train_within(const TrainingContext& context, const Selection& rows, ListLimits limits,
                          Steps steps, const Feedback& feedback) {
    const Excerpt excerpt(context.features, sample_of(rows, sample_for_a_list, context.seed));
    const double scale = static_cast<double>(rows.size()) / static_cast<double>(excerpt.rows().size());
    ListLimits on_excerpt = limits;
    on_excerpt.min_rows = excerpt.share_of(limits.min_rows, rows);
    const PricePath path = best_path(context, excerpt, on_excerpt, feedback);

    feedback.begin_stage("refitting", 0);
    ListTraining training{.price = scale * path.lists[path.best].price,
                          .searched_rows = excerpt.rows().size()};
    ListSearch search(context.features, rows, context.aim, context.loss, limits, path.lists[path.best].list);
    search.tidy(training.price);
    DraftList draft = search.draft();
    centre_bounds(draft, context.features);
    training.list = draft.with_answers(rows, context.aim);
    training.sizes = size_table(path, training.list.shape, context.loss, training.searched_rows);
    if (steps == Steps::record) training.worked = steps_of(draft, context.features, rows, training.price);
    return training;
}

}  // namespace

ListTraining train_list(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                        Steps steps, const Feedback& feedback) {
    // A rate needs some rows. As many as a tree asks for would keep the search from refitting its rules.
    const std::size_t for_a_rate =
        std::min<std::size_t>(least_rows_for(Leaves::label, context.aim, rows), 10);
    ListLimits limits{.min_rows = options.min_rows.value_or(for_a_rate)};
    limits.max_conditions = std::min(limits.max_conditions, options.max_depth.value_or(SIZE_MAX));
    // As for a tree, a ceiling that the list meets anyway changes nothing.
    ListTraining training = train_within(context, rows, limits, steps, feedback);
    if (training.list.shape.last_rule() <= options.max_rules.value_or(SIZE_MAX)) return training;
    limits.max_rules = options.max_rules.value();
    return train_within(context, rows, limits, steps, feedback);
}

}  // namespace id3

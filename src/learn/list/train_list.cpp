#include "learn/list/train_list.hpp"

#include <tbb/parallel_for.h>

#include <deque>

#include "evaluate/copies.hpp"
#include "evaluate/folds.hpp"
#include "evaluate/sampling.hpp"
#include "learn/prune/loss.hpp"
#include "learn/search/missing_cells.hpp"
#include "learn/search/subsample.hpp"
#include "learn/tune/chance_test.hpp"
#include "model/answers.hpp"
#include "table/rounding.hpp"

namespace id3 {
namespace {

// A point on the regularisation path: the list for one penalty, with its cross-validated score.
struct PathPoint {
    double penalty = 0;
    RuleList list{};
    double training_errors = 0;
    SubtreeScore validated{};  // of all the folds together, with conditions in place of rules
    bool beats_chance = false;
};

struct RegularisationPath {
    std::vector<PathPoint> lists{};
    std::size_t folds = 0;  // none if the rows are too few, and the last list is then the best
    std::size_t best = 0;
};

// The penalties of the path, from so high that no rule pays down to where one cheap mistake pays for a rule.
std::vector<double> penalties_for(std::size_t rows, const Loss& loss) {
    constexpr double above_rounding = 1e-6;
    // A rule of one condition has a length of 1.5, so it pays by saving one mistake if the penalty is under
    // 2/3.
    constexpr double lowest = 0.45;
    constexpr double ratio = 1.5;            // of neighbouring penalties
    constexpr double parts_of_highest = 16;  // there, a condition must save one row in this many
    std::vector<double> penalties{lowest *
                                  std::max(dynamic_cast<const ClassLoss&>(loss).min_stake(), above_rounding)};
    while (penalties.back() < static_cast<double>(rows) / parts_of_highest)
        penalties.push_back(ratio * penalties.back());
    penalties.push_back(static_cast<double>(limits::rows) * limits::cost);
    std::ranges::reverse(penalties);
    return penalties;
}

struct TestedList {
    FittedList list{};
    std::vector<AnswerId> given{};  // to each test row
};

// One fold's list, which is warm-started at each lower penalty.
class FoldSearch {
public:
    FoldSearch(const TrainingContext& context, const Features& features, Fold fold, ListLimits limits,
               std::size_t augmentation)
        : context_(context),
          features_(features),
          fold_(std::move(fold)),
          limits_(limits),
          augmentation_(augmentation) {
        if (augmentation > 1)
            augmented_.emplace(features, augmented(fold_.train, augmentation, context.seed));
        if (augmented_) limits.min_rows = augmented_->share_of(limits.min_rows, fold_.train);
        search_.emplace(augmented_ ? augmented_->features() : features,
                        augmented_ ? augmented_->rows() : fold_.train, context.objective, context.loss,
                        limits);
    }

    TestedList list_at(double penalty) {
        search_->improve(penalty * static_cast<double>(augmentation_));
        if (!augmented_) return tested(search_->working_list());
        ListSearch on_real_rows(features_, fold_.train, context_.objective, context_.loss, limits_,
                                search_->working_list().as_list());
        on_real_rows.refit_rules(penalty);
        return tested(on_real_rows.working_list());
    }

    [[nodiscard]] const Selection& test_rows() const { return fold_.test; }

private:
    [[nodiscard]] TestedList tested(const WorkingList& list) const {
        return {list.with_answers(fold_.train, context_.objective), list.route(fold_.test)};
    }

    const TrainingContext& context_;
    const Features& features_;
    Fold fold_;
    ListLimits limits_;
    std::size_t augmentation_;
    std::optional<Subsample> augmented_;
    std::optional<ListSearch> search_;
};

// The first search has all the rows, and is tested on them.
PathPoint list_at(double penalty, std::deque<FoldSearch>& searches, const ClassLoss& loss) {
    std::vector<TestedList> lists(searches.size());
    tbb::parallel_for(std::size_t{0}, searches.size(),
                      [&](std::size_t i) { lists[i] = searches[i].list_at(penalty); });

    const Selection& all = searches.front().test_rows();
    const TestedList& of_all = lists.front();
    PathPoint point{penalty, of_all.list.shape, loss.errors_on(all, of_all.given, of_all.list.answers)};
    ChanceTest chance;
    std::size_t tested = 0;
    for (std::size_t i = 1; i < searches.size(); ++i) {
        const Selection& test = searches[i].test_rows();
        const auto& [list, given] = lists[i];
        point.validated.rules += list.shape.condition_count() + 1;
        point.validated.errors += loss.errors_on(test, given, list.answers);
        chance.add_fold(test, given, list.answers);
        tested += test.size();
    }
    // Forward validation never tests the earliest rows.
    if (tested > 0) point.validated.errors *= static_cast<double>(all.size()) / static_cast<double>(tested);
    point.beats_chance = chance.is_significant();
    return point;
}

// The loss that a list must save to be worth twice the conditions: half of Loss::doubling_penalty, since a
// list grows by single conditions and so doubles them sooner. If a tree must save 8 errors, a list must
// save 4.
double list_doubling_penalty(const Loss& loss, double least, std::size_t rows) {
    return loss.doubling_penalty(least, rows) / 2;
}

// Picks a point of the path. Neighbouring penalties give similar lists, so their errors are smoothed with the
// weights ¼, ½ and ¼.
std::size_t best_of(std::span<const PathPoint> lists, const Loss& loss, std::size_t rows) {
    const auto errors_at = [&](std::size_t i) {
        return lists[std::min(i, lists.size() - 1)].validated.errors;
    };
    SizeCurve curve;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        const double around = errors_at(i == 0 ? 0 : i - 1) + errors_at(i + 1);
        curve.push_back({lists[i].validated.rules, errors_at(i) / 2 + around / 4});
    }
    const double least = std::ranges::min(curve, {}, &SubtreeScore::errors).errors;
    std::size_t best = best_strength(curve, list_doubling_penalty(loss, least, rows));
    // But no list is chosen over a shorter one whose unsmoothed errors are as low.
    for (std::size_t i = best; i-- > 0;) {
        if (lists[i].validated.rules < lists[best].validated.rules &&
            !is_fewer(errors_at(best), errors_at(i)))
            best = i;
    }
    return best;
}

// Fits a list at each penalty, from high to low, and stops well past the best. `augmentation` is the `times`
// of `augmented`.
RegularisationPath regularisation_path(const TrainingContext& context, const Subsample& subsample,
                                       const ListLimits& limits, std::size_t augmentation,
                                       const Feedback& feedback) {
    constexpr std::size_t max_folds = 5;
    const Selection& rows = subsample.rows();
    RegularisationPath path;
    std::deque<FoldSearch> searches;
    searches.emplace_back(context, subsample.features(), Fold{rows, rows}, limits, augmentation);
    if (rows.size() >= min_rows_to_tune_size) {
        const Folds folds(rows, std::min(folds_for(rows.size(), context.loss), max_folds), context.seed);
        for (; path.folds < folds.size(); ++path.folds)
            searches.emplace_back(context, subsample.features(), folds[path.folds], limits, augmentation);
    }

    const std::vector<double> penalties = penalties_for(rows.size(), context.loss);
    feedback.begin_stage("searching", penalties.size());
    for (const double penalty : penalties) {
        const std::size_t conditions =
            path.lists.emplace_back(list_at(penalty, searches, dynamic_cast<const ClassLoss&>(context.loss)))
                .validated.rules;
        feedback.advance(1);
        path.best = path.folds == 0 ? path.lists.size() - 1 : best_of(path.lists, context.loss, rows.size());
        // The lowest penalties take most of the time, and would only overfit further.
        constexpr double overshoot = 1.5;          // times the best list's conditions, at which the path ends
        constexpr std::size_t few_conditions = 4;  // in each fold; a shorter best list counts as this long
        const std::size_t best_conditions =
            std::max(path.lists[path.best].validated.rules, few_conditions * path.folds);
        if (limits.stop.stop_requested()) break;
        if (path.best + 1 < path.lists.size() &&
            static_cast<double>(conditions) > overshoot * static_cast<double>(best_conditions))
            break;
    }
    // The first list of the path has one rule.
    if (path.folds > 0 && !path.lists[path.best].beats_chance) path.best = 0;
    return path;
}

// A step for each rule but the default.
std::vector<RuleStep> steps_of(WorkingList list, const Features& features, const Selection& rows,
                               double penalty) {
    ConditionSearch search(features);
    std::vector<RuleStep> steps;
    for (std::size_t place = 0; place < list.size(); ++place) {
        WorkingRule rule = list.take_out(place);
        const InsertionPoint position(list, place, penalty);
        RuleStep step{{}, list.saving(rule.fitting(position.reaching), rule.loss), rule.length()};
        RowSet passed = position.reaching;
        for (std::size_t index = 0; index < rule.clauses.size(); ++index) {
            const Condition& condition = rule.clauses[index].condition;
            passed &= *rule.clauses[index].passing;
            const RowSet without = rule.fitting(position.reaching, index);
            ConditionStep& own = step.conditions.emplace_back(ConditionStep{
                condition, count_classes(rows, passed.rows()), list.saving(without, rule.loss)});
            const double to_beat = own.saving_without - penalty;
            if (const auto rival = search.best_by_net_gain(position.gains(without, rule.loss), penalty,
                                                           to_beat, condition.column))
                own.rival = {rival->condition, rival->merit + penalty * length_of(rival->condition)};
        }
        steps.push_back(std::move(step));
        list.insert(place, std::move(rule));
    }
    return steps;
}

constexpr std::size_t max_list_augmentation = 3;

// Augmented rows help on most small tables, but harm one that follows exact rules, so both are tried.
RegularisationPath best_path(const TrainingContext& context, const Subsample& subsample,
                             const ListLimits& limits, const Feedback& feedback) {
    const std::size_t rows = subsample.rows().size();
    const std::size_t augmentation =
        std::min<std::size_t>(augmentation_for(rows, context.features.size()), max_list_augmentation);
    RegularisationPath plain = regularisation_path(context, subsample, limits, 1, feedback);
    const SubtreeScore score = plain.lists[plain.best].validated;
    if (plain.folds == 0 || augmentation == 1 || !is_fewer(0, score.errors)) return plain;

    RegularisationPath on_augmented = regularisation_path(context, subsample, limits, augmentation, feedback);
    const double penalty = list_doubling_penalty(context.loss, score.errors, rows);
    return is_better_size(on_augmented.lists[on_augmented.best].validated, score, penalty) ? on_augmented
                                                                                           : plain;
}

SizeTable size_table(const RegularisationPath& path, const RuleList& kept, const Loss& loss,
                     std::size_t rows) {
    SizeTable table{path.folds, loss.figure()};
    for (std::size_t i = 0; path.folds > 0 && i < path.lists.size(); ++i) {
        const PathPoint& point = path.lists[i];
        const RuleList& list = i == path.best ? kept : point.list;
        table.add({list.last_rule(), list.condition_count(), loss.as_figure(point.training_errors, rows),
                   loss.as_figure(point.validated.errors, rows), i == path.best});
    }
    return table;
}

// Recentres each threshold in its gap, since the rows that reach it have changed since it was chosen.
void centre_bounds(WorkingList& list, const Features& features) {
    const Cells& cells = features.data().cells;
    RowSet reaching = list.reaching(0);
    for (std::size_t place = 0; place < list.size(); reaching -= list.taken_at(place++)) {
        WorkingRule rule = list[place];
        bool has_moved = false;
        for (std::size_t index = 0; index < rule.clauses.size(); ++index) {
            Condition condition = rule.clauses[index].condition;
            if (condition.test != Test::range) continue;
            std::optional<double>& bound = condition.above ? condition.above : condition.up_to;
            bound = recentred_threshold(bound.value(), cells.columns[condition.column].numbers,
                                        rule.fitting(reaching, index).rows(),
                                        features[condition.column].rounding);
            if (condition == rule.clauses[index].condition) continue;
            rule.clauses[index] = Clause(std::move(condition), cells);
            has_moved = true;
        }
        if (!has_moved) continue;
        list.take_out(place);
        list.insert(place, std::move(rule));
    }
}

// Where a rule hides missing cells, they get a rule of their own in front of it, while the list has room.
void separate_missing_cells(WorkingList& list, const Selection& rows, const ListLimits& limits) {
    for (std::size_t place = 0; place < list.size() && list.size() + 1 < limits.max_rules;) {
        const Buffer<RowId> taken = list.taken_at(place).rows();
        const auto hides = [&](const Clause& clause) {
            return hides_missing_cells(rows, taken, clause.condition.column, limits.min_rows);
        };
        const auto hiding = std::ranges::find_if(list[place].clauses, hides);
        if (hiding == list[place].clauses.end()) {
            ++place;
            continue;
        }
        const ColumnId column = hiding->condition.column;
        WorkingRule filled = list.take_out(place);
        WorkingRule missing{.loss = filled.loss};
        missing.clauses.emplace_back(Condition{.column = column, .test = Test::none, .or_missing = true},
                                     rows.cells());
        for (Clause& clause : filled.clauses) {
            if (clause.condition.column != column) {
                missing.clauses.push_back(clause);
                continue;
            }
            clause.condition.or_missing = false;
            clause = Clause(clause.condition, rows.cells());
        }
        list.insert(place, std::move(filled));
        list.insert(place, std::move(missing));
    }
}

// Folds that divide a row's copies reward a rule for each row, and the path then runs on to the longest
// lists. So in a large table of frequencies, identical rows stay together.
Cells sample_for_list(const TrainingContext& context, const Selection& rows) {
    constexpr SampleSize size{.cells = 1'000'000, .min_rows = 5'000, .max_rows = 50'000};
    constexpr std::size_t max_rows_to_divide = 2'000;
    Cells sample = sample_of(rows, size, context.seed);
    if (rows.has_copies() && sample.rows > max_rows_to_divide)
        sample.groups = groups_of_identical_rows(context.features.data().schema, sample);
    return sample;
}

// Refitting takes time for each row and each condition, so only a short list can afford all of a large table.
std::size_t rows_to_refit(const RuleList& list) {
    constexpr std::size_t max_conditions_times_rows = 100'000'000;
    constexpr std::size_t min_rows = 100'000;
    return std::max(max_conditions_times_rows / (list.condition_count() + 1), min_rows);
}

ListTraining train_within(const TrainingContext& context, const Selection& rows, const ListLimits& limits,
                          Steps steps, const Feedback& feedback) {
    const Subsample subsample(context.features, sample_for_list(context, rows));
    const double scale = static_cast<double>(rows.size()) / static_cast<double>(subsample.rows().size());
    ListLimits on_subsample = limits;
    on_subsample.min_rows = subsample.share_of(limits.min_rows, rows);
    const RegularisationPath path = best_path(context, subsample, on_subsample, feedback);

    feedback.begin_stage("refitting", 0);
    ListTraining training{.penalty = scale * path.lists[path.best].penalty,
                          .searched_rows = subsample.rows().size()};
    const RuleList& best = path.lists[path.best].list;
    ListSearch search = refitted(context, rows, limits, {best, training.penalty, rows_to_refit(best)});
    WorkingList& working_list = search.working_list();
    centre_bounds(working_list, context.features);
    separate_missing_cells(working_list, rows, limits);
    training.list = working_list.with_answers(rows, context.objective);
    training.sizes = size_table(path, training.list.shape, context.loss, training.searched_rows);
    training.found_no_pattern =
        path.folds > 0 && working_list.size() == 0 && limits.max_rules > 1 && limits.max_conditions > 0;
    if (steps == Steps::record)
        training.worked = steps_of(working_list, context.features, rows, training.penalty);
    return training;
}

}  // namespace

ListSearch refitted(const TrainingContext& context, const Selection& rows, const ListLimits& limits,
                    const Refit& refit) {
    if (rows.rows().size() <= refit.max_rows) {
        ListSearch search(context.features, rows, context.objective, context.loss, limits, refit.list);
        search.refit_rules(refit.penalty);
        return search;
    }
    const auto on_a_sample = [&] {
        const Subsample sample(context.features,
                               draw_in_proportion(rows, refit.max_rows, context.seed).copied());
        ListLimits scaled = limits;
        scaled.min_rows = sample.share_of(limits.min_rows, rows);
        ListSearch search(sample.features(), sample.rows(), context.objective, context.loss, scaled,
                          refit.list);
        search.refit_rules(refit.penalty * static_cast<double>(sample.rows().size()) /
                           static_cast<double>(rows.size()));
        return search.working_list().as_list();
    };
    return {context.features, rows, context.objective, context.loss, limits, on_a_sample()};
}

ListTraining train_list(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                        Steps steps, const Feedback& feedback) {
    // A rate needs some rows, but as many as a tree asks for would keep the search from refitting its rules.
    constexpr std::size_t max_rows_for_a_rate = 10;
    const std::size_t for_a_rate =
        std::min(default_min_rows(Leaves::label, context.objective, rows), max_rows_for_a_rate);
    ListLimits limits{.min_rows = options.min_rows.value_or(for_a_rate), .stop = context.stop};
    limits.max_conditions = std::min(limits.max_conditions, options.max_depth.value_or(SIZE_MAX));
    // As for a tree, a max_rules that the list meets anyway changes nothing.
    ListTraining training = train_within(context, rows, limits, steps, feedback);
    if (training.list.shape.last_rule() <= options.max_rules.value_or(SIZE_MAX)) return training;
    limits.max_rules = options.max_rules.value();
    return train_within(context, rows, limits, steps, feedback);
}

}  // namespace id3

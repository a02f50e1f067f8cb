#include "learn/search/tree_search.hpp"

#include "learn/search/refit.hpp"
#include "learn/search/site.hpp"

namespace id3 {
namespace {

constexpr std::size_t levels_to_promote = 3;
constexpr int most_refits = 3;

class TreeSearch {
public:
    explicit TreeSearch(const SearchTask& task) : task_(task), refitter_(task.features, task.referee) {}

    Plan run(const Plan& start) {
        const std::unique_ptr<Site> root = site_of({task_.rows.rows().begin(), task_.rows.rows().end()}, 0);
        if (!root) return {};
        graft(*root, start);
        // The second round starts from the tests that the first has refitted.
        improve(*root, task_.max_rules);
        improve(*root, task_.max_rules);
        return root->plan(root->best.best_size(task_.max_rules));
    }

private:
    // The algorithm.
    void improve(Site& site, std::size_t budget) {
        if (budget < 2 || !may_split(site) || is_spent()) return;
        if (site.widened_for < budget) widen(site, budget);
        refit_best(site, budget);
        for (Fork* fork : leading_forks(site, budget)) improve_branches(*fork, budget);
        site.recount(task_.max_rules);
        refit_best(site, budget);
    }

    // Each gets the rules that it uses now, and a few more.
    void improve_branches(Fork& fork, std::size_t budget) {
        const std::size_t rules = fork.best.best_size(budget);
        const std::size_t in_first = fork.best[rules].how;
        const std::size_t spare = std::min(task_.effort.spare_rules, budget) + budget - rules;
        improve(*fork.branches[0], std::min(budget - 1, in_first + spare));
        improve(*fork.branches[1], std::min(budget - 1, rules - in_first + spare));
        fork.recount(task_.max_rules);
    }

    // Tries the splits that gain most, and then those that did well further down.
    void widen(Site& site, std::size_t budget) {
        site.widened_for = budget;
        for (const Offer& offer : offers_at(site, task_.effort.splits_tried))
            try_split(site, offer.split, budget);
        site.recount(task_.max_rules);
        try_splits_of(site.plan(site.best.best_size(budget)), levels_to_promote, site, budget);
        site.recount(task_.max_rules);
    }

    void try_splits_of(const Plan& plan, std::size_t levels, Site& site, std::size_t budget) {
        if (!plan.split || levels == 0) return;
        try_split(site, *plan.split, budget);
        for (const Plan& branch : plan.branches) try_splits_of(branch, levels - 1, site, budget);
    }

    void try_split(Site& site, const Split& split, std::size_t budget) {
        if (Fork* fork = is_spent() ? nullptr : fork_at(site, split)) grow_greedily(*fork, budget);
    }

    // The leaf that gains most splits first. It grows past the budget, for a split may pay only later.
    void grow_greedily(Fork& top, std::size_t budget) {
        std::vector<Site*> leaves{top.branches[0].get(), top.branches[1].get()};
        const std::size_t too_deep = leaves.front()->depth + budget - 2;
        const auto promise = [&](Site* leaf) {
            if (leaf->depth >= too_deep || !may_split(*leaf)) return -HUGE_VAL;
            if (!leaf->offers) leaf->offers = offers_at(*leaf, 1);
            return leaf->offers->empty() ? -HUGE_VAL : leaf->offers->front().gain;
        };
        const std::size_t most_leaves = budget + budget * std::min(task_.effort.spare_rules, budget) / 2;
        std::vector<std::pair<Site*, Fork*>> grown;
        while (!leaves.empty() && grown.size() + 2 < most_leaves && !is_spent()) {
            auto next = leaves.begin();
            for (auto leaf = leaves.begin(); leaf != leaves.end(); ++leaf) {
                if (promise(*leaf) > promise(*next) + 1e-9 * std::abs(promise(*leaf))) next = leaf;
            }
            Site& site = **next;
            if (std::isinf(promise(&site))) break;
            leaves.erase(next);
            Fork* fork = fork_at(site, site.offers->front().split);
            if (fork == nullptr) continue;
            grown.emplace_back(&site, fork);
            for (const auto& branch : fork->branches) leaves.push_back(branch.get());
        }
        for (; !grown.empty(); grown.pop_back()) {
            grown.back().second->recount(task_.max_rules);
            grown.back().first->recount(task_.max_rules);
        }
        top.recount(task_.max_rules);
    }

    [[nodiscard]] std::vector<Fork*> leading_forks(Site& site, std::size_t budget) const {
        const auto loss_of = [budget](const Fork* fork) {
            return fork->best[fork->best.best_size(budget)].loss;
        };
        std::vector<Fork*> left;
        for (Fork& fork : site.forks) left.push_back(&fork);
        std::vector<Fork*> leading;
        while (!left.empty() && leading.size() < task_.effort.splits_followed) {
            auto best = left.begin();
            for (auto fork = left.begin(); fork != left.end(); ++fork) {
                if (is_fewer(loss_of(*fork), loss_of(*best))) best = fork;
            }
            leading.push_back(*best);
            left.erase(best);
        }
        return leading;
    }

    // Adds the site's best tree again, with its tests refitted.
    void refit_best(Site& site, std::size_t budget) {
        Plan plan = site.plan(site.best.best_size(budget));
        int passes = 0;
        while (passes < most_refits && !is_spent() && refitter_.refit(plan, site.rows)) ++passes;
        if (passes > 0) graft(site, plan);
    }

    void graft(Site& site, const Plan& plan) {
        Fork* fork = plan.split ? fork_at(site, *plan.split) : nullptr;
        if (fork == nullptr) return;
        for (const BranchId branch : {0, 1}) graft(*fork->branches[branch], plan.branches[branch]);
        fork->recount(task_.max_rules);
        site.recount(task_.max_rules);
    }

    // Made if it is new. Null if a branch would have too few rows.
    Fork* fork_at(Site& site, const Split& split) {
        if (const auto known = std::ranges::find(site.forks, split, &Fork::split); known != site.forks.end())
            return &*known;
        auto parts = divided(split, task_.features, site.rows);
        Fork fork{
            split,
            {site_of(std::move(parts[0]), site.depth + 1), site_of(std::move(parts[1]), site.depth + 1)}};
        if (!fork.branches[0] || !fork.branches[1]) return nullptr;
        fork.recount(task_.max_rules);
        return &site.forks.emplace_back(std::move(fork));
    }

    std::unique_ptr<Site> site_of(Buffer<RowId> rows, std::size_t depth) {
        const Verdict verdict = rows.empty() ? Verdict{} : task_.referee.answer(rows);
        if (verdict.rows < task_.min_rows) return nullptr;
        auto site = std::make_unique<Site>(Site{std::move(rows), depth, verdict.loss});
        site->recount(1);
        return site;
    }

    std::vector<Offer> offers_at(const Site& site, std::size_t count) {
        const std::size_t cells_for_each_column = 100 * std::min<std::size_t>(task_.features.classes(), 10);
        work_ += (site.rows.size() + cells_for_each_column) * task_.features.size();
        return task_.scout(site.rows, count);
    }

    [[nodiscard]] bool may_split(const Site& site) const {
        return site.depth < task_.max_depth && is_fewer(0, site.loss_as_leaf);
    }
    [[nodiscard]] bool is_spent() const { return work_ + refitter_.work() > task_.effort.work; }

    const SearchTask& task_;
    Refitter refitter_;
    std::size_t work_ = 0;
};

}  // namespace

Plan best_plan(const SearchTask& task, const Plan& start) {
    return TreeSearch(task).run(start);
}

}  // namespace id3

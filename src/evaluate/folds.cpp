#include "evaluate/folds.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <random>
#include <unordered_map>
#include <utility>

#include "evaluate/sampling.hpp"

namespace id3 {
namespace {

constexpr std::uint32_t no_fold = UINT32_MAX;

// What is dealt as a whole: a group, or a row that is in none.
struct Units {
    struct Unit {
        Code stratum = 0;  // the rarest class that it has
        std::size_t rows = 0;
    };

    std::vector<Unit> units{};            // in the order of their first rows
    std::vector<std::uint32_t> of_row{};  // by row of the table

    // By stratum, and at random within each.
    [[nodiscard]] Buffer<RowId> deck(std::uint64_t seed) const {
        Buffer<RowId> order = shuffled(units.size(), seed);
        std::ranges::stable_sort(order, {}, [&](RowId unit) { return units[unit].stratum; });
        return order;
    }
};

enum class Grouped { no, yes };

Units units_of(const Selection& rows, Grouped grouped = Grouped::yes) {
    const std::vector<std::size_t> class_rows = rows_by_class(rows);
    Units found{.of_row = std::vector<std::uint32_t>(rows.cells().rows)};
    std::unordered_map<GroupKey, std::uint32_t> unit_of_group;
    for (const RowId row : rows.rows()) {
        const GroupKey group = grouped == Grouped::yes ? rows.cells().group_of(row) : no_group;
        const Code label = rows.class_of(row);
        const auto next = static_cast<std::uint32_t>(found.units.size());
        found.of_row[row] = group == no_group ? next : unit_of_group.try_emplace(group, next).first->second;
        Units::Unit& unit = found.of_row[row] == next ? found.units.emplace_back(Units::Unit{label})
                                                      : found.units[found.of_row[row]];
        if (class_rows[label] < class_rows[unit.stratum]) unit.stratum = label;
        unit.rows += rows.copies_of(row);
    }
    return found;
}

Selection grouped_rows(const Selection& rows) {
    return rows.where([&](RowId row) { return rows.cells().group_of(row) != no_group; });
}

// Rounding the running total keeps the classes' parts from adding up to more or less than the share.
std::vector<std::size_t> parts_of(std::vector<std::size_t> by_class, double share) {
    std::size_t before = 0;
    std::size_t taken = 0;
    for (std::size_t& count : by_class) {
        before += count;
        const auto due = static_cast<std::size_t>(std::llround(share * static_cast<double>(before)));
        count = count == 0 ? 0 : std::min(due - taken, count - 1);
        taken += count;
    }
    return by_class;
}

// A systematic sample of each stratum's groups in the order of their sizes, so the test has its share of the
// large ones.
Selection draw_groups(const Selection& rows, double share, std::uint64_t seed) {
    const Units groups = units_of(rows);
    Buffer<RowId> deck = shuffled(groups.units.size(), seed);
    // Among many groups, one that alone is over the share of the rows is most likely a placeholder.
    constexpr std::size_t few_groups = 20;
    std::erase_if(deck, [&](RowId group) {
        return groups.units.size() > few_groups &&
               static_cast<double>(groups.units[group].rows) > share * static_cast<double>(rows.size());
    });
    std::ranges::stable_sort(deck, {}, [&](RowId group) {
        return std::pair(groups.units[group].stratum, groups.units[group].rows);
    });
    std::vector<std::size_t> counts(rows_by_class(rows).size());
    for (const RowId group : deck) ++counts[groups.units[group].stratum];
    const std::vector<std::size_t> wanted = parts_of(counts, share);
    std::vector<bool> is_drawn(groups.units.size());
    std::mt19937_64 random(seed);
    for (std::size_t stratum = 0, first = 0; stratum < counts.size(); first += counts[stratum++]) {
        const std::size_t start = wanted[stratum] == 0 ? 0 : random() % counts[stratum];
        for (std::size_t i = 0; i < wanted[stratum]; ++i)
            is_drawn[deck[first + (start + i * counts[stratum]) / wanted[stratum]]] = true;
    }
    return rows.where([&](RowId row) { return is_drawn[groups.of_row[row]]; });
}

// For each of the ascending shares, the time before which the nearest share of the rows lies. They all differ
// and none is the earliest time, so there may be fewer.
std::vector<double> times_at(const Selection& rows, std::span<const double> shares) {
    if (rows.cells().times.empty()) return {};
    std::vector<std::pair<double, RowCount>> in_order;
    for (const RowId row : rows.rows()) in_order.emplace_back(rows.cells().times[row], rows.copies_of(row));
    std::ranges::sort(in_order);
    std::vector<double> times;
    std::vector<double> shares_before;
    double before = 0;
    for (const auto& [time, copies] : in_order) {
        if (time > (times.empty() ? in_order.front().first : times.back())) {
            times.push_back(time);
            shares_before.push_back(before / static_cast<double>(rows.size()));
        }
        before += copies;
    }
    if (times.size() <= shares.size()) return times;

    std::vector<double> chosen;
    for (std::size_t place = 0; const double share : shares) {
        const std::size_t last = times.size() - (shares.size() - chosen.size());
        while (place < last && shares_before[place + 1] - share < share - shares_before[place]) ++place;
        chosen.push_back(times[place++]);
    }
    return chosen;
}

// A group that has rows on both sides of the start keeps only its earlier ones or only its later ones.
Fold forward_fold(const Selection& rows, const Folds::Period& period, std::uint64_t seed) {
    const Cells& cells = rows.cells();
    Fold fold{rows.where([&](RowId row) { return cells.times[row] < period.from; }),
              rows.where([&](RowId row) {
                  return cells.times[row] >= period.from && cells.times[row] < period.until;
              })};
    if (cells.groups.empty()) return fold;

    const Units all = units_of(rows);
    std::vector<bool> trains(all.units.size());
    std::vector<bool> tests(all.units.size());
    for (const RowId row : fold.train.rows()) trains[all.of_row[row]] = true;
    for (const RowId row : fold.test.rows()) tests[all.of_row[row]] = true;
    Buffer<RowId> on_both_sides = shuffled(all.units.size(), seed);
    std::erase_if(on_both_sides, [&](RowId unit) { return !trains[unit] || !tests[unit]; });

    // One of them at least is tested, unless that would leave nothing to train on.
    const auto count = static_cast<double>(on_both_sides.size());
    const auto first = static_cast<std::size_t>(period.first_share * count);
    const std::size_t end = std::max(first + 1, static_cast<std::size_t>(period.last_share * count));
    const bool can_spare_them = std::ranges::count(trains, true) > 1;
    for (std::size_t i = 0; i < on_both_sides.size(); ++i)
        (can_spare_them && i >= first && i < end ? trains : tests)[on_both_sides[i]] = false;
    return {fold.train.where([&](RowId row) { return trains[all.of_row[row]]; }),
            fold.test.where([&](RowId row) { return tests[all.of_row[row]]; })};
}

}  // namespace

Fold split_off(const Selection& selection, double share, std::uint64_t seed) {
    if (const std::vector<double> from = times_at(selection, std::array{1 - share}); !from.empty())
        return forward_fold(selection, {.from = from.front(), .last_share = share}, seed);
    const Selection grouped = grouped_rows(selection);
    const Selection others =
        selection.where([&](RowId row) { return selection.cells().group_of(row) == no_group; });
    Selection test = draw_rows(others, parts_of(rows_by_class(others), share), seed);
    if (grouped.size() > 0) test = test.with(draw_groups(grouped, share, seed));
    return {selection.without(test), std::move(test)};
}

Folds::Folds(const Selection& selection, std::size_t count, std::uint64_t seed)
    : selection_(&selection), count_(std::min(count, selection.size())), seed_(seed) {
    cut_into_periods();
    if (goes_forward()) {
        count_ = periods_.size();
    } else {
        deal();
    }
}

void Folds::cut_into_periods() {
    if (selection_->cells().times.empty()) return;
    const auto share = [](std::size_t part, std::size_t whole) {
        return static_cast<double>(part) / static_cast<double>(whole);
    };
    std::vector<double> shares;
    for (std::size_t index = 0; index < count_; ++index) shares.push_back(share(index + 1, count_ + 1));
    const std::vector<double> starts = times_at(*selection_, shares);
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const Period period{starts[index], index + 1 < starts.size() ? starts[index + 1] : HUGE_VAL,
                            share(index, count_), share(index + 1, count_)};
        if (forward_fold(*selection_, period, seed_).test.size() > 0) periods_.push_back(period);
    }
}

// Each unit goes to the fold that has the fewest rows of its stratum so far, or else the fewest in all. For
// single rows, that is dealing them in turn.
void Folds::deal() {
    const Selection& rows = *selection_;
    const Selection grouped = grouped_rows(rows);
    if (rows.has_copies()) divided_ = rows.without(grouped);
    const Selection& whole = divided_ ? grouped : rows;
    Units units = units_of(whole);
    if (const std::size_t most = std::max(units.units.size(), divided_ ? divided_->size() : 0); most > 1) {
        count_ = std::min(count_, most);
    } else if (divided_) {
        divided_ = rows;
        return;
    } else {
        units = units_of(whole, Grouped::no);
    }

    struct Load {
        std::size_t of_stratum = 0;
        std::size_t in_all = 0;
        std::uint32_t fold = 0;

        auto operator<=>(const Load&) const = default;
    };
    std::vector<Load> loads(count_);  // a heap with the least on top
    for (std::uint32_t fold = 0; fold < count_; ++fold) loads[fold].fold = fold;
    std::vector<std::uint32_t> fold_of_unit(units.units.size());
    for (Code stratum = 0; const RowId unit : units.deck(seed_)) {
        const auto [own_stratum, own_rows] = units.units[unit];
        if (std::exchange(stratum, own_stratum) != own_stratum) {
            for (Load& load : loads) load.of_stratum = 0;
            std::ranges::make_heap(loads, std::greater{});
        }
        std::ranges::pop_heap(loads, std::greater{});
        Load& least = loads.back();
        least = {least.of_stratum + own_rows, least.in_all + own_rows, least.fold};
        fold_of_unit[unit] = least.fold;
        std::ranges::push_heap(loads, std::greater{});
    }
    fold_of_.assign(rows.cells().rows, no_fold);
    for (const RowId row : whole.rows()) fold_of_[row] = fold_of_unit[units.of_row[row]];
}

// Copies are too many to deal. The folds are halved instead, and their rows with them, until one is left.
// Sharing each row's copies out evenly would make every test a mirror of its training rows.
Selection Folds::test_part_of_copies(const Selection& rows, std::size_t index) const {
    const std::vector<std::size_t> class_rows = rows_by_class(rows);
    Selection part = rows;
    for (std::size_t first = 0, end = count_; end - first > 1;) {
        const std::size_t middle = (first + end) / 2;
        // Each class gives the first half as many rows as dealing them in turn would.
        const auto dealt_before = [&](std::size_t place) {
            return place / count_ * (middle - first) + std::clamp(place % count_, first, middle) - first;
        };
        std::vector<std::size_t> wanted;
        wanted.reserve(class_rows.size());
        for (std::size_t place = 0; const std::size_t of_class : class_rows) {
            wanted.push_back(dealt_before(place + of_class) - dealt_before(place));
            place += of_class;
        }
        constexpr std::uint64_t far_apart = 0x9e3779b97f4a7c15;  // so that no two seeds share their draws
        Selection first_half = draw_rows(part, std::move(wanted), seed_ + middle * far_apart);
        part = index < middle ? std::move(first_half) : part.without(first_half);
        (index < middle ? end : first) = middle;
    }
    return part;
}

Fold Folds::operator[](std::size_t index) const {
    if (goes_forward()) return forward_fold(*selection_, periods_[index], seed_);
    const auto is_tested = [&](RowId row) { return !fold_of_.empty() && fold_of_[row] == index; };
    Selection test = selection_->where(is_tested);
    if (!divided_) return {selection_->where(std::not_fn(is_tested)), std::move(test)};
    test = test.with(test_part_of_copies(*divided_, index));
    return {selection_->without(test), std::move(test)};
}

}  // namespace id3

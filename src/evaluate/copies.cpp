#include "evaluate/copies.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

#include "table/selection.hpp"

namespace id3 {
namespace {

constexpr std::size_t few_different = 20;

using Hash = std::uint64_t;

// The finaliser of SplitMix64. A row's hash is the sum of those of its cells, so one cell can be taken out.
Hash hash_of_cell(const Column& column, std::size_t place, RowId row) {
    Hash hash = std::bit_cast<Hash>(column.sort_key(row)) + (place + 1) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9;
    hash = (hash ^ hash >> 27) * 0x94d049bb133111eb;
    return hash ^ hash >> 31;
}

std::span<const Column> inputs_of(const Schema& schema, const Cells& cells) {
    return std::span(cells.columns).first(schema.file_columns().size());
}

std::vector<Hash> hashes_of_rows(std::span<const Column> inputs, std::size_t rows) {
    std::vector<Hash> hashes(rows);
    constexpr std::size_t block = 4'096;
    tbb::parallel_for(std::size_t{0}, rows, block, [&](std::size_t first) {
        const std::size_t end = std::min(first + block, rows);
        for (std::size_t place = 0; place < inputs.size(); ++place) {
            for (auto row = static_cast<RowId>(first); row < end; ++row)
                hashes[row] += hash_of_cell(inputs[place], place, row);
        }
    });
    return hashes;
}

// It is odd, and so never no_group.
GroupKey key_of(Hash inputs) {
    return static_cast<GroupKey>(inputs | 1);
}

// One of the different rows of a table.
struct Pattern {
    Hash whole = 0;
    Hash inputs = 0;  // without the target
    RowId row = 0;
    RowCount copies = 0;  // itself included
};

using Patterns = std::vector<Pattern>;

// `by_row` are in the order of their hashes.
Patterns merged(const Patterns& by_row) {
    Patterns patterns;
    for (const Pattern& each : by_row) {
        if (!patterns.empty() && patterns.back().whole == each.whole) {
            patterns.back().copies += each.copies;
        } else {
            patterns.push_back(each);
        }
    }
    return patterns;
}

std::size_t repeats_in(const Patterns& patterns) {
    std::size_t repeats = 0;
    for (const Pattern& pattern : patterns) repeats += pattern.copies - 1;
    return repeats;
}

// Where many rows come three times by chance, about as many come twice or four times. So a number of copies
// that stands far above its neighbours was made by copying, and so were its multiples.
Patterns copied_in_multiples(Patterns patterns) {
    constexpr RowCount most_copies = 10;
    constexpr std::size_t least_patterns = 100;
    std::map<RowCount, std::size_t> with_copies;
    for (const Pattern& pattern : patterns) ++with_copies[pattern.copies];
    for (RowCount copies = 2; copies <= most_copies; ++copies) {
        if (with_copies[copies] < least_patterns + 3 * (with_copies[copies - 1] + with_copies[copies + 1]))
            continue;
        std::erase_if(patterns, [&](const Pattern& pattern) { return pattern.copies % copies != 0; });
        return patterns;
    }
    return {};
}

// It refers to the data.
class CopyFinder {
public:
    explicit CopyFinder(const Dataset& data)
        : cells_(data.cells),
          all_(cells_),
          class_rows_(rows_by_class(all_)),
          inputs_(inputs_of(data.schema, cells_)),
          hashes_(hashes_of_rows(inputs_, cells_.rows)) {}

    [[nodiscard]] std::optional<Copies> find() const {
        constexpr std::size_t rows_in_a_sample = 30'000;
        const std::size_t one_in = cells_.rows / rows_in_a_sample;
        if (one_in > 1 && copied_among(one_in).empty()) return std::nullopt;
        const Patterns copied = copied_among(1);
        if (copied.empty()) return std::nullopt;

        // The key leaves out the target, or a tested row would find only its opposite in training.
        Copies copies{cells_.groups, repeats_in(copied)};
        copies.groups.resize(cells_.rows, no_group);
        for (RowId row = 0; row < cells_.rows; ++row) {
            if (copies.groups[row] == no_group &&
                std::ranges::binary_search(copied, pattern_of(row).whole, {}, &Pattern::whole))
                copies.groups[row] = key_of(hashes_[row]);
        }
        return copies;
    }

private:
    // What chance would give a pattern.
    struct Expected {
        double rows = 0;    // if the columns were independent
        double copies = 0;  // going by the rows that differ from it in just one cell
    };

    [[nodiscard]] Pattern pattern_of(RowId row) const {
        return {hashes_[row] + hash_of_cell(cells_.target, inputs_.size(), row), hashes_[row], row,
                cells_.copies_of(row)};
    }

    // In the order of their hashes. The hash also draws the sample, so a row is in it with all its copies.
    [[nodiscard]] Patterns patterns_among(std::size_t one_in) const {
        Patterns rows;
        for (RowId row = 0; row < cells_.rows; ++row) {
            if (hashes_[row] <= UINT64_MAX / one_in && cells_.group_of(row) == no_group)
                rows.push_back(pattern_of(row));
        }
        std::ranges::sort(rows, {}, &Pattern::whole);
        return merged(rows);
    }

    // The repeats must be a hundredth of the rows of some class, since oversampling copies only a rare one.
    [[nodiscard]] bool are_enough(const Patterns& patterns, std::size_t one_in) const {
        constexpr std::size_t least_repeats = 5;
        std::vector<std::size_t> repeats(class_rows_.size());
        return std::ranges::any_of(patterns, [&](const Pattern& pattern) {
            const Code label = all_.class_of(pattern.row);
            repeats[label] += pattern.copies - 1;
            return repeats[label] >= least_repeats && repeats[label] * one_in * 100 >= class_rows_[label];
        });
    }

    // The patterns whose copies chance cannot explain, in a sample of the table. None unless they are enough
    // to matter.
    [[nodiscard]] Patterns copied_among(std::size_t one_in) const {
        const Patterns all = patterns_among(one_in);
        if (all.size() <= few_different || !are_enough(all, one_in)) return {};
        Patterns copied =
            std::ranges::max(copied_though_rare(all, one_in), copied_in_multiples(all), {}, repeats_in);
        if (!are_enough(copied, one_in)) copied.clear();
        return copied;
    }

    // Those that have copies, though independent columns would not give them even once. Columns that go
    // together make such rows repeat too. But chance then also makes rows that differ in one cell, and
    // copying does not.
    [[nodiscard]] Patterns copied_though_rare(const Patterns& all, std::size_t one_in) const {
        std::vector<Expected> expected(all.size(), {.rows = static_cast<double>(all_.size())});
        for (std::size_t place = 0; place < inputs_.size(); ++place) weigh_column(place, all, expected);
        // One or two rows that each make up a twentieth of the table are a common case, such as all zeros.
        const auto is_large = [&](const Pattern& each) {
            return std::size_t{20} * each.copies > all_.size();
        };
        const bool has_common_case = std::ranges::count_if(all, is_large) <= 2;
        Patterns copied;
        double pairs = 0;
        double pairs_by_chance = 0;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (expected[i].rows >= 1 || (has_common_case && is_large(all[i]))) continue;
            const double copies = all[i].copies;
            pairs += copies * (copies - 1);
            pairs_by_chance += copies * expected[i].copies;
            if (copies > 1) copied.push_back(all[i]);
        }
        return pairs > 2 * pairs_by_chance * static_cast<double>(one_in) ? copied : Patterns();
    }

    // Frequencies are taken among the different rows, so that copies do not make their own values common.
    void weigh_column(std::size_t place, const Patterns& all, std::span<Expected> expected) const {
        const Column& column = inputs_[place];
        std::unordered_map<Hash, double> by_value;
        std::vector<std::pair<Hash, RowId>> by_other_cells;
        for (const Pattern& pattern : all) {
            const Hash cell = hash_of_cell(column, place, pattern.row);
            ++by_value[cell];
            by_other_cells.emplace_back(pattern.inputs - cell, static_cast<RowId>(by_other_cells.size()));
        }
        // A measurement comes again by chance only as far as other rows show it. A category always can.
        const double own = !column.numbers.empty() && by_value.size() > few_different ? 1 : 0;
        const auto count = static_cast<double>(all.size());
        double chance_of_a_match = 0;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const double frequency =
                (by_value[hash_of_cell(column, place, all[i].row)] - own) / (count - own);
            expected[i].rows *= frequency;
            chance_of_a_match += frequency / count;
        }

        std::ranges::sort(by_other_cells);
        for (auto first = by_other_cells.begin(), end = first; first != by_other_cells.end(); first = end) {
            double rows = 0;
            for (; end != by_other_cells.end() && end->first == first->first; ++end)
                rows += all[end->second].copies;
            for (const auto& [others, i] : std::span(first, end))
                expected[i].copies += chance_of_a_match * (rows - all[i].copies);
        }
    }

    const Cells& cells_;
    Selection all_;
    std::vector<std::size_t> class_rows_;
    std::span<const Column> inputs_;
    std::vector<Hash> hashes_;  // of each row's inputs
};

}  // namespace

std::optional<Copies> find_copies(const Dataset& data) {
    return CopyFinder(data).find();
}

Buffer<GroupKey> groups_of_identical_rows(const Schema& schema, const Cells& cells) {
    const std::vector<Hash> hashes = hashes_of_rows(inputs_of(schema, cells), cells.rows);
    Buffer<GroupKey> groups(cells.rows);
    for (RowId row = 0; row < cells.rows; ++row)
        groups[row] = cells.group_of(row) == no_group ? key_of(hashes[row]) : cells.group_of(row);
    return groups;
}

}  // namespace id3

#include "table/groups.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "table/column_names.hpp"
#include "table/number_patterns.hpp"
#include "text/unicode.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

// A row, with one row that has its key, one that has the next key, and one that is drawn from all.
struct Match {
    RowId row = 0;
    RowId same_key = 0;
    RowId next_key = 0;
    RowId any = 0;
};

// The rows of each key, in ascending order of keys and at random within each. A sample of 100 √n rows holds
// some thousands of pairs with one key, even if each key has only two rows.
std::vector<Buffer<RowId>> sample_by_key(std::span<const GroupKey> keys, std::mt19937_64& random) {
    const auto sample_size = static_cast<std::size_t>(100 * std::sqrt(keys.size()));
    std::vector<std::tuple<GroupKey, std::uint64_t, RowId>> sample;
    for (RowId row = 0; row < keys.size(); ++row) {
        const std::uint64_t lot = random();
        if (keys[row] != no_group && lot % keys.size() < sample_size)
            sample.emplace_back(keys[row], lot, row);
    }
    std::ranges::sort(sample);
    std::vector<Buffer<RowId>> by_key;
    for (GroupKey latest = no_group; const auto& [key, lot, row] : sample)
        (std::exchange(latest, key) == key ? by_key.back() : by_key.emplace_back()).push_back(row);
    return by_key;
}

// A value that a tenth of the rows have is that of a category, or an amount such as 0.
bool has_a_common_key(std::span<const Buffer<RowId>> by_key) {
    std::size_t rows = 0;
    for (const Buffer<RowId>& own : by_key) rows += own.size();
    return std::ranges::any_of(by_key, [&](const Buffer<RowId>& own) { return 10 * own.size() > rows; });
}

// Each key gives only a few, so that the large ones do not decide.
std::vector<Match> matches_of(std::span<const Buffer<RowId>> by_key, std::size_t rows,
                              std::mt19937_64& random) {
    constexpr std::size_t most_of_a_key = 10;
    std::vector<Match> matches;
    for (std::size_t key = 0; key < by_key.size(); ++key) {
        const Rows own = by_key[key];
        const Rows next = by_key[key + 1 < by_key.size() ? key + 1 : key - 1];
        for (std::size_t i = 1; i < own.size() && i <= most_of_a_key; ++i)
            matches.push_back(
                {own[i - 1], own[i], next[random() % next.size()], static_cast<RowId>(random() % rows)});
    }
    return matches;
}

struct Distances {
    double count = 0;
    double mean = 0;
    double sd = 0;
};

// Two categories lie 0 or 1 apart. A pair with a missing number is passed over.
Distances distances_in(const Column& column, std::span<const Match> matches, RowId Match::*partner) {
    WideFloat count = 0;
    WideFloat sum = 0;
    WideFloat squares = 0;
    for (const Match& match : matches) {
        const RowId one = match.row;
        const RowId other = match.*partner;
        const WideFloat distance = column.numbers.empty()
                                       ? (column.codes[one] != column.codes[other] ? 1 : 0)
                                       : std::abs(column.numbers[one] / 2 - column.numbers[other] / 2);
        if (std::isnan(distance)) continue;
        ++count;
        sum += distance;
        squares += distance * distance;
    }
    if (count == 0) return {};
    const WideFloat mean = sum / count;
    return {static_cast<double>(count), static_cast<double>(mean),
            static_cast<double>(std::sqrt(std::max(squares / count - mean * mean, WideFloat{0})))};
}

// How much nearer rows with one key are than those of `baseline`, as a share of the distance between any
// rows. For categories against any rows, this is Cohen's kappa. It is 0 within four standard errors.
double agreement_in(const Column& column, std::span<const Match> matches, RowId Match::*baseline) {
    const Distances within = distances_in(column, matches, &Match::same_key);
    const Distances between = distances_in(column, matches, baseline);
    const double gap = between.mean - within.mean;
    const bool is_significant = gap * std::sqrt(within.count) > 4 * std::hypot(between.sd, within.sd);
    return is_significant ? gap / std::max(distances_in(column, matches, &Match::any).mean, between.mean) : 0;
}

}  // namespace

GroupKey group_key_of(std::string_view value, const MissingMarkers& missing) {
    if (missing.contains(value)) return no_group;
    const GroupKey whole = group_key_of(parse_exact_number(value).value_or(missing_number));
    return whole != no_group ? whole
                             : static_cast<GroupKey>(std::hash<std::string>()(ascii_folded(value)) | 1);
}

GroupKey group_key_of(double number) {
    return is_whole(number) && std::abs(number) <= 0x1p53 ? static_cast<GroupKey>(number) : no_group;
}

std::vector<GroupKey> groups_in(const Selection& rows) {
    std::vector<GroupKey> keys;
    for (const RowId row : rows.rows()) {
        if (const GroupKey key = rows.cells().group_of(row); key != no_group) keys.push_back(key);
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

std::optional<double> score_as_identifier(const Cells& cells, std::span<const GroupKey> keys,
                                          std::string_view name, std::optional<ColumnId> own_column) {
    constexpr std::size_t few_keys = 20;
    constexpr double clear_agreement = 0.25;
    std::mt19937_64 random(1);
    const std::vector<Buffer<RowId>> by_key = sample_by_key(keys, random);
    if (by_key.size() <= few_keys) return std::nullopt;
    const bool is_named_so = is_named_like_an_individual(name);
    if (!is_named_so && has_a_common_key(by_key)) return std::nullopt;

    const std::vector<Match> matches = matches_of(by_key, keys.size(), random);
    const double in_target = agreement_in(cells.target, matches, &Match::any);
    if (in_target < (is_named_so ? 0.1 : clear_agreement)) return std::nullopt;
    const double score = in_target * static_cast<double>(matches.size());
    // A model could recognise a person by the identifier itself, and would then have learned nothing about
    // others.
    if (own_column && cells.columns.size() > 1 && by_key.size() > 100 && in_target >= 0.9) return score;
    for (ColumnId column = 0; column < cells.columns.size(); ++column) {
        // Rows of one age are alike too, but hardly more so than those of neighbouring ages.
        if (column != own_column &&
            agreement_in(cells.columns[column], matches, &Match::next_key) >= clear_agreement)
            return score;
    }
    return std::nullopt;
}

}  // namespace id3

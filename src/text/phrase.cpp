#include "text/phrase.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <numeric>
#include <system_error>
#include <vector>

#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t longest_quote = 60;

// Two neighbours swapped are one slip, as is a letter added, dropped or changed.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::vector<std::size_t>> slips(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    std::iota(slips[0].begin(), slips[0].end(), std::size_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        slips[i][0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t changed = slips[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            slips[i][j] = std::min({changed, slips[i - 1][j] + 1, slips[i][j - 1] + 1});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                slips[i][j] = std::min(slips[i][j], slips[i - 2][j - 2] + 1);
        }
    }
    return slips.back().back();
}

}  // namespace

std::string with_commas(std::size_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string count_of(std::size_t number, std::string_view noun) {
    const std::string_view plural = noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s";
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : plural);
}

std::string percent(double share) {
    const std::string text = fmt::format("{:.1f}%", 100 * share);
    if (share > 0 && text == "0.0%") return "<0.1%";
    return share < 1 && text == "100.0%" ? ">99.9%" : text;
}

std::string short_percent(double share) {
    const bool needs_decimal = (share > 0 && share < 0.0995) || (share < 1 && share >= 0.995);
    return needs_decimal ? percent(share) : fmt::format("{:.0f}%", 100 * share);
}

std::string shown_score(double score, int decimals) {
    constexpr double noise = 1e-13;  // what rounding may leave in a score that is 0 or 1 on paper
    constexpr double least_written_out = -1e9;
    if (score < least_written_out) return fmt::format("{:.4g}", score);
    const auto fixed = [&](double number) { return fmt::format("{:.{}f}", number, decimals); };
    const double step = std::pow(10.0, -decimals);
    if (score > noise && fixed(score) == fixed(0)) return "<" + fixed(step);
    if (score < 1 - noise && fixed(score) == fixed(1)) return ">" + fixed(1 - step);
    return fixed(score);
}

std::string cut_short(std::string_view text, std::size_t columns) {
    const std::string whole = printable(text);
    const std::string_view start = leading_columns(whole, columns);
    return std::string(start) + (start.size() < whole.size() ? "…" : "");
}

std::string in_quotes(std::string_view text) {
    return fmt::format("\"{}\"", cut_short(text.substr(0, 8 * longest_quote), longest_quote));
}

std::string list_of(std::span<const std::string> items, std::size_t most) {
    std::string text;
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
        if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
        text += items[i];
    }
    if (items.size() > most) text += fmt::format(" and {} more", with_commas(items.size() - most));
    return text;
}

std::string quoted_list(std::span<const std::string> items, std::size_t most) {
    std::vector<std::string> shown(items.size());
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i) shown[i] = in_quotes(items[i]);
    return list_of(shown, most);
}

std::string did_you_mean(std::string_view typed, std::span<const std::string> known) {
    if (typed.size() > longest_quote) return "";
    const std::string wanted = case_folded(typed);
    const std::size_t dashes = std::min(wanted.find_first_not_of('-'), wanted.size());
    std::size_t least = (wanted.size() - dashes + 1) / 3 + 1;
    std::string hint;
    for (const std::string& name : known) {
        if (name.size() > 2 * longest_quote) continue;
        const std::size_t distance = edit_distance(wanted, case_folded(name));
        if (distance >= least) continue;
        least = distance;
        hint = fmt::format("; did you mean {}?", in_quotes(name));
    }
    return hint;
}

std::string system_reason() {
    return std::generic_category().message(errno);
}

std::optional<std::size_t> find_name(std::span<const std::string> names, std::string_view wanted) {
    const std::string exact = composed(trimmed(wanted));
    if (const auto found = std::ranges::find(names, exact); found != names.end()) {
        return static_cast<std::size_t>(found - names.begin());
    }
    const std::string folded = case_folded(exact);
    std::optional<std::size_t> match;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (case_folded(names[i]) != folded) continue;
        if (match) return std::nullopt;
        match = i;
    }
    return match;
}

std::string name_hint(std::span<const std::string> names, std::string_view wanted) {
    const std::string hint = did_you_mean(wanted, names);
    return !hint.empty() || names.empty() ? hint : "; it has " + quoted_list(names, 12);
}

}  // namespace id3

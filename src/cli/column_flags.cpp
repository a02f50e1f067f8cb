#include "cli/column_flags.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <id3/read.hpp>

#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

std::string as_option(std::string_view name) {
    return fmt::format("--id3-{}", name);
}

// Every command has these options, which are newer than id3 2.0. So that they take no column's name, predict
// leaves them to a model that has such a column, and also takes them with --id3- in front.
constexpr std::array<std::string_view, 3> yielding_options{"date-format", "decimal-point", "sheet"};

bool is_yielding(std::string_view name) {
    return std::ranges::count(yielding_options, name) > 0;
}

bool drop_needless_prefix(std::string& word) {
    const bool has_it = word.starts_with("--id3-") && is_yielding(word.substr(6, word.find('=') - 6));
    if (has_it) word.erase(2, 4);
    return has_it;
}

}  // namespace

bool ColumnFlags::yields_to_a_column(const std::string& name) const {
    std::error_code unknown;
    // A model in a pipe could not be read again.
    return is_yielding(name) && positionals.size() == 1 &&
           std::filesystem::is_regular_file(positionals[0], unknown) &&
           find_name(read_model(positionals[0]).columns(), name);
}

void ColumnFlags::lift_from(std::vector<std::string>& words, std::size_t first,
                            std::span<const std::string> options,
                            const std::function<FlagKind(const std::string&)>& kind_of) {
    std::vector<std::string> kept(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(first));
    bool flags_ended = false;
    for (std::size_t i = first; i < words.size(); ++i) {
        std::string& word = words[i];
        flags_ended = flags_ended || word == "--";
        if (flags_ended || !word.starts_with("--")) {
            if (word != "--") positionals.push_back(word);
            kept.push_back(word);
            continue;
        }
        const bool has_prefix = drop_needless_prefix(word);
        const std::size_t equals = word.find('=');
        const std::string flag = word.substr(0, equals);
        const FlagKind kind =
            !has_prefix && yields_to_a_column(flag.substr(2)) ? FlagKind::not_an_option : kind_of(flag);
        const bool value_follows =
            equals == std::string::npos && kind != FlagKind::toggle && i + 1 < words.size();
        if (kind != FlagKind::not_an_option) {
            if (!has_prefix) options_used.push_back(flag.substr(2));
            kept.push_back(word);
            if (value_follows) kept.push_back(words[++i]);
            continue;
        }
        const std::string name = flag.substr(2);
        const bool is_like_option = kind_of(as_option(name)) != FlagKind::not_an_option;
        if (!value_follows && equals == std::string::npos) {
            throw usage_error("{} is no option of predict, and as a column it needs a value{}",
                              printable(flag),
                              did_you_mean(is_like_option ? as_option(name) : flag, options));
        }
        if (is_like_option) like_options.push_back(name);
        values.emplace_back(name, value_follows ? words[++i] : word.substr(equals + 1));
    }
    words = std::move(kept);
}

bool ColumnFlags::names_a_file() const {
    std::error_code unknown;
    return positionals.size() == 2 &&
           (positionals[1] == "-" || std::filesystem::exists(positionals[1], unknown));
}

void ColumnFlags::refuse_loose_words() const {
    if (positionals.size() < 2 || names_a_file()) return;
    const std::string& word = positionals[1];
    for (const auto& [name, value] : values) {
        if (value.starts_with("--"))
            throw usage_error("--{} has no value, since {} follows it; leave out a column that is unknown",
                              printable(name), printable(value));
    }
    if (const std::size_t equals = word.find('='); equals != std::string::npos)
        throw usage_error("{} is no file; give a column as --{}", in_quotes(word), printable(word));
    if (!values.empty() && !word.starts_with('-'))
        throw usage_error(
            "{} is neither a file nor a column's value; put quotes around a value that holds spaces, "
            "and give such a name as --set \"NAME=VALUE\"",
            in_quotes(word));
}

void ColumnFlags::refuse_ambiguity(std::span<const std::string> names) const {
    if (names_a_file() && values.empty()) return;

    for (const std::string& name : like_options) {
        if (!find_name(names, name))
            throw usage_error("the model has no column {}; did you mean {}?", in_quotes(name),
                              in_quotes(as_option(name)));
    }
    for (const std::string& option : options_used) {
        const auto column = find_name(names, option);
        const auto is_that_column = [&](const auto& value) {
            return find_name(names, value.first) == column;
        };
        if (!column || std::ranges::any_of(values, is_that_column)) continue;
        throw usage_error(
            "--{} is both an option of predict and a column of the model; give the column as --set {}=VALUE",
            option, printable(names[*column]));
    }
}

}  // namespace id3::cli

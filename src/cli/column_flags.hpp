// `predict` takes columns as flags: --Outlook Sunny. CLI11 cannot tell such a value from a positional
// argument, so they are lifted out of the command line before it is parsed.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace id3::cli {

enum class FlagKind { not_an_option, toggle, takes_value };

struct ColumnFlags {
    std::vector<std::pair<std::string, std::string>> values;
    std::vector<std::string> options_used;  // without their dashes
    std::vector<std::string> positionals;
    std::vector<std::string> like_options;  // columns that "--id3-" in front would make options

    // Removes the columns from `words`, from position `first` on. `kind_of` takes a flag with its dashes.
    void lift_from(std::vector<std::string>& words, std::size_t first, std::span<const std::string> options,
                   const std::function<FlagKind(const std::string&)>& kind_of);

    // Whether the model's name is followed by that of a file, and by nothing else.
    [[nodiscard]] bool names_a_file() const;

    // Throws if an option may have been meant as one of the model's columns, or a column as an option.
    void refuse_ambiguity(std::span<const std::string> names) const;

    // Throws if the words after the model's name look like a row, and not like a file.
    void refuse_loose_words() const;

private:
    [[nodiscard]] bool yields_to_a_column(const std::string& name) const;
};

}  // namespace id3::cli

#include "read/columns/column_choice.hpp"

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A command line splits its lists at commas, and so also splits a name that holds one.
std::vector<std::string> rejoined(std::span<const std::string> parts, std::span<const std::string> names) {
    std::vector<std::string> whole;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        std::string name = parts[i];
        std::size_t last = i;
        while (!find_name(names, name) && last + 1 < parts.size()) name += "," + parts[++last];
        if (find_name(names, name)) i = last;
        whole.push_back(i == last ? name : parts[i]);
    }
    return whole;
}

}  // namespace

ColumnChoice choose_columns(const Preview& preview, const TableOptions& options) {
    const std::vector<std::string> names = preview.names();
    const auto position_of = [&](const std::string& name, std::string_view flag) {
        if (const auto position = find_name(names, name)) return *position;
        throw usage_error("{}: {} has no column {}{}", flag, preview.file_name, in_quotes(name),
                          name_hint(names, name));
    };
    const auto marked = [&](const std::vector<std::string>& lists, std::string_view flag) {
        std::vector<bool> marks(names.size());
        for (const std::string& name : rejoined(lists, names)) marks[position_of(name, flag)] = true;
        return marks;
    };
    const std::size_t target = options.target ? position_of(*options.target, "-t") : names.size() - 1;
    const std::vector<bool> ignored = marked(options.ignore, "--ignore");
    const std::vector<bool> categorical = marked(options.categorical, "--categorical");
    if (ignored[target]) {
        throw usage_error("--ignore: {} is the target; name another target with -t",
                          in_quotes(names[target]));
    }
    if (categorical[target] && options.task == Task::regression) {
        throw usage_error("--categorical: {} is the target, which must be numeric", in_quotes(names[target]));
    }

    ColumnChoice choice{.target_is_categorical = categorical[target]};
    for (std::size_t position = 0; position < names.size(); ++position) {
        if (ignored[position] && categorical[position])
            throw usage_error("{} is in both --ignore and --categorical; take it out of one",
                              in_quotes(names[position]));
        if (position != target && !ignored[position])
            choice.requests.push_back({position, categorical[position]});
    }
    choice.requests.push_back({target, options.task == Task::classification});
    return choice;
}

}  // namespace id3

#include "read/infer/target.hpp"

#include "read/batch/text_values.hpp"
#include "table/column_names.hpp"
#include "table/limits.hpp"
#include "table/number_patterns.hpp"
#include "text/number.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Beside EU or APAC, NA is a region, and beside Ca, Na is sodium.
bool is_like_na(std::string_view value) {
    const bool is_short =
        value.size() == 2 && value.front() >= 'A' && value.front() <= 'Z' && is_ascii_letter(value.back());
    return (is_short && value != "No" && value != "Ja" && value != "Si") || value == "APAC" ||
           value == "EMEA";
}

void check_classes(const ProfiledColumn& target, const ColumnChoice& choice, const SourceSchema& source,
                   const Feedback& feedback) {
    const std::string& column = source.header[target.request.position].name;
    const bool is_declared = choice.target_is_categorical;
    const ColumnProfile& profile = target.profile;
    const std::string name = in_quotes(column);
    if (profile.is_continuous(column) && !is_declared) {
        throw data_error(
            "{}: the target {} is a number with {}; predict it with {}, name another target with {}, or "
            "take its values as classes with {}",
            source.name, name, count_of(profile.values, "value"), option::regression, option::target,
            option::categorical);
    }
    if (profile.values > limits::classes) {
        throw data_error("{}: the target {} has {}, and the limit is {}; name another target with {}",
                         source.name, name, count_of(profile.values, "class"), with_commas(limits::classes),
                         option::target);
    }
    if (profile.is_identifier() && profile.values > few_values && !is_declared) {
        feedback.warn({Note::Code::column_type, column},
                      "{}: the target {} has {} in {}; if it is the wrong column, name another with {}",
                      source.name, name, count_of(profile.values, "class"), count_of(profile.filled, "row"),
                      option::target);
    }
    if (profile.is_numeric() && profile.values > few_values && choice.may_switch_to_regression &&
        !is_declared) {
        feedback.note({Note::Code::column_type, column},
                      "{}: the {} in the target {} are taken as classes; {} predicts a number", source.name,
                      count_of(profile.values, "whole number"), name, option::mean_leaves);
    }
}

void check_amounts(const ProfiledColumn& target, const SourceSchema& source) {
    if (target.is_numeric()) return;
    const std::string& column = source.header[target.request.position].name;
    if (target.profile.is_numeric()) {
        throw data_error("{}: the target {} is not declared numeric; {} reads it as numbers", source.name,
                         in_quotes(column), option::numeric);
    }
    const DistinctValue* word = target.profile.first_word;
    throw data_error(
        "{}: the target {} is text{}, and regression needs numbers; skip such cells with {}, name "
        "another target with {}, or classify it with {}",
        source.name, in_quotes(column),
        word == nullptr ? ""
                        : fmt::format(" ({} on line {})", in_quotes(word->value), word->cells.first_line),
        option::numeric, option::target, option::classification);
}

}  // namespace

std::vector<std::string> unavailable_classes(const ProfiledColumn& target, const SourceSchema& source) {
    std::vector<std::string> unavailable;
    std::vector<std::string_view> classes;
    for (const auto& [value, cells] : target.raw->dictionary) {
        if (means_not_available(value)) {
            unavailable.push_back(value);
        } else {
            classes.push_back(value);
        }
    }
    const bool is_declared =
        target.request.is_stated || source.header[target.request.position].type == Declared::categories;
    const auto is_a_class = [&](const std::string& value) {
        if (value.starts_with('#')) return false;
        if (is_declared || classes.size() < 2) return true;
        if (!is_ascii_letter(value.front())) return std::ranges::count(classes, "+") > 0;
        return is_like_na(value) && std::ranges::any_of(classes, is_like_na) &&
               std::ranges::count(classes, "YES") == 0;
    };
    std::erase_if(unavailable, is_a_class);
    return unavailable;
}

void check_target(const ProfiledColumn& target, const ColumnChoice& choice, const SourceSchema& source,
                  const Feedback& feedback) {
    const std::string& name = source.header[target.request.position].name;
    // A pivot table has its count last, where it is taken for the target.
    if (!choice.target_is_named && !choice.weighting && target.profile.is_numeric() &&
        !target.profile.has_fraction && is_named_like_a_count(name))
        suggest_frequency(name, feedback);
    choice.task == Task::classification ? check_classes(target, choice, source, feedback)
                                        : check_amounts(target, source);
}

void refuse_gross_outlier(const Dataset& data, BatchSource& source, std::size_t position) {
    const std::optional<double> outlier = find_gross_outlier(data.cells);
    if (!outlier) return;
    // A table keeps no lines, so the source is read again as far as that cell.
    const ColumnInfo& target = data.schema.target;
    CellReader reader(target, target.notation.mark, data.schema.missing);
    Pass pass{{{position, ReadAs::text}}, data.schema.missing};
    pass.commit = [&](const Batch& batch) {
        for (const auto& [value, cells] : batch.columns.front().dictionary) {
            if (reader.number(value, cells) != *outlier) continue;
            throw data_error(
                "{}:{}: in the target {}, {} lies so far from the other numbers that it would decide the "
                "model; correct it, skip its row with {}, or keep it with {}",
                source.schema().name, batch.first_line + cells.first_line, in_quotes(target.name),
                in_quotes(value), option::missing, option::numeric);
        }
    };
    source.read(pass);
}

void suggest_frequency(std::string_view name, const Feedback& feedback) {
    feedback.note({Note::Code::weighting, std::string(name)},
                  "if {} says how many rows each row stands for, name it in {}", in_quotes(name),
                  option::frequency);
}

}  // namespace id3

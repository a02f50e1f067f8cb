#include "render/sql/sql_outputs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "render/sql/sql_sum.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Most engines would give one of the two columns for both names.
void refuse_twin_classes(std::span<const std::string> classes) {
    std::map<std::string, std::string_view> first_by_letters;
    for (const std::string& name : classes) {
        const auto [first, is_new] = first_by_letters.emplace(case_folded(name), name);
        if (is_new) continue;
        throw usage_error(
            "{}: the classes {} and {} differ only in letter case, and SQL would confuse their columns; "
            "rename one, and train again",
            option::sql_shares, in_quotes(first->second), in_quotes(name));
    }
}

SqlOutput rule_output(const Program& program) {
    return {"rule", [&](AnswerId answer, SqlRow&, std::string_view) {
                const auto number = program.shape.rule_number(answer);
                return number ? std::to_string(*number) : "NULL";
            }};
}

std::vector<SqlOutput> number_outputs(const Program& program, const SqlOptions& options,
                                      const SqlSyntax& syntax) {
    if (program.sum != nullptr && options.with_shares)
        throw usage_error("{} applies to the rules of a tree, and this is a linear model",
                          option::sql_shares);
    const auto estimate = [&](AnswerId answer, SqlRow& row, std::string_view margin) {
        return program.sum != nullptr ? sql_sum(*program.sum, row, margin)
                                      : sql_formula((*program.numbers)[answer].formula, syntax, row, margin);
    };
    std::vector<SqlOutput> outputs{{"predicted", estimate, program.sum != nullptr || program.has_term()}};
    if (options.with_shares) outputs.push_back(rule_output(program));
    return outputs;
}

std::vector<SqlOutput> class_outputs(const Program& program, const SqlOptions& options,
                                     const SqlSyntax& syntax) {
    const auto share = [&](ClassId label) {
        return [&program, &syntax, label](AnswerId answer, SqlRow&, std::string_view) {
            return syntax.result(program.classes->share(answer, label));
        };
    };
    std::vector<SqlOutput> outputs{{"predicted", [&](AnswerId answer, SqlRow&, std::string_view) {
                                        return syntax.literal(program.class_name(answer));
                                    }}};
    if (options.with_shares) outputs.push_back(rule_output(program));
    if (const auto positive = program.classes->aim().positive)
        outputs.push_back({"probability", share(*positive)});
    const std::vector<std::string>& classes = program.schema.target.values;
    if (options.with_shares) refuse_twin_classes(classes);
    for (ClassId label = 0; options.with_shares && label < classes.size(); ++label)
        outputs.push_back({.name = "share_" + classes[label], .value = share(label), .is_share = true});
    return outputs;
}

// The table to score is likely to have the columns of the training file, whose names are therefore taken.
void avoid_taken_names(std::span<SqlOutput> outputs, const Schema& schema) {
    std::set<std::string> taken{case_folded(schema.target.name)};
    for (const ColumnInfo& column : schema.columns) taken.insert(case_folded(column.name));
    for (const std::string& name : schema.taken_names) taken.insert(case_folded(name));
    if (schema.weighting) taken.insert(case_folded(schema.weighting->column));
    const auto is_taken = [&](const SqlOutput& output) { return taken.contains(case_folded(output.name)); };
    while (std::ranges::any_of(outputs, is_taken)) {
        for (SqlOutput& output : outputs) output.name.insert(0, "id3_");
    }
}

}  // namespace

std::vector<SqlOutput> sql_outputs(const Program& program, const SqlOptions& options,
                                   const SqlSyntax& syntax) {
    std::vector<SqlOutput> outputs = program.classes != nullptr ? class_outputs(program, options, syntax)
                                                                : number_outputs(program, options, syntax);
    for (SqlOutput& output : outputs) output.name.insert(0, options.prefix);
    avoid_taken_names(outputs, program.schema);
    for (SqlOutput& output : outputs) {
        if (!needs_no_quotes(output.name)) output.name = syntax.identifier(output.name);
    }
    return outputs;
}

}  // namespace id3

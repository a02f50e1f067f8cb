#include "render/sql/sql_outputs.hpp"

#include <map>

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
        return program.sum != nullptr ? sql_sum(*program.sum, syntax, row, margin)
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
        outputs.push_back({"share_" + classes[label], share(label)});
    return outputs;
}

// A column that the statement reads must be in the table, and its name is therefore taken.
void avoid_names_read(std::span<SqlOutput> outputs, const Program& program) {
    std::set<std::string_view> read;
    for (const ColumnId column : program.columns) read.insert(program.schema.columns[column].name);
    while (
        std::ranges::any_of(outputs, [&](const SqlOutput& output) { return read.contains(output.name); })) {
        for (SqlOutput& output : outputs) output.name.insert(0, "id3_");
    }
}

}  // namespace

std::vector<SqlOutput> sql_outputs(const Program& program, const SqlOptions& options,
                                   const SqlSyntax& syntax) {
    std::vector<SqlOutput> outputs = program.classes != nullptr ? class_outputs(program, options, syntax)
                                                                : number_outputs(program, options, syntax);
    avoid_names_read(outputs, program);
    for (SqlOutput& output : outputs) {
        if (!needs_no_quotes(output.name)) output.name = syntax.identifier(output.name);
    }
    return outputs;
}

}  // namespace id3

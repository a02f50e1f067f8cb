#include "render/code/c.hpp"

#include <fmt/ranges.h>

#include "render/code/c_dates.hpp"
#include "render/code/c_row.hpp"
#include "render/code/function_body.hpp"
#include "render/code/source_code.hpp"
#include "table/date_parts.hpp"

namespace id3 {
namespace {

// A classifier's exported functions all call this one, which returns an index into ID3_ANSWERS.
constexpr CFunction c_decide_class{"static long id3_decide(const struct id3_row *row)", "ID3_UNREADABLE"};

// The function that tells how an answer came about.
struct CBasis {
    std::string_view name;
    std::string_view type;
    std::string_view meaning;
    std::string_view if_unreadable;
};

CBasis c_basis_of(const RuleSet& model) {
    if (model.shape.is_card()) return {"points", "double", "The total of the points.", "(double)NAN"};
    return {"rule", "long", "The number of the rule that answers, or 0 for a fallback.", "-1"};
}

// Lets the other functions follow a renamed id3_predict. `more` are the lines that do so for further ones.
void write_c_renames(Output& out, const CBasis& basis, std::string_view more) {
    out.print(
        R"(// Where id3_predict is renamed, so that two models can be linked, the other functions follow it.
#ifdef id3_predict
#define ID3_PASTE(name, ending) name##ending
#define ID3_JOIN(name, ending) ID3_PASTE(name, ending)
#define id3_predict_{0} ID3_JOIN(id3_predict, _{0})
{1}#endif

)",
        basis.name, more);
}

std::string c_declaration_of(const CBasis& basis) {
    return fmt::format("// {}\n{} id3_predict_{}(const struct id3_row *row);\n", basis.meaning, basis.type,
                       basis.name);
}

void write_c_class_declarations(Output& out, const RuleSet& model) {
    write_c_renames(out, c_basis_of(model), R"(#define id3_predict_shares ID3_JOIN(id3_predict, _shares)
#define id3_class_name ID3_JOIN(id3_predict, _class_name)
)");
    out.print(R"(#define ID3_CLASS_COUNT {}

const char *id3_predict(const struct id3_row *row);

{}
// Writes ID3_CLASS_COUNT shares, in the order of id3_class_name.
void id3_predict_shares(const struct id3_row *row, double *shares);

// Counted from 0, and NULL past the last.
const char *id3_class_name(long index);

)",
              model.schema.target.values.size(), c_declaration_of(c_basis_of(model)));
}

void write_c_class_tables(Output& out, const RuleSet& model) {
    const Answers& answers = model.answers;
    out.write("static const char *const ID3_CLASSES[] = {\n");
    for (const std::string& name : model.schema.target.values) out.print("    {},\n", c_string(name));

    out.write(R"(    NULL,
};

// A line for each answer, with the classes that have a share in it.
static const struct id3_share {
    long label;
    double share;
} ID3_SHARES[] = {
)");
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        out.write("   ");
        for (const auto& [label, share] : answers.shares(answer))
            out.print(" {{{}, {}}},", label, double_literal(share));
        out.write("\n");
    }

    const CBasis basis = c_basis_of(model);
    out.print(R"(}};

static const struct id3_answer {{
    long label;
    {} {};
    long first_share, shares;
}} ID3_ANSWERS[] = {{
)",
              basis.type, basis.name);
    std::size_t first_share = 0;
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        const std::size_t shares = answers.shares(answer).size();
        out.print(
            "    {{{}, {}, {}, {}}},\n", answers.label(answer),
            format_number(answer == overall_answer && model.curve ? 0 : basis_of(model, answer).value_or(0)),
            first_share, shares);
        first_share += shares;
    }
    if (!reads_dates(model.schema, model.used_columns())) return out.write("};\n\n");
    out.print("    {{ID3_CLASS_COUNT, {}, 0, 0}},\n}};\n#define ID3_UNREADABLE {}\n\n", basis.if_unreadable,
              answers.size());
}

void write_c_class_functions(Output& out, const CBasis& basis) {
    out.print(R"(
const char *id3_predict(const struct id3_row *row) {{
    return ID3_CLASSES[ID3_ANSWERS[id3_decide(row)].label];
}}

{0} id3_predict_{1}(const struct id3_row *row) {{
    return ID3_ANSWERS[id3_decide(row)].{1};
}}
)",
              basis.type, basis.name);
    out.write(R"(
void id3_predict_shares(const struct id3_row *row, double *shares) {
    const struct id3_answer *answer = &ID3_ANSWERS[id3_decide(row)];
    const struct id3_share *own = &ID3_SHARES[answer->first_share];
    for (long i = 0; i < ID3_CLASS_COUNT; ++i) shares[i] = 0;
    for (long i = 0; i < answer->shares; ++i) shares[own[i].label] = own[i].share;
}

const char *id3_class_name(long index) {
    return index >= 0 && index < ID3_CLASS_COUNT ? ID3_CLASSES[index] : NULL;
}
)");
}

// A regression tree's exported functions both call this one, which returns the estimate and its rule.
constexpr CFunction c_decide_number{"static struct id3_answer id3_decide(const struct id3_row *row)",
                                    "ID3_UNREADABLE"};

void write_c_number_declarations(Output& out, const RuleSet& model) {
    write_c_renames(out, c_basis_of(model), "");
    out.print("double id3_predict(const struct id3_row *row);\n\n{}\n", c_declaration_of(c_basis_of(model)));
    out.write(R"(struct id3_answer {
    double number;
    long rule;
};

)");
    if (reads_dates(model.schema, model.used_columns()))
        out.write("static const struct id3_answer ID3_UNREADABLE = {(double)NAN, -1};\n\n");
}

// Writes the functions that the nested ifs call. Their names are in capitals, so that they cannot clash with
// a column's variable.
void write_c_number_helpers(Output& out, const RuleSet& model) {
    out.write(R"(static struct id3_answer ID3_ANSWER(double number, long rule) {
    const struct id3_answer answer = {number, rule};
    return answer;
}

)");
    if (!has_term(model)) return;
    out.write(R"(static double ID3_WITHIN(double least, double most, double sum) {
    return sum > most ? most : sum > least ? sum : least;
}

)");
    if (!has_term(model, Term::Kind::power)) return;
    out.write(R"(static double ID3_OR(double cell, double stand_in) {
    return isnan(cell) ? stand_in : cell;
}

)");
}

void write_c_means(Output& out, const RuleSet& model) {
    out.write("static const struct id3_answer ID3_ANSWERS[] = {\n");
    for (AnswerId answer = 0; answer < model.answers.size(); ++answer) {
        out.print("    {{{}, {}}},\n", double_literal(model.answers.formula(answer).intercept),
                  model.shape.rule_number(answer).value_or(0));
    }
    out.write("};\n\n");
}

void write_c_number_functions(Output& out) {
    out.write(R"(
double id3_predict(const struct id3_row *row) {
    return id3_decide(row).number;
}

long id3_predict_rule(const struct id3_row *row) {
    return id3_decide(row).rule;
}
)");
}

std::string c_test(const ColumnInfo& column, const std::string& variable, const Condition& condition) {
    if (column.is_numeric()) {
        const std::string is_missing = fmt::format("isnan({})", variable);
        return number_test(condition, {variable, is_missing, "!" + is_missing, "&&", "||",
                                       column.is(DatePart::moment) ? c_moment : double_literal});
    }
    const CategoryTest set = category_test_of(column, condition);
    std::vector<std::string> comparisons;
    const auto compare = [&](std::string_view value) {
        comparisons.push_back(fmt::format("{}is({}, {})", set.inside ? "" : "!", variable, value));
    };
    for (const std::string& value : set.values) compare(c_string(value));
    if (set.holds_missing) compare("MISSING");
    return fmt::format("{}", fmt::join(comparisons, set.inside ? " || " : " && "));
}

std::string c_return(const RuleSet& model, AnswerId answer) {
    return fmt::format("return {};  // {}: {}", answer, answer_note(model.shape.rule_number(answer)),
                       c_string(model.class_name(answer)));
}

constexpr Language c_language{.return_class = c_return,
                              .test = c_test,
                              .both = " && ",
                              .either = " || ",
                              .open_if = "if ({0}) {{",
                              .close_if = "}",
                              .short_if = "if ({0}) {1}",
                              .end_of_statement = ";",
                              .comment = "//",
                              .number_type = "double ",
                              .or_zero = "isnan({0}) ? 0.0 : {1}",
                              .leave_unused = "(void){0};",
                              .return_answer = "return (long)({0})",
                              .return_number = "return ID3_ANSWER({0}, {1})",
                              .no_rule = "0",
                              .or_imputed = "ID3_OR({0}, {1})",
                              .within = "ID3_WITHIN({0}, {1},{2})"};

// One list of all the columns' categories, in the order of the variables.
void write_categories(Output& out, const Schema& schema, const CRow& row) {
    out.write("static const char *const values[] = {\n");
    for (const auto& variable : row.variables()) {
        for (const std::string& value : schema.columns[variable.first].values)
            out.print("    {},\n", c_string(value));
    }
    out.write(R"(};

// Where the cell is among `count` values from `first` on; `count` if it is not there.
static double position(const char *cell, long first, long count) {
    long i = 0;
    if (is(cell, MISSING)) return (double)NAN;
    while (i < count && !is(cell, values[first + i])) ++i;
    return (double)i;
}

)");
}

void write_c_steps(Output& out, const JumpTable& table) {
    out.write(
        R"(// Each step compares a cell with a limit, and names the next step or, if negative, an answer.
static const struct step {
    long cell;
    double limit;
    long if_up_to, if_above, if_missing;
} steps[] = {
)");
    for (const Step& step : table.steps) {
        out.print("    {{{}, {}, {}, {}, {}}},\n", step.cell, double_literal(step.limit), step.if_up_to,
                  step.if_above, step.if_missing);
    }
    out.print(R"(}};

static long run(const double *cells) {{
    long next = {};
    while (next >= 0) {{
        const struct step *step = &steps[next];
        const double cell = cells[step->cell];
        next = isnan(cell) ? step->if_missing : cell <= step->limit ? step->if_up_to : step->if_above;
    }}
    return -1 - next;
}}

)",
              table.start);
}

void write_as_table(Output& out, const RuleSet& model, const CRow& row, const CFunction& function,
                    std::string_view result) {
    if (has_categories(model.schema, row.variables())) write_categories(out, model.schema, row);
    write_c_steps(out, jump_table_of(model.shape.tree()));

    row.begin_function(out, function);
    out.write("    const double cells[] = {\n");
    std::size_t first_value = 0;
    for (const auto& [column, name] : row.variables()) {
        const ColumnInfo& info = model.schema.columns[column];
        out.print("        {},\n", info.is_numeric() ? name
                                                     : fmt::format("position({}, {}, {})", name, first_value,
                                                                   info.values.size()));
        first_value += info.values.size();
    }
    out.print("    }};\n    return {};\n}}\n", result);
}

void write_as_ifs(Output& out, const RuleSet& model, const CRow& row, const CFunction& function) {
    row.begin_function(out, function);
    write_function_body(out, model, row.variables(), c_language);
    out.write("}\n");
}

// An equation, or a scorecard whose total is the estimate.
void write_c_sum(Output& out, const RuleSet& model, const CRow& row) {
    constexpr CFunction predict{"double id3_predict(const struct id3_row *row)", "(double)NAN"};
    const bool has_points = model.shape.is_card();
    if (has_points) write_c_renames(out, c_basis_of(model), "");
    out.print("{};\n\n{}", predict.head, has_points ? c_declaration_of(c_basis_of(model)) + "\n" : "");
    row.write_readers(out);
    write_as_ifs(out, model, row, predict);
    if (has_points)
        out.write(
            "\ndouble id3_predict_points(const struct id3_row *row) {\n    return id3_predict(row);\n}\n");
}

void write_c_classifier(Output& out, const RuleSet& model, const CRow& row) {
    write_c_class_declarations(out, model);
    write_c_class_tables(out, model);
    row.write_readers(out);
    fits_nested_ifs(model) ? write_as_ifs(out, model, row, c_decide_class)
                           : write_as_table(out, model, row, c_decide_class, "run(cells)");
    write_c_class_functions(out, c_basis_of(model));
}

void write_c_regression_tree(Output& out, const RuleSet& model, const CRow& row) {
    write_c_number_declarations(out, model);
    row.write_readers(out);
    if (fits_nested_ifs(model)) {
        write_c_number_helpers(out, model);
        write_as_ifs(out, model, row, c_decide_number);
    } else {
        write_c_means(out, model);
        write_as_table(out, model, row, c_decide_number, "ID3_ANSWERS[run(cells)]");
    }
    write_c_number_functions(out);
}

}  // namespace

void write_c(Output& out, const RuleSet& model) {
    const CRow row(model.schema, model.used_columns());
    out.print("// Predicts {} with {}, written by id3.\n\n", c_string(model.schema.target.name),
              describe_kind(model));
    row.write_declarations(out);
    if (model.has_classes()) return write_c_classifier(out, model, row);
    model.is_sum() ? write_c_sum(out, model, row) : write_c_regression_tree(out, model, row);
}

}  // namespace id3

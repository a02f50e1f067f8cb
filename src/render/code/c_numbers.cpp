#include "render/code/c_numbers.hpp"

#include "render/code/c_answers.hpp"
#include "render/code/source_code.hpp"
#include "table/date_parts.hpp"

namespace id3 {

void write_c_number_declarations(Output& out, const Program& program) {
    write_c_renames(out, "");
    out.write(R"(double id3_predict(const struct id3_row *row);

// The number of the rule that answers, or 0 for a fallback.
long id3_predict_rule(const struct id3_row *row);

struct id3_answer {
    double number;
    long rule;
};

)");
    if (reads_dates(program.schema, program.columns))
        out.write("static const struct id3_answer ID3_UNREADABLE = {(double)NAN, -1};\n\n");
}

// Their names are in capitals, which no column's variable is.
void write_c_number_helpers(Output& out, const Program& program) {
    out.write(R"(static struct id3_answer ID3_ANSWER(double number, long rule) {
    const struct id3_answer answer = {number, rule};
    return answer;
}

)");
    if (!program.has_term()) return;
    out.write(R"(static double ID3_WITHIN(double least, double most, double sum) {
    return sum > most ? most : sum > least ? sum : least;
}

)");
    if (!program.has_term(Term::Kind::power)) return;
    out.write(R"(static double ID3_OR(double cell, double stand_in) {
    return isnan(cell) ? stand_in : cell;
}

)");
}

void write_c_means(Output& out, const Program& program) {
    out.write("static const struct id3_answer ID3_ANSWERS[] = {\n");
    for (AnswerId answer = 0; answer < program.numbers->size(); ++answer) {
        out.print("    {{{}, {}}},\n", double_literal((*program.numbers)[answer].formula.intercept),
                  program.shape.rule_number(answer).value_or(0));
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

}  // namespace id3

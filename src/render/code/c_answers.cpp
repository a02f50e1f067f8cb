#include "render/code/c_answers.hpp"

#include "table/date_parts.hpp"

namespace id3 {

void write_c_renames(Output& out, std::string_view more) {
    out.print(
        R"(// Where id3_predict is renamed, so that two models can be linked, the other functions follow it.
#ifdef id3_predict
#define ID3_PASTE(name, ending) name##ending
#define ID3_JOIN(name, ending) ID3_PASTE(name, ending)
#define id3_predict_rule ID3_JOIN(id3_predict, _rule)
{}#endif

)",
        more);
}

void write_c_prototypes(Output& out, const Program& program) {
    write_c_renames(out, R"(#define id3_predict_shares ID3_JOIN(id3_predict, _shares)
#define id3_class_name ID3_JOIN(id3_predict, _class_name)
)");
    out.print(R"(#define ID3_CLASS_COUNT {}

const char *id3_predict(const struct id3_row *row);

// The number of the rule that answers, or 0 for a fallback.
long id3_predict_rule(const struct id3_row *row);

// Writes ID3_CLASS_COUNT shares, in the order of id3_class_name.
void id3_predict_shares(const struct id3_row *row, double *shares);

// Counted from 0, and NULL past the last.
const char *id3_class_name(long index);

)",
              program.schema.target.values.size());
}

void write_c_answers(Output& out, const Program& program) {
    const ClassAnswers& answers = *program.classes;
    out.write("static const char *const ID3_CLASSES[] = {\n");
    for (const std::string& name : program.schema.target.values) out.print("    {},\n", c_string(name));

    out.write(R"(    NULL,
};

// A line for each answer, with the classes that its training rows had.
static const struct id3_share {
    long label;
    double share;
} ID3_SHARES[] = {
)");
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        out.write("   ");
        for (const ClassCount& count : answers.counts(answer))
            out.print(" {{{}, {}}},", count.label, double_literal(answers.share(answer, count.label)));
        out.write("\n");
    }

    out.write(R"(};

static const struct id3_answer {
    long label, rule, first_share, shares;
} ID3_ANSWERS[] = {
)");
    std::size_t first_share = 0;
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        const std::size_t shares = answers.counts(answer).size();
        out.print("    {{{}, {}, {}, {}}},\n", answers.label(answer),
                  program.shape.rule_number(answer).value_or(0), first_share, shares);
        first_share += shares;
    }
    if (!reads_dates(program.schema, program.columns)) return out.write("};\n\n");
    out.print("    {{ID3_CLASS_COUNT, -1, 0, 0}},\n}};\n#define ID3_UNREADABLE {}\n\n", answers.size());
}

void write_c_functions(Output& out) {
    out.write(R"(
const char *id3_predict(const struct id3_row *row) {
    return ID3_CLASSES[ID3_ANSWERS[id3_decide(row)].label];
}

long id3_predict_rule(const struct id3_row *row) {
    return ID3_ANSWERS[id3_decide(row)].rule;
}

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

}  // namespace id3

#include "render/code/python_answers.hpp"

#include <fmt/ranges.h>

#include "render/code/python_syntax.hpp"

namespace id3 {
namespace {

void write_class_names(Output& out, const Program& program) {
    out.write("_CLASSES = [\n");
    for (const std::string& name : program.schema.target.values) out.print("    {},\n", python_string(name));
    out.write("]\n\n\n");
}

void write_class_table(Output& out, const Program& program) {
    const ClassAnswers& answers = *program.classes;
    out.write(
        "# Each answer's class and rule, then each class that its training rows had, with its "
        "share.\n_ANSWERS = \"\"\"\\\n");
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        out.print("{} {}", answers.label(answer), program.shape.rule_number(answer).value_or(0));
        for (const ClassCount& count : answers.counts(answer))
            out.print(" {} {}", count.label, format_number(answers.share(answer, count.label)));
        out.write("\n");
    }
    out.write("\"\"\".splitlines()\n\n");
}

constexpr PythonAnswers python_classes{
    .type = "str",
    .decided_type = "tuple[str, int | None, dict[str, float]]",
    .decided = "The class, the rule's number, and the shares of the classes that its training rows had.",
    .from_table = R"(    label, rule, *pairs = _ANSWERS[-1 - step].split()
    shares = {_CLASSES[int(each)]: float(share) for each, share in zip(pairs[::2], pairs[1::2])}
    return _CLASSES[int(label)], int(rule) or None, shares
)",
    .more_functions = R"(

def predict_shares(row: Any) -> dict[str, float]:
    """Each class's share of the training rows behind the answer."""
    return {**dict.fromkeys(_CLASSES, 0.0), **_decide(row)[2]}
)",
    .write_declarations = write_class_names,
    .write_table = write_class_table};

void write_formula_helpers(Output& out, const Program& program) {
    if (!program.has_term()) return;
    out.write(R"(def _within(least: float, most: float, total: float) -> float:
    return most if total > most else total if total > least else least


)");
    if (!program.has_term(Term::Kind::power)) return;
    out.write(R"(def _or(cell: float, stand_in: float) -> float:
    return stand_in if math.isnan(cell) else cell


)");
}

void write_mean_table(Output& out, const Program& program) {
    out.write("# Each answer's number and rule.\n_ANSWERS = \"\"\"\\\n");
    for (AnswerId answer = 0; answer < program.numbers->size(); ++answer) {
        out.print("{} {}\n", format_number((*program.numbers)[answer].formula.intercept),
                  program.shape.rule_number(answer).value_or(0));
    }
    out.write("\"\"\".splitlines()\n\n");
}

constexpr PythonAnswers python_numbers{.type = "float",
                                       .decided_type = "tuple[float, int | None]",
                                       .decided = "The estimate, and the rule's number.",
                                       .from_table = R"(    number, rule = _ANSWERS[-1 - step].split()
    return float(number), int(rule) or None
)",
                                       .more_functions = "",
                                       .write_declarations = write_formula_helpers,
                                       .write_table = write_mean_table};

}  // namespace

PythonAnswers python_answers_of(const Program& program) {
    return program.classes != nullptr ? python_classes : python_numbers;
}

std::string python_class_return(const Program& program, AnswerId answer) {
    std::vector<std::string> shares;
    for (const ClassCount& count : program.classes->counts(answer)) {
        shares.push_back(fmt::format("{}: {}", python_string(program.schema.target.values[count.label]),
                                     double_literal(program.classes->share(answer, count.label))));
    }
    const auto rule = program.shape.rule_number(answer);
    return fmt::format("return {}, {}, {{{}}}  # {}", python_string(program.class_name(answer)),
                       rule ? std::to_string(*rule) : "None", fmt::join(shares, ", "), program.note(answer));
}

}  // namespace id3

// Least squares against the certified values of two of NIST's Statistical Reference Datasets, which are in
// the public domain. data/README.md gives the sources.
#include <cmath>
#include <id3/id3.hpp>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

struct NistParameter {
    double estimate;
    double std_error;
};

// The intercept comes first, as in NIST's B0, B1 and so on.
std::vector<NistParameter> fit_nist_problem(const std::string& file, std::size_t degree) {
    const Table rows =
        read_table(source_path("tests/learn/nist/" + file), {.target = "y", .task = Task::regression});
    const Rules equation = rules_of(fit_equation(rows, {.degree = degree}).model());
    const Rule::Formula formula = equation.rules.at(0).formula.value_or(Rule::Formula{});
    std::vector<NistParameter> fitted{{formula.intercept, formula.intercept_error.value_or(0)}};
    for (const Rule::Term& term : formula.terms)
        fitted.push_back({term.coefficient, term.std_error.value_or(0)});
    return fitted;
}

// The log relative error, which is the usual count of correct significant digits.
double log_relative_error(double found, double certified) {
    return -std::log10(std::abs((found - certified) / certified));
}

void check_certified_digits(const std::vector<NistParameter>& fitted,
                            const std::vector<NistParameter>& certified) {
    REQUIRE(fitted.size() == certified.size());
    for (std::size_t parameter = 0; parameter < certified.size(); ++parameter) {
        CAPTURE(parameter);
        CHECK(log_relative_error(fitted[parameter].estimate, certified[parameter].estimate) >= 14);
        CHECK(log_relative_error(fitted[parameter].std_error, certified[parameter].std_error) >= 13);
    }
}

}  // namespace

TEST_CASE("Longley's collinear columns give NIST's coefficients to 14 digits, and its errors to 13") {
    const std::vector<NistParameter> certified{
        {-3482258.63459582, 890420.383607373},
        {15.0618722713733, 84.9149257747669},
        {-0.358191792925910E-01, 0.334910077722432E-01},
        {-2.02022980381683, 0.488399681651699},
        {-1.03322686717359, 0.214274163161675},
        {-0.511041056535807E-01, 0.226073200069370},
        {1829.15146461355, 455.478499142212},
    };
    check_certified_digits(fit_nist_problem("longley.csv", 1), certified);
}

TEST_CASE("Filip's polynomial of degree 10 gives NIST's coefficients to 14 digits, and its errors to 13") {
    const std::vector<NistParameter> certified{
        {-1467.48961422980, 298.084530995537},           {-2772.17959193342, 559.779865474950},
        {-2316.37108160893, 466.477572127796},           {-1127.97394098372, 227.204274477751},
        {-354.478233703349, 71.6478660875927},           {-75.1242017393757, 15.2897178747400},
        {-10.8753180355343, 2.23691159816033},           {-1.06221498588947, 0.221624321934227},
        {-0.670191154593408E-01, 0.142363763154724E-01}, {-0.246781078275479E-02, 0.535617408889821E-03},
        {-0.402962525080404E-04, 0.896632837373868E-05},
    };
    check_certified_digits(fit_nist_problem("filip.csv", 10), certified);
}

}  // namespace id3::test

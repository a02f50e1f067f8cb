#include "support/catch.hpp"
#include "support/export_runners.hpp"

namespace id3::test {
namespace {

void check_details(const Details& found, const Details& expected) {
    REQUIRE(found.size() == expected.size());
    for (std::size_t row = 0; row < found.size(); ++row) REQUIRE(found[row] == expected[row]);
}

void check_totals(const Runnable& example, const Details& expected) {
    check_details(details_in_python(example), expected);
    check_details(details_in_c(example), expected);
    for (const CellsAs storage : {CellsAs::text, CellsAs::typed})
        check_details(details_in_sqlite(example, storage), expected);
}

TEST_CASE("every export of a scorecard gives predict's class, total and shares") {
    for (const ExportCase& example :
         {card_case(list_case(1, 60), 0), card_case(date_list_case(), 1), card_case(list_case(2, 1), 0)}) {
        INFO(example.name);
        for (const CellsAs storage : {CellsAs::text, CellsAs::typed})
            CHECK(run_in_sqlite(example, storage) == example.predictions);
        CHECK(run_in_python(example, CellsAs::doubles) == example.predictions);
        CHECK(run_in_c(example, "c++ -x c++ -std=c++11") == example.predictions);
        Details expected;
        for (const AnswerId answer : example.nodes) {
            const Answers& answers = example.model.answers;
            expected.push_back(
                {example.model.total_at(answer), answers.share(answer, 0), answers.share(answer, 1)});
        }
        check_totals(example, expected);
    }
}

TEST_CASE("every export of a scorecard for a number gives predict's total to the last digit") {
    for (const NumberCase& example :
         {number_card_case(list_case(3, 60), 2), number_card_case(date_list_case(), 0)}) {
        check_every_language(example);
        Details expected;
        for (const double estimate : example.estimates) expected.push_back({estimate});
        check_totals(example, expected);
    }
}

}  // namespace
}  // namespace id3::test

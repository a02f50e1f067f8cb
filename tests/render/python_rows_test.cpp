// What the Python export takes for a row and for a cell. tests/engines has the real pandas and NumPy.
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

constexpr std::string_view python_stand_ins = R"(
import csv, io, sqlite3, types
from decimal import Decimal
from fractions import Fraction
from model import predict

class Scalar:
    def __init__(self, text, number=None): self.text, self.number = text, number
    def __str__(self): return self.text
    def __float__(self): return self.number

class Series:
    ndim = 1
    def __init__(self, **cells): self.cells = cells
    def keys(self): return self.cells.keys()
    def __getitem__(self, name): return self.cells[name]
    def get(self, name): return self.cells.get(name)

class DataFrame(Series):
    ndim = 2

def answer(row):
    try:
        return predict(row)
    except (KeyError, TypeError) as error:
        return f"{type(error).__name__}: {error}"

def of_x(*cells):
    return [{"x": cell} for cell in cells]
)";

// The answers or errors, with a space between them, for a Python list of rows.
std::string python_answers(const std::string& training_rows, const std::string& rows,
                           const std::string& flags = "") {
    const Scratch scratch;
    scratch.write("rows.csv", table(training_rows));
    scratch.write("main.py", std::string(python_stand_ins) + "print(*map(answer, " + rows + "), end='')\n");
    const Run run = scratch.shell("id3 train rows.csv --quiet -o model.json " + flags +
                                  " > /dev/null 2>&1 && id3 show model.json --as python > model.py &&"
                                  " python3 -E -S -X utf8 -W error main.py");
    INFO(run.err);
    REQUIRE(run.status == 0);
    return run.out;
}

constexpr const char* colours =
    "x,unused,y / red,p,a / red,q,a / café,p,b / café,q,b / ,p,missing / ,q,missing"
    " / grey,p,else x2 / grey,q,else x2";

TEST_CASE("Python refuses many rows in place of one, and says what to pass") {
    const std::string row =
        GENERATE("DataFrame(x=['red'])", "[{'x': 'red'}]", "['red']", "('red',)", "'red'", "None");
    const std::string training_rows = GENERATE(as<std::string>{}, colours, "x,y / 4,ok");
    CHECK_THAT(python_answers(training_rows, "[" + row + "]"),
               has("TypeError: predict takes one row") && has("frame.apply(predict, axis=1)"));
}

TEST_CASE("Python refuses a column in place of a cell") {
    const std::string training_rows = GENERATE(as<std::string>{}, colours, "x,y / 1,a / 2,b");
    CHECK_THAT(python_answers(training_rows, "of_x(['red'])"), has("TypeError: a cell is one value"));
    CHECK_THAT(python_answers(training_rows, "of_x({0: 'red'})"), has("TypeError: a cell is one value"));
}

TEST_CASE("Python refuses a row with none of the model's columns, but not one with no cells") {
    CHECK_THAT(python_answers(colours, "[{'x;unused': 'red;p'}]"),
               has("KeyError") && has("['x;unused']") && has("['unused', 'x']"));
    CHECK(python_answers(colours, "[{}, {'unused': 'p'}, {'x': 'red', 'other': [], None: []}]") ==
          "missing missing a");
}

TEST_CASE("Python takes any mapping, a Series and a row of sqlite3") {
    CHECK(python_answers(colours, R"([types.MappingProxyType({'x': 'red'}), Series(x='red'),
        sqlite3.Row(sqlite3.connect(':memory:').execute('SELECT 1 AS x'), ('red',))])") == "a a a");
}

TEST_CASE("Python matches names as predict does") {
    CHECK(python_answers(colours, R"(csv.DictReader(io.StringIO('\ufeffx,unused\nred,p')))") == "a");
    CHECK(python_answers(colours, R"([{' x\xa0': 'red'}, {'X': 'red'}, {'X': 'red', 'x ': 'café'}])") ==
          "a a b");
    CHECK(python_answers("é,y / p,a / q,b x2", R"([{'E\u0301': 'p'}])") == "a");
    CHECK(python_answers("2024,y / p,a / q,b x2", "[{2024: 'p'}]", "--skip 0") == "a");
    CHECK_THAT(python_answers("age,y / p,a / q,b", "[{'Age': 'p', 'AGE': 'q'}]"), has("pass only one"));
    CHECK(python_answers("v,V,y / p,p,a / q,p,a / p,q,b x2 / q,q,b", "[{'v': 'p'}, {'v': 'q', 'V': 'p'}]") ==
          "b a");
}

TEST_CASE("Python matches values as predict does") {
    CHECK(python_answers(colours,
                         R"(of_x(' red\t', 'RED', b'red', 'cafe\u0301', 'CAFÉ', ' ? ', 'rod', 'nan'))") ==
          "a a a b b missing else else");
    CHECK(python_answers("x,y / ab,a / AB,b / c,else x2", "of_x('ab', 'AB', 'Ab')") == "a b else");
}

TEST_CASE("Python matches a category that is the same number, if there is only one") {
    const std::string codes = "x,y / 1,a / 10,a / 2.5,b / 2.50,c / 9007199254740993,d / 7,else x3";
    CHECK(python_answers(codes, "of_x(1, 1.0, '1.0', '+1e0', Decimal('1.00'), 2.5, '2.50')",
                         "--categorical x") == "a a a a a b c");
    CHECK(python_answers(codes, "of_x(9007199254740993, '2.500', 9007199254740992, '1_0', '١', True)",
                         "--categorical x") == "d else else else else else");
}

TEST_CASE("Python takes every kind of NaN for missing") {
    const std::string training_rows =
        GENERATE(as<std::string>{}, colours, "x,y / 1,a x3 / 2,b x3 / ,missing x2");
    CHECK(
        python_answers(training_rows, "of_x(Scalar('<NA>'), Scalar('NaT'), Scalar('nan'), Decimal('NaN'))") ==
        "missing missing missing missing");
}

TEST_CASE("Python reads a number as it would be written to a file") {
    CHECK(python_answers(
              "x,y / 0,a x3 / 0.2,b x3 / ,missing x2",
              R"(of_x(Scalar('0.1', 0.10000000149), Decimal('0.11'), Fraction(1, 5), '\ufeff0', 'nan'))") ==
          "a b b a missing");
}

TEST_CASE("Python takes a boolean, but not a text or a number, for the column's own word") {
    CHECK(python_answers("x,y / Yes,a / No,b / maybe,else x2", "of_x(True, Scalar('False'), 'True', 1)") ==
          "a b else else");
    CHECK(python_answers("x,y / True,a / true,b / FALSE,c / false,d x2 / ,e x3", "of_x(True, False)") ==
          "a d");
}

}  // namespace
}  // namespace id3::test

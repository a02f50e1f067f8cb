#include "render/report/linear_steps.hpp"

#include "render/words/linear_wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

using Vector = NormalEquations::Vector;
using Matrix = NormalEquations::Matrix;

constexpr int digits_of_sums = 12;  // a student's sums are exact
constexpr int digits_of_quotients = 8;

Vector theta_of(const Equation& fitted) {
    Vector theta;
    for (const Coefficient& coefficient : fitted.coefficients) theta.push_back(coefficient.estimate);
    return theta;
}

GridRow labelled(const std::string& label, const Vector& numbers, int digits) {
    GridRow row{label};
    for (const double number : numbers) row.push_back(significant(number, digits));
    return row;
}

class StepWriter {
public:
    StepWriter(Output& out, const Schema& schema, const Equation& fitted) : out_(out), fitted_(fitted) {
        for (const Term& term : fitted.design.terms) heading_.push_back(describe(schema, term));
    }

    void write_rows(const Matrix& x, const Vector& y, const Vector& w) {
        std::vector<GridRow> grid{heading_};
        grid.front().emplace_back("Y");
        if (!w.empty()) grid.front().emplace_back("W");
        for (std::size_t row = 0; row < x.size(); ++row) {
            grid.push_back(labelled(fmt::format("row {}", row + 1), x[row], digits_of_sums));
            grid.back().push_back(significant(y[row], digits_of_sums));
            if (!w.empty()) grid.back().push_back(significant(w[row], digits_of_sums));
        }
        if (x.size() == fitted_.rows) return write_step("X and Y", grid);
        write_step(fmt::format("X and Y, the first {} of {}", x.size(), count_of(fitted_.rows, "row")), grid);
    }

    void write_matrix(std::string_view title, const Matrix& matrix, int digits) {
        std::vector<GridRow> grid{heading_};
        for (std::size_t i = 0; i < matrix.size(); ++i)
            grid.push_back(labelled(heading_[i + 1], matrix[i], digits));
        write_step(title, grid);
    }

    void write_vector(std::string_view title, const Vector& vector, int digits) {
        std::vector<GridRow> grid;
        for (std::size_t i = 0; i < vector.size(); ++i)
            grid.push_back({heading_[i + 1], significant(vector[i], digits)});
        write_step(title, grid);
    }

private:
    void write_step(std::string_view title, const std::vector<GridRow>& grid) {
        out_.print("{}\n", title);
        write_grid(out_, grid, "lr", 2);
        out_.write("\n");
    }

    Output& out_;
    const Equation& fitted_;
    GridRow heading_{""};  // a corner, then the terms
};

}  // namespace

void write_steps(Output& out, const Schema& schema, const Equation& fitted,
                 const NormalEquations& equations) {
    StepWriter writer(out, schema, fitted);
    writer.write_rows(equations.x, equations.y, equations.w);
    const std::string_view xt = equations.w.empty() ? "Xᵀ" : "XᵀW";
    writer.write_matrix(fmt::format("{}X", xt), equations.xtx, digits_of_sums);
    writer.write_vector(fmt::format("{}Y", xt), equations.xty, digits_of_sums);
    writer.write_matrix(fmt::format("({}X)⁻¹", xt), equations.inverse, digits_of_quotients);
    writer.write_vector(fmt::format("θ = ({0}X)⁻¹{0}Y", xt), theta_of(fitted), digits_of_quotients);
}

void write_steps(JsonWriter& json, const Equation& fitted, const NormalEquations& equations) {
    json.object([&] {
        json.field("xtx", equations.xtx);
        json.field("xty", equations.xty);
        json.field("xtx_inverse", equations.inverse);
        json.field("theta", theta_of(fitted));
    });
}

}  // namespace id3

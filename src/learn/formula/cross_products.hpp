// The sums of products of a few variables, which is all that least squares needs to know of the rows.
#pragma once

#include <array>
#include <vector>

namespace id3 {

class CrossProducts {
public:
    explicit CrossProducts(std::size_t size) : size_(size), sums_(size * size) {}

    struct Row {
        const double* values;
        double weight;
    };

    // `row_at` gives the Row at each index below `count`.
    template <typename RowAt>
    void add_all(std::size_t count, const RowAt& row_at) {
        std::size_t i = 0;
        for (; i + 4 <= count; i += 4) add_four({row_at(i), row_at(i + 1), row_at(i + 2), row_at(i + 3)});
        for (; i < count; ++i) add(row_at(i));
    }

    CrossProducts& operator+=(const CrossProducts& more);
    CrossProducts& operator-=(const CrossProducts& less);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] double operator()(std::size_t a, std::size_t b) const { return sums_[place(a, b)]; }
    double& operator()(std::size_t a, std::size_t b) { return sums_[place(a, b)]; }

    // Regresses the later variables on this one, and leaves them the products of their residuals.
    void eliminate(std::size_t variable);

    // Goodnight's sweep brings a variable into the regression of all those that are not yet swept. Then
    // (swept, other) is a coefficient, (other, other) a product of residuals, and (swept, swept) is negative.
    // Sweeping it again takes it out.
    void sweep(std::size_t variable);

private:
    void add(Row row);
    void add_four(const std::array<Row, 4>& rows);

    [[nodiscard]] std::size_t place(std::size_t a, std::size_t b) const {
        return a < b ? a * size_ + b : b * size_ + a;
    }

    std::size_t size_;
    std::vector<double> sums_;  // only the upper triangle is used
};

}  // namespace id3

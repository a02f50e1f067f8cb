// The sums of products of a few variables, which is all that least squares needs to know of the rows.
#pragma once

#include <span>
#include <vector>

namespace id3 {

class CrossProducts {
public:
    explicit CrossProducts(std::size_t size) : size_(size), sums_(size * size) {}

    void add(std::span<const double> row, double weight);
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
    [[nodiscard]] std::size_t place(std::size_t a, std::size_t b) const {
        return a < b ? a * size_ + b : b * size_ + a;
    }

    std::size_t size_;
    std::vector<double> sums_;  // only the upper triangle is used
};

}  // namespace id3

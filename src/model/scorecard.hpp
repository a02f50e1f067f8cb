// A scorecard: every rule that fits adds its points to a base, and the total gives the answer.
#pragma once

#include "model/class_counts.hpp"
#include "model/tree.hpp"

namespace id3 {

// Each is a whole number of its last decimal place, such as 35 for 0.35. So they add up exactly as they do on
// paper, where doubles would give 0.1 + 0.2 = 0.30000000000000004.
struct Points {
    static constexpr int most_decimals = 300;

    double base = 0;
    std::vector<double> by_rule{};
    int decimals = 0;

    // What turns them into amounts: 100 for two decimals.
    [[nodiscard]] double divisor() const;

    // No total lies outside it, though not every total within it can occur.
    [[nodiscard]] Extent totals() const;

    // Whether every total is finite and, if there are decimals, has few enough digits for a double.
    [[nodiscard]] bool add_up_exactly() const;

    // Whether it has few enough totals to store an answer for each.
    [[nodiscard]] bool suits_classes(std::size_t classes) const;

    bool operator==(const Points&) const = default;
};

// It leads a row to the band in which its total lies. The overall answer comes before the bands. Totals are
// counted as Points are, except where they are called amounts.
class Scorecard {
public:
    // `cuts` ascend, and each is the highest total of a band.
    Scorecard(std::vector<Premise> premises, Points points, std::vector<double> cuts);

    // Each total is a band of its own, as in a model of classes.
    Scorecard(std::vector<Premise> premises, const Points& points);

    [[nodiscard]] AnswerId size() const { return static_cast<AnswerId>(cuts_.size() + 2); }
    [[nodiscard]] std::size_t rule_count() const { return premises_.size(); }
    [[nodiscard]] std::span<const Premise> premises() const { return premises_; }
    [[nodiscard]] std::vector<ColumnId> tested_columns() const { return columns_tested_by(premises_); }
    [[nodiscard]] const Points& points() const { return points_; }
    [[nodiscard]] const std::vector<double>& cuts() const { return cuts_; }

    [[nodiscard]] double total(const Cells& cells, std::size_t row) const;
    [[nodiscard]] AnswerId band_of(double total) const;
    [[nodiscard]] AnswerId route(const Cells& cells, std::size_t row) const {
        return band_of(total(cells, row));
    }

    // The highest total of a band.
    [[nodiscard]] double top_of(AnswerId band) const {
        return band <= cuts_.size() ? cuts_[band - 1] : points_.totals().most;
    }

    [[nodiscard]] double amount_of(double points) const { return points / divisor_; }
    [[nodiscard]] double base_amount() const { return amount_of(points_.base); }
    [[nodiscard]] double amount_of_rule(std::size_t index) const { return amount_of(points_.by_rule[index]); }

    bool operator==(const Scorecard&) const = default;

private:
    std::vector<Premise> premises_;
    Points points_;
    double divisor_;
    std::vector<double> cuts_;
};

// Turns a total into the probability of one class: 1 / (1 + exp(-(intercept + slope × total))).
struct LogisticCurve {
    ClassId label = 0;
    double intercept = 0;
    double slope = 0;

    // To six digits. The other classes divide the rest as they divide the `training` rows.
    [[nodiscard]] std::vector<double> shares_at(double total, ClassCounts training) const;
};

}  // namespace id3

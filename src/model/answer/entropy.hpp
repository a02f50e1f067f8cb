// Impurity as the textbook writes it, for the figures that people read. The search has an exact form of its
// own: see Scorer::information_gain.
#pragma once

#include "model/answer/class_counts.hpp"

namespace id3 {

// In bits; 0 for a pure node.
double entropy(ClassCounts counts);

// The chance that two rows, drawn with replacement, differ in class.
double gini(ClassCounts counts);

}  // namespace id3

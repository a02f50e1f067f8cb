// Rates and costs in words.
#pragma once

#include "model/file/trained_model.hpp"

namespace id3 {

// "yes", or "left = 1", since a bare number would read as a count.
std::string shown_class(const Schema& schema, ClassId label);

// These two need a positive class.
std::string shown_positive(const Classifier& model);

// "69% yes"
std::string describe_rate(const Classifier& model, AnswerId answer);

// "2.6x", "0.07x"
std::string shown_lift(double lift);

// "1,234", "2.5"
std::string shown_cost(double cost);

// "getting yes wrong costs 5 and any other mistake 1"
std::string describe(const Schema& schema, const Costs& costs);

}  // namespace id3

// What a column's name says about its cells, where the cells alone cannot tell.
#pragma once

#include <string_view>

namespace id3 {

// The counts of a pivot table: n, Freq, Count of orders.
bool is_named_like_a_count(std::string_view name);
// customer_id, PassengerId, RID; but not paid or acid.
bool is_named_like_an_identifier(std::string_view name);
// Account No or zip_code, but as well lines_of_code or Reynolds number.
bool is_named_like_a_serial_number(std::string_view name);
// Order, index or Patient, which are identifiers only if they count the rows.
bool is_named_like_a_row_number(std::string_view name);
// Any of the last three, or person or user; but not zip_code, which could as well name a kind of thing.
bool is_named_like_an_individual(std::string_view name);
// class, label, zip_code.
bool is_named_like_a_label(std::string_view name);
// target, Churn, SalePrice, is_fraud.
bool is_named_like_an_outcome(std::string_view name);
// born, Date of birth, DOB.
bool is_named_like_a_birth(std::string_view name);

}  // namespace id3

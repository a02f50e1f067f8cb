// A condition in its fewest words: `Contract = Month-to-month*` for `Contract NOT IN {One year, Two year}`.
#pragma once

#include <string>

#include "model/shape/condition.hpp"

namespace id3 {

// Remembers whether it has used the mark. It refers to the schema.
class BriefWording {
public:
    explicit BriefWording(const Schema& schema) : schema_(schema) {}

    std::string operator()(const Condition& condition);

    // A whole line, or nothing.
    [[nodiscard]] std::string_view footnote() const {
        return has_mark_ ? "* or any value that training never saw\n" : "";
    }

private:
    const Schema& schema_;
    bool has_mark_ = false;
};

}  // namespace id3

// Neighbouring rules share most of their conditions, so the words for those are made only once.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "model/shape/condition.hpp"

namespace id3 {

template <typename Words>
class WordedConditions {
public:
    explicit WordedConditions(std::function<Words(const Condition&)> word) : word_(std::move(word)) {}

    // Valid until the next call.
    std::span<const Words> of(std::span<const Condition> conditions) {
        for (std::size_t i = 0; i < conditions.size(); ++i) {
            if (i == latest_.size()) {
                latest_.push_back(conditions[i]);
                words_.push_back(word_(conditions[i]));
            } else if (latest_[i] != conditions[i]) {
                latest_[i] = conditions[i];
                words_[i] = word_(conditions[i]);
            }
        }
        return std::span(words_).first(conditions.size());
    }

private:
    std::function<Words(const Condition&)> word_;
    std::vector<Condition> latest_;  // at each place in a rule
    std::vector<Words> words_;
};

}  // namespace id3

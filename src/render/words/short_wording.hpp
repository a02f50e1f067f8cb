// Conditions in their fewest words: `Contract = Month-to-month*` for `Contract NOT IN {One year, Two year}`.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "render/words/wording.hpp"

namespace id3 {

// Long lists of values, each printed once under a name that the rules use. It refers to the schema.
class NamedLists {
public:
    explicit NamedLists(const Schema& schema) : schema_(schema) {}

    // Before any name is asked for.
    void count_use(const Condition& condition);

    // "list A". Empty if the values are best left in the rule.
    std::optional<std::string> name_for(const Condition& condition);

    // For each name: `list A =`, `{a,`, `b}`. A line may break between them.
    [[nodiscard]] std::vector<std::vector<std::string>> definitions() const;

private:
    using List = std::pair<ColumnId, std::vector<Code>>;

    [[nodiscard]] std::vector<std::string> definition_of(std::size_t place) const;

    const Schema& schema_;
    std::map<List, std::size_t> uses_;
    std::map<List, std::size_t> places_;
    std::vector<const List*> named_;  // by place
};

struct ShortCondition {
    Condition condition;
    std::optional<double> only_number{};  // of those that training saw, if just one is in the range
    bool is_marked = false;               // more values pass than it says, but none that training saw
};

// Remembers what the notes below the rules must explain. It refers to the schema.
class ShortWording {
public:
    explicit ShortWording(const Schema& schema) : schema_(schema), lists_(schema) {}

    // For all of a model's rules, so that a list of values which several of them share gets a name.
    explicit ShortWording(const RuleSet& model);

    [[nodiscard]] ShortCondition shortened(const Condition& condition) const;

    // Shortens the condition on the edge into a node, given the conditions on the path above it.
    [[nodiscard]] ShortCondition shortened_edge(const Visit& visit) const;

    // Returns "*" for a marked condition and otherwise "", and records what the footnote must explain.
    std::string_view mark_for(const ShortCondition& short_form);

    std::string words_for(const ShortCondition& short_form);

    // Like words_for, for output without named lists: a long list is given by its size and first values.
    std::string without_names(const ShortCondition& short_form);

    std::string operator()(const Condition& condition) { return words_for(shortened(condition)); }
    std::string operator()(std::span<const Condition> all_of);

    // Empty if nothing was marked.
    [[nodiscard]] std::string footnote() const;
    [[nodiscard]] const NamedLists& lists() const { return lists_; }

private:
    std::string words_with(const ShortCondition& short_form, const std::optional<std::string>& list);

    const Schema& schema_;
    NamedLists lists_;
    bool has_mark_ = false;
    bool rounds_up_ = false;
    std::set<double> zero_one_cuts_;
};

// Neighbouring rules share most of their conditions, so the words for those are made only once.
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

// Saves a command's files as soon as they are ready, and says so if the command fails afterwards.
#pragma once

#include <optional>
#include <vector>

#include "io/output_file.hpp"
#include "text/feedback.hpp"

namespace id3::cli {

class SavedFiles {
public:
    explicit SavedFiles(const Feedback& feedback) : feedback_(feedback) {}

    // Does nothing without a path. `what` is a noun, such as "model".
    void save(std::string_view what, const std::optional<std::string>& path, const WriteContent& write);

    void mention_if_fails(const std::function<void()>& work);

private:
    const Feedback& feedback_;
    std::vector<std::string> saved_;  // a clause for each
};

}  // namespace id3::cli

// Saves a command's files as soon as they are ready, and says so if the command fails afterwards.
#pragma once

#include <id3/context.hpp>
#include <id3/fit.hpp>
#include <iosfwd>
#include <optional>
#include <vector>

namespace id3::cli {

class SavedFiles {
public:
    explicit SavedFiles(const Context& context) : context_(context) {}

    // Does nothing without a path. `what` is a noun, such as "model".
    void save(std::string_view what, const std::optional<std::string>& path,
              const std::function<void(std::ostream&)>& write);

    void save_model(const std::optional<std::string>& path, const Fit& fit);

    void mention_if_fails(const std::function<void()>& work);

private:
    void save_with(std::string_view what, const std::optional<std::string>& path,
                   const std::function<void(const std::string&)>& save_at);

    const Context& context_;
    std::vector<std::string> saved_;  // a clause for each
};

}  // namespace id3::cli

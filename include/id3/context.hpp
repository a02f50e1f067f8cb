// How a call runs, and what it tells you on the way. It changes nothing outside that call.
#pragma once

#include <cstddef>
#include <functional>
#include <id3/error.hpp>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace id3 {

struct Progress {
    std::string_view stage{};      ///< "reading", "tuning", "growing"… It stays valid for ever.
    std::optional<int> percent{};  ///< Of this stage, if its length is known.
};

/// Called as a stage begins and as its percentage rises. If it throws, the call ends with that exception
/// by the end of the stage.
using ProgressHandler = std::function<void(const Progress&)>;

/// Whether messages say `TableOptions::ignore`, `--ignore`, or as in Python `ignore=`.
enum class OptionNames { fields, flags, keywords };

/// The handlers may run on any thread, but within one call never two at a time.
struct Context {
    std::optional<std::size_t> threads{};  ///< At most so many, or else every core. Results are the same.
    NoteHandler on_note{};
    ProgressHandler on_progress{};
    OptionNames option_names = OptionNames::fields;
    std::string command{};  ///< What a page says that it was made by, if anything.
    /// A request to stop ends the call with an Error of Kind::stopped, and cuts its reading or learning
    /// short.
    std::stop_token stop{};
};

/// Such as "2.0.0".
std::string_view version();

}  // namespace id3

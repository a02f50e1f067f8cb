// How the library reports: it throws one error type, and hands notes to a function of yours.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace id3 {

/// Says where, what, and what to do about it, in one line.
class Error : public std::runtime_error {
public:
    enum class Kind {
        data,   ///< Bad data, a bad model or failed I/O.
        usage,  ///< Options that make no sense, or that name a column which is not there.
    };

    Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
    [[nodiscard]] Kind kind() const { return kind_; }

private:
    Kind kind_;
};

/// Something that was dropped, guessed or read in a way that you may not expect.
struct Note {
    std::string text{};
    bool is_warning = false;  ///< The result may be wrong unless you act on it.
    /// The cells that the text quotes. They may be private, so a page leaves them out.
    std::vector<std::string> cells{};
};

/// Called once for each note. One library call never calls it from two threads at a time.
/// An empty handler drops the notes.
using NoteHandler = std::function<void(const Note&)>;

}  // namespace id3

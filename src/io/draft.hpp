// A file in the making, which takes its name only when it is whole, and otherwise leaves no trace.
#pragma once

#include <filesystem>
#include <optional>

#include "io/held_signals.hpp"
#include "io/output_file.hpp"

namespace id3 {

class Draft {
public:
    // `name` is for errors.
    Draft(std::filesystem::path target, std::string name);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    // These two return false, with errno set, if the target's folder does not allow it.
    [[nodiscard]] bool create();
    [[nodiscard]] bool publish(const WriteContent& write);

    // Takes the owner and permissions of `old`. False if replacing it would still change more than its bytes.
    [[nodiscard]] bool pass_for(const OutputFile& old) const;

private:
    std::filesystem::path target_;
    std::filesystem::path interim_;  // the name that rename needs
    bool has_interim_name_ = false;
    std::optional<HeldSignals> held_;  // for as long as a signal would leave that name behind
    OutputFile file_;
};

}  // namespace id3

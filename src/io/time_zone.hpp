// A time zone's offsets from UTC. Abseil reads the system's database, as GCC 12 lacks std::chrono::time_zone.
#pragma once

#include <absl/time/time.h>

#include <chrono>
#include <optional>
#include <string_view>

namespace id3 {

class TimeZone {
public:
    // From "UTC", an offset such as "+05:30", or a name such as "Europe/Paris". Empty if it is unknown.
    static std::optional<TimeZone> find(std::string_view name);

    // What to add to that time to get the time on the zone's clocks.
    [[nodiscard]] std::chrono::seconds offset_at(std::chrono::sys_seconds time) const;

private:
    explicit TimeZone(absl::TimeZone zone) : zone_(zone) {}

    absl::TimeZone zone_;
};

}  // namespace id3

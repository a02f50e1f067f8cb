#include "io/time_zone.hpp"

#include <string>

namespace id3 {
namespace {

// Abseil also opens absolute paths, paths with ".." and "file:" names, which the data must not choose.
bool is_zone_name(std::string_view name) {
    constexpr std::string_view allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/_+-";
    return !name.starts_with('/') && name.find_first_not_of(allowed) == std::string_view::npos;
}

}  // namespace

std::optional<TimeZone> TimeZone::find(std::string_view name) {
    if (!name.starts_with('+') && !name.starts_with('-') && name != "Z") {
        absl::TimeZone zone;
        if (!is_zone_name(name) || !absl::LoadTimeZone(std::string(name), &zone)) return std::nullopt;
        return TimeZone(zone);
    }
    // An offset alone is parsed as the start of 1970 at that offset.
    absl::Time midnight;
    if (!absl::ParseTime("%Ez", std::string(name), &midnight, nullptr)) return std::nullopt;
    return TimeZone(absl::FixedTimeZone(static_cast<int>(-absl::ToUnixSeconds(midnight))));
}

std::chrono::seconds TimeZone::offset_at(std::chrono::sys_seconds time) const {
    return std::chrono::seconds(zone_.At(absl::FromUnixSeconds(time.time_since_epoch().count())).offset);
}

}  // namespace id3

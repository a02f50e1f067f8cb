#include "io/time_zone.hpp"

#include <fmt/chrono.h>

#include <random>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

TEST_CASE("a zone's clock times are those that the date command gives") {
    std::mt19937_64 random(1);
    // From 1906 to 2160, and then every half hour of 2050, which only a zone's yearly rule covers.
    std::vector<std::int64_t> times(2'000);
    for (std::int64_t& time : times)
        time = static_cast<std::int64_t>(random() % 8'000'000'000) - 2'000'000'000;
    for (std::int64_t time = 2'524'608'000; time < 2'556'144'000; time += 1'800) times.push_back(time);
    std::string listed;
    for (const std::int64_t time : times) listed += fmt::format("@{}\n", time);
    const Scratch scratch;
    const std::string path = scratch.write("times", listed);

    for (const std::string name : {"America/New_York", "Europe/Dublin", "Australia/Lord_Howe", "Asia/Kolkata",
                                   "America/Nuuk", "Etc/GMT+5"}) {
        const TimeZone zone = TimeZone::find(name).value();
        std::string clocks;
        for (const std::int64_t time : times) {
            const std::chrono::sys_seconds instant{std::chrono::seconds(time)};
            clocks += fmt::format("{:%d %H:%M:%S}\n", fmt::gmtime(time + zone.offset_at(instant).count()));
        }
        INFO(name);
        CHECK((clocks == scratch.shell(fmt::format("TZ={} date -f {} '+%d %H:%M:%S'", name, path)).out));
    }
}

TEST_CASE("a fixed offset is a zone") {
    const auto offset = [](std::string_view name) {
        return TimeZone::find(name).value().offset_at({}).count();
    };
    CHECK(offset("+05:30") == 19'800);
    CHECK(offset("-00:45") == -2'700);
    CHECK(offset("Z") == 0);
    CHECK(offset("UTC") == 0);
}

TEST_CASE("a name that is not a zone is not found") {
    for (const std::string name : {"Mars/Olympus", "Europe", "../zoneinfo/UTC", "/usr/share/zoneinfo/UTC",
                                   "file:UTC", "leapseconds", "+5h", "+25:00"})
        CHECK_FALSE(TimeZone::find(name).has_value());
}

}  // namespace
}  // namespace id3::test

// Reads any bytes as a file of costs. What is accepted must train, be measured, and survive saving.
#include <cmath>
#include <cstdlib>
#include <id3/id3.hpp>
#include <sstream>

namespace id3 {
namespace {

const Frame& rows() {
    static const Frame frame{
        {.name = "x", .numbers = {1, 2, 3, 4, 5, 6, 7, 8, 9}},
        {.name = "y", .text = {"no", "no", "Yes", "no", "1", "Yes", "é, 2", "1", "Yes"}}};
    return frame;
}

std::optional<Fit> fit_with(const std::string& costs, unsigned flags) {
    static const Table table = read_table(rows());
    std::istringstream stream(costs);
    const RuleOptions options{.train = {.pruning = static_cast<Pruning>(flags & 3)},
                              .positive = (flags & 4) != 0 ? std::optional("Yes") : std::nullopt,
                              .costs_file = Input(stream, {.encoding = (flags & 8) != 0 ? "cp1252" : ""})};
    try {
        return fit_rules(table, options, {.steps = (flags & 16) != 0}, {.threads = 1});
    } catch (const Error&) {
        return std::nullopt;
    }
}

void fuzz(const std::string& costs, unsigned flags) {
    const std::optional<Fit> fit = fit_with(costs, flags);
    if (!fit) return;
    std::ostringstream out;
    write_report(out, *fit);
    const std::string saved = fit->model().to_string();
    const Model model = model_from_string(saved);
    const double cost = assess(model, rows(), {}, {.threads = 1}).metrics().cost.value_or(0);
    if (model.to_string() != saved || !std::isfinite(cost) || cost < 0) std::abort();
}

}  // namespace
}  // namespace id3

// The first byte chooses the options, and the rest is the file.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    if (size > 0) id3::fuzz({reinterpret_cast<const char*>(bytes) + 1, size - 1}, bytes[0]);
    return 0;
}

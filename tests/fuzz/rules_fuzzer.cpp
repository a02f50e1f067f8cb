// Reads any bytes as rules, or as the condition of --where or --target-if. Rules that are accepted must
// survive saving, and must give the same answers once they are written out and read again.
#include <cmath>
#include <cstdlib>
#include <id3/id3.hpp>
#include <sstream>

namespace id3 {
namespace {

const Frame& rows() {
    static const Frame frame{{.name = "x", .numbers = {1, 2, 3, NAN, 5, 6.5, 0, -8}},
                             {.name = "f", .numbers = {0, 1, 1, 0, 0, 1, NAN, 1}},
                             {.name = "k", .text = {"a", "b", "c, d", "", "a", "5*", "b", "x and y"}},
                             {.name = "d",
                              .text = {"2024-01-01", "2024-02-29 14:05", "", "2023-12-31",
                                       "2024-06-30 23:59:59", "2024-01-06", "1969-12-31", "2024-01-01"}},
                             {.name = "e",
                              .text = {"2024-01-02", "2024-02-29", "2024-02-29", "", "2024-06-30",
                                       "2024-01-06", "2025-01-01", "2024-01-01"}},
                             {.name = "n", .numbers = {1.5, 2, 30, 4, 5.25, 6, 7, 80}},
                             {.name = "y", .text = {"no", "no", "Yes", "no", "1", "Yes", "é, 2", "1"}}};
    return frame;
}

const Context& one_thread() {
    static const Context context{.threads = 1, .on_note = [](const Note&) {}};
    return context;
}

Model model_of(const std::string& text, const RefitOptions& options) {
    std::istringstream stream(text);
    return refit(stream, rows(), options, {}, one_thread()).model();
}

std::string shown_as(const Model& model, Format format) {
    std::ostringstream out;
    show(out, model, {.format = format}, one_thread());
    return out.str();
}

std::vector<std::string> answers_of(const Model& model) {
    std::vector<std::string> answers;
    for (const Answer& answer : score(model, rows(), {}, one_thread())) answers.push_back(answer.text);
    return answers;
}

void fuzz(const std::string& text, unsigned flags) {
    RefitOptions options;
    if ((flags & 4) != 0) options.table.ordered = {{"k", {"a", "b", "c, d", "5*", "x and y"}}};
    std::optional<Model> model;
    try {
        if ((flags & 3) == 1) read_table(rows(), {.where = text}, one_thread());
        if ((flags & 3) == 2) read_table(rows(), {.target_if = text}, one_thread());
        if ((flags & 3) == 0) model = model_of(text, options);
    } catch (const Error&) {
        return;
    }
    if (!model) return;
    const std::string saved = model->to_string();
    if (model_from_string(saved).to_string() != saved || shown_as(*model, Format::rules).empty())
        std::abort();
    if (answers_of(model_of(shown_as(*model, Format::text), options)) != answers_of(*model)) std::abort();
}

}  // namespace
}  // namespace id3

// The first byte chooses how the rest is read.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    if (size > 0) id3::fuzz({reinterpret_cast<const char*>(bytes) + 1, size - 1}, bytes[0]);
    return 0;
}

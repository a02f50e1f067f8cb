#include "read/csv/asides.hpp"

#include "text/phrase.hpp"

namespace id3 {

void SetAside::add(const SetAside& later, std::size_t first_line) {
    for (const auto kind : {&SetAside::bare_separators, &SetAside::repeated_headers, &SetAside::comments,
                            &SetAside::totals, &SetAside::footer, &SetAside::suspected_totals})
        (this->*kind).add(later.*kind, first_line);
}

void SetAside::report(const Layout& layout, const Feedback& feedback) const {
    const std::string& file_name = layout.file_name;
    const std::string_view skipped = layout.is_scored ? "gave no answer to" : "skipped";
    const auto note = [&](const Sightings& records, std::string_view noun, std::string_view what) {
        if (records.count == 0) return;
        feedback.note("{}:{}: {} {}{}; with {} {} as data", file_name, records.first_line, skipped,
                      records.count == 1 ? fmt::format("a {}", noun) : count_of(records.count, noun), what,
                      option::skip.set_to(layout.lines_above),
                      records.count == 1 ? "it counts" : "they count");
    };
    if (repeated_headers.count > 0) {
        feedback.note("{}:{}: {} {} of the header", file_name, repeated_headers.first_line, skipped,
                      count_of(repeated_headers.count, "repeat"));
    }
    if (layout.is_scored && bare_separators.count > 0) {
        feedback.note("{}:{}: {} {} with no values", file_name, bare_separators.first_line, skipped,
                      count_of(bare_separators.count, "row"));
    }
    note(comments, "comment", "");
    note(totals, "row", " of totals");
    note(footer, "line", " of text below the table");
    if (suspected_totals.count > 0) warn_of_suspected_totals(suspected_totals.first_line, layout, feedback);
}

void warn_of_suspected_totals(std::size_t line, const Layout& layout, const Feedback& feedback) {
    feedback.warn(
        "{}:{}: read this row as data, but it looks like the totals of other rows; if so, delete it, and if "
        "not, {} confirms it",
        layout.file_name, line, option::skip.set_to(layout.lines_above));
}

}  // namespace id3

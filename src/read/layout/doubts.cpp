#include "read/layout/doubts.hpp"

#include "read/layout/comments.hpp"
#include "read/layout/header.hpp"
#include "text/phrase.hpp"

namespace id3 {

void warn_of_aligned_text(const std::string& file_name, const Feedback& feedback) {
    feedback.warn("{}: the columns seem to be lined up with spaces; if so, add {}", file_name,
                  option::aligned);
}

void warn_of_one_column(const std::string& file_name, const Feedback& feedback) {
    feedback.warn(
        "{}: found one column only; if the file has more, name their separator with {}, or for aligned text "
        "add {}",
        file_name, option::separator, option::aligned);
}

void warn_of_data_as_header(const Layout& layout, const Feedback& feedback) {
    feedback.warn("{}:{}: this header looks like a row of data; if the file has no header, add {}",
                  layout.file_name, layout.lines_above + 1, option::no_header);
}

void warn_if_title(const SampleRecord& header, SampleRecords rows, const Layout& layout,
                   const Feedback& feedback) {
    const std::size_t line = layout.lines_above + 1;
    const auto warn = [&](std::string_view doubt) {
        feedback.warn("{}:{}: took this line as the header, though {}; if it is a title or a comment, add {}",
                      layout.file_name, line, doubt, option::skip.set_to(line));
    };
    if (layout.width() < 2 || rows.empty()) return;
    if (is_sparse(header, layout.width()) && header.filled() < layout.width()) {
        warn(fmt::format("it names only {} of {}", header.filled(), count_of(layout.width(), "column")));
    } else if (starts_as_comment(header.cells.front()) ? could_follow_comments(rows, true)
                                                       : numbers_are_names(rows)) {
        warn("the next looks like names too");
    }
}

}  // namespace id3

#include "read/layout/doubts.hpp"

#include "read/layout/comments.hpp"
#include "read/layout/header.hpp"
#include "text/phrase.hpp"

namespace id3 {

void warn_of_aligned_text(const std::string& file_name, const Feedback& feedback) {
    feedback.warn("{}: the columns seem to be lined up with spaces; if so, add --separator spaces",
                  file_name);
}

void warn_of_one_column(const std::string& file_name, const Feedback& feedback) {
    feedback.warn(
        "{}: found one column only; if the file has more, name their separator with --separator, "
        "or for aligned text add --separator spaces",
        file_name);
}

void warn_of_data_as_header(const Layout& layout, const Feedback& feedback) {
    feedback.warn("{}:{}: this header looks like a row of data; if the file has no header, add --no-header",
                  layout.file_name, layout.lines_above + 1);
}

void warn_if_title(const SampleRecord& header, SampleRecords rows, const Layout& layout,
                   const Feedback& feedback) {
    const auto warn = [&](std::string_view doubt) {
        feedback.warn(
            "{0}:{1}: took this line as the header, though {2}; if it is a title or a comment, add --skip "
            "{1}",
            layout.file_name, layout.lines_above + 1, doubt);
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

#include "read/formats/csv_text.hpp"

#include "read/formats/aligned.hpp"
#include "read/formats/other_formats.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

// The first of the given flags that are about how a CSV file is laid out.
std::string_view layout_flag(const CsvOptions& options) {
    if (options.separator || options.aligned) return "--separator";
    if (options.skip) return "--skip";
    if (options.decimal_comma) return "--decimal-comma";
    return options.header ? "" : "--no-header";
}

}  // namespace

CsvText::CsvText(const std::string& path, const CsvOptions& options, Passes passes)
    : source_(path, options.encoding, passes), options_(options) {
    refuse_other_formats(lines_.peek(signature_bytes), path);
    if (starts_as_arff(lines_)) {
        if (const std::string_view flag = layout_flag(options); !flag.empty())
            throw usage_error("{} does not apply to {}, which as ARFF has a fixed layout", flag, name());
        options_.separator = ',';
        options_.skip = 0;
        open_arff();
    } else if (options.aligned) {
        if (options.separator) throw usage_error("text is either aligned or has a separator; set only one");
        options_.separator = ' ';
    }
}

std::size_t CsvText::read(std::span<char> into) {
    if (!arff_ && !options_.aligned) return lines_.read(into);
    while (rewritten_.size() < into.size() && rewrite_line()) {
    }
    const std::size_t bytes = rewritten_.copy(into.data(), into.size());
    rewritten_.erase(0, bytes);
    return bytes;
}

void CsvText::rewind() {
    source_.rewind();
    lines_ = LineReader(source_);
    rewritten_.clear();
    if (arff_) open_arff();
}

void CsvText::open_arff() {
    arff_.emplace(lines_, options_.encoding).append_header(rewritten_);
    rewritten_ += '\n';
}

bool CsvText::rewrite_line() {
    std::optional<std::string_view> line = lines_.next();
    if (!line) return false;
    if (arff_) {
        arff_->append_row(*line, rewritten_);
    } else {
        if (line->starts_with("\uFEFF")) line->remove_prefix(3);
        append_aligned_line(*line, rewritten_);
    }
    rewritten_ += '\n';
    return true;
}

}  // namespace id3

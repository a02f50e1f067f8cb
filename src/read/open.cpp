#include "read/open.hpp"

#include "io/input_file.hpp"
#include "read/content.hpp"
#include "read/memory/arrow_source.hpp"
#include "read/memory/memory_source.hpp"
#include "read/parquet/parquet_source.hpp"
#include "read/workbook/sheet_text.hpp"

namespace id3 {
namespace {

void require_no_sheet(const Input& input) {
    if (input.csv.sheet)
        throw usage_error("{} applies to a workbook, and {} is none", option::sheet, label_of(input));
}

}  // namespace

std::unique_ptr<BatchSource> open_source(const Input& input, ReadFor purpose, const Feedback& feedback,
                                         ReadTuning tuning) {
    const bool is_frame = std::holds_alternative<std::shared_ptr<const Frame>>(input.source);
    if (is_frame || std::holds_alternative<std::shared_ptr<ArrowArrayStream>>(input.source)) {
        require_no_sheet(input);
        return is_frame ? open_frame(input, feedback) : open_arrow(input, purpose, feedback);
    }
    const Passes passes = purpose.is_read_again ? Passes::several : Passes::one;
    const auto [name, bytes, format, most_held] = open_content(input, passes, feedback);
    if (format == Content::Format::workbook)
        return open_csv(open_sheet({{bytes, name, "workbook's"}, most_held}, input.csv, purpose, feedback),
                        purpose, feedback, tuning);
    require_no_sheet(input);
    if (format == Content::Format::parquet)
        return open_parquet({bytes, name, "Parquet"}, most_held, input.csv, feedback);
    return open_csv({name, bytes, input.csv}, purpose, feedback, tuning);
}

}  // namespace id3

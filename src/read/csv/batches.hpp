// Streams a file as cells of an existing schema, in memory that does not grow with the file.
#pragma once

#include "read/csv/csv_file.hpp"
#include "read/csv/weight_column.hpp"
#include "read/known/known_column.hpp"

namespace id3 {

struct Batch {
    Cells cells;
    // A target code beyond the schema's classes indexes this, once their number is taken from it.
    std::vector<std::string> unseen_labels;

    std::size_t first_line = 0;  // turns the lines of its Records into the file's; known only to `emit`
};

// As ChunkSteps: `work` runs on any thread in any order, then `emit` in file order.
struct BatchSteps {
    std::function<void(std::size_t slot, const Batch&, const Records&)> work;
    std::function<void(std::size_t slot, const Batch&)> emit;
};

// With the target, rows that lack it are left out, and the others get their copies or weights. Without it,
// the file is being scored.
enum class WithTarget { no, yes };

struct BatchRequest {
    const Schema& schema;
    std::vector<ColumnId> columns;  // the file must hold these; the others stay empty
    WithTarget with_target = WithTarget::no;
    std::optional<Weighting> weighting{};  // in place of the schema's, which the file may lack
};

class BatchReader {
public:
    BatchReader(const Input& input, const BatchRequest& request, const Feedback& feedback,
                ReadTuning tuning = {});
    BatchReader(const BatchReader&) = delete;  // its columns point at its markers
    BatchReader& operator=(const BatchReader&) = delete;

    [[nodiscard]] const Layout& layout() const { return file_.layout(); }
    [[nodiscard]] std::size_t slots() const { return file_.slots(); }

    [[nodiscard]] bool is_weighted() const { return weights_ && !weights_->counts_rows(); }

    // Of the file's numbers, for those that are written beside them.
    [[nodiscard]] DecimalMark decimal_mark() const;

    // Once only. With the target, a file without rows is an error.
    void read(const BatchSteps& steps);

    // The whole file at once. Unseen labels get codes that no class has.
    Cells read_all();

private:
    void find_weights();

    BatchRequest request_;
    Feedback feedback_;
    CsvFile file_;
    MissingMarkers missing_;
    std::vector<KnownColumn> columns_;  // as requested, then the target
    std::optional<WeightColumn> weights_;
};

}  // namespace id3

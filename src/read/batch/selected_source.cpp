#include "read/batch/selected_source.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "text/message.hpp"

namespace id3 {
namespace {

// Some of the rows of another batch, which decodes them.
class SelectedBatch final : public Batch {
public:
    SelectedBatch(Batch& whole, std::optional<std::size_t> added) : whole_(whole), added_(added) {
        slot = whole.slot;
        first_line = whole.first_line;
    }

    void add(SourceRow row, bool is_yes) {
        rows.push_back(row);
        is_yes_.resize(row.line + 1);
        is_yes_[row.line] = is_yes;
    }

    void decode(std::span<const DecodeRequest> requests, const MissingMarkers& missing,
                std::vector<BatchColumn>& into) const override {
        std::vector<DecodeRequest> others(requests.begin(), requests.end());
        std::erase_if(others, [&](const DecodeRequest& request) { return request.position == added_; });
        whole_.rows = rows;
        whole_.decode(others, missing, into);
        for (std::ptrdiff_t place = 0; const DecodeRequest& request : requests) {
            if (request.position == added_) into.insert(into.begin() + place, added_column());
            ++place;
        }
    }

    Occurrences drop_rows_without(std::size_t position, const MissingMarkers& missing) override {
        if (position == added_) return {};
        whole_.rows = rows;
        const Occurrences dropped = whole_.drop_rows_without(position, missing);
        rows = whole_.rows;
        return dropped;
    }

    [[nodiscard]] std::string value(SourceRow row, std::size_t position) const override {
        return position == added_ ? std::string(label_of(row)) : whole_.value(row, position);
    }

    void append_csv(SourceRow row, std::string& text) const override { whole_.append_csv(row, text); }

private:
    [[nodiscard]] std::string_view label_of(SourceRow row) const { return is_yes_[row.line] ? "yes" : "no"; }

    [[nodiscard]] BatchColumn added_column() const {
        BatchColumn column;
        std::vector<DictionaryEntry>& labels = column.dictionary;
        for (const SourceRow row : rows) {
            auto entry = std::ranges::find(labels, label_of(row), &DictionaryEntry::value);
            if (entry == labels.end()) entry = labels.insert(entry, {label_of(row), {}});
            entry->cells.add(row.line);
            column.keys.push_back(static_cast<std::uint32_t>(entry - labels.begin()));
        }
        return column;
    }

    Batch& whole_;
    std::optional<std::size_t> added_;  // its position
    std::vector<bool> is_yes_;          // by line
};

class SelectedSource final : public BatchSource {
public:
    SelectedSource(std::shared_ptr<BatchSource> whole, std::vector<bool> is_kept,
                   std::optional<YesNoColumn> added)
        : whole_(std::move(whole)), schema_(whole_->schema()), is_kept_(std::move(is_kept)) {
        if (!added) return;
        const auto position = static_cast<std::size_t>(
            std::ranges::find(schema_.header, added->name, &SourceColumn::name) - schema_.header.begin());
        schema_.header.resize(std::max(schema_.width(), position + 1));
        schema_.header[position] = {.name = added->name,
                                    .written = added->name,
                                    .type = Declared::categories,
                                    .cells = CellType::category};
        for (SourceSchema::Row& row : schema_.first_rows) {
            row.resize(schema_.width());
            row[position].clear();
        }
        added_ = position;
        is_yes_ = std::move(added->is_yes);
    }

    [[nodiscard]] const SourceSchema& schema() const override { return schema_; }
    [[nodiscard]] std::size_t slots() const override { return whole_->slots(); }
    [[nodiscard]] std::size_t expected_rows() const override {
        return is_kept_.empty() ? whole_->expected_rows()
                                : static_cast<std::size_t>(std::ranges::count(is_kept_, true));
    }

    // A row's number is known only when its batch is committed, so every step of the pass waits until then.
    void read(const Pass& pass) override {
        struct Waiting {
            Batch* batch = nullptr;
            std::vector<SourceRow> rows{};
        };
        std::vector<Waiting> by_slot(slots());
        std::size_t number = 0;

        Pass outer{.columns = pass.columns, .missing = pass.missing, .also_reads = pass.also_reads};
        std::erase(outer.also_reads, added_);
        std::erase_if(outer.columns,
                      [&](const DecodeRequest& request) { return request.position == added_; });
        outer.filter = [&](Batch& batch) { by_slot[batch.slot] = {&batch, std::exchange(batch.rows, {})}; };
        outer.commit = [&](const Batch& batch) {
            const Waiting& waiting = by_slot[batch.slot];
            SelectedBatch selected(*waiting.batch, added_);
            for (const SourceRow row : waiting.rows) {
                if (flag_at(is_kept_, number)) selected.add(row, flag_at(is_yes_, number));
                ++number;
            }
            check_row_limit(number, schema_.name);
            pass.filter(selected);
            selected.decode(pass.columns, pass.missing, selected.columns);
            pass.work(selected);
            pass.commit(selected);
        };
        whole_->read(outer);
    }

private:
    [[nodiscard]] bool flag_at(const std::vector<bool>& flags, std::size_t row) const {
        if (!flags.empty() && row >= flags.size()) throw changed_while_read(schema_);
        return flags.empty() || flags[row];
    }

    std::shared_ptr<BatchSource> whole_;
    SourceSchema schema_;
    std::vector<bool> is_kept_;
    std::optional<std::size_t> added_;
    std::vector<bool> is_yes_;
};

}  // namespace

std::shared_ptr<BatchSource> selected_source(std::shared_ptr<BatchSource> whole, std::vector<bool> is_kept,
                                             std::optional<YesNoColumn> added) {
    return std::make_shared<SelectedSource>(std::move(whole), std::move(is_kept), std::move(added));
}

std::shared_ptr<BatchSource> with_constant_column(std::shared_ptr<BatchSource> whole) {
    const std::vector<std::string> names = whole->schema().names();
    YesNoColumn constant{"constant"};
    while (find_name(names, constant.name)) constant.name += '_';
    return selected_source(std::move(whole), {}, std::move(constant));
}

}  // namespace id3

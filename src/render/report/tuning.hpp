// What pruning and cross-validation chose.
#pragma once

#include "learn/list/train_list.hpp"
#include "learn/tree/train.hpp"
#include "render/document/document.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// Nothing for a tree that was neither tuned nor pruned.
doc::Document tuning_of(const Training& training, bool automatic);
void write_tuning_fields(JsonWriter& json, const Training& training);

// The same for a list that was trained on so many rows.
doc::Document tuning_of(const ListTraining& training, std::size_t rows);
void write_tuning_fields(JsonWriter& json, const ListTraining& training);

// "Accuracy", "AUC"
std::string_view title_of_figure(const SizeTable& table);

}  // namespace id3

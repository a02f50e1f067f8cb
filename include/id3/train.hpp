// From a table to a model: the short forms of id3/fit.hpp.
#pragma once

#include <id3/model.hpp>
#include <id3/table.hpp>

namespace id3 {

/// Grows a decision tree from a table that was read for Task::classification, or a regression tree, with
/// `options.leaves`, from one that was read for Task::regression.
Model train(const Table& table, const TrainOptions& options = {}, const NoteHandler& on_note = {});

/// Fits a linear model by least squares to a table that was read for Task::regression.
Model regress(const Table& table, const RegressOptions& options = {}, const NoteHandler& on_note = {});

}  // namespace id3

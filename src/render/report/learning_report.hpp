// What each learner reports of its work: the choices of pruning and cross-validation, and any worked
// solution.
#pragma once

#include "learn/list/train_list.hpp"
#include "learn/points/train_points.hpp"
#include "learn/tune/train_tree.hpp"
#include "render/report/results.hpp"

namespace id3 {

// `is_automatic` says whether the tuner was free to choose every hyperparameter.
LearningReport tree_report(Training training, bool is_automatic);

// For a list or a scorecard that was trained on so many rows.
LearningReport list_report(ListTraining training, std::size_t rows);
LearningReport points_report(PointsTraining training, std::size_t rows, Steps steps);

// "Accuracy", "AUC"
std::string_view title_of(Tuning::Figure figure);

}  // namespace id3

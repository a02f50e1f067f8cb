// Uses of the headers of id3 1.0 that an overload, a further parameter or a further member would break.
#include <id3/id3.hpp>
#include <type_traits>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

using Text = const std::string&;

static_assert(std::is_same_v<decltype(read_csv), Table(Text, const TableOptions&, const NoteHandler&)>);
static_assert(std::is_same_v<decltype(train), Model(const Table&, const TrainOptions&, const NoteHandler&)>);
static_assert(
    std::is_same_v<decltype(regress), Model(const Table&, const RegressOptions&, const NoteHandler&)>);
static_assert(std::is_same_v<decltype(evaluate),
                             Evaluation(const Model&, Text, const CsvOptions&, const NoteHandler&)>);
static_assert(std::is_same_v<decltype(render), void(std::ostream&, const Model&, const RenderOptions&)>);
static_assert(std::is_same_v<decltype(load_model), Model(Text)>);
static_assert(
    std::is_same_v<decltype(&Model::predict), Prediction (Model::*)(const Row&, const NoteHandler&) const>);
static_assert(std::is_same_v<decltype(&Model::save), void (Model::*)(Text) const>);
static_assert(std::is_trivially_copyable_v<TrainOptions> && std::is_trivially_copyable_v<RegressOptions>);

TEST_CASE("the options of 1.0 can be constexpr and given in order, and its results unpacked") {
    constexpr TrainOptions stump{false, Criterion::gain, Splits::multiway, Pruning::none, 1, 1, {}, 7};
    const std::string file = source_path("data/play_tennis.csv");
    const Model model =
        train(read_csv(file, {"PlayTennis", Task::classification, {"Wind"}, {}, {','}}), stump, {});
    const auto [text, estimate, confidence, rule] = model.predict({{"Outlook", "Rain"}}, nullptr);
    CHECK((text == "Yes" && !estimate && confidence == 0.6 && rule == 2U));
    const auto [rows, accuracy, baseline, rmse, mae, r2] = evaluate(model, file);
    CHECK((rows == 14 && accuracy == 10.0 / 14 && baseline == 9.0 / 14 && !rmse && !mae && !r2));
}

}  // namespace
}  // namespace id3::test

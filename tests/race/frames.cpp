// The threaded paths that only a program reaches: frames, answers as data, and calls that share a table.
#include <future>
#include <id3/id3.hpp>

int main() {
    id3::Frame frame{{"x"}, {"place"}, {"y"}};
    for (int row = 0; row < 40'000; ++row) {
        frame[0].numbers.push_back(row % 997 / 7.0);
        frame[1].text.push_back("p" + std::to_string(row % 13));
        frame[2].text.emplace_back(row % 997 > 300 + row % 13 * 20 ? "yes" : "no");
    }
    const id3::Table table = id3::read_table(frame);
    const auto train_and_score = [&] {
        std::size_t calls = 0;  // the handlers take turns, so they need no lock
        const id3::Context context{.on_note = [&](const id3::Note&) { ++calls; },
                                   .on_progress = [&](const id3::Progress&) { ++calls; }};
        const id3::Model model = id3::fit_rules(table, {{.max_depth = 3}}, {.folds = 2}, context).model();
        return id3::score(model, frame, {}, context).size() == table.rows() && calls > 0;
    };
    auto other = std::async(std::launch::async, train_and_score);
    return train_and_score() && other.get() ? 0 : 1;
}

// A program for id3 1.0, which uses for itself some names that 2.0 has taken.
#include <id3/evaluate.hpp>
#include <id3/render.hpp>
#include <id3/train.hpp>
#include <iostream>
#include <tuple>

using namespace id3;

struct Input {};
struct Context {};
struct Metrics {};
struct Cost {};

int main() {
    [[maybe_unused]] const std::tuple<Input, Context, Metrics, Cost> own;
    const Table table = read_csv("play_tennis.csv");
    const Model model = train(table, {.max_depth = 3});
    render(std::cout, model);
    std::cout << model.predict({{"Outlook", "Rain"}, {"Wind", "Strong"}}).text << '\n';
}

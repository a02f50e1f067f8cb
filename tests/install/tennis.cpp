#include <id3/render.hpp>
#include <id3/train.hpp>
#include <iostream>

int main() {
    const id3::Table table = id3::read_csv("play_tennis.csv");
    const id3::Model model = id3::train(table, {.max_depth = 3});
    id3::render(std::cout, model);
    std::cout << model.predict({{"Outlook", "Rain"}, {"Wind", "Strong"}}).text << '\n';
}

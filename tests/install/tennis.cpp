// A program that includes only the headers which docs/library.md names for its calls.
#include <id3/fit.hpp>
#include <id3/read.hpp>
#include <id3/report.hpp>
#include <id3/score.hpp>
#include <iostream>

int main() {
    const id3::Model model = id3::fit_rules(id3::read_table("play_tennis.csv"), {{.max_depth = 3}}).model();
    id3::show(std::cout, model);
    std::cout << id3::score_row(model, {{"Outlook", "Rain"}, {"Humidity", "High"}, {"Wind", "Strong"}}).text
              << '\n';
}

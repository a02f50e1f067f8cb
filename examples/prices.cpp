#include <id3/id3.hpp>
#include <iostream>

// Made-up sales, in thousands: a square metre costs 5 in the centre and 3 elsewhere.
id3::Frame past_sales() {
    id3::Series area{"area"};
    id3::Series district{"district"};
    id3::Series price{"price"};
    for (int sale = 0; sale < 300; ++sale) {
        const bool is_central = sale % 3 == 0;
        area.numbers.push_back(30 + sale % 97);
        district.text.emplace_back(is_central ? "centre" : "suburb");
        price.numbers.push_back(20 + (is_central ? 5 : 3) * area.numbers.back() + (sale * 7 % 11 - 5));
    }
    return {area, district, price};
}

int main() try {
    const id3::Context context{.threads = 1,
                               .on_note = [](const id3::Note& note) { std::cerr << note.text << '\n'; }};
    const id3::Table table = id3::read_table(past_sales(), {.task = id3::Task::regression}, context);
    const id3::Fit fit = id3::fit_rules(table, {{.leaves = id3::Leaves::linear}}, {.folds = 5}, context);
    std::cout.precision(3);
    std::cout << "RMSE " << fit.cross_validation()->rmse.value() << '\n';

    for (const id3::Rule& rule : id3::rules_of(fit.model()).rules) {
        for (const auto& condition : rule.conditions) std::cout << condition.text << ": ";
        std::cout << rule.formula->terms.at(0).coefficient << " for a square metre\n";
    }

    const std::string saved = fit.model().to_string();
    const id3::Frame offers{{.name = "area", .numbers = {50, 80}},
                            {.name = "district", .text = {"centre", "suburb"}}};
    for (const id3::Answer& answer : id3::score(id3::model_from_string(saved), offers, {}, context))
        std::cout << answer.estimate.value() << " by rule " << answer.rule.value() << '\n';
} catch (const id3::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

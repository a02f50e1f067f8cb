"""The form answers as `id3 predict` does, on random models of every kind."""

import json
import random
import zlib
from datetime import datetime, timedelta

from browser import PageTest

CATEGORIES = {
    "</script><b>": ["</script><b>", "=1+1", "a|b", "<!--", "R&D", 'say "hi"', "A", "a"],
    "나이 band": ["0", "1", "2+", "é😀"],
    "zone": [f"z{number}" for number in range(150)],
}
NUMBERS = {"x": range(-20, 21), "it's y": [number / 10 for number in range(30)], "flag": [0, 1]}
MISSING_MOMENT = "2024-02-29 00:00:00"
READING = ["--missing", "-999,2024-02-29", "--dates", "when", "--categorical", "zone"]

# Enters each row by its labels, as a person reads them, and returns what the page then shows.
FILL_IN = """
return arguments[0].map((row) => {
    for (const label of document.querySelectorAll('#row label')) {
        const [field, time] = label.parentElement.querySelectorAll('input, select');
        const cell = row[label.textContent];
        if (field.options) {
            const known = [...field.options].findIndex((option) => option.textContent === cell);
            field.selectedIndex = known >= 0 ? known : field.options.length - 1;
        } else if (time) {
            [field.value = '', time.value = ''] = cell.split(' ');
        } else {
            field.value = cell;
        }
    }
    document.querySelector('#row').dispatchEvent(new Event('input'));
    const rule = document.querySelector('.rules .lit a')?.textContent;
    return {
        answer: document.querySelector('#result data')?.value ?? null,
        caution: document.querySelector('#result .caution')?.textContent ?? null,
        points: document.querySelector('#result .points li:last-child b')?.textContent ?? null,
        rule: Number(rule) || null,
        litInTree: document.querySelector('.outline .lit small')?.textContent ?? null,
    };
});
"""


def random_row(dice, odd_cells):
    """`odd_cells` names the columns that may be missing. Any column is, or is new, if it is None."""
    row = {name: dice.choice(values) for name, values in CATEGORIES.items()}
    row |= {name: str(dice.choice(values)) for name, values in NUMBERS.items()}
    row["when"] = str(datetime(1969, 6, 1) + timedelta(days=dice.randrange(800), seconds=dice.randrange(86400)))
    for name in row if odd_cells is None else odd_cells:
        if dice.random() < 0.1:
            row[name] = dice.choice(["", {"when": MISSING_MOMENT}.get(name, "-999" if name in NUMBERS else "")])
        elif odd_cells is None and name != "when" and dice.random() < 0.15:
            # Halves and twentieths meet the thresholds exactly.
            row[name] = "new" if name in CATEGORIES else str(dice.randrange(-60, 60) / dice.choice([2, 20]))
    return row


def score_of(row, seed):
    """Every column has some effect, and each part of the date too."""
    def effect(*key):
        return zlib.crc32(repr((seed, key)).encode()) % 100 / 25

    score = sum(effect(name, row[name]) for name in CATEGORIES if name != "zone") + effect(row["zone"]) / 3
    score += sum(float(row[name]) / max(NUMBERS[name]) * 3 for name in NUMBERS if row[name] not in ("", "-999"))
    if row["when"]:
        when = datetime.fromisoformat(row["when"])
        score += 3 * (when.weekday() > 4) + 2 * (when.month in (1, 7, 8))
        score += 3 * (when.hour > 15) + 2 * (when.year > 1970)
    return score


class Answers(PageTest):
    def try_rows(self, seed, command, *options, numbers):
        """Returns random rows, each with what `predict` and the form make of it."""
        dice = random.Random(seed)
        training = [random_row(dice, dice.sample(["x", "나이 band", "when"], 1)) for _ in range(900)]
        for row in training:
            score = score_of(row, seed)
            row["<y>"] = round(score, 3) if numbers else ["=1+1", "</script><b>", "a|b"][int(score / 6) % 3]
        self.write_table("train.csv", training)
        rows = [random_row(dice, None) for _ in range(300)]
        self.write_table("rows.csv", rows)
        self.open_report(command, "train.csv", *READING, *options, "-o", "model.json")
        expected = map(json.loads, self.id3("predict", "model.json", "rows.csv", "--json").splitlines())
        return list(zip(rows, expected, self.browser.execute_script(FILL_IN, rows), strict=True))

    def check_answer(self, row, want, got, numbers):
        self.assertEqual(float(got["answer"]) if numbers else got["answer"], want["predicted"], row)
        self.assertEqual(got["points"] and float(got["points"]), want.get("points"), row)
        self.assertEqual(got["rule"], want.get("rule"), row)
        self.assertEqual(got["litInTree"], got["rule"] and f"rule {got['rule']}", row)

    def check(self, command, *options, numbers=False, has_fallbacks=True):
        every_rule = ["--verbose"] if command == "train" else []
        for seed in (1, 2):
            tried = self.try_rows(seed, command, *options, *every_rule, numbers=numbers)
            for row, want, got in tried:
                self.check_answer(row, want, got, numbers)
            self.assertGreater(len({want["predicted"] for _, want, _ in tried}), 1)
            if has_fallbacks:
                self.assertIn(None, [want["rule"] for _, want, _ in tried])

    def check_folded(self, *options, numbers=False):
        tried = self.try_rows(1, "train", *options, numbers=numbers)
        rules = json.loads(self.id3("show", "model.json", "--json"))["rules"]
        small = {rule["rule"] for rule in rules if rule["rows"] < 5}
        for row, want, got in tried:
            if want["rule"] in small:
                self.assertIsNone(got["answer"], row)
                self.assertIn("does not show this rule", got["caution"], row)
            if got["answer"] is None and (want["rule"] in small or want["rule"] is None):
                self.assertIn("id3 predict gives the exact answer", got["caution"], row)
            else:
                self.check_answer(row, want, got, numbers)
        self.assertEqual({want["rule"] in small for _, want, _ in tried if want["rule"]}, {True, False})

    def test_folded_classes(self):
        self.check_folded("--splits", "binary")

    def test_folded_means(self):
        self.check_folded("--leaves", "mean", "--splits", "binary", "--max-depth", "8", "--prune", "none", numbers=True)

    def test_textbook_tree(self):
        self.check("train")

    def test_binary_tree(self):
        self.check("train", "--splits", "binary", "--criterion", "gain-ratio")

    def test_risk_tree_with_costs(self):
        self.check("train", "--auto", "--positive", "a|b", "--cost", "a|b=2")

    def test_rule_list(self):
        self.check("train", "--rule-list", has_fallbacks=False)

    def test_points_for_a_class(self):
        self.check("train", "--points", "--positive", "a|b", has_fallbacks=False)

    def test_points_for_a_number(self):
        self.check("train", "--points", numbers=True, has_fallbacks=False)

    def test_means(self):
        self.check("train", "--leaves", "mean", "--splits", "binary", "--max-depth", "7", numbers=True)

    def test_formulas(self):
        self.check("train", "--leaves", "linear", numbers=True, has_fallbacks=False)

    def test_polynomial(self):
        self.check("regress", "--degree", "3", numbers=True, has_fallbacks=False)

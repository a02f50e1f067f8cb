"""Every kind of model, from every kind of table, against the command."""

import copy
import io
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow.csv
import pytest
from conftest import PENGUINS, ROOT, command, command_json

import id3_rules as id3

pytestmark = pytest.mark.filterwarnings("ignore::id3_rules.Id3Warning")

KINDS = {
    "textbook": ("tree", "species", {}, ""),
    "tuned": ("tree", "sex", {"auto": True, "holdout": 0.25, "seed": 4}, "--auto --holdout 0.25 --seed 4"),
    "costs": ("tree", "species", {"cost": {"Chinstrap": 4}, "max_depth": 2}, "--cost Chinstrap=4 --max-depth 2"),
    "list": ("rule_list", "species", {"rule_list": True, "cv": 3}, "--rule-list --cv 3"),
    "points": ("scorecard", "sex", {"points": True, "positive": "male"}, "--points --positive male"),
    "amounts": ("scorecard", "body_mass_g", {"points": True, "leaves": "mean"}, "--points --leaves mean"),
    "means": ("mean_tree", "body_mass_g", {"auto": True, "rising": "bill_length_mm"}, "--auto --rising bill_length_mm"),
    "formulas": ("formula_tree", "bill_depth_mm", {"leaves": "linear"}, "--leaves linear"),
    "equation": ("equation", "body_mass_g", {"degree": 2, "ignore": ["year"]}, "--degree 2 --ignore year"),
}
READERS = {
    "path": lambda path: path,
    "file object": lambda path: io.StringIO(path.read_text()),
    "pandas": pd.read_csv,
    "pandas, nullable": lambda path: pd.read_csv(path).convert_dtypes(),
    "pandas, 32-bit": lambda path: pd.read_csv(path, dtype={"bill_length_mm": "float32", "island": object}),
    "Polars": pl.read_csv,
    "Polars, lazy": pl.scan_csv,
    "Arrow": lambda path: pyarrow.csv.read_csv(path, pyarrow.csv.ReadOptions(block_size=2000)),
    "DuckDB": lambda path: duckdb.read_csv(str(path)),
    "dict": lambda path: pd.read_csv(path).to_dict("list"),
    "records": lambda path: pd.read_csv(path).to_dict("records"),
    "structured array": lambda path: pd.read_csv(path).to_records(index=False),
}


def learn(case, data):
    kind, target, keywords, _ = KINDS[case]
    return (id3.regress if kind == "equation" else id3.train)(data, target, **keywords)


@pytest.mark.parametrize("case", KINDS)
def test_every_kind_of_table_gives_the_commands_model_and_answers(case, tmp_path):
    kind, target, _, flags = KINDS[case]
    saved = tmp_path / "command.json"
    printed = command_json("regress" if kind == "equation" else "train", PENGUINS, "-t", target, *flags.split(),
                           "-o", saved)
    scored = [json.loads(line) for line in command("predict", saved, PENGUINS, "--json", "--quiet").splitlines()]
    for name, read in READERS.items():
        model = learn(case, read(PENGUINS))
        assert (model.kind, model.results) == (kind, printed), name
        answers = model.answers(read(PENGUINS))
        assert answers.keys() == scored[0].keys() & {"predicted", "rule", "points", "probability"}
        for column, values in answers.items():
            assert values.tolist() == [row[column] or 0 for row in scored], (name, column)


@pytest.mark.parametrize("case", KINDS)
def test_a_saved_or_pickled_model_opens_whole(case, penguins, tmp_path):
    model = learn(case, penguins)
    model.save(tmp_path / "model.json")
    assert command("show", tmp_path / "model.json", "--as", "sql") == model.export("sql")
    assert command_json("evaluate", tmp_path / "model.json", PENGUINS) == model.evaluate(penguins)
    unpickled = pickle.loads(pickle.dumps(model))
    assert (unpickled.cv, unpickled.test, unpickled.notes) == (model.cv, model.test, model.notes)
    for other in [id3.load(tmp_path / "model.json"), unpickled, copy.deepcopy(model)]:
        assert other.rules == model.rules
        assert other.predict(penguins).tolist() == model.predict(penguins).tolist()
        assert str(other) + "\n" == command("show", tmp_path / "model.json")
        assert repr(other).startswith(model.target) and other._repr_html_().startswith("<iframe")


def test_a_model_of_an_earlier_release_opens():
    folder = ROOT / "tests" / "model" / "released"
    expected = pd.read_csv(folder / "v2_list.expected.csv")["predicted"]
    assert id3.load(folder / "v2_list.json").predict(folder / "v2_rows.csv").tolist() == expected.tolist()


def test_rules_are_ready_for_a_frame(loans):
    rules = pd.DataFrame(id3.train(loans, "bad", max_depth=1, use=["job"], positive=1, prune="none").rules)
    assert rules["text"].tolist() == ["job = Office", "job = Sales", "job = Self"]
    assert rules["rows"].tolist() == loans.groupby("job").size().tolist()
    assert rules["probability"].tolist() == pytest.approx(loans.groupby("job")["bad"].mean().tolist())


def test_probabilities_follow_the_classes(penguins):
    model = id3.train(penguins, "species", max_depth=1, use="island")
    shares = pd.crosstab(penguins["island"], penguins["species"], normalize="index")
    assert model.classes == shares.columns.tolist()
    np.testing.assert_allclose(model.predict_proba(penguins), shares.loc[penguins["island"]])
    assert model.predict_proba(penguins[:0]).shape == (0, 3)


def test_the_other_commands_print_what_the_command_does(penguins, tmp_path):
    rules = "IF flipper_length_mm >= 210 THEN species = Gentoo\nOTHERWISE species = ?"
    (tmp_path / "rules.txt").write_text(rules)
    first, second = id3.train(penguins, max_depth=2), id3.refit(rules, penguins)
    saved = tmp_path / "first.json", tmp_path / "second.json"
    first.save(saved[0])
    assert second.results == command_json("refit", tmp_path / "rules.txt", PENGUINS, "-o", saved[1])
    assert id3.refit(str(tmp_path / "rules.txt"), penguins).rules == second.rules
    assert id3.refit(first, penguins).results == command_json("refit", saved[0], PENGUINS)
    assert id3.compare(first, second, penguins) == command_json("compare", *saved, PENGUINS)
    assert first.drift(penguins) == command_json("drift", saved[0], PENGUINS)
    assert str(first.evaluate(PENGUINS, by="sex")) + "\n" == command("evaluate", saved[0], PENGUINS, "--by", "sex")
    assert id3.describe(penguins, "sex")["columns"] == command_json("describe", PENGUINS, "-t", "sex")["columns"]
    assert first.why({"flipper_length_mm": np.int64(215), "island": "Biscoe", "sex": None}) + "\n" == command(
        "predict", saved[0], "--flipper_length_mm", 215, "--island", "Biscoe", "--why")


def test_why_takes_a_whole_row_but_no_misspelt_name(penguins):
    model = id3.train(penguins, max_depth=2, ignore="year")
    assert model.why(penguins.iloc[0].drop(["year", "sex"])).startswith("Adelie")
    assert model.why(penguins.iloc[0]).startswith("Adelie\nRule")
    with pytest.raises(ValueError, match='did you mean "island"'):
        model.why({"islnd": "Dream"})


def test_further_tables_may_be_frames_or_files(penguins):
    costs = pd.DataFrame({"actual": ["Gentoo"], "predicted": ["Adelie"], "cost": [3]})
    model = id3.train(PENGUINS, separator=",", prune="reduced-error", validation=penguins[::2], test=penguins[:50],
                      costs=costs)
    assert model.test["rows"] == 50
    assert model.results["costs"] == id3.train(penguins, cost={("Gentoo", "Adelie"): 3}).results["costs"]


def test_the_suggestion_is_python_that_runs(loans):
    data = loans.rename(columns={"job": 'the "job"\\'}).assign(day="03/04/2024")
    suggestion = id3.describe(data, "bad", ordered={'the "job"\\': ["Self", "Sales", "Office"]}, missing=["n/a"],
                              date_format={"day": "%d/%m/%Y"}, no_group=True)["suggestion"]
    assert eval(suggestion).cv["auc"] > 0.8
    assert id3.describe(data, ignore="day")["suggestion"] == 'id3.describe(data, target="bad", ignore=["day"])'


def test_saving_replaces_only_a_file_of_its_own_kind(loans, tmp_path):
    model = id3.train(loans, max_depth=2)
    for save, name in [(model.save, "m.json"), (model.save_report, "m.html"), (model.save_report, "m.md"),
                       (model.evaluate(loans).save_report, "e.html")]:
        save(tmp_path / name)
        save(tmp_path / name)
        (tmp_path / name).write_text("my notes")
        with pytest.raises(ValueError, match="is there already"):
            save(tmp_path / name)
        assert (tmp_path / name).read_text() == "my notes"


def test_only_a_fresh_equation_has_a_plot(penguins):
    assert id3.regress(penguins, "body_mass_g", use="flipper_length_mm").plot().startswith("<svg")
    with pytest.raises(ValueError, match="draws an equation"):
        id3.train(penguins).plot()


def test_threads_share_a_model_and_change_no_result(loans):
    model = id3.train(loans, auto=True)
    assert id3.train(loans, auto=True, threads=1).results == model.results
    with ThreadPoolExecutor(4) as pool:
        assert all((each == model.predict(loans)).all() for each in pool.map(model.predict, [loans] * 16))

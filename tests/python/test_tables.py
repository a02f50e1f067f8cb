"""How frames, arrays and Parquet files are read."""

import datetime
import io

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import ROOT, output_of_script

import id3_rules as id3


def texts(model):
    return [rule["text"] for rule in model.rules]


@pytest.mark.parametrize("dtype", ["category", "str", object])
def test_codes_that_look_like_numbers_stay_categories(dtype):
    frame = pd.DataFrame({"code": pd.Series(["01", "1", "2"] * 4, dtype=dtype), "y": ["a", "b", "a"] * 4})
    for table in [frame, pl.from_pandas(frame)]:
        assert texts(id3.train(table)) == ["code = 01", "code = 1", "code = 2"]


@pytest.mark.parametrize("values", [[0, 1], [False, True], ["0", "1"], ["false", "true"], [0.5, 1.5], [1.0, 2.0]])
@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table, dict])
def test_predictions_equal_the_targets_own_values(values, make):
    columns = {"x": [1, 2, 8, 9] * 3, "y": [values[0], values[0], values[1], values[1]] * 3}
    features = make({"x": columns["x"]})
    for model in [id3.train(make(columns), "y", leaves="class"), id3.train(features, columns["y"], leaves="class")]:
        assert model.predict(features).tolist() == columns["y"]
        assert isinstance(model.classes[0], bool) == isinstance(values[0], bool)
        assert model.evaluate(features, columns["y"], positive=values[1])["auc"] == 1


def test_the_targets_values_never_replace_a_column_or_meet_the_wrong_rows(loans):
    features, bad = loans.drop(columns="bad"), loans["bad"]
    model = id3.train(features, bad, max_depth=2)
    assert model.results == id3.train(loans, "bad", max_depth=2).results
    assert model.evaluate(loans, "bad") == model.evaluate(features, bad) == model.evaluate(loans.assign(bad=0), bad)
    assert id3.train(features.rename(columns={"debt": "y"}), bad.to_numpy(), max_depth=2).columns[0] == "y"
    with pytest.raises(ValueError, match='has a column "debt"'):
        id3.train(features, np.log(features["debt"]))
    with pytest.raises(ValueError, match='"bad" has 1 values, and the table has 600 rows'):
        id3.train(pl.from_pandas(features), bad[:1])
    for call in [id3.train, model.evaluate]:
        with pytest.raises(ValueError, match="another order"):
            call(features, bad[::-1])


def test_columns_may_come_from_an_iterator(loans):
    assert id3.train(loans, ignore=iter(["job"]), max_depth=1).columns == ["debt", "years"]
    assert id3.train(loans.rename_axis("row"), use=iter(["job"]), max_depth=1).columns == ["job"]


def test_an_array_of_another_width_is_refused(loans, tmp_path):
    features = loans[["debt", "years"]].to_numpy()
    model = id3.train(features, loans["bad"], max_depth=1)
    model.save(tmp_path / "model.json")
    for own, array in [(model, np.c_[features, features[:, 0]]), (model, features[:, 1:]),
                       (id3.load(tmp_path / "model.json"), features[:, 1:])]:
        with pytest.raises(ValueError, match="the model"):
            own.predict(array)


def test_bools_and_numbers_read_as_each_other():
    flags = pd.DataFrame({"x": [True, False] * 3, "y": [False, True] * 3})
    for first, second in [(flags, flags.astype(float)), (flags.astype(int), flags)]:
        assert id3.train(first).evaluate(second)["accuracy"] == 1


@pytest.mark.filterwarnings("ignore:.*alone gets 100%")
def test_times_in_another_zone_are_read_on_the_clocks_of_training(tmp_path):
    times = pd.date_range("2024-03-01", periods=600, freq="h", tz="America/New_York")
    frame = pd.DataFrame({"at": times, "day": times.hour >= 12})
    id3.train(frame, auto=True).save(tmp_path / "model.json")
    model = id3.load(tmp_path / "model.json")
    for other in [frame, frame.assign(at=times.tz_convert("Asia/Tokyo")), frame.assign(at=times.tz_localize(None))]:
        assert model.predict(other).tolist() == frame["day"].tolist()
        assert id3.refit(model, other).evaluate(frame if other["at"].dt.tz else other)["accuracy"] == 1


@pytest.mark.filterwarnings("ignore:.*alone gets 100%", "ignore:X does not have valid feature names")
@pytest.mark.parametrize("zone", ["America/New_York", "-05:00"])
def test_times_outside_a_frame_are_read_on_the_clocks_of_training_too(zone):
    times = pd.date_range("2024-03-01", periods=600, freq="h", tz=zone)
    is_late = (times.hour >= 12).tolist()
    tree = id3.TreeClassifier().fit(pd.DataFrame({"at": times}), is_late)
    moved = pd.DataFrame({"at": times.tz_convert("Asia/Tokyo")})
    assert tree.model_.predict(moved.to_dict("list")).tolist() == is_late
    assert tree.predict(moved.to_numpy()).tolist() == is_late
    assert [tree.model_.why(moved.iloc[row]).startswith("true") for row in range(24)] == is_late[:24]


ZONED_FORMS = {
    "pandas": lambda frame: frame,
    "lists": lambda frame: frame.to_dict("list"),
    "pandas columns": lambda frame: dict(frame.items()),
    "Polars columns": lambda frame: pl.from_pandas(frame).to_dict(),
    "Arrow columns": lambda frame: {name: pa.array(series) for name, series in frame.items()},
}


@pytest.mark.filterwarnings("ignore:.*alone gets 100%")
@pytest.mark.parametrize("form", ZONED_FORMS.values(), ids=ZONED_FORMS)
def test_a_model_keeps_the_zone_of_any_form_of_table(form):
    times = pd.date_range("2024-03-01", periods=600, freq="h", tz="America/New_York")
    frame = pd.DataFrame({"at": times.where(times.day != 20), "late": times.hour >= 12})
    moved = frame.assign(at=frame["at"].dt.tz_convert("Asia/Tokyo"))
    expected = id3.train(frame, auto=True, test=frame)
    model = id3.train(form(frame), auto=True, test=form(moved))
    assert (model.rules, model.test["accuracy"]) == (expected.rules, expected.test["accuracy"])
    assert model.predict(moved).tolist() == expected.predict(frame).tolist()


@pytest.mark.filterwarnings("ignore:.*alone gets 100%")
def test_a_model_of_text_with_offsets_takes_times_in_another_zone_as_instants():
    times = pd.date_range("2024-01-01", periods=100, freq="h", tz="America/New_York")
    frame = pd.DataFrame({"at": times, "late": np.arange(100) >= 50})
    model = id3.train(io.StringIO(frame.to_csv(index=False)), dates="at", max_depth=1)
    moved = frame.assign(at=times.tz_convert("UTC"))
    for form in ZONED_FORMS.values():
        assert model.predict(form(moved)).tolist() == frame["late"].tolist()
    assert [model.why(moved.iloc[row]).startswith("True") for row in (49, 50)] == [False, True]
    assert id3.refit(model, moved).evaluate(frame)["accuracy"] == 1


def test_an_index_is_not_learned_from(loans):
    shuffled = loans.sample(frac=1, random_state=1).sort_values("bad")
    shuffled.index = np.arange(len(shuffled)) * 0.5
    for table in [shuffled, pa.Table.from_pandas(shuffled), shuffled.rename_axis("when"),
                  pa.Table.from_pandas(shuffled.rename_axis("when")), pl.from_arrow(pa.Table.from_pandas(shuffled)),
                  duckdb.from_arrow(pa.Table.from_pandas(shuffled))]:
        model = id3.train(table, max_depth=2)
        assert (model.target, model.columns) == ("bad", ["debt", "years", "job"])


def test_a_named_index_can_be_the_time_and_becomes_the_group(loans):
    dated = loans.set_index(pd.date_range("2024-01-01", periods=len(loans), name="day"))
    assert id3.train(dated, time="day", holdout=0.25, max_depth=2).test["split"]["column"] == "day"
    repeated = loans.loc[loans.index.repeat(3)].rename_axis("customer").assign(month=[1, 2, 3] * len(loans))
    assert id3.train(repeated, "bad", holdout=0.25, max_depth=2).test["split"]["column"] == "customer"


def test_pandas_own_types_are_read():
    frame = pd.DataFrame({
        "band": pd.cut([1, 2, 8, 9] * 5, [0, 5, 10]),
        "month": pd.PeriodIndex(["2024-01", "2024-01", "2024-06", "2024-06"] * 5, freq="M"),
        "sparse": pd.arrays.SparseArray([0, 0, 4, 4] * 5),
        "mixed": [1, 1, "x", "x"] * 5,
        "zoned": pd.to_datetime(["2024-01-01 23:00"] * 2 + ["2024-01-02 01:00"] * 2).tz_localize("Asia/Tokyo")
        .tolist() * 5,
        7: [True, True, False, False] * 5,
        "wait": pd.to_timedelta([1, 2, 3, 4] * 5, unit="D"),
        "y": ["a", "a", "b", "b"] * 5})
    first = {name: id3.train(frame, use=name).rules[0]["conditions"][0]["value"] for name in frame.columns[:-2]}
    assert first.pop("month").startswith("2024-0") and first.pop("zoned").startswith("2024-01-01")
    assert first == {"band": "(0, 5]", "sparse": 2, "mixed": "1", 7: "false"}
    with pytest.raises(ValueError, match='"wait" holds durations.* convert it, or leave it out'):
        id3.train(frame)


def test_a_stray_word_among_numbers_draws_a_warning(loans):
    loans["years"] = loans["years"].astype(object).mask(loans.index == 3, "unknown")
    with pytest.warns(id3.Id3Warning, match="stores numbers as text.*numeric=") as caught:
        id3.train(loans, max_depth=1)
    assert (caught[0].message.column, caught[0].filename) == ("years", __file__)


def test_an_array_reads_alike_in_any_layout(loans):
    numbers = loans[["debt", "years", "bad"]].to_numpy()
    expected = id3.train(loans[["debt", "years", "bad"]].set_axis(["x0", "x1", "x2"], axis=1), max_depth=4)
    unaligned = np.frombuffer(b"x" + numbers.tobytes(), offset=1).reshape(numbers.shape)
    masked = np.ma.masked_equal(np.nan_to_num(numbers, nan=-1), -1)
    for array in [np.ascontiguousarray(numbers), np.asfortranarray(numbers), numbers.astype(np.float32), unaligned,
                  numbers.astype(">f8"), numbers[::-1].copy()[::-1], numbers.astype(object), numbers.tolist(), masked]:
        assert id3.train(array, max_depth=4).rules == expected.rules
        assert (expected.predict(array) == expected.predict(numbers[:, :2])).all()
    with pytest.raises(ValueError, match="must be its last column"):
        id3.train(numbers, "x1")


def test_long_integers_and_dates_survive_in_columns():
    assert id3.train({"code": np.array([2**60, 2**60 + 1] * 3), "y": ["a", "b"] * 3}).rules[1]["text"] \
        == f"code = {2**60 + 1}"
    days = [datetime.date(2024, 1, 1), datetime.date(2024, 1, 3)] * 3
    for cells in [days, np.array(days, "datetime64[ns]")]:
        assert texts(id3.train({"day": cells, "y": ["a", "b"] * 3}, dates="day"))[0].startswith("day <= 2024-01-0")


def test_a_record_that_is_no_data_has_no_answer():
    path = ROOT / "data" / "subscriptions.csv"
    answers = id3.train(path, "Churned", max_depth=1, use="Calls").predict(path)
    assert len(answers) == 1201 and answers[-1] is None and set(answers[:-1]) <= {"Yes", "No"}


@pytest.mark.parametrize("hidden, expected", [("polars", None), ("pyarrow", None),
                                              ("polars pyarrow", "install pyarrow or Polars")])
def test_parquet_is_read_by_whichever_library_is_there(hidden, expected, loans, tmp_path):
    (tmp_path / "year=2024").mkdir()
    path = tmp_path / "year=2024" / "loans[1].data"
    loans.sort_values("debt").set_index("job", append=True).to_parquet(path)
    printed = output_of_script("""
import sys
sys.modules.update(dict.fromkeys(sys.argv[2].split() + ["pandas", "sklearn"]))
import id3_rules
try:
    model = id3_rules.train(sys.argv[1], max_depth=2)
    print(model.columns, model.export("text"))
except ValueError as error:
    print(error)
""", path, hidden)
    from_frame = id3.train(loans[["job", "debt", "years", "bad"]], max_depth=2)
    assert (expected or f"{from_frame.columns} {from_frame.export('text')}") in printed


@pytest.mark.parametrize("data, error, text", [
    (5, TypeError, "not int"),
    ("absent.csv", FileNotFoundError, "absent.csv"),
    ("a\0b", ValueError, "NUL"),
    (np.zeros(3), ValueError, "two dimensions"),
    (np.zeros((3, 2), complex), ValueError, "complex128"),
    (pd.Series([1, 2]), ValueError, "got a Series"),
    (pd.DataFrame(), ValueError, "no columns"),
    (pd.DataFrame({"x": [], "y": []}), ValueError, "no rows"),
    (pd.DataFrame([[1, 2]], columns=["x", "x"]), ValueError, 'two columns called "x"'),
    ({"x": [1, 2], "y": [1]}, ValueError, '"y" has 1 row'),
    ({"x": 1, "y": 2}, ValueError, "one value for each row"),
    ({"x": ["\ud800"], "y": [1]}, ValueError, "not Unicode"),
])
def test_a_bad_table_gets_a_clear_error(data, error, text):
    with pytest.raises(error, match=text):
        id3.train(data)


def test_parquet_may_be_an_open_file(loans):
    assert id3.train(io.BytesIO(loans.to_parquet()), max_depth=2).rules == id3.train(loans, max_depth=2).rules


def test_a_damaged_parquet_file_is_a_value_error(tmp_path):
    (tmp_path / "cut.parquet").write_bytes(b"PAR1 and no more")
    with pytest.raises(ValueError, match="cannot read it as Parquet"):
        id3.train(tmp_path / "cut.parquet")

import pickle

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

import id3_rules as id3
from id3_rules import estimators

pytestmark = pytest.mark.filterwarnings("ignore::id3_rules.Id3Warning")

ESTIMATORS = [getattr(id3, name)() for name in estimators.__all__]
FLAGS = {"TreeClassifier": {"auto": True}, "TreeRegressor": {"auto": True, "leaves": "mean"},
         "RuleListClassifier": {"rule_list": True}, "PointsClassifier": {"points": True, "positive": 1},
         "PointsRegressor": {"points": True, "leaves": "mean"}}


def expected_failures(estimator):
    """A classifier may pass it by luck, as it does where both fits have one rule."""
    reason = ("The size is tuned by cross-validation. Repeated rows are more evidence, and fall into other folds, "
              "than one row with their weight.")
    return {"check_sample_weight_equivalence_on_dense_data": reason}


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.fixture(params=ESTIMATORS, ids=repr)
def estimator(request):
    return clone(request.param)


@pytest.fixture
def problem(loans):
    return loans.drop(columns="bad"), loans["bad"]


def test_feature_names_are_checked(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


def test_it_learns_what_train_does_from_any_table(estimator, problem):
    X, y = problem
    weights = 1 + np.arange(len(y)) % 3
    expected = id3.train(X.assign(w=weights, bad=y), weight="w", **FLAGS[type(estimator).__name__])
    for table in [X, pl.from_pandas(X), pa.Table.from_pandas(X), duckdb.from_df(X), pl.from_pandas(X).lazy()]:
        estimator.fit(table, y, sample_weight=weights)
        assert estimator.rules_ == expected.rules
        assert estimator.feature_names_in_.tolist() == ["debt", "years", "job"]
        assert pickle.loads(pickle.dumps(estimator)).predict(table).tolist() == expected.predict(X).tolist()
    debt, years, job = estimator.feature_importances_
    assert min(debt, job) > years and debt + years + job == pytest.approx(1)
    for table in [X.to_numpy(), X.to_numpy().tolist(), X.set_axis([5, 3, 1], axis=1)]:
        assert estimator.fit(table, y, weights).predict(table).tolist() == expected.predict(X).tolist()


def test_it_works_in_a_pipeline_under_a_search(estimator, problem):
    imputer = make_column_transformer((SimpleImputer(), ["years"]), remainder="passthrough")
    pipeline = make_pipeline(imputer.set_output(transform="pandas"), estimator)
    name = f"{pipeline.steps[-1][0]}__max_depth"
    scoring = "roc_auc" if is_classifier(estimator) else "r2"
    search = GridSearchCV(pipeline, {name: np.array([0, 2])}, cv=3, scoring=scoring, error_score="raise").fit(*problem)
    assert search.best_params_ == {name: 2}
    assert search.best_score_ > (0.8 if is_classifier(estimator) else 0.3)


def test_other_processes_get_the_same_scores(problem):
    scores = [cross_val_score(id3.TreeClassifier(), *problem, cv=3, n_jobs=jobs) for jobs in (1, 2)]
    assert scores[0].tolist() == scores[1].tolist()


@pytest.mark.parametrize("classes", [[10, 9, -1], [" b", "a ", "B"], ["NA", "01", "1"], [2.0, 1.0, 1e17],
                                     [2**60 + 1, 2**60, 0], [True, False, True]])
def test_classes_come_back_as_they_were_given(classes):
    X = np.repeat([[1], [2], [3]], 10, axis=0)
    for y in [np.repeat(classes, 10), pd.Series(np.repeat(classes, 10)).astype("category")]:
        for table in [X, pd.DataFrame(X), pl.DataFrame(X)]:
            tree = id3.TreeClassifier(auto=False).fit(table, y)
            assert tree.predict(table).tolist() == list(y)
            assert tree.classes_[tree.predict_proba(table).argmax(axis=1)].tolist() == list(y)


@pytest.mark.parametrize("classes", [["a", "a "], ["a", "?"], ["a", None]])
def test_classes_that_the_library_would_merge_or_drop_are_refused(classes):
    with pytest.raises(ValueError, match="y has"):
        id3.TreeClassifier().fit([[1], [2]], np.array(classes, dtype=object))


def test_a_class_with_no_weight_keeps_its_column():
    tree = id3.TreeClassifier(auto=False).fit([[1], [2], [3]], ["a", "b", "c"], sample_weight=[0, 1, 1])
    assert tree.predict_proba([[2]]).tolist() == [[0, 1, 0]]


def test_columns_may_be_given_by_position_or_be_called_as_the_target_is(problem):
    X, y = problem
    tree = id3.TreeClassifier(categorical=[1], ignore=0, first=2, max_rules=4).fit(X.to_numpy(), y)
    assert tree.model_.columns == ["x1", "x2"] and tree.rules_[0]["text"].startswith("x2")
    renamed = X.set_axis(["bad", "Y", "sample_weight"], axis=1)
    assert id3.TreeClassifier().fit(renamed, y, np.ones(len(y))).model_.columns == list(renamed.columns)


def test_groups_keep_a_person_from_being_learned_by_heart():
    random = np.random.default_rng(1)
    people = np.repeat(np.arange(60), 10)
    X = random.normal(size=(60, 3))[people] + random.normal(0, 0.001, (600, 3))
    y = random.integers(2, size=60)[people]
    assert len(id3.TreeClassifier().fit(X, y).rules_) > 5
    assert len(id3.TreeClassifier().fit(X, y, groups=people).rules_) == 1
    indexed = pd.DataFrame(X, index=pd.Index(people, name="person_id"))
    assert len(id3.TreeClassifier().fit(indexed, y).rules_) == 1
    assert len(id3.TreeClassifier(no_group=True).fit(indexed, y).rules_) > 5


def test_a_stored_index_is_no_feature(problem):
    X, y = problem
    order = y.sort_values().index
    table = pa.Table.from_pandas(X.loc[order].set_axis(np.arange(len(y)) * 0.5))
    assert id3.TreeClassifier().fit(table, y[order]).model_.columns == ["debt", "years", "job"]


def test_a_column_that_is_coded_anew_draws_a_warning(problem):
    X, y = problem
    with pytest.warns(id3.Id3Warning, match="code the column as training did"):
        id3.TreeClassifier().fit(X, y).predict(X.assign(job=X["job"].str[:3]))


def test_a_failed_fit_leaves_no_model(problem):
    tree = id3.TreeClassifier().fit(*problem)
    with pytest.raises(TypeError, match="name of a column"):
        tree.set_params(ignore=[False, False, True]).fit(*problem)
    with pytest.raises(NotFittedError):
        tree.predict(problem[0])

"""TreeRegressor as a member of scikit-learn's family. tests/fast/ checks the trees that it grows."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.ensemble import BaggingRegressor
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import treelib as tl
from tests.fast.tables import friedman

FOLDS = KFold(3, shuffle=True, random_state=0)


@pytest.fixture(scope="module")
def penguins():
    X = tl.load("penguins").dropna(subset="body_mass_g")
    return X, X.pop("body_mass_g")


@pytest.mark.parametrize(
    "options",
    [{}, {"criterion": "gamma"}, {"scale": "log", "back_transform": "smearing", "ccp_alpha": "cv", "cv": 2}],
    ids=str,
)
def test_scikit_learns_own_checks(options):
    results = check_estimator(tl.TreeRegressor(**options), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 50


def test_in_a_pipeline():
    X, y = friedman(200)
    tree = tl.TreeRegressor(max_depth=3)
    piped = make_pipeline(StandardScaler(), clone(tree)).fit(X, y)
    np.testing.assert_allclose(piped.predict(X), tree.fit(X, y).predict(X))


def test_in_cross_validation_and_a_grid_search(penguins):
    (X, y), tree = penguins, tl.TreeRegressor(max_depth=2)
    scores = [tree.fit(X.iloc[a], y.iloc[a]).score(X.iloc[b], y.iloc[b]) for a, b in FOLDS.split(X)]
    assert cross_val_score(tree, X, y, cv=FOLDS).tolist() == scores
    grid = {"max_depth": [0, 2], "scale": ["raw", "log", tl.boxcox(0.5)]}
    search = GridSearchCV(tl.TreeRegressor(), grid, cv=FOLDS, error_score="raise").fit(*penguins)
    assert search.best_params_["max_depth"] == 2


def test_bagged_with_categories_and_missing_values(penguins):
    bag = BaggingRegressor(tl.TreeRegressor(max_depth=3), n_estimators=10, random_state=0).fit(*penguins)
    assert bag.score(*penguins) > 0.85


def test_plot_tree_takes_a_model_and_a_depth(penguins):
    plt = pytest.importorskip("matplotlib.pyplot")
    tl.plot_tree(tl.TreeRegressor(max_depth=3).fit(*penguins), max_depth=1)
    text = " ".join(label.get_text() for label in plt.gca().texts)
    plt.close("all")
    assert "species" in text
    assert "sex" not in text


def test_apply_counts_the_printed_lines(penguins):
    model = tl.TreeRegressor(ccp_alpha=5000).fit(*penguins)
    lines = str(model.tree_).splitlines()
    for leaf, rows in pd.Series(model.apply(penguins[0])).value_counts().items():
        assert f": {rows} rows" in lines[leaf]
        assert lines[leaf].endswith("(leaf)")


def test_fitting_leaves_its_input_alone(penguins):
    X, y = (part.copy() for part in penguins)
    tl.TreeRegressor(scale="log", ccp_alpha="cv").fit(X, y, y)
    assert X.equals(penguins[0])
    assert y.equals(penguins[1])


def test_a_new_fit_forgets_the_last(penguins):
    model = tl.TreeRegressor(ccp_alpha="cv").fit(*penguins)
    assert list(model.feature_names_in_) == list(penguins[0])
    model.set_params(ccp_alpha=0).fit([[1], [2]], [7, 7])
    assert not hasattr(model, "feature_names_in_")
    assert (model.cv_results_, model.feature_importances_.tolist()) == (None, [0])


def test_a_refused_fit_changes_nothing():
    model = tl.TreeRegressor()
    with pytest.raises(tl.InputError):
        model.fit([[1]], [np.nan])
    for call in model.get_depth, model.get_n_leaves, lambda: model.predict([[1]]):
        with pytest.raises(NotFittedError):
            call()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("criterion", "entropy", "choose from squared_error, poisson, gamma"),
        ("scale", "ln", "no scale called 'ln'"),
        ("back_transform", "exp", "choose from leaf_mean, inverse, smearing"),
        ("max_depth", -1, "max_depth is -1"),
        ("max_depth", 2.5, "max_depth is 2.5"),
        ("min_samples_split", 1, "min_samples_split is 1"),
        ("min_samples_leaf", 0, "min_samples_leaf is 0"),
        ("min_samples_leaf", True, "min_samples_leaf is True"),
        ("min_samples_leaf", 1.0, "min_samples_leaf is 1.0"),
        ("min_impurity_decrease", np.nan, "min_impurity_decrease is nan"),
        ("ccp_alpha", -0.1, "ccp_alpha is -0.1"),
        ("ccp_alpha", "auto", "or 'cv'"),
    ],
)
def test_bad_settings(name, value, message):
    with pytest.raises(tl.InputError, match=message):
        tl.TreeRegressor(**{name: value}).fit([[1], [2]], [1, 2])

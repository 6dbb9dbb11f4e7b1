"""Where scikit-learn or R's rpart can grow the tree, ours is the same."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

import treelib as tl
from tests.fast.tables import friedman, groups

RPART = json.loads(Path(__file__).with_name("rpart.json").read_text(encoding="utf-8"))
FITS = [(data, fit) for data in RPART["sets"] for fit in data["fits"]]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("criterion", ["squared_error", "poisson"])
@pytest.mark.parametrize(
    "limits",
    [{"max_depth": 5}, {"min_samples_leaf": 7}, {"min_samples_split": 0.05}, {"min_samples_leaf": 0.013}, {}],
    ids=str,
)
def test_scikit_learn_makes_the_same_leaves(limits, criterion, weighted):
    X, y = friedman(1500)
    weight = np.random.default_rng(1).uniform(0.1, 3, len(y)) if weighted else None
    ours = tl.TreeRegressor(criterion=criterion, **limits).fit(X, y, weight)
    theirs = DecisionTreeRegressor(criterion=criterion, random_state=0, **limits).fit(X, y, weight)
    assert groups(ours.apply(X)) == groups(theirs.apply(X))
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), rtol=1e-10)
    assert (ours.get_n_leaves(), ours.get_depth()) == (theirs.get_n_leaves(), theirs.get_depth())


@pytest.mark.parametrize("distinct", [None, 3, 300])
@pytest.mark.parametrize("missing", [0, 0.1])
def test_scikit_learn_agrees_on_many_rows(distinct, missing):
    """Enough rows for long sort keys, for many batches a level and for prediction in several blocks."""
    X, y = friedman(70_000)
    X = np.floor(X / X.max() * distinct) if distinct else X
    X[np.random.default_rng(2).random(X.shape) < missing] = np.nan
    options = {"max_depth": 6, "min_samples_leaf": 50}
    ours, theirs = (
        tl.TreeRegressor(**options).fit(X, y),
        DecisionTreeRegressor(random_state=0, **options).fit(X, y),
    )
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), rtol=1e-10)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)


@pytest.mark.parametrize(("criterion", "ratio"), [("squared_error", 1), ("poisson", 2)])
def test_scikit_learn_prunes_and_stops_at_the_same_prices(criterion, ratio):
    """Its Poisson impurity is half the deviance."""
    (X, y), (new, _) = friedman(800), friedman(800, seed=1)
    weight, options = (
        np.random.default_rng(1).uniform(0.1, 3, 800),
        {"criterion": criterion, "min_samples_leaf": 10},
    )
    ours = tl.TreeRegressor(**options).cost_complexity_pruning_path(X, y, weight)
    theirs = DecisionTreeRegressor(random_state=0, **options).cost_complexity_pruning_path(X, y, weight)
    np.testing.assert_allclose(ours.ccp_alphas, ratio * theirs.ccp_alphas, rtol=1e-7)
    np.testing.assert_allclose(ours.impurities, ratio * theirs.impurities, rtol=1e-9)
    for setting in "ccp_alpha", "min_impurity_decrease":
        ours = tl.TreeRegressor(**options, **{setting: 0.004 * ratio}).fit(X, y, weight)
        theirs = DecisionTreeRegressor(random_state=0, **options, **{setting: 0.004}).fit(X, y, weight)
        np.testing.assert_allclose(ours.predict(new), theirs.predict(new), rtol=1e-10)


@pytest.mark.parametrize(
    ("data", "fit"), FITS, ids=[f"{d['data']}-{f['scale']}-{f['max_depth']}" for d, f in FITS]
)
def test_rpart(data, fit):
    frame = tl.load(data["data"])[[*data["predictors"], data["response"]]].dropna()
    X, y = frame[data["predictors"]], frame[data["response"]]
    model = tl.TreeRegressor(**{name: fit[name] for name in ("scale", "max_depth", "min_samples_leaf")})
    tree, path = model.fit(X, y).tree_, model.cost_complexity_pruning_path(X, y)
    assert [column.name for column in tree.columns if column.kind == "category"] == data["categorical"]
    assert tree.columns[tree.feature[0]].name == fit["root"]
    assert model.get_n_leaves() == fit["leaves"]
    assert tree.cost[0] == pytest.approx(fit["root_sse"], rel=1e-11)
    assert path.impurities[0] * len(y) == pytest.approx(fit["training_sse"], rel=1e-11)
    np.testing.assert_allclose(path.ccp_alphas[::-1] * len(y) / fit["root_sse"], fit["cp"], rtol=1e-9)

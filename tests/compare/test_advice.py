import numpy as np
import pandas as pd
import pytest

import treelib as tl
from tests.compare.examples import rand_comparison, two_groups
from treelib.compare.advice import advise
from treelib.compare.methods import methods_for
from treelib.compare.sample import read_sample
from treelib.compare.scores import FoldRatio, Score
from treelib.compare.sizing import Size
from treelib.compare.validation import deal_folds, validate
from treelib.compare.verdict import judge


def text_of(thing):
    return " ".join(repr(thing).split())


@pytest.mark.parametrize("seed", range(3))
def test_pure_noise_gets_the_constants(seed):
    random = np.random.default_rng(seed)
    y = random.lognormal(0, 1.5, 101)
    advice = tl.compare_scales(random.normal(size=(101, 2)), y, folds=4).advice
    assert (advice.totals.method, advice.typical.method) == ("constant", "median")
    assert "No tree beats the constant" in text_of(advice)
    assert float(advice.totals.headline.split()[-1][:-1]) == pytest.approx(y.mean(), rel=1e-3)
    assert float(advice.typical.headline.split()[-1][:-1]) == pytest.approx(np.median(y), rel=1e-3)


def test_when_every_tree_is_the_same_the_raw_one_is_advised():
    advice = tl.compare_scales(*two_groups(), max_depth=1).advice
    assert advice.totals.method == "raw"
    assert "within noise of it, so these data do not settle the scale" in advice.totals.reasons[1]


def test_skew_separates_the_two_goals():
    """The groups have different spreads, so even smearing misses the total."""
    X, y = two_groups(4000, spreads=(0.2, 1.2))
    result = tl.compare_scales(X, y, max_depth=1)
    geometric = np.exp(pd.Series(np.log(y)).groupby(X["group"]).transform("mean"))
    short = geometric.sum() / y.sum()
    ratios = result.table.loc[["log_inverse", "log_smearing"], "total_ratio"].tolist()
    assert ratios == pytest.approx([short, short * np.mean(y / geometric)], abs=0.005)
    assert (result.advice.totals.method, result.advice.typical.method) == ("raw", "log_inverse")
    assert "do not add its predictions up" in text_of(result.advice)


def test_a_biased_method_is_not_advised_for_totals_even_with_the_lowest_rmse():
    X, y = two_groups(100, spreads=(0.1, 0.1))
    y[np.flatnonzero(X["group"] == "a")[0]] = 150
    result = tl.compare_scales(X, y, max_depth=1, min_samples_leaf=20)
    assert result.table["rmse"].idxmin() in ("log_inverse", "log_smearing")
    assert result.advice.totals.method in ("constant", "raw", "log_leaf_mean", "poisson", "gamma")


def test_zeros_bring_log1p_and_rule_out_gamma():
    result = rand_comparison()
    assert result.table.loc["gamma", "reason"] == "it needs positive values, and 1,293 responses are zero"
    assert result.models["log_inverse"].scale == "log1p"
    assert "depends on the unit" in text_of(result)
    assert "Just 5 rows make up" in text_of(result)


def test_on_medical_spending_the_goals_need_different_trees():
    advice = rand_comparison().advice
    assert (advice.totals.method, advice.typical.method) == ("log_leaf_mean", "log_inverse")


@pytest.mark.parametrize(
    ("squared", "gamma_squared", "gamma_deviance", "chosen", "words"),
    [
        ([90, 110, 95, 105, 99], [90, 110, 95, 105, 99], [80] * 5, "gamma", "this tree from the constant"),
        ([50, 52, 50, 52, 50], [51] * 5, [80] * 5, "gamma", "this tree from the raw tree"),
        ([50] * 5, [60] * 5, [80] * 5, "raw", "Its RMSE is 29% below"),
        ([100] * 5, [120] * 5, [80] * 5, "constant", "No tree beats the constant"),
        ([100] * 5, [80, 110, 80, 110, 70], [100] * 5, "constant", "nearest is the Gamma tree, 5.1% lower"),
    ],
)
def test_deviance_settles_only_what_rmse_leaves_open(squared, gamma_squared, gamma_deviance, chosen, words):
    def scored(*losses):
        squared, deviance = (FoldRatio(np.array(folds, dtype=float), np.ones(5)) for folds in losses)
        return Score(squared, squared, deviance, FoldRatio(np.ones(5), np.ones(5)))

    X, y = two_groups(50)
    trials = validate(
        read_sample(X, y, None), methods_for(y), deal_folds(50, 2, 0), Size(1, 5, False), 0, False
    )
    scores = dict.fromkeys(trials.trials, scored(squared, [100] * 5))
    scores |= {"constant": scored([100] * 5, [100] * 5), "gamma": scored(gamma_squared, gamma_deviance)}
    advice = advise(trials, scores, scores["constant"])
    assert advice.totals.method == chosen
    assert words in " ".join(advice.totals.reasons)


def test_negatives_leave_only_the_raw_tree():
    X, y = two_groups()
    result = tl.compare_scales(X, y - y.mean(), max_depth=1)
    assert result.table["rmse"].dropna().index.tolist() == ["constant", "raw"]
    assert result.table["reason"].dropna().str.contains("responses are negative").tolist() == [True] * 5
    assert result.table["total_ratio"].isna().all()
    assert "all but cancel" in text_of(result)
    assert tl.compare_scales(X, y - 5, max_depth=1).table.loc["raw", "total_ratio"] == pytest.approx(
        1, abs=0.01
    )


def test_a_few_positive_values_rule_out_poisson():
    result = tl.compare_scales({"x": range(40)}, [0] * 39 + [7], folds=2)
    assert "only 1 response is positive" in result.table.loc["poisson", "reason"]
    assert result.advice.totals.method == "constant"


def test_warns_of_a_column_that_names_the_rows():
    X, y = two_groups(60)
    result = tl.compare_scales(X.assign(name=[f"n{i}" for i in range(60)]), y, max_depth=1)
    assert "Column 'name' has 60 levels in 60 rows" in text_of(result)


def test_the_advised_call_makes_the_advised_tree():
    X, y = two_groups(300, spreads=(1, 1))
    result = tl.compare_scales(X, y, folds=3)
    for advice in result.advice.totals, result.advice.typical:
        model = eval(advice.code).fit(X, y)
        assert np.array_equal(model.predict(X), result.models[advice.method].predict(X))


@pytest.mark.parametrize(
    ("raw", "poisson", "with_splits", "chosen"),
    [
        ([50, 52, 50, 52, 50], [51, 50, 51, 50, 50], ["raw", "poisson"], "raw"),  # level, so the simpler
        ([51, 51, 51, 51, 51], [50, 50, 50, 50, 50], ["raw", "poisson"], "poisson"),  # steadily lower
        ([40, 80, 40, 80, 60], [50, 50, 50, 50, 50], ["raw", "poisson"], "poisson"),  # level, but much lower
        ([90, 120, 70, 110, 99], [100] * 5, ["raw", "poisson"], None),
        ([99] * 5, [100] * 5, ["poisson"], None),  # one leaf is no tree
    ],
)
def test_judging(raw, poisson, with_splits, chosen):
    losses = pd.DataFrame({"raw": raw, "poisson": poisson, "constant": 100.0}, dtype=float)
    trees = {key: FoldRatio(values.to_numpy(), np.ones(5)) for key, values in losses.items()}
    constant = trees.pop("constant")
    assert judge(trees, constant, with_splits).chosen == chosen


def test_cautions_name_a_copy_of_the_response_and_count_negatives():
    random = np.random.default_rng(0)
    y = np.append(random.lognormal(size=58), [-1, -2])
    X = pd.DataFrame({"paid": 0.9 * y, "age": random.normal(size=60), "same": 1})
    text = text_of(tl.compare_scales(X, y, max_depth=1).advice)
    assert "negative in 2 of 60 rows" in text
    assert ("'paid' is almost a copy" in text, text.count("almost a copy")) == (True, 1)

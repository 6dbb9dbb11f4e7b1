import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_absolute_error, root_mean_squared_error
from sklearn.tree import DecisionTreeRegressor

import treelib as tl
from tests.compare.examples import ames, rand, two_groups
from treelib.compare import sizing, validation
from treelib.compare.methods import Recipe, methods_for
from treelib.compare.sample import read_sample
from treelib.compare.scores import FoldRatio
from treelib.compare.validation import deal_folds, validate


@pytest.mark.parametrize(
    ("data", "leaf", "ratios", "tolerance"),
    [
        (ames(), 20, [1.00, 0.98, 1.00, 1.00], 0.01),
        (rand(positive=True), 100, [1.00, 0.31, 0.97, 1.00], 0.02),
        (rand(positive=False), 100, [1.00, 0.19, 1.14, 1.00], 0.02),
    ],
    ids=["Ames", "RAND, positive", "RAND, all rows"],
)
def test_totals_agree_with_scikit_learn_on_real_data(data, leaf, ratios, tolerance):
    """The ratios are scikit-learn's, with one-hot categories, as the mean of 20 shuffles.

    They are rounded, which is worth 0.005. On RAND one shuffle strays from the mean with a standard
    deviation of up to 0.01, so the mean of three gets another 0.015; on Ames it strays a third as far.
    """
    tables = [
        tl.compare_scales(*data, max_depth=4, min_samples_leaf=leaf, seed=seed).table for seed in range(3)
    ]
    ours = sum(table["total_ratio"] for table in tables) / 3
    keys = ["raw", "log_inverse", "log_smearing", "log_leaf_mean"]
    assert ours[keys].tolist() == pytest.approx(ratios, abs=tolerance)


def predictions_by_scikit_learn(X, y, w, train, test):
    def tree(response, criterion="squared_error"):
        model = DecisionTreeRegressor(criterion=criterion, max_depth=2, min_samples_leaf=15, random_state=0)
        return model.fit(X[train], response[train], w[train])

    log = tree(np.log(y))
    geometric, leaf = np.exp(log.predict(X)), log.apply(X)
    peers = [train & (leaf == own) for own in leaf[test]]
    return {
        "constant": np.average(y[train], weights=w[train]),
        "raw": tree(y).predict(X[test]),
        "log_inverse": geometric[test],
        "log_smearing": geometric[test] * np.average((y / geometric)[train], weights=w[train]),
        "log_leaf_mean": [np.average(y[rows], weights=w[rows]) for rows in peers],
        "poisson": tree(y, "poisson").predict(X[test]),
    }


@pytest.mark.parametrize("weighted", [False, True])
def test_every_score_agrees_with_a_loop_over_scikit_learn(weighted):
    random = np.random.default_rng(3)
    X = random.integers(0, 12, (300, 3)).astype(float)
    y = random.lognormal(X[:, 0] / 5 + X[:, 1] / 9, 0.7)
    w = random.uniform(0.1, 3, 300) if weighted else np.ones(300)
    result = tl.compare_scales(X, y, w, max_depth=2, min_samples_leaf=15, folds=4, seed=8)
    fold, expected = deal_folds(300, 4, 8), pd.DataFrame(index=range(300))
    for k in range(4):
        for key, values in predictions_by_scikit_learn(X, y, w, fold != k, fold == k).items():
            expected.loc[fold == k, key] = values
    for key, predicted in expected.items():
        row = result.table.loc[key]
        assert row["total_ratio"] == pytest.approx(w @ predicted / (w @ y))
        assert row["rmse"] == pytest.approx(root_mean_squared_error(y, predicted, sample_weight=w))
        assert row["mae"] == pytest.approx(mean_absolute_error(y, predicted, sample_weight=w))
        leaves = result.leaves[result.leaves["method"] == key]
        assert leaves["weight"] @ leaves["predicted"] == pytest.approx(w @ predicted)
        assert leaves["weight"] @ leaves["actual"] == pytest.approx(w @ y)
        if not weighted:
            assert row["mae_se"] == pytest.approx((predicted - y).abs().groupby(fold).mean().sem())
            squares = ((predicted - y) ** 2).groupby(fold).mean()
            assert row["rmse_se"] == pytest.approx(np.sqrt(squares).sem(), rel=0.25)  # to first order


@pytest.mark.parametrize("many_rows", [20_000, 100], ids=["inner folds", "a part of the rows"])
def test_held_out_responses_touch_neither_smearing_nor_pruning(monkeypatch, many_rows):
    monkeypatch.setattr(sizing, "MANY_ROWS", many_rows)
    monkeypatch.setattr(validation, "MANY_ROWS", many_rows)
    X, y = two_groups(300)
    fold, size = deal_folds(300, 2, 0), sizing.choose_size(300, None, None)
    before, after = (
        validate(read_sample(X, response, None), methods_for(y), fold, size, 0, False)
        for response in (y, np.where(fold == 0, y[::-1] ** 3, y))
    )
    assert len(before.trials) == 7
    for key, trial in before.trials.items():
        assert np.array_equal(trial.predicted[fold == 0], after.trials[key].predicted[fold == 0])
        assert not np.allclose(trial.predicted[fold == 1], after.trials[key].predicted[fold == 1])


def test_pruning_from_a_part_of_many_rows_finds_the_one_real_split():
    sample = read_sample(*two_groups(100_000), None)
    model = sizing.fit_tree(Recipe("", scale="log"), sample, sizing.choose_size(100_000, None, None), 0)
    assert model.tree_.branch(0, 1)[0] == "group"
    assert model.get_n_leaves() <= 4  # of 18 before pruning


def test_a_row_of_weight_zero_is_not_there():
    X, y = two_groups(200)
    w = np.arange(200) % 4
    with_zeros = tl.compare_scales(X, np.where(w == 0, -5, y), w, max_depth=2)
    without = tl.compare_scales(X[w > 0], y[w > 0], w[w > 0] * 1000, max_depth=2)
    pd.testing.assert_frame_equal(with_zeros.table, without.table)


def test_the_seed_fixes_the_result():
    first, again, other = (repr(tl.compare_scales(*two_groups(60), folds=2, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_pairing_sees_a_steady_gain_under_a_huge_fold():
    def loss(*folds):
        return FoldRatio(np.array(folds, dtype=float), np.ones(5))

    base = loss(10, 10, 10, 10, 9000)
    assert loss(9, 8, 9, 8, 8999).beats_rival(base)
    assert not loss(11, 11, 11, 11, 5000).beats(base)
    assert loss(9, 9, 9, 9, 5000).beats(base)  # t is only 1.0, but every fold gains
    # Gains of 0, 1, 2, 3, 4 have t = 2√2 = 2.83: over 2.13, but not once the error is widened by 1.5.
    assert loss(10, 9, 8, 7, 8996).beats(base)
    assert not loss(10, 9, 8, 7, 8996).beats_rival(base)
    assert not FoldRatio(base.tops * (1 - 1e-14), np.ones(5)).beats(base)


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        (np.arange(19.0), {}, "at least 20 rows, but there are only 19"),
        (np.full(30, 4.5), {}, "Every response is 4.5"),
        (np.append(np.arange(29.0), np.nan), {}, "row 29 is missing"),
        (np.arange(30) * 1e200, {}, "another unit"),
        (np.arange(30), {"sample_weight": -np.ones(30)}, "cannot be negative"),
        (np.arange(30), {"folds": 1}, "folds is 1"),
        (np.arange(30), {"folds": 21}, "from 2 to 20"),
        (np.arange(30), {"seed": -1}, "seed is -1"),
        (np.arange(30), {"max_depth": 0}, "max_depth is 0"),
        (np.arange(30), {"min_samples_leaf": 0}, "min_samples_leaf is 0"),
    ],
)
def test_refuses_bad_input(y, options, message):
    with pytest.raises(tl.InputError, match=message):
        tl.compare_scales({"x": range(len(y))}, y, **options)

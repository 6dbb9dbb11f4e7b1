"""The result of a comparison, and how it is shown."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from treelib.compare.advice import advise
from treelib.compare.balance import plot_balance
from treelib.compare.methods import Method
from treelib.compare.scores import Score, score
from treelib.compare.sizing import Size
from treelib.compare.validation import Validation
from treelib.compare.wording import amount, first_split, ratio, short
from treelib.worked.steps import Bold, Bullets, Displayed, Line, Paragraph, Solution, Step, Table

_MEASURES = ("total_ratio", "rmse", "mae")
_COLUMNS = [
    *("label", "total_ratio", "total_ratio_se", "rmse", "rmse_se", "mae", "mae_se"),
    *("leaves", "first_split", "folds_agreeing", "reason"),
]


class Comparison(Displayed):
    """What :func:`compare_scales` found. It displays as a table followed by advice.

    :ivar table: A DataFrame with the rows ``constant``, ``raw``, ``log_inverse``, ``log_smearing``,
        ``log_leaf_mean``, ``poisson`` and ``gamma``. Its ``total_ratio`` (predicted ÷ actual), ``rmse`` and
        ``mae`` each have a standard error, such as ``rmse_se``. ``leaves`` and ``first_split`` describe the
        tree of all the rows, and ``folds_agreeing`` counts the folds' trees that split the same column
        first. A method that cannot apply has only a ``label`` and a ``reason``.
    :ivar advice: It displays by itself. ``advice.totals.method`` and ``advice.typical.method`` name a row
        of the table, or ``"median"``.
    :ivar models: Each method's ``TreeRegressor``, fitted to all the rows.
    :ivar leaves: A DataFrame with a row for each leaf of each fold: what it ``predicted``, and the ``actual``
        mean of its held-out rows.
    """

    def __init__(self, validation: Validation, size: Size, seed: int) -> None:
        sample, fold, trials = validation.sample, validation.fold, validation.trials
        scores = {key: score(trial.predicted, sample, fold) for key, trial in trials.items()}
        median = score(validation.median, sample, fold)
        self.methods = {method.key: method for method in validation.methods}
        rows = [_row(method, validation, scores) for method in validation.methods]
        table = pd.DataFrame(rows, pd.Index(list(self.methods), name="method"), _COLUMNS)
        self.table = table.astype({"leaves": "Int64", "folds_agreeing": "Int64"})
        self.advice = advise(validation, scores, median)
        self.models = {key: trial.model for key, trial in trials.items() if trial.model}
        self.leaves = validation.leaves()
        self.settings = {"rows": len(fold), "folds": int(fold.max()) + 1, "seed": seed, **asdict(size)}
        self.settings["weighted"] = bool(np.any(sample.weight != 1))
        self._signed = bool(sample.y.min() < 0)
        self._baselines = {"mean": sample.mean, "median": sample.median, "median_mae": median.mae.value}

    def plot(self) -> Figure:
        """Plot the balance of every leaf: its prediction against the mean of its held-out rows."""
        return plot_balance(
            self.leaves, [self.methods[key] for key in self.models], as_ratio=not self._signed
        )

    def to_dict(self) -> dict[str, Any]:
        """The settings, table and advice as plain values, ready for JSON."""
        table = self.table.reset_index().astype(object)
        return {
            "settings": self.settings,
            "methods": table.where(table.notna(), None).to_dict("records"),
            "baselines": self._baselines,
            "advice": asdict(self.advice),
        }

    def steps(self) -> list[Step]:
        return [*self.summary.steps(), *self.advice.steps()]

    @property
    def summary(self) -> Solution:
        """Only the scores and the first splits, without the advice."""
        settings = self.settings
        introduction = (
            f"Held-out scores for {settings['rows']:,} {'weighted ' * settings['weighted']}rows in "
            f"{settings['folds']} folds, on the original scale, each ± its standard error from fold to fold."
        )
        depth = f"{'pruned from' if settings['pruned'] else 'grown to'} depth {settings['max_depth']}"
        splits = f" of the trees ({depth}, at least {settings['min_samples_leaf']:,} rows a leaf):"
        return Solution(
            [
                Paragraph([introduction]),
                Table(["Method", "Predicted ÷ actual total", "RMSE", "MAE"], list(self._score_rows())),
                Paragraph([Bold("First splits"), splits]),
                Bullets([(0, line) for line in self._split_lines()]),
            ]
        )

    def _score_rows(self) -> Iterator[list[str]]:
        like = self.table["mae"].min() or None
        places = 3 if self.table["total_ratio_se"].median() < 0.01 else 2
        for row in self.table.itertuples():
            if pd.notna(row.reason):
                yield [row.label, "does not apply", "", ""]
            else:
                errors = (row.rmse, row.rmse_se), (row.mae, row.mae_se)
                written = [f"{amount(value, like)} ± {amount(error, like)}" for value, error in errors]
                yield [row.label, ratio(row.total_ratio, row.total_ratio_se, places), *written]

    def _split_lines(self) -> Iterator[Line]:
        for row in self.table.itertuples():
            method = self.methods[row.Index]
            if method.recipe is None or not method.balanced:  # the three log methods share one tree
                continue
            if pd.notna(row.reason):
                yield [f"{method.recipe.title}: does not apply, because {row.reason}."]
            elif pd.isna(row.first_split):
                why = "no split paid for itself" if self.settings["pruned"] else "no split is possible"
                yield [f"{method.recipe.title}: one leaf, because {why}."]
            else:
                agreeing = f"same column in {row.folds_agreeing} of {self.settings['folds']} folds"
                yield [f"{method.recipe.title}: {short(row.first_split)} ({agreeing}; {row.leaves} leaves)."]


def _row(method: Method, validation: Validation, scores: dict[str, Score]) -> dict[str, Any]:
    if method.recipe in validation.obstacles:
        return {"label": method.label, "reason": validation.obstacles[method.recipe]}
    row: dict[str, Any] = {"label": method.label, "leaves": 1}
    for measure in _MEASURES:
        row[measure], row[f"{measure}_se"] = getattr(scores[method.key], measure)
    trial = validation.trials[method.key]
    if trial.model:
        tree = trial.model.tree_
        agreeing = sum(model.tree_.feature[0] == tree.feature[0] for model in trial.fold_models)
        row |= {"leaves": tree.n_leaves, "first_split": first_split(tree), "folds_agreeing": agreeing}
    return row

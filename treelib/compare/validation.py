"""Cross-validation: every method predicts every row, from a tree that never saw that row."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import clone
from tqdm import tqdm

from treelib.compare.methods import Method, Recipe
from treelib.compare.sample import Sample
from treelib.compare.sizing import MANY_ROWS, Size, fit_tree
from treelib.errors import InputError
from treelib.estimator import TreeRegressor
from treelib.tree import Floats, Ints


@dataclass(frozen=True)
class Trial:
    """One method's prediction for each row while that row was held out, and the leaf that made it."""

    method: Method
    predicted: Floats
    leaf: Ints
    #: The tree of each fold, and the tree of all the rows. The constant has neither.
    fold_models: tuple[TreeRegressor, ...] = ()
    model: TreeRegressor | None = None


@dataclass(frozen=True)
class Validation:
    sample: Sample
    #: The fold in which each row is held out.
    fold: Ints
    methods: list[Method]
    trials: dict[str, Trial]
    #: The held-out predictions of the median, which is the constant to beat for a typical value.
    median: Floats
    obstacles: dict[Recipe, str]

    def leaves(self) -> pd.DataFrame:
        """For each leaf of each fold's tree, its prediction and the mean of its held-out rows."""
        weight, tables = self.sample.weight, {}
        for key, trial in self.trials.items():
            rows = pd.DataFrame({"fold": self.fold, "leaf": trial.leaf, "rows": 1, "weight": weight})
            rows = rows.assign(predicted=weight * trial.predicted, actual=weight * self.sample.y)
            sums = rows.groupby(["fold", "leaf"]).sum()
            tables[key] = sums.assign(
                predicted=sums.predicted / sums.weight, actual=sums.actual / sums.weight
            )
        return pd.concat(tables, names=["method"]).reset_index()


def deal_folds(rows: int, folds: int, seed: int) -> Ints:
    return np.random.default_rng(seed).permutation(rows) % folds


def validate(
    sample: Sample, methods: list[Method], fold: Ints, size: Size, seed: int, progress: bool
) -> Validation:
    recipes = dict.fromkeys(method.recipe for method in methods if method.recipe)
    obstacles = {recipe: reason for recipe in recipes if (reason := recipe.obstacle(sample.y))}
    trainings = [np.flatnonzero(fold != k) for k in range(fold.max() + 1)]
    possible = [recipe for recipe in recipes if recipe not in obstacles]
    models = _fit_trees(sample, possible, [*trainings, np.arange(len(fold))], size, seed, progress)
    obstacles |= {
        recipe: "some fold's responses are too extreme for it" for recipe in possible if recipe not in models
    }

    means, medians = np.array([(part.mean, part.median) for part in map(sample.take, trainings)]).T
    trials = {}
    for method in methods:
        if method.recipe is None:
            trials[method.key] = Trial(method, means[fold], np.zeros_like(fold))
        elif method.recipe in models:
            trials[method.key] = _try_method(method, models[method.recipe], sample, fold)
    return Validation(sample, fold, methods, trials, medians[fold], obstacles)


def _fit_trees(
    sample: Sample, recipes: list[Recipe], trainings: list[Ints], size: Size, seed: int, progress: bool
) -> dict[Recipe, list[TreeRegressor]]:
    """Each recipe's tree on each set of training rows, unless the estimator refuses one of them."""

    def fit(job: tuple[Recipe, Ints]) -> TreeRegressor | None:
        try:
            return fit_tree(job[0], sample.take(job[1]), size, seed)
        except InputError:  # such as a Poisson tree whose training rows are all 0
            return None

    jobs = [(recipe, rows) for recipe in recipes for rows in trainings]
    threads = min(4, os.cpu_count() or 1) if len(sample.y) >= MANY_ROWS else 1  # small arrays gain nothing
    with ThreadPoolExecutor(threads) as pool:
        bar = tqdm(pool.map(fit, jobs), "Growing trees", len(jobs), False, unit="tree", disable=not progress)
        fitted = list(bar)
    models = {r: [model for job, model in zip(jobs, fitted) if job[0] == r and model] for r in recipes}
    return {recipe: trees for recipe, trees in models.items() if len(trees) == len(trainings)}


def _try_method(method: Method, models: list[TreeRegressor], sample: Sample, fold: Ints) -> Trial:
    *fold_models, model = models
    predicted, leaf = np.empty(len(fold)), np.empty_like(fold)
    for k, fold_model in enumerate(fold_models):
        held_out = sample.X[fold == k]
        predicted[fold == k] = fold_model.predict(held_out, back_transform=method.back_transform)
        leaf[fold == k] = fold_model.apply(held_out)
    if not method.balanced:
        model = clone(model).set_params(back_transform=method.back_transform)
        model.fit(sample.X, sample.y, sample.weight)
    return Trial(method, predicted, leaf, tuple(fold_models), model)

"""Data with a known right answer, and comparisons that several tests share."""

from functools import cache

import numpy as np
import pandas as pd

import treelib as tl


def two_groups(rows=600, spreads=(0.3, 0.3), seed=0):
    """Log-normal amounts whose median is e in one group and e³ in the other, and a column of noise."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame({"noise": random.integers(0, 9, rows), "group": random.choice(["a", "b"], rows)})
    in_b = X["group"] == "b"
    return X, random.lognormal(np.where(in_b, 3, 1), np.where(in_b, spreads[1], spreads[0]))


def ames():
    houses = tl.load("ames")
    return houses.drop(columns="Sale_Price"), houses["Sale_Price"]


def rand(positive):
    people = tl.load("randhie")
    people = people[people["meddol"] > 0] if positive else people
    return people.drop(columns=["meddol", "mdvis"]), people["meddol"]


@cache
def rand_comparison():
    return tl.compare_scales(*rand(positive=False), max_depth=4, min_samples_leaf=100)

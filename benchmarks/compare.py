"""Time `treelib compare` from start to finish, beside the same job scripted with pandas and scikit-learn.

    python benchmarks/compare.py [--rows 100000] [--xlsx]

It fails if 100,000 rows of ten predictors, in a CSV file, take a minute or more.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_predict
from sklearn.tree import DecisionTreeRegressor

ROWS, SECONDS_ALLOWED = 100_000, 60


def claims(rows: int) -> pd.DataFrame:
    """Skewed amounts and ten predictors: five continuous, two counts, two categories and a date."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(rows, 5)).round(5), columns=[f"score_{c}" for c in "abcde"])
    table["age"], table["children"] = random.integers(18, 90, rows), random.poisson(1, rows)
    table["region"] = random.choice(list("ABCDEFGHIJKL"), rows)
    table["plan"] = random.choice(["None", "Basic", "Full"], rows)
    table["opened"] = np.datetime64("2020-01-01") + random.integers(0, 1500, rows)
    level = 6 + table["age"] / 50 + table["score_a"] / 2 + (table["region"] < "D") * table["score_b"] / 2
    table["amount"] = random.lognormal(level, np.where(table["plan"] == "Full", 1.4, 0.8)).round(2)
    return table


def time_command(path: Path) -> float:
    command = [
        "treelib",
        "compare",
        str(path),
        "--target",
        "amount",
        "--html",
        str(path.with_suffix(".html")),
    ]
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], check=True)
    return time.perf_counter() - start


def time_peer(path: Path) -> float:
    """Five folds of the raw, log and Poisson trees at the same size. No Gamma tree, pruning or report."""
    start = time.perf_counter()
    table = (pd.read_excel if path.suffix == ".xlsx" else pd.read_csv)(path, parse_dates=["opened"])
    y = table.pop("amount")
    X = pd.get_dummies(table.assign(opened=table["opened"].astype("int64")))
    for criterion, response in ("squared_error", y), ("squared_error", np.log(y)), ("poisson", y):
        tree = DecisionTreeRegressor(
            criterion=criterion, max_depth=8, min_samples_leaf=round(len(y) ** 0.5 / 2)
        )
        cross_val_predict(tree, X, response)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=ROWS)
    parser.add_argument("--xlsx", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table, path = claims(arguments.rows), Path(folder, "claims.xlsx" if arguments.xlsx else "claims.csv")
        (table.to_excel if arguments.xlsx else table.to_csv)(path, index=False)
        ours = time_command(path)
        processor = os.times().children_user + os.times().children_system  # Windows reports 0
        peer = time_peer(path)
    print(f"\n{arguments.rows:,} rows: treelib {ours:.0f} s, peer {peer:.0f} s, ratio {ours / peer:.1f}")
    print(f"treelib used {processor:.0f} s of processor time.")
    if arguments.rows <= ROWS and not arguments.xlsx and ours >= SECONDS_ALLOWED:
        sys.exit(f"That is over the {SECONDS_ALLOWED} s allowed.")


if __name__ == "__main__":
    main()

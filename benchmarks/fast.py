"""Time TreeRegressor beside scikit-learn's DecisionTreeRegressor, and print the table of docs/benchmark.md.

Run ``python benchmarks/fast.py``, or add ``--rows 1000 100000`` for a shorter run.
"""

import argparse
import statistics
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeRegressor
from threadpoolctl import threadpool_limits

import treelib as tl
from treelib.tree import Floats

PREDICTORS = 10
#: The two libraries take turns for this many rounds, but start no new one after this many seconds.
ROUNDS, SECONDS = 7, 15.0


@dataclass(frozen=True)
class Case:
    title: str
    max_depth: int | None = 8
    distinct: int | None = None
    predict: bool = False
    weighted: bool = False
    criterion: str = "squared_error"


CASES = [
    Case("Fit, continuous, depth 8"),
    Case("Fit, continuous, fully grown", max_depth=None),
    Case("Fit, 16 values a column, depth 8", distinct=16),
    Case("Predict, depth 8", predict=True),
    Case("Predict, fully grown", max_depth=None, predict=True),
    Case("Fit, binary columns, depth 8", distinct=2),
    Case("Fit, weighted, depth 8", weighted=True),
    Case("Fit, Poisson, depth 8", criterion="poisson"),
]


def make_data(rows: int, distinct: int | None, seed: int) -> tuple[Floats, Floats]:
    """Friedman's first test function: five uniform predictors matter, and five are noise."""
    rng = np.random.default_rng(seed)
    X = rng.random((rows, PREDICTORS))
    if distinct:
        X = np.floor(X * distinct) / distinct
    a, b, c, d, e = X.T[:5]
    return X, 10 * np.sin(np.pi * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e + rng.normal(10, 1, rows)


def jobs(case: Case, rows: int) -> list[Callable[[], Any]]:
    """Our side of the work, and then scikit-learn's."""
    X, y = make_data(rows, case.distinct, seed=0)
    weight = np.random.default_rng(1).uniform(0.5, 2, rows) if case.weighted else None
    models = [
        kind(criterion=case.criterion, max_depth=case.max_depth, random_state=0)
        for kind in (tl.TreeRegressor, DecisionTreeRegressor)
    ]
    if case.predict:
        new_rows, _ = make_data(rows, case.distinct, seed=2)
        return [partial(model.fit(X, y).predict, new_rows) for model in models]
    return [partial(model.fit, X, y, sample_weight=weight) for model in models]


def cpu_seconds(job: Callable[[], Any]) -> float:
    """The processor time of one call. Quick calls are repeated, because the clock may tick coarsely."""
    start, calls = time.process_time(), 0
    while (spent := time.process_time() - start) < 0.1:
        job()
        calls += 1
    return spent / calls


def race(ours: Callable[[], Any], theirs: Callable[[], Any]) -> str:
    rounds: list[tuple[float, float]] = []
    start = time.process_time()
    while len(rounds) < ROUNDS and time.process_time() - start < SECONDS:
        rounds.append((cpu_seconds(ours), cpu_seconds(theirs)))
    share = statistics.median(our_time / their_time for our_time, their_time in rounds)
    milliseconds = 1000 * statistics.median(our_time for our_time, _ in rounds)
    return f"{share:.2f} ({milliseconds:,.{0 if milliseconds >= 10 else 1}f} ms)"


def peak_megabytes(job: Callable[[], Any]) -> float:
    """The most memory that a call holds at once, beyond its input. tracemalloc sees NumPy's arrays."""
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000, 10_000, 100_000, 1_000_000])
    sizes = sorted(parser.parse_args().rows)
    print("| Work |", *(f"{rows:,} rows |" for rows in sizes), f"Extra memory at {sizes[-1]:,} |")
    print("|---|" + "--:|" * (len(sizes) + 1))
    with threadpool_limits(1):
        for case in CASES:
            cells = []
            for rows in sizes:
                ours, theirs = jobs(case, rows)
                cells.append(race(ours, theirs))
            print("|", " | ".join([case.title, *cells, f"{peak_megabytes(ours):.0f} MB"]), "|", flush=True)


if __name__ == "__main__":
    main()

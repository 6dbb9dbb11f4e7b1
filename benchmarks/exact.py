"""Time the sums by hand, beside the same scores from the definition in plain sympy.

python benchmarks/exact.py
"""

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from statistics import median

import sympy as sp

import treelib as tl
from treelib.exact.order import enclose

REPEATS = 5


def score(y: list[float]) -> object:
    return tl.cuts(y).scores


def score_in_sympy(y: list[float]) -> object:
    """The sum-of-squares shortcut, with running totals."""
    values = [sp.Rational(str(value)) for value in y]
    sums, squares, n = list(accumulate(values)), sum(value**2 for value in values), len(y)
    return [squares - left**2 / k - (sums[-1] - left) ** 2 / (n - k) for k, left in enumerate(sums[:-1], 1)]


def write_out(y: list[float]) -> object:
    return tl.cuts(y, scale="log")._repr_markdown_()


def write_out_in_sympy(y: list[float]) -> object:
    """Each cut's squared deviations, as LaTeX and as a decimal."""
    logs = [sp.log(sp.Rational(str(value))) for value in y]

    def squared_error(z: list[sp.Expr]) -> sp.Expr:
        mean = sp.Add(*z) / len(z)
        return sp.Add(*((value - mean) ** 2 for value in z))

    scores = [squared_error(logs[:k]) + squared_error(logs[k:]) for k in range(1, len(y))]
    return sp.latex(min(scores, key=sp.N))


def seconds(work: Callable[[], object]) -> float:
    sp.core.cache.clear_cache()
    enclose.cache_clear()
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    draw = random.Random(0)
    print("| Work | Seconds | Share of plain sympy's time |\n|---|---|---|")
    for title, rows, ours, peer in [
        ("Score 10,000 two-decimal responses", 10_000, score, score_in_sympy),
        ("Write out 20 responses on the log scale", 20, write_out, write_out_in_sympy),
    ]:
        y = [draw.randrange(100, 100_000) / 100 for _ in range(rows)]
        pairs = [(seconds(partial(ours, y)), seconds(partial(peer, y))) for _ in range(REPEATS)]
        print(f"| {title} | {median(a for a, _ in pairs):.2f} | {median(a / b for a, b in pairs):.2f} |")


if __name__ == "__main__":
    main()

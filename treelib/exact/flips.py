"""Where the winning cut changes as the Box-Cox λ goes from -2 to 2.

A fine grid, in floats, suggests where to look. Exact scores then decide each winner, and bisection closes
in on each change. A cut that takes the lead and hands it back within one step of the grid is missed.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from treelib.exact.choices import Cuts
from treelib.exact.groups import Group
from treelib.exact.search import all_cuts, cheapest
from treelib.scales import boxcox

REACH = 2
STEP = Fraction(1, 10_000)
DECIMALS = 12
MOST_ROWS = 100

Probe = tuple[Fraction, tuple[int, ...]]  # a λ, and the cuts that win there


@dataclass(frozen=True, eq=False, repr=False)
class Flips:
    #: Each λ at which the winner changes, to 12 decimals.
    lambdas: tuple[float, ...]
    #: The winning cuts before the first flip, between each flip and the next, and after the last.
    winners: tuple[tuple[int, ...], ...]


def find_flips(cuts: Cuts) -> tuple[tuple[float, ...], tuple[tuple[int, ...], ...]]:
    def probe(lam: Fraction) -> Probe:
        group = Group(replace(cuts.parent.sample, scale=boxcox(lam)), cuts.parent.rows)
        allowed = (c for c in all_cuts(group, cuts.candidates[0].predictor) if c.position in cuts.positions)
        return lam, tuple(cut.position for cut in cheapest(allowed))

    def changes(low: Probe, high: Probe) -> list[Probe]:
        if low[1] == high[1]:
            return []
        if high[0] - low[0] < Fraction(1, 10 ** (DECIMALS + 2)):
            return [high]
        middle = probe((low[0] + high[0]) / 2)
        return changes(low, middle) + changes(middle, high)

    probes = [probe(lam) for lam in _places_to_look(cuts)]
    starts = [probes[0], *(change for low, high in pairwise(probes) for change in changes(low, high))]
    ends = [lam for lam, _ in starts[1:]] + [Fraction(REACH)]

    # At a flip itself the two cuts tie. That is a point, not a stretch with winners of its own.
    stretches: list[Probe] = []
    for (start, winners), end in zip(starts, ends):
        if end - start > Fraction(1, 10**DECIMALS) and (not stretches or winners != stretches[-1][1]):
            stretches.append((start, winners))
    lambdas = tuple(float(round(start, DECIMALS)) for start, _ in stretches[1:])
    return lambdas, tuple(winners for _, winners in stretches)


def _places_to_look(cuts: Cuts) -> list[Fraction]:
    """The two ends, and the grid points on either side of each change of winner in floats."""
    rows = Group(cuts.parent.sample, cuts.candidates[0].order)
    least, k = min(rows.y), np.array(cuts.positions)
    logs = np.array([math.log1p(y / least - 1) for y in rows.y])
    weights = np.array(rows.weights, dtype=float)
    steps = np.arange(-int(REACH / STEP), int(REACH / STEP) + 1)
    lam = np.where(steps == 0, 1e-30, steps * float(STEP))[:, None]

    # An affine copy of the Box-Cox values has the same winner, and this one cannot overflow.
    z = np.expm1(lam * (logs - np.where(lam > 0, logs.max(), 0)))
    z -= np.average(z, axis=1, weights=weights, keepdims=True)
    left, right = np.cumsum(weights)[k - 1], np.cumsum(weights[::-1])[::-1][k]
    gains = np.cumsum(weights * z, axis=1)[:, k - 1] ** 2 / (left * right)
    winner = np.argmax(gains >= gains.max(axis=1, keepdims=True) * (1 - 1e-12), axis=1)

    before = steps[np.flatnonzero(np.diff(winner))]
    before = before[:: 1 + len(before) // MOST_ROWS]  # more changes than that are rounding noise
    return [int(step) * STEP for step in sorted({steps[0], *before, *(before + 1), steps[-1]})]

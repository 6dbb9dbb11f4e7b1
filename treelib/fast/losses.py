"""The criteria in float64, each written as the loss of predicting `mean` for one `value`.

That one formula does three jobs. Summed over a node's rows it is the node's cost. Applied to a child's
mean, and multiplied by the child's weight, it is that child's part of the gain from a split. On held-out
rows it is the error that cross-validation compares. No job subtracts two large sums, so none loses digits.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treelib.tree import Floats

TINY = np.finfo(np.float64).tiny


@dataclass(frozen=True)
class Loss:
    #: loss(gap, value, mean). The gap is value − mean, which the caller can find more accurately.
    of: Callable[[Floats, Floats, Floats], Floats]
    #: Multiplying the responses by c multiplies the loss by c ** degree.
    degree: int

    @property
    def is_deviance(self) -> bool:
        return self.degree != 2


def squared_error(gap: Floats, value: Floats, mean: Floats) -> Floats:
    return gap * gap


def poisson_deviance(gap: Floats, value: Floats, mean: Floats) -> Floats:
    """2 (y ln(y / mean) − (y − mean))."""
    mean = np.maximum(mean, TINY)
    u = gap / mean
    near = mean * (u * u - (1 + u) * _log_shortfall(u))
    far = value * np.log(np.maximum(value / mean, TINY)) - gap
    return 2 * np.where(np.abs(u) < _NEAR, near, far)


def gamma_deviance(gap: Floats, value: Floats, mean: Floats) -> Floats:
    """2 ((y − mean) / mean − ln(y / mean))."""
    u = gap / mean
    return 2 * np.where(np.abs(u) < _NEAR, _log_shortfall(u), u - np.log(value / mean))


# Within this share of the mean, the two terms of a deviance all but cancel, so a series takes over.
_NEAR = 0.05


def _log_shortfall(u: Floats) -> Floats:
    """u − ln(1 + u) for small u, from the series of ln(1 + u) = 2 artanh(s), where s = u / (2 + u)."""
    u = u.clip(-_NEAR, _NEAR)
    s = u / (2 + u)
    t = s * s
    return s * (u - t * (2 / 3 + t * (2 / 5 + t * (2 / 7 + t * (2 / 9)))))


LOSSES = {
    "squared_error": Loss(squared_error, degree=2),
    "poisson": Loss(poisson_deviance, degree=1),
    "gamma": Loss(gamma_deviance, degree=0),
}

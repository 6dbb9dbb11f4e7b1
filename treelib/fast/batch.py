"""Nodes of similar size, laid out as the lines of a matrix so that NumPy can treat them all at once.

A line is padded to the common width with copies of the node's last row, which have no weight. Sums run
along a line and never across two, and each line has its own centre and unit. So neither a huge offset in
the response nor a huge neighbour costs a node any digits.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from treelib.fast.losses import TINY, Loss
from treelib.fast.response import Response
from treelib.tree import Bools, Floats, Ints

Exponents = NDArray[np.intc]

#: Arrays of about this many numbers stay in the processor's cache.
CACHE = 2**15
#: NumPy pays a toll on each line that it sums or searches. Up to this width, a loop across the lines wins.
SHORT = 12
#: A weight counts as at least this share of the heaviest in its node, so that products do not underflow.
LIGHTEST = 1e-280


@dataclass(frozen=True)
class Batch:
    loss: Loss
    weighted: bool
    # One line a node. `value` is the working response, and `gap` is its distance from the node's mean.
    rows: Ints
    real: Bools
    weight: Floats
    value: Floats
    gap: Floats
    # One number a node. Values are in units of 2 ** exponent, and weights in units of 2 ** weight_exponent.
    size: Ints
    mean: Floats
    cost: Floats
    exponent: Exponents
    weight_exponent: Exponents

    @property
    def width(self) -> int:
        return self.rows.shape[1]

    def only(self, wanted: Bools) -> "Batch":
        if wanted.all():
            return self
        nodes = np.flatnonzero(wanted)
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {
            name: part.take(nodes, axis=0) for name, part in parts.items() if isinstance(part, np.ndarray)
        }
        return replace(self, **arrays)  # type: ignore[arg-type]

    def mean_of(self, values: Floats) -> Floats:
        """Each node's weighted mean of some other column of the training data."""
        scaled, exponent = _in_own_unit(values.take(self.rows))
        return np.ldexp(_centre(scaled, self.weight)[0], exponent)


def make_batch(response: Response, rows: Ints, size: Ints) -> Batch:
    real = np.arange(rows.shape[1]) < size[:, None]
    weighted = response.weight is not None
    weight, weight_exponent = real.astype(np.float64), np.zeros(len(size), dtype=np.intc)
    if response.weight is not None:
        scaled, weight_exponent = _in_own_unit(response.weight.take(rows))
        weight *= np.maximum(scaled, LIGHTEST)
    z = response.z.take(rows)
    value, exponent = _in_own_unit(z)
    if response.loss.is_deviance:
        value[(value == 0) & (z > 0)] = TINY  # a deviance must tell a tiny response from none
    mean, gap = _centre(value, weight)
    cost = _weighted_sum(weight, response.loss.of(gap, value, mean[:, None]))
    return Batch(
        response.loss, weighted, rows, real, weight, value, gap, size, mean, cost, exponent, weight_exponent
    )


def similar_sizes(size: Ints) -> Iterator[Ints]:
    """Deal the nodes into batches, largest first, that fit the cache and need little padding."""
    waiting = np.argsort(np.arange(len(size)) - size * len(size))
    while len(waiting):
        width = size[waiting[0]]
        nodes = waiting[: max(1, CACHE // max(width, 4))]
        padding = np.cumsum(width - size[nodes])
        # A few hundred wasted cells cost less than the calls that another batch would make.
        count = np.count_nonzero(padding <= 500 + np.arange(len(nodes)) * width / 10)
        yield waiting[:count]
        waiting = waiting[count:]


def largest(values: Floats) -> Floats:
    """The largest number of each line."""
    return values.max(axis=-1) if values.shape[-1] > SHORT else reduce(np.maximum, np.moveaxis(values, -1, 0))


def _in_own_unit(values: Floats) -> tuple[Floats, Exponents]:
    """Divide each line by a power of two, which is exact, so that its numbers lie between −1 and 1."""
    exponent = np.frexp(largest(np.abs(values)))[1]
    return np.ldexp(values, -exponent[:, None]), exponent


def _centre(values: Floats, weight: Floats) -> tuple[Floats, Floats]:
    """Each line's mean, and the gaps from it.

    Both are measured from the value nearest to the mean, so that equal values have gaps of exactly 0.
    """
    total = np.einsum("ij->i", weight)
    rough = _weighted_sum(weight, values) / total
    anchor = values[np.arange(len(values)), np.abs(values - rough[:, None]).argmin(axis=1)]
    gap = values - anchor[:, None]
    shift = _weighted_sum(weight, gap) / total
    gap -= shift[:, None]
    return anchor + shift, gap


def _weighted_sum(weight: Floats, values: Floats) -> Floats:
    return np.einsum("ij,ij->i", weight, values)

"""Criteria: what a node costs.

Every cost is a formula in a few sums over the node's rows, so running totals score all the cuts in one
pass. A criterion says which `terms` a row adds to those sums, and gives the `cost` from the node's size
`n` (its rows, or their total weight) and the sums. The formulas use only + − × ÷ and the `log` handed to
them, so they work on fractions, sympy values and intervals alike.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import sympy as sp

from treelib.errors import Domain, InputError, look_up
from treelib.scales import Affine, Scale

Number = Any  # a Fraction, a sympy value or an interval
Logarithm = Callable[[Number], Number]


class Criterion(ABC):
    """A measure of how badly one prediction fits a node. Costs add up over the leaves of a tree."""

    name: ClassVar[str]
    title: ClassVar[str]
    domain: ClassVar[Domain | None] = None
    #: Whether scores are quoted per row, as a variance is, or as totals.
    per_row: ClassVar[bool] = False

    @abstractmethod
    def terms(self, y: Number, classes: Sequence[Number]) -> tuple[Number, ...]: ...

    @abstractmethod
    def cost(self, n: Number, sums: Sequence[Number], log: Logarithm) -> Number: ...

    def __repr__(self) -> str:
        return self.name


class SquaredError(Criterion):
    """Σ(y − mean)², by the shortcut Σy² − (Σy)²/n."""

    name = "squared_error"
    title = "squared error"

    def terms(self, y: Number, classes: Sequence[Number]) -> tuple[Number, ...]:
        return y, y * y

    def cost(self, n: Number, sums: Sequence[Number], log: Logarithm) -> Number:
        total, squares = sums
        return self.from_squared_error(n, squares - total * total / n)

    def from_squared_error(self, n: Number, squared_error: Number) -> Number:
        return squared_error


class Variance(SquaredError):
    """Squared error ÷ n."""

    name = "variance"
    title = "variance (÷ n)"
    per_row = True


class SampleVariance(SquaredError):
    """Squared error ÷ (n − 1), and 0 for a single row."""

    name = "sample_variance"
    title = "sample variance (÷ (n − 1))"
    per_row = True

    def from_squared_error(self, n: Number, squared_error: Number) -> Number:
        return 0 * n if n == 1 else n * squared_error / (n - 1)


class Entropy(Criterion):
    """−Σ p log₂ p over the share p of each class."""

    name = "entropy"
    title = "entropy"
    per_row = True

    def terms(self, y: Number, classes: Sequence[Number]) -> tuple[Number, ...]:
        return tuple(int(y == label) for label in classes)

    def cost(self, n: Number, sums: Sequence[Number], log: Logarithm) -> Number:
        return sum(count * log(n / count) / log(2) for count in sums if count != 0)


class Poisson(Criterion):
    """2 Σ y ln(y / mean), where 0 ln 0 counts as 0."""

    name = "poisson"
    title = "Poisson deviance"
    domain = Domain(0, True, "use squared_error")

    def terms(self, y: Number, classes: Sequence[Number]) -> tuple[Number, ...]:
        return y, y * sp.log(y) if y else 0

    def cost(self, n: Number, sums: Sequence[Number], log: Logarithm) -> Number:
        total, y_log_y = sums
        return 2 * (y_log_y - total * log(total / n))


class Gamma(Criterion):
    """2 Σ ln(mean / y)."""

    name = "gamma"
    title = "Gamma deviance"
    domain = Domain(0, False, "for zeros use poisson, for negatives squared_error")

    def terms(self, y: Number, classes: Sequence[Number]) -> tuple[Number, ...]:
        return y, sp.log(y)

    def cost(self, n: Number, sums: Sequence[Number], log: Logarithm) -> Number:
        total, logs = sums
        return 2 * (n * log(total / n) - logs)


CRITERIA: dict[str, Criterion] = {
    criterion.name: criterion
    for criterion in (SquaredError(), Variance(), SampleVariance(), Entropy(), Poisson(), Gamma())
}


def get_criterion(name: str, scale: Scale, among: Sequence[str] = tuple(CRITERIA)) -> Criterion:
    """The criterion with this name, if it makes sense on this scale."""
    criterion = look_up("criterion", name, {name: CRITERIA[name] for name in among})
    only_rescales = isinstance(scale, Affine) and scale.shift == 0 and scale.factor > 0
    if isinstance(criterion, Poisson | Gamma) and not only_rescales:
        raise InputError(
            f"The {name} criterion takes the place of a transformation, so it cannot be combined with the "
            f"{scale} scale; use the raw scale with it, or squared_error on the {scale} scale."
        )
    if isinstance(criterion, Entropy) and scale.name != "raw":
        raise InputError(f"Entropy counts classes, so the {scale} scale does not apply; leave the scale out.")
    return criterion

"""The responses of a problem, and the groups of rows that a tree makes of them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import sympy as sp

from treelib.criteria import (
    Criterion,
    Entropy,
    Number,
    Poisson,
    SampleVariance,
    SquaredError,
    get_criterion,
)
from treelib.errors import InputError
from treelib.reading import read_numbers, typed
from treelib.scales import Affine, Scale, get_scale

MOST_IRRATIONAL_ROWS = 500
MOST_CLASSES = 20
MOST_DENOMINATOR_DIGITS = 300


@dataclass(frozen=True, eq=False)
class Sample:
    """Every row's response and weight, with the scale and criterion that they are scored by."""

    y: tuple[Fraction, ...]
    weights: tuple[Fraction | int, ...]
    scale: Scale
    criterion: Criterion

    @cached_property
    def rows(self) -> tuple[int, ...]:
        """The rows that count: a weight of 0 drops a row."""
        return tuple(row for row, weight in enumerate(self.weights) if weight)

    @cached_property
    def z(self) -> dict[int, Number]:
        """Each response on the scale of the fit."""
        return {row: self.scale.forward(self.y[row]) for row in self.rows}

    @cached_property
    def classes(self) -> list[Fraction]:
        return sorted({self.y[row] for row in self.rows}) if isinstance(self.criterion, Entropy) else []

    @cached_property
    def terms(self) -> dict[int, tuple[Number, ...]]:
        """What each row adds to a group: its weight, then its share of each of the criterion's sums."""
        terms = {}
        for row, z in self.z.items():
            weight, shares = self.weights[row], self.criterion.terms(z, self.classes)
            terms[row] = (weight, *(shares if weight == 1 else (weight * share for share in shares)))
        return terms

    @cached_property
    def is_rational(self) -> bool:
        """Whether every score is a fraction, with no logarithm or root in it."""
        return isinstance(self.scale, Affine) and isinstance(self.criterion, SquaredError)

    @cached_property
    def is_weighted(self) -> bool:
        return any(self.weights[row] != 1 for row in self.rows)


@dataclass(frozen=True, eq=False, repr=False)
class Group:
    """The rows in one node of a tree. Every quantity is an exact sympy value."""

    sample: Sample
    rows: tuple[int, ...]

    @property
    def y(self) -> list[Fraction]:
        return [self.sample.y[row] for row in self.rows]

    @property
    def weights(self) -> list[Fraction | int]:
        return [self.sample.weights[row] for row in self.rows]

    @cached_property
    def tally(self) -> dict[Fraction, Fraction | int]:
        """The total weight of each distinct response."""
        tally: dict[Fraction, Fraction | int] = {}
        for y, weight in zip(self.y, self.weights):
            tally[y] = tally.get(y, 0) + weight
        return tally

    @property
    def is_pure(self) -> bool:
        return len(self.tally) == 1

    @cached_property
    def weight(self) -> sp.Rational:
        """The number of rows, or their total weight."""
        return sp.Rational(sum(self.weights))

    @cached_property
    def sums(self) -> list[sp.Expr]:
        """The sums that the criterion's cost is made of: Σz and Σz² for squared error."""
        _, *columns = zip(*(self.sample.terms[row] for row in self.rows))
        return [
            sp.Rational(sum(column)) if self.sample.is_rational else sp.Add(*column) for column in columns
        ]

    @cached_property
    def mean(self) -> sp.Rational:
        """The arithmetic mean of the responses, on their original scale."""
        return sp.Rational(sum(y * weight for y, weight in self.tally.items())) / self.weight

    @cached_property
    def fitted(self) -> sp.Expr:
        """The mean on the scale of the fit."""
        return self.mean if isinstance(self.sample.criterion, Entropy) else self.sums[0] / self.weight

    @cached_property
    def prediction(self) -> sp.Expr:
        """The fitted value taken back to the original scale; for entropy, the most common class."""
        if self.is_pure or isinstance(self.sample.criterion, Entropy):
            return sp.Rational(self.most_common[0])
        return self.sample.scale.inverse(self.fitted)

    @property
    def most_common(self) -> list[Fraction]:
        most = max(self.tally.values())
        return sorted(y for y, weight in self.tally.items() if weight == most)

    @cached_property
    def squared_error(self) -> sp.Expr:
        """Σ(z − mean)². Two distinct values give the shorter form: for a pair, half their squared gap."""
        if self.is_pure:
            return sp.S.Zero
        if len(self.tally) == 2:
            (low, m), (high, n) = sorted(self.tally.items())
            return self.sample.scale.gap(low, high) ** 2 * (m * n / self.weight)
        return SquaredError().cost(self.weight, self.sums, sp.log)

    @cached_property
    def cost(self) -> sp.Expr:
        """The group's share of a tree's total cost."""
        criterion = self.sample.criterion
        if self.is_pure:
            return sp.S.Zero
        if isinstance(criterion, SquaredError):
            return criterion.from_squared_error(self.weight, self.squared_error)
        return criterion.cost(self.weight, self.sums, sp.log)

    @property
    def score(self) -> sp.Expr:
        """The cost as it is quoted: a total for squared error and deviance, per row otherwise."""
        return self.as_score(self.cost)

    def as_score(self, cost: sp.Expr) -> sp.Expr:
        return cost / self.weight if self.sample.criterion.per_row else cost

    def __repr__(self) -> str:
        return f"<Group of {len(self.rows)}, with mean {self.mean}>"


def read_group(y: Any, scale: str | Scale, criterion: str, sample_weight: Any = None) -> Group:
    """Check a reader's responses and options, and put all the rows in one group."""
    responses, chosen = read_numbers(y, "response"), get_scale(scale)
    weights = (1,) * len(responses) if sample_weight is None else _read_weights(sample_weight, len(responses))
    sample = Sample(responses, weights, chosen, get_criterion(criterion, chosen))
    _check_domain(sample)
    _check_size(sample)
    return Group(sample, sample.rows)


def check_length(length: int, responses: int, what: str) -> None:
    if length != responses:
        raise InputError(f"The lengths differ: {responses} for the responses but {length} for {what}.")


def _read_weights(sample_weight: Any, responses: int) -> tuple[Fraction, ...]:
    weights = read_numbers(sample_weight, "weight")
    check_length(len(weights), responses, "the weights")
    for position, weight in enumerate(weights, 1):
        if weight < 0:
            raise InputError(f"Weight {position} is {typed(weight)}, but weights cannot be negative.")
    if not any(weights):
        raise InputError("Every weight is 0, so there is no row to work with.")
    return weights


def _check_domain(sample: Sample) -> None:
    scale, criterion = sample.scale, sample.criterion
    for row in sample.rows:
        y, weight = sample.y[row], sample.weights[row]
        if scale.domain and not scale.domain.contains(y):
            raise scale.domain.refusal(f"Response {row + 1}", typed(y), f"the {scale} scale")
        if criterion.domain and not criterion.domain.contains(y):
            raise criterion.domain.refusal(f"Response {row + 1}", typed(y), f"the {criterion} criterion")
        if weight.denominator > 1 and isinstance(criterion, SampleVariance):
            raise InputError(
                f"Weight {row + 1} is {typed(weight)}, but sample_variance divides by a count less one, "
                "so it needs whole weights; use variance."
            )
    if isinstance(criterion, Poisson) and not any(sample.y[row] for row in sample.rows):
        raise InputError("Every response is 0, but the poisson criterion needs a positive total.")


def _check_size(sample: Sample) -> None:
    if not sample.is_rational and len(sample.rows) > MOST_IRRATIONAL_ROWS:
        raise InputError(
            f"Exact work with logarithms or roots takes at most {MOST_IRRATIONAL_ROWS} responses, "
            f"and there are {len(sample.rows):,}; use TreeRegressor for more."
        )
    if len(sample.classes) > MOST_CLASSES:
        raise InputError(
            f"Entropy takes at most {MOST_CLASSES} classes, and there are {len(sample.classes)} distinct "
            "responses; for amounts use squared_error."
        )
    common = 1
    for denominator in {number.denominator for number in (*sample.y, *sample.weights)}:
        common = math.lcm(common, denominator)
        if common > 10**MOST_DENOMINATOR_DIGITS:
            raise InputError(
                f"These fractions have no common denominator within {MOST_DENOMINATOR_DIGITS} digits, "
                "which is the limit for exact work; round them to decimals."
            )

"""Listing the cuts of a group on one predictor, and finding those that cost least."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, cmp_to_key
from itertools import accumulate
from operator import add
from typing import Any

import sympy as sp

from treelib.criteria import Number, Poisson
from treelib.errors import InputError, quote
from treelib.exact.groups import Group, Sample
from treelib.exact.order import enclose, intervals, sign
from treelib.exact.predictors import Predictor

Sums = tuple[Number, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Cut:
    """One way to split a group: the first `position` rows of `order` go left, and the rest go right.

    Rows whose predictor is missing stand outside the order, and go together to one side.
    """

    parent: Group
    predictor: Predictor
    order: tuple[int, ...]
    position: int
    missing: tuple[int, ...]
    missing_left: bool
    #: The children's total cost: a fraction, or else a narrow interval around it. Quick to compare.
    estimate: Number

    @cached_property
    def left(self) -> Group:
        return Group(self.parent.sample, self.order[: self.position] + self.missing * self.missing_left)

    @cached_property
    def right(self) -> Group:
        return Group(self.parent.sample, self.order[self.position :] + self.missing * (not self.missing_left))

    @cached_property
    def cost(self) -> sp.Expr:
        if self.parent.sample.is_rational:
            return sp.Rational(self.estimate.numerator, self.estimate.denominator)
        return self.left.cost + self.right.cost

    @property
    def score(self) -> sp.Expr:
        """The children's scores, added up (totals) or weighted by their sizes (variances and entropy)."""
        return self.parent.as_score(self.cost)

    @cached_property
    def reduction(self) -> sp.Expr:
        """The parent's score less the cut's."""
        reduction = self.parent.score - self.score
        return reduction if sign(reduction) else sp.S.Zero

    @property
    def neighbours(self) -> list[Any]:
        """The predictor's values just before and just after the cut."""
        return [self.predictor.values[row] for row in self.order[self.position - 1 : self.position + 1]]

    @property
    def threshold(self) -> Fraction | None:
        """The midpoint of the neighbours; None for a category, or if only missing values go right."""
        if self.predictor.is_category or self.position == len(self.order):
            return None
        return Fraction(sum(self.neighbours), 2)

    @cached_property
    def levels(self) -> tuple[list[str], list[str]]:
        """The levels of a category that go left, and those that go right."""
        left, right = self.order[: self.position], self.order[self.position :]
        values = self.predictor.values
        return sorted({values[row] for row in left}), sorted({values[row] for row in right})

    def sends_left(self, value: Any) -> bool:
        """Where a new row goes. A value of a kind that the group never held goes to the heavier child."""
        if value is None and self.missing:
            return self.missing_left
        if value is not None and not self.predictor.is_category:
            return self.threshold is None or value <= self.threshold
        if value is not None and any(value in side for side in self.levels):
            return value in self.levels[0]
        return bool(self.left.weight >= self.right.weight)

    def __repr__(self) -> str:
        return f"<Cut {self.position} on {self.predictor.name}: {self.left!r} and {self.right!r}>"


def all_cuts(group: Group, predictor: Predictor, min_samples_leaf: int = 1) -> Iterator[Cut]:
    """Every allowed cut, in the order that settles a tie: lowest first."""
    sample, values = group.sample, predictor.values
    order = _ordered(group, predictor)
    missing = tuple(row for row in group.rows if values[row] is None)
    terms = {row: _for_estimates(sample, sample.terms[row]) for row in group.rows}

    # Running sums from each end give every cut's two children in one pass.
    zero = tuple(0 * term for term in terms[group.rows[0]])
    before = list(accumulate((terms[row] for row in order), _plus, initial=zero))
    after = list(accumulate((terms[row] for row in reversed(order)), _plus, initial=zero))[::-1]
    *_, apart = accumulate((terms[row] for row in missing), _plus, initial=zero)

    positions = [k for k in range(1, len(order)) if values[order[k - 1]] != values[order[k]]]
    choices = [(k, side) for k in positions for side in ((True, False) if missing else (False,))]
    if missing and order:
        choices.append((len(order), False))

    for k, missing_left in choices:
        left, right = before[k], after[k]
        if missing:
            left, right = (_plus(left, apart), right) if missing_left else (left, _plus(right, apart))
        left_rows = k + len(missing) * missing_left
        if min(left_rows, len(group.rows) - left_rows) < min_samples_leaf:
            continue
        if isinstance(sample.criterion, Poisson) and (left[1] == 0 or right[1] == 0):
            continue  # a child with a total of 0 would predict a rate of 0
        estimate = _estimate(sample, left) + _estimate(sample, right)
        yield Cut(group, predictor, order, k, missing, missing_left, estimate)


def compare(a: Cut, b: Cut) -> int:
    """-1 if `a` costs less than `b`, 0 for a proved tie, and 1 if it costs more."""
    if a.parent.sample.is_rational:
        return 1 if a.estimate > b.estimate else -int(a.estimate != b.estimate)
    gap = a.estimate - b.estimate
    return sign(a.cost - b.cost) if 0 in gap else 1 if gap.a > 0 else -1


def cheapest(cuts: Iterable[Cut]) -> tuple[Cut, ...]:
    """Every cut that ties for the least cost, in the order given."""
    winners: list[Cut] = []
    for cut in cuts:
        verdict = compare(cut, winners[0]) if winners else 0
        if verdict < 0:
            winners.clear()
        if verdict <= 0:
            winners.append(cut)
    return tuple(winners)


def ranked(cuts: Sequence[Cut]) -> list[list[Cut]]:
    """The cuts from best to worst, with tied cuts together."""
    ranks: list[list[Cut]] = []
    for cut in sorted(cuts, key=cmp_to_key(compare)):
        if ranks and compare(cut, ranks[-1][0]) == 0:
            ranks[-1].append(cut)
        else:
            ranks.append([cut])
    return ranks


def _ordered(group: Group, predictor: Predictor) -> tuple[int, ...]:
    """The rows that have a value: numbers from low to high, and levels by mean response, then by name."""
    values = predictor.values
    present = [row for row in group.rows if values[row] is not None]
    if not predictor.is_category:
        return tuple(sorted(present, key=values.__getitem__))
    rows_at: dict[str, list[int]] = {}
    for row in sorted(present, key=values.__getitem__):
        rows_at.setdefault(values[row], []).append(row)
    if len(group.sample.classes) > 2 and len(rows_at) > 2:
        raise InputError(
            f"Column {quote(predictor.name)} has more than two levels, which entropy can order only when "
            "there are two classes; give each level a True/False column of its own."
        )
    levels = [Group(group.sample, tuple(rows)) for rows in rows_at.values()]
    levels.sort(key=cmp_to_key(lambda a, b: sign(a.fitted - b.fitted)))
    return tuple(row for level in levels for row in level.rows)


def _for_estimates(sample: Sample, terms: Sums) -> Sums:
    return terms if sample.is_rational else tuple(map(enclose, terms))


def _plus(a: Sums, b: Sums) -> Sums:
    return tuple(map(add, a, b))


def _estimate(sample: Sample, sums: Sums) -> Number:
    return sample.criterion.cost(sums[0], sums[1:], intervals().ln)

"""The two choices that a node makes: which cut of a predictor, and which predictor."""

from dataclasses import dataclass
from functools import cached_property

import sympy as sp

from treelib.errors import InputError, quote
from treelib.exact.groups import Group
from treelib.exact.predictors import Predictor
from treelib.exact.search import Cut, all_cuts, cheapest, ranked


@dataclass(frozen=True, eq=False, repr=False)
class Cuts:
    """Every allowed cut of one ordered list of responses. Cut k puts the first k rows on the left."""

    parent: Group
    candidates: tuple[Cut, ...]
    #: Whether the reader gave predictor values, so that thresholds mean something.
    has_x: bool = False
    min_samples_leaf: int = 1

    @cached_property
    def ranks(self) -> list[list[Cut]]:
        return ranked(self.candidates)

    @cached_property
    def winners(self) -> tuple[Cut, ...]:
        return cheapest(self.candidates)

    @property
    def positions(self) -> tuple[int, ...]:
        """The number of each allowed cut, in the order of `scores`."""
        return tuple(cut.position for cut in self.candidates)

    @cached_property
    def scores(self) -> tuple[sp.Expr, ...]:
        """The exact score of each allowed cut. Tied cuts share one expression, so `==` holds for them."""
        if self.parent.sample.is_rational:
            return tuple(cut.score for cut in self.candidates)
        score_of = {cut: rank[0].score for rank in self.ranks for cut in rank}
        return tuple(score_of[cut] for cut in self.candidates)

    @property
    def reductions(self) -> tuple[sp.Expr, ...]:
        """The parent's score less each cut's."""
        return tuple(cut.reduction for cut in self.candidates)

    @property
    def best(self) -> tuple[int, ...]:
        """The cut with the least score, or all of them if they tie."""
        return tuple(cut.position for cut in self.winners)

    @property
    def ties(self) -> tuple[tuple[int, ...], ...]:
        """Every set of cuts with exactly equal scores, winners or not."""
        return tuple(tuple(cut.position for cut in rank) for rank in self.ranks if len(rank) > 1)

    def cut(self, k: int) -> Cut:
        """Cut k, with its `score`, its `reduction` and its children `left` and `right`."""
        if k not in self.positions:
            raise InputError(f"There is no cut {quote(k)}; the allowed cuts are {quote(self.positions)}.")
        return self.candidates[self.positions.index(k)]


@dataclass(frozen=True, eq=False, repr=False)
class Splits:
    """The best cut of each predictor, and the best among those."""

    parent: Group
    predictors: tuple[Predictor, ...]
    min_samples_leaf: int = 1

    @cached_property
    def by_name(self) -> dict[str, tuple[Cut, ...]]:
        """Each predictor's best cuts: several if they tie. A predictor that allows no cut is left out."""
        best = {p.name: cheapest(all_cuts(self.parent, p, self.min_samples_leaf)) for p in self.predictors}
        return {name: cuts for name, cuts in best.items() if cuts}

    @cached_property
    def winners(self) -> tuple[Cut, ...]:
        return cheapest(cut for cuts in self.by_name.values() for cut in cuts)

    @property
    def scores(self) -> dict[str, sp.Expr]:
        """The score of each predictor's best cut."""
        return {name: cuts[0].score for name, cuts in self.by_name.items()}

    @property
    def reductions(self) -> dict[str, sp.Expr]:
        """The parent's score less the score of each predictor's best cut."""
        return {name: cuts[0].reduction for name, cuts in self.by_name.items()}

    @property
    def best(self) -> tuple[str, ...]:
        """The predictor with the largest reduction, or all of them if they tie."""
        return tuple(dict.fromkeys(cut.predictor.name for cut in self.winners))

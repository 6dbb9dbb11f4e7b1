"""The definition of a regression tree: make the best split, then do the same in each child."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from treelib.exact.choices import Splits
from treelib.exact.groups import Group
from treelib.exact.order import sign
from treelib.exact.predictors import Predictor


class Stop(StrEnum):
    """Why a node is a leaf."""

    PURE = "pure node"
    DEPTH = "depth limit"
    ROWS = "too few rows"
    NO_CUT = "no cut allowed"
    NO_REDUCTION = "no reduction"
    SMALL_REDUCTION = "reduction too small"


@dataclass(frozen=True)
class Limits:
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    #: The least cost that a split must save, over all its rows.
    least_saving: Fraction = Fraction(0)


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A leaf has a reason to stop. Any other node has two children, made by the first of its best cuts."""

    group: Group
    stop: Stop | None = None
    splits: Splits | None = None
    children: tuple["Node", ...] = ()

    def __repr__(self) -> str:
        return f"<Leaf ({self.stop}): {self.group!r}>" if self.stop else f"<Split: {self.group!r}>"


def grow(group: Group, predictors: tuple[Predictor, ...], limits: Limits, depth: int = 0) -> Node:
    if group.is_pure:
        return Node(group, Stop.PURE)
    if depth == limits.max_depth:
        return Node(group, Stop.DEPTH)
    if len(group.rows) < max(limits.min_samples_split, 2 * limits.min_samples_leaf):
        return Node(group, Stop.ROWS)

    splits = Splits(group, predictors, limits.min_samples_leaf)
    if not splits.winners:
        return Node(group, Stop.NO_CUT)
    cut = splits.winners[0]
    saving = group.cost - cut.cost
    if sign(saving) <= 0:
        return Node(group, Stop.NO_REDUCTION, splits)
    if sign(saving - limits.least_saving) < 0:
        return Node(group, Stop.SMALL_REDUCTION, splits)

    left = grow(cut.left, predictors, limits, depth + 1)
    right = grow(cut.right, predictors, limits, depth + 1)
    return Node(group, None, splits, (left, right))

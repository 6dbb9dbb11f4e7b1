"""A grown tree, whichever grower made it: flat arrays with one entry a node."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from treelib.columns import Column, decimal_text, midpoint

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

LEAF = -1


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Node 0 is the root, and every node comes after its parent. Printing it gives one line a node."""

    columns: tuple[Column, ...]
    #: The column that each node splits on, and its two children. All three are LEAF at a leaf.
    feature: Ints
    left: Ints
    right: Ints
    #: The training values on either side of a numeric cut. Both are +inf where the split sets the
    #: missing values alone on the right, and NaN at a leaf or a split on a category.
    below: Floats
    above: Floats
    #: Whether the node's training rows had a missing value in its column, and if so whether it went left.
    saw_missing: Bools
    missing_left: Bools
    #: Each level that a split on a category saw in training, sorted by node and then level, and its side.
    level_node: Ints
    level_code: Ints
    level_left: Bools
    #: Training rows, their total weight, the prediction on the original scale, the cost on the fitted one.
    rows: Ints
    weight: Floats
    value: Floats
    cost: Floats
    #: Why each leaf stopped, if the grower recorded that.
    reasons: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(array := getattr(self, field.name), np.ndarray):
                array.flags.writeable = False

    @property
    def node_count(self) -> int:
        return len(self.feature)

    @property
    def n_leaves(self) -> int:
        return int(np.count_nonzero(self.feature == LEAF))

    @cached_property
    def threshold(self) -> Floats:
        """A row goes left when its value is at most this."""
        return midpoint(self.below, self.above)

    def walk(self, max_depth: int | None = None) -> Iterator[tuple[int, int, int]]:
        """(node, parent, depth) for every node, each before its children and left before right."""
        waiting = [(0, LEAF, 0)]
        while waiting:
            node, parent, depth = waiting.pop()
            yield node, parent, depth
            if self.feature[node] != LEAF and depth != max_depth:
                waiting += [(int(child[node]), node, depth + 1) for child in (self.right, self.left)]

    def apply(self, X: Floats) -> Ints:
        """The leaf that each row reaches. `X` is encoded as `Column` describes."""
        reached = np.zeros(len(X), dtype=np.intp)
        moving = np.flatnonzero(self.feature[reached] != LEAF)
        while len(moving):
            node = reached[moving]
            goes_left = self._goes_left(node, X[moving, self.feature[node]])
            reached[moving] = np.where(goes_left, self.left[node], self.right[node])
            moving = moving[self.feature[reached[moving]] != LEAF]
        return reached

    def _goes_left(self, node: Ints, x: Floats) -> Bools:
        heavier_left = self.weight[self.left[node]] >= self.weight[self.right[node]]
        goes_left = x <= self.threshold[node]
        by_level = np.flatnonzero(np.isnan(self.threshold[node]) & ~np.isnan(x))
        if len(by_level):
            stride = 1 + max(len(column.levels) for column in self.columns)
            known = self.level_node * stride + self.level_code
            wanted = node[by_level] * stride + x[by_level].astype(np.intp)
            at = np.searchsorted(known, wanted).clip(max=len(known) - 1)
            goes_left[by_level] = np.where(known[at] == wanted, self.level_left[at], heavier_left[by_level])
        missing_left = np.where(self.saw_missing[node], self.missing_left[node], heavier_left)
        return np.where(np.isnan(x), missing_left, goes_left)

    def branch(self, parent: int, child: int) -> tuple[str, str]:
        """The rule that leads from a node to one of its children, such as ("age", "<= 30.5")."""
        column, is_left = self.columns[self.feature[parent]], self.left[parent] == child
        if column.kind == "category":
            seen = slice(*np.searchsorted(self.level_node, [parent, parent + 1]))
            levels = [column.levels[code] for code in self.level_code[seen][self.level_left[seen] == is_left]]
            test = f"in {{{', '.join(levels)}}}" if len(levels) > 1 else f"= {levels[0]}" if levels else ""
        elif np.isinf(self.below[parent]):
            test = "is not missing" if is_left else ""
        else:
            threshold = column.threshold_text(self.below[parent], self.above[parent])
            test = f"{'<=' if is_left else '>'} {threshold}"
        if self.saw_missing[parent] and self.missing_left[parent] == is_left:
            test = f"{test} or missing" if test else "is missing"
        return column.name, test

    def value_text(self, node: int) -> str:
        return decimal_text(self.value[node], self._digits)

    @cached_property
    def _digits(self) -> int:
        """Six significant digits, and more where the predictions differ only further down."""
        largest, spread = np.abs(self.value).max(), np.ptp(self.value / 2)
        return int(np.clip(3 + np.log10(largest / spread), 6, 17)) if spread > 0 else 6

    def __str__(self) -> str:
        lines = []
        for node, parent, depth in self.walk():
            rule = " ".join(self.branch(parent, node)) if node else "root"
            rows = f"{self.rows[node]} row{'' if self.rows[node] == 1 else 's'}"
            line = f"{'  ' * depth}{rule}: {rows}, predicts {self.value_text(node)}"
            if self.feature[node] == LEAF:
                line += f" (leaf: {self.reasons[node]})" if self.reasons else " (leaf)"
            lines.append(line)
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Tree with {self.n_leaves} {'leaf' if self.n_leaves == 1 else 'leaves'}>"

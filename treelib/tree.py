"""A grown tree, whichever grower made it: flat arrays with one entry a node."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from treelib.columns import Column, decimal_text, midpoint

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

LEAF = -1
#: Two floats that differ by no more than this share are taken to be equal, and to differ only by rounding.
TIE = 1e-12

_ROWS_AT_ONCE = 2**13  # few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Node 0 is the root, and every node comes after its parent. Printing it gives one line a node."""

    columns: tuple[Column, ...]
    #: The position of the column that each node splits on, or -1 (LEAF) at a leaf.
    feature: Ints
    #: Each node's two children, or LEAF.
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
    #: The number of training rows in each node.
    rows: Ints
    #: Their total weight.
    weight: Floats
    #: Each node's prediction, on the original scale.
    value: Floats
    #: Each node's squared error or deviance, on the scale of the fit.
    cost: Floats
    #: Why each leaf stopped, if the grower recorded that.
    reasons: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(array := getattr(self, field.name), np.ndarray):
                array.flags.writeable = False

    def __reduce__(self) -> tuple[type["Tree"], tuple[object, ...]]:
        """Pickle the fields alone, and not the tables that are worked out from them."""
        return Tree, tuple(getattr(self, field.name) for field in fields(self))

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

    @cached_property
    def parent(self) -> Ints:
        """Each node's parent, and -1 for the root."""
        parent, inner = np.full(self.node_count, LEAF), np.flatnonzero(self.feature != LEAF)
        parent[self.left[inner]] = parent[self.right[inner]] = inner
        return parent

    @cached_property
    def depth(self) -> int:
        """The most splits on the way from the root to a leaf."""
        level, depth = np.array([0]), 0
        while len(level := level[self.feature[level] != LEAF]):
            level, depth = np.append(self.left[level], self.right[level]), depth + 1
        return depth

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
        for start in range(0, len(X), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            self._descend(np.ascontiguousarray(X[rows]), reached[rows])
        return reached

    def _descend(self, X: Floats, reached: Ints) -> None:
        """Move all the rows down together. Those at a leaf mark time, and are set aside now and then."""
        row, node = np.arange(len(X)), reached.copy()
        first_cell, has_missing = row * X.shape[1], np.isnan(X.min())
        for depth in count():
            feature = self.feature.take(node)
            if depth % 4 == 0:
                reached[row] = node
                moving = np.flatnonzero(feature != LEAF)
                if not len(moving):
                    return
                if len(moving) < len(row):
                    row, node, feature, first_cell = (
                        a.take(moving) for a in (row, node, feature, first_cell)
                    )
            x = X.take(first_cell + feature)
            goes_right = x > self.threshold.take(node)
            if len(self.level_node):
                self._route_levels(node, x, goes_right)
            if has_missing:
                missing = np.flatnonzero(np.isnan(x))
                goes_right[missing] = self._missing_right[node[missing]]
            node += node
            node += goes_right
            node = self._children.take(node)

    def _route_levels(self, node: Ints, x: Floats, goes_right: Bools) -> None:
        rows = np.flatnonzero(self._splits_levels.take(node) & ~np.isnan(x))
        known, stride = self._level_keys
        wanted = node[rows] * stride + x[rows].astype(np.intp)
        at = np.searchsorted(known, wanted).clip(max=len(known) - 1)
        goes_right[rows] = np.where(
            known[at] == wanted, ~self.level_left[at], self._heavier_right[node[rows]]
        )

    @cached_property
    def _children(self) -> Ints:
        """Left and right by turns. A leaf is its own child."""
        children = np.column_stack([self.left, self.right])
        return np.where(children == LEAF, np.arange(self.node_count)[:, None], children).ravel()

    @cached_property
    def _heavier_right(self) -> Bools:
        return self.weight[self.right] * (1 - TIE) > self.weight[self.left]

    @cached_property
    def _missing_right(self) -> Bools:
        return np.where(self.saw_missing, ~self.missing_left, self._heavier_right)

    @cached_property
    def _splits_levels(self) -> Bools:
        return np.isnan(self.below) & (self.feature != LEAF)

    @cached_property
    def _level_keys(self) -> tuple[Ints, int]:
        """One sorted number for each (node, level), with room between nodes for the unknown level, -1."""
        stride = 1 + max(len(column.levels) for column in self.columns)
        return self.level_node * stride + self.level_code, stride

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
            lines.append(" ".join(line.splitlines()))  # a name may hold a line break
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Tree with {self.n_leaves} {'leaf' if self.n_leaves == 1 else 'leaves'}>"

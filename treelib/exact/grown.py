"""A tree grown exactly: predicting with it, and laying it out as the flat `Tree` that plots take."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from treelib.columns import Column
from treelib.criteria import Entropy
from treelib.errors import InputError, quote
from treelib.exact.grower import Node
from treelib.exact.order import as_float
from treelib.exact.predictors import Predictor, named_columns, read_predictor
from treelib.exact.search import Cut
from treelib.tree import LEAF, Tree


@dataclass(frozen=True, eq=False, repr=False)
class Grown:
    root: Node
    predictors: tuple[Predictor, ...]
    back_transform: str

    @cached_property
    def nodes(self) -> list[Node]:
        """Every node, each before its children and left before right, as `tree` numbers them."""
        nodes, waiting = [], [self.root]
        while waiting:
            nodes.append(waiting.pop())
            waiting += reversed(nodes[-1].children)
        return nodes

    @property
    def leaves(self) -> list[Node]:
        """The leaves from left to right. Each has its `group` of rows and its reason to `stop`."""
        return [node for node in self.nodes if node.stop]

    @property
    def cost(self) -> sp.Expr:
        """The leaves' total cost on the scale of the fit: by default, their squared errors added up."""
        return sp.Add(*(leaf.group.cost for leaf in self.leaves))

    def prediction(self, node: Node) -> sp.Expr:
        by_class = isinstance(node.group.sample.criterion, Entropy)
        return node.group.prediction if by_class or self.back_transform == "inverse" else node.group.mean

    def predict(self, X: Any) -> tuple[sp.Expr, ...]:
        """The exact prediction for each row of `X`. Named columns are found by name, in any order."""
        columns = self._read(X)
        predictions = []
        for row in range(len(columns[self.predictors[0].name])):
            node = self.root
            while cut := chosen_cut(node):
                node = node.children[0 if cut.sends_left(columns[cut.predictor.name][row]) else 1]
            predictions.append(self.prediction(node))
        return tuple(predictions)

    def _read(self, X: Any) -> dict[str, tuple[Any, ...]]:
        given, names = named_columns(X), [predictor.name for predictor in self.predictors]
        if isinstance(X, list | tuple | np.ndarray):
            if len(given) != len(names):
                raise InputError(f"The tree has {len(names)} predictors, but each row has {len(given)}.")
            given = dict(zip(names, given.values()))
        columns = {}
        for predictor in self.predictors:
            if predictor.name not in given:
                raise InputError(
                    f"The tree needs a column called {quote(predictor.name)}, and there is none."
                )
            columns[predictor.name] = read_predictor(
                predictor.name, given[predictor.name], predictor.is_category
            ).values
        if len({len(column) for column in columns.values()}) > 1:
            lengths = ", ".join(f"{len(column)} for {quote(name)}" for name, column in columns.items())
            raise InputError(f"The columns differ in length: {lengths}.")
        return columns

    @cached_property
    def tree(self) -> Tree:
        """The same tree in float64, as `TreeRegressor` would hold it. It prints one line a node."""
        number = {node: i for i, node in enumerate(self.nodes)}
        cuts = [chosen_cut(node) for node in self.nodes]
        columns = {predictor.name: _column(predictor) for predictor in self.predictors}
        sides = sorted(
            (i, columns[cut.predictor.name].levels.index(level), is_left)
            for i, cut in enumerate(cuts)
            if cut and cut.predictor.is_category
            for is_left, levels in zip((True, False), cut.levels)
            for level in levels
        )
        level_node, level_code, level_left = np.array(sides, dtype=np.intp).reshape(-1, 3).T
        left, right = np.array([[number[c] for c in node.children] or [LEAF, LEAF] for node in self.nodes]).T
        below, above = np.array([_neighbours(cut) for cut in cuts]).T
        return Tree(
            columns=tuple(columns.values()),
            feature=np.array([list(columns).index(cut.predictor.name) if cut else LEAF for cut in cuts]),
            left=left,
            right=right,
            below=below,
            above=above,
            saw_missing=np.array([bool(cut and cut.missing) for cut in cuts]),
            missing_left=np.array([bool(cut and cut.missing_left) for cut in cuts]),
            level_node=level_node,
            level_code=level_code,
            level_left=level_left.astype(bool),
            rows=np.array([len(node.group.rows) for node in self.nodes]),
            weight=np.array([float(node.group.weight) for node in self.nodes]),
            value=np.array([as_float(self.prediction(node)) for node in self.nodes]),
            cost=np.array([as_float(node.group.cost) for node in self.nodes]),
            reasons=tuple(str(node.stop or "") for node in self.nodes),
        )


def chosen_cut(node: Node) -> Cut | None:
    """The cut that splits a node, or None at a leaf."""
    return node.splits.winners[0] if node.splits and node.children else None


def _column(predictor: Predictor) -> Column:
    if not predictor.is_category:
        return Column(predictor.name)
    return Column(predictor.name, "category", tuple(sorted(set(predictor.values) - {None})))


def _neighbours(cut: Cut | None) -> tuple[float, float]:
    if cut is None or cut.predictor.is_category:
        return np.nan, np.nan
    if cut.threshold is None:
        return np.inf, np.inf
    below, above = cut.neighbours
    if float(below) == float(above):
        raise InputError(
            f"float64 cannot tell {below} from {above} in column {quote(cut.predictor.name)}, so this tree "
            "exists only in exact form; subtract a constant from the column."
        )
    return float(below), float(above)

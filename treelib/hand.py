"""Sums by hand. Every result is exact, and displays as a worked solution."""

from typing import Any

from treelib.errors import InputError, look_up
from treelib.exact import flips as box_cox
from treelib.exact import grower
from treelib.exact.groups import Group, check_length, read_group
from treelib.exact.predictors import Predictor, read_predictors
from treelib.exact.search import all_cuts
from treelib.reading import read_number, read_numbers, read_whole, typed
from treelib.scales import Scale, boxcox
from treelib.worked.results import WorkedCuts, WorkedFlips, WorkedLeaf, WorkedSplits, WorkedTree

# The grower calls itself once a level, and a tree can have nearly as many levels as rows.
MOST_ROWS_AT_ANY_DEPTH = 500
MOST_ROWS_WHEN_SHALLOW = 10_000
SHALLOW = 10


def leaf(
    y: Any, *, scale: str | Scale = "raw", criterion: str = "squared_error", sample_weight: Any = None
) -> WorkedLeaf:
    """What one node predicts, and its score.

    :param y: The responses: whole numbers, decimals or fractions such as ``"1/3"``. 7.2 means exactly 36/5.
    :param scale: ``"raw"``, ``"log"``, ``"log1p"``, ``"sqrt"``, :func:`affine` or :func:`boxcox`.
    :param criterion: ``"squared_error"``, ``"variance"`` (÷ n), ``"sample_variance"`` (÷ (n − 1)),
        ``"entropy"`` (classes coded as numbers), ``"poisson"`` or ``"gamma"``.
    :param sample_weight: A weight for each row. 2 counts a row twice, and 0 drops it.

    >>> import treelib as tl
    >>> r = tl.leaf([8, 20], scale="log")
    >>> r.prediction, r.mean, r.score
    (4*sqrt(10), 14, log(5/2)**2/2)
    """
    group = read_group(y, scale, criterion, sample_weight)
    return WorkedLeaf(group.sample, group.rows)


def cuts(
    y: Any,
    x: Any = None,
    *,
    scale: str | Scale = "raw",
    criterion: str = "squared_error",
    sample_weight: Any = None,
    min_samples_leaf: int = 1,
) -> WorkedCuts:
    """Score every cut of the responses. Cut k puts the first k rows on the left.

    The options are those of :func:`leaf`, and:

    :param x: A number for each row. Rows are then put in order of ``x``, with no cut between equal values.
        Without it they stay in the order given.
    :param min_samples_leaf: The fewest rows that a child may have.

    >>> import treelib as tl
    >>> r = tl.cuts([1, 10, 11, 100])
    >>> r.scores, r.best
    ((16022/3, 4001, 182/3), (3,))
    >>> tl.cuts([1, 10, 10, 100], scale="log").best
    (1, 3)
    """
    group = _read_rows_to_cut(y, scale, criterion, sample_weight)
    rows = len(group.sample.y)
    values = tuple(range(1, rows + 1)) if x is None else read_numbers(x, "predictor value")
    check_length(len(values), rows, "x")
    least = read_whole(min_samples_leaf, "min_samples_leaf", least=1)
    candidates = tuple(all_cuts(group, Predictor("x", values), least))
    if not candidates:
        raise _no_cut(group, least, varies=len({values[row] for row in group.rows}) > 1)
    return WorkedCuts(Group(group.sample, candidates[0].order), candidates, x is not None, least)


def splits(
    X: Any,
    y: Any,
    *,
    scale: str | Scale = "raw",
    criterion: str = "squared_error",
    sample_weight: Any = None,
    min_samples_leaf: int = 1,
) -> WorkedSplits:
    """Find each predictor's best cut, and the predictor that wins. The options are those of :func:`cuts`.

    :param X: The predictors: a DataFrame, a dict of columns or a list of rows. Text, booleans and pandas
        ``category`` columns are categories. A value may be missing.

    >>> import treelib as tl
    >>> animals = tl.load("animals")
    >>> X, y = animals[["ear_shape", "face_shape", "whiskers"]], animals["weight"]
    >>> r = tl.splits(X, y, criterion="sample_variance")
    >>> r.reductions["ear_shape"], r.best
    (39767/4500, ('ear_shape',))
    """
    group = _read_rows_to_cut(y, scale, criterion, sample_weight)
    predictors = read_predictors(X, len(group.sample.y))
    result = WorkedSplits(group, predictors, read_whole(min_samples_leaf, "min_samples_leaf", least=1))
    if not result.winners:
        varies = any(len({p.values[row] for row in group.rows}) > 1 for p in predictors)
        raise _no_cut(group, min_samples_leaf, varies)
    return result


def grow(
    X: Any,
    y: Any,
    *,
    scale: str | Scale = "raw",
    criterion: str = "squared_error",
    back_transform: str = "leaf_mean",
    sample_weight: Any = None,
    max_depth: int | None = None,
    min_samples_split: int = 2,
    min_samples_leaf: int = 1,
    min_impurity_decrease: Any = 0,
) -> WorkedTree:
    """Grow a whole tree. Each leaf says why it stopped. The options are those of :func:`splits`, and:

    :param back_transform: What a leaf predicts when the scale is not raw: ``"leaf_mean"``, the arithmetic
        mean of its responses, or ``"inverse"``, its fitted value transformed back (for logs, the geometric
        mean).
    :param max_depth: The most questions on any path from the root.
    :param min_samples_split: The fewest rows that a node needs in order to be split.
    :param min_impurity_decrease: The least that a split must take off the whole tree's cost per row.

    >>> import treelib as tl
    >>> r = tl.grow({"age": [1, 2, 3, 4]}, [3, 5, 9, 13], max_depth=1)
    >>> r.predict({"age": [2, 30]})
    (4, 11)
    >>> print(r.tree)
    root: 4 rows, predicts 7.5
      age <= 2.5: 2 rows, predicts 4 (leaf: depth limit)
      age > 2.5: 2 rows, predicts 11 (leaf: depth limit)
    """
    group = read_group(y, scale, criterion, sample_weight)
    look_up("exact back-transformation", back_transform, dict.fromkeys(["leaf_mean", "inverse"]))
    least_decrease = read_number(min_impurity_decrease, "min_impurity_decrease")
    if least_decrease < 0:
        raise InputError(f"min_impurity_decrease is {min_impurity_decrease}, but it cannot be negative.")
    limits = grower.Limits(
        max_depth=None if max_depth is None else read_whole(max_depth, "max_depth", least=0),
        min_samples_split=read_whole(min_samples_split, "min_samples_split", least=2),
        min_samples_leaf=read_whole(min_samples_leaf, "min_samples_leaf", least=1),
        least_saving=least_decrease * sum(group.weights),
    )
    is_shallow = limits.max_depth is not None and limits.max_depth <= SHALLOW
    if len(group.rows) > (MOST_ROWS_WHEN_SHALLOW if is_shallow else MOST_ROWS_AT_ANY_DEPTH):
        raise InputError(
            f"grow takes at most {MOST_ROWS_AT_ANY_DEPTH} rows, or {MOST_ROWS_WHEN_SHALLOW:,} with a "
            f"max_depth of {SHALLOW} or less, and there are {len(group.rows):,}; use TreeRegressor for more."
        )
    predictors = read_predictors(X, len(group.sample.y))
    return WorkedTree(grower.grow(group, predictors, limits), predictors, back_transform)


def flips(y: Any, x: Any = None, *, sample_weight: Any = None, min_samples_leaf: int = 1) -> WorkedFlips:
    """Where the winning cut changes as the Box-Cox λ goes from -2 to 2.

    The options are those of :func:`cuts`. The search steps by 0.0001, so it misses a cut that takes the
    lead and hands it back within one step.

    >>> import treelib as tl
    >>> r = tl.flips([1, 10, 11, 100])
    >>> round(r.lambdas[0], 6), r.winners
    (0.017989, ((1,), (3,)))
    """
    responses = read_numbers(y, "response")
    if len(responses) > box_cox.MOST_ROWS:
        raise InputError(
            f"flips takes at most {box_cox.MOST_ROWS} responses, and there are {len(responses):,}."
        )
    for position, value in enumerate(responses, 1):
        if value <= 0:
            raise InputError(
                f"Response {position} is {typed(value)}, but Box-Cox scales need values above 0."
            )
    allowed = cuts(
        responses, x, scale=boxcox(0), sample_weight=sample_weight, min_samples_leaf=min_samples_leaf
    )
    return WorkedFlips(*box_cox.find_flips(allowed))


def _read_rows_to_cut(y: Any, scale: str | Scale, criterion: str, sample_weight: Any) -> Group:
    group = read_group(y, scale, criterion, sample_weight)
    if len(group.rows) == 1:
        raise InputError(
            f"There is only one row (response {group.rows[0] + 1}), and a cut needs at least two."
        )
    return group


def _no_cut(group: Group, min_samples_leaf: int, varies: bool) -> InputError:
    if not varies:
        return InputError("No cut is possible, because the rows do not differ in any predictor.")
    needs = [f"at least {min_samples_leaf} of the {len(group.rows)} rows"] if min_samples_leaf > 1 else []
    if group.sample.criterion.name == "poisson":
        needs.append("a positive total")
    return InputError(f"No cut leaves each child with {' and '.join(needs)}.")

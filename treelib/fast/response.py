"""The response and the weights: checked, and put on the working scale."""

from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import column_or_1d

from treelib.criteria import Criterion
from treelib.errors import InputError, quote
from treelib.fast.losses import LOSSES, TINY, Loss
from treelib.fast.working_scales import WorkingScale, working_scale
from treelib.reading import is_missing
from treelib.scales import Scale
from treelib.tree import Floats, Ints

#: The Gamma deviance divides one response by another, and float64 must hold the result.
WIDEST_GAMMA_RATIO = 1e300


@dataclass(frozen=True)
class Response:
    y: Floats
    z: Floats
    #: None where every row has weight 1.
    weight: Floats | None
    scale: WorkingScale
    loss: Loss
    #: Every z is smaller than 2 ** exponent. Gains and errors are kept as if that were the unit of z,
    #: so that pruning works even where their true size is beyond float64.
    exponent: int

    def true_size(self, loss: Any, exponent: Any = None, weight_exponent: Any = 0) -> Any:
        """A loss found with z in units of 2 ** exponent, as it is on the scale that the user asked for."""
        stretch, more = np.frexp(self.scale.stretch)
        exponent = more + (self.exponent if exponent is None else exponent)
        return np.ldexp(loss * stretch**self.loss.degree, exponent * self.loss.degree + weight_exponent)

    @property
    def shares(self) -> Floats:
        """Each row's share of the total weight."""
        weight = np.ones(len(self.y)) if self.weight is None else self.weight
        return weight / weight.sum()


def read_response(
    y: Any, sample_weight: Any, index: pd.Index, labelled: bool, scale: Scale, criterion: Criterion
) -> tuple[Response, Ints]:
    """The response of the rows that have weight, and which rows those are. `index` names the rows of X."""
    if y is None:
        raise InputError("TreeRegressor requires y to be passed, but the target y is None.")
    kept, weight = np.arange(len(index)), None
    if sample_weight is not None:
        weight = _read_weights(_read_column(sample_weight, "weight", index, labelled))
        kept = np.flatnonzero(weight)
        weight = None if (weight[kept] == 1).all() else weight[kept]
    column = _read_column(y, "response", index, labelled)
    column = column if len(kept) == len(index) else column.iloc[kept]
    values = _finite_numbers(column, "response")
    for domain, name in (
        (scale.domain, f"the {scale} scale"),
        (criterion.domain, f"the {criterion} criterion"),
    ):
        if domain and not (inside := domain.contains(values)).all():
            row = int(inside.argmin())
            raise domain.refusal(_where("response", column, row), column.iloc[row], name)
    if criterion.name == "poisson" and not values.any():
        raise InputError("Every response is 0, but the poisson criterion needs a positive total.")

    working = working_scale(scale, values)
    z = working.forward(values)
    too_wide = criterion.name == "gamma" and values.max() / values.min() > WIDEST_GAMMA_RATIO
    if too_wide or not (np.isfinite(z).all() and TINY <= working.stretch < np.inf):
        raise InputError(
            f"The responses run from {values.min():g} to {values.max():g}, which is more than float64 can "
            f"hold with the {criterion} criterion on the {scale} scale; try the log scale with squared_error."
        )
    exponent = int(np.frexp(np.abs(z).max())[1])
    return Response(values, z, weight, working, LOSSES[criterion.name], exponent), kept


def _read_weights(column: pd.Series) -> Floats:
    weight = _finite_numbers(column, "weight")
    if weight.min() < 0:
        row = int((weight < 0).argmax())
        raise InputError(f"{_where('weight', column, row)} is {column.iloc[row]}, but it cannot be negative.")
    if not weight.any():
        raise InputError("Every weight is zero, which leaves no rows; give at least one a positive weight.")
    if np.isinf(weight.sum()):
        raise InputError("The weights add up to more than float64 can hold; divide them all by the largest.")
    return weight


def _read_column(values: Any, noun: str, index: pd.Index, labelled: bool) -> pd.Series:
    """One value for each row of X. They are paired by position, so labels must not say otherwise."""
    if noun == "weight" and isinstance(values, Real):
        values = np.full(len(index), values)
    own_index = values.index if isinstance(values, pd.Series | pd.DataFrame) else None
    if not isinstance(values, pd.Series):
        if not np.ma.isMaskedArray(values):
            values = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
        if values.shape[1:] == (1,) and noun == "response":
            column_or_1d(np.zeros(values.shape), warn=True)
            values = values[:, 0]
        if values.ndim != 1:
            raise InputError(f"The {noun}s must be one column, but their shape is {values.shape}.")
    if len(values) != len(index):
        raise InputError(f"X has {len(index):,} rows, but there are {len(values):,} {noun}s.")
    if own_index is None:
        return pd.Series(values, index).infer_objects()
    if labelled and not own_index.equals(index) and own_index.isin(index).all():
        raise InputError(
            f"X and the {noun}s have the same row labels in different orders; pair them by label with "
            ".loc[X.index], or by position with .to_numpy()."
        )
    return pd.Series(values, own_index)


def _finite_numbers(column: pd.Series, noun: str) -> Floats:
    if column.dtype.kind == "c":
        raise InputError(f"Complex data not supported: the {noun}s must be real numbers.")
    if column.dtype.kind not in "biuf":
        column = column.astype(object)
        for row, value in enumerate(column):
            if not (isinstance(value, Real | Decimal | np.bool_) or is_missing(value)):
                raise InputError(f"{_where(noun, column, row)} is {quote(value)}, but it must be a number.")
    values = column.to_numpy(dtype=np.float64, na_value=np.nan)
    if not (finite := np.isfinite(values)).all():
        row = int(finite.argmin())
        what = "missing (NaN)" if np.isnan(values[row]) else "infinite"
        raise InputError(f"{_where(noun, column, row)} is {what}; put it right or leave its row out.")
    return values


def _where(noun: str, column: pd.Series, row: int) -> str:
    return f"The {noun} in row {quote(column.index[row])}"

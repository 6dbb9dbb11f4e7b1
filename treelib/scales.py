"""Response scales. A tree on the scale g is fitted to g(y) in place of y.

These are the definitions, on exact numbers. fast/working_scales.py has the forms that suit floats.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

import sympy as sp

from treelib.errors import Domain, InputError, look_up
from treelib.reading import read_number, typed

LARGEST_LAMBDA = 10


class Scale(ABC):
    """A one-to-one change of the response."""

    name: ClassVar[str]
    domain: ClassVar[Domain | None] = None

    @abstractmethod
    def forward(self, y: Fraction) -> sp.Expr | Fraction: ...

    @abstractmethod
    def inverse(self, z: sp.Expr) -> sp.Expr: ...

    def gap(self, low: Fraction, high: Fraction) -> sp.Expr:
        """g(high) − g(low), in its simplest form."""
        return sp.S.One * (self.forward(high) - self.forward(low))

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, repr=False)
class Affine(Scale):
    """shift + factor × y: a change of units."""

    name = "affine"
    shift: Fraction
    factor: Fraction

    def forward(self, y: Fraction) -> Fraction:
        return self.shift + self.factor * y

    def inverse(self, z: sp.Expr) -> sp.Expr:
        return (z - self.shift) / self.factor

    def __repr__(self) -> str:
        return f"affine(shift={typed(self.shift)}, factor={typed(self.factor)})"


@dataclass(frozen=True, repr=False)
class Raw(Affine):
    """y itself."""

    name = "raw"
    shift: Fraction = Fraction(0)
    factor: Fraction = Fraction(1)

    def forward(self, y: Fraction) -> Fraction:
        return y

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, repr=False)
class Log(Scale):
    """ln y."""

    name = "log"
    domain = Domain(
        0, False, "for zeros use the log1p scale or the poisson criterion, for negatives the raw scale"
    )

    def forward(self, y: Fraction) -> sp.Expr:
        return sp.log(y)

    def inverse(self, z: sp.Expr) -> sp.Expr:
        return _exp_of_logs(z)

    def gap(self, low: Fraction, high: Fraction) -> sp.Expr:
        return sp.log(high / low)


@dataclass(frozen=True, repr=False)
class Log1p(Scale):
    """ln(1 + y)."""

    name = "log1p"
    domain = Domain(-1, False, "use the raw scale")

    def forward(self, y: Fraction) -> sp.Expr:
        return sp.log(1 + y)

    def inverse(self, z: sp.Expr) -> sp.Expr:
        return _exp_of_logs(z) - 1

    def gap(self, low: Fraction, high: Fraction) -> sp.Expr:
        return sp.log((1 + high) / (1 + low))


@dataclass(frozen=True, repr=False)
class Sqrt(Scale):
    """√y."""

    name = "sqrt"
    domain = Domain(0, True, "use the raw scale")

    def forward(self, y: Fraction) -> sp.Expr:
        return sp.sqrt(y)

    def inverse(self, z: sp.Expr) -> sp.Expr:
        return z**2


@dataclass(frozen=True, repr=False)
class BoxCox(Scale):
    """(y^λ − 1) / λ, for λ other than 0."""

    name = "boxcox"
    domain = Domain(0, False, "for zeros use the sqrt or log1p scale, for negatives the raw scale")
    lam: Fraction

    def forward(self, y: Fraction) -> sp.Expr:
        return (_power(sp.Rational(y), self.lam) - 1) / self.lam

    def inverse(self, z: sp.Expr) -> sp.Expr:
        return _power(1 + z * self.lam, 1 / self.lam)

    def __repr__(self) -> str:
        return f"boxcox({typed(self.lam)})"


SCALES: dict[str, Scale] = {scale.name: scale for scale in (Raw(), Log(), Log1p(), Sqrt())}


def affine(shift: Any = 0, factor: Any = 1) -> Scale:
    """The scale ``shift + factor * y``: a change of units. The factor may be negative, but not zero.

    >>> import treelib as tl
    >>> tl.cuts([3, 5, 9, 13], scale=tl.affine(shift=7, factor=2)).scores
    (128, 40, 224/3)
    """
    scale = Affine(read_number(shift, "The shift"), read_number(factor, "The factor"))
    if scale.factor == 0:
        raise InputError("The factor is 0, which would make every response the same; use any other number.")
    return scale


def boxcox(lam: Any) -> Scale:
    """The Box-Cox scale ``(y**lam - 1) / lam``, for ``lam`` from -10 to 10.

    At ``lam=1`` it splits as the raw scale does, and at ``lam=0`` it is the log scale.

    >>> import treelib as tl
    >>> [tl.cuts([1, 10, 11, 100], scale=tl.boxcox(lam)).best for lam in (0, 0.5, 1)]
    [(1,), (3,), (3,)]
    """
    power = read_number(lam, "The Box-Cox lambda")
    if abs(power) > LARGEST_LAMBDA:
        raise InputError(f"The Box-Cox lambda is {lam}, but it must lie within ±{LARGEST_LAMBDA}.")
    return BoxCox(power) if power else Log()


def get_scale(scale: str | Scale) -> Scale:
    """The scale that a `scale=` argument asks for."""
    if isinstance(scale, Scale):
        return scale
    return look_up("scale", scale, SCALES, also=", or call tl.affine(shift, factor) or tl.boxcox(lam)")


class Power(sp.Function):  # type: ignore[misc]
    """base ** exponent, left alone. sympy would tidy 12 ** 0.017989 into a root of a 20,000-digit number."""

    is_real = True

    def _eval_evalf(self, prec: int) -> sp.Expr:
        return sp.Pow(*self.args, evaluate=False)._eval_evalf(prec)

    def _sympystr(self, printer: Any) -> str:
        return f"({printer._print(sp.Pow(*self.args, evaluate=False))})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        power = f"{{{printer.parenthesize(self.args[0], 100)}}}^{{{printer._print(self.args[1])}}}"
        return power if exp is None else rf"\left({power}\right)^{{{exp}}}"


def _power(base: sp.Expr, exponent: Fraction) -> sp.Expr:
    simple = max(abs(exponent.numerator), exponent.denominator) <= LARGEST_LAMBDA
    return base ** sp.Rational(exponent) if simple or base == 1 else Power(base, sp.Rational(exponent))


def _exp_of_logs(z: sp.Expr) -> sp.Expr:
    """exp of a mean of logs: one root of one product, such as √160, unless that product would be huge."""
    shares = {log.args[0]: share for log, share in z.as_coefficients_dict().items() if log != 1}
    root = sp.ilcm(1, 1, *(share.q for share in shares.values()))
    bits = sum(abs(share * root) * (y.p * y.q).bit_length() for y, share in shares.items())
    if root > 100 or bits > 1000:
        return Power(sp.E, z)
    return sp.root(sp.Mul(*(y ** (share * root) for y, share in shares.items())), root)

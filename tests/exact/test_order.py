from fractions import Fraction

import pytest
import sympy as sp
from sympy import Rational as R
from sympy import log, sqrt

import treelib as tl
from treelib.exact.order import as_float, rounded, sign


@pytest.mark.parametrize(
    "zero",
    [
        log(6) - log(2) - log(3),
        log(R(9, 4)) ** 2 - 4 * (log(6) - log(4)) ** 2,
        log(8) / log(2) - 3,
        (sqrt(2) + sqrt(3)) ** 2 - 5 - 2 * sqrt(6),
        log((2**89 - 1) * (2**107 - 1)) - log(2**89 - 1) - log(2**107 - 1),
    ],
)
def test_a_tie_is_proved_and_a_tiny_difference_is_seen(zero):
    assert [sign(zero + k * R(1, 10**400)) for k in (-1, 0, 1)] == [-1, 0, 1]


@pytest.mark.parametrize("y", [[1, 2, 4, 8], [1, 4, 9, 36], [2, 6, 18, 54], [0.3, 0.6, 1.2, 2.4]])
def test_mirrored_ratios_tie_on_the_log_scale(y):
    r = tl.cuts(y, scale="log")
    assert (r.ties, r.scores[0]) == (((1, 3),), r.scores[2])


@pytest.mark.parametrize(
    ("y", "scale"),
    [
        ([2, 8, 18], "sqrt"),
        ([2, 16, 54], tl.boxcox("1/3")),
        ([1, "1/2", "1/3"], tl.boxcox(-1)),
        ([0, 1, 3], "log1p"),
        ([3, 3 * 2**11, 3**12], tl.boxcox("1/11")),
    ],
)
def test_values_evenly_spaced_on_their_scale_tie(y, scale):
    assert tl.cuts(y, scale=scale).best == (1, 2)


def test_a_near_tie_is_no_tie():
    assert tl.cuts([1, 10**40, 10**80 + 1], scale="log").best == (2,)
    assert tl.cuts([1, 10**40, 10**80 - 1], scale="log").best == (1,)


@pytest.mark.parametrize(
    ("value", "places", "digits"),
    [
        (R("0.125"), 2, 13),
        (Fraction("-0.125"), 2, -13),
        (R("2.675"), 2, 268),  # the float nearest to 2.675 rounds down
        (sqrt(2), 30, 1414213562373095048801688724210),
        (log(8) / log(4), 0, 2),  # exactly a half, in disguise
        (R("0.125") - sp.exp(-200), 2, 12),
    ],
)
def test_rounding(value, places, digits):
    assert rounded(value, places) == digits


def test_a_float_survives_cancellation():
    assert as_float(log(10**50 + 1) - log(10**50)) == pytest.approx(1e-50, rel=1e-15, abs=0)

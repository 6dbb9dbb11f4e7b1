"""Typed answers and what they should be told, for both Python and the browser."""

from fractions import Fraction

import sympy as sp

from treelib.practice import answer_box

LOG_SCORE = sp.log(sp.Rational(5, 2)) ** 2 / 2  # 0.419794

#: Each box, and for each reply or slip the answers that earn it.
CASES = [
    (
        answer_box(Fraction(182, 3), slips={"parent_score": 6501, "one_child": (0, Fraction(81, 2))}),
        {
            "right": [
                *(
                    "182/3",
                    " 364 / 6 ",
                    "60 2/3",
                    "222 − 484÷3",
                    "=182/3",
                    "222-22²/3",
                    "(182)(1/3)",
                    "--182/3",
                ),
                *("60.666666666666664", "2*7*13*3^-1", "-2^2+194/3", "2^3^0*91/3", "91×2/3"),
            ],
            "rounded": ["60.7", "60.67", "60,67", "60.6667", "+60.67", "6.07E1", "£60.67", "≈ 60.7", "060.7"],
            "few_digits": ["61", "6e1"],
            "cut_short": ["60.6", "60.66", "60.6666"],
            "close": ["60.70", "60.68", "181/3", "61.0"],
            "wrong": ["60", "-60.67", "7", "1e300", "7e3", "100"],
            "parent_score": ["6501", "6500", "6.5e3", "6,501.0"],
            "one_child": ["0", "0.00", "-0", "40.5", "81/2", "41", "40", "ln(4)-2ln(2)"],
            "comma": ["1,000", "60,667", "1,000,000", "1.234,5", "1,2,3", "sqrt(1,000)"],
            "unreadable": [
                *(
                    "",
                    " ",
                    "sixty",
                    "60.67 kg",
                    "60 67",
                    "(182/3",
                    "182/3)",
                    "182/",
                    "1..2",
                    ".",
                    "nan",
                    "inf",
                ),
                *("__import__('os').getcwd()", "constructor", "<b>1</b>", "６０", "0x10", "1_0", "5!", "2e"),
            ],
            "no_value": [
                "9**9**9**9",
                "1/0",
                "1/(1/0)",
                "ln(0)",
                "sqrt(-1)",
                "1e999",
                "exp(1000)",
                "(-8)^0.5",
            ],
            "too_long": ["(" * 5000 + "1" + ")" * 5000, "(" * 99 + "1" + ")" * 99, "9" * 201],
        },
    ),
    (
        answer_box(sp.sqrt(160), slips={"arithmetic_mean": 14, "no_back_transform": sp.log(160) / 2}),
        {
            "right": ["sqrt(160)", "√160", "4√10", "4*SQRT(10)", "160^(1/2)", "160**0.5", "e^(ln(160)/2)"],
            "rounded": ["12.6", "12.65", "12.649"],
            "few_digits": ["13"],
            "close": ["exp(2.54)", "12.7"],
            "arithmetic_mean": ["14", "14.0", "28/2", "cbrt(14³)"],
            "no_back_transform": ["2.5", "2.54", "2.537", "(ln 8 + ln 20)/2"],
            "wrong": ["3", "√" * 199 + "2"],
        },
    ),
    (
        answer_box(sp.log(4) ** 2, slips={"log_base_10": sp.log(4, 10) ** 2}),
        {
            "right": ["ln(4)^2", "(ln 4)²", "log(4)**2", "4ln(2)^2", "ln(4)ln(4)", "(log20-log5)^2"],
            "log_base_10": ["log10(4)^2", "0.362", ".36", "0,362", "(2/log2(10))^2"],
            "wrong": ["ln 4^2"],
        },
    ),
    (
        answer_box(LOG_SCORE, slips={"rounded_early": Fraction("0.4197")}),
        {
            "rounded": ["0.4198", "0.41979"],
            "few_digits": ["0.4", "0.42"],
            "more_digits": ["0.420"],  # the slip rounds to this too
            "rounded_early": ["0.4197"],
            "wrong": ["0"],
        },
    ),
    (
        answer_box(Fraction(16022, 3), slips={"reduction": 5344}),
        {
            "rounded": ["5341", "5340.7", "5,340.67"],
            "more_digits": ["5340"],
            "few_digits": ["5300"],
            "close": ["5350"],
        },
    ),
    (
        answer_box(Fraction(-2, 3)),
        {"rounded": ["-0.667", "−0,667"], "cut_short": ["-0.666"], "wrong": ["0.667"]},
    ),
    (answer_box(Fraction("2.675")), {"rounded": ["2.67", "2.68"], "close": ["2.66", "2.69"]}),
    (answer_box(8), {"right": ["8", "8.000", "16/2"], "close": ["8.01", "7.99"], "wrong": ["8.4", "10"]}),
    (answer_box(0), {"right": ["0", "1-1"], "wrong": ["0.001", "1"]}),
]

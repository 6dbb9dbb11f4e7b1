"""Reading a typed answer as arithmetic. Nothing is ever run. web/arithmetic.js does the same in a browser."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from treelib.errors import InputError
from treelib.practice.feedback import REPLIES

LONGEST = 200  # characters, which also limits how deep brackets can go
ENOUGH_DIGITS = 3

FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "cbrt": math.cbrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log10": math.log10,
    "log2": math.log2,
}
SPELLINGS = {
    "−": "-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "**": "^",
    "²": "^2",
    "³": "^3",
    "√": "sqrt",
    "∛": "cbrt",
}

_NUMBER = re.compile(r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:e([+-]?[0-9]+))?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|log(?:10|2)(?=\()|sqrt|cbrt|exp|ln|log|\S")


@dataclass(frozen=True)
class Typed:
    """A typed answer. A decimal may have been rounded; anything else is meant exactly."""

    value: float
    #: The place value of a decimal's last digit: 0.01 for 60.67. It is 0 for an exact form.
    unit: float = 0
    digits: int = 0


def read_answer(text: str) -> Typed:
    """The value of some typed arithmetic.

    >>> read_answer("60,67")
    Typed(value=60.67, unit=0.01, digits=4)
    >>> read_answer("2√16").value
    8.0
    """
    if len(text) > LONGEST:
        raise InputError(REPLIES["too_long"])
    text = _respell(text)
    value = _Parser(text).whole()
    decimal = _NUMBER.fullmatch(text.lstrip("+- "))
    if not decimal or not value:
        return Typed(value)
    whole, part, exponent = decimal.groups()
    digits = (whole + (part or "")).lstrip("0")
    # The zeros that end a whole number may only hold places: 5340 can be 5342 to three digits.
    counted = (
        len(digits) if part is not None else max(len(digits.rstrip("0")), min(len(digits), ENOUGH_DIGITS))
    )
    place = int(exponent or 0) - len(part or "") + len(digits) - counted
    return Typed(value, float(f"1e{place}"), counted)


def _respell(text: str) -> str:
    text = re.sub(r"^[=≈£$€\s]+", "", text.lower()).strip()
    for spelling, plain in SPELLINGS.items():
        text = text.replace(spelling, plain)
    if re.fullmatch(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+\.[0-9]+", text):
        return text.replace(",", "")
    if re.search(r"(^|[^0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])|[.,][0-9]+,|,[0-9]+\.", text):
        raise InputError(REPLIES["comma"])
    text = re.sub(r"([0-9]),([0-9])", r"\1.\2", text)
    return re.sub(r"^(-?)([0-9]+) +([0-9]+/[0-9]+)$", r"\1(\2+\3)", text)  # a mixed number: 60 2/3


class _Parser:
    """One method for each level of precedence, loosest first."""

    DEEPEST = 40

    def __init__(self, text: str) -> None:
        self.tokens = [token[0] for token in _TOKEN.finditer(text)]

    def whole(self) -> float:
        if self.tokens.count("(") > self.DEEPEST:
            raise InputError(REPLIES["too_long"])
        value = self.sum()
        if self.tokens:
            raise InputError(REPLIES["unreadable"])
        return value

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return _finite(lambda: value)

    def product(self) -> float:
        value = self.signed()
        while True:
            if self.take("/"):
                value = _finite(float.__truediv__, value, self.signed())
            elif self.take("*") or self.next == "(" or self.next in FUNCTIONS:  # 4√10 is a product
                value = _finite(float.__mul__, value, self.signed())
            else:
                return value

    def signed(self) -> float:
        if sign := self.take("+", "-"):
            return self.signed() * (1 if sign == "+" else -1)
        base = self.atom()
        return _finite(math.pow, base, self.signed()) if self.take("^") else base

    def atom(self) -> float:
        if name := self.take(*FUNCTIONS):  # ln(4)^2 squares the log, but ln 4^2 squares the 4
            return _finite(FUNCTIONS[name], self.atom() if self.next == "(" else self.signed())
        if self.take("e"):
            return math.e
        if _NUMBER.fullmatch(self.next):
            return _finite(float, self.tokens.pop(0))
        if self.take("("):
            value = self.sum()
            if self.take(")"):
                return value
        raise InputError(REPLIES["unreadable"])

    @property
    def next(self) -> str:
        return self.tokens[0] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.next in wanted else ""


def _finite(operation: Callable[..., float], *operands: object) -> float:
    try:
        value = operation(*operands)
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError(REPLIES["no_value"])
    return value

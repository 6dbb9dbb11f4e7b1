"""The working for one group and for one cut, with the numbers put in."""

from collections.abc import Sequence
from fractions import Fraction
from numbers import Rational

from treelib.criteria import Entropy, Gamma, Poisson, SampleVariance
from treelib.exact.groups import Group, Sample
from treelib.exact.search import Cut
from treelib.reading import typed
from treelib.scales import Affine, BoxCox, Log, Log1p, Raw, Scale, Sqrt
from treelib.worked.notation import (
    Math,
    atom,
    bracket,
    datum,
    decimal,
    equation,
    exact,
    formula,
    function,
    number,
    power,
    root,
    square,
    symbol,
    total,
    word,
)
from treelib.worked.steps import Bullets, Line, Paragraph, Step, Table

MOST_WRITTEN_ROWS = 10  # a larger group is summarised
FINE = 6  # decimals for a value that later steps use

Y, ONE, TWO, M = symbol("y"), symbol("1"), symbol("2"), symbol("m")


def scale_formula(scale: Scale, y: Math = Y) -> Math:
    """g(y), written out."""
    match scale:
        case Raw():
            return y
        case Affine(shift, factor):
            size = atom(datum(abs(factor)))
            times = y if abs(factor) == 1 else Math(size.latex + y.latex, size.text + y.text, False)
            if not shift and factor > 0:
                return times
            return datum(shift).then("+" if factor > 0 else "-", times)
        case Log():
            return function("ln", y)
        case Log1p():
            return function("ln", ONE + y)
        case Sqrt():
            return root(y)
        case BoxCox(lam):
            return (power(y, datum(lam)) - ONE) / datum(lam)
    raise TypeError(f"There is no notation for {scale}.")


def on_scale(scale: Scale, y: Fraction) -> Math:
    """One response as it stands in the working: 13 for 2y + 7, but ln 10 for the log."""
    if isinstance(scale, Affine):
        return datum(scale.forward(y))
    return function("ln", datum(1 + y)) if isinstance(scale, Log1p) else scale_formula(scale, datum(y))


def members(group: Group) -> str:
    """A group's responses, as {1, 10, 11}. A change of units shows; a logarithm or a root does not."""
    in_new_units = isinstance(group.sample.scale, Affine)
    return _braces([group.sample.z[row] for row in group.rows] if in_new_units else group.y)


def _braces(y: list[Fraction]) -> str:
    if len(y) <= MOST_WRITTEN_ROWS:
        return f"{{{', '.join(map(typed, y))}}}"
    return f"{{{', '.join([*map(typed, y[:3]), '…', *map(typed, y[-2:])])}}} ({len(y):,} rows)"


def preamble(group: Group) -> list[Step]:
    """Say what is scored, and on which scale; then give any transformed values and weights."""
    sample, scale = group.sample, group.sample.scale
    line: list[str | Math] = [f"We score {_braces(group.y)} by {sample.criterion.title}"]
    if not isinstance(sample.criterion, Entropy):
        line += [" on the raw scale"] if isinstance(scale, Raw) else [" on the scale ", scale_formula(scale)]
    line.append(".")
    if dropped := len(sample.y) - len(sample.rows):
        line.append(f" Rows of weight 0 are left out ({dropped} of them).")
    columns: list[tuple[str | Math, list[Math]]] = []
    if len(group.rows) <= MOST_WRITTEN_ROWS:
        if not isinstance(scale, Raw):
            z = [sample.z[row] for row in group.rows]
            columns.append((scale_formula(scale), [_short(value) for value in z]))
        if sample.is_weighted:
            columns.append(("Weight", [datum(weight) for weight in group.weights]))
    if not columns:
        return [Paragraph(line)]
    titles, cells = zip((Y, [datum(y) for y in group.y]), *columns)
    return [Paragraph(line), Table(titles, list(zip(*cells)))]


def group_working(group: Group) -> list[Line]:
    """From a group's responses to its score, one line a step."""
    criterion = group.sample.criterion
    if group.is_pure:
        reason = "one row" if len(group.rows) == 1 else "all the same"
        return [[f"{reason}, so the {score_name(group.sample)} is ", symbol("0")]]
    if isinstance(criterion, Entropy):
        return _entropy(group)
    mean, stand_in = mean_working(group)
    if isinstance(criterion, Poisson | Gamma):
        return [["mean: ", mean], ["deviance: ", _deviance(group, stand_in)]]
    lines: list[Line] = [["mean: ", mean], ["squared error: ", _squared_error(group, stand_in)]]
    if criterion.per_row:
        n = datum(group.weight)
        divisor = n - ONE if isinstance(criterion, SampleVariance) else n
        top = _fraction(group.squared_error) or word("squared error")
        lines.append(["variance: ", equation(top / divisor, value=group.score, closed_form=_is_neat(group))])
    return lines


def cut_working(cut: Cut, with_reduction: bool = False) -> Bullets:
    """Each child's score, then the cut's."""
    items: list[tuple[int, Line]] = []
    parts = []
    for side, child in ("Left", cut.left), ("Right", cut.right):
        title, lines = f"{side} {members(child)}", group_working(child)
        items += (
            [(0, [f"{title}: ", *lines[0]])] if child.is_pure else [(0, [title]), *((1, x) for x in lines)]
        )
        part = _fraction(child.score) or word(side.lower())
        share = datum(child.weight) / datum(cut.parent.weight)
        parts.append(share * part if cut.parent.sample.criterion.per_row else part)
    items.append((0, ["Score: ", _score(cut, total(parts))]))
    if with_reduction:
        difference = (_fraction(cut.parent.score) or word("parent")) - (_fraction(cut.score) or word("score"))
        items.append((0, ["Reduction: ", equation(difference, value=cut.reduction, closed_form=False)]))
    return Bullets(items)


def mean_working(group: Group) -> tuple[Math, Math]:
    """The working for the mean on the scale of the fit, and what stands for that mean afterwards."""
    short = _fraction(group.fitted)
    if len(group.rows) <= MOST_WRITTEN_ROWS:
        summed = _weighted_sum(group, [on_scale(group.sample.scale, y) for y in group.y])
    else:
        summed = _fraction(group.sums[0]) or bracket(_sigma(group, scale_formula(group.sample.scale)))
    quotient = summed / datum(group.weight)
    if short:
        return equation(quotient, value=group.fitted), short
    return equation(M, quotient, value=group.fitted, places=FINE, closed_form=False), M


def score_name(sample: Sample) -> str:
    return sample.criterion.title.partition(" (")[0]


def _fraction(value: object) -> Math | None:
    """The value itself, if it is a fraction short enough to put into the next step."""
    return exact(value) if getattr(value, "is_Rational", False) else None


def _score(cut: Cut, summed: Math) -> Math:
    """Closed forms that do not merge into one term keep the children's order, not sympy's."""
    neat = _is_neat(cut.parent)
    if not (neat and cut.score.is_Add and exact(cut.score)) or cut.parent.sample.criterion.per_row:
        return equation(summed, value=cut.score, closed_form=neat)
    in_order = total(formula(child.score) for child in (cut.left, cut.right) if not child.is_pure)
    return equation(summed, in_order, value=cut.score, closed_form=False)


def _is_neat(group: Group) -> bool:
    """Whether scores on this scale have a closed form worth showing."""
    return not isinstance(group.sample.scale, BoxCox) and not isinstance(group.sample.criterion, Entropy)


def _short(value: object) -> Math:
    return (isinstance(value, Rational) and exact(value)) or decimal(value, FINE)


def _weighted_sum(group: Group, terms: Sequence[Math]) -> Math:
    if not group.sample.is_weighted:
        return total(terms)
    safe = (bracket(term) if term.text.startswith("-") else term for term in terms)
    return total(datum(weight) * term for weight, term in zip(group.weights, safe))


def _sigma(group: Group, term: Math) -> Math:
    w = "w " if group.sample.is_weighted else ""
    return Math(rf"\sum {w}{term.unbroken}", f"Σ {w}{term.text}", False)


def _squared_error(group: Group, mean: Math) -> Math:
    scale = group.sample.scale
    is_pair = len(group.tally) == 2
    if len(group.rows) <= MOST_WRITTEN_ROWS:
        deviations = _weighted_sum(group, [square(on_scale(scale, y) - mean) for y in group.y])
        return equation(deviations, value=group.squared_error, closed_form=is_pair and _is_neat(group))
    summed, squares = map(_fraction, group.sums)
    shortcut = squares - square(summed) / datum(group.weight) if summed and squares else None
    definition = _sigma(group, square(scale_formula(scale) - mean))
    return equation(definition, shortcut, value=group.squared_error, closed_form=False)


def _deviance(group: Group, mean: Math) -> Math:
    def term(y: Math) -> Math:
        if isinstance(group.sample.criterion, Gamma):
            return function("ln", mean / y)
        return y if y.text == "0" else y * function("ln", y / mean)

    if len(group.rows) <= MOST_WRITTEN_ROWS:
        inside = _weighted_sum(group, [term(on_scale(group.sample.scale, y)) for y in group.y])
    else:
        inside = _sigma(group, term(scale_formula(group.sample.scale)))
    doubled = TWO * Math(rf"\Bigl[{inside.latex}\Bigr]", f"[{inside.text}]")
    return equation(doubled, value=group.score, closed_form=False)


def _entropy(group: Group) -> list[Line]:
    counts = sorted(group.tally.items())
    shares = [datum(count) / datum(group.weight) for _, count in counts]
    first, *rest = (share * function("log₂", share) for share in shares)
    written = Math(f"-{first.latex}", f"-{first.text}", False)
    for term in rest:
        written -= term
    tally = ", ".join(f"{number(count).text} of class {datum(label).text}" for label, count in counts)
    return [[tally], ["entropy: ", equation(written, value=group.score, closed_form=False)]]

"""How numbers, lists and splits are written in a comparison."""

from collections.abc import Sequence
from math import floor, isnan, log10

from treelib.tree import LEAF, Tree


def amount(value: float, like: float | None = None) -> str:
    """Four significant digits, or the decimal places that give `like` four. Whole digits are all kept.

    >>> amount(37812.4), amount(0.52), amount(3.14159, like=812.0)
    ('37,812', '0.5200', '3.1')
    """
    size = abs(value if like is None else like)
    if size and not 1e-5 <= size < 1e15:
        return f"{value:.3e}"
    return f"{value:z,.{max(0, 3 - floor(log10(size))) if size else 0}f}"


def ratio(value: float, standard_error: float, places: int) -> str:
    return "n/a" if isnan(value) else f"{value:z.{places}f} ± {standard_error:.{places}f}"


def share_of_total(ratio: float) -> str:
    return f"{ratio:.{1 if abs(ratio - 1) < 0.03 else 0}%} of the actual total"


def percent(share: float) -> str:
    """
    >>> percent(0.314), percent(0.0123), percent(0.00004)
    ('31%', '1.2%', 'under 0.1%')
    """
    return "under 0.1%" if share < 0.001 else f"{share:.1%}" if share < 0.0995 else f"{share:,.0%}"


def listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def first_split(tree: Tree) -> str | None:
    """The rule at the root. For a category it names the side with fewer levels."""
    if tree.feature[0] == LEAF:
        return None
    left, right = (" ".join(tree.branch(0, child[0])) for child in (tree.left, tree.right))
    is_category = tree.columns[tree.feature[0]].kind == "category"
    return right if is_category and right.count(",") < left.count(",") else left


def short(rule: str, width: int = 80) -> str:
    """A rule with a long list of levels cut short.

    >>> short("town in {Ayr, Bath, Cork, Derby, Ely, Flint}", width=28)
    'town in {Ayr, Bath, Cork and 3 more}'
    """
    if len(rule) <= width:
        return rule
    start, comma, _ = rule[:width].rpartition(", ")
    if not comma or " in {" not in start:
        return rule[:width] + "..."
    levels, _, ending = rule[len(start) :].rpartition("}")
    return f"{start} and {levels.count(', ')} more}}{ending}"

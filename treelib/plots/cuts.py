"""Pictures of one node's cuts: their scores, and the winner on each of several scales."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from treelib.errors import InputError
from treelib.exact.choices import Cuts
from treelib.exact.groups import Sample
from treelib.exact.order import as_float
from treelib.hand import cuts
from treelib.plots.style import COLOURS, STYLE, new_figure
from treelib.scales import Scale
from treelib.worked.notation import decimal, number
from treelib.worked.verdicts import together
from treelib.worked.working import scale_formula

MOST_BARS = 8


@mpl.rc_context(STYLE)
def plot_cuts(*results: Cuts) -> Figure:
    """Draw the score of every cut in a result of :func:`cuts`. Several results go side by side.

    >>> import treelib as tl
    >>> figure = tl.plot_cuts(tl.cuts([3, 5, 9, 13]))
    >>> figure.axes[0].get_title()
    'Raw scale: cut 2 wins'
    """
    if not results or not all(isinstance(result, Cuts) for result in results):
        raise InputError("plot_cuts draws results of cuts, as in plot_cuts(cuts([3, 5, 9, 13])).")
    figure = new_figure(figsize=(max(5.0, 3.2 * len(results)), 3.2))
    for axes, result in zip(figure.subplots(1, len(results), squeeze=False)[0], results):
        _draw_scores(axes, result)
    return figure


@mpl.rc_context(STYLE)
def plot_scales(
    y: Any, x: Any = None, *, scales: Sequence[str | Scale] = ("raw", "log"), **options: Any
) -> Figure:
    """Draw the same points on each scale, with the winning cut and the two leaves' fitted values.

    Other options go to :func:`cuts`.

    >>> import treelib as tl
    >>> [axes.get_title() for axes in tl.plot_scales([1, 10, 11, 100]).axes]
    ['Raw scale: cut 3 wins', 'Log scale: cut 1 wins']
    """
    if "scale" in options:
        raise InputError('plot_scales draws several scales, so name them as in scales=["raw", "log"].')
    scales = [scales] if isinstance(scales, str | Scale) else scales
    results = [cuts(y, x, scale=scale, **options) for scale in scales]
    figure = new_figure(figsize=(max(5.0, 3.2 * len(results)), 3.2))
    for axes, result in zip(figure.subplots(1, len(results), squeeze=False)[0], results):
        _draw_winner(axes, result)
    return figure


def _draw_scores(axes: Axes, result: Cuts) -> None:
    sample = result.parent.sample
    colour, scores = _colour(sample), [as_float(score) for score in result.scores]
    winners = set(result.winners)
    won = [cut in winners for cut in result.candidates]
    if len(scores) <= MOST_BARS:
        fills = [colour if wins else "white" for wins in won]
        bars = axes.bar(result.positions, scores, width=0.6, color=fills, edgecolor=colour)
        axes.bar_label(bars, [_short(score) for score in result.scores], padding=2, size=10)
        axes.set_xticks(result.positions)
    else:
        axes.plot(result.positions, scores, color=colour)
        axes.plot(result.best, [score for score, wins in zip(scores, won) if wins], "o", color=colour)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.margins(y=0.12)
    title = sample.criterion.title
    measure = f"{title[0].upper()}{title[1:]} of {scale_formula(sample.scale).text}"
    axes.set(title=_verdict(result), xlabel="Cut (rows on the left)", ylabel=measure)


def _draw_winner(axes: Axes, result: Cuts) -> None:
    cut, sample = result.winners[0], result.parent.sample
    colour, x = _colour(sample), {row: float(cut.predictor.values[row]) for row in cut.order}
    first, last = x[cut.order[0]], x[cut.order[-1]]
    margin = (last - first) / 6
    threshold = as_float(cut.threshold)
    for child, end, side in (cut.left, first - margin, "left"), (cut.right, last + margin, "right"):
        xs, zs = [x[row] for row in child.rows], [as_float(sample.z[row]) for row in child.rows]
        fitted = as_float(child.fitted)
        axes.vlines(xs, fitted, zs, color=colour, linewidth=1, alpha=0.5)
        axes.plot([end, threshold], [fitted, fitted], color=colour)
        axes.plot(xs, zs, "o", color="black", markersize=6 if len(x) <= 30 else 2)
        # The label goes on the side of the line that the outermost point leaves free.
        above = len(zs) == 1 or zs[0 if side == "left" else -1] <= fitted
        place: dict[str, Any] = {
            "ha": side,
            "va": "bottom" if above else "top",
            "xytext": (2, 4 if above else -4),
        }
        axes.annotate(_short(child.fitted), (end, fitted), textcoords="offset points", color=colour, **place)
    for winner in result.winners[:MOST_BARS]:
        axes.axvline(as_float(winner.threshold), color=COLOURS["neutral"], linestyle="--", linewidth=1)
    axes.margins(x=0, y=0.15)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=not result.has_x))
    label = "Response y" if sample.scale.name == "raw" else scale_formula(sample.scale).text
    axes.set(title=_verdict(result), xlabel="Predictor x" if result.has_x else "Row", ylabel=label)


def _colour(sample: Sample) -> str:
    return COLOURS.get(sample.criterion.name, COLOURS[sample.scale.name])


def _short(value: Any) -> str:
    ends_by_itself = value.is_Rational and (100 * value).is_Integer
    return (number(value) if ends_by_itself else decimal(value, 2)).text.replace("-", "−")


def _verdict(result: Cuts) -> str:
    scale, names = result.parent.sample.scale.name, together([str(k) for k in result.best])
    tie = f"cuts {names} tie" if len(result.best) == 2 else f"{len(result.best):,} cuts tie"
    return f"{scale.capitalize()} scale: {f'cut {names} wins' if len(result.best) == 1 else tie}"

"""The book's look. Each scale keeps one colour, from Okabe and Ito's colour-blind-safe palette."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

COLOURS = {
    "raw": "#0072B2",
    "log": "#D55E00",
    "log1p": "#E69F00",
    "sqrt": "#56B4E9",
    "boxcox": "#CC79A7",
    "affine": "#0072B2",  # the raw scale, in other units
    "poisson": "#009E73",
    "gamma": "#CC79A7",
    "neutral": "#666666",
}

STYLE: dict[Any, Any] = {
    "figure.figsize": (6.0, 3.2),
    "figure.dpi": 150,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


class _ShownOnce(Figure):
    def _repr_mimebundle_(self, **_: Any) -> None:
        """A notebook shows a cell's value, and then every figure still open. Closing avoids a second copy."""
        plt.close(self)


def new_figure(**options: Any) -> Figure:
    return plt.figure(FigureClass=_ShownOnce, **options)

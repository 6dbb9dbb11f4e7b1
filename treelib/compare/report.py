"""A comparison as one HTML page that needs no other file."""

import io
import warnings
from base64 import b64encode

import matplotlib.pyplot as plt
from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from treelib.compare.comparison import Comparison
from treelib.files import Account
from treelib.plots import plot_tree

DRAWN_DEPTH = 3
DOTS_PER_PIXEL = 2

_TEMPLATES = Environment(
    loader=PackageLoader("treelib.compare", "."), autoescape=True, trim_blocks=True, undefined=StrictUndefined
)


def html_report(comparison: Comparison, account: Account, target: str) -> str:
    """The advice, the scores, the balance plot, the trees and the account of the file."""
    advice, methods = comparison.advice, comparison.methods
    chosen = {"totals and means": advice.totals.method, "a typical value": advice.typical.method}
    shown = dict.fromkeys([*chosen.values(), *(key for key, method in methods.items() if method.balanced)])
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the page also gives each tree as text
        balance = _picture(comparison.plot())
        trees = [
            {
                "label": methods[key].label,
                "goals": [goal for goal, method in chosen.items() if method == key],
                "tree": model.tree_,
                "picture": _picture(plot_tree(model, max_depth=DRAWN_DEPTH)),
            }
            for key in shown
            if (model := comparison.models.get(key))
        ]
    page = _TEMPLATES.get_template("report.html")
    return page.render(comparison=comparison, account=account, target=target, balance=balance, trees=trees)


def _picture(figure: Figure) -> dict[str, str | int]:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=96 * DOTS_PER_PIXEL)
    plt.close(figure)
    source = f"data:image/png;base64,{b64encode(image.getvalue()).decode('ascii')}"
    return {"source": source, "width": round(96 * figure.get_figwidth())}

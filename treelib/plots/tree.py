"""Drawing a tree. Boxes are measured first and placed afterwards, so they never overlap."""

import textwrap
from collections import Counter
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from treelib.errors import InputError, quote
from treelib.plots.style import COLOURS, STYLE, new_figure
from treelib.reading import read_whole
from treelib.tree import LEAF, Tree

USUAL_TIPS, USUAL_DEPTH = 16, 6  # how much is drawn when no depth is asked for
MOST_TIPS, MOST_DEPTH = 128, 20
MOST_TIPS_TOP_DOWN = 4  # a wider tree grows from left to right, which keeps its text readable on a page
PADDING, GAP, LEVEL_GAP = 0.1, 0.1, 0.3  # inches


@mpl.rc_context(STYLE)
def plot_tree(tree: Any, max_depth: int | None = None) -> Figure:
    """Draw a result of :func:`grow` or a fitted :class:`TreeRegressor`. Darker leaves predict more.

    :param max_depth: The depth to stop drawing at. By default, as deep as fits on a page. A box says so
        if the tree goes on below it.

    >>> import treelib as tl
    >>> figure = tl.plot_tree(tl.grow({"age": [1, 2, 3, 4]}, [3, 5, 9, 13], max_depth=1))
    >>> [label.get_text().splitlines()[0] for label in figure.axes[0].texts]
    ['all rows', 'age ≤ 2.5', 'age > 2.5']
    """
    tree = _tree_of(tree)
    max_depth = _depth_to_draw(tree, max_depth)
    nodes = list(tree.walk(max_depth))
    tips = [node for node, _, depth in nodes if tree.feature[node] == LEAF or depth == max_depth]

    figure = new_figure(layout="none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    shade = mpl.colors.Normalize(tree.value[tips].min(), tree.value[tips].max())
    labels, sizes = {}, {}
    for node, parent, _ in nodes:
        fill = mpl.colormaps["Blues"](0.1 + 0.35 * shade(tree.value[node])) if node in tips else "white"
        box = {"boxstyle": "round,pad=0.4", "facecolor": fill, "edgecolor": COLOURS["neutral"]}
        text = _label(tree, node, parent, is_tip=node in tips)
        labels[node] = axes.text(0, 0, text, ha="center", va="center", size=10, bbox=box, parse_math=False)
        sizes[node] = (
            np.ceil(np.divide(labels[node].get_window_extent().size, figure.dpi) * 10) / 10 + 2 * PADDING
        )

    top_down = len(tips) <= MOST_TIPS_TOP_DOWN
    step = -1 if top_down else 1  # turns (along the levels, across them) into (x, y), and back
    places, extent = _lay_out(tree, nodes, tips, {node: size[::step] for node, size in sizes.items()})
    for node, parent, _ in nodes:
        labels[node].set_position(tuple(places[node][::step]))
        if parent != LEAF:
            (start, here), (end, there) = places[parent], places[node]
            turn = start + sizes[parent][::step][0] / 2 + LEVEL_GAP / 2
            elbow = [[start, turn, turn, end], [here, here, there, there]]
            axes.plot(*elbow[::step], color=COLOURS["neutral"], linewidth=1)
    width, height = extent[::step]
    axes.set(xlim=(0, width), ylim=(height, 0))
    figure.set_size_inches(width, height)
    return figure


def _tree_of(thing: Any) -> Tree:
    tree = getattr(thing, "tree_", None) or getattr(thing, "tree", thing)
    if not isinstance(tree, Tree):
        raise InputError(f"plot_tree draws a result of grow or a fitted TreeRegressor, not {quote(thing)}.")
    return tree


def _depth_to_draw(tree: Tree, asked: int | None) -> int:
    def fits(max_depth: int, most_tips: int, most_depth: int) -> bool:
        boxes = Counter(depth for _, _, depth in tree.walk(min(max_depth, most_depth + 1)))
        return boxes.total() < 2 * most_tips and max(boxes) <= most_depth

    if asked is None:
        return max(depth for depth in range(USUAL_DEPTH + 1) if fits(depth, USUAL_TIPS, USUAL_DEPTH))
    if not fits(read_whole(asked, "max_depth", least=0), MOST_TIPS, MOST_DEPTH):
        raise InputError(
            f"A picture holds at most {MOST_TIPS} leaves and {MOST_DEPTH} levels, and max_depth={asked} "
            "needs more; draw fewer levels, or print the tree."
        )
    return asked


def _label(tree: Tree, node: int, parent: int, is_tip: bool) -> str:
    rule = " ".join(tree.branch(parent, node)).replace("<=", "≤") if parent != LEAF else "all rows"
    rows = f"{tree.rows[node]:,} row{'' if tree.rows[node] == 1 else 's'}"
    lines = textwrap.wrap(rule, 26, max_lines=4, placeholder=" …")
    if not is_tip:
        return "\n".join([*lines, rows])
    lines.append(f"{rows} → {tree.value_text(node)}")
    if tree.feature[node] != LEAF:
        lines.append("(splits further)")
    elif tree.reasons:
        lines.append(f"({tree.reasons[node]})")
    return "\n".join(lines)


def _lay_out(
    tree: Tree, nodes: list[tuple[int, int, int]], tips: list[int], sizes: dict[int, Any]
) -> tuple[dict[int, Any], Any]:
    """Each box's centre and the whole extent, in inches along the levels and across them.

    A node owns a band wide enough for its own box and for its children's bands, and sits in the middle.
    """
    levels = np.zeros(1 + max(depth for _, _, depth in nodes))
    band: dict[int, float] = {}
    for node, _, depth in reversed(nodes):
        levels[depth] = max(levels[depth], sizes[node][0] + LEVEL_GAP)
        below = 0 if node in tips else band[tree.left[node]] + band[tree.right[node]]
        band[node] = max(sizes[node][1] + GAP, below)
    middles = np.cumsum(levels) - levels / 2 - LEVEL_GAP / 2 + GAP
    across = {0: band[0] / 2}
    for node, parent, _ in nodes[1:]:
        left, right = tree.left[parent], tree.right[parent]
        across[node] = across[parent] + (-band[right] if node == left else band[left]) / 2
    places = {node: np.array([middles[depth], across[node]]) for node, _, depth in nodes}
    return places, np.array([levels.sum() - LEVEL_GAP + 2 * GAP, band[0]])

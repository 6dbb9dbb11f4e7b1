from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest

import treelib as tl
from treelib.notebook import fingerprint

plt.switch_backend("agg")
AMES = tl.load("ames")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def labels(figure):
    return [text.get_text() for text in figure.axes[0].texts]


@pytest.mark.parametrize("depth", range(5))
@pytest.mark.parametrize("columns", [slice(1, None), slice(8, 9)])
def test_no_boxes_overlap_or_leave_the_picture(depth, columns):
    model = tl.TreeRegressor(max_depth=depth).fit(AMES.iloc[:, columns], AMES["Sale_Price"])
    figure = tl.plot_tree(model)
    figure.canvas.draw()
    boxes = [text.get_bbox_patch().get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) == model.tree_.node_count
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_drawing_stops_at_a_depth():
    deep = tl.TreeRegressor().fit(np.arange(1200).reshape(-1, 1), [0, 1] * 600)
    assert sum("splits further" in label for label in labels(tl.plot_tree(deep, max_depth=2))) == 1
    assert len(labels(tl.plot_tree(deep))) == 13
    with pytest.raises(tl.InputError, match="at most 128 leaves"):
        tl.plot_tree(deep, max_depth=1000)
    with pytest.raises(tl.InputError, match="fitted TreeRegressor"):
        tl.plot_tree(tl.TreeRegressor())


def test_a_readers_text_is_not_read_as_maths():
    figure = tl.plot_tree(tl.grow({r"$\no{$": [1, 2]}, [3, 5]))
    figure.canvas.draw()
    assert labels(figure)[1] == "$\\no{$ ≤ 1.5\n1 row → 3\n(pure node)"


def test_the_bars_are_the_scores():
    (axes,) = tl.plot_cuts(tl.cuts([3, 5, 9, 13])).axes
    assert [bar.get_height() for bar in axes.patches] == pytest.approx([32, 10, 56 / 3])
    (axes,) = tl.plot_cuts(tl.cuts([0] * 15 + [1] * 5)).axes
    assert axes.lines[1].get_xydata().tolist() == [[15, 0]]


def test_each_scale_shows_its_points_cut_and_leaves():
    raw, log = tl.plot_scales([1, 10, 11, 100]).axes
    assert [line.get_ydata()[0] for line in raw.lines[0:3:2]] == pytest.approx([22 / 3, 100])
    assert [line.get_ydata()[0] for line in log.lines[0:3:2]] == pytest.approx([0, np.log(11000) / 3])
    assert log.lines[3].get_ydata() == pytest.approx(np.log([10, 11, 100]))
    assert (raw.lines[-1].get_xdata()[0], log.lines[-1].get_xdata()[0]) == (3.5, 1.5)


def test_a_fingerprint_follows_the_data_but_not_its_last_bits():
    prints = [
        fingerprint(plt.figure().add_subplot().plot([0.3, y])[0].figure) for y in (0.3, 0.1 + 0.2, 0.3001)
    ]
    assert prints[0] == prints[1] != prints[2]

"""The results that the hand functions return. Each is its exact result, able to write itself out."""

from functools import reduce
from itertools import pairwise
from operator import mul

from treelib.criteria import Entropy
from treelib.exact.choices import Cuts, Splits
from treelib.exact.flips import REACH, Flips
from treelib.exact.groups import Group
from treelib.exact.grower import Node
from treelib.exact.grown import Grown, chosen_cut
from treelib.exact.search import Cut
from treelib.scales import Affine, Log, Raw
from treelib.worked.notation import Math, datum, equation, exact, function, root, symbol
from treelib.worked.steps import Bold, Bullets, Displayed, Line, Paragraph, Solution, Step, Table
from treelib.worked.verdicts import cuts_verdict, rule, splits_verdict, together
from treelib.worked.working import (
    MOST_WRITTEN_ROWS,
    cut_working,
    group_working,
    mean_working,
    members,
    preamble,
    score_name,
)

MOST_WRITTEN_CUTS = 6  # with more candidates, only the first winner is worked
MOST_WRITTEN_NODES = 63


class WorkedLeaf(Displayed, Group):
    """One node, with its `prediction`, arithmetic `mean`, `fitted` value and `score`."""

    def steps(self) -> list[Step]:
        prediction = Paragraph([Bold("Prediction."), " ", *self._prediction()])
        return [*preamble(self), *_scored("Score.", self), prediction]

    def _prediction(self) -> Line:
        scale = self.sample.scale
        if isinstance(self.sample.criterion, Entropy):
            first, *others = (datum(label).text for label in self.most_common)
            if others:
                return [f"Classes {together([first, *others])} tie, so the leaf takes the first."]
            return [f"The leaf predicts its most common class, {first}."]
        if isinstance(scale, Raw) or self.is_pure:
            return ["The leaf predicts its mean, ", equation(value=self.mean), "."]
        if isinstance(scale, Affine):
            back: Line = ["The leaf predicts ", equation(value=self.fitted), " on this scale, which is "]
            return [*back, equation(value=self.prediction), " in the original units."]
        if isinstance(scale, Log):
            line: Line = ["Transforming back gives the geometric mean, ", self._geometric_mean()]
        else:
            line = ["Transforming the mean back gives ", equation(value=self.prediction, closed_form=False)]
        return [*line, ". The arithmetic mean is ", equation(value=self.mean), "."]

    def _geometric_mean(self) -> Math:
        forms, n = [function("exp", mean_working(self)[1])], len(self.rows)
        if n <= MOST_WRITTEN_ROWS and not self.sample.is_weighted:
            forms.append(root(reduce(mul, map(datum, self.y)), n))
            if product := exact(reduce(mul, self.y)):
                forms.append(root(product, n))
        return equation(*forms, value=self.prediction, closed_form=False)


class WorkedCuts(Displayed, Cuts):
    """The `scores` of all cuts, the `best`, any `ties`, and the `parent` node."""

    @property
    def summary(self) -> Solution:
        """Only the table of cuts and the verdict."""
        return Solution(cuts_verdict(self))

    def steps(self) -> list[Step]:
        steps = preamble(self.parent)
        per_row = self.parent.sample.criterion.per_row
        if per_row:
            steps += _scored("Parent.", self.parent)
        is_short = len(self.candidates) <= MOST_WRITTEN_CUTS
        for cut in self.candidates if is_short else self.winners[:1]:
            where = f" (x ≤ {datum(cut.threshold).text})" if self.has_x else ""
            note = "" if is_short else f" Of the {len(self.candidates)} cuts, we write out only the best."
            steps += [Paragraph([Bold(f"Cut {cut.position}{where}."), note]), cut_working(cut, per_row)]
        return steps + cuts_verdict(self)


class WorkedSplits(Displayed, Splits):
    """Each predictor's `scores` and `reductions`, the `best` predictor, and the `parent` node."""

    @property
    def summary(self) -> Solution:
        """Only the table of predictors and the verdict."""
        return Solution(splits_verdict(self))

    def steps(self) -> list[Step]:
        steps = [*preamble(self.parent), *_scored("Parent.", self.parent)]
        best = [tied[0] for tied in self.by_name.values()]
        is_short = len(best) <= MOST_WRITTEN_CUTS
        for cut in best if is_short else self.winners[:1]:
            note = "" if is_short else f" Of the {len(best)} predictors, we write out only the best."
            title: Line = [Bold(f"Split on {cut.predictor.name}."), f" Left is {rule(cut)}.{note}"]
            steps += [Paragraph(title), cut_working(cut, with_reduction=True)]
        return steps + splits_verdict(self)


class WorkedTree(Displayed, Grown):
    """A whole tree: `predict` with it, list its `leaves`, or print and plot its `tree`."""

    def steps(self) -> list[Step]:
        items: list[tuple[int, Line]] = []
        waiting = [(0, "All rows", self.root)]
        while waiting and len(items) < MOST_WRITTEN_NODES:
            depth, title, node = waiting.pop()
            cut = chosen_cut(node)
            outcome = self._split(node, cut) if cut else self._leaf(node)
            items.append((depth, [Bold(title), f" {members(node.group)}: ", *outcome]))
            if cut:
                waiting += [(depth + 1, rule(cut, side == 0), node.children[side]) for side in (1, 0)]
        steps = [*preamble(self.root.group), Bullets(items)]
        if waiting:
            rest = (
                f"Those are the first {len(items)} of {len(self.nodes)} nodes; print its .tree for them all."
            )
            steps.append(Paragraph([rest]))
        return steps

    def _split(self, node: Node, cut: Cut) -> Line:
        line: list[str | Math] = [f"split on {cut.predictor.name}, which reduces the "]
        line += [
            f"{score_name(node.group.sample)} by ",
            equation(value=cut.reduction, closed_form=False),
            ".",
        ]
        if node.splits and (others := node.splits.winners[1:]):
            line.append(f" It ties exactly with {together([rule(other) for other in others])}.")
        return line

    def _leaf(self, node: Node) -> Line:
        group, value = node.group, equation(value=self.prediction(node), closed_form=False)
        line: list[str | Math] = [f"a leaf ({node.stop}) that predicts ", value, "."]
        if not (isinstance(group.sample.scale, Affine) or group.is_pure or self.back_transform == "inverse"):
            inverse = equation(value=group.prediction, closed_form=False)
            line += [" That is its mean; transforming back would give ", inverse, "."]
        return line


class WorkedFlips(Displayed, Flips):
    """The `lambdas` at which the winning cut changes, and the `winners` between them."""

    def steps(self) -> list[Step]:
        ends = [symbol(f"{-REACH}"), *(symbol(f"{lam:.6f}") for lam in self.lambdas), symbol(f"{REACH}")]
        rows: list[Line] = [
            [low, high, together([str(cut) for cut in winners]) + (" (tie)" if len(winners) > 1 else "")]
            for (low, high), winners in zip(pairwise(ends), self.winners)
        ]
        times = {0: "never changes", 1: "changes once", 2: "changes twice"}.get(
            len(self.lambdas), f"changes {len(self.lambdas)} times"
        )
        opening = f"As the Box-Cox λ goes from −{REACH} to {REACH}, the winning cut {times}."
        return [Paragraph([opening]), Table(["From λ", "To λ", "Winning cut"], rows)]


def _scored(title: str, group: Group) -> list[Step]:
    return [Paragraph([Bold(title)]), Bullets([(0, line) for line in group_working(group)])]

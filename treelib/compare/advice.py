"""The advice, by goal, in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from treelib.compare.sample import Sample
from treelib.compare.scores import FoldRatio, Score, tail_share
from treelib.compare.validation import Validation
from treelib.compare.verdict import Verdict, judge
from treelib.compare.wording import amount, listing, percent, share_of_total
from treelib.errors import quote
from treelib.worked.steps import Bold, Bullets, Code, Displayed, Line, Paragraph, Step

FEW_ROWS = 200
TAIL_ROWS = 5


@dataclass(frozen=True)
class Recommendation:
    #: A row of the table, or "median".
    method: str
    headline: str
    reasons: list[str]
    #: The call that makes the recommended tree.
    code: str | None = None

    def steps(self) -> list[Step]:
        lines: list[Line] = [[reason] for reason in self.reasons]
        if self.code:
            lines.append(["In Python: ", Code(self.code)])
        return [Paragraph([Bold(self.headline)]), Bullets([(0, line) for line in lines])]


@dataclass(frozen=True, repr=False)
class Advice(Displayed):
    """What to use for each goal, after any cautions about the data."""

    totals: Recommendation
    typical: Recommendation
    cautions: list[str]

    def steps(self) -> list[Step]:
        return [*(Paragraph([text]) for text in self.cautions), *self.totals.steps(), *self.typical.steps()]


def advise(validation: Validation, scores: dict[str, Score], median: Score) -> Advice:
    adviser = _Adviser(validation, scores)
    cautions = list(_cautions(validation.sample, scores["constant"]))
    return Advice(adviser.for_totals(), adviser.for_typical(median), cautions)


class _Adviser:
    def __init__(self, validation: Validation, scores: dict[str, Score]) -> None:
        self.sample, self.scores = validation.sample, scores
        self.methods = {method.key: method for method in validation.methods}
        self.models = {key: trial.model for key, trial in validation.trials.items() if trial.model}

    def for_totals(self) -> Recommendation:
        """Only methods that keep the total may stand, and only losses that the mean minimises may judge."""
        trees = {key: self.scores[key] for key in self.models if self.methods[key].balanced}
        constant = self.scores["constant"]
        verdict = self._judge({key: score.squared for key, score in trees.items()}, constant.squared)
        second = self._second_opinion(trees, verdict)
        chosen = second.chosen if second else verdict.chosen
        gain = 1 - trees[chosen or verdict.lowest].rmse.value / constant.rmse.value
        if verdict.chosen:
            reasons = [f"Its RMSE is {percent(gain)} below the constant's, which is more than noise."]
        else:
            reasons = ["No tree beats the constant on RMSE by more than noise."]
        if chosen is None:
            reasons += [*self._near_miss(verdict, gain), *self._against_back_transforms()]
            headline = f"For totals and means, use the overall mean, {amount(self.sample.mean)}."
            return Recommendation("constant", headline, reasons)

        if second:
            beaten = self.methods[verdict.chosen or "constant"].phrase
            reasons.append(
                f"RMSE rests on the largest values, and cannot tell this tree from {beaten}. Poisson "
                "deviance also judges means but leans less on them, and there this tree clearly wins."
            )
        reasons += self._rivals(second, "deviance") if second else self._rivals(verdict, "RMSE")
        if balance := trees[chosen].balance:
            reasons.append(f"Its held-out predictions add up to {share_of_total(balance.value)}.")
        return self._tree("For totals and means", chosen, [*reasons, *self._against_back_transforms()])

    def for_typical(self, median: Score) -> Recommendation:
        """MAE is least at the median, so a tree has to beat the overall median, not the overall mean."""
        verdict = self._judge({key: self.scores[key].absolute for key in self.models}, median.absolute)
        gain = 1 - self.scores[verdict.chosen or verdict.lowest].mae.value / median.mae.value
        baseline = amount(median.mae.value)
        if verdict.chosen is None:
            reasons = [
                f"Given to every row it has an MAE of {baseline}, and no tree beats that by more than noise.",
                *self._near_miss(verdict, gain),
                "Do not add medians up to get a total.",
            ]
            headline = f"For a typical value, use the overall median, {amount(self.sample.median)}."
            return Recommendation("median", headline, reasons)
        reasons = [
            f"Its MAE is {percent(gain)} below the overall median's ({baseline}), which is more than noise.",
            *self._rivals(verdict, "MAE"),
        ]
        if not self.methods[verdict.chosen].balanced:
            reasons.append("Use it for one case at a time, and do not add its predictions up.")
        return self._tree("For a typical value", verdict.chosen, reasons)

    def _judge(self, trees: dict[str, FoldRatio], constant: FoldRatio) -> Verdict:
        return judge(trees, constant, [key for key, model in self.models.items() if model.get_n_leaves() > 1])

    def _second_opinion(self, trees: dict[str, Score], verdict: Verdict) -> Verdict | None:
        """The verdict of Poisson deviance, if it clearly settles what RMSE left within noise."""
        constant = self.scores["constant"]
        if constant.deviance is None:
            return None
        deviances = {key: score.deviance for key, score in trees.items() if score.deviance}
        second = self._judge(deviances, constant.deviance)
        if second.chosen is None:
            return None
        if verdict.chosen is None:  # unless RMSE clearly says the opposite
            return None if constant.squared.beats_rival(trees[second.chosen].squared) else second
        as_good = second.chosen in verdict.level and trees[second.chosen].squared.beats(constant.squared)
        return second if as_good and verdict.chosen in second.behind else None

    def _tree(self, goal: str, key: str, reasons: list[str]) -> Recommendation:
        settings, usual = self.models[key].get_params(), type(self.models[key])().get_params()
        names = "criterion", "scale", "back_transform", "max_depth", "min_samples_leaf", "ccp_alpha"
        arguments = ", ".join(f"{name}={settings[name]!r}" for name in names if settings[name] != usual[name])
        headline = f"{goal}, use {self.methods[key].phrase}."
        return Recommendation(key, headline, reasons, f"tl.TreeRegressor({arguments})")

    def _rivals(self, verdict: Verdict, measure: str) -> Iterator[str]:
        others = "the other trees" if measure == "MAE" else "the other trees that keep the total"
        if len(verdict.level) > 1 and not verdict.behind:
            yield f"On {measure}, {others} are within noise of it, so these data do not settle the scale."
        elif verdict.level:
            level = listing([self.methods[key].phrase for key in verdict.level])
            yield f"On {measure}, {level} {'is' if len(verdict.level) == 1 else 'are'} within noise of it."
        elif verdict.behind:
            yield f"On {measure} it also beats {others}."
        if verdict.lowest != verdict.chosen:
            why = "the raw tree is simpler" if verdict.chosen == "raw" else "its gain is less steady"
            yield f"The lowest {measure} belongs to {self.methods[verdict.lowest].phrase}, but {why}."

    def _near_miss(self, verdict: Verdict, gain: float) -> Iterator[str]:
        if gain >= 0.01 and self.models[verdict.lowest].get_n_leaves() > 1:
            nearest = self.methods[verdict.lowest].phrase
            yield f"The nearest is {nearest}, {percent(gain)} lower. More rows would show if that is real."

    def _against_back_transforms(self) -> Iterator[str]:
        if "log_inverse" in self.scores:
            inverse, smearing = (
                self.scores[key].total_ratio.value for key in ("log_inverse", "log_smearing")
            )
            turn = "though here it reaches" if inverse > 0.97 else "and here gives"
            yield (
                f"Do not add up {self.methods['log_inverse'].phrase}: it runs low by construction, {turn} "
                f"{share_of_total(inverse)}. Smearing gives {smearing:.0%}, but it is safe only when every "
                "leaf's logs have the same spread."
            )


def _near_copies(sample: Sample) -> list[str]:
    """The columns of numbers that put the rows in nearly the same order as the response does."""
    some = sample.take(np.arange(0, len(sample.y), 1 + len(sample.y) // 5000))
    ranks, response = some.X.select_dtypes("number").reset_index(drop=True).rank(), pd.Series(some.y).rank()
    with np.errstate(all="ignore"):  # a constant column has no correlation
        return [
            name for name, rank in ranks.items() if rank.count() > 10 and abs(rank.corr(response)) > 0.995
        ]


def _cautions(sample: Sample, constant: Score) -> Iterator[str]:
    rows = len(sample.y)
    if sample.y.min() == 0:
        yield (
            f"The response is zero in {np.count_nonzero(sample.y == 0):,} of {rows:,} rows, so the log tree "
            "uses log1p, which is ln(1 + y). Its result depends on the unit: dollars and cents give "
            "different trees."
        )
    if negatives := np.count_nonzero(sample.y < 0):
        yield (
            f"The response is negative in {negatives:,} of {rows:,} rows, so only the raw scale was tried. "
            "If those are errors or refunds, put them right and compare again."
        )
    for name in _near_copies(sample):
        yield (
            f"Column {quote(name)} is almost a copy of the response. If it is not known at the time of "
            "predicting, leave it out: these scores depend on it."
        )
    if constant.balance is None:
        yield "Positive and negative responses all but cancel, so a ratio to their total would mean nothing."
    if rows < FEW_ROWS:
        yield f"With {rows} rows only a large difference stands out from noise, so a real one may be missed."
    elif (share := tail_share(sample, TAIL_ROWS)) > 1 / 3:
        yield (
            f"Just {TAIL_ROWS} rows make up {percent(share)} of the constant's squared error, so RMSE and "
            "its uncertainty are rough. Check that the most extreme responses are right."
        )
    for column in sample.columns:
        if len(column.levels) > max(15, rows / 20):
            yield (
                f"Column {quote(column.name)} has {len(column.levels):,} levels in {rows:,} rows. A tree can "
                "fit noise in so many and overlook the other predictors; group them, or leave it out."
            )

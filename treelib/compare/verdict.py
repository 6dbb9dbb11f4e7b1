"""Choosing among trees by one loss."""

from collections.abc import Collection
from dataclasses import dataclass

from treelib.compare.scores import ROUNDING, FoldRatio

#: The raw tree is simplest, so it is chosen if within noise of the lowest, with this much of its gain.
NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Verdict:
    #: The tree to use, or None if none beats the constant.
    chosen: str | None
    lowest: str
    #: The other trees: those that the chosen one does not beat, and those that it does.
    level: tuple[str, ...] = ()
    behind: tuple[str, ...] = ()


def judge(trees: dict[str, FoldRatio], constant: FoldRatio, with_splits: Collection[str]) -> Verdict:
    """A tree that is pruned to one leaf is only another constant, so it cannot be chosen."""
    lowest = _lowest(trees)
    winners = {key: loss for key, loss in trees.items() if key in with_splits and loss.beats(constant)}
    if not winners:
        return Verdict(None, lowest)
    chosen = _lowest(winners)
    if "raw" in winners and not winners[chosen].beats_rival(winners["raw"]):
        gain = {key: constant.value - loss.value for key, loss in winners.items()}
        chosen = "raw" if gain["raw"] >= NEARLY_ALL * gain[chosen] else chosen
    behind = tuple(key for key, loss in trees.items() if trees[chosen].beats_rival(loss))
    return Verdict(chosen, lowest, tuple(key for key in trees if key not in (chosen, *behind)), behind)


def _lowest(losses: dict[str, FoldRatio]) -> str:
    """Of equal losses, the first."""
    least = min(loss.value for loss in losses.values())
    return next(key for key, loss in losses.items() if loss.value <= least * (1 + ROUNDING))

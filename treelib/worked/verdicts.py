"""How a solution ends: the table of candidates, the winner, and any ties."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from treelib.exact.choices import Cuts, Splits
from treelib.exact.order import rounded, sign
from treelib.exact.search import Cut, ranked
from treelib.worked.notation import PLACES, Math, datum, equation, exact
from treelib.worked.steps import Bold, Paragraph, Step, Table
from treelib.worked.working import members

MOST_TABLE_ROWS = 20
MOST_TIES_NAMED = 10
MOST_NAMES = 30


def cuts_verdict(cuts: Cuts) -> list[Step]:
    steps: list[Step] = []
    shown = list(cuts.candidates)
    if len(shown) > MOST_TABLE_ROWS:
        best_first = [cut for rank in cuts.ranks for cut in rank]
        shown = sorted(best_first[: MOST_TABLE_ROWS // 2], key=lambda cut: cut.position)
        steps.append(Paragraph([f"The best {len(shown)} of the {len(cuts.candidates)} cuts:"]))

    places = _places_to_tell_apart(cuts.ranks, lambda cut: cut.score)
    rows = []
    for cut in shown:
        if cuts.has_x:
            sides = [f"x ≤ {datum(cut.threshold).text}"]
        elif len(cuts.parent.rows) <= 6:
            sides = [members(cut.left), members(cut.right)]
        else:
            sides = []
        rows.append([str(cut.position), *sides, _cell(cut.score, places), _mark(cut, cuts.winners)])
    titles = ["Left"] if cuts.has_x else ["Left", "Right"] if sides else []
    steps.append(Table(["Cut", *titles, "Score", "Result"], rows))

    def name(tied: Sequence[Cut]) -> str:
        return f"{'Cut' if len(tied) == 1 else 'Cuts'} {together([str(cut.position) for cut in tied])}"

    return [*steps, *_not_allowed(cuts), _verdict(cuts.ranks, name)]


def _not_allowed(cuts: Cuts) -> list[Step]:
    """Why some cuts are missing from the table."""
    rows, allowed, least = cuts.parent.rows, set(cuts.positions), cuts.min_samples_leaf
    x, barred = cuts.candidates[0].predictor.values, defaultdict(list)
    for k in range(1, len(rows)):
        if x[rows[k - 1]] == x[rows[k]]:
            barred["separate rows with equal x"].append(str(k))
        elif min(k, len(rows) - k) < least:
            barred[f"leave fewer than {least} rows in a child"].append(str(k))
        elif k not in allowed:
            barred["leave a child with a total of 0"].append(str(k))
    line = [f"Cut{'s' * (len(ks) > 1)} {together(ks)} would {what}." for what, ks in barred.items()]
    return [Paragraph([" ".join(line)])] if line else []


def splits_verdict(splits: Splits) -> list[Step]:
    ranks = ranked([cut for tied in splits.by_name.values() for cut in tied])
    places = _places_to_tell_apart(ranks, lambda cut: cut.reduction)
    best = [tied[0] for tied in splits.by_name.values()]
    steps: list[Step] = []
    if len(best) > MOST_TABLE_ROWS:
        steps.append(Paragraph([f"The best {MOST_TABLE_ROWS} of the {len(best)} predictors:"]))
        best = [cut for rank in ranked(best) for cut in rank][:MOST_TABLE_ROWS]
    rows = [
        [rule(cut), _cell(cut.score, places), _cell(cut.reduction, places), _mark(cut, splits.winners)]
        for cut in best
    ]
    steps.append(Table(["Split", "Score", "Reduction", "Result"], rows))
    if idle := [p.name for p in splits.predictors if p.name not in splits.by_name]:
        steps.append(Paragraph([f"No cut is allowed on {together(idle)}."]))

    def name(tied: Sequence[Cut]) -> str:
        if len(tied) == 1:
            return f"The split on {tied[0].predictor.name}"
        return f"The splits {together([rule(cut) for cut in tied])}"

    return [*steps, _verdict(ranks, name)]


def rule(cut: Cut, left: bool = True) -> str:
    """Which rows a cut sends to one side, such as "age ≤ 2.5"."""
    if cut.threshold is not None:
        test = f"{'≤' if left else '>'} {datum(cut.threshold).text}"
    elif cut.position == len(cut.order) and not (left and cut.predictor.is_category):
        return f"{cut.predictor.name} is {'not ' if left else ''}missing"
    else:
        levels = cut.levels[0 if left else 1]
        test = f"= {levels[0]}" if len(levels) == 1 else f"in {{{_listing(levels)}}}"
    return f"{cut.predictor.name} {test}{' or missing' if cut.missing and cut.missing_left == left else ''}"


def together(names: Sequence[str]) -> str:
    """a, b and c."""
    if len(names) > MOST_NAMES:
        return _listing(names)
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _listing(names: Sequence[str]) -> str:
    more = [f"and {len(names) - MOST_NAMES:,} more"] if len(names) > MOST_NAMES else []
    return ", ".join([*names[:MOST_NAMES], *more])


def _verdict(ranks: Sequence[Sequence[Cut]], name: Callable[[Sequence[Cut]], str]) -> Paragraph:
    winners, *losers = ranks
    line: list[str | Bold | Math] = [
        Bold(f"{name(winners)} {'wins' if len(winners) == 1 else 'tie exactly'}.")
    ]
    if sign(winners[0].reduction) <= 0:
        line.append(" But no split reduces the parent's score, so a tree would leave this node as a leaf.")
    elif len(winners) > 1:
        line.append(" A tree takes the first.")
    ties = [rank for rank in losers if len(rank) > 1]
    line += [f" {name(rank)} tie exactly, but lose." for rank in ties[:MOST_TIES_NAMED]]
    if len(ties) > MOST_TIES_NAMED:
        line.append(f" There are {len(ties) - MOST_TIES_NAMED} more ties among the losers.")
    return Paragraph(line)


def _mark(cut: Cut, winners: Sequence[Cut]) -> str | Bold:
    return Bold("best" if len(winners) == 1 else "best (tie)") if cut in winners else ""


def _cell(value: object, places: int) -> Math:
    form = exact(value)
    return equation(value=value, places=places, closed_form=bool(form and len(form.text) <= 16))


def _places_to_tell_apart(ranks: Sequence[Sequence[Cut]], value: Callable[[Cut], object]) -> int:
    """Enough decimals that the runner-up does not look tied with the winner."""
    places = PLACES
    while len(ranks) > 1 and rounded(value(ranks[0][0]), places) == rounded(value(ranks[1][0]), places):
        places += 1
    return places

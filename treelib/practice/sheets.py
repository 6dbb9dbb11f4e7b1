"""Choosing the problems for each version of a worksheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from treelib.errors import InputError, look_up
from treelib.practice.catalogue import LARGEST_SEED, TOPICS, exercise
from treelib.practice.dice import Dice
from treelib.practice.problem import Problem
from treelib.reading import read_whole

MOST_PROBLEMS = 100
MOST_VERSIONS = 500
MOST_IN_ALL = 6000


@dataclass(frozen=True)
class Item:
    """A problem, with the topic and seed that give it."""

    topic: str
    seed: int
    problem: Problem


@dataclass(frozen=True)
class Sheet:
    seed: int
    version: int
    items: Sequence[Item]


def check_request(seed: int, topics: Sequence[str], problems: int, versions: int) -> None:
    read_whole(seed, "The seed", 0, LARGEST_SEED)
    for topic in topics or [""]:
        look_up("topic", topic, TOPICS)
    read_whole(problems, "The number of problems", 1, MOST_PROBLEMS)
    read_whole(versions, "The number of versions", 1, MOST_VERSIONS)
    if problems * versions > MOST_IN_ALL:
        raise InputError(
            f"That makes {problems * versions:,} problems in all, and the limit is {MOST_IN_ALL:,}."
        )


def draw_sheets(seed: int, topics: Sequence[str], problems: int, versions: int) -> list[Sheet]:
    """Versions with the same topics in the same order, and no problem twice among them.

    Asking for more versions leaves the earlier ones as they were.
    """
    sheets, asked = [], set()
    for version in range(1, versions + 1):
        # Seeds in a row tell different stories.
        next_seed = Dice(f"worksheet {seed} {version}").pick(range(10**8, 10**9))
        items = []
        for topic in _spread(topics, problems):
            while str(problem := exercise(topic, next_seed)) in asked:
                next_seed += 1
            asked.add(str(problem))
            items.append(Item(topic, next_seed, problem))
            next_seed += 1
        sheets.append(Sheet(seed, version, items))
    return sheets


def _spread(topics: Sequence[str], problems: int) -> list[str]:
    """Each topic in turn. With too few problems for that, topics spaced evenly along the list."""
    if problems < len(topics):
        return [topics[k * len(topics) // problems] for k in range(problems)]
    return list(islice(cycle(topics), problems))

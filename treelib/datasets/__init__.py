"""The book's four data sets. README.md, beside them, gives their origins and terms."""

from importlib.resources import files

import pandas as pd

from treelib.errors import look_up

# For each data set, the columns that are categories although they are written as numbers.
_CODED_CATEGORIES: dict[str, list[str]] = {"animals": [], "penguins": [], "ames": [], "randhie": ["site"]}


def load(name: str) -> pd.DataFrame:
    """One of the book's data sets: ``"animals"``, ``"penguins"``, ``"ames"`` or ``"randhie"``.

    >>> import treelib as tl
    >>> list(tl.load("animals").columns)
    ['ear_shape', 'face_shape', 'whiskers', 'cat', 'weight']
    """
    categories = look_up("data set", name, _CODED_CATEGORIES)
    with (files(__name__) / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file).astype(dict.fromkeys(categories, "category"))

"""The methods that are compared, and when each applies."""

from dataclasses import dataclass

from treelib.tree import Floats

#: Pruning by cross-validation needs a positive response in every fold of every fold.
FEWEST_POSITIVES = 10


@dataclass(frozen=True)
class Recipe:
    """One way to grow a tree. Its back-transformations share its splits."""

    title: str
    scale: str = "raw"
    criterion: str = "squared_error"

    @property
    def name(self) -> str:
        return self.scale if self.criterion == "squared_error" else self.criterion

    def obstacle(self, y: Floats) -> str | None:
        """Why this tree cannot be grown on these responses, if it cannot."""
        negatives, zeros = int((y < 0).sum()), int((y == 0).sum())
        if self.name != "raw" and negatives:
            needs = "values of 0 or more" if self.name == "poisson" else "positive values"
            return f"it needs {needs}, and {_responses(negatives)} negative"
        if self.name == "gamma" and zeros:
            return f"it needs positive values, and {_responses(zeros)} zero"
        if self.name == "poisson" and len(y) - zeros < FEWEST_POSITIVES:
            return (
                f"it needs {FEWEST_POSITIVES} positive values, and only {_responses(len(y) - zeros)} positive"
            )
        return None


@dataclass(frozen=True)
class Method:
    """A row of the table: a tree, and what its leaves predict. The constant has no recipe."""

    key: str
    label: str
    #: As it is named in a sentence.
    phrase: str
    recipe: Recipe | None = None
    back_transform: str = "leaf_mean"

    @property
    def balanced(self) -> bool:
        """Whether its predictions for the training rows always add up to their total."""
        return self.back_transform == "leaf_mean"


def methods_for(y: Floats) -> list[Method]:
    """The seven methods. Zeros turn the log scale into log1p."""
    scale, inverse = ("log1p", "exp(mean) − 1") if y.min() == 0 else ("log", "exp(mean log)")
    log = Recipe(f"{scale.capitalize()} tree", scale=scale)
    return [
        Method("constant", "Constant (the mean)", "the constant"),
        Method("raw", "Raw tree", "the raw tree", Recipe("Raw tree")),
        Method("log_inverse", f"{log.title}, {inverse}", f"the {scale} tree with {inverse}", log, "inverse"),
        Method("log_smearing", f"{log.title}, smearing", f"the {scale} tree with smearing", log, "smearing"),
        Method("log_leaf_mean", f"{log.title}, leaf mean", f"the {scale} tree with leaf means", log),
        Method("poisson", "Poisson tree", "the Poisson tree", Recipe("Poisson tree", criterion="poisson")),
        Method("gamma", "Gamma tree", "the Gamma tree", Recipe("Gamma tree", criterion="gamma")),
    ]


def _responses(count: int) -> str:
    return "1 response is" if count == 1 else f"{count:,} responses are"

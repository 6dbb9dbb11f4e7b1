"""treelib cuts: the worked solution for a list of responses."""

import argparse
import re

from treelib.criteria import CRITERIA
from treelib.errors import InputError, look_up, quote
from treelib.hand import cuts
from treelib.scales import SCALES, Scale, affine, boxcox


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # argparse would take -1/3 and -1, for options.
    parser._negative_number_matcher = re.compile(r"-(\.?\d|inf)")
    parser.epilog = "Example: treelib cuts 1 10 11 100 --scale log"
    add = parser.add_argument
    add("responses", nargs="+", help="in predictor order: whole numbers, decimals or fractions such as -1/3")
    add(
        "--scale",
        default="raw",
        help=f"{', '.join(SCALES)}, boxcox:LAMBDA or affine:SHIFT:FACTOR (default: raw)",
    )
    add("--criterion", default="squared_error", help=f"{', '.join(CRITERIA)} (default: squared_error)")
    add("--x", nargs="+", help="a predictor value for each response; rows are put in its order")
    add("--weights", nargs="+", metavar="W", help="a weight for each response")
    add(
        "--min-samples-leaf", type=int, default=1, metavar="N", help="the fewest rows in a child (default: 1)"
    )
    add("--markdown", action="store_true", help="write Markdown with LaTeX, not plain text")


def run(arguments: argparse.Namespace) -> None:
    result = cuts(
        " ".join(arguments.responses),
        x=arguments.x and " ".join(arguments.x),
        scale=_read_scale(arguments.scale),
        criterion=arguments.criterion,
        sample_weight=arguments.weights and " ".join(arguments.weights),
        min_samples_leaf=arguments.min_samples_leaf,
    )
    print(result._repr_markdown_() if arguments.markdown else result)


def _read_scale(text: str) -> Scale:
    match re.split(r"[:(,]", text.rstrip(")")):  # boxcox(0.5), as in Python, works too if it is quoted
        case ["boxcox", lam]:
            return boxcox(lam)
        case ["affine", shift, factor]:
            return affine(shift, factor)
        case ["boxcox" | "affine", *_]:
            raise InputError(
                f"The scale {quote(text)} is incomplete; write boxcox:0.5 or affine:7:2 for 7 + 2y."
            )
    return look_up("scale", text, SCALES, also=", boxcox:LAMBDA, affine:SHIFT:FACTOR")

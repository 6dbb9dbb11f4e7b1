"""Practice: generated problems, a checker that names the slip, answer boxes and worksheets."""

from treelib.practice.boxes import answer_box, choice_box

__all__ = ["answer_box", "choice_box"]

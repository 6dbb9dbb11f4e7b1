"""A solution's steps as HTML, with their formulas in one of two forms."""

import re
from collections.abc import Callable, Sequence
from html import escape, unescape

from latex2mathml.converter import convert

from treelib.worked.notation import Math
from treelib.worked.steps import Bold, Bullets, Line, Paragraph, Step, Table


def as_mathml(formula: Math) -> str:
    """MathML, which a browser typesets with no script. A line may break between the pieces."""
    # Unlike TeX, MathML puts no space after "ln", or around a sign with nothing before it.
    latex = re.sub(r"\\ln (?!\(|\\left)", r"\\ln\\,", formula.latex).replace(r"\;", " ")
    first, *rest = (re.sub(r"<math[^>]*>", "<math>", convert(piece)) for piece in latex.split("\n"))
    written = "<wbr>".join([first, *(piece.replace("<mo>", '<mo form="infix">', 1) for piece in rest)])
    return re.sub(r"&#x\w+;", lambda entity: escape(unescape(entity[0])), written)


def as_text_with_latex(formula: Math) -> str:
    """Plain text, which reads anywhere, holding the LaTeX that a script can hand to MathJax."""
    return f'<span data-tex="{escape(formula.latex)}">{escape(formula.text)}</span>'


def as_html(steps: Sequence[Step], write_math: Callable[[Math], str]) -> str:
    def inline(line: Line) -> str:
        written = ""
        for part in line:
            match part:
                case Math():
                    written += write_math(part)
                case Bold(text):
                    written += f"<strong>{escape(text, quote=False)}</strong>"
                case str():
                    written += escape(part, quote=False)
        return written

    def cells(tag: str, row: Line) -> str:
        return "<tr>" + "".join(f"<{tag}>{inline([cell])}</{tag}>" for cell in row) + "</tr>"

    blocks = []
    for step in steps:
        match step:
            case Paragraph(line):
                blocks.append(f"<p>{inline(line)}</p>")
            case Bullets(items):
                blocks.append(_nested([(depth, inline(line)) for depth, line in items]))
            case Table(header, rows):
                head = cells("th", [title if isinstance(title, str) else title.text for title in header])
                body = "".join(cells("td", row) for row in rows)
                table = f'<table class="table"><thead>{head}</thead><tbody>{body}</tbody></table>'
                blocks.append(f'<div class="pst-scrollable-table-container">{table}</div>')
    return "".join(blocks)


def _nested(items: Sequence[tuple[int, str]]) -> str:
    written, depth = "", -1
    for level, text in items:
        written += "<ul>" if level > depth else "</li></ul>" * (depth - level) + "</li>"
        written, depth = f"{written}<li>{text}", level
    return written + "</li></ul>" * (depth + 1)

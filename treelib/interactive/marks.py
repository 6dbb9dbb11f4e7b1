"""SVG marks. x is a percentage of the width and y is in pixels, so text keeps its size on a phone."""

from html import escape
from typing import Any

from treelib.worked.notation import equation

INK, GREY, PALE = "#222832", "#8a939e", "#edf0f3"
DASHED = "5 4"


def line(
    x1: float, y1: float, x2: float, y2: float, colour: str = INK, width: float = 1, dash: str = "none"
) -> str:
    ends = f'x1="{x1:.1f}%" y1="{y1:.1f}" x2="{x2:.1f}%" y2="{y2:.1f}"'
    return f'<line {ends} stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dash}"/>'


def dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}%" cy="{y:.1f}" r="6.5" fill="{colour}" stroke="white" stroke-width="1.5"/>'


def box(left: float, top: float, right: float, bottom: float, colour: str) -> str:
    size = f'width="{right - left:.1f}%" height="{bottom - top:.1f}"'
    return f'<rect x="{left:.1f}%" y="{top:.1f}" {size} fill="{colour}"/>'


def label(x: float, y: float, text: str, anchor: str = "middle", bold: bool = False) -> str:
    style = f'text-anchor="{anchor}" font-weight="{600 if bold else 400}"'
    return f'<text x="{x:.1f}%" y="{y:.1f}" {style}>{escape(text)}</text>'


def heading(y: float, text: str) -> str:
    return label(0, y, text, "start", bold=True)


def written(value: Any) -> str:
    """An exact value in a few characters: 55.5, or ≈ 40.33."""
    *exact, about = equation(value=value, places=2, closed_form=False).text.split("≈")
    return (f"≈{about}" if exact else about).replace("-", "−")

"""A book of two pages with the real settings, for trying what the real book should never contain."""

import shutil

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from publish import ROOT

TOC = """format: jb-book
root: chapters/first
chapters:
- file: chapters/second
"""


def html_cell(html, tags=()):
    output = new_output("display_data", {"text/html": html})
    return new_code_cell("show()", outputs=[output], metadata={"tags": list(tags)})


def write_book(folder, first, second):
    """Each page is a list of cells; a string is a Markdown cell."""
    shutil.copytree(ROOT / "_static", folder / "_static")
    shutil.copy(ROOT / "_config.yml", folder)
    (folder / "_toc.yml").write_text(TOC, encoding="utf-8")
    (folder / "chapters").mkdir()
    for name, cells in {"first": first, "second": second}.items():
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        notebook = new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})
        nbformat.write(notebook, folder / "chapters" / f"{name}.ipynb")
    return folder

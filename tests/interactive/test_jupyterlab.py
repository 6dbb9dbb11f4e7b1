"""A figure in real JupyterLab: a still picture in a notebook it does not trust, and alive once run."""

import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from publish.refresh import tidy
from treelib.interactive import move_the_cut


@pytest.fixture
def notebook_address(tmp_path):
    """A JupyterLab of our own, with settings of its own, holding one notebook with a saved figure."""
    saved = new_output("display_data", {"text/html": move_the_cut([3, 5, 9, 13])._repr_html_()})
    source = "from treelib.interactive import move_the_cut\nmove_the_cut([3, 5, 9, 13])"
    notebook = new_notebook(cells=[new_code_cell(source, outputs=[saved]), new_code_cell()])
    tidy(notebook)
    nbformat.write(notebook, tmp_path / "figure.ipynb")
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders) as server:
        try:
            while not list(tmp_path.glob("RUNTIME/jpserver-*-open.html")):  # written after the details
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            details = json.loads(next(tmp_path.glob("RUNTIME/jpserver-*.json")).read_bytes())
            yield f"{details['url']}lab/tree/figure.ipynb?token={details['token']}"
        finally:
            server.terminate()


def test_the_figure_is_still_until_its_cell_runs(browser, notebook_address):
    with browser.new_page() as page:
        page.set_default_timeout(120_000)
        page.goto(notebook_address)
        figure = page.locator(".treelib-figure")
        page.wait_for_function("document.querySelector('.treelib-figure img')?.naturalWidth > 0")
        assert figure.locator("img").is_visible()
        assert figure.inner_text().strip().startswith("Cut 1 scores 32:")
        assert figure.locator("input").count() == 0

        page.get_by_text("| Idle").wait_for()
        page.locator(".jp-CodeCell .cm-content").first.press("Shift+Enter")
        figure.get_by_role("slider").click(position={"x": 2, "y": 18})
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowUp")
        assert figure.locator(".live .says").inner_text().startswith("Cut 3 scores")
        assert not figure.locator("img").is_visible()

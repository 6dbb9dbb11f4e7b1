"""The library, its data and its commands work when installed in a new environment, away from the checkout.

Each environment fetches the declared dependencies afresh, at the pinned versions, so one left out would show.
"""

import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from publish import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet"]
USE_THE_LIBRARY = """
import sys
from pathlib import Path
import treelib as tl
from treelib.interactive import move_the_cut

assert Path(tl.__file__).resolve().is_relative_to(Path(sys.prefix).resolve())
for name in tl.__all__:
    getattr(tl, name)
print(tl.cuts([1, 10, 11, 100]).scores)
print([len(tl.load(name)) for name in ("animals", "penguins", "ames", "randhie")])
print(tl.TreeRegressor(max_depth=1).fit([[1], [2], [3], [4]], [3, 5, 9, 13]).predict([[1], [4]]))
print("<script>" in move_the_cut()._repr_html_())
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url():
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This copy of the book is not a git clone, so it has no git URL.")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def programs(request, tmp_path_factory):
    """The folder of programs in a new environment that has only the library and what it depends on."""
    source = request.getfixturevalue(request.param)
    environment = tmp_path_factory.mktemp("environment")
    venv.create(environment, symlinks=os.name != "nt")
    folder = environment / ("Scripts" if os.name == "nt" else "bin")
    install = ["install", "--no-compile", "--constraint", ROOT / "requirements.txt", source]
    subprocess.run([*PIP, "--python", environment, *install], check=True)
    yield folder
    shutil.rmtree(environment)


@pytest.fixture
def run(programs, tmp_path):
    def run(program, *arguments):
        settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [programs / program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=settings, encoding="utf-8")

    return run


def test_the_wheel_holds_the_library_alone(wheel):
    with zipfile.ZipFile(wheel) as archive:
        folders = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert folders == {"treelib"}


def test_the_library_and_its_data_sets(run):
    assert run("python", "-c", USE_THE_LIBRARY).splitlines() == [
        "(16022/3, 4001, 182/3)",
        "[10, 344, 2930, 5574]",
        "[ 4. 11.]",
        "True",
    ]


def test_cuts(run):
    assert "16022/3" in run("treelib", "cuts", "1", "10", "11", "100")
    assert "16022/3" in run("python", "-m", "treelib", "cuts", "1, 10, 11, 100")


def test_compare(run, tmp_path):
    rows = [f"{row % 10},{(1 + row % 10) * (100 + row * 37 % 53)}" for row in range(200)]
    (tmp_path / "claims.csv").write_text("\n".join(["age,amount", *rows]), encoding="utf-8")
    assert "log" in run("treelib", "compare", "claims.csv", "--target", "amount", "--html", "report.html")
    assert "<table" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_worksheet(run, tmp_path):
    run("treelib", "worksheet", "--seed", "1")
    sheets = [path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html")]
    assert len(sheets) == 2  # the problems and their key
    assert any("<math" in sheet for sheet in sheets)

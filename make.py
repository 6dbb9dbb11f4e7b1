"""Build, test and run the book. Each task sets up the project's own .venv first.

python make.py book      build the HTML; a warning fails the build
python make.py test      run every check
python make.py lab       open the chapters in JupyterLab
python make.py refresh   run the notebooks (all, or those named) and save their outputs
python make.py pdf       build the book as one PDF
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(module: str, *arguments: str) -> None:
    """Run a Python module inside .venv, and stop if it fails."""
    print(">", module, *arguments, flush=True)
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}", "PYTHONUTF8": "1"}
    status = subprocess.call([BIN / "python", "-m", module, *arguments], cwd=ROOT, env=environment)
    if status:
        sys.exit(status)


def set_up() -> None:
    """Make .venv and install into it, unless that was already done here from the same requirements."""
    recipe = [bytes(ROOT), *((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))]
    wanted = hashlib.sha256(b"".join(recipe)).hexdigest()
    stamp = VENV / "made-from"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. The first time takes a few minutes.", flush=True)
    if not stamp.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run("pip", "install", "--quiet", "--requirement", "requirements.txt")
    run("pip", "install", "--quiet", "--no-deps", "--editable", ".")
    stamp.write_text(wanted)


def book() -> None:
    run("publish.build")


def test() -> None:
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    book()
    run("pytest", "--nbval", "--nbval-current-env", "chapters")
    run("pytest")  # includes the import contract, the prose check and the built site in Chromium


def lab() -> None:
    run("jupyterlab", "chapters", *sys.argv[2:])


def refresh() -> None:
    run("publish.refresh", *(str(Path(name).resolve()) for name in sys.argv[2:]))


def pdf() -> None:
    book()
    run("publish.pdf")


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (book, test, lab, refresh, pdf)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The book needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    set_up()
    try:
        tasks[sys.argv[1]]()
    except KeyboardInterrupt:
        sys.exit(130)

"""treelib worksheet: a sheet of problems to print, and its worked key."""

import argparse
import secrets
from pathlib import Path

from treelib.errors import InputError
from treelib.practice.catalogue import topics
from treelib.practice.printing import SUFFIXES, write_keys, write_sheets
from treelib.practice.sheets import check_request, draw_sheets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Example: treelib worksheet --seed 1 --topics best_cut smearing --problems 6 --versions 30"
    )
    add = parser.add_argument
    add("--seed", type=int, help="the same seed and options give the same sheet (default: a random one)")
    add(
        "--topics", nargs="+", metavar="TOPIC", default=topics(), help=f"{', '.join(topics())} (default: all)"
    )
    add("--problems", type=int, metavar="N", help="problems on each sheet (default: one for each topic)")
    add("--versions", type=int, default=1, metavar="N", help="different sheets, one a student (default: 1)")
    add("--format", choices=SUFFIXES, default="html", help="Markdown has LaTeX formulas (default: html)")
    add("--output", type=Path, default=Path(), metavar="FOLDER", help="where to write (default: here)")
    add("--together", action="store_true", help="put all versions in one file, and all keys in another")
    add("--force", action="store_true", help="write over files that exist")


def run(arguments: argparse.Namespace) -> None:
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    chosen = " ".join(arguments.topics).replace(",", " ").split()
    problems = len(chosen) if arguments.problems is None else arguments.problems
    check_request(seed, chosen, problems, arguments.versions)

    plan = _plan(seed, arguments)
    for path in (path for sheet, key, _ in plan for path in (sheet, key)):
        if path.exists() and not arguments.force:
            raise InputError(f"{path} exists, so nothing was written; add --force to write over it.")
    arguments.output.mkdir(parents=True, exist_ok=True)

    sheets = draw_sheets(seed, chosen, problems, arguments.versions)
    for sheet_path, key_path, versions in plan:
        for path, write in (sheet_path, write_sheets), (key_path, write_keys):
            text = write(sheets[versions], arguments.format)
            with path.open("w" if arguments.force else "x", encoding="utf-8", newline="\n") as file:
                file.write(text)
            print(path)


def _plan(seed: int, arguments: argparse.Namespace) -> list[tuple[Path, Path, slice]]:
    """The path of each sheet and of its key, and the versions that they hold.

    Keys have a name of their own, so that worksheet-* never hands one out.
    """
    if arguments.together or arguments.versions == 1:
        parts = {"": slice(None)}
    else:
        parts = {f"-v{k + 1:03d}": slice(k, k + 1) for k in range(arguments.versions)}
    folder, suffix = arguments.output, SUFFIXES[arguments.format]
    return [
        (folder / f"worksheet-{seed}{part}{suffix}", folder / f"key-{seed}{part}{suffix}", versions)
        for part, versions in parts.items()
    ]

"""From a file to a sheet: the header, and the rows of cells below it."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pandas as pd
from bs4 import UnicodeDammit
from openpyxl.utils import column_index_from_string, get_column_letter

from treelib.errors import InputError, quote

MOST_MEGABYTES = 250
MOST_ROWS = 2_000_000
MOST_COLUMNS = 1_000
MOST_CELLS = 30_000_000
HEADER_WITHIN = 100

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".json", ".pdf", ".zip", ".gz"}
_INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b\ufeff]+")

Cell = str | float  # only a workbook holds floats: there, 1.234 can mean only one thing
Row = Sequence[Cell]


@dataclass(frozen=True)
class Sheet:
    """The cells below a header, indexed by row number as a spreadsheet shows it."""

    cells: pd.DataFrame
    header_row: int
    #: The columns whose header is empty. They are named by their letter: "column A".
    unnamed: frozenset[str]
    separator: str | None = None
    name: str | None = None


def read_sheet(path: Path, target: str, sheet: str | None = None) -> Sheet:
    """The table in a CSV or .xlsx file. The name of the target column tells its header from a title."""
    if not path.is_file():
        raise InputError(f"There is no file called {quote(str(path), 200)}.")
    if path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"{path.suffix} files cannot be read; save the table as CSV or .xlsx.")
    if path.stat().st_size == 0:
        raise InputError(f"{quote(path.name)} is empty.")
    _check_size(path.stat().st_size, "The file")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _read_workbook(path, target, sheet)
    if sheet is not None:
        raise InputError("Only an .xlsx file has sheets; leave out --sheet.")
    return _read_text(path, target)


def tidy(cell: Cell) -> str:
    """A cell as text on one line, without the differences that a person cannot see."""
    if not isinstance(cell, str):
        return repr(cell).removesuffix(".0")
    if cell.isascii() and cell.isprintable() and "  " not in cell:  # most cells, and much quicker
        return cell.strip()
    return unicodedata.normalize("NFC", _INVISIBLE.sub(" ", cell).strip())


def find_column(name: str, names: Sequence[str]) -> str:
    """The column that a user means, whatever its case and spacing, or else a suggestion."""
    matches = [known for known in names if _key(known) == _key(name)]
    if len(matches) > 1 and matches.count(name) != 1:
        raise InputError(f"{len(matches)} columns are called {quote(name)}; give each its own name.")
    if matches:
        return name if name in matches else matches[0]
    known = {_key(known): known for known in names if known}
    if nearest := get_close_matches(_key(name), known, n=1, cutoff=0.5):
        raise InputError(f"There is no column called {quote(name)}; did you mean {quote(known[nearest[0]])}?")
    listed = ", ".join(map(quote, islice(known.values(), 12))) + (" and more" if len(known) > 12 else "")
    raise InputError(f"There is no column called {quote(name)}; the columns are {listed}.")


def refusal(cells: pd.Series, value: Cell, complaint: str) -> InputError:
    """The sentence that refuses a cell: its column, the first row that holds it, and its value."""
    row = (cells == value).idxmax()
    return InputError(f"Column {quote(cells.name)}, row {row}: {quote(tidy(value))} {complaint}.")


def _key(name: Cell) -> str:
    return re.sub(r"[ _]", "", tidy(name).casefold())


def _read_text(path: Path, target: str) -> Sheet:
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    start = text[:1_000_000]
    tops = {each: list(islice(_split(start, each, strict=False), HEADER_WITHIN)) for each in SEPARATORS}
    separator = max(tops, key=lambda each: _best_header(tops[each], target))
    header_row = _find_header(tops[separator], target)
    header, *rows = _gather(islice(_split(text, separator, strict=True), header_row - 1, None))
    _check_lengths(header, rows, header_row)
    return _sheet(header, [row[: len(header)] for row in rows], header_row, separator=separator)


def _split(text: str, separator: str, strict: bool) -> Iterator[Row]:
    """The rows of a text. Unless `strict`, a row that cannot be split ends them quietly."""
    rows = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    done = 0
    try:
        for row in rows:
            yield tuple(row)
            done += 1
    except csv.Error as error:
        if strict:
            complaint = f"Row {done + 1} cannot be split into cells ({error}); check its quotation marks."
            raise InputError(complaint) from None


def _check_lengths(header: Row, rows: list[Row], header_row: int) -> None:
    """A row with a separator too many or too few would put its values in the wrong columns."""
    usual = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    width = len(header)
    named = max(position for position, name in enumerate(header, 1) if tidy(name))
    for number, row in enumerate(rows, header_row + 1):
        fits = len(row) == width or (len(row) == usual >= named and not any(map(tidy, row[width:])))
        if not fits and not _is_blank_or_note(row):
            raise InputError(
                f"Row {number} ends at cell {len(row)}, with {quote(tidy(row[-1]))}, but the header has "
                f"{width} cells; give each row one cell a column, and quote any value that holds a separator."
            )


def _is_blank_or_note(row: Row) -> bool:
    first, *others = map(tidy, row or [""])
    return not any(others) and (not first or any(map(str.isalpha, first)))


def _read_workbook(path: Path, target: str, name: str | None) -> Sheet:
    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and other parts that are not read
            closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as workbook,
        ):
            worksheet = _choose_worksheet(workbook.worksheets, target, name)
            header_row = _find_header(list(islice(_rows(worksheet), HEADER_WITHIN)), target)
            header, *rows = _gather(islice(_rows(worksheet), header_row - 1, None))
            merges = _merges(worksheet)
    except (InputError, PermissionError):
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise InputError(
            f"{quote(path.name)} is damaged, locked by a password or not a workbook; save it again as .xlsx."
        ) from error
    sheet = _sheet(header, rows, header_row, name=tidy(worksheet.title))
    for column, top, bottom in merges:
        # A merged label belongs to each of its rows. A merged response would be counted once for each.
        label = tidy(header[column - 1]) if column <= len(header) else ""
        if label and _key(label) != _key(target) and top > header_row and top in sheet.cells.index:
            sheet.cells.loc[top:bottom, label] = sheet.cells.loc[top, label]
    return sheet


def _merges(worksheet: Any) -> list[tuple[int, int, int]]:
    """The column, top row and bottom row of each cell that is merged down one column."""
    with worksheet._get_source() as xml:  # openpyxl passes over merges when it streams a sheet
        found = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):\1(\d+)"', xml.read())
    return [(column_index_from_string(letters.decode()), int(top), int(end)) for letters, top, end in found]


def _choose_worksheet(worksheets: list[Any], target: str, name: str | None) -> Any:
    if name is not None:
        for worksheet in worksheets:
            if _key(worksheet.title) == _key(name):
                return worksheet
        raise InputError(f"There is no sheet called {quote(name)}; choose from {_titles(worksheets)}.")
    visible = [worksheet for worksheet in worksheets if worksheet.sheet_state == "visible"]
    headers = {each: _best_header(islice(_rows(each), HEADER_WITHIN), target) for each in visible}
    holders = [worksheet for worksheet, (has_target, names) in headers.items() if has_target and names > 1]
    if len(holders) > 1:
        raise InputError(f"Sheets {_titles(holders)} each hold {quote(target)}; choose one with --sheet.")
    return max(headers, key=headers.__getitem__)


def _titles(worksheets: list[Any]) -> str:
    return ", ".join(quote(worksheet.title) for worksheet in worksheets)


def _rows(worksheet: Any) -> Iterator[Row]:
    worksheet.reset_dimensions()  # some programs record the wrong size
    for values in worksheet.iter_rows(values_only=True):
        row = [float(v) if type(v) in (int, float) else "" if v is None else str(v) for v in values]
        while row and row[-1] == "":
            row.pop()
        yield row


def _likeness(row: Row, target: str) -> tuple[bool, int]:
    """How much a row looks like the header: whether it names the target, then how many names it holds."""
    has_target = _key(target) in map(_key, row)
    names = [text for text in map(tidy, row) if text and (has_target or not text[0].isdigit())]
    return has_target, len(names)


def _best_header(top: Iterable[Row], target: str) -> tuple[bool, int]:
    return max((_likeness(row, target) for row in top), default=(False, 0))


def _find_header(top: list[Row], target: str) -> int:
    """The number of the header row, counting from 1."""
    if not _best_header(top, target)[1]:
        raise InputError(f"The file is empty, or has no column names in its first {HEADER_WITHIN} rows.")
    position = max(range(len(top)), key=lambda position: _likeness(top[position], target))
    find_column(target, [tidy(cell) for cell in top[position]])
    return position + 1


def _gather(rows: Iterable[Row]) -> list[Row]:
    """All the rows, stopping as soon as they pass a limit."""
    gathered: list[Row] = []
    width = 0
    for row in rows:
        width = max(width, len(row))
        if width > MOST_COLUMNS or len(gathered) > MOST_ROWS or width * len(gathered) > MOST_CELLS:
            raise InputError(
                f"The table passes the limit of {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns or "
                f"{MOST_CELLS:,} cells; use a random sample of its rows, or fewer columns."
            )
        gathered.append(row)
    return gathered


def _check_size(size: int, what: str) -> None:
    if size > MOST_MEGABYTES * 10**6:
        raise InputError(
            f"{what} takes {size / 10**6:,.0f} MB, but the limit is {MOST_MEGABYTES} MB; "
            "use a random sample of its rows, or fewer columns."
        )


def _sheet(
    header: Row, rows: list[Row], header_row: int, separator: str | None = None, name: str | None = None
) -> Sheet:
    grid = np.full((1 + len(rows), max(map(len, [header, *rows]))), "", dtype=object)
    for position, row in enumerate([header, *rows]):
        grid[position, : len(row)] = row
    names = [tidy(cell) or f"column {get_column_letter(i)}" for i, cell in enumerate(grid[0], 1)]
    unnamed = frozenset(given for given, cell in zip(names, grid[0]) if not tidy(cell))
    numbers = range(header_row + 1, header_row + len(grid))
    cells = pd.DataFrame(grid[1:], index=numbers, columns=names, dtype=object)
    blank = [given for given in unnamed if not any(map(tidy, cells[given]))]
    return Sheet(cells.drop(columns=blank), header_row, unnamed, separator, name)

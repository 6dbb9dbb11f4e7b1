"""The account of how a file was read."""

from dataclasses import dataclass

from treelib.files.sheets import SEPARATORS


@dataclass(frozen=True)
class ColumnAccount:
    """What became of one column."""

    name: str
    #: "target", "weight", "predictor" or "left out".
    role: str
    #: "number", "date" or "category"; None for a column that was not read.
    type: str | None = None
    missing: int = 0
    note: str = ""
    #: The least and greatest value of a column of numbers.
    range: tuple[float, float] | None = None

    @property
    def description(self) -> str:
        missing = f"{self.missing:,} missing" if self.missing else ""
        extent = " to ".join(f"{end:,.10g}" for end in self.range or ())
        return ", ".join(part for part in (self.type, self.note, extent, missing) if part)


@dataclass(frozen=True)
class Account:
    """Which rows and columns were used, and as what."""

    file: str
    sheet: str | None
    separator: str | None
    header_row: int
    rows_used: int
    #: For each reason, the numbers of the rows left out for it.
    rows_left_out: dict[str, list[int]]
    columns: list[ColumnAccount]

    def sentences(self) -> list[str]:
        layout = f"separated by {SEPARATORS[self.separator]}" if self.separator else f"sheet {self.sheet!r}"
        lines = [
            f"Read {self.file} ({layout}; header in row {self.header_row}).",
            f"Used {self.rows_used:,} rows{'' if self.rows_left_out else ' and left out none'}.",
        ]
        for reason, rows in self.rows_left_out.items():
            noun = "row" if len(rows) == 1 else "rows"
            listed = ", ".join(map(str, rows[:5])) + (", ..." if len(rows) > 5 else "")
            lines.append(f"Left out {len(rows):,} {noun} with {reason} ({noun} {listed}).")
        return lines

    def __str__(self) -> str:
        width = min(30, max(len(column.name) for column in self.columns))
        columns = [f"  {each.name:{width}}  {each.role:9}  {each.description}" for each in self.columns]
        return "\n".join([*self.sentences(), "", *columns])

"""CSV files as spreadsheets save them, and CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.files import write_atomically
from grader.report.prose import inert

Row = list[str]


def read_table(path: Path, starts: Callable[[Row], bool], expected: str) -> list[Row]:
    """The header and the rows under it. `starts` knows the header from a title above it."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise GraderError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".')
    for separator in ",;\t":
        try:
            rows = list(
                csv.reader(
                    io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
                )
            )
        except csv.Error as error:
            raise GraderError(f"{path} cannot be read as CSV: {error}.") from None
        rows = [row for row in rows if "".join(row).strip()]
        for at, header in enumerate(rows[:20]):
            if starts(header):
                return [row + [""] * (len(header) - len(row)) for row in rows[at:]]
    raise GraderError(f"{path} does not look like {expected}.")


def read_records(path: Path, needed: Sequence[str]) -> list[dict[str, str]]:
    """Rows by lower-case column name."""

    def names(row: Row) -> Row:
        return [cell.strip().lower() for cell in row]

    expected = f"a table with the columns {', '.join(needed)}"
    header, *rows = read_table(path, lambda row: set(needed) <= set(names(row)), expected)
    if long := [row for row in rows if "".join(row[len(header) :]).strip()]:
        raise GraderError(
            f"{path}: the row {','.join(long[0])} has too many cells. Quote any that has a comma."
        )
    return [dict(zip(names(header), map(_unguarded, row), strict=False)) for row in rows]


def _unguarded(text: str) -> str:
    return re.sub(r"^'(?=\s*[-=+@])", "", text.strip())


def cell(value: object) -> str:
    """Text that starts like a formula gets an apostrophe. Numbers stay numbers."""
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = inert(value)
    return (
        f"'{text}" if re.match(r"\s*[-=+@]", text) and not re.fullmatch(r"[-\d.,]+", text) else text
    )


def write_table(path: Path, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    # Without the mark, Excel misreads accents.
    write_atomically(path, text.getvalue().encode("utf-8-sig"))

"""grades.csv, a Canvas import file and a filled-in Moodle worksheet."""

import re
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.judge.result import tidy
from grader.staff.tables import Row, read_table, write_table
from grader.submission.download import HandIn


class Grades(NamedTuple):
    student: str
    hand_in: HandIn | None
    # None where a step failed or waits for staff. A blank is never mistaken for a zero.
    scores: list[float | None]
    failed: bool

    @property
    def total(self) -> float | None:
        return None if None in self.scores else tidy(sum(filter(None, self.scores)))


def write_grades(path: Path, exercises: list[str], rows: list[Grades]) -> None:
    write_table(
        path, [["student", *exercises, "total"], *([r.student, *r.scores, r.total] for r in rows)]
    )


def write_canvas(path: Path, assignment: str, most: float, rows: list[Grades]) -> None:
    write_table(
        path,
        [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment],
            ["Points Possible", "", "", "", "", most],
            *(
                [row.hand_in.name, row.hand_in.identity, "", "", "", row.total]
                for row in rows
                if row.hand_in and row.hand_in.platform == "canvas" and row.total is not None
            ),
        ],
    )


def _participant(row: Row) -> str:
    found = re.fullmatch(r"\D+?(\d+)\s*", row[0]) if len(row) > 3 else None
    return found[1] if found else ""


class Worksheet:
    """Moodle translates its headers, so the columns are found by what they hold."""

    def __init__(self, path: Path) -> None:
        self.header, *self.rows = read_table(
            path,
            lambda header: sum(bool(cell.strip()) for cell in header) > 3,
            "Moodle's offline grading worksheet",
        )
        people = [row for row in self.rows if _participant(row)]
        if not people or _participant(self.header):
            raise GraderError(
                f"{path} must have its headers, and Moodle's Identifier column first."
            )
        self.emails = {_participant(row): [cell for cell in row if "@" in cell] for row in people}
        maxima = [
            at
            for at in range(2, len(self.header))
            if len({row[at] for row in people}) == 1
            and re.fullmatch(r"\s*\d+([.,]\d+)?\s*", people[0][at])
        ]
        if not maxima:
            raise GraderError(
                f"{path} has no column with one maximum grade for everyone. Grade the "
                "assignment in points, and download it again."
            )
        # The grade comes just before the maximum, and may itself be the same for everyone.
        self.maximum = maxima[-1]

    def write(self, path: Path, most: float, rows: list[Grades]) -> list[str]:
        """Totals are scaled to the assignment's maximum. Returns notices."""
        totals = {
            r.hand_in.identity: r for r in rows if r.hand_in and r.hand_in.platform == "moodle"
        }
        for row in self.rows:
            grades = totals.pop(_participant(row), None)
            if grades and grades.total is not None:
                maximum = row[self.maximum]
                scaled = f"{grades.total / (most or 1) * float(maximum.replace(',', '.')):.2f}"
                row[self.maximum - 1] = scaled.replace(".", ",") if "," in maximum else scaled
        write_table(path, [self.header, *self.rows])
        return [f"{each.student} is not in the Moodle worksheet." for each in totals.values()]

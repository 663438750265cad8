"""marks.csv: the steps that wait for staff, and the scores that staff type into it."""

import math
from pathlib import Path

from grader.errors import GraderError
from grader.files import digest
from grader.judge.result import Result, StepResult, tidy, total
from grader.staff.tables import read_records, write_table

COLUMNS = ("student", "exercise", "step", "score", "out_of", "feedback", "answer", "ticket")


class Marks:
    """A row is never dropped. Its ticket ties it to the very work that was marked."""

    def __init__(self, path: Path) -> None:
        self.path, self.added = path, False
        self.rows = read_records(path, ["score", "ticket"]) if path.exists() else []
        self.by_ticket = {row["ticket"]: row for row in self.rows}
        for row in self.rows:
            self._score(row)

    def _score(self, row: dict[str, str]) -> float | None:
        try:
            score = float(row["score"].replace(",", ".")) if row["score"] else None
            most = float(row.get("out_of", "inf").replace(",", "."))
        except ValueError:
            score = most = math.nan
        if score is not None and not 0 <= score <= most:
            raise GraderError(
                f"{self.path}: the score {row['score']} for {row.get('student')}, step "
                f"{row.get('step')}, is not a number from 0 to {row.get('out_of')}."
            )
        return score

    def merge(self, result: Result, work: str) -> None:
        for step in (step for step in result.steps if step.status == "pending"):
            marked = (result.exercise, step.id, str(step.max_score), step.read_as or work)
            # The letter keeps a spreadsheet from reading it as a number.
            ticket = "t" + digest(result.student or "", *marked)[:12]
            row = self.by_ticket.get(ticket) or self._add(result, step, ticket)
            if (score := self._score(row)) is not None:
                step.score, step.feedback = (
                    tidy(min(score, step.max_score)),
                    row.get("feedback", ""),
                )
                step.status = (
                    "correct" if score >= step.max_score else "partial" if score else "wrong"
                )
                step.diagnosis, step.cause = (
                    (None, None) if score >= step.max_score else ("staff", step.feedback)
                )
        result.score = total(result.steps)

    def _add(self, result: Result, step: StepResult, ticket: str) -> dict[str, str]:
        answer = (step.read_as or step.feedback)[:30_000]
        cells = (
            result.student or "",
            result.exercise,
            step.id,
            "",
            f"{step.max_score:g}",
            "",
            answer,
            ticket,
        )
        self.rows.append(dict(zip(COLUMNS, cells, strict=True)))
        self.added = True
        return self.rows[-1]

    def save(self) -> None:
        if self.added:
            columns = list(dict.fromkeys([*COLUMNS, *(key for row in self.rows for key in row)]))
            write_table(
                self.path, [columns, *([row.get(key, "") for key in columns] for row in self.rows)]
            )

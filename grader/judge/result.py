"""The outcome of grading, as plain data. Every report is a function of it."""

from typing import Literal

from msgspec import Struct, json, structs

from grader.key.charts import Chart

FORMAT = 1
Status = Literal[
    "correct", "partial", "followed", "wrong", "unreadable", "unanswered", "error", "pending",
    "failed",
]  # fmt: skip
FOR_STAFF = "Staff will mark this."
RIGHT = ("correct", "followed")


class Entries(Struct):
    """A student's own vector or matrix, and which of its entries are right."""

    values: list[list[str]]
    right: list[list[bool]]
    label: str = "yours"


class StepResult(Struct, kw_only=True):
    id: str = ""
    status: Status
    # A judge gives the share earned, from 0 to 1; grading turns it into points.
    score: int | float | None = 0
    max_score: int | float = 1
    diagnosis: str | None = None
    feedback: str = ""
    read_as: str | None = None
    where: str | None = None
    call: str | None = None
    entries: Entries | None = None
    chart: Chart | None = None
    printed: str | None = None
    explanation: str | None = None
    hidden: bool = False
    # Equal for wrong answers with equal values.
    fingerprint: str | None = None
    # The part of the feedback that is the same for everyone with this diagnosis.
    cause: str | None = None

    @property
    def by_author(self) -> bool:
        """Whether the feedback is Markdown. Otherwise it may quote a student, and is plain text."""
        return self.diagnosis == "authored" or self.status in RIGHT


class Result(Struct, kw_only=True):
    format: int = FORMAT
    exercise: str
    title: str
    exercise_hash: str
    grader_version: str
    student: str | None
    variant: str | None
    score: int | float | None
    max_score: int | float
    steps: list[StepResult]
    notes: list[str]
    # The level at which the code ran, if any did.
    confinement: str | None

    @property
    def open_steps(self) -> list[StepResult]:
        return [step for step in self.steps if step.status not in (*RIGHT, "pending")]

    @property
    def exit_status(self) -> int:
        return 2 if self.score is None else int(bool(self.open_steps))


def total(steps: list[StepResult]) -> float | None:
    """None if the grader failed on any step: that is never the student's zero."""
    if any(step.status == "failed" for step in steps):
        return None
    return tidy(sum(step.score or 0 for step in steps))


def tidy(points: float) -> float:
    """7, not 7.0 or 6.999999."""
    rounded = round(points, 4)
    return int(rounded) if rounded == int(rounded) else rounded


def for_student(result: Result) -> Result:
    """Of a hidden step, only the status and the score."""
    steps = [
        StepResult(id=s.id, status=s.status, score=s.score, max_score=s.max_score, hidden=True)
        if s.hidden
        else s
        for s in result.steps
    ]
    return structs.replace(result, steps=steps)


def to_json(result: Result) -> bytes:
    return json.format(json.encode(result), indent=1)

"""Counting a class's results, one student at a time, for the class report."""

import statistics
from dataclasses import dataclass, field

from grader.judge.result import RIGHT, Result, StepResult, tidy

SHOWN_GROUPS, SHOWN_STUDENTS = 6, 2


@dataclass
class Group:
    """Students who made the same mistake."""

    diagnosis: str | None
    example: str
    count: int = 0
    students: list[str] = field(default_factory=list)


@dataclass
class StepTally:
    hidden: bool
    passed: int = 0
    blank: int = 0
    groups: dict[tuple[str | None, str | None], Group] = field(default_factory=dict)

    def add(self, student: str, step: StepResult) -> None:
        self.passed += step.status in RIGHT
        self.blank += step.status == "unanswered"
        if step.status in (*RIGHT, "unanswered"):
            return
        label = step.diagnosis or (step.status if step.status not in ("wrong", "partial") else None)
        cause = step.cause or step.feedback.partition("\n")[0] * (step.status == "error")
        example = cause if label else step.read_as or f"{step.call or ''} {step.feedback}"
        # With no diagnosis, equal values still show one mistake that staff can write up.
        key = (label, cause if label else step.fingerprint or step.feedback)
        group = self.groups.setdefault(key, Group(label, example[:200]))
        group.count += 1
        group.students += [student] * (len(group.students) < SHOWN_STUDENTS)

    @property
    def common(self) -> list[Group]:
        return sorted(self.groups.values(), key=lambda group: -group.count)[:SHOWN_GROUPS]

    @property
    def others(self) -> int:
        return sum(g.count for g in self.groups.values()) - sum(g.count for g in self.common)


@dataclass
class ExerciseTally:
    title: str
    steps: dict[str, StepTally] = field(default_factory=dict)


@dataclass
class Tally:
    students: int = 0
    max_score: float = 0
    totals: list[float] = field(default_factory=list)
    exercises: dict[str, ExerciseTally] = field(default_factory=dict)

    def add(self, student: str, results: list[Result], total: float | None) -> None:
        self.students += 1
        self.max_score = tidy(sum(result.max_score for result in results))
        self.totals += [] if total is None else [total]
        for result in results:
            steps = self.exercises.setdefault(result.exercise, ExerciseTally(result.title)).steps
            for step in result.steps:
                steps.setdefault(step.id, StepTally(step.hidden)).add(student, step)

    @property
    def incomplete(self) -> int:
        return self.students - len(self.totals)

    @property
    def median(self) -> float:
        return statistics.median(self.totals or [0])

    @property
    def spread(self) -> list[int]:
        """Students in each tenth of the points; the last count is of full marks."""
        tenths = [int(10 * total / (self.max_score or 1) + 1e-9) for total in self.totals]
        return [tenths.count(tenth) for tenth in range(11)]

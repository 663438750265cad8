"""One pytest item for each step: `pytest -p grader.pytest_plugin --grade exercise3`.

It has no entry point, so other projects' test runs never load it.
"""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from grader.errors import GraderError
from grader.exercise.course import Course, locate
from grader.judge.result import RIGHT, StepResult
from grader.report.terminal import step_text
from grader.sandbox.launch import launcher
from grader.student.workspace import Workspace


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("stepgrade")
    group.addoption(
        "--grade", action="append", default=[], metavar="EXERCISE", help="an exercise, or all"
    )
    group.addoption("--grade-course", type=Path, metavar="DIR", help="the course")
    group.addoption(
        "--grade-dir", type=Path, default=Path(), metavar="DIR", help="the student's files"
    )
    group.addoption("--grade-student", metavar="ID", help="the student's id")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(
    session: pytest.Session, config: pytest.Config, items: list[pytest.Item]
) -> None:
    options = config.option
    try:
        for typed in options.grade:
            if typed == "all":
                whole = Course.find(options.grade_course)
                chosen = [(whole, path) for path in whole.in_order()]
            else:
                chosen = [locate(typed, options.grade_course)]
            for course, path in chosen:
                work = Workspace(course, path, options.grade_dir, options.grade_student)
                items += _Exercise.from_parent(
                    session, name=work.name, nodeid=work.name, work=work
                ).collect()
    except GraderError as error:
        raise pytest.UsageError(str(error)) from None


class _Exercise(pytest.Collector):
    def __init__(self, *, work: Workspace, **keys: Any) -> None:
        super().__init__(**keys)
        self.work = work

    def collect(self) -> Iterator["_Step"]:
        return (_Step.from_parent(self, name=step.id) for step in self.work.exercise.steps)

    @cached_property
    def results(self) -> dict[str, StepResult]:
        with launcher() as started:
            return {step.id: step for step in self.work.check(started).steps}


class _Step(pytest.Item):
    parent: _Exercise

    def runtest(self) -> None:
        step = self.parent.results[self.name]
        if step.status == "pending":
            pytest.skip(step.feedback or "marked elsewhere")
        if step.status not in RIGHT:
            pytest.fail(step_text(step).strip(), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.parent.work.path, 0, self.nodeid

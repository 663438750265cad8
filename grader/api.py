"""Checking answers from Python, and from a notebook."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from grader.exercise.course import locate
from grader.judge.grade import grade
from grader.judge.paper import Paper
from grader.judge.result import RIGHT, Result, StepResult, for_student
from grader.key.variant import variant_for
from grader.maths.printing import value_text
from grader.report.problem import problem_of
from grader.report.screen import Screen
from grader.report.terminal import draw_problem, draw_result
from grader.sandbox.launch import launcher
from grader.sandbox.live import LiveFunctions
from grader.student.workspace import Workspace
from grader.submission.find import Submission
from grader.submission.sheet import Answer, Sheet


class Display:
    """Text in a terminal, and a typeset page in Jupyter and Colab."""

    def __init__(self, draw: Callable[[Screen], None], page: Callable[[], str]) -> None:
        self._draw, self._page = draw, page

    def __repr__(self) -> str:
        screen = Screen(90, colour=False)
        self._draw(screen)
        return screen.text

    def _repr_html_(self) -> str:
        from grader.report.html import embedded

        return embedded(self._page())


class Feedback(Display):
    """True when every step in it is right. `feedback["loss"]` is one step's result."""

    def __init__(self, paper: Paper, result: Result) -> None:
        from grader.report.html import feedback_page

        explained = [step.id for step in result.steps]
        super().__init__(
            lambda screen: draw_result(screen, result, explained),
            lambda: feedback_page([(paper, result)], with_intro=False),
        )
        self.result = result

    def __bool__(self) -> bool:
        return all(step.status in RIGHT for step in self.result.steps)

    def __getitem__(self, step: str) -> StepResult:
        return {each.id: each for each in self.result.steps}[step]


class Exercise:
    """An exercise by name, number or path, found as the `grade` command finds it."""

    def __init__(
        self,
        name: str | int | Path,
        *,
        course: str | Path | None = None,
        student: str | None = None,
        folder: str | Path = ".",
    ) -> None:
        found, path = locate(str(name), Path(course) if course else None)
        self._work = Workspace(found, path, Path(folder), student)
        self._paper = (
            Paper(self._work.key, variant_for(self._work.exercise, student))
            if student
            else self._work.paper
        )
        self._answers: dict[str, Answer] = {}
        self._functions: dict[str, Callable[..., Any]] = {}

    def show(self) -> Display:
        from grader.report.html import problem_page

        paper = self._paper
        return Display(
            lambda screen: draw_problem(screen, problem_of(paper)), lambda: problem_page(paper)
        )

    def check(self, *functions: Callable[..., Any], **answers: object) -> Feedback:
        """Check functions by their own names, and answers by step id. With neither, all so far.

        Earlier answers are remembered, so they carry into later steps. A function runs in place,
        with no limits and no rules on its code: this is practice.
        """
        given: dict[str, Any] = {each.__name__: each for each in functions} | answers
        for key, answer in given.items():
            if callable(answer):
                self._functions[key] = answer
            elif self._work.step(key).kind == "function":
                raise TypeError(f"{key} needs the function itself, not what it returns.")
            else:
                self._answers[key] = Answer(_as_text(answer), 0)
        # A helper that a checker needs is not a step, but a lone unknown name is a slip.
        steps = [step.id for step in self._work.exercise.steps if step.id in given]
        steps = steps or [self._work.step(key).id for key in given]
        result = grade(
            self._work.key,
            Submission(Sheet(self._answers, [], {})),
            None,
            variant=self._paper.variant,
            only=steps,
            live=LiveFunctions(self._functions),
            pictures=True,
        )
        return Feedback(self._paper, for_student(result))

    def check_files(self) -> Feedback:
        """Check the saved sheet and code, as `grade` does."""
        work = self._work
        work.submission = work.read()
        with launcher() as started:
            return Feedback(work.paper, work.check(started, pictures=True))


def _as_text(answer: Any) -> str:
    if isinstance(answer, str):
        return answer.strip()
    letters = isinstance(answer, list | tuple | set) and all(
        isinstance(each, str) for each in answer
    )
    return (
        ", ".join(answer)
        if letters
        else ""
        if answer is None
        else value_text(np.asarray(answer, float), 15)
    )

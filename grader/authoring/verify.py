"""`grade verify`: every problem in a course, at once."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from grader.authoring import leaks
from grader.authoring.derivatives import disagreements
from grader.authoring.formulas import formula_faults
from grader.authoring.functions import function_faults, strength
from grader.authoring.numbers import number_faults
from grader.errors import did_you_mean
from grader.exercise.course import SETTINGS, Course
from grader.exercise.problems import AuthoringError, Problem
from grader.exercise.types import Step
from grader.judge.grade import grade
from grader.judge.paper import Paper
from grader.judge.result import Result
from grader.key.cache import load_key
from grader.key.variant import Variant, variant_for
from grader.maths.tree import MathsError
from grader.report.starter import script_text, sheet_text
from grader.sandbox.launch import Launcher
from grader.submission.find import find_submission
from grader.submission.folders import Files, own_files

VARIANTS = 40


class Verification:
    """The findings on one exercise. Problems fail the command, and notices do not."""

    def __init__(self, course: Course, path: Path, solutions: Path, launcher: Launcher) -> None:
        self.course, self.path, self.launcher = course, path, launcher
        self.problems: list[Problem] = []
        self.notices: list[Problem] = []
        self.caught = self.mutants = 0
        try:
            self.key = load_key(course, path)
        except AuthoringError as error:
            self.problems = error.problems
            return
        self.paper = Paper(self.key, Variant())
        solved = self._check_solution(solutions)
        self._check_starter()
        exercise = self.key.exercise
        trees = [
            *exercise.written.values(),
            *(t for s in exercise.steps for t in s.written.values()),
        ]
        self.problems += [
            self._at(self._line_of("diff("), each) for each in disagreements(exercise, trees)
        ]
        with np.errstate(all="ignore"):
            for step in exercise.steps:
                faults = dict.fromkeys(self._faults(step, solved=step.id in solved))
                self.problems += [self._at(step.line, f"Step {step.id}: {each}") for each in faults]
            self._check_variants()

    def _at(self, line: int, message: str) -> Problem:
        return Problem(str(self.path), line, message)

    def _line_of(self, text: str) -> int:
        return line_of(self.path, text)

    def _grade(self, files: Files) -> Result:
        submission = find_submission(self.key.exercise, files, self.course.paths, handed_in=False)
        return grade(self.key, submission, self.launcher)

    def _check_solution(self, solutions: Path) -> set[str]:
        result = self._grade(own_files(solutions))
        if all(step.status in ("unanswered", "pending") for step in result.steps):
            self.notices.append(
                self._at(1, f"There is no solution in {solutions}, so none was checked.")
            )
            return set()
        for step, marked in zip(self.key.exercise.steps, result.steps, strict=True):
            if marked.status != "correct" and step.is_marked_here:
                why = f"{marked.where or solutions}: {marked.feedback}".strip(": ")
                message = f"Step {step.id}: the solution is marked `{marked.status}` ({why})."
                self.problems.append(self._at(step.line, f"{message} Mend it or the step."))
        return {step.id for step in result.steps if step.status == "correct"}

    def _check_starter(self) -> None:
        name = self.key.exercise.name
        texts = {f"{name}.txt": sheet_text(self.paper), f"{name}.py": script_text(self.paper)}
        result = self._grade({file: text.encode for file, text in texts.items()})
        for step, marked in zip(self.key.exercise.steps, result.steps, strict=True):
            if marked.status not in ("unanswered", "pending"):
                outcome = "earns points" if marked.score else f"is marked {marked.status}"
                fix = f"Make `starter` define {step.id}, and raise NotImplementedError."
                if marked.score or marked.status != "wrong":
                    self.problems.append(
                        self._at(step.line, f"Step {step.id}: the starter file {outcome}. {fix}")
                    )

    def _faults(self, step: Step, *, solved: bool) -> Iterator[str]:
        try:
            yield from leaks.in_text(self.paper, step)
            yield from leaks.of_hidden_step(self.paper, step) if step.hidden else ()
            if step.python and not (step.arguments or step.starter):
                yield "The starter file would have no signature. Add `arguments` or `starter`."
            if not step.answers:
                return
            if step.kind == "number":
                yield from number_faults(self.paper, step, thorough=True)
            elif step.kind != "function":
                yield from formula_faults(self.paper, step, solved=solved)
            else:
                yield from function_faults(self.paper, step)
                yield from self._strength(step)
        except MathsError as error:
            yield f"{error} Check its answer and its mistakes."

    def _strength(self, step: Step) -> Iterator[str]:
        caught, survivors = strength(self.paper, step)
        self.caught += caught
        self.mutants += caught + len(survivors)
        for survivor in dict.fromkeys(survivors):
            if step.margin is None:
                self.notices.append(
                    self._at(step.line, f"Step {step.id}: this wrong version passes: {survivor}")
                )
            else:
                yield f"A likely mistake passes: {survivor}. Tighten the tolerance."

    def _check_variants(self) -> None:
        exercise = self.key.exercise
        steps = [step for step in exercise.steps if step.kind == "number" and step.answers]
        seen = {problem.line for problem in self.problems}
        for student in (f"student{n}" for n in range(VARIANTS * exercise.varies)):
            try:
                paper = Paper(self.key, variant_for(exercise, student))
                for step in steps:
                    fault = (
                        None
                        if step.line in seen
                        else next(number_faults(paper, step, thorough=False), None)
                    )
                    if fault:
                        seen.add(step.line)
                        self.problems.append(
                            self._at(
                                step.line, f"Step {step.id}, with --student {student}: {fault}"
                            )
                        )
            except MathsError as error:
                self.problems.append(
                    self._at(self._line_of("vary"), f"With --student {student}: {error}")
                )
                return


def line_of(path: Path, text: str) -> int:
    lines = path.read_text("utf-8", "replace").splitlines()
    return next((number for number, line in enumerate(lines, 1) if text in line), 1)


def course_problems(course: Course) -> list[Problem]:
    path = course.folder / SETTINGS
    return [
        Problem(
            str(path),
            line_of(path, name),
            f"order lists {name}, which is not "
            f"here.{did_you_mean(name, course.paths) or ' Remove it.'}",
        )
        for name in course.settings.order
        if name not in course.paths
    ]


def solutions_of(course: Course) -> Path:
    inside = course.folder / "solutions"
    return inside if inside.is_dir() else course.folder.parent / "solutions"

"""The escape hatch: an author's Python function that calls the student's code and judges it."""

import contextlib
import runpy
import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from grader.exercise.types import Step
from grader.files import digest
from grader.judge.entries import entries_of, name_wrong_entries
from grader.judge.function import changed_arguments
from grader.judge.paper import Paper
from grader.judge.remote import Link, Remote, Student, Verdict
from grader.judge.result import StepResult
from grader.judge.trial import as_array, describe_value
from grader.key.cases import FLOOR, TOLERANCE, drawn_points
from grader.maths.reliable import reference
from grader.maths.tree import name
from grader.sandbox.program import Callee


class Check:
    """A checker's tools. The first check that fails ends the step, with its feedback."""

    def __init__(self, paper: Paper, step: Step) -> None:
        self._exercise, self._step = paper.exercise, step
        self._seed = paper.exercise.private_seed if step.hidden else ""
        self.count = 0

    @cached_property
    def rng(self) -> Any:
        """A RandomState, because numpy promises that its stream will never change."""
        return np.random.RandomState(int(digest(self._seed, self._step.id)[:8], 16))

    def points(self, *names: str) -> Iterator[dict[str, Any]]:
        """Points from the declared domains, with the variables and sizes that `names` need."""
        for attempts in drawn_points(self._exercise, self._step, [*map(name, names)], self._seed):
            if point := next(attempts, None):
                for array in (each for each in point.values() if isinstance(each, np.ndarray)):
                    array.flags.writeable = False  # so a student's changes cannot reach a reference
                yield point

    def value(self, defined: str, point: dict[str, Any]) -> Any:
        """The reference value of a name in `define`."""
        return reference(name(defined), self._exercise.definitions, point, 1e-12).value

    def file(self, file: str) -> Path:
        return Path(self._exercise.path).with_name(file)

    def that(self, holds: object, feedback: str, diagnosis: str | None = "authored") -> None:
        self.count += 1
        if not holds:
            raise Verdict(StepResult(status="wrong", diagnosis=diagnosis, feedback=feedback))

    def parts(self, value: Any, *labels: str) -> list[Any]:
        """A returned tuple, with one value for each label."""
        fits = isinstance(value, tuple | list) and len(value) == len(labels)
        self.that(fits, f"Return ({', '.join(labels)}). It returns {_described(value)}.", "shape")
        return list(value)

    def array(self, value: Any, shape: tuple[int, ...], label: str) -> Any:
        """A returned value as finite floats of this shape."""
        got = as_array(value)
        self.that(got is not None, f"{label} must be numbers, and is {_described(value)}.", None)
        self.that(got.shape == shape, f"{label} has shape {got.shape}, not {shape}.", "shape")
        self.that(np.isfinite(got).all(), f"{label} holds nan or inf.", None)
        return got.astype(float)

    def close(self, value: Any, expected: Any, label: str, tolerance: float = TOLERANCE) -> None:
        """Each entry within `tolerance` of its own size. Dicts are compared key by key."""
        if isinstance(expected, dict):
            fits = isinstance(value, dict) and value.keys() >= expected.keys()
            self.that(fits, f"{label} must be a dict with the keys {', '.join(expected)}.", "shape")
            for key, each in expected.items():
                self.close(value[key], each, f"{label}[{key!r}]", tolerance)
            return
        expected = np.asarray(expected, float)
        got = self.array(value, expected.shape, label)
        slack = tolerance * (abs(expected) + FLOOR * abs(expected).max(initial=1e-2))
        right = np.asarray(abs(got - expected) <= slack)
        if not right.all():
            flipped = (abs(got + expected) <= slack).all()
            problem = "has the opposite sign" if flipped else "is not right"
            feedback = f"{label} {problem}. {'' if flipped else name_wrong_entries(right)}".strip()
            diagnosis, entries = "sign" if flipped else None, entries_of(got, right)
            raise Verdict(
                StepResult(status="wrong", diagnosis=diagnosis, feedback=feedback, entries=entries)
            )


def _described(value: Any) -> str:
    return repr(value) if isinstance(value, Remote) else describe_value(value)


@lru_cache(maxsize=64)
def _checkers(path: Path, exercise_hash: str) -> dict[str, Any]:
    return runpy.run_path(str(path))


def run_checker(paper: Paper, step: Step, callee: Callee) -> StepResult:
    file, _, function = (step.python or "").rpartition(":")
    link, check = Link(step, callee), Check(paper, step)
    try:
        with contextlib.redirect_stdout(sys.stderr), np.errstate(all="ignore"):
            checkers = _checkers(Path(paper.exercise.path).parent / file, paper.key.hash)
            if function not in checkers:
                raise LookupError(f"{file} has no function {function}")
            checkers[function](Student(link), check)
    except Verdict as verdict:
        return verdict.result
    except AttributeError as error:
        if not link.has_returned(error.obj):
            raise
        feedback = f"It gives {describe_value(error.obj)}, which has no {error.name}."
        return StepResult(status="wrong", feedback=feedback)
    if not link.calls or not check.count:
        raise LookupError(f"{step.python} must call the student's code and check the result")
    if link.changed_argument and not step.in_place:
        return changed_arguments(["arguments"])
    return StepResult(status="correct")

"""One run of a student's function on a set of cases, compared with the references."""

from functools import cached_property
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from grader.exercise.types import Step
from grader.key.types import Cases, Output
from grader.packing import unpack
from grader.sandbox.program import Callbacks, Callee
from grader.sandbox.wire import Handle, Limits, Outcome, Run


def limits_of(step: Step) -> Limits:
    return Limits(step.seconds or 0, step.memory or 0)


def as_array(value: Any) -> Any:
    """None unless it is real numbers in a regular shape."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.dtype.kind == "c" and not array.imag.any():
        return array.real
    return array if array.dtype.kind in "biuf" else None


def describe_value(value: Any) -> str:
    if isinstance(value, Handle):
        return f"a {value.description}"
    if value is None:
        return "None (is a `return` missing?)"
    if isinstance(value, list | tuple):
        return f"{len(value)} values" + " of uneven shape or type" * (as_array(value) is None)
    if isinstance(value, np.ndarray):
        return "complex numbers" if value.dtype.kind == "c" else f"an array of shape {value.shape}"
    if isinstance(value, dict):
        return "a dict"
    return "text" if isinstance(value, str) else "a single number"


class Part:
    """One named output, over all the cases."""

    def __init__(self, label: str, output: Output, returned: list[Any]) -> None:
        self.label, self.output, self.returned = label, output, returned
        self.got = [as_array(value) for value in returned]
        self.edges = [0, *accumulate(map(prod, output.shapes))]
        self.shaped = [
            got is not None and got.shape == shape
            for got, shape in zip(self.got, output.shapes, strict=True)
        ]
        flat = np.concatenate(
            [
                got.ravel() if shaped else np.full(prod(shape), np.nan)
                for got, shape, shaped in zip(self.got, output.shapes, self.shaped, strict=True)
            ]
        )
        self._right = (output.low <= flat) & (flat <= output.high)
        self.passed = all(self.shaped) and bool(self._right.all())

    def _of_case(self, flat: Any, case: int) -> Any:
        return flat[self.edges[case] : self.edges[case + 1]].reshape(self.output.shapes[case])

    def right(self, case: int) -> Any:
        return self._of_case(self._right, case)

    def expected(self, case: int) -> Any:
        return self._of_case(self.output.value, case)

    @cached_property
    def failing(self) -> list[int]:
        return [at for at, fits in enumerate(self.shaped) if not (fits and self.right(at).all())]


class Trial:
    def __init__(
        self, step: Step, cases: Cases, callee: Callee, borrowed: Callbacks | None = None
    ) -> None:
        self.step, self.cases = step, cases
        count = len(next(iter(cases.outputs.values())).shapes)
        job = Run(step.id, cases.arguments, limits_of(step), borrowed=list(borrowed or ()))
        self.outcomes = callee.run(job, borrowed)[:count]
        self.ran = len(self.outcomes)
        self.outcomes += [Outcome()] * (count - self.ran)
        returned = [self.split(outcome.value) for outcome in self.outcomes]
        self.parts = [
            Part(label, output, [values and values[at] for values in returned])
            for at, (label, output) in enumerate(cases.outputs.items())
        ]
        self.passed = all(part.passed for part in self.parts)

    def split(self, value: Any) -> list[Any] | None:
        """A value for each named output. None if the function did not return that many."""
        labels = list(self.cases.outputs)
        if labels == [""]:
            return [value]
        if isinstance(value, dict):
            return [value[label] for label in labels] if value.keys() == set(labels) else None
        is_sequence = isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim)
        return list(value) if is_sequence and len(value) == len(labels) else None

    @cached_property
    def points(self) -> list[dict[str, Any]]:
        points: list[dict[str, Any]] = unpack(self.cases.points)
        return points

    @cached_property
    def raising(self) -> list[int]:
        return [at for at, outcome in enumerate(self.outcomes) if outcome.failure]

    @cached_property
    def failing(self) -> list[int]:
        return sorted({at for part in self.parts for at in part.failing if at < self.ran})

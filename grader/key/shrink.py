"""Smaller, rounder points near a failing one."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.exercise.types import Exercise, Step, Variable
from grader.key.cases import Case, Point, case_at
from grader.maths.arrays import dimensions
from grader.maths.evaluate import Evaluator
from grader.maths.tree import MathsError


def simpler_cases(exercise: Exercise, step: Step, point: Point) -> Iterator[Case]:
    """The simplest first. Each is still in the domain."""
    for most in (1, 2, 3, 4, 10**6):
        sizes = {
            size: max(min(point[size], most), low)
            for size, (low, _) in exercise.sizes.items()
            if size in point
        }
        for figures, end in ((1, 1), (1, -1), (2, 1), (2, -1), (3, 1)):
            try:
                simpler: Point = sizes | {
                    key: _simpler(variable, point[key], sizes, most, figures, end)
                    for key, variable in exercise.variables.items()
                    if key in point and not variable.is_constant
                }
                at = Evaluator(exercise.definitions, simpler)
                small = sum(map(np.size, simpler.values())) < 100
                if small and (not step.condition or at(step.condition)):
                    yield from filter(None, [case_at(exercise, step, simpler)])
            except MathsError:
                continue


def _simpler(
    variable: Variable, value: Any, sizes: Point, most: int, figures: int, end: int
) -> Any:
    of_sizes, value = Evaluator({}, sizes), np.asarray(value)
    shape = [most] * value.ndim if variable.shape is None else map(of_sizes, variable.shape)
    lengths = [dimensions(length)[0] for length in shape]
    value = np.array(value[tuple(slice(n) if end > 0 else slice(-n, None) for n in lengths)])
    inside = min(lengths, default=1) > 0
    if variable.range:
        low, high = map(of_sizes, variable.range)
        if not variable.integer:
            value.flat = np.clip([float(f"{each:.{figures}g}") for each in value.flat], low, high)
        inside &= bool(((low <= value) & (value <= high)).all())
    if variable.one_hot:
        value[..., 0] += 1 - value.sum(axis=-1)
    if not inside or (variable.distinct and len(set(value.flat)) < value.size):
        raise MathsError("The simpler value is outside the domain.")
    return value if value.ndim else value.item()

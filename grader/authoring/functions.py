"""What can be wrong with a function step, and how well its cases catch wrong code."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from grader.exercise.types import Step
from grader.judge.diagnose import attempt
from grader.judge.mutants import Mutator
from grader.judge.paper import Paper
from grader.judge.trial import Part
from grader.key.cases import build_cases, drawn_points
from grader.key.types import Cases
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.printing import printed
from grader.maths.reliable import reference
from grader.maths.tree import Node
from grader.packing import unpack

MAX_UNDEFINED_SHARE = 0.2


class Strength(NamedTuple):
    caught: int
    survivors: list[str]


class _Bench:
    """A step's cases, on which a tree can stand in for a student's function."""

    def __init__(self, paper: Paper, cases: Cases) -> None:
        self.cases, self.definitions = cases, paper.exercise.definitions
        self.evaluators = [Evaluator(self.definitions, each) for each in unpack(cases.points)]

    def values(self, tree: Node) -> list[Any]:
        return [attempt(at, tree) for at in self.evaluators]

    def passes(self, tree: Node, part: str) -> bool:
        output, start = self.cases.outputs[part], 0
        for at, shape in zip(self.evaluators, output.shapes, strict=True):
            value = attempt(at, tree)
            if value is None or np.shape(value) != shape:
                return False
            end = start + np.size(value)
            low, high = output.low[start:end], output.high[start:end]
            if not ((low <= np.ravel(value)) & (np.ravel(value) <= high)).all():
                return False
            start = end
        return True


def function_faults(paper: Paper, step: Step) -> Iterator[str]:
    exercise, trees = paper.exercise, list(step.answers.values())
    bench = _Bench(paper, paper.key.cases[step.id])
    firsts = filter(
        None, (next(attempts, None) for attempts in drawn_points(exercise, step, trees, ""))
    )
    finite = [
        all(
            np.isfinite(reference(tree, exercise.definitions, point, 1e-12).value).all()
            for tree in trees
        )
        for point in firsts
    ]
    if 1 - np.mean(finite) > MAX_UNDEFINED_SHARE:
        yield "The answer is not finite on much of its domain. Narrow the ranges, or add `when`."
    for part, output in bench.cases.outputs.items():
        if output.value.any() and ((output.low <= 0) & (output.high >= 0)).all():
            yield f"Returning 0 for {part or 'the answer'} passes. Tighten the tolerance."
        if not _is_stable(bench, step, part):
            yield (
                f"{part or 'The answer'} is unstable: no float64 code could match it. Narrow "
                "the ranges."
            )
    for mistake in step.foreseen:
        if all(bench.passes(tree, part) for part, tree in mistake.answers.items()):
            yield (
                f"The mistake on line {mistake.line} passes as right. Correct it, or widen "
                "the ranges."
            )
    for a, b in combinations(step.foreseen, 2):
        if a.answers.keys() == b.answers.keys() and all(
            np.shape(x) == np.shape(y) and (x is None or np.allclose(x, y, equal_nan=True))
            for part in a.answers
            for x, y in zip(
                bench.values(a.answers[part]), bench.values(b.answers[part]), strict=True
            )
        ):
            yield f"The mistakes on lines {a.line} and {b.line} give the same values. Remove one."


def _is_stable(bench: _Bench, step: Step, part: str) -> bool:
    """Whether the answer stays in tolerance when the inputs move in their last digit."""
    tree = step.answers[part]
    if Model({}, bench.definitions).is_piecewise(tree):
        return True  # a tie is meant exactly, and cases that only nearly tie are left out
    values = []
    for at in bench.evaluators:
        point = dict(at.point)
        for count, key in enumerate(step.arguments):
            wobble = np.sin(np.arange(np.size(point[key])) + count + 1).reshape(
                np.shape(point[key])
            )
            point[key] = point[key] * (1 + (np.mod(point[key], 1) != 0) * 4e-16 * np.sign(wobble))
        values.append(reference(tree, bench.definitions, point, 1e-12).value)
    return Part(part, bench.cases.outputs[part], values).passed


def strength(paper: Paper, step: Step) -> Strength:
    """A mutant that also passes fresh cases at the default tolerance is equivalent, not wrong."""
    exercise, caught, survivors = paper.exercise, 0, []
    bench = _Bench(paper, paper.key.cases[step.id])
    fresh: list[_Bench] = []
    for part, answer in step.answers.items():
        given = [*exercise.variables, *step.arguments]
        for mutant in Mutator(
            paper.model(step), answer, given, paper.exercise.definitions
        ).mutants():
            if not bench.passes(mutant.tree, part):
                caught += 1
                continue
            strict = structs.replace(step, margin=None)
            fresh = fresh or [
                _Bench(paper, build_cases(exercise, strict, f"fresh {n}")) for n in range(3)
            ]
            if not all(each.passes(mutant.tree, part) for each in fresh):
                label = f"{part or 'the answer'} as {printed(mutant.tree)[:200]}"
                survivors.append(f"{label} ({mutant.diagnosis}: {mutant.feedback})")
    return Strength(caught, survivors)

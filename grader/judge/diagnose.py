"""Naming a mistake: find a wrong version of the answer that gives the student's own values."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from grader.exercise.types import Step
from grader.judge.mutants import Mutant
from grader.judge.paper import Paper
from grader.maths.evaluate import Evaluator
from grader.maths.tree import MathsError, Node


def foreseen(paper: Paper, step: Step, part: str = "") -> Iterator[Mutant]:
    for mistake in step.foreseen:
        if part in mistake.answers:
            yield Mutant("authored", mistake.answers[part], paper.filled(mistake.feedback, step))


def first_fit(mutants: Iterator[Mutant], fits: Callable[[Node], bool]) -> Mutant | None:
    for mutant in mutants:
        try:
            if fits(mutant.tree):
                return mutant
        except MathsError:
            continue
    return None


def attempt(at: Evaluator, tree: Node) -> Any:
    """None where the shapes do not fit."""
    try:
        return at(tree)
    except MathsError:
        return None


def constants_in(text: str) -> list[str]:
    """The numbers that a student wrote. A mutant may clip at one, or add one."""
    found = re.findall(
        r"(?<![\w.])(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})(?:[eE][-+]?\d{1,2})?(?![\w.])", text
    )
    return [each for each in found if float(each) not in (0, 1, 2)]

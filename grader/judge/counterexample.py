"""Why a formula is wrong: its cause, and a simple point where it fails."""

import re
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from grader.judge.diagnose import attempt, constants_in, first_fit, foreseen
from grader.judge.entries import fingerprint, name_wrong_entries, shape_mismatch
from grader.judge.mutants import Mutator
from grader.judge.paper import Paper, useful_names
from grader.judge.result import StepResult
from grader.key.samples import Point, Samples, as_shape
from grader.maths.evaluate import Evaluator
from grader.maths.printing import value_text
from grader.maths.reading import Reading
from grader.maths.reliable import settled
from grader.maths.tree import Node, name

MAX_SHOWN_ENTRIES = 16
# A few samples, each with the student's value there.
Seen = list[tuple[Evaluator, Any]]


def explain(
    paper: Paper, samples: Samples, reading: Reading, point: Point, text: str
) -> StepResult:
    tree, at = reading.tree, Evaluator(samples.model.definitions, point)
    seen = [
        (each, attempt(each, tree)) for each in islice(samples.evaluators(tree, samples.answer), 6)
    ]
    got, wanted = attempt(at, tree), np.shape(at(samples.answer))
    shapes_fit = got is not None and as_shape(got, wanted) is not None
    fits = partial(_reproduces, samples, tree, seen)
    result = StepResult(status="wrong", read_as=reading.echo)
    result.fingerprint = fingerprint(*(value for _, value in seen if value is not None))
    with np.errstate(all="ignore"):
        mutant = first_fit(foreseen(paper, samples.step), fits)
        comparable = shapes_fit or (np.ndim(got) == 2 and np.shape(got) == wanted[::-1])
        # Any model can be broken so that it gives zero.
        if not mutant and comparable and not _is_zero([(at, got), *seen], samples.answer):
            mutator = Mutator(
                samples.model,
                samples.answer,
                paper.exercise.variables,
                paper.shown_names,
                constants_in(text),
                taken=reading.written.names,
            )
            mutant = first_fit(mutator.mutants(), fits)
        if mutant:
            result.diagnosis, result.cause = mutant.diagnosis, mutant.feedback
        elif got is None:
            result.diagnosis = "shape"
            result.cause = "At some sizes, its shapes do not fit or a position is out of range."
        elif not shapes_fit:
            result.diagnosis, result.cause = "shape", shape_mismatch(np.shape(got), wanted)
        elif re.search(r"\d\.\d\d", text) and _is_nearly(seen, samples.answer):
            result.diagnosis = "rounding"
            result.cause = "This is close. Write constants exactly, as in 1/3 or pi."
        where = _failure_at(paper, samples, tree, at) if shapes_fit else ""
    result.feedback = f"{result.cause or ''} {where}".strip()
    return result


def _reproduces(samples: Samples, tree: Node, seen: Seen, mutant: Node) -> bool:
    for at, value in seen:  # a quick look in float64 rules out nearly all
        own = attempt(at, mutant)
        if own is None or value is None or np.shape(own) != np.shape(value):
            return False
        if (np.isfinite(value) & ~(abs(own - value) <= 1e-6 * (1e-3 + abs(value)))).any():
            return False
    if not any(np.isfinite(value).any() for _, value in seen):
        return False
    return samples.difference(mutant, tree) is None and samples.difference(tree, mutant) is None


def _is_zero(seen: Seen, answer: Node) -> bool:
    """Nothing but rounding error, beside the answer."""
    return all(
        value is not None and (abs(value) <= 1e-12 * np.max(abs(at(answer)), initial=0)).all()
        for at, value in seen
    )


def _is_nearly(seen: Seen, answer: Node) -> bool:
    """Off by the same small share everywhere."""
    pairs = [(value, at(answer)) for at, value in seen if value is not None]
    ratios = [x for a, b in pairs if np.size(a) == np.size(b) for x in np.ravel(a) / np.ravel(b)]
    return bool(ratios and 1e-9 < abs(ratios[0] - 1) < 0.011 and np.ptp(ratios) < 1e-12)


def _failure_at(paper: Paper, samples: Samples, tree: Node, at: Evaluator) -> str:
    """Inputs only: the values there could be used to read the answer off."""
    definitions = samples.model.definitions
    got, wanted = (settled(each, definitions, at.point) for each in (tree, samples.answer))
    got = as_shape(got, wanted.shape)
    entries = name_wrong_entries(np.isclose(got, wanted, rtol=1e-13, atol=0))
    inputs = _inputs(paper, samples, tree, at)
    verb = "is undefined" if np.isnan(got).any() else "fails"
    return (
        f"It {verb} at {inputs}. {entries}" if inputs else f"It is not the right value. {entries}"
    )


def _inputs(paper: Paper, samples: Samples, tree: Node, at: Evaluator) -> str:
    model, indices = samples.model, paper.exercise.indices
    if samples.step.using is None:
        reached = model.reached(tree) | model.reached(samples.answer)
        names = [key for key in at.point if key in reached]
    else:  # in the terms that the student was asked to use
        known = {*at.point, *model.definitions}
        names = [
            key for key in useful_names(paper, samples.step) if model.reached(name(key)) <= known
        ]
    if sum(np.size(at(name(key))) for key in names) > MAX_SHOWN_ENTRIES:
        names = [key for key in at.point if key in model.sizes or key in indices]
    values = {key: at(name(key)) + 1 if key in indices else at(name(key)) for key in names}
    listed = ", ".join(
        f"{key} = {value_text(each, 12 if key in at.point else 4)}" for key, each in values.items()
    )
    return f"{listed} (indices count from 1)" if indices.keys() & values.keys() else listed

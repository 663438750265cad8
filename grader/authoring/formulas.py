"""What can be wrong with a formula or derivation step."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any

import numpy as np

from grader.exercise.types import Step
from grader.judge.paper import Paper, allowed_names
from grader.key.samples import Samples
from grader.maths.evaluate import Evaluator
from grader.maths.reliable import reference
from grader.maths.tree import Node, name

# A formula may be undefined at a few special points, such as 0 and the ends of a range.
MAX_UNDEFINED_SHARE = 0.3


def formula_faults(paper: Paper, step: Step, *, solved: bool) -> Iterator[str]:
    """A right solution already proves that the `using` names are enough."""
    samples = Samples(paper.key, step)
    definitions = samples.model.definitions
    points = [at.point for at in islice(samples.evaluators(samples.answer), 40)]
    finite = [
        np.isfinite(reference(samples.answer, definitions, each, 1e-12).value).all()
        for each in points
    ]
    if 1 - np.mean(finite) > MAX_UNDEFINED_SHARE:
        yield "The answer is not finite on much of its domain. Narrow the ranges, or add `when`."
        return
    wrong = [(each.line, each.answers[""]) for each in step.foreseen]
    for line, tree in wrong:
        if samples.difference(tree) is None:
            yield f"The mistake on line {line} equals the answer. Correct or remove it."
    for (first, a), (second, b) in combinations(wrong, 2):
        if samples.difference(a, b) is None:
            yield f"The mistakes on lines {first} and {second} are equal. Remove one."
    allowed = [each for each in allowed_names(paper, step) if each in samples.model.names]
    if not solved and step.using is not None and not _is_determined(samples, allowed):
        yield f"The answer cannot be written using only {', '.join(step.using)}. Add to `using`."


def _is_determined(samples: Samples, allowed: list[str]) -> bool:
    """Whether the answer stands still whenever everything that is allowed does."""
    exercise, model = samples.key.exercise, samples.model
    trees = [name(each) for each in allowed]
    behind = set().union(*map(model.reached, trees))
    needed = model.inputs(samples.answer) - model.definitions.keys() - model.sizes
    everywhere = samples.evaluators(samples.answer, *trees)
    points = [dict(at.point) for at in islice(everywhere, 60)]
    smooth = [key for key, each in exercise.variables.items() if each.range and not each.integer]
    point = max(points[:20], key=lambda each: _generality(each, smooth))

    def values(of: list[Node], at: dict[str, Any]) -> Any:
        return np.concatenate(
            [[], *(np.ravel(each) for each in map(Evaluator(model.definitions, at), of))]
        )

    for key in needed - behind - set(smooth):  # a label or an index that nothing allowed can see
        others = [each[key] for each in points if np.shape(each[key]) == np.shape(point[key])]
        others = [
            point | {key: each}
            for each in others
            if key not in model.indices or each < point[model.indices[key]]
        ]
        inside = [
            each
            for each in others
            if not samples.step.condition or values([samples.step.condition], each).all()
        ]
        if any(
            not np.allclose(values([samples.answer], each), values([samples.answer], point))
            for each in inside
        ):
            return False
    slopes = []
    for key in (key for key in smooth if key in point):
        for nudge in np.eye(np.size(point[key])).reshape(-1, *np.shape(point[key])) * 1e-6:
            ahead, behind_it = (point | {key: point[key] + sign * nudge} for sign in (1, -1))
            slopes.append(
                [values(of, ahead) - values(of, behind_it) for of in (trees, [samples.answer])]
            )
    if not slopes:
        return True
    given, wanted = (np.nan_to_num(np.array(each)) for each in zip(*slopes, strict=True))
    explained = given @ np.linalg.lstsq(given, wanted, rcond=1e-7)[0] if given.size else 0
    return bool(abs(wanted - explained).max() <= 1e-4 * abs(wanted).max() + 1e-13)


def _generality(point: dict[str, Any], smooth: list[str]) -> int:
    """How many different entries are neither round nor extreme."""
    entries = {each for key in smooth if key in point for each in np.ravel(point[key])}
    return sum(0.01 < abs(each) < 3 and round(each, 1) != each for each in entries)

"""What can be wrong with a number step, at one set of values."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from grader.exercise.types import Step
from grader.exercise.values import Setting, literal
from grader.judge.diagnose import attempt
from grader.judge.mutants import Mutator
from grader.judge.number import allowance, near
from grader.judge.paper import Paper
from grader.judge.slips import RULES
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model

_LIKELY = ("sign", "log-base", "scale")
_TIGHTEN = "Ask for more digits, or change the values."


def number_faults(paper: Paper, step: Step, *, thorough: bool) -> Iterator[str]:
    """A variant need not tell every mistake apart; `thorough` is for the written values."""
    setting, answer = paper.setting(step), step.answers[""]
    found = setting.reference(answer)
    value = found.value
    if not np.isfinite(value).all():
        yield "The answer is not finite. Change the values, or add `require`."
        return
    if found.borderline or (thorough and not _is_stable(paper, step, setting)):
        yield (
            "The answer is unstable: rounding in the last digit of an input, or the order of a "
            "tie, changes it. Change the values."
        )
    if value.any() and near(step, np.zeros(value.shape), value):
        yield f"0 passes for an answer that is not 0. {_TIGHTEN}"
        return
    wrong = [(each.line, setting.reference(each.answers[""]).value) for each in step.foreseen]
    for line, mistaken in wrong:
        if near(step, mistaken, value):
            yield (
                f"The mistake on line {line} passes as right. Correct it, ask for more "
                "digits, or change the values."
            )
    if not thorough:
        return
    for (first, a), (second, b) in combinations(wrong, 2):
        if a.shape == b.shape and (abs(a - b) <= allowance(step, a)).all():
            yield f"The mistakes on lines {first} and {second} give the same number. Remove one."
    at = Evaluator(setting.definitions, setting.sizes)
    mutator = Mutator(
        Model(setting.sizes, setting.definitions, setting.sizes),
        answer,
        paper.exercise.variables,
        (),
    )
    for rule in (rule for diagnosis, rule in RULES if diagnosis in _LIKELY):
        for tree, sentence in rule(mutator, mutator.root):
            mistaken = np.asarray(attempt(at, tree), float)
            if near(step, mistaken, value) and not np.allclose(mistaken, value, 1e-9, 1e-12):
                yield f'A likely mistake passes as right ("{sentence}"). {_TIGHTEN}'
                return


def _is_stable(paper: Paper, step: Step, setting: Setting) -> bool:
    """Whether a calculator's rounding of the inputs leaves the answer as it is."""
    answer = step.answers[""]
    if Model({}, setting.definitions).is_piecewise(answer):
        return True  # a tie is meant exactly
    nudged = dict(setting.definitions)
    for count, key in enumerate(key for key in paper.exercise.variables if key in nudged):
        given = setting.reference(nudged[key]).value
        nudged[key] = literal(given * (1 + (given % 1 != 0) * 5e-16 * (1 + count % 3)))
    before, after = (
        setting.reference(answer).value,
        Setting(nudged, setting.sizes).reference(answer).value,
    )
    return bool((abs(after - before) <= allowance(step, before) + 1e-9).all())

"""Number steps."""

import re
from typing import Any

import numpy as np

from grader.exercise.types import Step
from grader.exercise.values import SLOT
from grader.judge.entries import entries_of, fingerprint, name_wrong_entries, shape_mismatch
from grader.judge.follow import Carried, carry, routes
from grader.judge.paper import Paper
from grader.judge.result import RIGHT, StepResult
from grader.maths.numbers import number_readings
from grader.maths.printing import value_text
from grader.maths.spelling import respell
from grader.maths.tree import MathsError, Node

_UNITS = ("°|deg(?:rees?)?", "%|per ?cent")


def allowance(step: Step, value: Any) -> Any:
    """Half a unit of the last place asked for. Zero has no figures, so by figures it is exact."""
    size = abs(value)
    if step.margin is not None:
        half = step.margin * (size if step.relative else 1)
    elif step.decimals is not None:
        half = 0.5 * 10.0**-step.decimals
    else:
        with np.errstate(all="ignore"):
            half = 0.5 * 10.0 ** (np.floor(np.log10(size) + 1e-12) + 1 - (step.figures or 3))
    return half * (1 + 1e-9) + size * 1e-14


def near(step: Step, got: Any, value: Any) -> bool:
    with np.errstate(all="ignore"):
        fits = got.shape == np.shape(value) and np.isfinite(value).all()
        return bool(fits and (abs(got - value) <= allowance(step, value)).all())


def judge(paper: Paper, step: Step, text: str) -> StepResult:
    expected = paper.setting(step).reference(step.answers[""])

    def assess(got: Any) -> tuple[StepResult, list[Carried]]:
        if got.shape != expected.value.shape:
            return StepResult(status="wrong"), []
        if near(step, got, np.clip(got, expected.low, expected.high)):
            return StepResult(status="correct"), []
        used = next(routes(paper, step, lambda value: near(step, got, value)), [])
        names = " and ".join(each.step for each in used if not each.accepted)
        # A wrong value that wipes out the later answer leaves no work to credit.
        if not used or any(each.dodge for each in used) or (names and not got.any()):
            return StepResult(status="wrong"), used
        if not names:
            return StepResult(status="correct"), used
        feedback = f"Right, given your {names}. Mend that, then work this out again."
        return StepResult(status="followed", feedback=feedback), used

    typed = number_readings(_without_unit(text, step.unit), expected.value.shape)
    got, *others = (
        _in_order_of(each, expected.value) if step.any_order else each for each in typed
    )
    result, used = assess(got)
    for other in others:
        if assess(other)[0].status != result.status:
            raise MathsError(
                f"This can be read two ways: as {value_text(got)} or as {value_text(other)}. "
                "Use a point for decimals, and no comma for thousands."
            )
    if result.status not in RIGHT:
        result = _explain(paper, step, got, expected.value, dodged=bool(used))
        result.fingerprint = fingerprint(got)
    if got.shape == expected.value.shape:
        as_good_as_zero = (abs(got) <= abs(expected.value).max() / 500).all()
        is_dodge = as_good_as_zero or any(each.dodge for each in used)
        carry(paper, step, got, accepted=result.status == "correct", is_dodge=is_dodge)
    result.read_as = text if _is_plain(text) else value_text(typed[0], 7 if "/" in text else 12)
    return result


def _without_unit(text: str, unit: str) -> str:
    if not unit:
        return text
    unit, text = (re.sub(r"\^\{(-?\d)\}", r"^\1", respell(each)) for each in (unit, text))
    spelt = next((each for each in _UNITS if re.fullmatch(each, unit)), re.escape(unit))
    gap = " " if unit[0].isdigit() else " ?"  # 21/s is not 2 in the unit 1/s
    return re.sub(rf"(?<=[\d.\])}}]){gap}(?:{spelt})(?=[\s,;\])]|\.?$)", "", text)


def _in_order_of(got: Any, value: Any) -> Any:
    """The student's entries, each in the place of the reference that it is nearest."""
    if got.ndim != 1 or got.shape != value.shape:
        return got
    placed, gaps = np.empty_like(got), abs(got[:, None] - value)
    for _ in got:
        typed, place = divmod(int(gaps.argmin()), len(got))
        placed[place] = got[typed]
        gaps[typed], gaps[:, place] = np.inf, np.inf
    return placed


def _is_plain(text: str) -> bool:
    return text.removeprefix("-").replace(".", "", 1).isdecimal() and text.isascii()


def _explain(paper: Paper, step: Step, got: Any, value: Any, *, dodged: bool) -> StepResult:
    result = StepResult(status="wrong")
    if got.shape == value.shape:
        right = np.asarray(abs(got - value) <= allowance(step, value))
        # Zeros are too easy to guess to earn anything.
        result.score = float(right[value != 0].mean()) if value.any() and value.size > 1 else 0
        if result.score == 1:
            result.score = float(right[(value != 0) | ~right].mean())
        result.status = "partial" if result.score else "wrong"
        result.entries = entries_of(got, right) if got.size > 1 else None
        result.feedback = name_wrong_entries(right)
        if step.any_order:
            result.entries, result.feedback = None, f"{right.sum()} of the {right.size} are right."
    result.diagnosis, cause = _cause(paper, step, got, value, dodged=dodged)
    result.cause = cause or None
    if cause and result.entries and not any(map(any, result.entries.right)):
        result.entries, result.feedback = None, ""
    fallback = (
        "" if result.feedback else "This is not the right value. Check each step of your working."
    )
    result.feedback = f"{cause or fallback} {result.feedback}".strip()
    return result


def _cause(
    paper: Paper, step: Step, got: Any, value: Any, *, dodged: bool
) -> tuple[str | None, str]:
    from grader.judge.diagnose import first_fit, foreseen
    from grader.judge.mutants import Mutator
    from grader.maths.evaluate import Evaluator
    from grader.maths.model import Model

    setting, exercise = paper.setting(step), paper.exercise
    at = Evaluator(setting.definitions, setting.sizes)

    def fits(tree: Node) -> bool:
        return near(step, got, at(tree))

    if mutant := first_fit(foreseen(paper, step), fits):
        return mutant.diagnosis, mutant.feedback
    if dodged:
        return None, "This is worked from an earlier wrong answer. Mend that one first."
    if got.shape != value.shape and not near(step, got, value.T):
        return "shape", shape_mismatch(got.shape, value.shape)
    model = Model(setting.sizes, setting.definitions, setting.sizes)
    given = [*exercise.variables, *step.changed]
    printed = SLOT.findall(step.prompt if step.changed else exercise.intro + step.prompt)
    mutator = Mutator(model, step.answers[""], given, paper.shown_names, taken=printed)
    # Far down a model, a fit to a few numbers is more often chance than cause.
    reach = 10 if got.size < 3 else 20
    # Any model can be broken so that it gives zero.
    fitting = (
        each for each in mutator.mutants(reach) if got.any() and first_fit(iter([each]), fits)
    )
    if mutant := next(fitting, None):
        if got.size > 1 or mutant.tree is -mutator.root:
            return mutant.diagnosis, mutant.feedback
        # A miscount lands on some mutant's whole number by chance. And a number that many
        # different slips give says nothing about which was made.
        counts = 0 in (step.decimals, step.margin) or model.is_piecewise(mutator.root)
        if mutant.diagnosis in ("log-base", "scale") or not (
            counts or len({mutant.diagnosis, *(each.diagnosis for each in fitting)}) > 3
        ):
            return mutant.diagnosis, f"A likely cause: {mutant.feedback}"
    if got.ndim == 1 and near(step, np.sort(got), np.sort(value)):
        return "order", "The values are right, in another order."
    if not got.any() and step.decimals is None and step.margin is None:
        return (
            None,
            "It is not exactly 0. Significant figures start at the first digit that is not 0.",
        )
    if _is_rounding(step, got, value):
        return "rounding", (
            "This is close, but not to the precision asked for. Keep more digits while you work, "
            "and round only at the end."
        )
    return None, ""


def _is_rounding(step: Step, got: Any, value: Any) -> bool:
    """The right value to fewer places, or off by a unit or so in a place that is a small one."""
    error, half = abs(got - value), allowance(step, value)
    coarse = any((np.round(value, places) == got).all() for places in range(1, 12))
    slight = ((error <= half) | ((error <= 4 * half) & (error < 0.02 * abs(value)))).all()
    return bool(got.any() and (coarse or slight))

"""Causes that a function's values show by themselves. Each must hold on every failing case."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.judge.trial import Part, Trial

Cause = tuple[str, str]
LARGE = 30


def _wrong_values(part: Part) -> list[tuple[Any, Any]] | None:
    """The wrong entries and what they should be, unless some case has none to compare."""
    if not all(part.shaped[at] for at in part.failing):
        return None
    return [
        (part.got[at][~part.right(at)], part.expected(at)[~part.right(at)]) for at in part.failing
    ]


def overflow(trial: Trial, part: Part) -> Cause | None:
    def blew_up(at: int) -> bool:
        failure = trial.outcomes[at].failure
        if failure:
            kinds = ("OverflowError", "ZeroDivisionError", "FloatingPointError")
            return failure.kind in kinds or "domain error" in failure.message
        return part.shaped[at] and not np.isfinite(part.got[at]).all()

    def is_extreme(at: int) -> bool:
        values = [trial.points[at][key] for key in trial.step.arguments]
        return any(np.abs(each).max() > LARGE or np.size(each) > 100 for each in values)

    extreme = [at for at in part.failing if is_extreme(at)]
    if extreme == part.failing and len(extreme) < len(part.shaped) and any(map(blew_up, extreme)):
        return "overflow", (
            "It is right for moderate inputs, and overflows or underflows on extreme ones. "
            "Rearrange it so that no value on the way is huge or vanishing."
        )
    return None


def dtype(trial: Trial, part: Part) -> Cause | None:
    wrong = _wrong_values(part)
    if wrong and all(
        got.dtype.kind in "iub" and (abs(got - wanted) <= 1).all() and (wanted % 1).all()
        for got, wanted in wrong
    ):
        return "dtype", "The result is held in an integer array, which cuts off the fractions."
    if (
        wrong
        and all(np.allclose(got, wanted, 5e-3, 1e-5) for got, wanted in wrong)
        and any(got.any() for got, _ in wrong)
        and all(got is None or (got.astype(np.float32) == got).all() for got in part.got)
    ):
        return "dtype", "It loses precision in a narrow float type. Keep to float64."
    for key in trial.step.arguments:
        kinds = [np.asarray(point[key]).dtype.kind for point in trial.points]
        failed = {kinds[at] for at in part.failing}
        mostly = len(part.failing) > max(5, 0.6 * kinds.count(min(failed)))
        if len(failed) < len(set(kinds)) and mostly:
            held = "integers" if failed == {"i"} else "floats"
            return "dtype", f"It fails only when {key} holds {held}. Labels can come as either."
    return None


def rounded(trial: Trial, part: Part) -> Cause | None:
    wrong = _wrong_values(part)
    for places in range(1, 9):
        if wrong and all(np.allclose(got, wanted.round(places), 1e-12, 0) for got, wanted in wrong):
            found = any(got.any() for got, _ in wrong)
            return ("rounding", "It rounds its result. Return all the digits.") if found else None
    return None


def _pattern(part: Part, holds: Callable[[Any, Any], Any]) -> bool:
    wrong = _wrong_values(part)
    some_right = any(
        (part.right(at) & (part.expected(at) != 0)).any() for at in range(len(part.got))
    )
    return bool(wrong and some_right and all(holds(*pair).all() for pair in wrong))


def _some(part: Part, fault: str) -> str:
    if any(part.output.shapes):
        return f"Some entries {fault}. Every other one is right."
    return f"Some results {fault}. For other inputs it is right."


def left_at_zero(trial: Trial, part: Part) -> Cause | None:
    if _pattern(part, lambda got, wanted: got == 0):
        return "missing-term", _some(part, "are left at 0")
    return None


def flipped_entries(trial: Trial, part: Part) -> Cause | None:
    if _pattern(part, lambda got, wanted: np.isclose(got, -wanted, 1e-5, part.output.floor)):
        return "sign", _some(part, "have the opposite sign")
    return None


def shapes_clash(trial: Trial, part: Part) -> Cause | None:
    messages = [each.failure.message for each in trial.outcomes if each.failure]
    if messages and all("broadcast" in each for each in messages):
        return "broadcast", "Two arrays do not line up. Check their shapes, and keepdims."
    words = ("mismatch", "not aligned", "dimension", "shape")
    if messages and all(any(word in each for word in words) for each in messages):
        return "shape", "The shapes of two arrays do not fit. Check the order and the transposes."
    return None


Symptom = Callable[[Trial, Part], Cause | None]
# Tried before the mutants, which could fit these by accident, and after them.
BEFORE: list[Symptom] = [overflow, dtype, rounded]
AFTER: list[Symptom] = [left_at_zero, flipped_entries, shapes_clash]

"""Saying why a student's code did not load or did not return."""

from grader.errors import closest
from grader.exercise.types import Step
from grader.judge.result import StepResult
from grader.sandbox.wire import Failure, Loaded

MAX_NOTES = 5
_SYNTAX = ("SyntaxError", "IndentationError", "TabError")


def describe(failure: Failure, step: Step | None = None) -> str:
    limits = (f" ({step.seconds:g} s)", f" ({step.memory:g} MB)") if step else ("", "")
    headline = {
        "time": f"It ran out of time{limits[0]}. Is there a loop that never ends?",
        "memory": f"It ran out of memory{limits[1]}.",
        "size": "It returned far more data than the answer has.",
        "crash": "It ended the Python process.",
        "SystemExit": "It called exit().",
    }.get(failure.kind, f"{failure.kind[:60]}: {failure.message[:400]}".removesuffix(": "))
    lines = (
        f"{where[:200]}: {text[:200]}".removesuffix(": ") for where, text in failure.frames[:4]
    )
    return "\n".join([headline, *lines])


def load_notes(loaded: Loaded, steps: list[str]) -> list[str]:
    """Failures in statements that no step's own feedback reports."""
    return [
        f"A statement was skipped. {describe(failure)}"
        for failure, names in loaded.failures
        if not set(names) & {*steps, "*"}
    ][:MAX_NOTES]


def not_callable(step: Step, loaded: Loaded, source: str, steps: list[str]) -> StepResult | None:
    """Why the step's function cannot be called, if it cannot."""
    if step.id in loaded.places:
        return StepResult(status="unanswered") if step.id in loaded.stubs else None
    for failure, names in reversed(loaded.failures):
        in_broken_line = failure.kind in _SYNTAX and any(
            step.id in text for _, text in failure.frames
        )
        if step.id in names or "*" in names or in_broken_line:
            return StepResult(
                status="error", feedback=f"It did not load. {describe(failure, step)}"
            )
    if found := closest(step.id, loaded.places.keys() - set(steps)):
        feedback = f"There is no function {step.id}, but there is {found}. Did you mean {step.id}?"
        return StepResult(status="unanswered", feedback=feedback)
    if f"def {step.id}(" not in source:
        return StepResult(status="unanswered")
    broken = [failure for failure, _ in loaded.failures if failure.kind in _SYNTAX]
    feedback = f"It did not load. {describe(broken[0])}" if broken else (
        f"After your file has run, {step.id} is not a function. Define it at the left margin, and "
        "do not reuse its name for a variable."
    )  # fmt: skip
    return StepResult(status="error", feedback=feedback)

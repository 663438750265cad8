"""Function steps."""

from grader.exercise.types import Step
from grader.judge.failures import not_callable
from grader.judge.paper import Paper
from grader.judge.result import StepResult
from grader.judge.trial import Trial
from grader.sandbox.program import Callee
from grader.submission.code import Code


def judge(paper: Paper, step: Step, code: Code | None, callee: Callee) -> StepResult:
    source = code.text if code else ""
    steps = [each.id for each in paper.exercise.steps]
    result = not_callable(step, callee.loaded, source, steps) or _broken_rule(step, code)
    if not result and step.python:
        from grader.judge.checker import run_checker

        result = run_checker(paper, step, callee)
    result = result or _against_cases(paper, step, source, callee)
    result.where = callee.loaded.places.get(step.id, "")[:200] or None
    return result


def _broken_rule(step: Step, code: Code | None) -> StepResult | None:
    if not step.rules or not code:
        return None
    from grader.judge.rules import broken_rule

    feedback = broken_rule(step.rules, step.id, code)
    return StepResult(status="wrong", diagnosis="rule", feedback=feedback) if feedback else None


def changed_arguments(names: list[str]) -> StepResult:
    feedback = (
        f"The values are right, but it changes the caller's {' and '.join(names)}. Operators such "
        "as -= and *= work in place: make a new array instead."
    )
    return StepResult(status="partial", score=0.5, diagnosis="mutates-input", feedback=feedback)


def _against_cases(paper: Paper, step: Step, source: str, callee: Callee) -> StepResult:
    trial = Trial(step, paper.key.cases[step.id], callee)
    changed = {at for outcome in trial.outcomes for at in outcome.changed if not step.in_place}
    names = [name for at, name in enumerate(step.arguments) if at in changed]
    if trial.passed:
        return changed_arguments(names) if names else StepResult(status="correct")
    first = trial.outcomes[0].failure
    if first and first.kind == "NotImplementedError" and len(first.frames) < 2:
        feedback = "It still raises NotImplementedError. Remove that line when you have finished."
        return StepResult(status="unanswered", feedback=feedback)
    from grader.judge.explain import explain

    result = explain(paper, trial, source, callee)
    if names and result.score:
        result.score /= 2
        result.feedback += f" It also changes the caller's {' and '.join(names)}."
    return result

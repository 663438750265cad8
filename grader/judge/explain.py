"""Why a function is wrong: the cause for each output, and a small case that shows it."""

import re
from functools import partial
from typing import Any

import numpy as np

from grader.exercise.types import Step
from grader.exercise.values import match_sizes
from grader.judge import symptoms
from grader.judge.diagnose import attempt, constants_in, first_fit, foreseen
from grader.judge.entries import entries_of, fingerprint, name_wrong_entries
from grader.judge.example import call_text, curve, retried, simplest_failure
from grader.judge.failures import describe
from grader.judge.mutants import Mutator
from grader.judge.paper import Paper
from grader.judge.result import StepResult
from grader.judge.symptoms import Cause
from grader.judge.trial import Part, Trial, describe_value
from grader.key.cases import case_at
from grader.maths.evaluate import Evaluator
from grader.maths.reliable import reference
from grader.maths.tree import Node
from grader.sandbox.program import Callee

_FATAL = ("time", "memory", "crash", "size")


def explain(paper: Paper, trial: Trial, source: str, callee: Callee) -> StepResult:
    step, last = trial.step, trial.outcomes[trial.ran - 1].failure
    if last and last.kind in _FATAL:
        return StepResult(status="error", feedback=describe(last, step))
    share = sum(part.passed for part in trial.parts) / len(trial.parts)
    result = StepResult(
        status="error" if trial.raising else "partial" if share else "wrong", score=share
    )
    with np.errstate(all="ignore"):
        if cause := _earlier_function(paper, trial, source, callee):
            result.diagnosis, result.feedback = cause
            return result
        # The outputs have most of their mutants' parts in common.
        definitions = paper.model(step).definitions
        evaluators = [Evaluator(definitions, point) for point in trial.points]
        causes = {
            part.label: _cause(paper, trial, part, source, evaluators)
            for part in trial.parts
            if not part.passed
        }
    # State can look like any other mistake, so it is also tried when nearly every later call fails.
    suspect = not any(causes.values()) or len(trial.failing) > 0.7 * trial.ran
    if suspect and (cause := _stale_state(paper, trial, callee)):
        result.diagnosis, result.feedback = cause
        return result
    result.diagnosis, result.cause = next(filter(None, causes.values()), (None, None))
    result.fingerprint = fingerprint(*(g for p in trial.parts for g in p.got[:4] if g is not None))
    shown, case = simplest_failure(paper, trial, callee)
    outcome = shown.outcomes[case]
    result.call, result.printed = call_text(step, shown.points[case]), outcome.printed[:600] or None
    if outcome.failure:
        result.feedback = f"{result.cause or ''}\n{describe(outcome.failure, step)}".strip()
        result.fingerprint = fingerprint(list(outcome.failure.kind.encode()))
    elif shown.split(outcome.value) is None:
        result.diagnosis = "shape"
        result.feedback = (
            f"Return ({', '.join(step.answers)}). It returns {describe_value(outcome.value)}."
        )
    else:
        result.feedback = _about_parts(shown.parts, case, causes)
        wrong = next(part for part in shown.parts if case in part.failing)
        if wrong.shaped[case]:
            result.entries = entries_of(wrong.got[case], wrong.right(case), wrong.label)
        result.chart = curve(paper, step, callee, shown.points[case]) if paper.pictures else None
    return result


def _about_parts(parts: list[Part], case: int, causes: dict[str, Cause | None]) -> str:
    """What is right comes first. Outputs with the same fault share a sentence."""
    labels: dict[str, list[str]] = {"It is right.": []}
    for part in parts:
        text = _about(part, case, causes[part.label]) if part.label in causes else "It is right."
        cause = causes.get(part.label)
        same = (each for each in labels if cause and each.startswith(cause[1]))
        labels.setdefault(next(same, text), []).append(part.label)
    sentences = []
    for text, names in labels.items():
        subject = " and ".join(names)
        if subject and text.startswith("It is "):
            sentences.append(
                f"{subject} {'are' if names[1:] else 'is'}{text.removeprefix('It is')}"
            )
        elif names:
            sentences.append(f"in {subject}: {text[0].lower()}{text[1:]}" if subject else text)
    joined = " ".join(sentences).replace(" right. ", " right; ", bool(labels["It is right."]))
    return re.sub(r"(^|\. )in ", r"\1In ", joined)


def _about(part: Part, case: int, cause: Cause | None) -> str:
    got, right = part.got[case], part.right(case)
    if got is None:
        detail = f"It must be numbers, and is {describe_value(part.returned[case])}."
    elif not part.shaped[case]:
        detail = f"Here its shape is {got.shape}, and should be {part.output.shapes[case]}."
    elif not np.isfinite(got).all():
        detail = "Here it gives nan or inf."
    else:
        is_local = (right & (abs(part.expected(case)) > part.output.floor)).any()
        detail = name_wrong_entries(right) if is_local or not cause else ""
    return f"{cause[1] if cause else ''} {detail}".strip() or "It is not the right value."


def _cause(
    paper: Paper, trial: Trial, part: Part, source: str, evaluators: list[Evaluator]
) -> Cause | None:
    step, model = trial.step, paper.model(trial.step)
    given = [*paper.exercise.variables, *step.arguments]
    mutator = Mutator(
        model, step.answers[part.label], given, paper.shown_names, constants_in(source)
    )
    # A wrong case comes first, to rule out most mutants at once. nan and inf say nothing.
    usable = [at for at, got in enumerate(part.got) if got is not None and np.isfinite(got).all()]
    telling = [at for at in usable if at in part.failing]
    order = [*telling[1:2], *trial.raising[:1], *usable, *trial.raising[1:]]

    def reproduces(tree: Node, at: int, in_floats: bool) -> bool | None:
        """None where the mutant has no finite value, as at a 0/0 that the student cancelled."""
        value, got = attempt(evaluators[at], tree), part.got[at]
        if got is None or value is None or np.shape(value) != got.shape:
            return got is None and value is None
        if not np.isfinite(value).all():
            return None
        if not _close(got, value, part) and at != order[0] and not in_floats:
            value = reference(tree, model.definitions, trial.points[at], 1e-12).value
        return _close(got, value, part) if np.isfinite(value).all() else None

    def fits(tree: Node, *, in_floats: bool = False) -> bool:
        silent: set[int] = set()
        for at in order:
            verdict = reproduces(tree, at, in_floats)
            silent |= {at} if verdict is None else set()
            if verdict is False or len(silent) > len(usable) / 3:
                return False
        return not silent.issuperset(telling)

    if mutant := first_fit(foreseen(paper, step, part.label), fits):
        return mutant.diagnosis, mutant.feedback
    if _is_another_output(trial, part):
        return (
            "wrong-variable",
            f"The outputs are in the wrong order. Return ({', '.join(step.answers)}).",
        )
    misshapen = [at for at in part.failing if part.got[at] is not None and not part.shaped[at]]
    if misshapen:
        mutant = first_fit(mutator.mutants(), fits)
        if mutant and (mutant.diagnosis == "transposed" or trial.raising):
            return mutant.diagnosis, mutant.feedback
        sometimes = " at some sizes" * any(part.shaped)
        return (
            "shape",
            f"It is the wrong shape{sometimes}. {mutant.feedback if mutant else ''}".strip(),
        )
    if all(got is not None and not got.any() for got in part.got):
        # Any model can be broken so that it gives zero. Only an integer array says more.
        return symptoms.dtype(trial, part) if any(part.output.shapes) else None
    found = next(filter(None, (symptom(trial, part) for symptom in symptoms.BEFORE)), None)
    # A mutant that equals the answer would fit too, and name a slip that was not made.
    if not found and telling and fits(step.answers[part.label], in_floats=True):
        return "rounding", (
            "The formula is right, and in floats it loses too many digits here. Rearrange it so "
            "that nearly equal values are not subtracted."
        )
    if not found and telling and (mutant := first_fit(mutator.mutants(), fits)):
        return mutant.diagnosis, mutant.feedback
    return found or next(filter(None, (symptom(trial, part) for symptom in symptoms.AFTER)), None)


def _is_another_output(trial: Trial, part: Part) -> bool:
    others = (each for each in trial.parts if each is not part)
    return any(Part(each.label, each.output, part.returned).passed for each in others)


def _close(got: Any, value: Any, part: Part) -> bool:
    size = abs(value)
    return bool(
        (abs(got - value) <= 2e-6 * size + part.output.floor + 1e-9 * np.max(size, initial=0)).all()
    )


def _earlier_function(paper: Paper, trial: Trial, source: str, callee: Callee) -> Cause | None:
    """Run it again with the right version of each wrong function that it may call."""
    borrowed = {
        step.id: partial(_reference_call, paper, step)
        for step in paper.exercise.steps
        if step.id in paper.key.cases
        and step.id in paper.results
        and step.id in callee.loaded.places
        and paper.results[step.id].status != "correct"
        and len(re.findall(rf"\b{step.id}\b", source)) > 1
    }
    if not borrowed:
        return None
    called: list[str] = []

    def noting(step: str, *arguments: Any) -> Any:
        called.append(step)
        return borrowed[step](*arguments)

    passed = Trial(
        trial.step, trial.cases, callee, {s: partial(noting, s) for s in borrowed}
    ).passed
    callee.stop()  # this child has now seen reference values
    if not passed or not called:
        return None
    names = " and ".join(dict.fromkeys(called))
    return "earlier-function", f"This fails only because it calls your {names}. Mend that first."


def _reference_call(paper: Paper, step: Step, *arguments: Any) -> Any:
    exercise = paper.exercise
    point = {
        key: np.asarray(each, float) for key, each in zip(step.arguments, arguments, strict=True)
    }
    sizes: dict[str, int] = {}
    for key, value in point.items():
        if key in exercise.variables and (declared := exercise.variables[key].shape):
            match_sizes(key, declared, value.shape, sizes, strict=False)
    values = [
        reference(tree, exercise.definitions, sizes | point, 1e-12).value
        for tree in step.answers.values()
    ]
    values = [each if each.ndim else each.item() for each in values]
    return values[0] if "" in step.answers else values


def _stale_state(paper: Paper, trial: Trial, callee: Callee) -> Cause | None:
    """If the first failing case passes when it is the first call, earlier calls are the cause."""
    first = trial.failing[0]
    case = case_at(paper.exercise, trial.step, trial.points[first]) if first else None
    if not case:
        return None
    callee.stop()
    if not retried(paper, trial, [case], callee).passed:
        return None
    return "stale-state", (
        "It is right on its first call and wrong later, so something is kept between calls: "
        "a global variable, or a default argument that is changed."
    )

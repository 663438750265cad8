"""What a student is shown of a wrong function: a small call that fails, and its curve."""

from typing import Any

import numpy as np

from grader.exercise.types import Step
from grader.judge.paper import Paper
from grader.judge.trial import Trial, as_array, limits_of
from grader.key.cases import Case, Point, assemble
from grader.key.charts import Chart, series
from grader.key.shrink import simpler_cases
from grader.maths.evaluate import Evaluator
from grader.maths.tree import MathsError
from grader.packing import pack
from grader.sandbox.program import Callee
from grader.sandbox.wire import Run

SIMPLE_ENTRIES, MAX_SHOWN_ENTRIES = 16, 100
CURVE_POINTS = 61


def _is_simple(paper: Paper, point: Point) -> bool:
    drawn = [np.ravel(point[key]) for key in paper.exercise.variables if key in point]
    entries = np.concatenate([[0], *drawn])
    return len(entries) <= SIMPLE_ENTRIES and all(float(f"{x:.2g}") == x for x in entries)


def retried(paper: Paper, trial: Trial, cases: list[Case], callee: Callee) -> Trial:
    """The same function on other cases, marked as strictly."""
    return Trial(trial.step, assemble(paper.exercise, trial.step, cases, trial.cases), callee)


def simplest_failure(paper: Paper, trial: Trial, callee: Callee) -> tuple[Trial, int]:
    """A trial and the case in it to show. An exception is shown before a wrong value."""
    case = (trial.raising or trial.failing)[0]
    if not _is_simple(paper, trial.points[case]):
        simpler = list(simpler_cases(paper.exercise, trial.step, trial.points[case]))
        if simpler:
            again = retried(paper, trial, simpler, callee)
            if failing := again.raising if trial.raising else again.failing:
                return again, failing[0]
    return trial, case


def _python(value: Any) -> str:
    if isinstance(value, np.ndarray):
        if value.size > MAX_SHOWN_ENTRIES:
            return f"<an array of shape {value.shape}, from {value.min():g} to {value.max():g}>"
        return f"np.array({_python(value.tolist())})"
    if isinstance(value, list):
        return f"[{', '.join(map(_python, value))}]"
    if not isinstance(value, float):
        return repr(value)
    # A drawn value is exact in 12 digits. A computed one is near enough in 6.
    return repr((value if float(f"{value:.12g}") == value else float(f"{value:.6g}")) + 0)


def call_text(step: Step, point: Point) -> str:
    return f"{step.id}({', '.join(_python(point[key]) for key in step.arguments)})"


def curve(paper: Paper, step: Step, callee: Callee, point: Point) -> Chart | None:
    """For a function of one variable, if the difference can be seen."""
    variable = paper.exercise.variables.get(step.arguments[0]) if len(step.arguments) == 1 else None
    answer, model = step.answers.get(""), paper.model(step)
    if not (variable and variable.range and answer and model.is_entrywise(answer)):
        return None
    key = step.arguments[0]
    if variable.integer or len(variable.shape or ()) > 1:
        return None
    low, high = map(Evaluator({}, point), variable.range)
    reach = float(np.clip(1.5 * np.abs(point[key]).max(), 6, 20))
    if low >= reach or high <= -reach:
        reach = max(-low, high)
    xs = np.linspace(max(low, -reach), min(high, reach), CURVE_POINTS)
    calls = [[xs]] if np.ndim(point[key]) else [[float(x)] for x in xs]
    outcomes = callee.run(Run(step.id, pack(calls), limits_of(step)))
    got = as_array([outcome.value for outcome in outcomes])
    try:
        wanted = Evaluator(model.definitions, point | {key: xs})(answer)
        lines = [series("expected", xs, wanted), series("yours", xs, np.ravel(got))]
    except MathsError:
        return None
    visible = np.nanmax(abs(np.ravel(got) - wanted), initial=0) > np.ptp(lines[0].y or 0) / 30
    return Chart("", key, "", lines) if visible else None

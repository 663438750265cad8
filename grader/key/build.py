"""Making a key from an exercise's file. This is the slow path: the result is cached."""

from pathlib import Path

from grader.exercise.course import Course
from grader.exercise.load import load_exercise
from grader.exercise.problems import Problems
from grader.key.cases import build_cases, sample_points
from grader.key.plots import plot_data
from grader.key.samples import Samples
from grader.key.types import Key
from grader.key.variant import variant_for
from grader.maths.tree import MathsError
from grader.packing import pack


def build_key(course: Course, path: Path, data: bytes) -> Key:
    problems = Problems(path)
    exercise = load_exercise(data, course.settings, problems)
    formulas = [step for step in exercise.steps if step.kind in ("formula", "derivation")]
    key = Key(exercise, "", pack(sample_points(exercise) if formulas else []), {})
    for step in exercise.steps:
        try:
            if step.kind == "function" and step.answers:
                seed = exercise.private_seed if step.hidden else ""
                key.cases[step.id] = build_cases(exercise, step, seed)
            elif step in formulas and step.answers:
                Samples(key, step).require_defined()
        except MathsError as error:
            problems.add(step.line, f"Step {step.id}: {error}")
    for at, plot in enumerate(exercise.plots):
        try:
            plot_data(exercise, plot, {})
        except MathsError as error:
            problems.add(("plots", at), f"This plot cannot be drawn: {error}")
    try:
        variant_for(exercise, "anyone")
    except MathsError as error:
        problems.add(("require",), str(error))
    problems.raise_any()
    return key

"""A YAML file into an Exercise, or into all of its problems at once."""

from pathlib import Path

import numpy as np

from grader.exercise.declarations import Declarations
from grader.exercise.document import read_document
from grader.exercise.problems import Place, Problems
from grader.exercise.schema import CourseKeys, ExerciseKeys, PlotKeys
from grader.exercise.secrets import step_texts
from grader.exercise.steps import read_step
from grader.exercise.types import Exercise, Plot, Step
from grader.exercise.values import SLOT, setting
from grader.maths.evaluate import Evaluator
from grader.maths.operations import OPERATIONS
from grader.maths.tree import MathsError, Node, name, walk


def load_exercise(data: bytes, course: CourseKeys, problems: Problems) -> Exercise:
    keys = read_document(data, ExerciseKeys, problems)
    declared = Declarations(keys, problems)
    model = declared.model
    steps = [
        read_step(step, ("steps", at), declared, course.defaults)
        for at, step in enumerate(keys.steps)
    ]
    exercise = Exercise(
        name=problems.path.stem,
        path=str(problems.path),
        title=keys.title,
        intro=keys.intro,
        sizes=keys.sizes,
        indices=keys.indices,
        variables=declared.variables,
        definitions=model.definitions,
        written=declared.written,
        slopes=model.slopes,
        probe=model.probe,
        require=declared.trees(keys.require, ("require",), model) or [],
        steps=steps,
        plots=[_plot(plot, ("plots", at), declared) for at, plot in enumerate(keys.plots)],
        packages=sorted({*keys.packages, *course.defaults.packages}),
        files=keys.files,
        followed=course.defaults.followed,
        seed=course.seed,
        private_seed=course.private_seed,
    )
    _check_listing(exercise, problems)
    _check_values(exercise, declared)
    problems.raise_any()
    if any(step.kind == "derivation" for step in steps):
        _derive_slopes(exercise, declared)
    return exercise


def _plot(keys: PlotKeys, place: Place, declared: Declarations) -> Plot:
    def trees(section: str, texts: dict[str, str]) -> dict[str, Node]:
        found = {key: declared.read(text, (*place, section, key)) for key, text in texts.items()}
        return {key: each.tree for key, each in found.items() if each}

    if keys.boundary and not keys.y:
        declared.problems.add(place, "A boundary needs both x and y. Add `y:`.")
    for axis in (keys.x, keys.y) if keys.boundary else (keys.x,) * bool(keys.curves):
        declared.is_known(axis or keys.x, place)
    boundary = trees("boundary", {"": keys.boundary} if keys.boundary else {}).get("")
    return Plot(keys, trees("curves", keys.curves), boundary, trees("points", keys.points))


def _check_listing(exercise: Exercise, problems: Problems) -> None:
    if not exercise.steps and ("steps", 0) not in problems.lines:
        problems.add(("steps",), "There are no steps. Add one.")
    seen = set()
    for step in exercise.steps:
        if step.id in seen:
            problems.add(step.line, f"Two steps have the id {step.id}. Rename one.")
        seen.add(step.id)
    for file in exercise.files:
        if Path(file).name != file or not (problems.path.parent / file).is_file():
            problems.add(("files",), f"{file} is not a file beside the exercise. Put it there.")


def _check_values(exercise: Exercise, declared: Declarations) -> None:
    """Whatever a prompt shows or a number step asks for must have a finite value."""

    def check(trees: list[Node], changes: dict[str, Node], place: Place, what: str) -> None:
        try:
            values = setting(exercise, {}, changes)
            if not all(np.isfinite(values.reference(tree).value).all() for tree in trees):
                raise MathsError("It is not a finite number at these values. Change them.")
        except MathsError as error:
            fix = " Give it a `value`, or set it in `with`." * str(error).endswith("value here.")
            declared.problems.add(place, f"{what}: {error}{fix}")

    def check_slots(texts: list[str], changes: dict[str, Node], place: Place) -> None:
        for slot in {slot for text in texts for slot in SLOT.findall(text)}:
            if declared.is_known(slot, place):
                check([name(slot)], changes, place, f"{{{{{slot}}}}} cannot be shown")

    before = len(declared.problems.found)
    check(exercise.require, {}, ("variables",), "The values cannot be used")
    if len(declared.problems.found) > before:
        return
    check_slots([exercise.title, exercise.intro], {}, ("intro",))
    for at, step in enumerate(exercise.steps):
        check_slots(step_texts(step), step.changed, ("steps", at))
        if step.kind == "number" and len(step.changed) == len(step.changes):
            wrong = [tree for each in step.foreseen for tree in each.answers.values()]
            trees = [*step.answers.values(), *wrong]
            before = len(declared.problems.found)
            check(trees, step.changed, ("steps", at), f"Step {step.id} has no number")
            if (
                step.answers
                and len(declared.problems.found) == before
                and _beyond_floats(exercise, step)
            ):
                declared.problems.add(
                    ("steps", at),
                    f"Step {step.id} asks for more than a 64-bit float holds. Ask for its log, or "
                    "give it a wider `tolerance`.",
                )


def _beyond_floats(exercise: Exercise, step: Step) -> bool:
    """Whether a wrong number would pass: 0 for 1e-400, or a neighbour of 2^60."""
    values, answer = setting(exercise, {}, step.changed), step.answers[""]
    value = values.reference(answer).value
    if step.margin == 0 or step.decimals is not None:
        return bool((abs(value) > 1e13).any())
    if value.all() or (step.margin and not step.relative):
        return False
    try:
        with np.errstate(all="ignore", under="raise"):
            Evaluator(values.definitions, values.sizes).value(answer)
    except FloatingPointError:
        return True
    return False


def _derive_slopes(exercise: Exercise, declared: Declarations) -> None:
    """A derivation's early lines may differentiate anything in the model, without sympy."""
    for tree in exercise.definitions.values():
        for part in walk(tree):
            if part.op in OPERATIONS and OPERATIONS[part.op].kind == "smooth":
                for position in range(len(part.args)):
                    declared.model.slope(part, position)

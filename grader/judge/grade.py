"""The one grading function. Every interface calls it."""

import contextlib
from collections.abc import Callable, Collection
from importlib import import_module
from pathlib import Path

from grader import __version__
from grader.exercise.types import Step
from grader.judge.paper import Paper, variant_seen
from grader.judge.result import FOR_STAFF, Result, Status, StepResult, tidy, total
from grader.key.types import Key
from grader.key.variant import Variant, student_id
from grader.maths.tree import MathsError
from grader.sandbox.launch import Launcher
from grader.sandbox.program import Callee, Program
from grader.sandbox.wire import Limits, Load
from grader.submission.code import Code
from grader.submission.find import Obstacle, Submission
from grader.submission.sheet import Sheet, variant_line

# The module whose `judge(paper, step, text)` marks each written kind. They load only when used.
WRITTEN = {"number": "number", "formula": "formula", "derivation": "formula", "choice": "choice"}


def grade(
    key: Key,
    submission: Submission,
    launcher: Launcher | None,
    *,
    student: str | None = None,
    variant: Variant | None = None,
    only: Collection[str] = (),
    live: Callee | None = None,
    pictures: bool = False,
) -> Result:
    """With `student`, the sheet must be theirs. `variant` sets the numbers whatever it says."""
    exercise, sheet = key.exercise, submission.sheet
    if variant is None:
        variant, sheet = _own_variant(key, sheet, student)
    paper = Paper(key, variant, pictures=pictures)
    notes = [f"{submission.sheet_file}, {note}" for note in getattr(sheet, "notes", ())]
    notes += submission.notes
    steps = [step for step in exercise.steps if not only or step.id in only]
    # Earlier numbers are marked too, since their values are carried.
    written = [
        s for s in exercise.steps if s.kind != "function" and (s in steps or s.kind == "number")
    ]
    level = None
    # Hidden steps get a child of their own, so their cases cannot be printed elsewhere.
    for hidden, meanwhile in ((False, written), (True, [])):
        functions = [step for step in steps if step.kind == "function" and step.hidden == hidden]
        program = _program(key, submission.code, functions, launcher)
        with contextlib.ExitStack() as stack:
            if program:
                stack.callback(program.stop)
                program.begin()
            for step in meanwhile:
                _record(paper, step, _written, sheet, submission.sheet_file)
            for step in functions:
                _record(paper, step, _function, submission.code, live or program)
        if program and program.level:
            from grader.judge.failures import load_notes

            level = program.level
            notes += (
                [] if hidden else load_notes(program.loaded, [step.id for step in exercise.steps])
            )
    results = [paper.results[step.id] for step in steps]
    return Result(
        exercise=exercise.name,
        title=paper.filled(exercise.title),
        exercise_hash=key.hash,
        grader_version=__version__,
        student=student or variant.student,
        variant=variant.code,
        score=total(results),
        max_score=tidy(sum(step.points for step in steps)),
        steps=results,
        notes=notes,
        confinement=level,
    )


def _own_variant(
    key: Key, sheet: Sheet | Obstacle | None, student: str | None
) -> tuple[Variant, Sheet | Obstacle | None]:
    variant = variant_seen(key.exercise, sheet, student)
    if variant.student is None or not isinstance(sheet, Sheet):
        return variant, sheet
    if sheet.student is None:
        problem = "The sheet does not say which variant it answers."
    elif student_id(sheet.student) != variant.student:
        problem = f"The sheet was made for {sheet.student[:60]}, not for {variant.student}."
    elif sheet.variant != variant.code:
        problem = "The exercise's numbers have changed since the sheet was made."
    else:
        return variant, sheet
    line = variant_line(variant.code or "", variant.student or "")
    advice = f"Staff will look at it. A sheet for this student's numbers has the line `{line}`."
    answers = {
        step: answer._replace(problem=f"{problem} {advice}", for_staff=True)
        for step, answer in sheet.answers.items()
    }
    return variant, sheet._replace(answers=answers)


def _record(paper: Paper, step: Step, judge: Callable[..., StepResult], *work: object) -> None:
    try:
        result = judge(paper, step, *work)
    except Exception as error:
        feedback = (
            f"The grader failed here, and this is not your fault: {type(error).__name__}: {error}"
        )
        result = StepResult(status="failed", feedback=feedback)
    share = {"correct": 1, "followed": paper.exercise.followed}.get(result.status, result.score)
    result.score = (
        None if result.status in ("failed", "pending") else tidy((share or 0) * step.points)
    )
    result.id, result.max_score, result.hidden = step.id, tidy(step.points), step.hidden
    result.cause = (result.cause or result.feedback) if result.diagnosis else None
    if result.status == "correct" and step.explanation:
        result.explanation = paper.filled(step.explanation, step)
    paper.results[step.id] = result


def _blocked(obstacle: Obstacle, status: Status) -> StepResult:
    return StepResult(status="pending" if obstacle.for_staff else status, feedback=obstacle.message)


def _written(paper: Paper, step: Step, sheet: Sheet | Obstacle | None, file: str) -> StepResult:
    if isinstance(sheet, Obstacle):
        return _blocked(sheet, "unreadable")
    answer = sheet.answers.get(step.id) if sheet else None
    if not answer or not answer.text:
        result = StepResult(
            status="unanswered", feedback=sheet.misspelt.get(step.id, "") if sheet else ""
        )
    elif answer.for_staff:
        result = StepResult(status="pending", feedback=answer.problem, read_as=answer.text)
    elif answer.problem:
        result = StepResult(status="unreadable", feedback=answer.problem)
    elif not step.is_marked_here:
        result = StepResult(status="pending", feedback=FOR_STAFF, read_as=answer.text)
    else:
        try:
            result = import_module(f"grader.judge.{WRITTEN[step.kind]}").judge(
                paper, step, answer.text
            )
        except MathsError as error:
            result = StepResult(status="unreadable", feedback=str(error))
    if step.hidden and not step.is_marked_here:
        result.status = "pending"
    result.where = f"{file}:{answer.line}" if answer and file else None
    return result


def _program(
    key: Key, code: Code | Obstacle | None, steps: list[Step], launcher: Launcher | None
) -> Program | None:
    if not steps or not launcher or not isinstance(code, Code):
        return None
    exercise = key.exercise
    given = {file: Path(exercise.path).with_name(file).read_bytes() for file in exercise.files}
    limits = Limits(max(step.seconds or 0 for step in steps), steps[0].memory or 0)
    job = Load(exercise.name, code.cells, code.siblings | given, limits, [])
    return Program(launcher, job, exercise.packages)


def _function(
    paper: Paper, step: Step, code: Code | Obstacle | None, callee: Callee | None
) -> StepResult:
    if not step.is_marked_here:
        return StepResult(status="pending")
    if isinstance(code, Obstacle):
        return _blocked(code, "error")
    if not callee:
        return StepResult(status="unanswered")
    from grader.judge import function

    return function.judge(paper, step, code, callee)

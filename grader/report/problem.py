"""A problem as it is put to a student: the prompts, and what each answer must look like."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from grader.exercise.types import Step
from grader.judge.paper import Paper, useful_names
from grader.key.charts import Chart
from grader.key.plots import plot_data
from grader.maths.printing import printed, value_text
from grader.maths.tree import name


class Question(NamedTuple):
    """Its texts are Markdown."""

    id: str
    kind: str
    points: float
    prompt: str
    options: list[str]
    instruction: str
    signature: str


class Problem(NamedTuple):
    name: str
    title: str
    intro: str
    charts: list[Chart]
    questions: list[Question]


def problem_of(paper: Paper, *, charts: bool = True) -> Problem:
    exercise = paper.exercise
    return Problem(
        exercise.name,
        paper.filled(exercise.title),
        paper.filled(exercise.intro),
        [plot_data(exercise, plot, paper.variant.values) for plot in exercise.plots if charts],
        [question_of(paper, step) for step in exercise.steps],
    )


def question_of(paper: Paper, step: Step) -> Question:
    options = zip(ascii_lowercase, paper.variant.options(step), strict=False)
    arguments = "..." if step.python and not step.arguments else ", ".join(step.arguments)
    started = re.search(
        rf"^(?:def )?(?:class )?({step.id}\b.*):$", step.starter or "", re.MULTILINE
    )
    signature = started[1] if started else f"{step.id}({arguments})"
    return Question(
        step.id,
        step.kind,
        step.points,
        paper.filled(step.prompt, step),
        [f"({letter}) {paper.filled(option.text, step)}" for letter, option in options],
        _instruction(paper, step),
        signature if step.kind == "function" else "",
    )


def _instruction(paper: Paper, step: Step) -> str:
    if step.kind == "number":
        unit = f" In {step.unit}." * bool(step.unit)
        return _number(paper, step) + unit + " In any order." * step.any_order
    if step.kind == "function":
        return _function(paper, step)
    if step.kind == "choice":
        return (
            "Give the letters of all that are true." if step.select == "all" else "Give one letter."
        )
    if step.kind == "essay":
        return "Staff mark this. Indent each line after the first."
    names = ", ".join(useful_names(paper, step)) or "numbers"
    banned = (
        f" Do not use {', '.join(step.rules.banned)}." if step.rules and step.rules.banned else ""
    )
    if step.kind == "formula":
        return f"A formula in {names}.{banned}"
    return (
        "Two or more equal lines, each indented and starting with =. The last is in "
        f"{names}.{banned}"
    )


def _number(paper: Paper, step: Step) -> str:
    # A hidden step's shape is unknown in a handout, and both copies must read alike.
    rank = 0 if step.hidden else paper.setting(step).reference(step.answers[""]).value.ndim
    what = ["A number", "A vector in brackets,", "A matrix, with ; between its rows,"][min(rank, 2)]
    what = "A value" if step.hidden else what
    if step.margin is not None:
        return (
            f"{what} to within {step.tolerance}."
            if step.margin
            else f"{what.rstrip(',')}, exactly."
        )
    if step.decimals == 0:
        return f"{what.rstrip(',')}, to the nearest whole number."
    count, unit = (
        (step.decimals, "decimal place") if step.decimals else (step.figures, "significant figure")
    )
    return f"{what} to {count} {unit}{'s' * (count != 1)}."


def _shape_of(paper: Paper, step: Step, defined: str) -> list[str]:
    """The probe's sizes all differ, so a length there tells which size it is."""
    model = paper.model(step)
    declared = [length for each in paper.exercise.variables.values() for length in each.shape or ()]
    known = {
        int(model.probed(each)): printed(each)
        for each in [*declared, *map(name, sorted(model.sizes))]
    }
    lengths = [known.get(length) for length in model.shape(name(defined))]
    if not lengths or None in lengths:
        return []
    return [f"{defined} has shape ({', '.join(map(str, lengths))}{',' * (len(lengths) == 1)})."]


def _function(paper: Paper, step: Step) -> str:
    exercise, sentences = paper.exercise, []
    sizes: set[str] = set()
    for key in step.arguments:
        variable = exercise.variables.get(key)
        if not variable or variable.is_constant:
            sentences += [] if step.hidden else _shape_of(paper, step, key)
            continue
        lengths = [printed(length) for length in variable.shape or ()]
        what = f"an array of shape ({', '.join(lengths)}{',' * (len(lengths) == 1)})"
        what = (
            "an array of any shape" if variable.shape is None else what if lengths else "a number"
        )
        domain = "one-hot along its last axis"
        if variable.range:
            low, high = map(printed, variable.range)
            domain = f"from {low} to {high}"
        elif variable.choices:
            domain = " or ".join(", ".join(map(value_text, variable.choices)).rsplit(", ", 1))
        if variable.integer:
            what = what.replace("a number", "an integer").replace("an array", "an integer array")
        if variable.shape != []:
            domain = f"{what}, {'' if variable.one_hot else 'with entries '}{domain}"
        elif variable.range:
            domain = f"{what} {domain}"
        sentences.append(f"{key} is {domain}.")
        sizes = sizes.union(*(length.names for length in variable.shape or ()))
    sentences += [
        f"{size} is {low}." if low == high else f"{size} is from {low} to {high}."
        for size, (low, high) in exercise.sizes.items()
        if size in sizes
    ]
    if (
        step.condition
        and step.condition.names <= {*exercise.sizes, *step.arguments}
        and not step.hidden
    ):
        sentences.append(f"You may assume {step.when}.")
    if isinstance(step.answer, dict) and f"({', '.join(step.answer)})" not in step.prompt:
        sentences.append(f"Return ({', '.join(step.answer)}).")
    if rules := step.rules:
        sentences += ["Use no loops."] * (not rules.loops)
        sentences += [f"Do not use {', '.join(rules.banned)}."] * bool(rules.banned)
        sentences += [f"Import only {', '.join(rules.imports or ['nothing'])}."] * (
            rules.imports is not None
        )
    return " ".join(sentences)

"""`grade show --key`: the worked solution."""

from collections.abc import Collection
from string import ascii_lowercase
from typing import Any

import numpy as np
import sympy

from grader.authoring.derivatives import by_sympy, derivatives_in, points_of, symbols_like
from grader.exercise.types import Step
from grader.exercise.values import model_of
from grader.judge.paper import Paper
from grader.maths.evaluate import Evaluator
from grader.maths.model import Model
from grader.maths.printing import printed, value_text
from grader.maths.tree import MathsError, Node, name
from grader.report.problem import problem_of, question_of
from grader.report.prose import plain
from grader.report.screen import Screen
from grader.report.terminal import INDENT, draw_problem, draw_question

MAX_OPERATIONS = 150


def draw_worked(screen: Screen, paper: Paper, only: Collection[str]) -> None:
    exercise = paper.exercise
    draw_problem(screen, problem_of(paper)._replace(questions=[]))
    screen.line()
    for key, tree in exercise.written.items():
        screen.paragraph(f"{key} = {printed(tree)}", 2, "green")
    shown: set[Node] = set()
    for step in (each for each in exercise.steps if not only or each.id in only):
        screen.line()
        draw_question(screen, question_of(paper, step))
        for line in [*_answer(paper, step), *_derivations(paper, step, shown)]:
            screen.paragraph(line, INDENT, "green")
        screen.paragraph(plain(paper.filled(step.explanation, step)), INDENT)


def _answer(paper: Paper, step: Step) -> list[str]:
    if step.kind == "choice":
        options = zip(ascii_lowercase, paper.variant.options(step), strict=False)
        return [f"Answer: {', '.join(letter for letter, each in options if each.correct)}"]
    if not step.written:
        return [f"Checked by {step.python}." if step.python else "Marked elsewhere."]
    lines = [f"{part or 'Answer'}: {printed(tree)}" for part, tree in step.written.items()]
    if step.kind == "number":
        lines[0] += f" = {value_text(paper.setting(step).reference(step.answers['']).value, 10)}"
    return lines


def _derivations(paper: Paper, step: Step, shown: set[Node]) -> list[str]:
    exercise, lines = paper.exercise, []
    model = model_of(exercise, paper.variant.values)
    trees = list(step.written.values())
    reached = set().union(*map(Model({}, exercise.written).reached, trees))
    trees += [tree for key, tree in exercise.written.items() if key in reached]
    for derivative in derivatives_in(trees, model):
        if derivative in shown:
            continue
        shown.add(derivative)
        try:
            derived = by_sympy(model, derivative, points_of(exercise)[0])
        except MathsError:
            derived = None
        if not derived or sympy.count_ops(list(derived[0].flat)) > MAX_OPERATIONS * 4:
            lines.append(
                f"{printed(derivative)} is too large or too kinked for sympy to write out."
            )
            continue
        entries = np.frompyfunc(lambda each: _named(each, derived[2], model), 1, 1)(derived[0])  # noqa: B023
        small = ", at the smallest sizes" * bool(np.ndim(entries) or derivative.args[0].args)
        text = str(np.asarray(entries, dtype=object).tolist()).replace("**", "^")
        lines.append(f"sympy{small}: {printed(derivative)} = {text}")
    return lines


def _named(expression: Any, at: Evaluator, model: Model) -> Any:
    """Write it through the model's own names, where that makes it shorter."""
    best = expression
    for key in reversed([key for key in model.definitions if name(key) in at.known]):
        values = np.asarray(at.known[name(key)], dtype=object)
        for value, symbol in zip(
            values.flat, np.ravel(symbols_like(key, values.shape)), strict=True
        ):
            if value.args:
                expression = expression.subs(value, symbol)
                if model.definitions[key].op == "sigmoid":
                    expression = expression.subs(1 / value - 1, (1 - symbol) / symbol)
    if sympy.count_ops(expression) < MAX_OPERATIONS:
        best = min(best, expression, sympy.factor(expression), key=sympy.count_ops)
    return best

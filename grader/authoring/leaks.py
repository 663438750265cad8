"""Places where an exercise gives an answer away."""

import re
from collections.abc import Iterator

import numpy as np

from grader.exercise.secrets import secret_names
from grader.exercise.types import Step
from grader.judge import formula
from grader.judge.number import allowance
from grader.judge.paper import Paper
from grader.maths.reading import equalities
from grader.maths.tree import MathsError, Node, name
from grader.report.prose import MATHS


def in_text(paper: Paper, step: Step) -> Iterator[str]:
    texts = {"The prompt": step.prompt} | {
        f"Hint {n}": hint for n, hint in enumerate(step.hints, 1)
    }
    holds = {"number": _has_number, "formula": _has_formula, "choice": _has_option}.get(step.kind)
    for label, text in texts.items():
        if holds and step.is_marked_here and holds(paper, step, paper.filled(text, step)):
            yield f"{label} holds the answer. Reword it."


def _has_number(paper: Paper, step: Step, text: str) -> bool:
    setting = paper.setting(step)
    value = setting.reference(step.answers[""]).value.ravel()
    given = [
        key for key in (*paper.exercise.variables, *step.changed) if key in setting.definitions
    ]
    known = np.concatenate([[], *(setting.reference(name(key)).value.ravel() for key in given)])
    # One digit, or a value that is given anyway, turns up in text by chance.
    telling = [
        each for each in value if float(f"{each:.1g}") != round(each, 12) and each not in known
    ]
    written = np.array([float(each) for each in re.findall(r"\d+(?:\.\d+)?", text)])
    found = [(abs(written - abs(each)) <= allowance(step, each)).any() for each in telling]
    return bool(found) and all(found)


def _has_formula(paper: Paper, step: Step, text: str) -> bool:
    spans = [a or b for a, b in re.findall(MATHS, text, re.DOTALL)] + re.findall(r"`([^`]+)`", text)
    spans += re.findall(r"(?:\bis|\bget|[=:]) ([^.$`]+)", text)
    for span in spans:
        try:
            for side in equalities(span):
                # A lone name or digit is a mention, not an answer.
                if (
                    not re.fullmatch(r"[\w\\\u2063{}]*", side)
                    and formula.judge(paper, step, side).status == "correct"
                ):
                    return True
        except MathsError:
            continue
    return False


def _has_option(paper: Paper, step: Step, text: str) -> bool:
    # A very short option turns up in text by chance.
    named = [
        len(each.text) > 8 and paper.filled(each.text, step).lower().rstrip(".") in text.lower()
        for each in step.options
    ]
    return named == [each.correct for each in step.options]


def of_hidden_step(paper: Paper, step: Step) -> Iterator[str]:
    exercise = paper.exercise
    secret = secret_names(exercise)

    def resolved(tree: Node) -> Node:
        while tree.op == "name" and tree.text in exercise.definitions:
            tree = exercise.definitions[tree.text]
        return tree

    visible = {
        resolved(name(key)): f"the definition of {key}"
        for key in exercise.definitions
        if key not in secret
    }
    for other in (each for each in exercise.steps if not each.hidden):
        visible |= {
            resolved(tree): f"the answer to step {other.id}"
            for tree in other.answers.values()
            if resolved(tree) not in visible
        }
        if step.reads[:1] == other.reads[:1] != []:
            yield (
                f"Its checker shares {step.reads[0]} with step {other.id}, so a handout has "
                "it. Move it to a file of its own."
            )
    for tree in map(resolved, step.answers.values()):
        if tree in visible:
            yield (
                f"It is hidden, but a handout has {visible[tree]}, which gives it away. Hide "
                "the steps that use that too, or ask for something else."
            )

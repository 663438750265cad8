"""Formula and derivation steps. A formula is a derivation that may be one line long."""

import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from grader.exercise.types import Step
from grader.judge.entries import fingerprint, name_wrong_entries, shape_mismatch
from grader.judge.paper import Paper, allowed_names, useful_names
from grader.judge.result import StepResult
from grader.key.samples import Point, Samples, as_shape
from grader.maths.evaluate import Evaluator
from grader.maths.printing import value_text
from grader.maths.reading import MAX_LENGTH, Reading, ambiguity, equalities, is_label, readings
from grader.maths.scanner import FUNCTIONS
from grader.maths.spelling import respell
from grader.maths.tree import ONE, ZERO, LimitError, MathsError, Node, ShapeError, name, walk

MAX_LINES = 30
MAX_SHOWN_ENTRIES = 16
# Operations whose order does not matter, and the sign with which each argument comes in.
_JOINS: list[dict[str, tuple[int, ...]]] = [
    {"add": (1, 1), "sub": (1, -1), "neg": (-1,)},
    {"mul": (1, 1), "times": (1, 1)},
]


class Line(NamedTuple):
    reading: Reading
    # Where it differs from the answer. None if it is equal everywhere.
    difference: Point | None


def judge(paper: Paper, step: Step, text: str) -> StepResult:
    samples = Samples(paper.key, step, paper.model(step))
    sides = _sides(text, step)
    sound: list[Reading] = []
    for number, side in sides:
        label = f"Line {number}: " * (len(sides) > 1)
        try:
            line = _read(side, samples)
        except ShapeError as error:
            sizes = [each for each in useful_names(paper, step) if each in paper.exercise.sizes]
            tried = ", ".join(f"{each} = {samples.model.probe[each]}" for each in sizes)
            feedback = label + str(error) + f" That is with {tried}." * bool(tried)
            result = StepResult(status="wrong", diagnosis="shape", feedback=feedback)
        except MathsError as error:
            raise MathsError(label + str(error)) from None
        else:
            if line.difference is None:
                sound.append(line.reading)
                continue
            result = _explain(paper, step, samples, line, side)
            if label:
                lead = "the line above" if sound else "what is asked for, as every line must"
                result.feedback = f"Line {number} does not equal {lead}. {result.feedback}"
            extra = sorted(line.reading.written.names - {*allowed_names(paper, step)})
            if extra and (number, side) == sides[-1]:
                result.feedback += f" Also, the answer may not use {', '.join(extra)}."
        working = _working(sound, paper, step)
        if step.kind == "derivation" and working:
            result.status, result.score = "partial", working / len(sides) / 2
        return result
    result = StepResult(status="correct", read_as=" = ".join(each.echo for each in sound))
    if problem := _form_problem(paper, step, sound):
        result.status, result.diagnosis, result.feedback = "wrong", "form", problem
    return result


def _sides(text: str, step: Step) -> list[tuple[int, str]]:
    """Each expression in a chain of equalities, with the number of its line."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"A formula or derivation may have {MAX_LENGTH:,} characters.")
    lines: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        if lines and _runs_on(lines[-1], line, text, step):
            lines[-1] += f"\n{line}"
        else:
            lines.append(line)
    if (
        len(lines) > 1
        and is_label(respell(lines[0]).rstrip("= "))
        and "=" in lines[0] + lines[1][:1]
    ):
        del lines[0]
    split = [
        found
        for line in lines
        if (
            found := [
                side for side in equalities(line, with_working=step.kind == "derivation") if side
            ]
        )
    ]
    sides = [(number, side) for number, found in enumerate(split, 1) for side in found]
    if not sides:
        raise MathsError("There is no expression here.")
    if len(sides) > MAX_LINES:
        raise LimitError(f"A derivation may have {MAX_LINES} lines.")
    return sides if len(split) > 1 else list(enumerate(split[0], 1))


def _runs_on(above: str, line: str, text: str, step: Step) -> bool:
    """Whether a line continues the expression above it, and is not the next in the chain."""
    opened = len(re.findall(r"[(\[{]|\\begin\{\w*(?:matrix|cases|array)", above))
    if opened > len(re.findall(r"[)\]}]|\\end\{\w*(?:matrix|cases|array)", above)):
        return True
    if line.lstrip(" &").startswith("=") or above.rstrip().endswith("="):
        return False
    if step.kind == "formula" or above.rstrip().endswith(tuple("+-−*/·@")):
        return True
    return line.lstrip().startswith(tuple("+*/·@" + "-−" * ("=" in text)))


def _read(text: str, samples: Samples) -> Line:
    model = samples.model
    every = readings(text, model)
    shape = model.shape(samples.answer)
    every = [r for r in every if as_shape(model.probed(r.tree), shape) is not None] or every[:1]
    every = every if any(each.usual for each in every) else [r._replace(usual=True) for r in every]
    usual = [Line(r, samples.difference(r.tree)) for r in every if r.usual]
    if all(line.difference is None for line in usual):
        return usual[0]
    lines = usual + [Line(r, samples.difference(r.tree)) for r in every if not r.usual]
    # In the order read, so that the message does not show which reading is the right one.
    for line in lines[1:]:
        if (line.difference is None) != (lines[0].difference is None):
            raise MathsError(ambiguity(lines[0].reading.echo, line.reading.echo))
    return lines[0]


def _working(sound: list[Reading], paper: Paper, step: Step) -> int:
    """How many different lines do more than restate the question."""
    allowed = allowed_names(paper, step)

    def restates(line: Node) -> bool:
        if line.op == "diff":
            return line.args[0].op in ("name", "index", "subscript") or line is step.written[""]
        return line.op == "name" and line.text not in allowed

    return len({_unordered(each.written) for each in sound if not restates(each.written)})


def _unordered(tree: Node) -> object:
    """Equal for lines that differ only in the order of their terms and factors."""

    def gathered(
        part: Node, sign: int, joins: dict[str, tuple[int, ...]]
    ) -> list[tuple[int, object]]:
        if part is (ZERO if "add" in joins else ONE):
            return []
        if part.op not in joins:
            return [(sign, _unordered(part))]
        signed = zip(part.args, joins[part.op], strict=True)
        return [each for arg, own in signed for each in gathered(arg, sign * own, joins)]

    for joins in _JOINS:
        if tree.op in joins:
            parts = gathered(tree, 1, joins)
            alone = len(parts) == 1 and parts[0][0] == 1
            return parts[0][1] if alone else (min(joins), frozenset(Counter(parts).items()))
    return tree.op, tree.text, *map(_unordered, tree.args)


def _form_problem(paper: Paper, step: Step, sound: list[Reading]) -> str:
    last, allowed = sound[-1].written, allowed_names(paper, step)
    subject = "Every line is equal, but the last" if len(sound) > 1 else "This is equal, but it"
    if any(part.op in ("diff", "prime") for part in walk(last)):
        return f"{subject} still has a derivative in it. Work that out."
    used = {part.op for part in walk(last)}
    for banned in step.rules.banned if step.rules else ():
        spelt = (
            {f"a{banned}", f"{banned}imum"} if banned in ("max", "min") else {FUNCTIONS.get(banned)}
        )
        if spelt & used:
            return f"{subject} uses {banned}. Write that out."
    if extra := sorted(last.names - set(allowed)):
        listed = ", ".join(each for each in useful_names(paper, step))
        return f"{subject} uses {', '.join(extra)}. Write it using only {listed}."
    if step.kind == "derivation" and _working(sound, paper, step) < 2:
        return "The result is right. Now show how you get it, in at least two different lines."
    return ""


def _explain(paper: Paper, step: Step, samples: Samples, line: Line, text: str) -> StepResult:
    from grader.judge.diagnose import attempt, constants_in, diagnose, first_fit, foreseen
    from grader.judge.mutants import Mutator

    model, tree, point = samples.model, line.reading.tree, line.difference or {}
    result = StepResult(status="wrong", read_as=line.reading.echo)
    at = Evaluator(model.definitions, point)
    got, wanted = attempt(at, tree), at(samples.answer)
    everywhere = zip(range(6), samples.evaluators(tree, samples.answer), strict=False)
    seen = [(each, attempt(each, tree)) for _, each in everywhere]
    result.fingerprint = fingerprint(*(value for _, value in seen if value is not None))

    def fits(mutant: Node) -> bool:
        for each, value in seen:  # a quick look in float64 rules out nearly all
            own = attempt(each, mutant)
            if own is None or value is None:
                return False
            if np.shape(own) != np.shape(value):
                return False
            if (np.isfinite(value) & ~(abs(own - value) <= 1e-6 * (1e-3 + abs(value)))).any():
                return False
        return samples.difference(mutant, tree) is None and samples.difference(tree, mutant) is None

    shapes_fit = got is not None and as_shape(got, np.shape(wanted)) is not None
    swapped = np.ndim(got) == 2 and np.shape(got) == np.shape(wanted)[::-1]
    mutator = Mutator(
        model, samples.answer, paper.exercise.variables, paper.shown_names, constants_in(text)
    )
    with np.errstate(all="ignore"):
        if any(value is None or not np.isfinite(value).any() for _, value in seen[:1]):
            mutant = None
        elif shapes_fit or swapped:
            mutant = diagnose(paper, step, mutator, fits)
        else:
            mutant = first_fit(foreseen(paper, step), fits)
    if mutant:
        result.diagnosis, result.feedback = mutant.diagnosis, mutant.feedback
    elif shapes_fit and re.search(r"\d\.\d\d", text) and _is_nearly(seen, samples.answer):
        result.diagnosis = "rounding"
        result.feedback = "This is close. Write constants exactly, as in 1/3 or pi."
    elif not shapes_fit:
        result.diagnosis = "shape"
        result.feedback = "At some sizes, its shapes do not fit or a position is out of range."
        if got is not None:
            result.feedback = shape_mismatch(np.shape(got), np.shape(wanted))
    result.cause = result.feedback or None
    if shapes_fit:
        result.feedback = (
            f"{result.feedback} {_counterexample(paper, step, samples, line, at)}".strip()
        )
    return result


def _is_nearly(seen: list[tuple[Evaluator, Any]], answer: Node) -> bool:
    """Off by the same small share everywhere."""
    with np.errstate(all="ignore"):
        ratios = np.concatenate(
            [
                np.ravel(value) / np.ravel(at(answer))
                for at, value in seen
                if np.size(value) == np.size(at(answer)) and value is not None
            ]
            or [[1]]
        )
    return bool(1e-9 < abs(ratios[0] - 1) < 0.011 and np.ptp(ratios) < 1e-12)


def _counterexample(paper: Paper, step: Step, samples: Samples, line: Line, at: Evaluator) -> str:
    """Inputs only: the values there could be used to read the answer off."""
    from grader.maths.reliable import settled

    model, exercise, tree = samples.model, paper.exercise, line.reading.tree
    if step.using is None:
        reached = model.reached(tree) | model.reached(samples.answer)
        names = [key for key in at.point if key in reached]
    else:  # in the terms that the student was asked to use
        names = [
            key
            for key in useful_names(paper, step)
            if model.reached(name(key)) <= {*at.point, *model.definitions}
        ]
    if sum(np.size(at(name(key))) for key in names) > MAX_SHOWN_ENTRIES:
        names = [key for key in at.point if key in exercise.sizes or key in exercise.indices]
    values = [
        f"{key} = "
        f"{value_text(at(name(key)) + (key in exercise.indices), 12 if key in at.point else 4)}"
        for key in names
    ]
    counting = " (indices count from 1)" * bool(exercise.indices.keys() & set(names))
    got, wanted = (settled(each, model.definitions, at.point) for each in (tree, samples.answer))
    got = as_shape(got, wanted.shape)
    verb = "is undefined" if np.isnan(got).any() else "fails"
    where = (
        f"It {verb} at {', '.join(values)}{counting}." if names else "It is not the right value."
    )
    with np.errstate(all="ignore"):
        return f"{where} {name_wrong_entries(np.isclose(got, wanted, rtol=1e-13, atol=0))}"

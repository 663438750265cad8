"""Formula and derivation steps. A formula is a derivation that may be one line long."""

from typing import NamedTuple

from grader.exercise.types import Step
from grader.judge.chain import sides_of, unordered
from grader.judge.paper import Paper, allowed_names, useful_names
from grader.judge.result import StepResult
from grader.key.samples import Point, Samples, as_shape
from grader.maths.reading import Reading, ambiguity, readings
from grader.maths.scanner import FUNCTIONS
from grader.maths.tree import MathsError, Node, ShapeError, walk


class Line(NamedTuple):
    reading: Reading
    # Where it differs from the answer. None if it is equal everywhere.
    difference: Point | None


def judge(paper: Paper, step: Step, text: str) -> StepResult:
    samples = Samples(paper.key, step, paper.model(step))
    sides = sides_of(text, is_derivation=step.kind == "derivation")
    sound: list[Reading] = []
    for number, side in sides:
        label = f"Line {number}" if sides[1:] else ""
        try:
            line = _read(side, samples)
        except ShapeError as error:
            result = _misfit(paper, samples, f"{label}: {error}".lstrip(": "))
        except MathsError as error:
            raise MathsError(f"{label}: {error}".lstrip(": ")) from None
        else:
            if line.difference is None:
                sound.append(line.reading)
                continue
            from grader.judge.counterexample import explain

            result = explain(paper, samples, line.reading, line.difference, side)
            if label:
                lead = "the line above" if sound else "what is asked for, as every line must"
                result.feedback = f"{label} does not equal {lead}. {result.feedback}"
            extra = sorted(line.reading.written.names - {*allowed_names(paper, step)})
            if extra and (number, side) == sides[-1]:
                result.feedback += f" Also, the answer may not use {', '.join(extra)}."
        if step.kind == "derivation" and (working := _working(sound, paper, step)):
            result.status, result.score = "partial", working / len(sides) / 2
        return result
    result = StepResult(status="correct", read_as=" = ".join(each.echo for each in sound))
    if problem := _form_problem(paper, step, sound):
        result.status, result.diagnosis, result.feedback = "wrong", "form", problem
    return result


def _misfit(paper: Paper, samples: Samples, feedback: str) -> StepResult:
    sizes = [each for each in useful_names(paper, samples.step) if each in paper.exercise.sizes]
    if tried := ", ".join(f"{each} = {samples.model.probe[each]}" for each in sizes):
        feedback += f" That is with {tried}."
    return StepResult(status="wrong", diagnosis="shape", feedback=feedback)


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

    return len({unordered(each.written) for each in sound if not restates(each.written)})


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
        listed = ", ".join(useful_names(paper, step))
        return f"{subject} uses {', '.join(extra)}. Write it using only {listed}."
    if step.kind == "derivation" and _working(sound, paper, step) < 2:
        return "The result is right. Now show how you get it, in at least two different lines."
    return ""

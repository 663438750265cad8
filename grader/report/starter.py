"""The files that a student starts from."""

from grader.exercise.types import Step
from grader.judge.paper import Paper
from grader.report.problem import question_of
from grader.report.prose import inert, plain
from grader.report.screen import wrapped
from grader.submission.sheet import variant_line

WIDTH = 88


def _comment(text: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in wrapped(inert(plain(text)), WIDTH))


def _header(paper: Paper, advice: str) -> str:
    name = paper.exercise.name
    title = _comment(f"{name}: {paper.filled(paper.exercise.title)}")
    return f"{title}# {advice} Check with: grade {name}\n"


def sheet_text(paper: Paper) -> str:
    text = _header(paper, "Write each answer after its colon.")
    if paper.variant.code and paper.variant.student:
        text += variant_line(paper.variant.code, inert(paper.variant.student)) + "\n"
    if paper.exercise.intro:
        text += "#\n" + _comment(paper.filled(paper.exercise.intro))
    if paper.exercise.plots:
        text += f"#\n# See the plot with: grade show {paper.exercise.name}\n"
    return text + "".join(step_text(paper, s) for s in paper.exercise.steps if s.kind != "function")


def script_text(paper: Paper) -> str:
    stubs = (step_text(paper, step) for step in paper.exercise.steps if step.kind == "function")
    return _header(paper, "Complete each function.") + "import numpy as np\n" + "".join(stubs)


def step_text(paper: Paper, step: Step) -> str:
    question = question_of(paper, step)
    options = "".join(f"\n  {option}" for option in question.options)
    comment = _comment(question.prompt + options) + _comment(question.instruction) * bool(
        question.instruction
    )
    if step.kind != "function":
        return f"\n{comment}{step.id}:\n"
    stub = f"def {step.id}({', '.join(step.arguments)}):\n    raise NotImplementedError"
    return f"\n\n{comment}{paper.filled(step.starter or stub, step)}\n"

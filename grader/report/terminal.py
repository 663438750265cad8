"""Results and problems, drawn on a Screen."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from grader.judge.result import RIGHT, Entries, Result, StepResult
from grader.report.plot import draw_chart
from grader.report.prose import plain
from grader.report.screen import Screen

if TYPE_CHECKING:
    from grader.report.problem import Problem, Question

# The mark, its colour, and what to say when there is no feedback.
MARKS = {
    "correct": ("✓", "green", ""),
    "followed": ("↳", "green", "follows from an earlier answer"),
    "partial": ("◐", "yellow", "partly right"),
    "wrong": ("✗", "red", "not right"),
    "unreadable": ("?", "yellow", "cannot be read"),
    "error": ("✗", "red", "did not run"),
    "unanswered": ("·", "dim", "not answered yet"),
    "pending": ("…", "cyan", "marked elsewhere"),
    "failed": ("!", "magenta", "the grader failed"),
}
INDENT = 6


def score_text(score: float | None, most: float) -> str:
    return f"{'?' if score is None else format(round(score, 2), 'g')} / {most:g}"


def draw_result(screen: Screen, result: Result, explain: Collection[str] = ()) -> None:
    """`explain` names the right steps whose explanation is to be shown."""
    title = screen.styled(result.exercise, bold=True) + screen.styled(f"  {plain(result.title)}")
    screen.across(title, screen.styled(score_text(result.score, result.max_score), bold=True))
    screen.line()
    column = min(max(len(step.id) for step in result.steps), screen.width // 3)
    for step in result.steps:
        draw_step(screen, step, column, explain=step.id in explain)
    for note in result.notes:
        screen.line()
        _feedback(screen, f"Note: {note}", 2, "yellow")


def draw_step(screen: Screen, step: StepResult, column: int = 0, *, explain: bool = False) -> None:
    mark, colour, summary = MARKS[step.status]
    left = f"  {screen.styled(mark, colour)} {screen.styled(step.id.ljust(column))}  "
    read_as = " ".join((step.read_as or "").split())
    is_open = step.status not in (*RIGHT, "unanswered")
    echo = f"read as  {read_as}" if read_as and step.status != "correct" else read_as
    where = (step.where or "") if is_open else ""
    fits = column + 8 + len(echo) + len(where) <= screen.width
    beside = screen.styled(echo) if echo and fits else screen.styled(summary, "dim")
    screen.across(left + beside, screen.styled(where, "dim"))
    if not fits:
        screen.paragraph(echo if len(echo) < 600 else f"{echo[:600]} ...", INDENT)
    _feedback(
        screen,
        plain(step.feedback) if step.by_author else step.feedback,
        INDENT,
    )
    if step.call:
        screen.verbatim(step.call, INDENT, "cyan")
    if step.entries:
        _entries(screen, step.entries)
    if step.printed:
        screen.line(" " * INDENT, screen.styled("It printed:", "dim"))
        screen.verbatim("\n".join(step.printed.split("\n")[:8]), INDENT + 2, "dim")
    if step.chart:
        draw_chart(screen, step.chart, INDENT)
    if explain and step.explanation:
        screen.paragraph(plain(step.explanation), INDENT, "dim")


def _feedback(screen: Screen, text: str, indent: int, colour: str | None = None) -> None:
    for line in text.split("\n"):
        screen.paragraph(line, indent, colour)


def _entries(screen: Screen, entries: Entries) -> None:
    width = max(len(value) for row in entries.values for value in row)
    fits = INDENT + len(entries.label) + 2 + len(entries.values[0]) * (width + 4) <= screen.width
    for at, (values, right) in enumerate(zip(entries.values, entries.right, strict=True)):
        marks = [screen.styled(*MARKS["correct" if each else "wrong"][:2]) for each in right]
        numbers = "".join(f"  {value:>{width}}" for value in values) * fits
        label = screen.styled(" " * len(entries.label) if at else entries.label, "dim")
        screen.line(" " * INDENT, label, numbers, "   ", " ".join(marks))


def draw_problem(screen: Screen, problem: Problem, only: Collection[str] = ()) -> None:
    screen.line(screen.styled(problem.name, bold=True), screen.styled(f"  {plain(problem.title)}"))
    if problem.intro:
        screen.line()
        screen.paragraph(plain(problem.intro), 2)
    for chart in problem.charts:
        screen.line()
        draw_chart(screen, chart, 2)
    for question in problem.questions:
        if not only or question.id in only:
            screen.line()
            draw_question(screen, question)


def draw_question(screen: Screen, question: Question) -> None:
    points = f"{question.points:g} point{'s' * (question.points != 1)}"
    heading = screen.styled(question.signature or question.id, "cyan", bold=True)
    screen.across(f"  {heading}", screen.styled(points, "dim"))
    screen.paragraph(plain(question.prompt), INDENT)
    for option in question.options:
        screen.paragraph(plain(option), INDENT + 2)
    screen.paragraph(question.instruction, INDENT, "dim")


def step_text(step: StepResult) -> str:
    """One step's feedback without colour, for other tools to show."""
    screen = Screen(100, colour=False)
    draw_step(screen, step)
    return screen.text

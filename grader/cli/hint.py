"""`grade hint`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import open_workspace, step_option, student_options
from grader.report.prose import plain
from grader.report.screen import Screen

if TYPE_CHECKING:
    from grader.judge.paper import Paper
    from grader.student.workspace import Workspace


@click.command()
@student_options
@step_option
def hint(
    exercise: str | None, folder: Path, course: Path | None, student: str | None, step: str | None
) -> None:
    """Give the next hint for the first open step. Each time, one more."""
    from grader.sandbox.launch import launcher

    with launcher(from_self=True) as started:
        work, screen = open_workspace(exercise, folder, course, student), Screen()
        wanted = step or next((each.id for each in work.check(started).open_steps), None)
    draw_hint(screen, work, wanted)
    screen.show()


def draw_hint(
    screen: Screen, work: Workspace, wanted: str | None, paper: Paper | None = None
) -> None:
    if wanted is None:
        screen.paragraph(f"No step of {work.name} is open. Name one with --step to see its hints.")
        return
    step, paper = work.step(wanted), paper or work.paper
    hints = [] if step.hidden else step.hints
    count = work.progress.hints[step.id] = min(work.progress.hints.get(step.id, 0) + 1, len(hints))
    work.save()
    heading = f"hint {count} of {len(hints)}" if hints else "no hints"
    screen.line(screen.styled(step.id, "cyan", bold=True), "  ", screen.styled(heading, "dim"))
    for number, text in enumerate(hints[:count], 1):
        screen.paragraph(
            f"{number}. {plain(paper.filled(text, step))}", 2, "dim" if number < count else None
        )

"""`grade show`."""

from pathlib import Path

import click

from grader.cli.options import open_workspace, step_option, student_options
from grader.report.screen import Screen


@click.command()
@student_options
@step_option
@click.option("--key", is_flag=True, help="For authors: print the worked solution.")
def show(
    exercise: str | None,
    folder: Path,
    course: Path | None,
    student: str | None,
    step: str | None,
    key: bool,
) -> None:
    """Print a problem, with its plots."""
    work, screen = open_workspace(exercise, folder, course, student), Screen()
    only = [work.step(step).id] if step else []
    if key:
        from grader.authoring.worked import draw_worked
        from grader.judge.paper import Paper
        from grader.key.variant import variant_for

        draw_worked(screen, Paper(work.key, variant_for(work.exercise, student)), only)
    else:
        from grader.report.problem import problem_of
        from grader.report.terminal import draw_problem

        draw_problem(screen, problem_of(work.paper), only)
    screen.show()

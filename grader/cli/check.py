"""`grade EXERCISE`, and bare `grade`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import PATH, open_workspace, require_ending, step_option, student_options
from grader.report.screen import Screen

if TYPE_CHECKING:
    from grader.judge.result import Result
    from grader.student.workspace import Workspace


@click.command()
@student_options
@step_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, and nothing else.")
@click.option("--html", type=PATH, metavar="FILE.html", help="Also write the feedback as a page.")
def check(
    exercise: str | None,
    folder: Path,
    course: Path | None,
    student: str | None,
    step: str | None,
    as_json: bool,
    html: Path | None,
) -> int:
    """Check your answers. The first time, write the starter files and show the problem.

    EXERCISE is a name (exercise3), a number (3) or a YAML file. Without one, list the course.
    """
    require_ending("--html", html, ".html", ".htm")
    if not exercise and not step and not html:
        from grader.cli.overview import overview

        return overview(folder, course, student, as_json=as_json)
    from grader.sandbox.launch import launcher

    # The template is forked before the course is read, so no child ever holds the key.
    with launcher(from_self=True) as started:
        from grader.student.starter_files import prepare

        work = open_workspace(exercise, folder, course, student)
        only = [work.step(step).id] if step else []
        first_time, changes = work.is_new, prepare(work)
        result = work.check(started, only, pictures=not as_json)
        if as_json:
            from grader.judge.result import to_json

            click.echo(to_json(result))
        else:
            screen = Screen()
            if first_time:
                draw_start(screen, work, changes, "run the same command again")
            else:
                draw_check(screen, work, result, changes, explain=only)
                draw_next(screen, work, result, whole=not only)
            screen.show()
        if html:
            from grader.files import write_atomically
            from grader.report.html import feedback_page

            write_atomically(html, feedback_page([(work.paper, result)]))
        work.save()
    return result.exit_status


def draw_start(screen: Screen, work: Workspace, changes: list[str], then: str) -> None:
    from grader.report.problem import problem_of
    from grader.report.terminal import draw_problem

    draw_problem(screen, problem_of(work.paper))
    screen.line()
    screen.paragraph(f"{' '.join(changes)} Answer there, then {then}.")


def draw_check(
    screen: Screen, work: Workspace, result: Result, changes: list[str], explain: list[str]
) -> None:
    from grader.report.terminal import draw_result

    draw_result(screen, result, [*explain, *work.newly_right(result)])
    screen.line()
    screen.paragraph(" ".join(changes))


def draw_next(screen: Screen, work: Workspace, result: Result, *, whole: bool) -> None:
    if result.open_steps:
        first = work.step(result.open_steps[0].id)
        advice = f"Stuck?  grade hint {work.name}" if first.hints and not first.hidden else ""
        screen.paragraph(f"Next: {first.id}.   {advice}".strip())
    elif whole:
        marked = (
            "All that can be marked here is"
            if any(s.status == "pending" for s in result.steps)
            else "All"
        )
        screen.paragraph(f"{marked} right.   Run `grade` to see what is next.", colour="green")

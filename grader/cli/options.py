"""The arguments and options that commands share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.student.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def require_ending(option: str, path: Path | None, *endings: str) -> None:
    """An output replaces its file, so a slip must not be able to name somebody's work."""
    if path and path.suffix.lower() not in endings:
        raise GraderError(f"{option} names a file to write, which must end in {endings[0]}.")


def exercise_names(ctx: click.Context, param: click.Parameter | None, incomplete: str) -> list[str]:
    from grader.exercise.course import Course

    try:
        return [
            name
            for name in Course.find(ctx.params.get("course")).paths
            if name.startswith(incomplete)
        ]
    except (GraderError, OSError):
        return []


course_option = click.option(
    "--course",
    type=FOLDER,
    help="The course. Default: exercises/ here or above, else the bundled one.",
)
step_option = click.option("--step", metavar="ID", help="Only this step.")


def student_options(command: F) -> F:
    for decorate in (
        click.option(
            "--student",
            metavar="ID",
            envvar="STEPGRADE_STUDENT",
            help="Your id, for your own numbers.",
        ),
        course_option,
        click.option(
            "--dir", "folder", type=FOLDER, default=".", help="The folder with your files."
        ),
        click.argument("exercise", required=False, shell_complete=exercise_names),
    ):
        command = decorate(command)
    return command


def open_workspace(
    exercise: str | None, folder: Path, course: Path | None, student: str | None
) -> Workspace:
    """Without a name, the first exercise that was not done when it was last checked."""
    from grader.exercise.course import Course, locate
    from grader.student.progress import load_progress
    from grader.student.workspace import Workspace

    if exercise:
        found, path = locate(exercise, course)
    else:
        found = Course.find(course)
        paths = found.in_order()
        path = next((each for each in paths if not load_progress(folder, each).done), paths[-1])
    return Workspace(found, path, folder, (student or "").strip() or None)

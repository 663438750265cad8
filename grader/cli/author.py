"""`grade new` and `grade verify`."""

import os
from pathlib import Path

import click

from grader.cli.options import FOLDER, course_option, exercise_names
from grader.report.screen import Screen


@click.command()
@click.argument("name")
@click.option("--course", type=FOLDER, help="Where to write it. Default: exercises/ here.")
def new(name: str, course: Path | None) -> None:
    """Write a short, commented exercise that works, with its solution."""
    from grader.authoring.new import new_exercise

    here = Path("../exercises" if Path.cwd().name == "exercises" else "exercises")
    for path in new_exercise(name.removesuffix(".yaml"), course or here):
        click.echo(f"Wrote {path}")
    click.echo(f"Edit them, then run: grade verify {name}{f' --course {course}' * bool(course)}")


@click.command()
@click.argument("exercises", nargs=-1, shell_complete=exercise_names)
@course_option
@click.option("--solutions", type=FOLDER, help="Default: solutions/ in or beside the course.")
def verify(exercises: tuple[str, ...], course: Path | None, solutions: Path | None) -> int:
    """Check a course, or some of its exercises, and list every problem at once."""
    from grader.sandbox.launch import launcher

    with launcher(from_self=True) as started:
        from grader.authoring.verify import Verification, course_problems, solutions_of
        from grader.exercise.course import Course, locate

        chosen, problems = [locate(each, course) for each in exercises], []
        if not chosen:
            whole = Course.find(course)
            chosen, problems = [(whole, path) for path in whole.in_order()], course_problems(whole)
        screen, count = Screen(), len(problems)
        for problem in problems:
            screen.verbatim(str(problem), 0, "red")
        for found, path in chosen:
            done = Verification(found, path, solutions or solutions_of(found), started)
            mark = screen.styled(*(("✗", "red") if done.problems else ("✓", "green")))
            share = f"{done.caught} of {done.mutants} wrong versions of its functions caught"
            screen.across(
                f"{mark} {screen.styled(path.stem)}",
                screen.styled(share * bool(done.mutants), "dim"),
            )
            for label, colour, listed in (
                ("", "red", done.problems),
                ("notice: ", "dim", done.notices),
            ):
                for each in listed:
                    text = f"{each.file}:{each.line}: {label}{each.message}"
                    screen.verbatim(text.replace(f"{Path.cwd()}{os.sep}", ""), 4, colour)
            count += len(done.problems)
            screen.show()
    screen.line(f"{count or 'No'} problem{'s' * (count != 1)}.")
    screen.show()
    return 2 if count else 0

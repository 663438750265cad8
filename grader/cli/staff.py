"""`grade batch`, `grade export` and `grade ci`."""

from __future__ import annotations

import contextlib
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import FOLDER, PATH, require_ending
from grader.errors import GraderError
from grader.report.screen import Screen

if TYPE_CHECKING:
    from grader.exercise.course import Course
    from grader.key.types import Key

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
MAX_SHOWN_NOTICES = 10
named_course = click.option(
    "--course", type=FOLDER, required=True, help="The course. It is never discovered."
)
only_option = click.option(
    "--only", multiple=True, metavar="EXERCISE", help="Only this exercise. May be repeated."
)
roster_option = click.option(
    "--roster", type=FILE, help="CSV: a student column, and the platform's ids."
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Run code even if it cannot be confined."
)


def _keys(course: Course, only: tuple[str, ...]) -> list[Key]:
    from grader.key.cache import load_key

    return [
        load_key(course, path)
        for path in dict.fromkeys(map(course.path, only)) or course.in_order()
    ]


@click.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@named_course
@click.option(
    "--out", type=FOLDER, required=True, help="Where the results go. A rerun resumes from it."
)
@only_option
@roster_option
@click.option("--worksheet", type=FILE, help="Moodle's offline grading worksheet, to fill in.")
@click.option("--assignment", metavar="NAME", help="The Canvas assignment's name.")
@click.option("--html", is_flag=True, help="Write a feedback page for each student.")
@unconfined_option
def batch(
    submissions: Path,
    course: Path,
    out: Path,
    only: tuple[str, ...],
    roster: Path | None,
    worksheet: Path | None,
    assignment: str | None,
    html: bool,
    unconfined: bool,
) -> int:
    """Grade a class: a folder for each student, or a Canvas or Moodle download, zipped or not."""
    from grader.exercise.course import Course
    from grader.key.cache import encode_key
    from grader.staff.batch import checked_level, enrol, grade_class, keep_apart
    from grader.staff.ledger import Ledger
    from grader.staff.outputs import Outputs
    from grader.staff.roster import Roster
    from grader.staff.worker import Setup

    keep_apart(submissions, course=course, out=out)
    found = Course(course)
    keys = _keys(found, only)
    title = keys[0].exercise.title if len(keys) == 1 else found.settings.title or found.folder.name
    outputs = Outputs(out, assignment or title, worksheet, pages=html)
    emails = outputs.worksheet.emails if outputs.worksheet else {}
    students, notices = enrol(submissions, found, Roster(roster), emails)
    level = checked_level(keys, students, unconfined=unconfined)
    setup = Setup([encode_key(key) for key in keys], list(found.paths), level, html)
    out.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(Ledger(out / ".ledger")) as ledger:
        with click.progressbar(
            length=len(students),
            label="Grading",
            show_pos=True,
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
        ) as bar:
            try:
                graded = grade_class(students, setup, ledger, bar.update)
            except KeyboardInterrupt:
                click.echo("\nStopped. Run the same command to resume.", err=True)
                raise
        rows = outputs.write(keys, students, ledger, notices)
    screen, blank = Screen(), sum(row.total is None for row in rows)
    failed = sum(row.failed for row in rows)
    for notice in notices[:MAX_SHOWN_NOTICES]:
        screen.paragraph(notice, 2, "yellow")
    screen.paragraph(
        f"and {len(notices) - MAX_SHOWN_NOTICES} more in notices.txt"
        * (len(notices) > MAX_SHOWN_NOTICES),
        2,
    )
    screen.paragraph(
        f"{len(rows)} students; {graded} results graded, {len(rows) * len(keys) - graded} "
        f"unchanged. Confinement: {level}."
    )
    if failed:
        screen.paragraph(
            f"The grader failed on {failed} students' work. Their totals are blank, and a "
            "rerun tries again.",
            colour="red",
        )
    elif blank:
        screen.paragraph(
            f"{blank} without a total: type scores into {out / 'marks.csv'}, and run this again."
        )
    screen.paragraph(f"Wrote {out / 'grades.csv'} and {out / 'report.html'}.")
    screen.show()
    return 2 if failed else 0


@click.command()
@click.argument(
    "target",
    type=click.Choice(["handout", "html", "schema", "gradescope", "github", "prairielearn"]),
)
@click.option("--course", type=FOLDER, help="The course. It is never discovered.")
@click.option(
    "--out", type=PATH, help="A folder, or for gradescope a zip. Default: named after the target."
)
@only_option
@roster_option
@click.option("--student", metavar="ID", help="For html: with this student's numbers.")
@click.option(
    "--repository", metavar="OWNER/NAME", help="For github: where you will publish the export."
)
def export(
    target: str,
    course: Path | None,
    out: Path | None,
    only: tuple[str, ...],
    roster: Path | None,
    student: str | None,
    repository: str | None,
) -> None:
    """Make the students' handout, printable sheets, JSON Schemas, or a platform's autograder."""
    from grader.authoring.handout import course_files
    from grader.authoring.new import write_schemas
    from grader.exercise.course import Course
    from grader.staff.exports import autograder_files, write_folder, write_zip
    from grader.staff.roster import Roster

    out = out or Path("autograder.zip" if target == "gradescope" else target)
    if target == "gradescope":
        require_ending("--out", out, ".zip")
    if target == "schema":
        click.echo("\n".join(f"Wrote {path}" for path in write_schemas(out)))
        return
    if not course:
        raise click.UsageError("Name the course with --course.")
    if target == "github" and roster:
        raise GraderError(
            "A github export is public, so it takes no roster. Use GitHub logins as ids."
        )
    if repository and not re.fullmatch(r"[\w.-]+/[\w.-]+", repository):
        raise GraderError("Write --repository as OWNER/NAME.")
    found = Course(course)
    if out.resolve() == found.folder:
        raise GraderError("--out is the course itself. Choose another.")
    keys = _keys(found, only)
    exercises = [key.exercise for key in keys]
    if target == "prairielearn" and any(
        each.varies and each.seed is not None for each in exercises
    ):
        raise GraderError("PrairieLearn names no student, so remove the course's `seed`.")
    if target == "html":
        files = _sheets(keys, student)
    else:
        # Whatever is on GitHub, students can read.
        files = course_files(found, exercises, handout=target in ("handout", "github"))
    if target not in ("handout", "html"):
        Roster(roster)
        files = autograder_files(
            target, files, exercises, roster, repository or "${{ vars.STEPGRADE_REPOSITORY }}"
        )
    (write_zip if target == "gradescope" else write_folder)(out, files)
    click.echo(f"Wrote {out}")


def _sheets(keys: list[Key], student: str | None) -> dict[str, bytes]:
    from grader.judge.paper import Paper
    from grader.key.variant import variant_for
    from grader.report.html import problem_page

    papers = [Paper(key, variant_for(key.exercise, student)) for key in keys]
    return {f"{paper.exercise.name}.html": problem_page(paper).encode() for paper in papers}


@click.command()
@click.argument(
    "platform", type=click.Choice(["gradescope", "github", "classroom50", "prairielearn"])
)
@named_course
@click.option("--dir", "folder", type=FOLDER, required=True, help="The submission.")
@click.option("--out", type=PATH, help="The result file, except on github. Default: print it.")
@only_option
@roster_option
@click.option("--student", metavar="ID", help="Default: who the platform says handed it in.")
@unconfined_option
def ci(
    platform: str,
    course: Path,
    folder: Path,
    out: Path | None,
    only: tuple[str, ...],
    roster: Path | None,
    student: str | None,
    unconfined: bool,
) -> int:
    """Grade one submission, confined as in a batch, and write a platform's result."""
    from grader.exercise.course import Course
    from grader.staff.batch import keep_apart
    from grader.staff.platforms import grade_one, publish
    from grader.staff.roster import Roster

    require_ending("--out", out, ".json")
    keep_apart(folder, course=course)
    found = Course(course)
    results = grade_one(
        platform, found, _keys(found, only), folder, Roster(roster), student, unconfined=unconfined
    )
    click.echo(publish(platform, results, out))
    # Only on GitHub is the exit status the verdict. Elsewhere it says whether grading worked.
    return max(result.exit_status for result in results) if platform == "github" else 0

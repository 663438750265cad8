"""`grade ci`: one submission, graded as in a batch, with the result in a platform's format."""

import json
import os
from pathlib import Path

from grader.errors import GraderError
from grader.exercise.course import Course
from grader.files import write_atomically
from grader.judge.grade import grade
from grader.judge.result import Result, for_student
from grader.key.types import Key
from grader.key.variant import student_id
from grader.report import classroom50, github, gradescope, prairielearn
from grader.sandbox.launch import launcher
from grader.staff.roster import Roster
from grader.staff.selftest import confinement_level
from grader.staff.worker import submissions
from grader.submission.archive import with_zips_opened
from grader.submission.folders import folder_files
from grader.submission.sheet import Sheet


def identities(platform: str, folder: Path) -> list[list[str]]:
    """For each student who handed this in, what the platform calls them."""
    metadata = folder.resolve().parent / "submission_metadata.json"
    if platform == "gradescope" and metadata.is_file():
        users = json.loads(metadata.read_bytes()).get("users") or []
        return [[str(user.get(key) or "") for key in ("sid", "email", "id")] for user in users]
    login = os.environ.get("OWNER" if platform == "classroom50" else "GITHUB_ACTOR")
    return [[login]] if login and platform in ("github", "classroom50") else []


def grade_one(
    platform: str,
    course: Course,
    keys: list[Key],
    folder: Path,
    roster: Roster,
    student: str | None,
    *,
    unconfined: bool,
) -> list[Result]:
    found = submissions(keys, lambda: with_zips_opened(folder_files(folder)), course.paths)
    known_as = identities(platform, folder)
    team = [roster.find(platform, *each) or next(filter(None, each), "") for each in known_as]
    team = [student] if student else team
    results = []
    with launcher() as started:
        level = confinement_level(started, [Path(keys[0].exercise.path)], unconfined=unconfined)
        for key, submission in zip(keys, found, strict=True):
            if key.exercise.varies and key.exercise.seed is not None and not team:
                raise GraderError(
                    "This course has variants, and no student is named. Add --student."
                )
            # A team may hand in any one member's variant.
            named = (
                student_id(submission.sheet.student or "")
                if isinstance(submission.sheet, Sheet)
                else ""
            )
            own = min(team, key=lambda each: student_id(each) != named, default=None)
            results.append(grade(key, submission, started, student=own))
            results[-1].confinement = level
    for step in (step for result in results for step in result.steps if step.status == "failed"):
        detail = "The grader failed." if step.hidden and platform != "gradescope" else step.feedback
        raise GraderError(f"No result was written. Step {step.id}: {detail}")
    return [for_student(result) for result in results]


def publish(platform: str, results: list[Result], out: Path | None) -> str:
    """Writes the platform's file, and returns what to print."""
    if platform == "github":
        if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            with Path(summary).open("a", encoding="utf-8") as file:
                file.write(github.summary(results))
        return github.log(results)
    if platform == "classroom50":
        document = classroom50.results(results, os.environ)
    else:
        document = (gradescope if platform == "gradescope" else prairielearn).results(results)
    text = json.dumps(document, indent=1)
    if out:
        write_atomically(out, text)
    return f"Wrote {out}." if out else text

"""One student's work on one exercise, in a folder of their own."""

from collections.abc import Collection
from pathlib import Path

from grader.errors import GraderError, did_you_mean
from grader.exercise.course import Course
from grader.exercise.types import Step
from grader.judge.grade import grade
from grader.judge.paper import Paper, variant_seen
from grader.judge.result import Result, for_student
from grader.key.cache import load_key
from grader.sandbox.launch import Launcher
from grader.student.progress import file_stamps, load_progress, save_progress, signature
from grader.submission.find import Submission, find_submission
from grader.submission.folders import own_files


class Workspace:
    def __init__(self, course: Course, path: Path, folder: Path, student: str | None) -> None:
        if folder.exists() and not folder.is_dir():
            raise GraderError(f"{folder} is not a folder.")
        self.course, self.path, self.folder, self.student = course, path, folder, student
        self.name = path.stem
        # Taken first, so that a save during the check counts as a change.
        self.signature = signature(file_stamps(course, folder), self.name, student)
        self.key = load_key(course, path)
        self.exercise = self.key.exercise
        self.progress = load_progress(folder, path)
        self.submission = self.read()

    def read(self) -> Submission:
        return find_submission(
            self.exercise, own_files(self.folder), self.course.paths, handed_in=False
        )

    @property
    def is_new(self) -> bool:
        return self.submission.sheet is None and self.submission.code is None

    @property
    def paper(self) -> Paper:
        """With the numbers that this student sees."""
        exercise, sheet = self.exercise, self.submission.sheet
        if exercise.varies and exercise.seed is not None and not (self.student or sheet):
            raise GraderError(
                f"Each student has their own numbers here. Run: grade {self.name} --student YOUR_ID"
            )
        return Paper(self.key, variant_seen(exercise, sheet, self.student))

    def step(self, typed: str) -> Step:
        steps = {step.id: step for step in self.exercise.steps}
        if typed not in steps:
            fix = did_you_mean(typed, steps) or f" Its steps are {', '.join(steps)}."
            raise GraderError(f"{self.name} has no step {typed}.{fix}")
        return steps[typed]

    def check(
        self, launcher: Launcher, only: Collection[str] = (), *, pictures: bool = False
    ) -> Result:
        """As a student may see it."""
        result = grade(
            self.key, self.submission, launcher, student=self.student, only=only, pictures=pictures
        )
        if not only and result.score is not None:
            progress = self.progress
            progress.checked, progress.title = self.signature, result.title
            progress.score, progress.max_score = result.score, result.max_score
            progress.started, progress.done = not self.is_new, not result.open_steps
        return for_student(result)

    def newly_right(self, result: Result) -> list[str]:
        """Each explanation is shown once, when it is earned."""
        right = [step.id for step in result.steps if step.status == "correct"]
        new = [step for step in right if step not in self.progress.explained]
        self.progress.explained += new
        return new

    def save(self) -> None:
        save_progress(self.folder, self.path, self.progress)

"""One student's work on one exercise, in a folder of their own."""

import contextlib
import re
from collections.abc import Collection
from pathlib import Path

from grader.errors import GraderError, closest, did_you_mean
from grader.exercise.course import Course
from grader.exercise.types import Step
from grader.judge.grade import grade
from grader.judge.paper import Paper
from grader.judge.result import Result, for_student
from grader.key.cache import load_key
from grader.key.variant import variant_for
from grader.progress import file_stamps, load_progress, save_progress, signature
from grader.sandbox.launch import Launcher
from grader.submission.code import Code
from grader.submission.find import Submission, find_submission, own_files
from grader.submission.sheet import Sheet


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
        """With the numbers that this student sees: a sheet remembers whose it is."""
        sheet = self.submission.sheet
        student = self.student or (sheet.student if isinstance(sheet, Sheet) else None)
        if self.exercise.varies and self.exercise.seed is not None and not student and not sheet:
            raise GraderError(
                f"Each student has their own numbers here. Run: grade {self.name} --student YOUR_ID"
            )
        if isinstance(sheet, Sheet) and not sheet.student and self.exercise.seed is None:
            student = None
        return Paper(self.key, variant_for(self.exercise, student))

    def step(self, typed: str) -> Step:
        steps = {step.id: step for step in self.exercise.steps}
        if typed not in steps:
            fix = did_you_mean(typed, steps) or f" Its steps are {', '.join(steps)}."
            raise GraderError(f"{self.name} has no step {typed}.{fix}")
        return steps[typed]

    def prepare(self) -> list[str]:
        """Write the starter files that are missing, and add new steps. Says what it did."""
        was_new, done = self.is_new, []
        # Work that is already there gets checked even in a folder that cannot be written to.
        with contextlib.nullcontext() if was_new else contextlib.suppress(OSError):
            written = [step for step in self.exercise.steps if step.kind != "function"]
            functions = [step for step in self.exercise.steps if step.kind == "function"]
            done += self._prepare_sheet(written) if written else []
            done += self._prepare_script(functions) if functions else []
            for file in self.exercise.files:
                if not (self.folder / file).exists():
                    done += self._create(file, self.path.with_name(file).read_bytes())
        if done:
            self.submission = self.read()
        return done

    def _prepare_sheet(self, steps: list[Step]) -> list[str]:
        sheet = self.submission.sheet
        if sheet is None:
            from grader.report.starter import sheet_text

            return self._create(f"{self.name}.txt", sheet_text(self.paper).encode())
        if not isinstance(sheet, Sheet):
            return []
        if self.student and not sheet.student and self._renew_sheet():
            return self._prepare_sheet(steps)
        present = {*sheet.answers, *sheet.misspelt}
        return self._extend(self.submission.sheet_file, [s for s in steps if s.id not in present])

    def _renew_sheet(self) -> bool:
        """An untouched sheet with the default numbers gives way to the student's own."""
        from grader.report.starter import sheet_text

        path = self.folder / self.submission.sheet_file
        default = sheet_text(Paper(self.key, variant_for(self.exercise, None)))
        if not self.exercise.varies or path.read_bytes() != default.encode():
            return False
        path.unlink()
        self.submission = self.read()
        return True

    def _prepare_script(self, steps: list[Step]) -> list[str]:
        code = self.submission.code
        if code is None:
            from grader.report.starter import script_text

            return self._create(f"{self.name}.py", script_text(self.paper).encode())
        if not isinstance(code, Code) or not code.file.endswith(".py") or "import *" in code.text:
            return []
        known = {step.id for step in steps}
        missing = [
            step for step in steps if not re.search(rf"^[^#\n]*\b{step.id}\b", code.text, re.M)
        ]
        defined = set(re.findall(r"^def (\w+)", code.text, re.M)) - known if missing else set()
        return self._extend(code.file, [step for step in missing if not closest(step.id, defined)])

    def _create(self, file: str, content: bytes) -> list[str]:
        path = self.folder / file
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as new:
                new.write(content)
        except FileExistsError:
            if path.is_symlink():
                raise GraderError(f"{file} is a link, and links are not read. Use --dir.") from None
            return []
        except BaseException:
            with contextlib.suppress(OSError):
                path.unlink()  # half a starter file would never be written again
            raise
        return [f"Wrote {file}."]

    def _extend(self, file: str, steps: list[Step]) -> list[str]:
        """Only a file that began as our starter file is added to, and only at its end."""
        path = self.folder / file
        before = path.read_bytes() if steps else b""
        if f"Check with: grade {self.name}".encode() not in before[:1000]:
            return []
        from grader.report.starter import step_text

        paper = self.paper
        added = "\n" * (not before.endswith(b"\n")) + "".join(step_text(paper, s) for s in steps)
        with path.open("ab", buffering=0) as end:
            data = added.replace("\n", "\r\n" if b"\r\n" in before else "\n").encode()
            if end.write(data) != len(data):
                end.truncate(len(before))  # the disk is full
                return []
        return [f"Added {', '.join(step.id for step in steps)} to {file}."]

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

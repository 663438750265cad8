"""Finding a course, and an exercise in it by the name that someone typed."""

import re
from functools import cached_property
from pathlib import Path

import msgspec

from grader.errors import GraderError, did_you_mean
from grader.exercise.problems import Problems
from grader.exercise.schema import CourseKeys
from grader.files import digest, grader_fingerprint, recall, remember

SETTINGS = "course.yaml"
SUFFIXES = (".yaml", ".yml")


def bundled_folder() -> Path:
    package = Path(__file__).resolve().parent.parent
    in_wheel = package / "bundled"
    return in_wheel if in_wheel.is_dir() else package.parent / "exercises"


class Course:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise GraderError(f"The course {folder} is not a folder.")
        self.folder = folder.resolve()

    @classmethod
    def find(cls, chosen: Path | None) -> "Course":
        """The chosen one, else this folder, else `exercises/` here or above, else the bundled."""
        if chosen:
            return cls(chosen)
        here = Path.cwd()
        if (here / SETTINGS).is_file():  # as in a handout
            return cls(here)
        for folder in (here, *here.parents):
            if any(path.suffix in SUFFIXES for path in (folder / "exercises").glob("*.y*ml")):
                return cls(folder / "exercises")
        return cls(bundled_folder())

    @cached_property
    def settings_data(self) -> bytes:
        path = self.folder / SETTINGS
        return path.read_bytes() if path.is_file() else b""

    @cached_property
    def settings(self) -> CourseKeys:
        if not self.settings_data:
            return CourseKeys()
        label, stamp = f"course {self.folder}", digest(self.settings_data, grader_fingerprint())
        if stored := recall(label, stamp):
            return msgspec.msgpack.decode(stored, type=CourseKeys)
        from grader.exercise.document import read_document

        problems = Problems(self.folder / SETTINGS)
        settings = read_document(self.settings_data, CourseKeys, problems)
        problems.raise_any()
        remember(label, stamp, msgspec.msgpack.encode(settings))
        return settings

    @cached_property
    def paths(self) -> dict[str, Path]:
        """By name, with exercise2 before exercise10."""
        found = [
            path
            for path in self.folder.iterdir()
            if path.suffix in SUFFIXES and path.name != SETTINGS and not path.name.startswith(".")
        ]
        found.sort(key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.name))
        return {path.stem: path for path in found}

    def in_order(self) -> list[Path]:
        if not self.paths:
            raise GraderError(f"There is no exercise (a .yaml file) in {self.folder}.")
        names = dict.fromkeys([*self.settings.order, *self.paths])
        return [self.paths[name] for name in names if name in self.paths]

    def path(self, typed: str) -> Path:
        wanted = re.sub(r"(\.(py|txt|ipynb|ya?ml))+$", "", Path(typed).name)
        any_case = {name.lower(): path for name, path in self.paths.items()}
        for name in (wanted.lower(), f"exercise{wanted}"):
            if name in any_case:
                return self.paths.get(wanted) or any_case[name]
        if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(self.paths):
            return self.in_order()[int(wanted) - 1]
        fix = did_you_mean(wanted, self.paths) or " Run `grade` to list them."
        raise GraderError(f"There is no exercise {typed}.{fix}")


def locate(typed: str, chosen: Path | None) -> tuple[Course, Path]:
    """The course and the file for a name, a number or the path of a YAML file."""
    path = Path(typed)
    if path.suffix in SUFFIXES and path.is_file():
        return Course(chosen or path.parent), path.resolve()
    if path.suffix in SUFFIXES and len(path.parts) > 1:
        raise GraderError(f"There is no file {typed}.")
    course = Course.find(chosen)
    return course, course.path(typed)

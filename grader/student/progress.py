"""What is remembered of a student's work between commands. Losing it loses no answers."""

import os
from pathlib import Path

import msgspec

from grader.exercise.course import Course
from grader.files import digest, grader_fingerprint, recall, remember


class Progress(msgspec.Struct):
    # `signature` when the exercise was last checked.
    checked: str = ""
    title: str = ""
    score: float | None = 0
    max_score: float = 0
    started: bool = False
    done: bool = False
    # The exercise's steps, as they were last seen.
    steps: list[str] = []
    explained: list[str] = []
    hints: dict[str, int] = {}


def load_progress(folder: Path, exercise: Path) -> Progress:
    stored = recall(f"progress {folder.resolve()} {exercise}", "1")
    return msgspec.msgpack.decode(stored, type=Progress) if stored else Progress()


def save_progress(folder: Path, exercise: Path, progress: Progress) -> None:
    remember(f"progress {folder.resolve()} {exercise}", "1", msgspec.msgpack.encode(progress))


def file_stamps(course: Course, folder: Path) -> dict[str, str]:
    """For each exercise, the state of its own files. Under "", that of the files they share."""
    stamps = dict.fromkeys(["", *course.paths], "")
    for place in (course.folder, folder):
        for entry in sorted(os.scandir(place), key=lambda e: e.name) if place.is_dir() else ():
            # Editors' swap files and backups change without a save.
            if entry.name[0] in ".#" or entry.name.endswith(("~", ".tmp", "__", ".html")):
                continue
            stem = entry.name.partition(".")[0]
            try:
                inside = Path(entry).glob("*.py") if entry.is_dir() else ()
                states = [entry.stat(), *(each.stat() for each in inside)]
            except OSError:
                continue
            stamps[stem if stem in stamps else ""] += "".join(
                f"{entry.name} {each.st_mtime_ns} {each.st_size} {each.st_ino} " for each in states
            )
    return stamps


def signature(stamps: dict[str, str], name: str, student: str | None) -> str:
    """Changes when anything that the exercise's result depends on is saved."""
    return digest(stamps[""], stamps.get(name, ""), student or "", grader_fingerprint())

"""A batch's worker process. It holds the keys, and has a template of its own that does not."""

import contextlib
import multiprocessing.connection
import os
import signal
import threading
from collections.abc import Callable, Collection
from typing import NamedTuple

import msgspec

from grader.files import digest, grader_fingerprint
from grader.judge.grade import grade
from grader.key.cache import decode_key
from grader.key.types import Key
from grader.sandbox.launch import Launcher, launcher
from grader.submission.code import UnreadableError
from grader.submission.download import HandIn
from grader.submission.find import Obstacle, Submission, find_submission
from grader.submission.folders import Files


class Task(NamedTuple):
    student: str
    hand_in: HandIn | None
    # What each exercise's stored result was computed from.
    stamps: dict[str, str]


class Setup(NamedTuple):
    keys: list[bytes]
    exercises: list[str]
    level: str
    pictures: bool


# A student, an exercise, the stamp, a digest of the work alone, and the result as JSON.
Row = tuple[str, str, str, str, bytes]


def submissions(
    keys: list[Key], read: Callable[[], Files], others: Collection[str]
) -> list[Submission]:
    """One for each key. Files that cannot be read go to staff, and earn no zero."""
    try:
        files = read()
        return [find_submission(key.exercise, files, others, handed_in=True) for key in keys]
    except (UnreadableError, OSError) as error:
        obstacle = Obstacle(str(error), for_staff=True)
        return [Submission(obstacle, "", obstacle)] * len(keys)


class _Worker:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.keys = setup, [decode_key(each) for each in setup.keys]
        self.stack = contextlib.ExitStack()
        self.launcher: Launcher = self.stack.enter_context(launcher())

    def grade(self, task: Task) -> list[Row]:
        found = submissions(
            self.keys, task.hand_in.files if task.hand_in else dict, self.setup.exercises
        )
        rows = []
        for key, submission in zip(self.keys, found, strict=True):
            name, work = key.exercise.name, digest(msgspec.msgpack.encode(submission))
            stamp = digest(
                work, key.hash, grader_fingerprint(), self.setup.level, str(self.setup.pictures)
            )
            if task.stamps.get(name) == stamp:
                continue
            result = grade(
                key, submission, self.launcher, student=task.student, pictures=self.setup.pictures
            )
            result.confinement = self.setup.level
            if result.score is None:  # try again next time, and do not pass the fault on
                stamp = ""
                self.stack.close()
                self.launcher = self.stack.enter_context(launcher())
            rows.append((task.student, name, stamp, work, msgspec.json.encode(result)))
        return rows


_workers: list[_Worker] = []


def start(setup: Setup) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _workers.append(_Worker(setup))


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(1)


def work(tasks: list[Task]) -> list[Row]:
    return [row for task in tasks for row in _workers[0].grade(task)]

"""`grade batch`: a whole class, on every core."""

import contextlib
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from pathlib import Path

from grader.errors import GraderError
from grader.exercise.course import Course
from grader.key.types import Key
from grader.key.variant import student_id
from grader.sandbox.launch import launcher
from grader.staff import worker
from grader.staff.ledger import Ledger
from grader.staff.roster import Roster
from grader.staff.selftest import confinement_level
from grader.submission.download import HandIn, read_download

STUDENTS_PER_TASK = 8


def keep_apart(submissions: Path, **others: Path) -> None:
    for role, path in others.items():
        if path.resolve().is_relative_to(submissions.resolve()):
            raise GraderError(
                f"--{role} is inside the submissions, which are not trusted. Move it out."
            )


def enrol(
    submissions: Path, course: Course, roster: Roster, emails: Mapping[str, list[str]]
) -> tuple[dict[str, HandIn | None], list[str]]:
    """Everyone who gets a row, by id: those who handed in, and those on the roster."""
    hand_ins, notices = read_download(submissions, course.paths)
    students: dict[str, HandIn | None] = dict.fromkeys(roster.students)
    taken: dict[str, HandIn] = {}
    for hand_in in hand_ins:
        aliases = (hand_in.identity, hand_in.label, *emails.get(hand_in.identity, ()), hand_in.name)
        student = roster.find(hand_in.platform, *aliases)
        if roster.students and not student:
            notices.append(f"{hand_in.label} is not in the roster.")
        student = student or hand_in.label
        if (other := taken.setdefault(student_id(student), hand_in)) is not hand_in:
            raise GraderError(f"{other.label} and {hand_in.label} are both {student}. Keep one.")
        students[student] = hand_in
    return dict(sorted(students.items())), notices


def checked_level(keys: list[Key], students: dict[str, HandIn | None], *, unconfined: bool) -> str:
    if not any(step.kind == "function" for key in keys for step in key.exercise.steps):
        return "no code"
    first = next(filter(None, students.values()))
    source = Path(first.source)
    below = (source / each for each in first.paths.values())
    handed_in = (
        each for path in below for each in chain([source, path], path.rglob("*")) if each.is_file()
    )
    with launcher() as started:
        private = [Path(keys[0].exercise.path), *islice(handed_in, 1)]
        return confinement_level(started, private, unconfined=unconfined)


def grade_class(
    students: dict[str, HandIn | None],
    setup: worker.Setup,
    ledger: Ledger,
    advance: Callable[[int], object],
) -> int:
    """Brings the ledger up to date, and returns how many results that took."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    jobs = min(cores, len(students), 61)  # Windows can wait on no more
    size = max(1, min(STUDENTS_PER_TASK, len(students) // (4 * jobs)))
    tasks = (
        worker.Task(student, each, ledger.stamps(student)) for student, each in students.items()
    )
    chunks, graded = iter(lambda: list(islice(tasks, size)), []), 0
    with _pool(jobs, setup) as pool:
        running = {
            pool.submit(worker.work, chunk): len(chunk) for chunk in islice(chunks, 2 * jobs)
        }
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                ledger.record(future.result())
                graded += len(future.result())
                advance(running.pop(future))
                running |= {
                    pool.submit(worker.work, chunk): len(chunk) for chunk in islice(chunks, 1)
                }
    return graded


@contextlib.contextmanager
def _pool(jobs: int, setup: worker.Setup) -> Iterator[ProcessPoolExecutor]:
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(jobs, context, worker.start, (setup,)) as pool:
        try:
            yield pool
        except BrokenProcessPool:
            raise GraderError("A worker process died. Run the same command to resume.") from None
        except BaseException:
            for process in multiprocessing.active_children():
                process.kill()
            raise
